//! What a database that was restored from a backup cannot know.

use keelson_model::id::OperationId;
use keelson_store::{Result, Tx};

use crate::{Intent, graph::Graph};

/// Treats steps as if an attempt had been lost, because the system that the backup was taken from
/// may have run them since. Returns how many.
///
/// These are the steps of `kind` that are behind a gate, have not succeeded, and have one of
/// `values` in the `field` of their input. Those that ended are among them, since they may have
/// been retried.
pub async fn doubt(tx: &mut Tx, kind: &str, (field, values): (&str, &[&str])) -> Result<usize> {
    let steps: Vec<(OperationId, OperationId)> = sqlx::query_as(
        "SELECT id, root_id
         FROM operations
         WHERE gate IS NOT NULL AND stage <> 'succeeded'
           AND CASE WHEN kind = $1 THEN input ->> $2 = ANY($3) END",
    )
    .bind(kind)
    .bind(field)
    .bind(values)
    .fetch_all(&mut **tx)
    .await?;
    let (ids, roots): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    // A scheduler that is already running must not write an older intent back.
    Graph::open(tx, roots).await?;
    sqlx::query("UPDATE operations SET intent = $2 WHERE id = ANY($1)")
        .bind(&ids)
        .bind(Intent::MustResolve)
        .execute(&mut **tx)
        .await?;
    Ok(ids.len())
}
