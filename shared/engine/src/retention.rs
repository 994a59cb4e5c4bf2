//! Removes graphs that ended long ago.
//!
//! The root goes first, under its lock, so a graph is either whole or beyond retrying. Its ID then
//! waits in `expired_operations` until its events and children have gone too, a batch at a time.

use std::time::Duration;

use keelson_model::{
    Timestamp,
    id::{AccountId, OperationId},
};
use keelson_store::{Db, Result};
use uuid::Uuid;

const ROOTS_PER_COMMIT: i64 = 500;
const CHILDREN_PER_COMMIT: i64 = 2_000;
const EVENTS_PER_COMMIT: i64 = 2_000;

/// The moment before which history is removed.
#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Horizon {
    /// The moment, by the database's clock.
    pub time: Timestamp,
    /// The lowest ID made at that moment. What ended before it was also made before it, so an
    /// index of IDs finds the candidates.
    pub id: Uuid,
}

impl Horizon {
    /// The horizon that lies `age` back.
    pub async fn ago(db: &Db, age: Duration) -> Result<Self> {
        // A UUIDv7 begins with twelve hex digits of milliseconds.
        let horizon = sqlx::query_as(
            "SELECT time, rpad(lpad(to_hex(milliseconds), 12, '0'), 32, '0')::uuid AS id
             FROM (SELECT now() - make_interval(secs => $1) AS time) AS moment,
                  greatest(ceil(extract(epoch FROM time) * 1000)::bigint, 0) AS milliseconds",
        );
        Ok(horizon.bind(age.as_secs_f64()).fetch_one(&mut *db.read().await?).await?)
    }
}

/// The accounts with a graph that ended before `horizon`.
pub async fn accounts_due(db: &Db, horizon: Horizon) -> Result<Vec<AccountId>> {
    let accounts = sqlx::query_scalar(
        "SELECT accounts.id
         FROM accounts,
              LATERAL (SELECT
                       FROM operations
                       WHERE account_id = accounts.id AND parent_id IS NULL
                           AND id < $1 AND finished_at < $2
                       ORDER BY id
                       LIMIT 1) AS oldest",
    );
    Ok(accounts.bind(horizon.id).bind(horizon.time).fetch_all(&mut *db.read().await?).await?)
}

/// Removes a batch of the account's roots that ended before `horizon`, the oldest after `after`
/// first, and returns their IDs.
pub async fn expire_roots(
    db: &Db,
    horizon: Horizon,
    account: AccountId,
    after: Option<OperationId>,
) -> Result<Vec<OperationId>> {
    let mut tx = db.begin().await?;
    // Locking checks `finished_at` again, so a root that was just retried stays.
    let removed = sqlx::query_scalar(
        "WITH removed AS (
             DELETE FROM operations
             WHERE id = ANY(ARRAY(
                 SELECT id
                 FROM operations
                 WHERE account_id = $1 AND parent_id IS NULL
                     AND id > $2 AND id < $3 AND finished_at < $4
                 ORDER BY id
                 LIMIT $5
                 FOR UPDATE SKIP LOCKED
             ))
             RETURNING id
         )
         INSERT INTO expired_operations (id) SELECT id FROM removed RETURNING id",
    )
    .bind(account)
    .bind(after.map_or(Uuid::nil(), Uuid::from))
    .bind(horizon.id)
    .bind(horizon.time)
    .bind(ROOTS_PER_COMMIT)
    .fetch_all(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(removed)
}

/// The rows that one call of [`clear_remains`] removed.
pub struct Cleared {
    /// From `operations`.
    pub operations: u64,
    /// From `operation_events`.
    pub events: u64,
}

/// Removes a batch of the children and events of removed operations. `None` if none is waiting.
pub async fn clear_remains(db: &Db) -> Result<Option<Cleared>> {
    let mut tx = db.begin().await?;
    let expired: Vec<OperationId> = sqlx::query_scalar(
        "SELECT id FROM expired_operations ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED",
    )
    .bind(ROOTS_PER_COMMIT)
    .fetch_all(&mut *tx)
    .await?;
    if expired.is_empty() {
        return Ok(None);
    }
    let operations: i64 = sqlx::query_scalar(
        "WITH removed AS (
             DELETE FROM operations
             WHERE id = ANY(ARRAY(
                 SELECT id
                 FROM operations
                 WHERE parent_id = ANY($1)
                 LIMIT $2
                 FOR UPDATE SKIP LOCKED
             ))
             RETURNING id, tally IS NOT NULL AS is_parent
         ), parents AS (
             INSERT INTO expired_operations (id) SELECT id FROM removed WHERE is_parent
         )
         SELECT count(*) FROM removed",
    )
    .bind(&expired)
    .bind(CHILDREN_PER_COMMIT)
    .fetch_one(&mut *tx)
    .await?;
    let events = sqlx::query(
        "DELETE FROM operation_events
         WHERE ctid = ANY(ARRAY(
             SELECT ctid
             FROM operation_events
             WHERE root_id = ANY($1)
             LIMIT $2
             FOR UPDATE SKIP LOCKED
         ))",
    )
    .bind(&expired)
    .bind(EVENTS_PER_COMMIT)
    .execute(&mut *tx)
    .await?;
    // Subqueries with a limit stay one probe for each ID, whatever the tables' statistics say.
    let finished = sqlx::query(
        "DELETE FROM expired_operations AS expired
         WHERE id = ANY($1)
             AND (SELECT 1 FROM operations WHERE parent_id = expired.id LIMIT 1) IS NULL
             AND (SELECT 1 FROM operation_events WHERE root_id = expired.id LIMIT 1) IS NULL",
    )
    .bind(&expired)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    let cleared = Cleared { operations: operations as u64, events: events.rows_affected() };
    // With no progress the rest is locked by somebody, and asking again at once would spin.
    let progressed = cleared.operations + cleared.events + finished.rows_affected() > 0;
    Ok(progressed.then_some(cleared))
}
