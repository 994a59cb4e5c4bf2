//! Removes old deployments that nothing needs.

use keelson_engine::retention::Horizon;
use keelson_model::id::{AccountId, DeploymentId, SiteId};
use keelson_store::{Db, Result};
use sqlx::PgConnection;

use crate::{blobs::Store, deployments, sites};

async fn due(
    conn: &mut PgConnection,
    horizon: Horizon,
    kept: &[DeploymentId],
) -> Result<Option<(AccountId, SiteId, DeploymentId)>> {
    let query = sqlx::query_as(
        "SELECT own.account_id, own.site_id, own.id
         FROM deployments AS own
         JOIN sites ON sites.id = own.site_id
         LEFT JOIN deployments AS production ON production.id = sites.production_id
         WHERE own.name IS NULL AND own.updated_at < $1 AND own.id <> ALL($2)
           AND own.id IS DISTINCT FROM production.id
           AND own.id IS DISTINCT FROM production.previous_id
           AND NOT EXISTS (
               SELECT
               FROM review_progress
               WHERE review_packet_id = own.review_packet_id
                 AND (packet_status IN ('pending_review', 'approved_local_only')
                      OR execution_status IN ('waiting', 'queued', 'running'))
           )
         ORDER BY own.updated_at, own.id
         LIMIT 1",
    );
    Ok(query.bind(horizon.time).bind(kept).fetch_optional(conn).await?)
}

/// Removes one deployment that has no name and has not changed since `horizon`, unless it is in
/// production, next in line for a rollback, under review or among `kept`. Says whether it did.
pub async fn expire(db: &Db, horizon: Horizon, kept: &[DeploymentId]) -> Result<bool> {
    let mut tx = db.begin().await?;
    let seen = due(&mut tx, horizon, kept).await?;
    let Some((account, site, id)) = seen else { return tx.rollback().await.map(|()| false) };
    let store = Store::take(&mut tx, account).await?;
    sites::Row::lock(&mut tx, account, site).await?;
    if due(&mut tx, horizon, kept).await? != seen {
        return tx.rollback().await.map(|()| false);
    }
    deployments::remove(&mut tx, &store, &[id]).await?;
    tx.commit().await.map(|()| true)
}
