//! Publishes the state of the whole engine as metrics.

use std::time::Duration;

use keelson_engine::read;
use keelson_store::{Db, Result, vacuum};
use metrics::gauge;

pub const EVERY: Duration = Duration::from_secs(2);

pub async fn measure(db: &Db) -> Result<()> {
    let state = read::gauges(db).await?;
    gauge!("keelson_queue_depth").set(state.queued as f64);
    gauge!("keelson_queue_oldest_age_seconds").set(state.oldest_queued_seconds);
    gauge!("keelson_tasks_queued").set(state.queued_tasks as f64);
    gauge!("keelson_workers").set(state.workers as f64);
    gauge!("keelson_operations_running").set(state.running as f64);
    gauge!("keelson_operations_needing_attention").set(state.needing_attention as f64);
    gauge!("keelson_timers").set(state.timers as f64);
    gauge!("keelson_locks_held").set(state.locks_held as f64);
    gauge!("keelson_lock_waiters").set(state.lock_waiters as f64);
    gauge!("keelson_paused").set(f64::from(state.paused));
    gauge!("keelson_lanes_overdue_seconds").set(keelson_live::overdue_seconds(db).await?);
    let snapshot_seconds = vacuum::oldest_snapshot(db).await?.map_or(0.0, |oldest| oldest.seconds);
    gauge!("keelson_database_oldest_snapshot_seconds").set(snapshot_seconds);
    Ok(())
}
