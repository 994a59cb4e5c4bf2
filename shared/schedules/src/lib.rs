//! Schedules: work that starts at set times. `docs/schedules.md` has the promises.
//!
//! Invariants:
//! - A due time is dealt with under its schedule's row lock, in the one transaction that starts the
//!   target, logs the firing and moves on to the next time. The database's clock decides.
//! - A target starts through its own subject's command, so it is checked, held for review and
//!   audited as a direct request is.
//! - A target runs as whoever last said what it is or when it runs.
//! - `timing` and `catch_up` are pure.

mod catch_up;
mod define;
pub mod fire;
pub mod firings;
pub mod kept;
mod overlap;
pub mod read;
mod row;
mod run_now;
mod switch;
mod target;
mod timing;

pub use define::{CreateSchedule, UpdateSchedule};
use keelson_access::{Purpose, SealedColumn};
pub use run_now::RunSchedule;
pub use switch::{DeleteSchedule, PauseSchedule, ResumeSchedule};
pub use target::Targets;

const SERVICE: &str = "schedules";
const VARIABLES: Purpose = Purpose("schedule variables");

/// Where the variables of drift plans are sealed.
pub const SEALED: &[SealedColumn] =
    &[SealedColumn { table: "schedules", column: "sealed_variables", purposes: &[VARIABLES] }];
