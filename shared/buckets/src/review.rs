//! The packet type `bucket`.

use async_trait::async_trait;
use keelson_access::Write;
use keelson_model::{
    bucket::{self, BucketChange},
    id::OperationId,
    review::PacketType,
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_store::{Error, Result};
use serde_json::json;
use sqlx::PgConnection;

use crate::{change, row::Row};

pub(crate) fn proposal(row: &Row, change: BucketChange, versioning: bool) -> Proposal {
    let (name, setting) = (&row.name, if versioning { "on" } else { "off" });
    let (summary, blocked_actions): (_, &[_]) = match change {
        BucketChange::Create => (
            format!("Make the bucket `{name}`, with versioning {setting}, and allow uploads to it"),
            &["create_bucket", "allow_uploads"],
        ),
        BucketChange::Update => (
            format!("Have versioning {setting} in the bucket `{name}`, and allow uploads to it"),
            &["change_bucket", "allow_uploads"],
        ),
        BucketChange::Delete => {
            (format!("Delete the bucket `{name}`, if it is empty"), &["delete_bucket"])
        }
        BucketChange::ForceDelete => (
            format!("Delete the bucket `{name}`, with every object and version in it"),
            &["delete_bucket", "delete_objects"],
        ),
    };
    Proposal {
        packet_type: PacketType::Bucket,
        account: row.account(),
        resource: row.id.into(),
        resource_path: bucket::path(row.id),
        summary,
        blocked_actions,
    }
}

/// Reviews the making, changing and deleting of buckets.
pub struct BucketReview;

#[async_trait]
impl Reviewable for BucketReview {
    fn packet_type(&self) -> PacketType {
        PacketType::Bucket
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let found = Row::look_for(conn, &link.account.into(), link.resource.into()).await?;
        let Some(row) = found else { return Ok(None) };
        let blocker = keelson_reviews::obstacle(change::check_entitled(conn, &row).await)?;
        let content = json!({
            "bucket_id": row.id,
            "name": row.name,
            "change": row.change,
            "versioning": row.versioning,
            "versioning_now": row.applied_versioning,
        });
        let blockers = Vec::from_iter(blocker);
        Ok(Some(Subject { revision: row.record.revision, content, blockers }))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let row = Row::find(&mut write.tx, link.account, link.resource.into()).await?;
        let lost = || Error::Internal("an approved bucket has no change".into());
        change::start(write, &row, row.change.ok_or_else(lost)?).await
    }
}
