//! Trims the log of invocations.

use keelson_engine::retention::Horizon;
use keelson_store::{Db, Result};

const ROWS_PER_COMMIT: i64 = 1_000;

/// Removes a batch of the invocations whose operations retention has removed, and says how many.
pub async fn expire(db: &Db, horizon: Horizon) -> Result<u64> {
    let mut tx = db.begin().await?;
    let removed = sqlx::query(
        "DELETE FROM function_invocations
         WHERE id = ANY(ARRAY(
             SELECT id
             FROM function_invocations AS invocation
             WHERE id < $1 AND (SELECT 1 FROM operations WHERE id = invocation.id) IS NULL
             ORDER BY id
             LIMIT $2
             FOR UPDATE SKIP LOCKED
         ))",
    )
    .bind(horizon.id)
    .bind(ROWS_PER_COMMIT)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(removed.rows_affected())
}
