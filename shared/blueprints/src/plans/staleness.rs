//! Whether anything that a plan was made from has changed.

use std::collections::BTreeMap;

use keelson_access::secrets;
use keelson_model::{Code, Problem, id::Id, plan::PlanMode};
use keelson_store::{Error, Result};
use sqlx::PgConnection;

use super::PlanRow;
use crate::{row::Row, upstream};

/// The refusal of a plan that is out of date.
pub(crate) fn stale(what: String) -> Error {
    Problem::new(Code::PlanStale, what).into()
}

/// Says what has moved since `plan` was made, if anything has.
pub(crate) async fn what_moved(
    conn: &mut PgConnection,
    blueprint: &Row,
    plan: &PlanRow,
) -> Result<Option<String>> {
    if blueprint.state_revision != plan.state_revision {
        let (then, now) = (plan.state_revision, blueprint.state_revision);
        return Ok(Some(format!(
            "the state moved from revision {then} to {now} after the plan was made"
        )));
    }
    if blueprint.record.revision != plan.blueprint_revision {
        let latest = blueprint.definition_revision_id;
        return Ok(Some(format!(
            "the definition was revised, to {latest}, after the plan was made"
        )));
    }
    let sources = &plan.source_revisions.0;
    if let Some(moved) = upstream::what_moved(conn, &sources.blueprints).await? {
        return Ok(Some(moved));
    }
    let connections = keelson_connections::revisions(conn, &ids(&sources.connections)).await?;
    let secrets = secrets::revisions(conn, blueprint.account(), &ids(&sources.secrets)).await?;
    let moved = first_moved(&sources.connections, &connections)
        .or_else(|| first_moved(&sources.secrets, &secrets));
    // Mapped resources move only with the state, but one that is to be imported is not mapped yet.
    if moved.is_some() || plan.mode != PlanMode::Import {
        return Ok(moved);
    }
    let resources = sqlx::query_as("SELECT id, revision FROM resources WHERE id = ANY($1)");
    let resources = resources.bind(ids(&sources.resources)).fetch_all(conn).await?;
    Ok(first_moved(&sources.resources, &resources.into_iter().collect()))
}

fn ids<I: Copy>(revisions: &BTreeMap<I, i64>) -> Vec<I> {
    revisions.keys().copied().collect()
}

fn first_moved<I: Id + Ord>(then: &BTreeMap<I, i64>, now: &BTreeMap<I, i64>) -> Option<String> {
    let (id, _) = then.iter().find(|(id, revision)| now.get(id) != Some(revision))?;
    Some(format!("the {} {id} changed after the plan was made", I::NOUN))
}
