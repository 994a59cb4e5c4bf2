//! Chores that keep the fleet healthy, one module each.
//!
//! Invariant: every scheduler is active. A chore claims its rows with `SKIP LOCKED` or checks them
//! again under a lock, so any number can run at once and any can be killed.

mod dead_workers;
mod gauges;
mod metering;
mod old_deployments;
mod old_exports;
mod old_invocations;
mod old_keys;
mod old_runs;
mod old_scans;
mod retention;
mod schedules;
mod webhooks;

use std::time::Duration;

use keelson_access::Access;
use keelson_engine::{fleet, timers};
use keelson_functions::Triggers;
use keelson_live::repairs;
use keelson_schedules::{Targets, fire::Firer};
use keelson_store::{Result, within};
use keelson_webhooks::fan_out::Endpoints;
use tokio_util::sync::CancellationToken;

/// A chore that takes longer is on a connection that has gone silent.
const SILENT: Duration = Duration::from_secs(60);
const REPAIRS_EVERY: Duration = Duration::from_secs(1);

/// Runs every chore until `stop`. `lease` is the workers' lease, and `keep` is how long history
/// stays, unless for good.
pub async fn run(
    mut access: Access,
    targets: Targets,
    lease: Duration,
    keep: Option<Duration>,
    stop: CancellationToken,
) {
    // A backlog of history keeps its connection busy, and must not delay the watch.
    let (history, db) = (access.db.reserve(1), access.db.reserve(4));
    let idle_limit = fleet::idle_limit(lease);
    access.db = db.clone();
    let firer = Firer { access, targets, idle_limit };
    tracing::info!("scheduler started");
    tokio::join!(
        repeat("dead workers", fleet::WATCH_INTERVAL, &stop, || dead_workers::bury(
            &db, idle_limit
        )),
        repeat("orphans", fleet::WATCH_INTERVAL, &stop, || dead_workers::recover(&db, idle_limit)),
        repeat("gauges", gauges::EVERY, &stop, || gauges::measure(&db)),
        repeat("metering", metering::EVERY, &stop, || metering::record_hours(&history)),
        repeat("old keys", old_keys::EVERY, &stop, || old_keys::forget(&db)),
        repeat("retention", retention::every(keep), &stop, || retention::remove(&history, keep)),
        repeat("old deployments", retention::every(keep), &stop, || old_deployments::remove(
            &history, keep
        )),
        repeat("old exports", retention::every(keep), &stop, || old_exports::remove(
            &history, keep
        )),
        repeat("old runs", retention::every(keep), &stop, || old_runs::remove(&history, keep)),
        repeat("old scans", retention::every(keep), &stop, || old_scans::remove(&history, keep)),
        repeat("schedules", schedules::EVERY, &stop, || schedules::fire_due(&firer)),
        repeat("repairs", REPAIRS_EVERY, &stop, || repairs::start_due(&firer.access)),
        repeat("webhooks", webhooks::EVERY, &stop, || webhooks::fan_out::<Endpoints>(
            &db, idle_limit
        )),
        repeat("function events", webhooks::EVERY, &stop, || webhooks::fan_out::<Triggers>(
            &db, idle_limit
        )),
        repeat("old invocations", retention::every(keep), &stop, || old_invocations::remove(
            &history, keep
        )),
        // Workers fire timers too, but deadlines must pass when there are none.
        timers::run(db.clone(), idle_limit, stop.clone()),
    );
}

async fn repeat<F: Future<Output = Result<()>>>(
    chore: &'static str,
    every: Duration,
    stop: &CancellationToken,
    mut work: impl FnMut() -> F,
) {
    let mut failing = false;
    while let Some(result) = stop.run_until_cancelled(within(SILENT, work())).await {
        let error = result.err();
        if let Some(error) = &error {
            metrics::counter!("keelson_scheduler_errors_total", "chore" => chore).increment(1);
            if !failing {
                tracing::warn!(chore, %error, "a chore is failing");
            }
        }
        failing = error.is_some();
        stop.run_until_cancelled(tokio::time::sleep(every)).await;
    }
}
