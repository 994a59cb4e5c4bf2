//! Trims scans and imports. Codes' totals and metered usage stay.

use keelson_engine::retention::Horizon;
use keelson_store::{Db, Result};

/// Removes a batch of the scans from before `horizon`, and says how many.
pub async fn expire_scans(db: &Db, horizon: Horizon) -> Result<u64> {
    let statement = "
        DELETE FROM qr_scans
        WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM qr_scans WHERE id < $1 ORDER BY id LIMIT 5000 FOR UPDATE SKIP LOCKED
        ))";
    expire(db, statement, horizon).await
}

/// Removes a batch of the old imports that nothing waits for, and says how many.
pub async fn expire_imports(db: &Db, horizon: Horizon) -> Result<u64> {
    let statement = "
        DELETE FROM qr_imports
        WHERE id = ANY(ARRAY(
            SELECT id
            FROM qr_imports
            JOIN review_progress USING (review_packet_id)
            WHERE id < $1 AND execution_status IS NULL
                AND packet_status NOT IN ('pending_review', 'approved_local_only')
            LIMIT 20
            FOR UPDATE OF qr_imports SKIP LOCKED
        ))";
    expire(db, statement, horizon).await
}

async fn expire(db: &Db, statement: &'static str, horizon: Horizon) -> Result<u64> {
    let mut tx = db.begin().await?;
    let removed = sqlx::query(statement).bind(horizon.id).execute(&mut *tx).await?.rows_affected();
    tx.commit().await?;
    Ok(removed)
}
