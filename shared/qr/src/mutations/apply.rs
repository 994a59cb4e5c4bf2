//! The packet type `qr_mutation`, which changes a published code.

use async_trait::async_trait;
use keelson_model::{Code, Problem, id::QrMutationId, review::PacketType};
use keelson_reviews::{Subject, obstacle};
use keelson_store::{Result, Tx};
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::{FEATURE, Row};
use crate::{
    codes,
    execution::{Effect, gone},
    link, plan, slugs,
};

impl Row {
    /// Refuses unless it could be applied now.
    async fn check(&self, conn: &mut PgConnection) -> Result<()> {
        let home = self.home();
        plan::require(conn, home.account, FEATURE).await?;
        let code = codes::Row::find(conn, home, self.code_id).await?;
        if link::location(&code.destination) != link::location(&self.previous_destination)
            || !link::same_aliases(&code.aliases, &self.previous_aliases)
        {
            let message = "another request has changed the code since; prepare this one again";
            return Err(Problem::new(Code::InvalidState, message).into());
        }
        let keys = link::keys(&self.slug, self.next_aliases());
        slugs::require_free(conn, home.account, &keys, Some(self.code_id)).await
    }

    pub(super) async fn subject(&self, conn: &mut PgConnection) -> Result<Subject> {
        let content = json!({
            "workspace_id": self.workspace_id,
            "code_id": self.code_id,
            "slug": self.slug,
            "previous_destination": link::location(&self.previous_destination),
            "destination": link::location(&self.destination),
            "previous_aliases": self.previous_aliases,
            "aliases": self.next_aliases(),
            "reason": self.reason,
        });
        let blocker =
            if self.applied_at.is_some() { None } else { obstacle(self.check(conn).await)? };
        Ok(Subject { revision: self.record.revision, content, blockers: Vec::from_iter(blocker) })
    }
}

pub(crate) struct Mutation;

#[async_trait]
impl Effect for Mutation {
    type Id = QrMutationId;
    const PACKET: PacketType = PacketType::QrMutation;
    const KIND: &'static str = "qr_mutation.apply";

    async fn inspect(conn: &mut PgConnection, id: QrMutationId) -> Result<Option<Subject>> {
        let Some(row) = Row::load(conn, id).await? else { return Ok(None) };
        row.subject(conn).await.map(Some)
    }

    async fn apply(tx: &mut Tx, id: QrMutationId) -> Result<Value> {
        let row = Row::load(tx, id).await?.ok_or_else(|| gone(id))?;
        if row.applied_at.is_none() {
            keelson_reviews::turn(tx, row.code_id).await?;
            row.check(tx).await?;
            let keys = link::keys(&row.slug, row.next_aliases());
            slugs::assign(tx, row.home(), (row.code_id, &keys), true).await?;
            sqlx::query(
                "WITH applied AS (
                     UPDATE qr_mutations
                     SET applied_at = now(), revision = revision + 1, updated_at = now()
                     WHERE id = $1
                 )
                 UPDATE qr_codes
                 SET destination = $3, aliases = $4, revision = revision + 1, updated_at = now()
                 WHERE id = $2",
            )
            .bind(id)
            .bind(row.code_id)
            .bind(&row.destination)
            .bind(row.next_aliases())
            .execute(&mut **tx)
            .await?;
        }
        Ok(json!({"code_id": row.code_id, "slug": row.slug, "destination": row.destination}))
    }
}
