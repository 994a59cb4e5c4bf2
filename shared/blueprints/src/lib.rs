//! Blueprints: revisions, plans, applies and state.
//!
//! `plans` stores a request for a plan, `planning` makes the plan on a worker, `apply` turns it
//! into operations and runs them, `state` holds the result, and `history` reads the earlier
//! ones. `driven` and `live` are for the subjects above.
//!
//! Invariants:
//! - Commands make no outside call; only handlers do, through `outside`.
//! - State changes only under the blueprint's lock, in the commit that records a step's outcome.
//! - Whatever may hold a sensitive value is stored sealed, beside a redacted copy for replies.

mod apply;
mod claims;
mod commands;
mod definition;
pub mod driven;
pub mod history;
pub mod live;
mod outside;
mod planning;
pub mod plans;
pub mod read;
pub mod resources;
pub mod retention;
mod row;
mod state;
mod upstream;

use keelson_access::{Access, SealedColumn, quota::Quota};
use keelson_engine::Handlers;
use keelson_providers::Clients;

pub use crate::{
    apply::{ApplyPlan, ApplyReview, ApplySteward, DoubtApplies},
    commands::{CreateBlueprint, CreateRevision, DeleteBlueprint, RevealOutput},
    plans::CreatePlan,
};

const SERVICE: &str = "blueprints";

/// How many blueprints an account has.
pub const QUOTA: Quota =
    Quota { name: "blueprints", count: "SELECT count(*) FROM blueprints WHERE account_id = $1" };

/// Where this crate seals.
pub const SEALED: &[SealedColumn] = &[
    SealedColumn { table: "plans", column: "sealed_steps", purposes: &[plans::steps::STEPS] },
    SealedColumn {
        table: "operations",
        column: "sealed",
        purposes: &[apply::TASK, plans::steps::STEPS],
    },
    SealedColumn { table: "resources", column: "sealed_record", purposes: &[state::RECORD] },
    SealedColumn { table: "blueprints", column: "sealed_outputs", purposes: &[state::OUTPUTS] },
];

/// Adds the handlers that plan and apply.
pub fn register(handlers: &mut Handlers, access: &Access, clients: &Clients) {
    handlers.add(planning::Planner::new(access, clients));
    handlers.add(apply::Changer::new(access, clients));
    handlers.add(apply::Finisher::new(access));
}
