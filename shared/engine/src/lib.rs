//! Operations, the queue, leases, locks and timers. `docs/engine.md` has the promises.
//!
//! Invariants:
//! - The engine knows no subject. A subject builds a [`NewOperation`] and supplies a [`Handler`].
//! - Every change of stage but the claim goes through `graph`, which first locks the roots of the
//!   graphs concerned, in ID order. A claim skips locked rows and never waits, so the two cannot
//!   deadlock.
//! - Times come from the database's clock.

mod claim;
pub mod control;
mod director;
mod exchange;
pub mod fleet;
mod graph;
mod handler;
pub mod limits;
pub mod queues;
pub mod read;
pub mod restore;
pub mod retention;
mod retry_delay;
mod stage;
mod step;
mod submit;
pub mod tasks;
pub mod timers;

pub use claim::Appetite;
pub use director::Director;
pub use exchange::{Exchanged, Outcome, Report, exchange};
pub use graph::follow::{nudge, set_follower};
pub use handler::{Attempt, Failure, Handler, Handlers, OnCancel, Output, Records};
pub use stage::{Intent, Work};
pub use step::{Lease, Step};
pub use submit::{Draft, NewOperation, Origin, RESERVED_LOCK_PREFIX, submit, submit_all};
