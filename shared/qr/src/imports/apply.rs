//! The packet type `qr_import`, which publishes all of a plan's codes or none.

use async_trait::async_trait;
use keelson_model::{
    id::{QrCodeId, QrImportId},
    qr::{QrLink, QrStyle},
    review::PacketType,
};
use keelson_reviews::{Subject, obstacle};
use keelson_store::{Result, Turn, Tx, new_id, to_json};
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::{FEATURE, Row, reconcile::keys_of};
use crate::{
    execution::{Effect, gone},
    link, plan,
    slugs::{self, Home},
};

impl Row {
    fn links(&self) -> &[QrLink] {
        self.plan.as_ref().map_or(&[], |plan| &plan.0.planned)
    }

    /// Refuses unless it could be applied now.
    async fn check(&self, conn: &mut PgConnection) -> Result<()> {
        let account = self.record.account_id;
        plan::require(conn, account, FEATURE).await?;
        plan::require_scans_left(conn, account).await?;
        plan::require_room(conn, account, self.links().len()).await?;
        slugs::require_free(conn, account, &keys_of(self.links()), None).await
    }

    async fn create_codes(&self, tx: &mut Tx) -> Result<()> {
        let home = Home { account: self.record.account_id, workspace: self.workspace_id };
        let links = self.links();
        let ids = Vec::from_iter(links.iter().map(|_| new_id::<QrCodeId>()));
        // An array cannot hold arrays of different lengths, so each code's aliases go as one text.
        sqlx::query(
            "INSERT INTO qr_codes (
                 account_id, workspace_id, campaign_id, review_packet_id, style, published_at,
                 id, slug, aliases, destination, label, paused
             )
             SELECT $1, $2, $3, $4, $5::json, now(),
                 id, slug, string_to_array(aliases, ' '), destination, label, paused
             FROM unnest($6, $7, $8, $9, $10, $11)
                 AS link (id, slug, aliases, destination, label, paused)",
        )
        .bind(home.account)
        .bind(home.workspace)
        .bind(self.campaign_id)
        .bind(self.progress.review_packet_id)
        .bind(to_json(&QrStyle::default())?)
        .bind(&ids)
        .bind(Vec::from_iter(links.iter().map(|link| link.slug.as_str())))
        .bind(Vec::from_iter(links.iter().map(|link| link.aliases.join(" "))))
        .bind(Vec::from_iter(links.iter().map(|link| link.destination.as_str())))
        .bind(Vec::from_iter(links.iter().map(|link| link.label.as_str())))
        .bind(Vec::from_iter(links.iter().map(|link| link.paused)))
        .execute(&mut **tx)
        .await?;
        let mut codes = Vec::new();
        for (id, link) in ids.into_iter().zip(links) {
            codes.extend(vec![id; 1 + link.aliases.len()]);
        }
        slugs::claim(tx, home, (&keys_of(links), &codes), true).await
    }
}

pub(crate) struct Import;

#[async_trait]
impl Effect for Import {
    type Id = QrImportId;
    const PACKET: PacketType = PacketType::QrImport;
    const KIND: &'static str = "qr_import.apply";

    async fn inspect(conn: &mut PgConnection, id: QrImportId) -> Result<Option<Subject>> {
        let Some(row) = Row::load(conn, id).await? else { return Ok(None) };
        let blocker =
            if row.applied_at.is_some() { None } else { obstacle(row.check(conn).await)? };
        let as_served =
            |one: &QrLink| QrLink { destination: link::location(&one.destination), ..one.clone() };
        let content = json!({
            "workspace_id": row.workspace_id,
            "source": row.source,
            "records_planned": row.records_planned,
            "records_unchanged": row.records_unchanged,
            "records_rejected": row.records_rejected,
            "links": Vec::from_iter(row.links().iter().map(as_served)),
        });
        let (revision, blockers) = (row.record.revision, Vec::from_iter(blocker));
        Ok(Some(Subject { revision, content, blockers }))
    }

    async fn apply(tx: &mut Tx, id: QrImportId) -> Result<Value> {
        let row = Row::load(tx, id).await?.ok_or_else(|| gone(id))?;
        if row.applied_at.is_none() {
            tx.take_turn(Turn::Quota, &[row.record.account_id.into()]).await?;
            row.check(tx).await?;
            row.create_codes(tx).await?;
            sqlx::query(
                "UPDATE qr_imports SET applied_at = now(), revision = revision + 1, updated_at = now()
                 WHERE id = $1",
            )
            .bind(id)
            .execute(&mut **tx)
            .await?;
        }
        Ok(json!({"import_job_id": id, "codes_created": row.records_planned}))
    }
}
