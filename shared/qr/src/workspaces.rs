//! Workspaces. Everything else is reached through one, so its account and name decide all access.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_model::{
    Code, Problem,
    id::{AccountId, QrWorkspaceId},
    name,
    page::Page,
    qr::{self, NewQrWorkspace, QrWorkspace},
    record::Blocker,
    scope::Right,
};
use keelson_reviews::obstacle;
use keelson_store::{Db, Error, Result, new_id, paging::Paging};
use sqlx::PgConnection;

use crate::{NAME, imports, plan, slugs::Home};

macro_rules! select_workspace {
    ($lock:literal) => {
        concat!(
            "SELECT * FROM qr_workspaces
             WHERE id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2)) ",
            $lock
        )
    };
}

async fn authorized(
    conn: &mut PgConnection,
    request: &Request,
    (id, right): (QrWorkspaceId, Right),
    select: &'static str,
) -> Result<QrWorkspace> {
    let reach = request.reach();
    let found = sqlx::query_as(select).bind(id).bind(reach.accounts()).fetch_optional(conn).await?;
    let found: QrWorkspace = found.ok_or_else(|| Problem::not_found(id))?;
    request.caller.require_in(found.record.account_id, right, &found.name)?;
    Ok(found)
}

pub(crate) fn home(workspace: QrWorkspace) -> Home {
    Home { account: workspace.record.account_id, workspace: workspace.id }
}

/// A workspace that the caller may read.
pub(crate) async fn readable(
    conn: &mut PgConnection,
    request: &Request,
    id: QrWorkspaceId,
) -> Result<Home> {
    authorized(conn, request, (id, Right::QrRead), select_workspace!("")).await.map(home)
}

/// A workspace in which the caller may write. It cannot be deleted until the write ends.
pub(crate) async fn writable(write: &mut Write<'_>, id: QrWorkspaceId) -> Result<Home> {
    let select = select_workspace!("FOR KEY SHARE");
    authorized(&mut write.tx, write.request, (id, Right::QrWrite), select).await.map(home)
}

/// The same, in an account whose subscription is active.
pub(crate) async fn in_service(write: &mut Write<'_>, id: QrWorkspaceId) -> Result<Home> {
    let home = writable(write, id).await?;
    plan::require_service(&mut write.tx, home.account).await?;
    Ok(home)
}

async fn take(write: &mut Write<'_>, id: QrWorkspaceId) -> Result<QrWorkspace> {
    let select = select_workspace!("FOR UPDATE");
    let found = authorized(&mut write.tx, write.request, (id, Right::QrWrite), select).await?;
    write.honour_if_match(found.record.revision)?;
    Ok(found)
}

async fn blocker(conn: &mut PgConnection, account: AccountId) -> Result<Option<Blocker>> {
    obstacle(plan::require_scans_left(conn, account).await)
}

fn shown(workspace: QrWorkspace, blocker: Option<Blocker>) -> QrWorkspace {
    let record = workspace.record.at(qr::path(workspace.id));
    QrWorkspace { blockers: Vec::from_iter(blocker), record, ..workspace }
}

async fn store(
    write: &mut Write<'_>,
    (account, id): (AccountId, QrWorkspaceId),
    new: &NewQrWorkspace,
) -> Result<Change<QrWorkspace>> {
    let taken =
        || Problem::new(Code::AlreadyExists, format!("the account has a workspace `{}`", new.name));
    let stored = sqlx::query_as(
        "INSERT INTO qr_workspaces AS old (id, account_id, name, description)
         VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE
         SET name = $3, description = $4, revision = old.revision + 1, updated_at = now()
         RETURNING *",
    )
    .bind(id)
    .bind(account)
    .bind(&new.name)
    .bind(&new.description)
    .fetch_one(&mut *write.tx)
    .await
    .map_err(|error| Error::from(error).when_violating("qr_workspaces_name_unique", taken))?;
    Ok(Change::new(account, id, shown(stored, blocker(&mut write.tx, account).await?)))
}

async fn check(write: &mut Write<'_>, account: AccountId, new: &NewQrWorkspace) -> Result<()> {
    name::check_beside::<QrWorkspaceId>(&new.name).map_err(|why| Problem::fault("/name", why))?;
    write.caller.require_in(account, Right::QrWrite, &new.name)?;
    plan::require(&mut write.tx, account, "workspace").await
}

/// Creates a workspace.
pub struct CreateWorkspace(pub NewQrWorkspace);

#[async_trait]
impl Command for CreateWorkspace {
    type Output = QrWorkspace;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_workspace.create";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrWorkspace>> {
        let account = write.request.account()?;
        check(write, account, &self.0).await?;
        plan::WORKSPACES.reserve(&mut write.tx, account).await?;
        store(write, (account, new_id()), &self.0).await
    }
}

/// Renames or describes a workspace.
pub struct UpdateWorkspace(pub QrWorkspaceId, pub NewQrWorkspace);

#[async_trait]
impl Command for UpdateWorkspace {
    type Output = QrWorkspace;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_workspace.update";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrWorkspace>> {
        let account = take(write, self.0).await?.record.account_id;
        check(write, account, &self.1).await?;
        store(write, (account, self.0), &self.1).await
    }
}

/// Deletes a workspace that has no codes, with its campaigns and imports.
pub struct DeleteWorkspace(pub QrWorkspaceId);

#[async_trait]
impl Command for DeleteWorkspace {
    type Output = QrWorkspace;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_workspace.delete";
    const RIGHT: Option<Right> = Some(Right::QrWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrWorkspace>> {
        let old = take(write, self.0).await?;
        let in_use = |why: &str| {
            Error::from(Problem::new(Code::InUse, format!("the workspace {} {why}", old.name)))
        };
        let has_codes = "SELECT EXISTS (SELECT FROM qr_codes WHERE workspace_id = $1)";
        if sqlx::query_scalar::<_, bool>(has_codes).bind(old.id).fetch_one(&mut *write.tx).await? {
            return Err(in_use("still has codes"));
        }
        imports::delete_all(&mut write.tx, old.id).await?;
        let delete = sqlx::query("DELETE FROM qr_workspaces WHERE id = $1").bind(old.id);
        delete.execute(&mut *write.tx).await.map_err(|error| {
            let is_referenced =
                error.as_database_error().is_some_and(|error| error.is_foreign_key_violation());
            if is_referenced { in_use("has a domain routed to it") } else { error.into() }
        })?;
        Ok(Change::new(old.record.account_id, old.id, shown(old, None)))
    }
}

/// One workspace.
pub async fn get(db: &Db, request: &Request, id: QrWorkspaceId) -> Result<QrWorkspace> {
    let mut conn = db.read().await?;
    let found = authorized(&mut conn, request, (id, Right::QrRead), select_workspace!("")).await?;
    let blocker = blocker(&mut conn, found.record.account_id).await?;
    Ok(shown(found, blocker))
}

/// The account's workspaces, oldest first, perhaps only the one called `name`.
pub async fn list(
    db: &Db,
    request: &Request,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<QrWorkspace>> {
    let (patterns, account) = (request.caller.patterns(Right::QrRead)?, request.account()?);
    let mut conn = db.read().await?;
    let rows = sqlx::query_as(
        "SELECT * FROM qr_workspaces
         WHERE account_id = $1 AND id > $2 AND name LIKE ANY($3) AND ($4::text IS NULL OR name = $4)
         ORDER BY id
         LIMIT $5",
    )
    .bind(account)
    .bind(paging.after::<QrWorkspaceId>()?)
    .bind(patterns)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    let blocker = blocker(&mut conn, account).await?;
    Ok(paging.page(rows, |row: &QrWorkspace| row.id).map(|row| shown(row, blocker.clone())))
}
