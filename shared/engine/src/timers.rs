//! Fires due timers: start times, retry delays, sleeps, deadlines and freed locks.

use std::time::Duration;

use keelson_model::id::OperationId;
use keelson_store::{Db, Hint, POLL, Result, within};
use tokio_util::sync::CancellationToken;

use crate::graph::Graph;

const BATCH: i64 = 500;
/// How long to leave a due timer that another process is firing.
const CONTENDED: Duration = Duration::from_millis(5);
/// A round that takes longer is on a connection that has gone silent.
const SILENT: Duration = Duration::from_secs(60);

/// Fires timers as they come due, until `stop`. Any number of processes may run this.
pub async fn run(db: Db, idle_limit: Duration, stop: CancellationToken) {
    let mut watch = db.watch(Hint::Timer);
    let next_round = || stop.run_until_cancelled(within(SILENT, fire_due(&db, idle_limit)));
    while let Some(fired) = next_round().await {
        let pause = fired.unwrap_or_else(|error| {
            if !error.is_passing() {
                tracing::error!(%error, "timers were not fired");
            }
            POLL
        });
        if !pause.is_zero() {
            stop.run_until_cancelled(watch.hinted_or_after(pause.min(POLL))).await;
        }
    }
}

/// Fires one batch, and returns how long to wait before the next.
async fn fire_due(db: &Db, idle_limit: Duration) -> Result<Duration> {
    let seconds_left: Option<f64> = sqlx::query_scalar(
        "SELECT extract(epoch FROM min(due_at) - clock_timestamp())::float8 FROM timers",
    )
    .fetch_one(&mut *db.read().await?)
    .await?;
    match seconds_left {
        None => return Ok(POLL),
        Some(seconds) if seconds > 0.0 => return Ok(Duration::from_secs_f64(seconds)),
        Some(_) => {}
    }

    let mut tx = db.begin_within(idle_limit).await?;
    let due: Vec<(OperationId, OperationId)> = sqlx::query_as(
        "DELETE FROM timers
         WHERE ctid = ANY(ARRAY(
             SELECT ctid
             FROM timers
             WHERE due_at <= now()
             ORDER BY due_at
             LIMIT $1
             FOR UPDATE SKIP LOCKED
         ))
         RETURNING operation_id, root_id",
    )
    .bind(BATCH)
    .fetch_all(&mut *tx)
    .await?;
    if due.is_empty() {
        return Ok(CONTENDED);
    }
    let mut graph =
        Graph::open(&mut tx, due.iter().flat_map(|(id, root)| [*id, *root]).collect()).await?;
    for (id, _) in due {
        graph.wake(&mut tx, id).await?;
    }
    graph.save(&mut tx).await?;
    tx.commit().await?;
    Ok(Duration::ZERO)
}
