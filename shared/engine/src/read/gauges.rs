//! The state of the whole engine, in numbers.

use keelson_store::{Db, Result};

/// Counts across all accounts.
#[derive(sqlx::FromRow)]
pub struct Gauges {
    /// Operations that a worker could run now.
    pub queued: i64,
    /// How long the oldest of them has waited.
    pub oldest_queued_seconds: f64,
    /// Tasks that a caller's own worker could claim now.
    pub queued_tasks: i64,
    /// Live workers.
    pub workers: i64,
    /// Operations on a worker.
    pub running: i64,
    /// Operations that wait for a person.
    pub needing_attention: i64,
    /// Timers that are set.
    pub timers: i64,
    /// Locks with a holder.
    pub locks_held: i64,
    /// Requests behind a holder.
    pub lock_waiters: i64,
    /// Whether dispatch is paused.
    pub paused: bool,
}

/// Measures the engine.
pub async fn gauges(db: &Db) -> Result<Gauges> {
    let gauges = sqlx::query_as(
        "SELECT queue.*, locks.*,
             (SELECT count(*) FROM queue WHERE class = 2) AS queued_tasks,
             (SELECT count(*) FROM workers) AS workers,
             (SELECT count(*) FROM leases) AS running,
             (SELECT count(*) FROM operations WHERE trouble = 'attention') AS needing_attention,
             (SELECT count(*) FROM timers) AS timers,
             (SELECT paused FROM fleet) AS paused
         FROM (SELECT count(*) AS queued,
                   coalesce(extract(epoch FROM clock_timestamp() - min(queued_at)), 0)::float8
                       AS oldest_queued_seconds
               FROM queue
               WHERE class < 2) AS queue,
              (SELECT count(DISTINCT (scope, name)) AS locks_held,
                   count(*) - count(DISTINCT (scope, name)) AS lock_waiters
               FROM lock_requests) AS locks",
    );
    Ok(gauges.fetch_one(&mut *db.read().await?).await?)
}
