//! Turns replies into text for people. No I/O and no clock; no text ends with a line break.

pub(crate) mod apply;
pub(crate) mod events;
pub(crate) mod export;
pub(crate) mod facts;
pub(crate) mod failure;
pub(crate) mod functions;
pub(crate) mod history;
pub(crate) mod kinds;
pub(crate) mod live;
pub(crate) mod operation;
pub(crate) mod plan;
pub(crate) mod qr;
pub(crate) mod review;
pub(crate) mod schedules;
pub(crate) mod state;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod webhooks;
pub(crate) mod why;
pub(crate) mod workflow;
