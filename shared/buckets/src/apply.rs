//! The operation that makes a bucket's change on the store.

use async_trait::async_trait;
use keelson_engine::{Failure, Handler, Intent, OnCancel, Output, Step};
use keelson_model::{
    bucket::{BucketChange, DEFAULT_URL_SECONDS},
    id::BucketId,
};
use keelson_store::{Result, Tx};
use serde_json::{json, value::to_raw_value};

use crate::{
    keys::{self, Fetched},
    metering,
    row::Row,
    store::{Reached, Way},
};

pub(crate) struct Applier(pub Way);

/// What the store has now.
pub(crate) enum Applied {
    Bucket(Fetched),
    Nothing(BucketId),
}

/// Makes the bucket if it is missing, and gives it the row's settings.
async fn converge(store: &Reached, row: &Row) -> Result<(), keelson_s3::Error> {
    let bucket = &store.bucket;
    let versioning = bucket.versioning().await?;
    if versioning.is_none() {
        match bucket.create().await {
            // An earlier attempt's request has arrived since the look.
            Err(error) if error.is("BucketAlreadyOwnedByYou") => {}
            made => made?,
        }
    }
    // For the operator's cost reports. The name is what marks the bucket as ours.
    if versioning.is_none() || row.applied_versioning.is_none() {
        let (account, id) = (row.account().to_string(), row.id.to_string());
        bucket.set_tags(&[("keelson-account", &account), ("keelson-bucket", &id)]).await?;
    }
    if versioning.unwrap_or(false) != row.versioning {
        bucket.set_versioning(row.versioning).await?;
    }
    Ok(())
}

/// The store itself refuses to delete a bucket that holds anything, so no upload can slip between a
/// look and the delete.
async fn delete(step: &Step, store: &Reached, row: &Row) -> Result<(), Failure> {
    let is_full = |error: &keelson_s3::Error| error.is("BucketNotEmpty");
    match store.bucket.delete().await {
        Err(error) if is_full(&error) && row.change == Some(BucketChange::ForceDelete) => {}
        Err(error) if is_full(&error) => {
            let message = format!(
                "the bucket `{name}` holds objects or old versions, so it was kept; delete them, \
                 or run `keelson buckets delete {name} --force {name}`",
                name = row.name
            );
            return Err(Failure::fatal("bucket_not_empty", message));
        }
        deleted => return deleted.map_err(|error| store.failure(error)),
    }
    let emptied = step.stop.run_until_cancelled(store.bucket.empty()).await;
    emptied.ok_or_else(Failure::cancelled)?.map_err(|error| store.failure(error))?;
    store.bucket.delete().await.map_err(|error| match is_full(&error) {
        true => Failure::retryable("bucket_not_empty", "objects are still being uploaded", None),
        false => store.failure(error),
    })
}

#[async_trait]
impl Handler for Applier {
    type Record = Applied;
    const KIND: &'static str = "bucket.change";
    // Dropped in the middle of a call, it would leave the row and the store at odds.
    const ON_CANCEL: OnCancel = OnCancel::Finish;

    async fn run(&self, step: &Step, records: &mut Vec<Applied>) -> Result<Output, Failure> {
        let access = &self.0.access;
        access.actor(step.actor).await?;
        let row =
            Row::find(&mut *access.db.read().await?, step.account, step.parse_input()?).await?;
        let Some(change) = row.change.filter(|_| row.operation_id == Some(step.lease.id)) else {
            return Err(Failure::fatal("superseded", "the bucket has had a later change"));
        };
        let store = self.0.reach(&row).await?;
        step.intend(Intent::Repeatable).await?.commit().await?;
        if change.deletes() {
            delete(step, &store, &row).await?;
            records.push(Applied::Nothing(row.id));
        } else {
            // First, so that a store which signs no URLs leaves the bucket as it was.
            let fetched = keys::fetch(&access.vault, &store, &row, DEFAULT_URL_SECONDS).await?;
            converge(&store, &row).await.map_err(|error| match error.is("NoSuchBucket") {
                // Amazon may take a while to show a bucket that it has made.
                true => Failure::retryable("not_found", "the store does not show it yet", None),
                false => store.failure(error),
            })?;
            records.push(Applied::Bucket(fetched));
        }
        Ok(to_raw_value(&json!({"bucket_id": row.id, "change": change}))?)
    }

    async fn commit(&self, tx: &mut Tx, records: &[&Applied]) -> Result<()> {
        for record in records {
            match record {
                Applied::Bucket(keys) => {
                    sqlx::query(
                        "UPDATE buckets
                         SET applied_versioning = versioning, change = NULL, sealed_keys = $2,
                             is_reviewed = is_reviewed OR review_packet_id IS NOT NULL,
                             review_packet_id = NULL, metered_until = coalesce(metered_until, now()),
                             revision = revision + 1, updated_at = now()
                         WHERE id = $1",
                    )
                    .bind(keys.bucket)
                    .bind(&keys.sealed)
                    .execute(&mut **tx)
                    .await?;
                }
                Applied::Nothing(id) => {
                    metering::accrue(tx, &[*id]).await?;
                    let forget = sqlx::query("DELETE FROM buckets WHERE id = $1");
                    forget.bind(*id).execute(&mut **tx).await?;
                }
            }
        }
        Ok(())
    }
}
