//! Cancels and redrives runs.

use async_trait::async_trait;
use keelson_access::{Change, Command, Steward, Write};
use keelson_asl::Failure;
use keelson_engine::{Origin, control::Locked, read};
use keelson_model::{
    Code, Problem,
    id::RunId,
    operation::{Operation, Status},
    scope::Right,
    workflow_run::{self, GivenError, Run},
};
use keelson_store::{Result, to_json};

use super::{Found, KIND};
use crate::{
    SERVICE, history,
    thread::{self, Pending, same},
};

/// Locks a run that the caller may steer, and reads it as it is then.
async fn take(write: &mut Write<'_>, id: RunId) -> Result<(Found, Locked)> {
    let seen = Found::authorized(&mut write.tx, write.request, (id, Right::WorkflowsWrite)).await?;
    let reach = seen.shown.record.account_id.into();
    let operation = read::find(&mut write.tx, &reach, same(id)).await?;
    let account = operation.record.account_id;
    write.caller.require_own_if_preparing(operation.actor_id).map_err(|no| no.within(account))?;
    let locked = Locked::new(&mut write.tx, &operation).await?;
    let found = Found::find(&mut write.tx, &reach, id).await?;
    write.honour_if_match(found.shown.record.revision)?;
    Ok((found, locked))
}

async fn changed(write: &mut Write<'_>, run: &Run) -> Result<Change<Run>> {
    let account = run.record.account_id;
    Ok(Change::new(
        account,
        run.id,
        Found::find(&mut write.tx, &account.into(), run.id).await?.shown,
    ))
}

/// Ends a run at once, and cancels its tasks. Cancelling twice does no harm.
pub struct CancelRun(pub RunId, pub GivenError);

#[async_trait]
impl Command for CancelRun {
    type Output = Run;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_run.cancel";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Run>> {
        let Self(id, GivenError { error, cause }) = self;
        let (Found { shown: run, .. }, locked) = take(write, *id).await?;
        match run.status {
            Status::Cancelled => {}
            status if status.has_ended() => {
                let message = format!("the run has {status}, so there is nothing to cancel");
                return Err(Problem::new(Code::InvalidState, message).into());
            }
            _ => {
                locked.cancel(&mut write.tx).await?;
                let abort = to_json(&Failure { error: error.clone(), cause: cause.clone() })?;
                let note = sqlx::query("UPDATE workflow_runs SET abort = $2::json WHERE id = $1");
                note.bind(id).bind(abort).execute(&mut *write.tx).await?;
            }
        }
        changed(write, &run).await
    }
}

/// Takes up a run that failed or was cancelled, at the states where it stopped.
pub struct RedriveRun(pub RunId);

#[async_trait]
impl Command for RedriveRun {
    type Output = Run;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_run.redrive";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Run>> {
        let (found, locked) = take(write, self.0).await?;
        let run = &found.shown;
        if !matches!(run.status, Status::Failed | Status::Cancelled) {
            let message =
                format!("the run is {}; only a failed or cancelled one is redriven", run.status);
            return Err(Problem::new(Code::InvalidState, message).into());
        }
        history::close(&mut write.tx, &found).await?;
        let (step_id, step) = thread::step(same(run.id), "redrive");
        // A step from before may still be on a worker, and must find that its thread has moved on.
        sqlx::query(
            "WITH run AS (
                 UPDATE workflow_runs SET redrives = redrives + 1, redriven_at = now(), abort = NULL
                 WHERE id = $1
             ), below AS (
                 UPDATE workflow_threads SET status = 'cancelled', operation_id = NULL
                 WHERE run_id = $1 AND id <> $1 AND status = 'running'
             )
             UPDATE workflow_threads
             SET status = 'running', operation_id = $2, pending = $3::json, result = NULL,
                 awaited_id = NULL, callback_id = NULL
             WHERE run_id = $1 AND id = $1",
        )
        .bind(run.id)
        .bind(step_id)
        .bind(to_json(&Pending::Redrive)?)
        .execute(&mut *write.tx)
        .await?;
        let account = run.record.account_id;
        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        locked.reopen(&mut write.tx, origin, step).await?;
        changed(write, run).await
    }
}

/// Sends whoever would retry a run's operation to the redrive, which knows where to go on.
pub struct RunSteward;

#[async_trait]
impl Steward for RunSteward {
    fn owns(&self, kind: &str) -> bool {
        kind == KIND
    }

    async fn before_retry(&self, _: &mut Write<'_>, run: &Operation) -> Result<()> {
        let problem = Problem::new(Code::InvalidState, "a workflow run is redriven, not retried");
        Err(problem.remedy(format!("POST {}/redrive.", workflow_run::path(same(run.id)))).into())
    }
}
