//! The packet type `service_token`, and the operation that lets the secret be collected.

use async_trait::async_trait;
use keelson_access::Write;
use keelson_engine::{Failure, Handler, Output, Step};
use keelson_model::{
    id::{OperationId, TokenId},
    record::Blocker,
    review::{PacketType, WorkStatus},
};
use keelson_reviews::{Link, Reviewable, Subject, obstacle};
use keelson_store::{Result, Tx};
use serde_json::{json, value::to_raw_value};
use sqlx::PgConnection;

use super::Row;
use crate::{delegation, execute_by};

pub(crate) struct Review;

#[async_trait]
impl Reviewable for Review {
    fn packet_type(&self) -> PacketType {
        PacketType::ServiceToken
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let row = Row::find(conn, link.account, link.resource.into()).await?;
        let sponsor = delegation::sponsor(conn, row.requested_by, &row.scopes).await;
        let mut blockers = Vec::from_iter(obstacle(sponsor)?);
        if let Some(status @ (WorkStatus::Revoked | WorkStatus::Expired)) = row.own_status() {
            blockers.push(Blocker::new(status.as_str(), format!("the token is {status}")));
        }
        let content = json!({
            "name": row.name,
            "scopes": row.scopes,
            "prepare_only": row.prepare_only,
            "membership_id": row.membership_id,
            "expires_at": row.expires_at,
            "requested_by": row.requested_by,
        });
        Ok(Some(Subject { revision: row.record.revision, content, blockers }))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        execute_by::<Releaser>(write, link, TokenId::from(link.resource)).await
    }
}

/// The secret is not made here but on collection, so that it is never stored.
pub(crate) struct Releaser;

#[async_trait]
impl Handler for Releaser {
    type Record = TokenId;
    const KIND: &'static str = "service_token.release";

    async fn run(&self, step: &Step, records: &mut Vec<TokenId>) -> Result<Output, Failure> {
        let id = step.parse_input()?;
        records.push(id);
        Ok(to_raw_value(&json!({"token_id": id}))?)
    }

    async fn commit(&self, tx: &mut Tx, ids: &[&TokenId]) -> Result<()> {
        sqlx::query(
            "UPDATE service_tokens SET released_at = now(), revision = revision + 1, updated_at = now()
             WHERE id = ANY($1)",
        )
        .bind(Vec::from_iter(ids.iter().map(|id| **id)))
        .execute(&mut **tx)
        .await?;
        Ok(())
    }
}
