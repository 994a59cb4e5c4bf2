//! Campaigns, which group a workspace's codes.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_model::{
    Code, Problem,
    id::{QrCampaignId, QrWorkspaceId},
    name,
    page::Page,
    qr::{self, NewQrCampaign, QrCampaign},
    scope::Right,
};
use keelson_store::{Db, Error, Result, Tx, new_id, paging::Paging};
use sqlx::PgConnection;

use crate::{NAME, plan, slugs::Home, workspaces};

macro_rules! select_campaigns {
    ($rest:literal) => {
        concat!(
            "SELECT *
             FROM qr_campaigns AS own,
                  LATERAL (SELECT count(*) AS codes, coalesce(sum(scans), 0)::bigint AS scans
                           FROM qr_codes
                           LEFT JOIN qr_scan_totals ON code_id = id
                           WHERE campaign_id = own.id) AS totals
             WHERE workspace_id = $1 AND ",
            $rest
        )
    };
}

fn shown(campaign: QrCampaign) -> QrCampaign {
    let path = format!("{}/campaigns/{}", qr::path(campaign.workspace_id), campaign.id);
    QrCampaign { record: campaign.record.at(path), ..campaign }
}

async fn find(conn: &mut PgConnection, home: Home, id: QrCampaignId) -> Result<QrCampaign> {
    let query = sqlx::query_as(select_campaigns!("id = $2")).bind(home.workspace).bind(id);
    Ok(query.fetch_optional(conn).await?.map(shown).ok_or_else(|| Problem::not_found(id))?)
}

async fn take(write: &mut Write<'_>, home: Home, id: QrCampaignId) -> Result<QrCampaign> {
    let query = sqlx::query_as(select_campaigns!("id = $2 FOR UPDATE OF own"));
    let found = query.bind(home.workspace).bind(id).fetch_optional(&mut *write.tx).await?;
    let found = found.map(shown).ok_or_else(|| Problem::not_found(id))?;
    write.honour_if_match(found.record.revision)?;
    Ok(found)
}

/// Checks the field `campaign_id`, and keeps that campaign until `tx` ends.
pub(crate) async fn hold(tx: &mut Tx, home: Home, id: Option<QrCampaignId>) -> Result<()> {
    let Some(id) = id else { return Ok(()) };
    let lock = "SELECT FROM qr_campaigns WHERE workspace_id = $1 AND id = $2 FOR KEY SHARE";
    let found = sqlx::query(lock).bind(home.workspace).bind(id).fetch_optional(&mut **tx).await?;
    let missing = || Problem::fault("/campaign_id", format!("the workspace has no campaign {id}"));
    Ok(found.map(drop).ok_or_else(missing)?)
}

async fn store(
    tx: &mut Tx,
    (home, id): (Home, QrCampaignId),
    new: &NewQrCampaign,
) -> Result<Change<QrCampaign>> {
    name::check_beside::<QrCampaignId>(&new.name).map_err(|why| Problem::fault("/name", why))?;
    let taken = || {
        Problem::new(Code::AlreadyExists, format!("the workspace has a campaign `{}`", new.name))
    };
    sqlx::query(
        "INSERT INTO qr_campaigns AS old (id, account_id, workspace_id, name, description)
         VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id) DO UPDATE
         SET name = $4, description = $5, revision = old.revision + 1, updated_at = now()",
    )
    .bind(id)
    .bind(home.account)
    .bind(home.workspace)
    .bind(&new.name)
    .bind(&new.description)
    .execute(&mut **tx)
    .await
    .map_err(|error| Error::from(error).when_violating("qr_campaigns_name_unique", taken))?;
    Ok(Change::new(home.account, id, find(tx, home, id).await?))
}

/// Creates a campaign.
pub struct CreateCampaign(pub QrWorkspaceId, pub NewQrCampaign);

#[async_trait]
impl Command for CreateCampaign {
    type Output = QrCampaign;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_campaign.create";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCampaign>> {
        let home = workspaces::in_service(write, self.0).await?;
        plan::CAMPAIGNS.reserve(&mut write.tx, home.account).await?;
        store(&mut write.tx, (home, new_id()), &self.1).await
    }
}

/// Renames or describes a campaign.
pub struct UpdateCampaign(pub QrWorkspaceId, pub QrCampaignId, pub NewQrCampaign);

#[async_trait]
impl Command for UpdateCampaign {
    type Output = QrCampaign;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_campaign.update";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCampaign>> {
        let home = workspaces::in_service(write, self.0).await?;
        take(write, home, self.1).await?;
        store(&mut write.tx, (home, self.1), &self.2).await
    }
}

/// Deletes a campaign that has no codes.
pub struct DeleteCampaign(pub QrWorkspaceId, pub QrCampaignId);

#[async_trait]
impl Command for DeleteCampaign {
    type Output = QrCampaign;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_campaign.delete";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrCampaign>> {
        let home = workspaces::writable(write, self.0).await?;
        let old = take(write, home, self.1).await?;
        let in_use = || {
            Problem::new(Code::InUse, format!("the campaign {} still has codes", old.name))
                .remedy("Delete them, or take them out of it.")
        };
        let delete = sqlx::query("DELETE FROM qr_campaigns WHERE id = $1").bind(old.id);
        let deleted = delete.execute(&mut *write.tx).await;
        deleted.map_err(|error| Error::from(error).when_violating("qr_codes_campaign", in_use))?;
        Ok(Change::new(home.account, old.id, old))
    }
}

/// One campaign.
pub async fn get(
    db: &Db,
    request: &Request,
    (workspace, id): (QrWorkspaceId, QrCampaignId),
) -> Result<QrCampaign> {
    let mut conn = db.read().await?;
    let home = workspaces::readable(&mut conn, request, workspace).await?;
    find(&mut conn, home, id).await
}

/// A workspace's campaigns, oldest first, perhaps only the one called `name`.
pub async fn list(
    db: &Db,
    request: &Request,
    (workspace, name): (QrWorkspaceId, Option<&str>),
    paging: &Paging,
) -> Result<Page<QrCampaign>> {
    let mut conn = db.read().await?;
    workspaces::readable(&mut conn, request, workspace).await?;
    let rows = sqlx::query_as(select_campaigns!(
        "id > $2 AND ($3::text IS NULL OR name = $3) ORDER BY id LIMIT $4"
    ))
    .bind(workspace)
    .bind(paging.after::<QrCampaignId>()?)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(rows, |row: &QrCampaign| row.id).map(shown))
}
