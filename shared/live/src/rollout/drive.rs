//! `live.rollout`: starts a plan, follows it, starts its apply, follows that, and starts the lanes.
//!
//! Each start commits with the rollout's note of it, under the lease, so a crash repeats none.

use async_trait::async_trait;
use keelson_access::{Access, Request, Write, WriteOptions};
use keelson_blueprints::{
    CreatePlan,
    driven::{self, Stage},
    live::Preview,
};
use keelson_engine::{Failure, Handler, Intent, Output, Step};
use keelson_model::{
    id::{BlueprintId, OperationId},
    plan::{self, NewPlan, Plan, PlanMode},
};
use keelson_planner::kind::Fields;
use keelson_schedules::Targets;
use keelson_store::{Result, Tx};
use serde_json::{json, value::to_raw_value};

use super::{Action, Row, Task, assign};
use crate::{
    ORDER,
    admit::{self, Admitted},
    lanes,
    order::Terms,
    review::Held,
};

pub(crate) struct Driver {
    pub access: Access,
    pub targets: Targets,
}

/// Where a look at the rollout has led.
enum Next {
    Follow(OperationId),
    Done,
    Failed(Failure),
}

/// One look at a rollout, with the name's turn.
struct Look<'a, 'w> {
    write: &'a mut Write<'w>,
    targets: &'a Targets,
    row: &'a mut Row,
    action: Action,
    variables: Fields,
    /// What is to run once it succeeds, unless that stays as it is.
    terms: Option<Terms>,
    /// The only resources that its plan may delete or replace, if that is limited.
    may_lose: Option<Vec<String>>,
}

#[async_trait]
impl Handler for Driver {
    /// The operation, whenever an attempt fails.
    type Record = OperationId;
    const KIND: &'static str = "live.rollout";

    async fn run(&self, step: &Step, failed: &mut Vec<OperationId>) -> Result<Output, Failure> {
        let outcome = self.advance(step).await;
        failed.extend(outcome.as_ref().is_err_and(Failure::counts).then_some(step.lease.id));
        outcome
    }

    /// The next attempt, if there is one, plans afresh and claims again what it needs.
    async fn commit(&self, tx: &mut Tx, failed: &[&OperationId]) -> Result<()> {
        let reset = sqlx::query_scalar(
            "UPDATE rollouts SET plan_id = NULL WHERE operation_id = ANY($1) RETURNING blueprint_id",
        );
        let failed: Vec<_> = failed.iter().map(|id| **id).collect();
        let blueprints: Vec<BlueprintId> = reset.bind(failed).fetch_all(&mut **tx).await?;
        for blueprint in blueprints {
            lanes::release_unused(tx, blueprint).await?;
        }
        Ok(())
    }
}

impl Driver {
    async fn advance(&self, step: &Step) -> Result<Output, Failure> {
        let task: Task = self.access.vault.unseal(ORDER, step.account, &step.sealed)?;
        let mut request =
            Request::new(step.request, self.access.actor(step.actor).await?, Self::KIND.into());
        self.access.choose_account(&mut request, step.account).await?;
        request.follower = Some(step.lease.id);
        let mut write = Write {
            tx: step.intend(Intent::Repeatable).await?,
            request: &request,
            caller: &request.caller,
            vault: &self.access.vault,
            options: &WriteOptions::default(),
        };
        let next = self.look(&mut write, step.lease.id, task).await?;
        write.tx.commit().await?;
        match next {
            Next::Follow(operation) => Err(Failure::following(operation)),
            Next::Done => Ok(to_raw_value(&json!({}))?),
            Next::Failed(failure) => Err(failure),
        }
    }

    async fn look(&self, write: &mut Write<'_>, id: OperationId, task: Task) -> Result<Next> {
        let (place, action) = task.parts();
        let running = place.take(write).await?;
        let mut may_lose = (action == Action::Repair).then(Vec::new);
        let terms = match &task {
            Task::Apply(_, terms) => Some(terms.clone()),
            Task::Reviewed(_, held_id) => {
                let held = Held::find(&mut write.tx, *held_id).await?;
                let order = held.order(write)?;
                if !held.admitted {
                    held.check_footing(&mut write.tx, place).await?;
                    let new = admit::admit(write, &self.targets, &order, running.as_ref()).await?;
                    assign(&mut write.tx, (id, action), (new.blueprint, new.revision)).await?;
                    Held::note_admitted(&mut write.tx, *held_id).await?;
                }
                may_lose = Some(held.losses());
                Some(order.terms)
            }
            Task::Repair(_) | Task::Destroy(_) => None,
        };
        let mut row = match Row::of(&mut write.tx, id).await? {
            Some(row) if row.done => return Ok(Next::Done),
            Some(row) => row,
            // A destroy's last act deletes its row.
            None if action == Action::Destroy && running.is_none() => return Ok(Next::Done),
            None => {
                let message = format!("{} was applied again or removed meanwhile", place.label());
                return Ok(Next::Failed(Failure::fatal("superseded", message)));
            }
        };
        let variables = match (&terms, &running) {
            (Some(terms), _) => terms.variables.clone(),
            (None, Some(running)) => running.variables(write.vault)?,
            (None, None) => Fields::new(),
        };
        let targets = &self.targets;
        let next = Look { write, targets, row: &mut row, action, variables, terms, may_lose }
            .next()
            .await?;
        row.save(&mut write.tx).await?;
        Ok(next)
    }
}

impl Look<'_, '_> {
    async fn next(&mut self) -> Result<Next> {
        let Some(plan) = self.row.plan_id else { return self.plan().await };
        let account = self.write.request.account()?;
        let plan = driven::find_plan(&mut self.write.tx, account, plan).await?;
        match driven::stage(&mut self.write.tx, &plan).await? {
            Stage::Busy(operation) => Ok(Next::Follow(operation)),
            Stage::Failed(failure) => Ok(Next::Failed(failure)),
            Stage::Ready => self.apply(&plan).await,
            Stage::Applied => self.finish().await,
        }
    }

    async fn preview(&mut self) -> Result<Preview> {
        let definition = (self.row.definition_revision_id, &self.variables);
        Preview::new(self.write, self.row.blueprint_id, definition).await
    }

    async fn plan(&mut self) -> Result<Next> {
        if self.action == Action::Apply {
            // An attempt that failed has given its claims up.
            let preview = self.preview().await?;
            lanes::reserve(self.write, self.targets, self.row.blueprint_id, &preview).await?;
        }
        let request = match self.action {
            Action::Destroy => NewPlan { mode: Some(PlanMode::Destroy), ..NewPlan::default() },
            Action::Apply | Action::Repair => NewPlan {
                definition_revision_id: Some(self.row.definition_revision_id),
                variables: self.variables.clone(),
                ..NewPlan::default()
            },
        };
        let plan = self.write.nest(&CreatePlan(self.row.blueprint_id, request)).await?;
        self.row.plan_id = Some(plan.id);
        Ok(Next::Follow(plan.planning_operation_id))
    }

    async fn apply(&mut self, plan: &Plan) -> Result<Next> {
        let account = plan.record.account_id;
        let loss = plan.changes.iter().find(|change| {
            matches!(change.action, plan::Action::Delete | plan::Action::Replace)
                && self.may_lose.as_ref().is_some_and(|names| !names.contains(&change.logical_name))
        });
        if let Some(plan::Change { action, logical_name, reason, .. }) = loss {
            let deed = format!("would {action} `{logical_name}` ({reason})");
            let (code, message) = match self.action {
                Action::Repair => (
                    "repair_refused",
                    format!(
                        "repairing it {deed}; put that right by hand, or apply the blueprint again \
                         to accept it"
                    ),
                ),
                _ => (
                    "plan_stale",
                    format!(
                        "it {deed}, which its reviewers were not shown; put the drift right by hand, \
                         or have that resource taken out first"
                    ),
                ),
            };
            return Ok(Next::Failed(Failure::fatal(code, message)));
        }
        // An order was reviewed before it was admitted.
        if self.action != Action::Apply
            && let Some(packet) = driven::hold_if_required(self.write, account, plan.id).await?
        {
            keelson_reviews::unfollow(&mut self.write.tx, packet).await?;
            let message = format!("its plan waits for review: `keelson review {packet}`");
            return Ok(Next::Failed(Failure::fatal("review_required", message)));
        }
        Ok(driven::apply(self.write, account, plan.id)
            .await?
            .map_or_else(Next::Failed, Next::Follow))
    }

    async fn finish(&mut self) -> Result<Next> {
        let (blueprint, revision) = (self.row.blueprint_id, self.row.definition_revision_id);
        if self.action == Action::Destroy {
            driven::discard(&mut self.write.tx, blueprint).await?;
            return Ok(Next::Done);
        }
        let preview = self.preview().await?;
        if !preview.is_settled() {
            let moved = "the state or a secret changed before the lanes could start";
            return Ok(Next::Failed(Failure::retryable("plan_stale", moved, None)));
        }
        match &self.terms {
            Some(terms) => {
                let admitted = Admitted { blueprint, revision, preview };
                admit::start(self.write, self.targets, &admitted, terms).await?;
            }
            // What was made again may have new attributes, which other lanes refer to.
            None => lanes::replace(self.write, self.targets, blueprint, &preview).await?,
        }
        self.row.done = true;
        Ok(Next::Done)
    }
}
