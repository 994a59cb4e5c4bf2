//! Checks a schedule's target, and starts it through its own subject's command.

use std::sync::Arc;

use keelson_access::Write;
use keelson_blueprints::CreatePlan;
use keelson_model::{
    Code, Fault, Problem, Timestamp,
    id::{OperationId, PacketId, PlanId, ScheduleId},
    limits,
    plan::NewPlan,
    review::Gated,
    schedule::{Overlap, ScheduleTarget},
    submission::Submission,
    workflow_run::NewRun,
};
use keelson_operations::{AddedKinds, Backlog, Stewards, Submit};
use keelson_store::{Error, Result};
use keelson_workflows::{Machines, runs::StartRun};
use serde_json::{Value, json};

use crate::{overlap, row::Row};

const PLACEHOLDER: &str = "${scheduled_at}";
/// The labels that a submission is given: its schedule, and its due time.
const LABELS: [&str; 2] = ["schedule_id", "scheduled_at"];

/// What it takes to start and to cancel each kind of target. Cheap to clone.
#[derive(Clone)]
pub struct Targets {
    /// The limit on what an account may have queued.
    pub backlog: Arc<Backlog>,
    /// What may be submitted beside the built-in kinds.
    pub kinds: AddedKinds,
    /// The subjects that have a say when a run is cancelled.
    pub stewards: Stewards,
    /// The workflow versions that this process has read.
    pub machines: Machines,
}

/// What starting a target made.
#[derive(Default)]
pub(crate) struct Started {
    pub operation: Option<OperationId>,
    pub plan: Option<PlanId>,
    pub packet: Option<PacketId>,
}

/// What is wrong with a target's form, whoever runs it.
pub(crate) fn faults(target: &ScheduleTarget) -> Vec<Fault> {
    let ScheduleTarget { operation, workflow_id, input, drift, variables } = target;
    let kinds = [operation.is_some(), workflow_id.is_some(), drift.is_some()];
    let labels = operation.as_ref().map_or(0, |operation| operation.labels.len());
    let rules = [
        (
            kinds.into_iter().filter(|given| *given).count() != 1,
            "",
            "give exactly one of `operation`, `workflow_id` and `drift`",
        ),
        (
            !input.is_null() && workflow_id.is_none(),
            "/input",
            "this belongs to `workflow_id`; an operation's input goes inside `operation`",
        ),
        (!variables.is_empty() && drift.is_none(), "/variables", "this belongs to `drift`"),
        (
            labels + LABELS.len() > limits::LABELS,
            "/operation/labels",
            "leave room for the two labels that the schedule adds",
        ),
        (
            json!(target).to_string().len() > limits::PAYLOAD_BYTES,
            "",
            "it is over the limit of 1 MiB; pass large data by reference",
        ),
    ];
    let broken = rules.into_iter().filter(|(broken, ..)| *broken);
    broken.map(|(_, field, message)| Fault::new(format!("/target{field}"), message)).collect()
}

impl Targets {
    /// Refuses a target that the caller could not start now. It leaves nothing behind.
    pub(crate) async fn rehearse(
        &self,
        write: &mut Write<'_>,
        schedule: ScheduleId,
        target: &ScheduleTarget,
    ) -> Result<()> {
        let account = write.request.account()?;
        let (now, before) = (write.tx.now().await?, write.tx.savepoint().await?);
        let tried = self.start(write, schedule, target.clone(), whole_second(now)).await.map(drop);
        if tried.is_ok() {
            write.tx.roll_back_to(before).await?;
        }
        tried.map_err(|error| match error {
            Error::Refused(problem) => Error::from(located(*problem, target)).within(account),
            other => other,
        })
    }

    /// Starts a run of the schedule as the caller, in place of the last if its rule says so.
    pub(crate) async fn launch(
        &self,
        write: &mut Write<'_>,
        row: &Row,
        scheduled_at: Timestamp,
    ) -> Result<Started> {
        if row.overlap == Overlap::Cancel {
            overlap::cancel(write, &self.stewards, row).await?;
        }
        let started = self.start(write, row.id, row.target(write.vault)?, scheduled_at).await?;
        if let Some(packet) = started.packet {
            keelson_reviews::credit(&mut write.tx, packet, &[row.author_id]).await?;
        }
        Ok(started)
    }

    async fn start(
        &self,
        write: &mut Write<'_>,
        schedule: ScheduleId,
        target: ScheduleTarget,
        scheduled_at: Timestamp,
    ) -> Result<Started> {
        let (time, mut started) = (scheduled_at.to_string(), Started::default());
        match target {
            ScheduleTarget { operation: Some(mut submission), .. } => {
                stamp_inputs(&mut submission, &time);
                let labels = LABELS.map(String::from).into_iter();
                submission.labels.extend(labels.zip([schedule.to_string(), time]));
                match write.nest(&Submit(submission, self.backlog.clone(), self.kinds)).await? {
                    Gated::Started(operation) => started.operation = Some(operation.id),
                    Gated::Held(packet) => started.packet = Some(packet.id),
                }
            }
            ScheduleTarget { workflow_id: Some(workflow_id), mut input, .. } => {
                stamp(&mut input, &time);
                if input.is_null() {
                    input = json!({"scheduled_at": time});
                }
                let run = NewRun { workflow_id, input, name: None, version: None };
                let start = StartRun(run, self.machines.clone(), self.backlog.clone());
                started.operation = Some(write.nest(&start).await?.operation_id);
            }
            ScheduleTarget { drift: Some(id), mut variables, .. } => {
                variables.values_mut().for_each(|value| stamp(value, &time));
                let request = NewPlan { variables, ..NewPlan::default() };
                let plan = write.nest(&CreatePlan(id, request)).await?;
                started.operation = Some(plan.planning_operation_id);
                started.plan = Some(plan.id);
            }
            _ => return Err(Error::Internal(format!("{schedule} has no target"))),
        }
        Ok(started)
    }
}

/// `now` in the form that every due time has.
pub(crate) fn whole_second(now: Timestamp) -> Timestamp {
    jiff::Timestamp::from_second(now.0.as_second()).map_or(now, Timestamp)
}

/// A target's refusal, pointing into the request that defines the schedule.
fn located(problem: Problem, target: &ScheduleTarget) -> Problem {
    let field = match target {
        ScheduleTarget { operation: Some(_), .. } => "/target/operation",
        ScheduleTarget { drift: Some(_), .. } => "/target/drift",
        _ => "/target/workflow_id",
    };
    if problem.is(Code::NotFound) {
        return Problem::fault(field, problem.message);
    }
    if problem.errors.is_empty() {
        return problem;
    }
    let locate = |fault: Fault| match target.operation {
        Some(_) => fault.under(field),
        None if fault.pointer.starts_with("/variables") => fault.under("/target"),
        // The place is in the blueprint's definition, which this request does not hold.
        None => Fault::new(field, fault.to_string()),
    };
    let faults = problem.errors.into_iter().map(locate).collect();
    Problem { details: problem.details, ..Problem::invalid(faults) }
}

fn stamp_inputs(submission: &mut Submission, time: &str) {
    stamp(&mut submission.input, time);
    submission.children.iter_mut().for_each(|child| stamp_inputs(child, time));
}

fn stamp(value: &mut Value, time: &str) {
    match value {
        Value::String(text) => *text = text.replace(PLACEHOLDER, time),
        Value::Array(items) => items.iter_mut().for_each(|item| stamp(item, time)),
        Value::Object(fields) => fields.values_mut().for_each(|field| stamp(field, time)),
        _ => {}
    }
}
