//! Turns a plan into a parent operation with a child for each step, under the blueprint's lock.

mod change;
mod create;
mod finish;
mod restored;
mod review;
mod steward;

use std::mem::take;

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Purpose, Vault, Write};
use keelson_engine::{Handler, NewOperation, Origin, Work, read};
use keelson_model::{
    Code, Problem,
    id::{AccountId, BlueprintId, OperationId, PacketId, PlanId, TokenId},
    operation::Operation,
    plan::{PlanMode, PlanStatus},
    record::etag,
    review::Gated,
    scope::Right,
    submission::RetryPolicy,
};
use keelson_store::{Result, off_thread};
use serde_json::json;
use sqlx::PgConnection;

use self::{change::ChangeTask, finish::FinishTask};
pub(crate) use self::{change::Changer, finish::Finisher};
pub use self::{restored::DoubtApplies, review::ApplyReview, steward::ApplySteward};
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

/// Applies a plan or, if that needs review, prepares a packet for it.
pub struct ApplyPlan(pub BlueprintId, pub PlanId);

#[async_trait]
impl Command for ApplyPlan {
    type Output = Gated<Operation>;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "plan.apply";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Gated<Operation>>> {
        // Executing a packet takes the turn and then the blueprint, so this must too.
        keelson_reviews::turn(&mut write.tx, self.1).await?;
        let wanted = (self.0, Right::BlueprintsWrite);
        let blueprint =
            Row::authorized(&mut write.tx, write.request, wanted, Hold::Exclusive).await?;
        let (account, label) = (blueprint.account(), blueprint.label());
        let plan = PlanRow::find(&mut write.tx, &account.into(), self.1, Detail::Steps).await?;
        if plan.blueprint_id != blueprint.id {
            return Err(Problem::not_found(plan.id).into());
        }
        if write.options.idempotency.is_none() {
            let problem =
                Problem::new(Code::PreconditionRequired, "an apply needs an `Idempotency-Key`");
            return Err(problem
                .remedy("Send any unique text, and the same text when you retry.")
                .into());
        }
        let etag_is_current = write.if_match_names(plan.record.revision)?;
        check(&mut write.tx, write.caller, &blueprint, &plan, etag_is_current).await?;
        check_beside_lanes(&blueprint, &plan)?;

        if let Some(packet) = review::hold_if_required(write, &blueprint, &plan).await? {
            let note = format!("{label} held for review as {}", packet.id);
            return Ok(Change::new(account, self.1, Gated::Held(packet.into())).noting(note));
        }
        let id = start(write, write.caller.id, &blueprint, plan).await?;
        let operation = read::find(&mut write.tx, &account.into(), id).await?;
        Ok(Change::new(account, self.1, Gated::Started(operation))
            .noting(format!("{label} as {id}")))
    }
}

/// Checks and starts an apply that has been through review, with the permissions of `actor`.
pub(crate) async fn start_reviewed(
    write: &mut Write<'_>,
    actor: &Caller,
    account: AccountId,
    id: PlanId,
) -> Result<OperationId> {
    let reach = account.into();
    let blueprint = PlanRow::find(&mut write.tx, &reach, id, Detail::Outline).await?.blueprint_id;
    let blueprint = Row::find(&mut write.tx, &reach, blueprint, Hold::Exclusive).await?;
    let plan = PlanRow::find(&mut write.tx, &reach, id, Detail::Steps).await?;
    check(&mut write.tx, actor, &blueprint, &plan, true).await?;
    start(write, actor.id, &blueprint, plan).await
}

/// Opens the packet for a plan that is ready, if it needs review.
pub async fn hold_if_required(
    write: &mut Write<'_>,
    account: AccountId,
    id: PlanId,
) -> Result<Option<PacketId>> {
    let reach = account.into();
    let plan = PlanRow::find(&mut write.tx, &reach, id, Detail::Outline).await?;
    let blueprint = Row::find(&mut write.tx, &reach, plan.blueprint_id, Hold::Exclusive).await?;
    Ok(review::hold_if_required(write, &blueprint, &plan).await?.map(|packet| packet.id))
}

async fn start(
    write: &mut Write<'_>,
    actor: TokenId,
    blueprint: &Row,
    mut plan: PlanRow,
) -> Result<OperationId> {
    let account = blueprint.account();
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
    parent.follower = write.request.follower;
    // Bookkeeping makes no other plan wrong, so it does not move the state's revision.
    let refreshes: Vec<_> = refreshes.iter().map(|(name, row)| (name.as_str(), row)).collect();
    state::put(&mut write.tx, owner, &refreshes).await?;
    let reclaims: Vec<_> = reclaims.iter().map(String::as_str).collect();
    claims::follow_state(&mut write.tx, blueprint.id, &reclaims).await?;

    let origin = Origin { account, actor, request: write.request.id };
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
    Ok(id)
}

/// Refuses in the order that callers rely on: locked, stale, blocked.
async fn check(
    conn: &mut PgConnection,
    actor: &Caller,
    blueprint: &Row,
    plan: &PlanRow,
    etag_is_current: bool,
) -> Result<()> {
    actor.require(Right::BlueprintsWrite, &blueprint.label())?;
    blueprint.require_unlocked(conn).await?;

    if let Some(operation) = plan.apply_operation_id {
        return Err(stale(format!("the plan was applied already, by {operation}")));
    }
    if !etag_is_current {
        return Err(stale(format!(
            "`If-Match` is out of date; the plan's ETag is {}",
            etag(plan.record.revision)
        )));
    }
    if let Some(what) = what_moved(conn, blueprint, plan).await? {
        return Err(stale(what));
    }

    let blockers = &plan.blockers.0;
    let obstacle = match (plan.status, blockers.first()) {
        (PlanStatus::Ready, _) => return require_permissions(actor, plan),
        (_, Some(first)) => format!("the plan is blocked: {}", first.message),
        (_, None) => match plan.planning_error(conn).await? {
            Some(error) => format!("planning failed: {}", error.message),
            None => "the plan is still being made".into(),
        },
    };
    Err(Problem::new(Code::PlanBlocked, obstacle).detail("blockers", blockers).into())
}

/// A live blueprint's lanes follow only a live apply, so no other may change what they stand for.
/// Even the definition that runs would, with other variables.
fn check_beside_lanes(blueprint: &Row, plan: &PlanRow) -> Result<()> {
    if plan.mode == PlanMode::Import && is_of_what_runs(blueprint, plan) {
        return Ok(());
    }
    blueprint.require_not_live("take an ordinary apply")
}

fn is_of_what_runs(blueprint: &Row, plan: &PlanRow) -> bool {
    blueprint.live_revision_id == Some(plan.source_revisions.0.definition)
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
                &ChangeTask { owner, label: label.into(), seed: restored::seed(&located), located },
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
