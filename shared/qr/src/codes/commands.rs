//! Prepares, edits, pauses and deletes codes.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    id::{QrCodeId, QrWorkspaceId},
    name::excerpt,
    qr::{NewQrCode, QrCode, QrCodeUpdate},
    review::PacketType,
    scope::Right,
};
use keelson_reviews::Proposal;
use keelson_store::{Result, new_id, to_json};

use super::{Row, path};
use crate::{
    NAME, PublicUrl, campaigns, image, link, mutations, plan,
    slugs::{self, Home},
    workspaces,
};

/// Stores a code, or the next version of one.
async fn store(
    write: &mut Write<'_>,
    (home, slug): (Home, &str),
    new: &QrCodeUpdate,
    was: Option<&Row>,
) -> Result<Row> {
    let mut faults = link::faults(slug, &new.destination, &new.aliases, &new.label);
    faults.extend(image::faults(&new.style));
    link::refuse_if_any(faults)?;
    campaigns::hold(&mut write.tx, home, new.campaign_id).await?;

    let id = was.map_or_else(new_id, |was| was.id);
    let packet = match was.filter(|was| was.progress.is_executed()) {
        Some(was) => {
            require_same_route(was, new)?;
            was.progress.review_packet_id
        }
        None => {
            let to = excerpt(&link::location(&new.destination));
            let proposal = Proposal {
                packet_type: PacketType::QrCode,
                account: home.account,
                resource: id.into(),
                resource_path: path(home.workspace, id),
                summary: format!("Publish the link /r/{slug}, to {to}"),
                blocked_actions: &["enable_public_redirect", "record_billable_scans"],
            };
            keelson_reviews::propose(write, was.map(|was| &was.progress), proposal).await?
        }
    };
    sqlx::query(
        "INSERT INTO qr_codes AS old (
             id, account_id, workspace_id, slug, campaign_id, review_packet_id, aliases,
             destination, label, style
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10::json)
         ON CONFLICT (id) DO UPDATE
         SET campaign_id = $5, review_packet_id = $6, aliases = $7, destination = $8, label = $9,
             style = $10::json, revision = old.revision + 1, updated_at = now()",
    )
    .bind(id)
    .bind(home.account)
    .bind(home.workspace)
    .bind(slug)
    .bind(new.campaign_id)
    .bind(packet)
    .bind(&new.aliases)
    .bind(&new.destination)
    .bind(&new.label)
    .bind(to_json(&new.style)?)
    .execute(&mut *write.tx)
    .await?;
    slugs::assign(&mut write.tx, home, (id, &link::keys(slug, &new.aliases)), false).await?;
    Row::find(&mut write.tx, home, id).await
}

fn require_same_route(was: &Row, new: &QrCodeUpdate) -> Result<()> {
    let field = if link::location(&new.destination) != link::location(&was.destination) {
        "destination"
    } else if !link::same_aliases(&new.aliases, &was.aliases) {
        "aliases"
    } else {
        return Ok(());
    };
    let message = format!(
        "the code {} has passed review, so only a mutation request changes its `{field}`",
        was.slug
    );
    let remedy = "Send the field as it is, and ask with `keelson qr mutations request`.";
    Err(Problem::new(Code::InvalidState, message).remedy(remedy).into())
}

async fn take(write: &mut Write<'_>, home: Home, id: QrCodeId) -> Result<Row> {
    let row = Row::take(&mut write.tx, home, id).await?;
    write.honour_if_match(row.record.revision)?;
    Ok(row)
}

/// Prepares a code, and reserves its slugs.
pub struct CreateCode<'a>(pub QrWorkspaceId, pub NewQrCode, pub &'a PublicUrl);

#[async_trait]
impl Command for CreateCode<'_> {
    type Output = QrCode;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_code.create";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCode>> {
        let home = workspaces::in_service(write, self.0).await?;
        plan::CODES.reserve(&mut write.tx, home.account).await?;
        let NewQrCode { destination, slug, aliases, label, campaign_id, style } = self.1.clone();
        let slug = slug.unwrap_or_else(link::random_slug);
        let new = QrCodeUpdate { destination, aliases, label, campaign_id, style };
        let row = store(write, (home, &slug), &new, None).await?;
        Ok(Change::new(home.account, row.id, row.shown(self.2)).noting(slug))
    }
}

/// Replaces a code. Before its execution, this voids an approval.
pub struct UpdateCode<'a>(pub QrWorkspaceId, pub QrCodeId, pub QrCodeUpdate, pub &'a PublicUrl);

#[async_trait]
impl Command for UpdateCode<'_> {
    type Output = QrCode;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_code.update";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCode>> {
        let home = workspaces::in_service(write, self.0).await?;
        let old = take(write, home, self.1).await?;
        let row = store(write, (home, &old.slug), &self.2, Some(&old)).await?;
        Ok(Change::new(home.account, row.id, row.shown(self.3)))
    }
}

async fn switch(write: &mut Write<'_>, home: Home, id: QrCodeId, paused: bool) -> Result<Row> {
    let old = take(write, home, id).await?;
    if old.published_at.is_none() {
        let message = format!("the code {} has not been published", old.slug);
        let remedy = "It does not redirect until its packet is approved and executed.";
        return Err(Problem::new(Code::InvalidState, message).remedy(remedy).into());
    }
    sqlx::query(
        "UPDATE qr_codes SET paused = $2, revision = revision + 1, updated_at = now()
         WHERE id = $1 AND paused <> $2",
    )
    .bind(id)
    .bind(paused)
    .execute(&mut *write.tx)
    .await?;
    Row::find(&mut write.tx, home, id).await
}

/// Stops a published code from redirecting.
pub struct PauseCode<'a>(pub QrWorkspaceId, pub QrCodeId, pub &'a PublicUrl);

#[async_trait]
impl Command for PauseCode<'_> {
    type Output = QrCode;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_code.pause";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCode>> {
        let home = workspaces::writable(write, self.0).await?;
        let row = switch(write, home, self.1, true).await?;
        Ok(Change::new(home.account, row.id, row.shown(self.2)))
    }
}

/// Has a paused code redirect again, to the destination that was reviewed.
pub struct ResumeCode<'a>(pub QrWorkspaceId, pub QrCodeId, pub &'a PublicUrl);

#[async_trait]
impl Command for ResumeCode<'_> {
    type Output = QrCode;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_code.resume";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCode>> {
        let home = workspaces::in_service(write, self.0).await?;
        let row = switch(write, home, self.1, false).await?;
        Ok(Change::new(home.account, row.id, row.shown(self.2)))
    }
}

/// Deletes a code, with its mutation requests.
pub struct DeleteCode<'a>(pub QrWorkspaceId, pub QrCodeId, pub &'a PublicUrl);

#[async_trait]
impl Command for DeleteCode<'_> {
    type Output = QrCode;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_code.delete";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCode>> {
        let home = workspaces::writable(write, self.0).await?;
        let old = take(write, home, self.1).await?;
        keelson_reviews::withdraw(&mut write.tx, old.id).await?;
        mutations::delete_all(&mut write.tx, old.id).await?;
        slugs::assign(&mut write.tx, home, (old.id, &[]), false).await?;
        sqlx::query(
            "WITH totals AS (DELETE FROM qr_scan_totals WHERE code_id = $1)
             DELETE FROM qr_codes WHERE id = $1",
        )
        .bind(old.id)
        .execute(&mut *write.tx)
        .await?;
        let slug = old.slug.clone();
        Ok(Change::new(home.account, old.id, old.shown(self.2)).noting(slug))
    }
}
