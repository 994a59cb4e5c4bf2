//! The blueprint language and the planner.
//!
//! Invariants: no I/O, no async and no clock, and no resource kind is known by name.

pub mod kind;
pub mod value;
