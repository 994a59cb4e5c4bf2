//! Reads deployments, and lists their files.

use keelson_access::Request;
use keelson_model::{
    id::{DeploymentId, SiteId, TokenId},
    page::Page,
    scope::Right,
    site::{Deployment, DeploymentFile},
};
use keelson_store::{Db, Result, paging::Paging};
use sqlx::PgConnection;

use super::{Row, select_deployments};
use crate::Origins;

/// One deployment.
pub async fn get(
    conn: &mut PgConnection,
    request: &Request,
    origins: &Origins,
    id: DeploymentId,
) -> Result<Deployment> {
    let row = Row::authorized(conn, request, (id, Right::SitesRead)).await?;
    row.shown(conn, origins).await
}

/// The token that uploaded a deployment, and so may not approve its publication.
pub async fn uploader(conn: &mut PgConnection, deployment: &Deployment) -> Result<TokenId> {
    Ok(Row::find(conn, &deployment.record.account_id.into(), deployment.id).await?.uploaded_by)
}

/// The account's deployments, newest first, perhaps only a site's or those with a name.
pub async fn list(
    db: &Db,
    request: &Request,
    origins: &Origins,
    (site, name): (Option<SiteId>, Option<&str>),
    paging: &Paging,
) -> Result<Page<Deployment>> {
    let patterns = request.caller.patterns(Right::SitesRead)?;
    let mut conn = db.read().await?;
    let rows = sqlx::query_as(select_deployments!(
        "own.id < $2 AND sites.name LIKE ANY($3)
           AND ($4::uuid IS NULL OR own.site_id = $4) AND ($5::text IS NULL OR own.name = $5)
         ORDER BY own.id DESC
         LIMIT $6"
    ))
    .bind([request.account()?])
    .bind(paging.before::<DeploymentId>()?)
    .bind(patterns)
    .bind(site)
    .bind(name)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *conn)
    .await?;
    let Page { items: rows, next_cursor } = paging.page(rows, |row: &Row| row.id);
    let mut items = Vec::new();
    for row in rows {
        items.push(row.shown(&mut conn, origins).await?);
    }
    Ok(Page { items, next_cursor })
}

/// A deployment's files, by path.
pub async fn files(
    db: &Db,
    request: &Request,
    id: DeploymentId,
    paging: &Paging,
) -> Result<Page<DeploymentFile>> {
    let mut conn = db.read().await?;
    Row::authorized(&mut conn, request, (id, Right::SitesRead)).await?;
    let files = sqlx::query_as(
        "SELECT path, content_type, bytes, encode(sha256, 'hex') AS sha256
         FROM deployment_files
         JOIN site_blobs USING (account_id, sha256)
         WHERE deployment_id = $1 AND path > $2
         ORDER BY path
         LIMIT $3",
    )
    .bind(id)
    .bind(paging.cursor.as_deref().unwrap_or_default())
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(files, |file: &DeploymentFile| file.path.clone()))
}
