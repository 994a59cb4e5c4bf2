//! The packet type `qr_code`, which makes a code's links redirect.

use async_trait::async_trait;
use keelson_model::{id::QrCodeId, review::PacketType};
use keelson_reviews::{Subject, obstacle};
use keelson_store::{Result, Tx};
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::Row;
use crate::{
    execution::{Effect, gone},
    link, plan, slugs,
};

pub(crate) struct Publication;

#[async_trait]
impl Effect for Publication {
    type Id = QrCodeId;
    const PACKET: PacketType = PacketType::QrCode;
    const KIND: &'static str = "qr_code.publish";

    async fn inspect(conn: &mut PgConnection, id: QrCodeId) -> Result<Option<Subject>> {
        let Some(code) = Row::load(conn, id).await? else { return Ok(None) };
        let blocker = obstacle(plan::require_scans_left(conn, code.record.account_id).await)?;
        let content = json!({
            "workspace_id": code.workspace_id,
            "slug": code.slug,
            "aliases": code.aliases,
            "destination": link::location(&code.destination),
            "label": code.label,
        });
        let (revision, blockers) = (code.record.revision, Vec::from_iter(blocker));
        Ok(Some(Subject { revision, content, blockers }))
    }

    async fn apply(tx: &mut Tx, id: QrCodeId) -> Result<Value> {
        let code = Row::load(tx, id).await?.ok_or_else(|| gone(id))?;
        if code.published_at.is_none() {
            plan::require_scans_left(tx, code.record.account_id).await?;
            let keys = link::keys(&code.slug, &code.aliases);
            slugs::assign(tx, code.home(), (id, &keys), true).await?;
            sqlx::query(
                "UPDATE qr_codes SET published_at = now(), revision = revision + 1, updated_at = now()
                 WHERE id = $1",
            )
            .bind(id)
            .execute(&mut **tx)
            .await?;
        }
        Ok(json!({"code_id": id, "slug": code.slug}))
    }
}
