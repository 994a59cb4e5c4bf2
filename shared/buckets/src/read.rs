//! Reads buckets.

use std::time::Duration;

use keelson_access::Request;
use keelson_engine::read::wait_for_root;
use keelson_model::{bucket::Bucket, id::BucketId, page::Page, scope::Right};
use keelson_store::{Db, Result, paging::Paging};

use crate::row::{Row, select_buckets};

/// One bucket.
pub async fn get(db: &Db, request: &Request, id: BucketId) -> Result<Bucket> {
    Ok(Row::authorized(&mut *db.read().await?, request, (id, Right::BucketsRead)).await?.shown())
}

/// The buckets that the caller may read, oldest first, perhaps only the one called `name`.
pub async fn list(
    db: &Db,
    request: &Request,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<Bucket>> {
    let patterns = request.caller.patterns(Right::BucketsRead)?;
    let mut conn = db.read().await?;
    let rows = sqlx::query_as(select_buckets!(
        "account_id = $1 AND buckets.id > $2 AND name LIKE ANY($3)
           AND ($4::text IS NULL OR name = $4)
         ORDER BY buckets.id
         LIMIT $5"
    ))
    .bind(request.account()?)
    .bind(paging.after::<BucketId>()?)
    .bind(patterns)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    let Page { items: rows, next_cursor } = paging.page(rows, |row: &Row| row.id);
    let mut items = Vec::with_capacity(rows.len());
    for row in rows {
        items.push(row.with_packet(&mut conn).await?.shown());
    }
    Ok(Page { items, next_cursor })
}

/// `bucket` once its operation has ended or needs attention, or as it is when `longest` has passed
/// or `give_up` completes.
pub async fn settled(
    db: &Db,
    bucket: Bucket,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Result<Bucket> {
    let Some(operation) = bucket.busy_with().filter(|_| !longest.is_zero()) else {
        return Ok(bucket);
    };
    let (account, id) = (bucket.record.account_id, bucket.id);
    let found = async {
        wait_for_root(db, operation, longest, give_up).await?;
        Row::look_for(&mut *db.read().await?, &account.into(), id).await
    };
    match found.await {
        Ok(Some(row)) => Ok(row.shown()),
        Ok(None) => Ok(bucket.deleted()),
        // The request was accepted, and an outage since then must not read as a refusal.
        Err(error) if error.is_outage() => Ok(bucket),
        Err(error) => Err(error),
    }
}
