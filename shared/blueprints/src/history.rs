//! Reads the states that earlier applies left. `state::journal` writes them.

use keelson_access::Request;
use keelson_model::{
    Code, Problem, Timestamp,
    history::{StateContents, StateVersion},
    id::{BlueprintId, OperationId, PlanId, RevisionId, TokenId},
    name::excerpt,
    page::Page,
    plan::{PlanMode, Summary},
};
use keelson_planner::kind::Fields;
use keelson_store::{Db, JsonText, Result, paging::Paging};
use sqlx::PgConnection;

use crate::{read::open, row::Row, state::ShownResource};

macro_rules! select_versions {
    ($more_columns:literal, $rest:literal) => {
        concat!(
            "SELECT revision, plan_id, operation_id, actor_id, mode, summary,
                 definition_revision_id, created_at",
            $more_columns,
            " FROM state_versions WHERE blueprint_id = $1 AND ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Outline {
    revision: i64,
    plan_id: PlanId,
    operation_id: Option<OperationId>,
    actor_id: Option<TokenId>,
    mode: Option<PlanMode>,
    summary: Option<JsonText<Summary>>,
    definition_revision_id: Option<RevisionId>,
    created_at: Timestamp,
}

#[derive(sqlx::FromRow)]
struct Whole {
    #[sqlx(flatten)]
    outline: Outline,
    variables: JsonText<Fields>,
    shown_outputs: JsonText<Fields>,
    sensitive_outputs: Vec<String>,
}

impl From<Outline> for StateVersion {
    fn from(row: Outline) -> Self {
        Self {
            revision: row.revision,
            plan_id: row.mode.map(|_| row.plan_id),
            operation_id: row.operation_id,
            actor_id: row.actor_id,
            mode: row.mode,
            summary: row.summary.map(|json| json.0),
            definition_revision_id: row.definition_revision_id,
            created_at: row.created_at,
            contents: None,
        }
    }
}

/// The states that applies have left, newest first, without their contents.
pub async fn list(
    db: &Db,
    request: &Request,
    blueprint: BlueprintId,
    paging: &Paging,
) -> Result<Page<StateVersion>> {
    let (mut conn, row) = open(db, request, blueprint).await?;
    let rows =
        sqlx::query_as(select_versions!("", "revision < $2 ORDER BY revision DESC LIMIT $3"))
            .bind(row.id)
            .bind(paging.key()?.unwrap_or(i64::MAX))
            .bind(paging.fetch())
            .fetch_all(&mut *conn)
            .await?;
    Ok(paging.page(rows, |row: &Outline| row.revision).map(StateVersion::from))
}

/// The state at `revision`, which is as the caller typed it.
pub async fn get(
    db: &Db,
    request: &Request,
    blueprint: BlueprintId,
    revision: &str,
) -> Result<StateVersion> {
    let (mut conn, row) = open(db, request, blueprint).await?;
    let missing = || Problem::new(Code::NotFound, not_kept(&row, &excerpt(revision)));
    let number = revision.parse().map_err(|_| missing())?;
    let version = find(&mut conn, &row, number).await?.ok_or_else(missing)?;
    let resources: Vec<ShownResource> = sqlx::query_as(
        "WITH undone AS (
             SELECT DISTINCT ON (logical_name) prior.*
             FROM state_priors AS prior
             JOIN state_versions AS version USING (blueprint_id, plan_id)
             WHERE version.blueprint_id = $1 AND version.revision >= $2
                 AND (version.plan_id <> $3 OR prior.amended)
             ORDER BY logical_name, version.revision, prior.amended
         )
         SELECT logical_name, id, kind, external_id, revision, protect, shown_attributes
         FROM undone
         WHERE id IS NOT NULL
         UNION ALL
         SELECT logical_name, id, kind, external_id, revision, protect, shown_attributes
         FROM resources
         WHERE blueprint_id = $1
             AND NOT EXISTS (SELECT FROM undone WHERE logical_name = resources.logical_name)",
    )
    .bind(row.id)
    .bind(number)
    .bind(version.outline.plan_id)
    .fetch_all(&mut *conn)
    .await?;
    let contents = StateContents {
        variables: version.variables.0,
        resources: resources.into_iter().map(ShownResource::into_entry).collect(),
        outputs: version.shown_outputs.0.into_iter().collect(),
        sensitive_outputs: version.sensitive_outputs,
    };
    Ok(StateVersion { contents: Some(contents), ..version.outline.into() })
}

/// The definition and the plain variables that led to the state at `revision`.
pub(crate) async fn origin(
    conn: &mut PgConnection,
    blueprint: &Row,
    revision: i64,
) -> Result<(RevisionId, Fields)> {
    let refuse = |message: String| Problem::fault("/rollback_to", message);
    let version = find(conn, blueprint, revision).await?;
    let version = version.ok_or_else(|| refuse(not_kept(blueprint, &revision.to_string())))?;
    let definition = version.outline.definition_revision_id.ok_or_else(|| {
        refuse(format!(
            "revision {revision} of the state was not made by applying a definition; choose one \
             whose mode is `normal`"
        ))
    })?;
    Ok((definition, version.variables.0))
}

async fn find(conn: &mut PgConnection, blueprint: &Row, revision: i64) -> Result<Option<Whole>> {
    let query = select_versions!(", variables, shown_outputs, sensitive_outputs", "revision = $2");
    Ok(sqlx::query_as(query).bind(blueprint.id).bind(revision).fetch_optional(conn).await?)
}

fn not_kept(blueprint: &Row, revision: &str) -> String {
    let label = blueprint.label();
    format!(
        "the history of {label} has no revision `{revision}`; `keelson history {label}` lists \
         those that it has"
    )
}
