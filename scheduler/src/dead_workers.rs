//! Gives the work of dead workers to living ones.
//!
//! These are two chores, so that a long recovery is not taken for a gap in the watch.

use std::time::Duration;

use keelson_engine::fleet;
use keelson_store::{Db, Result};

pub async fn bury(db: &Db, idle_limit: Duration) -> Result<()> {
    for worker in fleet::bury_dead(db, idle_limit).await? {
        tracing::warn!(worker, "a worker stopped heartbeating");
        metrics::counter!("keelson_workers_lost_total").increment(1);
    }
    Ok(())
}

pub async fn recover(db: &Db, idle_limit: Duration) -> Result<()> {
    loop {
        let operations = fleet::recover_orphans(db, idle_limit).await?;
        metrics::counter!("keelson_operation_recoveries_total").increment(operations as u64);
        if operations == 0 {
            return Ok(());
        }
        tracing::info!(operations, "recovered the operations of a dead worker");
    }
}
