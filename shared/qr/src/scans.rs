//! Reads scans, and records fixtures, which are sample data and never metered.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_model::{
    Problem,
    id::{QrCodeId, QrScanId, QrWorkspaceId},
    name::excerpt,
    page::Page,
    qr::{self, NewQrScan, QrScan},
    scope::Right,
};
use keelson_outbound::check_url;
use keelson_store::{Db, Result, new_id, paging::Paging};
use sqlx::PgConnection;

use crate::{NAME, link, slugs::Home, workspaces};

/// How much is kept of a header, which any visitor can fill.
const HEADER_CHARACTERS: usize = 256;

macro_rules! select_scans {
    ($rest:literal) => {
        concat!(
            "SELECT *, NOT fixture AS billable, $1::uuid AS account_id, 1::bigint AS revision,
                 created_at AS updated_at
             FROM qr_scans
             WHERE workspace_id = $2 AND ",
            $rest
        )
    };
}

/// What is kept of a `User-Agent`.
pub(crate) fn user_agent(header: &str) -> String {
    header.chars().filter(|c| !c.is_control()).take(HEADER_CHARACTERS).collect()
}

/// What is kept of a `Referer`: its origin, since the rest may say who the visitor is.
pub(crate) fn referrer(header: &str) -> Option<String> {
    let origin = check_url(header).ok()?.origin().ascii_serialization();
    Some(origin).filter(|origin| origin.len() <= HEADER_CHARACTERS)
}

fn shown(scan: QrScan) -> QrScan {
    let path = format!("{}/scan-events/{}", qr::path(scan.workspace_id), scan.id);
    QrScan { record: scan.record.at(path), ..scan }
}

async fn find(conn: &mut PgConnection, home: Home, id: QrScanId) -> Result<QrScan> {
    let query = sqlx::query_as(select_scans!("id = $3")).bind(home.account).bind(home.workspace);
    let found = query.bind(id).fetch_optional(conn).await?;
    Ok(found.map(shown).ok_or_else(|| Problem::not_found(id))?)
}

/// Records a fixture scan.
pub struct RecordFixture(pub QrWorkspaceId, pub NewQrScan);

#[async_trait]
impl Command for RecordFixture {
    type Output = QrScan;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_scan.record_fixture";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrScan>> {
        let (home, new) = (workspaces::in_service(write, self.0).await?, &self.1);
        let id = new_id::<QrScanId>();
        let stored = sqlx::query(
            "INSERT INTO qr_scans (id, workspace_id, code_id, slug, user_agent, referrer, fixture)
             SELECT $1, workspace_id, code_id, key, $4, $5, true
             FROM qr_slugs
             WHERE workspace_id = $2 AND key = $3",
        )
        .bind(id)
        .bind(home.workspace)
        .bind(link::key(&new.slug))
        .bind(new.user_agent.as_deref().map(user_agent))
        .bind(new.referrer.as_deref().and_then(referrer))
        .execute(&mut *write.tx)
        .await?;
        if stored.rows_affected() == 0 {
            let message = format!("the workspace has no slug or alias `{}`", excerpt(&new.slug));
            return Err(Problem::fault("/slug", message).into());
        }
        Ok(Change::new(home.account, id, find(&mut write.tx, home, id).await?))
    }
}

/// One scan.
pub async fn get(
    db: &Db,
    request: &Request,
    (workspace, id): (QrWorkspaceId, QrScanId),
) -> Result<QrScan> {
    let mut conn = db.read().await?;
    let home = workspaces::readable(&mut conn, request, workspace).await?;
    find(&mut conn, home, id).await
}

/// A workspace's scans, newest first, perhaps only one code's.
pub async fn list(
    db: &Db,
    request: &Request,
    (workspace, code): (QrWorkspaceId, Option<QrCodeId>),
    paging: &Paging,
) -> Result<Page<QrScan>> {
    let mut conn = db.read().await?;
    let home = workspaces::readable(&mut conn, request, workspace).await?;
    let rows = sqlx::query_as(select_scans!(
        "id < $3 AND ($4::uuid IS NULL OR code_id = $4) ORDER BY id DESC LIMIT $5"
    ))
    .bind(home.account)
    .bind(workspace)
    .bind(paging.before::<QrScanId>()?)
    .bind(code)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(rows, |scan: &QrScan| scan.id).map(shown))
}
