//! Uploads, and the list of all that is staged.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_blueprints::live as blueprint;
use keelson_model::{
    Code, Problem,
    id::StagedId,
    live::Source,
    name::DEFAULT_NAMESPACE,
    page::Page,
    scope::Right,
    source::{STAGED, Staged, Upload},
};
use keelson_store::{Db, Result, paging::Paging};
use sqlx::PgConnection;

use super::files::{self, Entry, Origin};
use crate::{Place, SERVICE};

macro_rules! select_staged {
    ($rest:literal) => {
        concat!(
            "SELECT id, account_id, namespace, name, owner, source, git_source_id, file, problem,
                 skipped, revision, created_at, updated_at,
                 EXISTS (SELECT FROM blueprints
                         JOIN live_blueprints USING (id)
                         WHERE (blueprints.account_id, namespace, name)
                                 = (staged.account_id, staged.namespace, staged.name)
                             AND staged_id = staged.id AND started) AS running,
                 EXISTS (SELECT FROM live_removals
                         WHERE (account_id, namespace, name)
                                 = (staged.account_id, staged.namespace, staged.name)
                             AND chosen) AS removed
             FROM staged_blueprints AS staged
             WHERE ",
            $rest
        )
    };
}

fn shown(staged: Staged) -> Staged {
    Staged { record: staged.record.at(format!("{STAGED}/{}", staged.id)), ..staged }
}

fn label(staged: &Staged) -> String {
    format!("{}/{}", staged.namespace, staged.name)
}

async fn authorized(
    conn: &mut PgConnection,
    request: &Request,
    (id, right): (StagedId, Right),
) -> Result<Staged> {
    let found =
        sqlx::query_as(select_staged!("id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))"));
    let found = found.bind(id).bind(request.reach().accounts()).fetch_optional(conn).await?;
    let staged: Staged = found.ok_or_else(|| Problem::not_found(id))?;
    request.caller.require_in(staged.record.account_id, right, &label(&staged))?;
    Ok(shown(staged))
}

/// One staged blueprint.
pub async fn find(db: &Db, request: &Request, id: StagedId) -> Result<Staged> {
    authorized(&mut *db.read().await?, request, (id, Right::BlueprintsRead)).await
}

/// The account's staged blueprints, oldest first.
pub async fn list(db: &Db, request: &Request, paging: &Paging) -> Result<Page<Staged>> {
    let staged = sqlx::query_as(select_staged!(
        "account_id = $1 AND id > $2 AND namespace || '/' || name LIKE ANY($3) ORDER BY id LIMIT $4"
    ))
    .bind(request.account()?)
    .bind(paging.after::<StagedId>()?)
    .bind(request.caller.patterns(Right::BlueprintsRead)?)
    .bind(paging.fetch());
    let staged = staged.fetch_all(&mut *db.read().await?).await?;
    Ok(paging.page(staged, |one: &Staged| one.id).map(shown))
}

/// Stages an upload. If the boot list selects it, it runs as the caller from the next start.
pub struct Stage(pub Upload);

#[async_trait]
impl Command for Stage {
    type Output = Staged;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "staged_blueprint.upload";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Staged>> {
        let Upload { name, namespace, owner, definition } = self.0.clone();
        let namespace = namespace.unwrap_or_else(|| DEFAULT_NAMESPACE.into());
        let place = Place::new(write.request, &namespace, &name)?;
        place.take(write).await?;
        blueprint::vet(write, place.account, definition.clone()).await?;
        let (account, actor) = (place.account, write.caller.id);
        let definition = Some(definition);
        let entry = Entry { file: None, namespace, name, owner, definition, problem: None };
        let origin = Origin { account, actor, source: Source::Upload, git: None };
        let id = files::stage(&mut write.tx, origin, &entry).await?;
        let staged = authorized(&mut write.tx, write.request, (id, Right::BlueprintsWrite)).await?;
        Ok(Change::new(account, id, staged).noting(place.label()))
    }
}

/// Deletes an upload. If the boot list was running it, it stops at the next start.
pub struct Unstage(pub StagedId);

#[async_trait]
impl Command for Unstage {
    type Output = Staged;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "staged_blueprint.delete";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Staged>> {
        let staged =
            authorized(&mut write.tx, write.request, (self.0, Right::BlueprintsWrite)).await?;
        write.honour_if_match(staged.record.revision)?;
        let label = label(&staged);
        if let Some(file) = &staged.file {
            let message = format!("{label} comes from the {} source's {file}", staged.source);
            return Err(Problem::new(Code::InvalidState, message)
                .remedy("Delete that file.")
                .into());
        }
        let delete = sqlx::query("DELETE FROM staged_blueprints WHERE id = $1");
        delete.bind(self.0).execute(&mut *write.tx).await?;
        Ok(Change::new(staged.record.account_id, self.0, staged).noting(label))
    }
}
