//! Reads blueprints, their revisions and their state.

use keelson_access::Request;
use keelson_model::{
    blueprint::{Blueprint, Revision, State},
    id::{BlueprintId, RevisionId},
    page::Page,
    scope::Right,
};
use keelson_store::{Db, Reader, Result, paging::Paging};

use crate::{
    definition::{self, RevisionRow},
    row::{Hold, Row, select_blueprints},
    state,
};

/// A blueprint that the caller may read, and a connection to read more with.
pub(crate) async fn open(db: &Db, request: &Request, id: BlueprintId) -> Result<(Reader, Row)> {
    let mut conn = db.read().await?;
    let row = Row::authorized(&mut conn, request, (id, Right::BlueprintsRead), Hold::None).await?;
    Ok((conn, row))
}

/// One blueprint, with its state.
pub async fn get(db: &Db, request: &Request, id: BlueprintId) -> Result<Blueprint> {
    let (mut conn, row) = open(db, request, id).await?;
    let state = state::shown(&mut conn, &row).await?;
    Ok(row.into_blueprint(Some(state)))
}

/// What a blueprint manages.
pub async fn state(db: &Db, request: &Request, id: BlueprintId) -> Result<State> {
    let (mut conn, row) = open(db, request, id).await?;
    state::shown(&mut conn, &row).await
}

/// The blueprints that the caller may read, oldest first, perhaps of one namespace or name.
pub async fn list(
    db: &Db,
    request: &Request,
    (namespace, name): (Option<&str>, Option<&str>),
    paging: &Paging,
) -> Result<Page<Blueprint>> {
    let patterns = request.caller.patterns(Right::BlueprintsRead)?;
    let rows = sqlx::query_as(select_blueprints!(
        "account_id = $1 AND id > $2 AND namespace || '/' || name LIKE ANY($3)
           AND ($4::text IS NULL OR namespace = $4)
           AND ($5::text IS NULL OR name = $5)
         ORDER BY id
         LIMIT $6"
    ))
    .bind(request.account()?)
    .bind(paging.after::<BlueprintId>()?)
    .bind(patterns)
    .bind(namespace)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(|row| row.into_blueprint(None)))
}

/// One revision, with its definition.
pub async fn revision(
    db: &Db,
    request: &Request,
    blueprint: BlueprintId,
    id: RevisionId,
) -> Result<Revision> {
    let (mut conn, row) = open(db, request, blueprint).await?;
    definition::revision(&mut conn, &row, id).await
}

/// A blueprint's revisions, newest first, without their definitions.
pub async fn revisions(
    db: &Db,
    request: &Request,
    blueprint: BlueprintId,
    paging: &Paging,
) -> Result<Page<Revision>> {
    let (mut conn, row) = open(db, request, blueprint).await?;
    let rows: Vec<RevisionRow> = sqlx::query_as(
        "SELECT id, account_id, blueprint_id, secrets, revision, created_at, created_at AS updated_at
         FROM blueprint_revisions
         WHERE blueprint_id = $1 AND revision < $2
         ORDER BY revision DESC
         LIMIT $3",
    )
    .bind(row.id)
    .bind(paging.key()?.unwrap_or(i64::MAX))
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    let revisions = rows.into_iter().map(Revision::from).collect();
    Ok(paging.page(revisions, |revision| revision.record.revision))
}
