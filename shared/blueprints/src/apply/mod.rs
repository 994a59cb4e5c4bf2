//! Turns a plan into a parent operation with a child for each step, under the blueprint's lock.

mod change;
mod create;
mod finish;
mod steward;

use std::mem::take;

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Purpose, Vault, Write};
use keelson_engine::{Handler, NewOperation, Origin, Work, read};
use keelson_model::{
    Code, Problem,
    id::{BlueprintId, PlanId},
    operation::Operation,
    plan::{PlanMode, PlanStatus},
    record::etag,
    scope::Right,
    submission::RetryPolicy,
};
use keelson_store::{Result, off_thread};
use serde_json::json;

pub use self::steward::ApplySteward;
use self::{change::ChangeTask, finish::FinishTask};
pub(crate) use self::{change::Changer, finish::Finisher};
use crate::{
    SERVICE, claims,
    plans::{
        Detail, PlanRow, stale,
        steps::{STEPS, Steps},
        what_moved,
    },
    row::{Hold, Row},
    state::{self, Owner, Put},
};

pub(crate) const TASK: Purpose = Purpose("apply step");
const RETRY: RetryPolicy = RetryPolicy { max_attempts: 5, initial_seconds: 0.5, max_seconds: 30.0 };

/// Applies a plan.
pub struct ApplyPlan(pub BlueprintId, pub PlanId);

#[async_trait]
impl Command for ApplyPlan {
    type Output = Operation;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "plan.apply";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let wanted = (self.0, Right::BlueprintsWrite);
        let blueprint =
            Row::authorized(&mut write.tx, write.request, wanted, Hold::Exclusive).await?;
        let account = blueprint.account();
        let mut plan = PlanRow::find(&mut write.tx, &account.into(), self.1, Detail::Steps).await?;
        if plan.blueprint_id != blueprint.id {
            return Err(Problem::not_found(plan.id).into());
        }
        check(write, &blueprint, &plan).await?;

        let owner = Owner { blueprint: blueprint.id, account, plan: plan.id };
        let (vault, label) = (write.vault.clone(), blueprint.label());
        let sealed = plan.sealed_steps.take().unwrap_or_default();
        let mode = plan.mode;
        let (mut parent, refreshes, reclaims) = off_thread(sealed.len(), move || {
            let mut steps: Steps = vault.unseal(STEPS, account, &sealed)?;
            let row = |(name, mapped, connection)| {
                Ok((name, Put::new(&vault, account, &mapped, connection)?))
            };
            let refreshes: Vec<(String, Put)> =
                take(&mut steps.refreshes).into_iter().map(row).collect::<Result<_>>()?;
            let reclaims = take(&mut steps.reclaims);
            Ok((operations(&vault, (owner, mode), &label, steps)?, refreshes, reclaims))
        })
        .await?;
        parent.locks = vec![blueprint.lock_name()];
        // Bookkeeping makes no other plan wrong, so it does not move the state's revision.
        let refreshes: Vec<_> = refreshes.iter().map(|(name, row)| (name.as_str(), row)).collect();
        state::put(&mut write.tx, owner, &refreshes).await?;
        let reclaims: Vec<_> = reclaims.iter().map(String::as_str).collect();
        claims::follow_state(&mut write.tx, blueprint.id, &reclaims).await?;

        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        let id = keelson_engine::submit(&mut write.tx, origin, parent).await?;
        sqlx::query(
            "UPDATE plans
             SET status = $2, apply_operation_id = $3, sealed_steps = NULL, revision = revision + 1,
                 updated_at = now()
             WHERE id = $1",
        )
        .bind(plan.id)
        .bind(PlanStatus::Applied)
        .bind(id)
        .execute(&mut *write.tx)
        .await?;
        let operation = read::find(&mut write.tx, &account.into(), id).await?;
        Ok(Change::new(account, plan.id, operation)
            .noting(format!("{} as {id}", blueprint.label())))
    }
}

/// Refuses in the order that callers rely on: locked, stale, blocked.
async fn check(write: &mut Write<'_>, blueprint: &Row, plan: &PlanRow) -> Result<()> {
    if write.options.idempotency.is_none() {
        let problem =
            Problem::new(Code::PreconditionRequired, "an apply needs an `Idempotency-Key`");
        return Err(problem
            .remedy("Send any unique text, and the same text when you retry.")
            .into());
    }
    let etag_is_current = write.if_match_names(plan.record.revision)?;
    blueprint.require_unlocked(&mut write.tx).await?;

    if let Some(operation) = plan.apply_operation_id {
        return Err(stale(format!("the plan was applied already, by {operation}")));
    }
    if !etag_is_current {
        return Err(stale(format!(
            "`If-Match` is out of date; the plan's ETag is {}",
            etag(plan.record.revision)
        )));
    }
    if let Some(what) = what_moved(&mut write.tx, blueprint, plan).await? {
        return Err(stale(what));
    }

    let blockers = &plan.blockers.0;
    let obstacle = match (plan.status, blockers.first()) {
        (PlanStatus::Ready, _) => return require_permissions(write.caller, plan),
        (_, Some(first)) => format!("the plan is blocked: {}", first.message),
        (_, None) => match plan.planning_error(&mut write.tx).await? {
            Some(error) => format!("planning failed: {}", error.message),
            None => "the plan is still being made".into(),
        },
    };
    Err(Problem::new(Code::PlanBlocked, obstacle).detail("blockers", blockers).into())
}

/// Whoever applies, retries or recovers need not be who planned.
fn require_permissions(caller: &Caller, plan: &PlanRow) -> Result<()> {
    plan.needs.as_ref().and_then(|needs| needs.0.lacking(caller).next()).map_or(Ok(()), Err)
}

fn operations(
    vault: &Vault,
    (owner, mode): (Owner, PlanMode),
    label: &str,
    steps: Steps,
) -> Result<NewOperation> {
    let mut children = Vec::with_capacity(steps.steps.len());
    for mut located in steps.steps {
        let (name, action) = (located.step.logical_name.clone(), located.step.action);
        children.push(NewOperation {
            input: Some(
                json!({"action": action, "kind": located.kind, "logical_name": name}).to_string(),
            ),
            name: Some(name),
            gate: located
                .connection
                .or(located.old.and_then(|(_, connection)| connection))
                .map(Into::into),
            depends_on: take(&mut located.step.after),
            sealed: Some(vault.seal(
                TASK,
                owner.account,
                &ChangeTask { owner, label: label.into(), located },
            )?),
            retry: RETRY,
            ..NewOperation::new(Changer::KIND, Work::Step)
        });
    }
    Ok(NewOperation {
        name: Some(label.into()),
        input: Some(json!({"blueprint_id": owner.blueprint, "plan_id": owner.plan}).to_string()),
        sealed: Some(vault.seal(
            TASK,
            owner.account,
            &FinishTask { owner, mode, outputs: steps.outputs },
        )?),
        retry: RETRY,
        children,
        ..NewOperation::new(Finisher::KIND, Work::GroupThenStep)
    })
}
