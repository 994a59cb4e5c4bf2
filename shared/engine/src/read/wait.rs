//! Waits for an operation, holding no connection between looks.

use std::time::Duration;

use keelson_model::{
    Problem,
    id::{AccountId, OperationId},
    operation::Status,
};
use keelson_store::{Db, Hint, POLL, Result};
use tokio::time::Instant;

/// The status of one of an account's operations.
pub async fn status(db: &Db, account: AccountId, id: OperationId) -> Result<Status> {
    let status =
        sqlx::query_scalar("SELECT status FROM operations WHERE id = $1 AND account_id = $2")
            .bind(id)
            .bind(account)
            .fetch_optional(&mut *db.read().await?)
            .await?;
    Ok(status.ok_or_else(|| Problem::not_found(id))?)
}

/// Returns once the operation `id` in the graph `root` has ended or needs attention, or after
/// `longest`. It waits through an outage.
pub async fn until_settled(
    db: &Db,
    account: AccountId,
    (root, id): (OperationId, OperationId),
    longest: Duration,
) -> Result<()> {
    let deadline = Instant::now() + longest;
    let mut watch = db.watch(Hint::Graph(root));
    while Instant::now() < deadline {
        match status(db, account, id).await {
            Ok(status) if status.is_settled() => break,
            Err(error) if !error.is_outage() => return Err(error),
            _ => watch.hinted_or_after(POLL.min(deadline - Instant::now())).await,
        }
    }
    Ok(())
}
