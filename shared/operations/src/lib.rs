//! Operations that callers submit: their commands, their reads and the built-in kinds.
//!
//! Invariant: a submission is checked whole before anything is stored, so the engine never sees a
//! cycle or a lock that could deadlock.

mod backlog;
mod cycle;
mod held;
mod kinds;
pub mod queues;
pub mod read;
mod redrive;
mod steer;
mod submit;
pub mod tasks;
mod translate;
pub mod workers;

pub use backlog::Backlog;
pub use held::SubmissionReview;
pub use kinds::{
    added::{AddedKind, AddedKinds, Placed},
    register,
};
pub use redrive::RedriveQueue;
pub use steer::{Cancel, Decide, Recover, Retry, SetPaused, Stewards};
pub use submit::{Submit, translate};

const SERVICE: &str = "operations";
