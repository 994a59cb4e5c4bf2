//! Accepts a request for a plan, and queues the operation that makes it.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{Handler, NewOperation, Origin, Work};
use keelson_model::{
    Fault, Problem,
    id::{BlueprintId, PlanId, RevisionId},
    plan::{NewPlan, Plan, PlanMode, PlanStatus, SourceRevisions, Summary},
    scope::Right,
    submission::RetryPolicy,
};
use keelson_store::{Result, new_id, to_json};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Detail, PlanRow, steps::STEPS};
use crate::{
    SERVICE, definition, history,
    planning::{Planner, resolve_connections},
    row::{Hold, Row},
    upstream,
};

/// Somebody is waiting, so a passing fault gets a few quick tries.
const RETRY: RetryPolicy = RetryPolicy { max_attempts: 3, initial_seconds: 0.5, max_seconds: 5.0 };
/// Ahead of the steps of applies, which may be thousands.
const PRIORITY: i32 = 10;

/// What the planning operation is given. Variables may be sensitive, so it is sealed.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlanningTask {
    pub blueprint: BlueprintId,
    pub plan: PlanId,
    pub definition: RevisionId,
    pub mode: PlanMode,
    pub request: NewPlan,
}

/// Asks for a plan.
pub struct CreatePlan(pub BlueprintId, pub NewPlan);

#[async_trait]
impl Command for CreatePlan {
    type Output = Plan;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "plan.create";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Plan>> {
        let Self(id, request) = self;
        let blueprint = Row::authorized(
            &mut write.tx,
            write.request,
            (*id, Right::BlueprintsWrite),
            Hold::Existence,
        )
        .await?;
        write.require_if_match(blueprint.record.revision)?;
        let account = blueprint.account();
        let mut task = PlanningTask {
            blueprint: blueprint.id,
            plan: new_id(),
            definition: request.definition_revision_id.unwrap_or(blueprint.definition_revision_id),
            mode: request.mode.unwrap_or(PlanMode::Normal),
            request: request.clone(),
        };
        check_arguments(task.mode, request)?;
        if let Some(revision) = request.rollback_to {
            (task.definition, task.request.variables) =
                history::origin(&mut write.tx, &blueprint, revision).await?;
            task.request.variables.extend(request.variables.clone());
        }
        let revision = definition::revision(&mut write.tx, &blueprint, task.definition).await?;
        if matches!(task.mode, PlanMode::Normal | PlanMode::Import) {
            // The worker does this again, but a caller's mistake deserves a 422, not a failed plan.
            let (stored, asked) =
                ((&blueprint, revision.definition), (write.caller, &task.request));
            let (expansion, _) =
                upstream::expand(&mut write.tx, write.vault, stored, asked).await?;
            resolve_connections(&mut write.tx, account, &expansion).await?;
        }

        let operation = NewOperation {
            name: Some(blueprint.label()),
            input: Some(json!({"blueprint_id": blueprint.id, "plan_id": task.plan}).to_string()),
            sealed: Some(write.vault.seal(STEPS, account, &task)?),
            follower: write.request.follower,
            priority: PRIORITY,
            retry: RETRY,
            ..NewOperation::new(Planner::KIND, Work::Step)
        };
        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        let operation = keelson_engine::submit(&mut write.tx, origin, operation).await?;
        sqlx::query(
            "INSERT INTO plans (
                 id, account_id, blueprint_id, mode, status, planning_operation_id,
                 blueprint_revision, state_revision, source_revisions, summary
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9::json, $10::json)",
        )
        .bind(task.plan)
        .bind(account)
        .bind(blueprint.id)
        .bind(task.mode)
        .bind(PlanStatus::Planning)
        .bind(operation)
        .bind(blueprint.record.revision)
        .bind(blueprint.state_revision)
        .bind(to_json(&SourceRevisions::of(task.definition))?)
        .bind(to_json(&Summary::default())?)
        .execute(&mut *write.tx)
        .await?;
        let plan =
            PlanRow::find(&mut write.tx, &account.into(), task.plan, Detail::Outline).await?;
        let plan = plan.into_plan(&mut write.tx, &blueprint).await?;
        Ok(Change::new(account, task.plan, plan).noting(format!(
            "{} plan of {}",
            task.mode,
            blueprint.label()
        )))
    }
}

/// Refuses an argument that the mode needs and lacks, or has no use for.
fn check_arguments(mode: PlanMode, request: &NewPlan) -> Result<()> {
    let adopts = !request.terraform_instances.is_empty();
    let names_one = request.logical_name.is_some() || request.resource_id.is_some();
    if adopts && (mode != PlanMode::Import || names_one) {
        let message = "belongs to the mode `import`, in place of `logical_name` and `resource_id`";
        return Err(Problem::fault("/terraform_instances", message).into());
    }
    let arguments = [
        ("logical_name", PlanMode::Import, adopts || request.logical_name.is_some()),
        ("resource_id", PlanMode::Import, adopts || request.resource_id.is_some()),
        ("old_logical_name", PlanMode::Rename, request.old_logical_name.is_some()),
        ("new_logical_name", PlanMode::Rename, request.new_logical_name.is_some()),
        ("logical_names", PlanMode::Detach, !request.logical_names.is_empty()),
    ];
    let fault = |(field, belongs_to, given): (&str, PlanMode, bool)| {
        let message = match (belongs_to == mode, given) {
            (true, false) => format!("the mode `{mode}` needs `{field}`"),
            (false, true) => format!("`{field}` belongs to the mode `{belongs_to}`, not `{mode}`"),
            _ => return None,
        };
        Some(Fault::new(format!("/{field}"), message))
    };
    let options =
        [("replace", !request.replace.is_empty()), ("rollback_to", request.rollback_to.is_some())];
    let options = options
        .into_iter()
        .filter(|(_, given)| *given)
        .map(|(field, _)| (field, PlanMode::Normal, true));
    let mut faults: Vec<_> = arguments.into_iter().chain(options).filter_map(fault).collect();
    if request.rollback_to.is_some() && request.definition_revision_id.is_some() {
        let message = "`rollback_to` chooses the definition; leave out `definition_revision_id`";
        faults.push(Fault::new("/rollback_to", message));
    }
    if faults.is_empty() { Ok(()) } else { Err(Problem::invalid(faults).into()) }
}
