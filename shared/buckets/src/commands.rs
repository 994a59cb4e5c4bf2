//! Asks for a bucket to be made, changed or deleted.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    bucket::{Bucket, BucketChange, BucketSettings, NewBucket},
    id::BucketId,
    name,
    scope::Right,
};
use keelson_store::{Error, Result, new_id};

use crate::{NAME, QUOTA, change, row::Row, store};

/// A bucket that is free for the caller's change.
async fn take(write: &mut Write<'_>, id: BucketId) -> Result<Row> {
    let row = Row::take(write, (id, Right::BucketsWrite)).await?;
    write.honour_if_match(row.record.revision)?;
    if let Some(operation) = row.under_way() {
        let message = format!("the bucket `{}` is {}", row.name, row.status());
        let problem = Problem::new(Code::InvalidState, message).detail("operation_id", operation);
        let remedy =
            format!("Wait for that to end; `keelson ops why {operation}` says how it stands.");
        return Err(problem.remedy(remedy).into());
    }
    // A change takes the place of the last, and so would void another token's packet.
    if row.awaits_review() || !row.is_started {
        let own = write.caller.require_own_if_preparing(row.requester_id);
        own.map_err(|refusal| refusal.within(row.account()))?;
    }
    Ok(row)
}

/// Makes a bucket.
pub struct CreateBucket(pub NewBucket);

#[async_trait]
impl Command for CreateBucket {
    type Output = Bucket;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "bucket.create";
    const RIGHT: Option<Right> = Some(Right::BucketsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Bucket>> {
        let NewBucket { ref name, versioning } = self.0;
        name::check_beside::<BucketId>(name).map_err(|why| Problem::fault("/name", why))?;
        write.caller.require(Right::BucketsWrite, name)?;
        let (account, id): (_, BucketId) = (write.request.account()?, new_id());
        let license = change::license(&mut write.tx, account, versioning).await?;
        let connection = store::connection(&mut write.tx, &license).await?;
        QUOTA.reserve(&mut write.tx, account).await?;
        let taken = || Problem::new(Code::AlreadyExists, format!("the bucket `{name}` exists"));
        // Asking for the change brings it to its first revision.
        sqlx::query(
            "INSERT INTO buckets (
                 id, account_id, account_service_id, connection_id, name, versioning, requester_id,
                 revision
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, 0)",
        )
        .bind(id)
        .bind(account)
        .bind(license.id)
        .bind(connection)
        .bind(name)
        .bind(versioning)
        .bind(write.caller.id)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("buckets_name_unique", taken))?;
        let row = Row::find(&mut write.tx, account, id).await?;
        change::ask(write, &row, BucketChange::Create, versioning).await
    }
}

/// Changes a bucket's settings, or asks again for one that was not made.
pub struct UpdateBucket(pub BucketId, pub BucketSettings);

#[async_trait]
impl Command for UpdateBucket {
    type Output = Bucket;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "bucket.update";
    const RIGHT: Option<Right> = Some(Right::BucketsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Bucket>> {
        let row = take(write, self.0).await?;
        let versioning = self.1.versioning.unwrap_or(row.shown_versioning());
        let is_as_applied = row.applied_versioning == Some(versioning);
        let would_differ =
            row.versioning != versioning || row.change.is_some_and(BucketChange::deletes);
        if row.awaits_review() && is_as_applied && would_differ {
            return change::withdraw(write, &row).await;
        }
        change::license(&mut write.tx, row.account(), versioning && !is_as_applied).await?;
        let change = row.applied_versioning.map_or(BucketChange::Create, |_| BucketChange::Update);
        change::ask(write, &row, change, versioning).await
    }
}

/// Deletes a bucket if it is empty, or with its objects if the second field is its name.
pub struct DeleteBucket<'a>(pub BucketId, pub Option<&'a str>);

#[async_trait]
impl Command for DeleteBucket<'_> {
    type Output = Bucket;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "bucket.delete";
    const RIGHT: Option<Right> = Some(Right::BucketsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Bucket>> {
        let row = take(write, self.0).await?;
        let change = match self.1 {
            None => BucketChange::Delete,
            Some(name) if name == row.name => BucketChange::ForceDelete,
            Some(other) => {
                let message = format!(
                    "to delete the bucket with all its objects, give its name, which is not `{}`",
                    name::excerpt(other)
                );
                return Err(Problem::fault("/force", message).into());
            }
        };
        if row.is_started {
            let versioning = row.applied_versioning.unwrap_or(row.versioning);
            return change::ask(write, &row, change, versioning).await;
        }
        keelson_reviews::withdraw(&mut write.tx, row.id).await?;
        let forget = sqlx::query("DELETE FROM buckets WHERE id = $1");
        forget.bind(row.id).execute(&mut *write.tx).await?;
        let note = format!("{}, which was never made", row.name);
        Ok(Change::new(row.account(), row.id, row.shown().deleted()).noting(note))
    }
}
