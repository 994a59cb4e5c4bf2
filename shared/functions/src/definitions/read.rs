//! Reads functions and versions on behalf of a caller.

use keelson_access::Request;
use keelson_model::{
    function::{Function, FunctionVersion},
    id::FunctionId,
    page::Page,
    scope::Right,
};
use keelson_store::{Db, Result, paging::Paging};

use super::{
    Row, find_version,
    row::{lapse, select_functions},
};

/// One function, with its live source.
pub async fn get(db: &Db, request: &Request, id: FunctionId) -> Result<Function> {
    let mut conn = db.read().await?;
    Row::authorized(&mut conn, request, (id, Right::FunctionsRead)).await?.whole(&mut conn).await
}

/// The functions that the caller may read, oldest first, perhaps only the one called `name`.
pub async fn list(
    db: &Db,
    request: &Request,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<Function>> {
    let (patterns, account) = (request.caller.patterns(Right::FunctionsRead)?, request.account()?);
    let mut conn = db.read().await?;
    let rows = sqlx::query_as(select_functions!(
        "name LIKE ANY($2) AND ($3::text IS NULL OR name = $3) AND function.id > $4
         ORDER BY function.id
         LIMIT $5"
    ))
    .bind([account])
    .bind(patterns)
    .bind(name)
    .bind(paging.after::<FunctionId>()?)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *conn)
    .await?;
    let lapse = lapse(&mut conn, account).await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(|row| row.outline(lapse.clone())))
}

/// One version, with its source.
pub async fn version(
    db: &Db,
    request: &Request,
    id: FunctionId,
    version: i32,
) -> Result<FunctionVersion> {
    let mut conn = db.read().await?;
    let function = Row::authorized(&mut conn, request, (id, Right::FunctionsRead)).await?;
    find_version(&mut conn, &function, version).await
}

/// A function's versions, newest first.
pub async fn versions(
    db: &Db,
    request: &Request,
    id: FunctionId,
    paging: &Paging,
) -> Result<Page<FunctionVersion>> {
    let mut conn = db.read().await?;
    let function = Row::authorized(&mut conn, request, (id, Right::FunctionsRead)).await?;
    let rows = sqlx::query_as(
        "SELECT version, version = $2 AS live, NULL::text AS source, sha256, timeout_seconds,
             memory_mb, deployed_by, created_at
         FROM function_versions
         WHERE function_id = $1 AND version < $3
         ORDER BY version DESC
         LIMIT $4",
    )
    .bind(id)
    .bind(function.version)
    .bind(paging.key()?.unwrap_or(i32::MAX))
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(rows, |row: &FunctionVersion| row.version))
}
