//! The work behind Task states.
//!
//! `integration` says what a resource means, `begin` asks for the work, and `finish` reads its
//! result. Here, a step looks at its task and either has the outcome or knows what to wait for.

mod approval;
mod begin;
mod finish;
mod integration;

use std::sync::Arc;

use keelson_access::Access;
use keelson_asl::{Event, Failure as TaskFailure, Outcome, Pattern};
use keelson_engine::{Failure, NewOperation, Step, read};
use keelson_model::{
    Code, Timestamp,
    id::OperationId,
    operation::{Operation, Status},
    review::PacketStatus,
};
use keelson_operations::{AddedKinds, Backlog};
use keelson_store::{Error, Result};
use serde_json::Value;

pub use self::approval::ApprovalReview;
pub(crate) use self::integration::refusal;
use self::{begin::Begun, integration::Integration};
use crate::{
    Machines,
    drive::Loaded,
    host::Host,
    thread::{Attempt, Job},
};

/// How often a packet is looked at, in case the word of its end was missed.
const PACKET_SECONDS: f64 = 60.0;

pub(crate) struct Tasks {
    access: Access,
    machines: Machines,
    /// It has no limit: the run itself was let in.
    backlog: Arc<Backlog>,
    kinds: AddedKinds,
    host: Host,
}

/// How a task stands.
pub(crate) enum Look {
    Ended(Outcome),
    /// `spawn` is a new child of the run, which `pause` waits for.
    Waiting {
        pause: Failure,
        spawn: Option<Box<NewOperation>>,
    },
}

/// How the work itself stands, with no regard to tokens and time limits.
enum Work {
    Done(Result<Value, TaskFailure>),
    /// This has not ended.
    UnderWay(Box<Operation>),
    Spawning(Box<NewOperation>),
    InReview,
}

impl Tasks {
    pub fn new(access: Access, machines: Machines, kinds: AddedKinds, host: Host) -> Self {
        Self { access, machines, backlog: Arc::new(Backlog::new(0)), kinds, host }
    }

    pub async fn look(
        &self,
        step: &Step,
        thread: &Loaded,
        attempt: &mut Attempt,
        events: &mut Vec<Event>,
    ) -> Result<Look> {
        let integration = Integration::of(&attempt.task.resource);
        let mut work = match attempt.submitted {
            true => Work::Done(Ok(Value::Null)),
            false => match self.work(step, integration, attempt).await {
                Err(Error::Refused(problem)) => {
                    let is_forbidden = problem.is(Code::Forbidden);
                    let name = if is_forbidden { "States.Permissions" } else { "Keelson.Refused" };
                    Work::Done(Err(TaskFailure::new(name, format!("{}: {problem}", problem.code))))
                }
                work => work?,
            },
        };
        // An activity starts when a worker takes it, and anything else when it is asked for.
        let start = match &work {
            Work::UnderWay(operation) if operation.kind == "task" => operation.started_at,
            Work::Spawning(child) if child.kind == "task" => None,
            _ => Some(thread.now),
        };
        if attempt.started_at.is_none() && start.is_some() {
            attempt.started_at = start;
            events.push(attempt.task.started(None));
        }

        let awaits_token = attempt.task.resource.pattern() == Pattern::Callback;
        if let (Work::Done(Ok(answer)), true) = (&work, awaits_token && !attempt.submitted) {
            attempt.submitted = true;
            events.push(attempt.task.submitted(answer.clone()));
        }
        let beat = |operation: &Operation| operation.heartbeat.as_ref().map(|beat| beat.at);
        let mut heard = None;
        if let Some(id) = thread.callback.filter(|_| awaits_token) {
            let stand_in = self.operation(step, id).await?;
            heard = beat(&stand_in);
            match stand_in.status {
                Status::Succeeded => work = Work::Done(Ok(stand_in.output)),
                Status::Failed => work = Work::Done(Err(serde_json::from_value(stand_in.output)?)),
                Status::Cancelled => work = Work::Done(Err(finish::failure(&stand_in))),
                _ if attempt.submitted => work = Work::UnderWay(Box::new(stand_in)),
                _ => {}
            }
        }

        let (follows, spawn) = match work {
            Work::Done(Ok(result)) => return Ok(Look::Ended(Outcome::TaskSucceeded(result))),
            Work::Done(Err(failure)) => return Ok(Look::Ended(Outcome::TaskFailed(failure))),
            Work::UnderWay(operation) => {
                heard = heard.max(beat(&operation));
                (Some(operation.id), None)
            }
            Work::Spawning(child) => (child.id, Some(child)),
            Work::InReview => (None, None),
        };
        // No clock runs for an activity that nobody has taken, so it is only looked at again.
        let began = attempt.started_at.unwrap_or(thread.now);
        let after =
            |from: Timestamp, seconds: Option<u64>| seconds.map(|s| from.plus_seconds(s as f64));
        let timeout = after(began, attempt.task.timeout_seconds);
        let silence =
            after(heard.map_or(began, |beat| beat.max(began)), attempt.task.heartbeat_seconds);
        let until = timeout.into_iter().chain(silence).min();
        if until.is_some_and(|until| until <= thread.now) {
            return Ok(Look::Ended(if until == timeout {
                Outcome::TaskTimedOut
            } else {
                Outcome::HeartbeatMissed
            }));
        }
        let again = follows.is_none().then(|| thread.now.plus_seconds(PACKET_SECONDS));
        Ok(Look::Waiting {
            pause: Failure::pausing(follows, until.into_iter().chain(again).min()),
            spawn,
        })
    }

    async fn operation(&self, step: &Step, id: OperationId) -> Result<Operation> {
        read::find(&mut *self.access.db.read().await?, &step.account.into(), id).await
    }

    async fn work(
        &self,
        step: &Step,
        integration: Integration,
        attempt: &mut Attempt,
    ) -> Result<Work> {
        let job = match attempt.job {
            Some(job) => job,
            None => match self.begin(step, integration, &attempt.task).await? {
                Begun::Done(result) => return Ok(Work::Done(result)),
                Begun::Child(id, child) => {
                    attempt.job = Some(Job::Operation(id));
                    return Ok(Work::Spawning(child));
                }
                Begun::Job(job) => *attempt.job.insert(job),
            },
        };
        let id = match job {
            Job::Operation(id) => id,
            Job::Packet(id) => {
                let mut conn = self.access.db.read().await?;
                let packet = keelson_reviews::read::outline(&mut conn, step.account, id).await?;
                match (packet.execution_operation_id, packet.status) {
                    (Some(execution), _) => execution,
                    (None, PacketStatus::Rejected | PacketStatus::Voided) => {
                        return Ok(Work::Done(Err(approval::rejection(&packet))));
                    }
                    (None, _) => return Ok(Work::InReview),
                }
            }
        };
        let operation = self.operation(step, id).await?;
        if !operation.status.has_ended() {
            return Ok(Work::UnderWay(Box::new(operation)));
        }
        let mut conn = self.access.db.read().await?;
        if operation.kind == self.host.kind() {
            let answer = self.host.answer(&mut conn, operation).await?;
            return Ok(Work::Done(answer.map(|answer| finish::returned(integration, answer))));
        }
        Ok(Work::Done(finish::result(&mut conn, integration, &attempt.task, operation).await?))
    }
}
