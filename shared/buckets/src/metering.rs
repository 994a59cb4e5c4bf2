//! Meters the whole hours for which each bucket has existed.

use keelson_model::id::{AccountServiceId, BucketId};
use keelson_store::{Db, Result, Tx};
use keelson_tenancy::usage;

use crate::NAME;

const METER: &str = "bucket_hours";

/// Records the hours of a few buckets that are due, and says whether it found any.
pub async fn meter_hours(db: &Db) -> Result<bool> {
    let mut tx = db.begin().await?;
    let due: Vec<BucketId> = sqlx::query_scalar(
        "SELECT id
         FROM buckets
         WHERE metered_until <= now() - interval '1 hour'
         LIMIT 100
         FOR NO KEY UPDATE SKIP LOCKED",
    )
    .fetch_all(&mut *tx)
    .await?;
    accrue(&mut tx, &due).await?;
    tx.commit().await?;
    Ok(!due.is_empty())
}

/// Records the whole hours that `buckets` have had since the last time. They go to the account's
/// active subscription, or else to the one that each was made under.
pub(crate) async fn accrue(tx: &mut Tx, buckets: &[BucketId]) -> Result<()> {
    let owed: Vec<(AccountServiceId, i64)> = sqlx::query_as(
        "WITH due AS (
             SELECT id, floor(extract(epoch FROM now() - metered_until) / 3600)::bigint AS hours
             FROM buckets
             WHERE id = ANY($1)
             FOR NO KEY UPDATE
         ), metered AS (
             UPDATE buckets SET metered_until = metered_until + hours * interval '1 hour'
             FROM due
             WHERE buckets.id = due.id AND hours > 0
             RETURNING hours, coalesce(
                 (SELECT active.id
                  FROM account_services AS active
                  WHERE active.account_id = buckets.account_id AND service = $2
                    AND status = 'active'
                  ORDER BY active.id
                  LIMIT 1),
                 account_service_id
             ) AS payer
         )
         SELECT payer, sum(hours)::bigint FROM metered GROUP BY payer ORDER BY payer",
    )
    .bind(buckets)
    .bind(NAME)
    .fetch_all(&mut **tx)
    .await?;
    for (subscription, hours) in owed {
        usage::tally(tx, subscription, METER, hours).await?;
    }
    Ok(())
}
