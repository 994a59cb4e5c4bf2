//! The blueprint language and the planner.
//!
//! A blueprint passes through these stages, each a pure function of the one before:
//!
//! | Stage | Made by | Adds |
//! |---|---|---|
//! | [`Document`] | [`document::decode`], [`Document::parse`] | A tree, with positions. |
//! | [`Definition`] | [`Definition::new`] | Every check that needs no variables. |
//! | [`Expansion`] | [`Definition::expand`] | Variables, and an instance for each `for_each` key. |
//! | [`Plan`] | [`plan::normal`] and the other modes | Secrets, [`State`] and what was observed. |
//! | [`state::Mapped`] | [`step::Desired::spec`], then [`step::Desired::record`] | What the apply learns. |
//!
//! Invariants:
//!
//! - No I/O, no async and no clock, and no resource kind is known by name.
//! - Whatever is built from a sensitive [`Value`] is sensitive, and no fault, change or `Debug`
//!   output shows it. Serializing does show it: steps, outputs and state must be stored encrypted.
//! - Time and memory are linear in the input, which [`limits`] bounds. Recursion follows only the
//!   nesting of a value, never a chain of resources.
//! - A plan's steps form no cycle: each waits only for steps that come before it.

pub mod definition;
pub mod document;
pub mod drift;
pub mod expansion;
pub mod kind;
pub mod limits;
pub mod marks;
pub mod memo;
pub mod outputs;
pub mod plan;
pub mod schema;
pub mod state;
pub mod step;
pub mod value;

mod faults;
mod field_schema;
mod for_each;
mod graph;
mod ignore;
mod reference;
mod spec;
mod template;
mod variable;

#[cfg(test)]
mod tests;

pub use definition::Definition;
pub use document::Document;
pub use expansion::Expansion;
pub use plan::Plan;
pub use state::State;
pub use value::Value;
