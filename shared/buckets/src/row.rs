//! A bucket's row, and how it becomes what callers see.

use keelson_access::{Request, Write};
use keelson_model::{
    Problem,
    bucket::{self, Bucket, BucketChange, BucketStatus},
    id::{AccountId, BucketId, ConnectionId, Id, OperationId, PacketId, TokenId},
    operation::{self, Status},
    record::{Blocker, NextAction, Record},
    review::PacketStatus,
    scope::Right,
};
use keelson_reviews::Progress;
use keelson_store::{Reach, Result};
use sqlx::PgConnection;

/// Selects [`Row`]s, with `$rest` after `WHERE`.
macro_rules! select_buckets {
    ($rest:literal) => {
        concat!(
            "SELECT buckets.*, operation.status AS operation_status, error_code, error_message,
                 (SELECT revision FROM connections WHERE id = connection_id) AS connection_revision
             FROM buckets
             LEFT JOIN operation_outlook AS operation ON operation.id = operation_id
             WHERE ",
            $rest
        )
    };
}
pub(crate) use select_buckets;

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: BucketId,
    pub connection_id: ConnectionId,
    pub connection_revision: i64,
    pub name: String,
    pub versioning: bool,
    pub applied_versioning: Option<bool>,
    pub change: Option<BucketChange>,
    pub requester_id: TokenId,
    review_packet_id: Option<PacketId>,
    pub operation_id: Option<OperationId>,
    operation_status: Option<Status>,
    error_code: Option<String>,
    error_message: Option<String>,
    pub is_started: bool,
    pub is_reviewed: bool,
    pub sealed_keys: Option<Vec<u8>>,
    pub renewal_id: Option<OperationId>,
    /// How far the latest change's packet has come, unless that has been executed.
    #[sqlx(skip)]
    pub held: Option<Progress>,
    #[sqlx(flatten)]
    pub record: Record,
}

impl Row {
    pub async fn look_for(
        conn: &mut PgConnection,
        reach: &Reach,
        id: BucketId,
    ) -> Result<Option<Self>> {
        let query = sqlx::query_as(select_buckets!(
            "buckets.id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))"
        ));
        let row: Option<Self> =
            query.bind(id).bind(reach.accounts()).fetch_optional(&mut *conn).await?;
        match row {
            Some(row) => Ok(Some(row.with_packet(conn).await?)),
            None => Ok(None),
        }
    }

    pub async fn with_packet(mut self, conn: &mut PgConnection) -> Result<Self> {
        if let (Some(packet), None) = (self.review_packet_id, self.operation_id) {
            let query = sqlx::query_as("SELECT * FROM review_progress WHERE review_packet_id = $1");
            self.held = query.bind(packet).fetch_optional(conn).await?;
        }
        Ok(self)
    }

    pub async fn find(conn: &mut PgConnection, account: AccountId, id: BucketId) -> Result<Self> {
        Ok(Self::look_for(conn, &account.into(), id)
            .await?
            .ok_or_else(|| Problem::not_found(id))?)
    }

    /// Finds a bucket on which the caller has `right`.
    pub async fn authorized(
        conn: &mut PgConnection,
        request: &Request,
        (id, right): (BucketId, Right),
    ) -> Result<Self> {
        let row = Self::look_for(conn, &request.reach(), id).await?;
        let row = row.ok_or_else(|| Problem::not_found(id))?;
        request.caller.require_in(row.account(), right, &row.name)?;
        Ok(row)
    }

    /// As [`authorized`](Self::authorized), and keeps other requests from changing it.
    pub async fn take(write: &mut Write<'_>, wanted: (BucketId, Right)) -> Result<Self> {
        let seen = Self::authorized(&mut write.tx, write.request, wanted).await?;
        keelson_reviews::turn(&mut write.tx, seen.id).await?;
        Self::find(&mut write.tx, seen.account(), seen.id).await
    }

    pub fn account(&self) -> AccountId {
        self.record.account_id
    }

    /// 61 characters, of the 63 that a bucket's name may have.
    pub fn store_name(&self) -> String {
        fn digits<I: Id>(id: I) -> String {
            id.to_string().split_off(I::PREFIX.len() + 1)
        }
        format!("keelson-{}-{}", digits(self.account()), digits(self.id))
    }

    /// The operation of the latest change, until it ends.
    pub fn under_way(&self) -> Option<OperationId> {
        self.operation_id.filter(|_| self.operation_status.is_some_and(|now| !now.has_ended()))
    }

    /// Whether the latest change waits for a decision or an execution.
    pub fn awaits_review(&self) -> bool {
        self.held.as_ref().is_some_and(|packet| packet.packet_status.is_open())
    }

    fn pending_change(&self) -> Option<BucketChange> {
        self.change.filter(|_| self.awaits_review() || self.under_way().is_some())
    }

    /// A change that was rejected or has failed leaves the setting as the store has it.
    pub fn shown_versioning(&self) -> bool {
        let settled = self.applied_versioning.filter(|_| self.pending_change().is_none());
        settled.unwrap_or(self.versioning)
    }

    pub fn status(&self) -> BucketStatus {
        use BucketChange::{Create, Delete, ForceDelete, Update};
        match self.change.filter(|_| self.under_way().is_some()) {
            Some(Create) => BucketStatus::Creating,
            Some(Update) => BucketStatus::Updating,
            Some(Delete | ForceDelete) => BucketStatus::Deleting,
            None if self.applied_versioning.is_some() => BucketStatus::Active,
            None => match (self.change, self.held.as_ref().map(|packet| packet.packet_status)) {
                (Some(Create), Some(PacketStatus::PendingReview)) => BucketStatus::Draft,
                (Some(Create), Some(PacketStatus::Rejected | PacketStatus::Voided)) => {
                    BucketStatus::Rejected
                }
                (Some(Create), Some(_)) => BucketStatus::ReadyForReview,
                _ => BucketStatus::Failed,
            },
        }
    }

    pub fn is_usable(&self) -> bool {
        matches!(self.status(), BucketStatus::Active | BucketStatus::Updating)
    }

    /// What the latest change waits for or died of, and what moves it on.
    fn outlook(&self) -> (Vec<Blocker>, Vec<NextAction>) {
        if let Some(packet) = &self.held {
            let review = packet.reviewed(None);
            return (review.blockers, review.next_allowed_actions);
        }
        let (Some(id), Some(status), Some(_)) =
            (self.operation_id, self.operation_status, self.change)
        else {
            return Default::default();
        };
        let error = self.error_code.as_ref().zip(self.error_message.as_ref());
        let blocker = error.map(|(code, message)| Blocker::new(code, message).by(id));
        let verb = match status {
            Status::NeedsAttention => "recover",
            ended if ended.has_ended() => "retry",
            _ => "cancel",
        };
        let steer = NextAction::post(verb, format!("{}/{verb}", operation::path(id)));
        (Vec::from_iter(blocker), vec![steer])
    }

    pub fn shown(self) -> Bucket {
        let (path, (blockers, mut actions)) = (bucket::path(self.id), self.outlook());
        if self.is_usable() {
            actions.push(NextAction::post("presign", bucket::presign_path(self.id)));
        }
        if self.under_way().is_none() {
            actions.push(NextAction::new("update", "PUT", path.clone()));
            actions.push(NextAction::new("delete", "DELETE", path.clone()));
        }
        Bucket {
            id: self.id,
            versioning: self.shown_versioning(),
            store_name: self.store_name(),
            status: self.status(),
            pending_change: self.pending_change(),
            name: self.name,
            review_packet_id: self.review_packet_id,
            operation_id: self.operation_id,
            operation_status: self.operation_status,
            blockers,
            next_allowed_actions: actions,
            record: self.record.at(path),
        }
    }
}
