//! Reads operations, as callers and dashboards see them.

mod blockers;
mod events;
mod find;
mod gauges;
mod row;
mod wait;

pub use blockers::{Holder, lock_holder};
pub use events::EventReader;
pub use find::{Filter, children, find, list, sealed};
pub use gauges::{Gauges, gauges};
pub use wait::{status, until_settled};
