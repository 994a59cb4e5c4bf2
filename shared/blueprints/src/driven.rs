//! Blueprints that another subject drives from its own transactions, as `write.caller`.
//!
//! Nothing here asks for review unbidden: that subject decides what needs it.

use std::collections::BTreeMap;

use keelson_access::{Command, Vault, Write};
use keelson_engine::{Failure, read};
use keelson_model::{
    Code, Fault, Problem,
    blueprint::{NewBlueprint, NewRevision, State},
    id::{AccountId, BlueprintId, OperationId, PlanId, RevisionId},
    name,
    operation::{OperationError, Status},
    plan::{NewPlan, Plan, PlanStatus},
};
use keelson_planner::{Definition, Document, kind::Fields};
use keelson_store::{Error, Result};
use serde_json::Value;
use sqlx::PgConnection;

pub use crate::apply::hold_if_required;
use crate::{
    CreateBlueprint, CreatePlan, CreateRevision, apply, definition,
    planning::resolve_connections,
    plans,
    row::{Hold, Row},
    state,
};

/// The faults that `definition` has with these variables.
pub fn check(definition: &Value, variables: &Fields) -> Result<(), Vec<Fault>> {
    let document = Document::from_json(definition);
    Definition::new(&document, &keelson_providers::catalog())?.expand(variables).map(drop)
}

/// Refuses a definition that `account` could not plan with these variables, for lack of a
/// connection or for a fault of its own.
pub async fn vet(
    conn: &mut PgConnection,
    account: AccountId,
    definition: Value,
    variables: Fields,
) -> Result<()> {
    let expansion = definition::expand(Some(definition), variables).await?;
    resolve_connections(conn, account, &expansion).await.map(drop)
}

/// Deletes a blueprint, unless it manages something.
pub async fn discard(conn: &mut PgConnection, id: BlueprintId) -> Result<()> {
    let discard = sqlx::query(
        "DELETE FROM blueprints
         WHERE id = $1 AND NOT EXISTS (SELECT FROM resources WHERE blueprint_id = $1)",
    );
    discard.bind(id).execute(conn).await?;
    Ok(())
}

/// Stores a new blueprint. It does not count toward the account's quota.
pub async fn create(
    write: &mut Write<'_>,
    account: AccountId,
    new: NewBlueprint,
) -> Result<BlueprintId> {
    Ok(CreateBlueprint::new(new).await?.store(write, account).await?.into_result().id)
}

/// Asks for a plan of `definition`, which becomes the blueprint's latest unless it is already.
/// `write` must hold `If-Match: *`.
pub async fn plan(
    write: &mut Write<'_>,
    id: BlueprintId,
    definition: &Value,
    request: NewPlan,
) -> Result<Plan> {
    revise(write, id, definition).await?;
    Ok(CreatePlan(id, request).run(write).await?.into_result())
}

/// Makes `definition` the blueprint's latest unless it is already, and returns its revision.
pub async fn revise(
    write: &mut Write<'_>,
    id: BlueprintId,
    definition: &Value,
) -> Result<RevisionId> {
    let row = Row::find(&mut write.tx, &write.request.reach(), id, Hold::Exclusive).await?;
    let latest = definition::revision(&mut write.tx, &row, row.definition_revision_id).await?;
    if latest.definition.as_ref() == Some(definition) {
        return Ok(latest.id);
    }
    let revision = NewRevision { definition: definition.clone() };
    Ok(write.nest(&CreateRevision::new(id, revision).await?).await?.id)
}

/// The ID of the account's blueprint that has this ID, `name` or `namespace/name`.
pub async fn resolve(
    conn: &mut PgConnection,
    account: AccountId,
    reference: &str,
) -> Result<BlueprintId> {
    let (namespace, name) =
        reference.split_once('/').unwrap_or((name::DEFAULT_NAMESPACE, reference));
    let unknown = || {
        Problem::new(
            Code::NotFound,
            format!("there is no blueprint `{}`", name::excerpt(reference)),
        )
    };
    name::check(namespace).and(name::check(name)).map_err(|_| unknown())?;
    let found = sqlx::query_scalar(
        "SELECT id FROM blueprints WHERE account_id = $1 AND ((namespace, name) = ($2, $3) OR id = $4)",
    );
    let found =
        found.bind(account).bind(namespace).bind(name).bind(reference.parse::<BlueprintId>().ok());
    Ok(found.fetch_optional(conn).await?.ok_or_else(unknown)?)
}

/// One plan, with its changes.
pub async fn find_plan(conn: &mut PgConnection, account: AccountId, id: PlanId) -> Result<Plan> {
    Ok(plans::find(conn, &account.into(), id).await?.1)
}

/// Where a plan that a step has asked for stands.
pub enum Stage {
    /// This operation is making or applying it.
    Busy(OperationId),
    /// It can be applied.
    Ready,
    /// Its apply has succeeded.
    Applied,
    /// It came to nothing. If the step is tried again, it is to plan afresh.
    Failed(Failure),
}

/// Looks at a plan, and at its apply if it has one.
pub async fn stage(conn: &mut PgConnection, plan: &Plan) -> Result<Stage> {
    let why = |error: Option<OperationError>| error.map(|error| error.message).unwrap_or_default();
    if let Some(apply) = plan.apply_operation_id {
        let apply = read::find(conn, &plan.record.account_id.into(), apply).await?;
        return Ok(match apply.status {
            Status::Succeeded => Stage::Applied,
            status if !status.has_ended() => Stage::Busy(apply.id),
            Status::Cancelled => {
                Stage::Failed(Failure::fatal("apply_cancelled", "its apply was cancelled"))
            }
            _ => Stage::Failed(Failure::retryable("apply_failed", why(apply.error), None)),
        });
    }
    Ok(match plan.status {
        PlanStatus::Planning => Stage::Busy(plan.planning_operation_id),
        PlanStatus::Failed => {
            Stage::Failed(Failure::retryable("plan_failed", why(plan.error.clone()), None))
        }
        PlanStatus::Blocked => {
            let why = plan.blockers.first().map_or("", |blocker| &blocker.message);
            Stage::Failed(Failure::fatal("plan_blocked", why))
        }
        _ => Stage::Ready,
    })
}

/// Starts the apply of a plan. The inner error says that somebody got in between.
pub async fn apply(
    write: &mut Write<'_>,
    account: AccountId,
    id: PlanId,
) -> Result<Result<OperationId, Failure>> {
    match apply::start_reviewed(write, write.caller, account, id).await {
        Err(Error::Refused(problem))
            if problem.is(Code::BlueprintLocked) || problem.is(Code::PlanStale) =>
        {
            Ok(Err(Failure::retryable(&problem.code, &problem.message, None)))
        }
        started => started.map(Ok),
    }
}

/// What a blueprint manages, with sensitive values hidden.
pub async fn state(conn: &mut PgConnection, account: AccountId, id: BlueprintId) -> Result<State> {
    let row = Row::find(conn, &account.into(), id, Hold::None).await?;
    state::shown(conn, &row).await
}

/// A blueprint's outputs in clear.
pub async fn reveal(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    id: BlueprintId,
) -> Result<BTreeMap<String, Value>> {
    let outputs = state::outputs(conn, vault, account, id).await?;
    Ok(outputs.into_iter().map(|(key, output)| (key, output.revealed())).collect())
}
