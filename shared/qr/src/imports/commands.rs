//! Prepares and deletes imports.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    id::{QrImportId, QrWorkspaceId},
    qr::{NewQrImport, QrImport},
    review::PacketType,
    scope::Right,
};
use keelson_reviews::Proposal;
use keelson_store::{Result, Tx, new_id, off_thread, to_json};

use super::{FEATURE, Row, file, path, reconcile};
use crate::{NAME, campaigns, plan, workspaces};

/// Reads a file, and holds its plan for review. It reserves no slug.
pub struct CreateImport(pub QrWorkspaceId, pub NewQrImport);

#[async_trait]
impl Command for CreateImport {
    type Output = QrImport;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_import.create";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrImport>> {
        let (home, new) = (workspaces::writable(write, self.0).await?, self.1.clone());
        plan::require(&mut write.tx, home.account, FEATURE).await?;
        campaigns::hold(&mut write.tx, home, new.campaign_id).await?;
        let (source, records) = off_thread(usize::MAX, move || file::read(new)).await?;
        let examined = records.entries.len();
        let outcome = reconcile::plan(&mut write.tx, home, records).await?;
        let planned = outcome.planned.len();
        plan::require_room(&mut write.tx, home.account, planned).await?;

        let id = new_id::<QrImportId>();
        let summary = format!("Publish {planned} of the {examined} links in a file");
        let proposal = Proposal {
            packet_type: PacketType::QrImport,
            account: home.account,
            resource: id.into(),
            resource_path: path(home.workspace, id),
            summary: summary.clone(),
            blocked_actions: &[
                "create_qr_codes",
                "enable_public_redirect",
                "record_billable_scans",
            ],
        };
        let packet = keelson_reviews::open(write, proposal).await?;
        if planned == 0 {
            // It is complete as it stands, and need not take a reviewer's time.
            keelson_reviews::withdraw(&mut write.tx, id).await?;
        }
        sqlx::query(
            "INSERT INTO qr_imports (
                 id, account_id, workspace_id, campaign_id, review_packet_id, source,
                 records_planned, records_unchanged, records_rejected, plan, applied_at
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10::json, CASE WHEN $7 = 0 THEN now() END)",
        )
        .bind(id)
        .bind(home.account)
        .bind(home.workspace)
        .bind(self.1.campaign_id)
        .bind(packet)
        .bind(source)
        .bind(planned as i32)
        .bind(outcome.unchanged.len() as i32)
        .bind(outcome.rejected.len() as i32)
        .bind(to_json(&outcome)?)
        .execute(&mut *write.tx)
        .await?;
        let stored = Row::find(&mut write.tx, home, id).await?;
        Ok(Change::new(home.account, id, stored.shown()).noting(summary))
    }
}

/// Withdraws an import, or forgets one that is over. The codes that it made stay.
pub struct DeleteImport(pub QrWorkspaceId, pub QrImportId);

#[async_trait]
impl Command for DeleteImport {
    type Output = QrImport;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_import.delete";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrImport>> {
        let home = workspaces::writable(write, self.0).await?;
        keelson_reviews::turn(&mut write.tx, self.1).await?;
        let old = Row::find(&mut write.tx, home, self.1).await?;
        write.honour_if_match(old.record.revision)?;
        let delete = sqlx::query("DELETE FROM qr_imports WHERE id = $1");
        delete.bind(old.id).execute(&mut *write.tx).await?;
        keelson_reviews::withdraw(&mut write.tx, old.id).await?;
        Ok(Change::new(home.account, old.id, Row { plan: None, ..old }.shown()))
    }
}

/// Deletes a workspace's imports, and voids their open packets.
pub(crate) async fn delete_all(tx: &mut Tx, workspace: QrWorkspaceId) -> Result<()> {
    let delete = sqlx::query_scalar("DELETE FROM qr_imports WHERE workspace_id = $1 RETURNING id");
    let deleted: Vec<QrImportId> = delete.bind(workspace).fetch_all(&mut **tx).await?;
    for id in deleted {
        keelson_reviews::withdraw(tx, id).await?;
    }
    Ok(())
}
