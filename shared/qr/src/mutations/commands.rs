//! Prepares, edits and deletes mutation requests.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    id::{QrCodeId, QrMutationId, QrWorkspaceId},
    name::excerpt,
    qr::{NewQrMutation, QrMutation, QrMutationUpdate},
    review::PacketType,
    scope::Right,
};
use keelson_reviews::Proposal;
use keelson_store::{Result, Tx, new_id};

use super::{BLOCKED_ACTIONS, FEATURE, Row, path};
use crate::{
    NAME, codes, link, plan,
    slugs::{self, Home},
    workspaces,
};

/// Stores a request, or the next version of one, against the code as it is now.
async fn store(
    write: &mut Write<'_>,
    (home, code): (Home, QrCodeId),
    new: &QrMutationUpdate,
    was: Option<&Row>,
) -> Result<Change<QrMutation>> {
    plan::require(&mut write.tx, home.account, FEATURE).await?;
    let code = codes::Row::take(&mut write.tx, home, code).await?;
    if code.published_at.is_none() {
        let message = format!("the code {} has not been published", code.slug);
        return Err(Problem::new(Code::InvalidState, message)
            .remedy("Edit the code itself.")
            .into());
    }
    let aliases = new.aliases.as_ref().unwrap_or(&code.aliases);
    link::refuse_if_any(link::faults(&code.slug, &new.destination, aliases, ""))?;
    let to = link::location(&new.destination);
    let summary = if to != link::location(&code.destination) {
        format!("Point the link /r/{} to {}", code.slug, excerpt(&to))
    } else if !link::same_aliases(aliases, &code.aliases) {
        format!("Change the aliases of the link /r/{}", code.slug)
    } else {
        let message = "the code leads there already; change this, or `aliases`";
        return Err(Problem::fault("/destination", message).into());
    };
    let keys = link::keys(&code.slug, aliases);
    slugs::require_free(&mut write.tx, home.account, &keys, Some(code.id)).await?;

    let id = was.map_or_else(new_id, |was| was.id);
    let proposal = Proposal {
        packet_type: PacketType::QrMutation,
        account: home.account,
        resource: id.into(),
        resource_path: path(home.workspace, id),
        summary: summary.clone(),
        blocked_actions: BLOCKED_ACTIONS,
    };
    let packet = keelson_reviews::propose(write, was.map(|was| &was.progress), proposal).await?;
    sqlx::query(
        "INSERT INTO qr_mutations AS old (
             id, account_id, workspace_id, code_id, review_packet_id, previous_destination,
             previous_aliases, destination, aliases, reason
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (id) DO UPDATE
         SET review_packet_id = $5, previous_destination = $6, previous_aliases = $7,
             destination = $8, aliases = $9, reason = $10, revision = old.revision + 1,
             updated_at = now()",
    )
    .bind(id)
    .bind(home.account)
    .bind(home.workspace)
    .bind(code.id)
    .bind(packet)
    .bind(&code.destination)
    .bind(&code.aliases)
    .bind(&new.destination)
    .bind(&new.aliases)
    .bind(&new.reason)
    .execute(&mut *write.tx)
    .await?;
    let stored = Row::find(&mut write.tx, home, id).await?;
    Ok(Change::new(home.account, id, stored.shown()).noting(summary))
}

pub(super) async fn take(write: &mut Write<'_>, home: Home, id: QrMutationId) -> Result<Row> {
    keelson_reviews::turn(&mut write.tx, id).await?;
    let row = Row::find(&mut write.tx, home, id).await?;
    write.honour_if_match(row.record.revision)?;
    Ok(row)
}

/// Deletes a code's requests, and voids their open packets.
pub(crate) async fn delete_all(tx: &mut Tx, code: QrCodeId) -> Result<()> {
    let delete = sqlx::query_scalar("DELETE FROM qr_mutations WHERE code_id = $1 RETURNING id");
    let deleted: Vec<QrMutationId> = delete.bind(code).fetch_all(&mut **tx).await?;
    for id in deleted {
        keelson_reviews::withdraw(tx, id).await?;
    }
    Ok(())
}

/// Prepares a request.
pub struct CreateMutation(pub QrWorkspaceId, pub NewQrMutation);

#[async_trait]
impl Command for CreateMutation {
    type Output = QrMutation;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_mutation.create";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrMutation>> {
        let home = workspaces::writable(write, self.0).await?;
        let NewQrMutation { code_id, destination, aliases, reason } = self.1.clone();
        store(write, (home, code_id), &QrMutationUpdate { destination, aliases, reason }, None)
            .await
    }
}

/// Replaces a request that has not been executed.
pub struct UpdateMutation(pub QrWorkspaceId, pub QrMutationId, pub QrMutationUpdate);

#[async_trait]
impl Command for UpdateMutation {
    type Output = QrMutation;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_mutation.update";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrMutation>> {
        let home = workspaces::writable(write, self.0).await?;
        let old = take(write, home, self.1).await?;
        old.progress.require_unexecuted()?;
        store(write, (home, old.code_id), &self.2, Some(&old)).await
    }
}

/// Withdraws a request. One that has been applied is the code's history, and stays.
pub struct DeleteMutation(pub QrWorkspaceId, pub QrMutationId);

#[async_trait]
impl Command for DeleteMutation {
    type Output = QrMutation;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_mutation.delete";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrMutation>> {
        let home = workspaces::writable(write, self.0).await?;
        let old = take(write, home, self.1).await?;
        if old.applied_at.is_some() {
            old.progress.require_unexecuted()?;
        }
        let delete = sqlx::query("DELETE FROM qr_mutations WHERE id = $1");
        delete.bind(old.id).execute(&mut *write.tx).await?;
        keelson_reviews::withdraw(&mut write.tx, old.id).await?;
        Ok(Change::new(home.account, old.id, old.shown()))
    }
}
