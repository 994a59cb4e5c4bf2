//! Publishes the state of the whole engine as metrics.

use std::time::Duration;

use keelson_engine::read;
use keelson_store::{Db, Result};
use metrics::gauge;

pub const EVERY: Duration = Duration::from_secs(2);

pub async fn measure(db: &Db) -> Result<()> {
    let state = read::gauges(db).await?;
    gauge!("keelson_queue_depth").set(state.queued as f64);
    gauge!("keelson_queue_oldest_age_seconds").set(state.oldest_queued_seconds);
    gauge!("keelson_workers").set(state.workers as f64);
    gauge!("keelson_operations_running").set(state.running as f64);
    gauge!("keelson_operations_needing_attention").set(state.needing_attention as f64);
    gauge!("keelson_timers").set(state.timers as f64);
    gauge!("keelson_locks_held").set(state.locks_held as f64);
    gauge!("keelson_lock_waiters").set(state.lock_waiters as f64);
    gauge!("keelson_paused").set(f64::from(state.paused));
    Ok(())
}
