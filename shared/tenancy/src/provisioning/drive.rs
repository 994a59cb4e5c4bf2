//! `provisioning.run`: starts a plan, follows it, starts its apply, and follows that.
//!
//! Each start commits with the run's note of it, under the lease, so a crash repeats neither.
//! Between starts the operation holds the subscription's lock, and no worker.

use async_trait::async_trait;
use keelson_access::{Access, Request, Write, WriteOptions};
use keelson_blueprints::driven::{self, Stage};
use keelson_engine::{Failure, Handler, Intent, Output, Step};
use keelson_model::{
    blueprint::NewBlueprint,
    id::{AccountId, OperationId, PlanId},
    plan::{NewPlan, Plan, PlanMode, PlanStatus},
    provisioning::{RunAction, RunMode},
};
use keelson_store::{Reach, Result, Tx};
use serde_json::{json, value::to_raw_value};

use super::{
    NAMESPACE, Row,
    outcome::{self, Outcome},
    start::admit,
};
use crate::subscriptions::Subscription;

pub(crate) struct Driver {
    pub access: Access,
}

/// Where a look at the run has led.
enum Next {
    Follow(OperationId),
    Done(Option<Plan>),
    Failed(Option<Plan>, Failure),
}

#[async_trait]
impl Handler for Driver {
    type Record = Outcome;
    const KIND: &'static str = "provisioning.run";

    async fn run(&self, step: &Step, records: &mut Vec<Outcome>) -> Result<Output, Failure> {
        let caller = self.access.actor(step.actor).await?;
        let mut request = Request::new(step.request, caller, Self::KIND.into());
        self.access.choose_account(&mut request, step.account).await?;
        request.follower = Some(step.lease.id);
        let mut write = Write {
            tx: step.intend(Intent::Repeatable).await?,
            request: &request,
            caller: &request.caller,
            vault: &self.access.vault,
            options: &WriteOptions { if_match: Some("*".into()), ..WriteOptions::default() },
        };
        let run = Row::find(&mut write.tx, &Reach::All, step.parse_input()?).await?;
        let next = match run.plan_id {
            None => plan(&mut write, step.account, &run).await?,
            Some(id) => look(&mut write, step.account, &run, id).await?,
        };
        match next {
            Next::Follow(operation) => {
                write.tx.commit().await?;
                Err(Failure::following(operation))
            }
            Next::Done(plan) => {
                write.tx.rollback().await?;
                records.push(Outcome::new(&run, plan.as_ref(), true));
                let summary = plan.map(|plan| plan.summary).unwrap_or_default();
                Ok(to_raw_value(&json!({"provisioning_run_id": run.id, "summary": summary}))?)
            }
            Next::Failed(plan, failure) => {
                write.tx.rollback().await?;
                records.push(Outcome::new(&run, plan.as_ref(), false));
                Err(failure)
            }
        }
    }

    async fn commit(&self, tx: &mut Tx, outcomes: &[&Outcome]) -> Result<()> {
        outcome::commit(tx, outcomes).await
    }
}

async fn plan(write: &mut Write<'_>, host: AccountId, run: &Row) -> Result<Next> {
    let subscription =
        Subscription::find(&mut write.tx, &Reach::All, run.account_service_id).await?;
    // The runs ahead of this one may have changed the status.
    admit(&subscription, run.action, run.mode)?;
    let terms = &run.terms.0;
    let blueprint = match subscription.blueprint_id {
        Some(id) => id,
        None if run.action == RunAction::Remove => return Ok(Next::Done(None)),
        None => {
            let new = NewBlueprint {
                name: subscription.id.to_string(),
                namespace: Some(NAMESPACE.into()),
                owner: Some(subscription.account_name.clone()),
                definition: terms.blueprint.clone(),
            };
            let id = driven::create(write, host, new).await?;
            let link = sqlx::query("UPDATE account_services SET blueprint_id = $2 WHERE id = $1");
            link.bind(subscription.id).bind(id).execute(&mut *write.tx).await?;
            id
        }
    };
    let request = match run.action {
        RunAction::Remove => NewPlan { mode: Some(PlanMode::Destroy), ..NewPlan::default() },
        action => {
            let instance = subscription.instance(action != RunAction::Suspend);
            NewPlan { variables: terms.variables(&instance), ..NewPlan::default() }
        }
    };
    let plan = driven::plan(write, blueprint, &terms.blueprint, request).await?;
    let note = sqlx::query("UPDATE provisioning_runs SET plan_id = $2 WHERE id = $1");
    note.bind(run.id).bind(plan.id).execute(&mut *write.tx).await?;
    Ok(Next::Follow(plan.planning_operation_id))
}

async fn look(write: &mut Write<'_>, host: AccountId, run: &Row, id: PlanId) -> Result<Next> {
    let plan = driven::find_plan(&mut write.tx, host, id).await?;
    match driven::stage(&mut write.tx, &plan).await? {
        Stage::Busy(operation) => Ok(Next::Follow(operation)),
        Stage::Ready if run.mode == RunMode::Real => apply(write, host, run, plan).await,
        Stage::Ready | Stage::Applied => Ok(Next::Done(Some(plan))),
        Stage::Failed(failure) => {
            Ok(Next::Failed(Some(plan).filter(|plan| plan.status != PlanStatus::Failed), failure))
        }
    }
}

async fn apply(write: &mut Write<'_>, host: AccountId, run: &Row, plan: Plan) -> Result<Next> {
    let operation = match driven::apply(write, host, plan.id).await? {
        Ok(operation) => operation,
        Err(failure) => return Ok(Next::Failed(Some(plan), failure)),
    };
    sqlx::query(
        "UPDATE provisioning_runs
         SET apply_operation_id = $2, shown_plan = $3::json, revision = revision + 1,
             updated_at = now()
         WHERE id = $1",
    )
    .bind(run.id)
    .bind(operation)
    .bind(keelson_store::to_json(&outcome::outline(&plan))?)
    .execute(&mut *write.tx)
    .await?;
    Ok(Next::Follow(operation))
}
