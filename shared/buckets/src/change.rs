//! A bucket's one change: held for review or started, and perhaps retried or withdrawn.

use async_trait::async_trait;
use keelson_access::{Change, Steward, Write, accounts};
use keelson_engine::{Handler, NewOperation, Origin, Work};
use keelson_model::{
    Code, Problem,
    bucket::{Bucket, BucketChange},
    id::{AccountId, OperationId},
    operation::Operation,
    scope::Right,
    submission::RetryPolicy,
};
use keelson_store::{Result, to_json};
use keelson_tenancy::License;
use sqlx::PgConnection;

use crate::{NAME, apply::Applier, review, row::Row};

/// About two minutes in all, which outlasts a store's restart.
const RETRY: RetryPolicy = RetryPolicy { max_attempts: 8, initial_seconds: 1.0, max_seconds: 60.0 };
/// Emptying a bucket takes as long as it takes; the other changes are a few calls.
const TIMEOUT_SECONDS: f64 = 60.0;

/// The account's licence, which must allow versioning if a change `starts_versioning`.
pub(crate) async fn license(
    conn: &mut PgConnection,
    account: AccountId,
    starts_versioning: bool,
) -> Result<License> {
    let license = License::to(conn, account, NAME).await?;
    if starts_versioning {
        license.require("versioning")?;
    }
    Ok(license)
}

/// Refuses unless the account is still entitled to the change that `row` holds. Deleting is free.
pub(crate) async fn check_entitled(conn: &mut PgConnection, row: &Row) -> Result<()> {
    if row.change.is_some_and(BucketChange::deletes) {
        return Ok(());
    }
    let starts_versioning = row.versioning && row.applied_versioning != Some(true);
    license(conn, row.account(), starts_versioning).await.map(drop)
}

/// Puts `change` in place of the bucket's last one, and starts it unless it needs review.
pub(crate) async fn ask(
    write: &mut Write<'_>,
    row: &Row,
    change: BucketChange,
    versioning: bool,
) -> Result<Change<Bucket>> {
    let is_held = write.caller.prepare_only
        || accounts::requires_review(&mut write.tx, row.account()).await?;
    // The same change goes on with its packet, which remembers all who had a hand in it.
    let was = row.held.as_ref().filter(|_| is_held && row.change == Some(change));
    if was.is_none() {
        keelson_reviews::withdraw(&mut write.tx, row.id).await?;
    }
    let packet = if is_held {
        let proposal = review::proposal(row, change, versioning);
        Some(keelson_reviews::propose(write, was, proposal).await?)
    } else {
        None
    };
    sqlx::query(
        "UPDATE buckets
         SET change = $2, versioning = $3, requester_id = $4, review_packet_id = $5,
             operation_id = NULL, revision = revision + 1, updated_at = now()
         WHERE id = $1",
    )
    .bind(row.id)
    .bind(change)
    .bind(versioning)
    .bind(write.caller.id)
    .bind(packet)
    .execute(&mut *write.tx)
    .await?;
    if !is_held {
        start(write, row, change).await?;
    }
    let held = if is_held { ", held for review" } else { "" };
    Ok(reply(write, row).await?.noting(format!("{change} {}{held}", row.name)))
}

/// Submits the operation that makes the bucket's `change`.
pub(crate) async fn start(
    write: &mut Write<'_>,
    row: &Row,
    change: BucketChange,
) -> Result<OperationId> {
    let operation = NewOperation {
        name: Some(format!("{change} {}", row.name)),
        input: Some(to_json(&row.id)?),
        retry: RETRY,
        timeout_seconds: Some(TIMEOUT_SECONDS).filter(|_| change != BucketChange::ForceDelete),
        follower: write.request.follower,
        ..NewOperation::new(Applier::KIND, Work::Step)
    };
    let origin =
        Origin { account: row.account(), actor: write.caller.id, request: write.request.id };
    let id = keelson_engine::submit(&mut write.tx, origin, operation).await?;
    let note = sqlx::query("UPDATE buckets SET operation_id = $2, is_started = true WHERE id = $1");
    note.bind(row.id).bind(id).execute(&mut *write.tx).await?;
    Ok(id)
}

/// Takes back the change that waits for review, on a bucket that has been made.
pub(crate) async fn withdraw(write: &mut Write<'_>, row: &Row) -> Result<Change<Bucket>> {
    keelson_reviews::withdraw(&mut write.tx, row.id).await?;
    sqlx::query(
        "UPDATE buckets
         SET change = NULL, versioning = applied_versioning, review_packet_id = NULL,
             revision = revision + 1, updated_at = now()
         WHERE id = $1",
    )
    .bind(row.id)
    .execute(&mut *write.tx)
    .await?;
    Ok(reply(write, row).await?.noting(format!("the held change of {} is withdrawn", row.name)))
}

async fn reply(write: &mut Write<'_>, row: &Row) -> Result<Change<Bucket>> {
    let now = Row::find(&mut write.tx, row.account(), row.id).await?;
    Ok(Change::new(row.account(), row.id, now.shown()))
}

/// Lets only a bucket's latest change be retried, and only by one who could ask for it.
pub struct ChangeSteward;

#[async_trait]
impl Steward for ChangeSteward {
    fn owns(&self, kind: &str) -> bool {
        kind == Applier::KIND
    }

    async fn before_retry(&self, write: &mut Write<'_>, operation: &Operation) -> Result<()> {
        let id = serde_json::from_str(&to_json(&operation.input)?)?;
        let row = Row::take(write, (id, Right::BucketsWrite)).await?;
        if row.operation_id != Some(operation.id) {
            let message = format!("the bucket `{}` has had a later change", row.name);
            let problem = Problem::new(Code::InvalidState, message);
            return Err(problem.remedy("Ask for the change afresh.").into());
        }
        check_entitled(&mut write.tx, &row).await
    }
}
