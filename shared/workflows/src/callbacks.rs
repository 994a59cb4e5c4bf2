//! Word from outside about a task that waits for its token.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, fingerprint};
use keelson_asl::Failure;
use keelson_engine::{NewOperation, Work, control::Locked, read};
use keelson_model::{
    Code, Problem,
    id::{OperationId, RunId, ThreadId},
    limits,
    operation::OperationError,
    scope::Right,
    storable,
    workflow_run::{Callback, CallbackReceipt},
};
use keelson_store::{Error, JsonText, Result, new_id, to_json};
use serde_json::json;

use crate::{SERVICE, runs::Found, thread::Pending};

/// The operation that stands for the token until it comes back. It exists before the token is
/// sent anywhere, so even the quickest answer finds it.
pub(crate) fn stand_in(state: &str, follower: OperationId) -> NewOperation {
    NewOperation {
        id: Some(new_id()),
        name: Some(storable::text(state)),
        follower: Some(follower),
        ..NewOperation::new("workflow.callback", Work::Approval)
    }
}

/// What a callback says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// The task has its result.
    Succeed,
    /// It has failed.
    Fail,
    /// It is still being worked on.
    Heartbeat,
}

/// Passes a callback on. An unknown token is `not_found`, and one whose task is over `lease_lost`.
pub struct SendCallback(pub Word, pub Callback);

fn parse(token: &str) -> Option<(RunId, ThreadId)> {
    let mut parts = token.split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

fn over() -> Error {
    let problem =
        Problem::new(Code::LeaseLost, "no task waits for this token: it has ended or timed out");
    problem.remedy("Stop working on it. A retry of the task has a token of its own.").into()
}

#[async_trait]
impl Command for SendCallback {
    type Output = CallbackReceipt;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_task.callback";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<CallbackReceipt>> {
        let Self(word, Callback { task_token, output, error, cause }) = self;
        let unknown = || {
            Problem::new(Code::NotFound, "this is not a task token; pass `Task.Token` unchanged")
        };
        let (run_id, thread) = parse(task_token).ok_or_else(unknown)?;
        let run = Found::authorized(&mut write.tx, write.request, (run_id, Right::WorkflowsWrite))
            .await?;
        let (tx, account) = (&mut write.tx, run.shown.record.account_id);
        let waiting: Option<(JsonText<Pending>, OperationId)> = sqlx::query_as(
            "SELECT pending, callback_id
             FROM workflow_threads
             WHERE run_id = $1 AND id = $2 AND callback_id IS NOT NULL",
        )
        .bind(run_id)
        .bind(thread)
        .fetch_optional(&mut **tx)
        .await?;
        let Some((JsonText(Pending::Task(attempt)), stand_in)) = waiting else {
            return Err(over());
        };
        // Digests, so that the time that this takes says nothing about the secret.
        if fingerprint(&json!(attempt.task.token)) != fingerprint(&json!(task_token)) {
            return Err(over());
        }
        let receipt = CallbackReceipt { run_id, state: attempt.task.state };

        let (result, rejection) = match word {
            Word::Succeed => (to_json(output)?, None),
            Word::Fail => {
                let rejection =
                    OperationError::new("task_failed", cause.as_deref().unwrap_or_default());
                (to_json(&Failure { error: error.clone(), cause: cause.clone() })?, Some(rejection))
            }
            Word::Heartbeat => {
                let beat = "UPDATE operations SET heartbeat_at = now() WHERE id = $1 AND finished_at IS NULL";
                if sqlx::query(beat).bind(stand_in).execute(&mut **tx).await?.rows_affected() == 0 {
                    return Err(over());
                }
                return Ok(Change::new(account, run_id, receipt).noting("heartbeat"));
            }
        };
        if result.len() > limits::PAYLOAD_BYTES {
            return Err(Problem::fault(
                "/output",
                "is over the limit of 1 MiB; pass a reference to it",
            )
            .into());
        }
        let note = if rejection.is_some() { "failed" } else { "succeeded" };
        let stand_in = read::find(tx, &account.into(), stand_in).await?;
        match Locked::new(tx, &stand_in).await?.decide(tx, result, rejection).await {
            Err(Error::Refused(_)) => Err(over()),
            decided => decided.map(|()| Change::new(account, run_id, receipt).noting(note)),
        }
    }
}
