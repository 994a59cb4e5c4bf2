//! Cancels, decides, retries and recovers operations, and pauses them all.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Steward, Write};
use keelson_engine::{control::Locked, fleet, read};
use keelson_model::{
    Code, Problem,
    id::OperationId,
    operation::{Operation, OperationError},
    scope::Right,
    submission::{Decision, Recovery},
};
use keelson_store::{Error, Result};
use serde_json::json;

use crate::{held, kinds::approval, read::require};

/// The subjects that have a say when their operations are steered.
#[derive(Clone, Default)]
pub struct Stewards(pub Vec<Arc<dyn Steward>>);

impl Stewards {
    fn of(&self, operation: &Operation) -> Option<&dyn Steward> {
        self.0.iter().find(|steward| steward.owns(&operation.kind)).map(AsRef::as_ref)
    }
}

async fn take(write: &mut Write<'_>, id: OperationId) -> Result<(Operation, Locked)> {
    let operation = read::find(&mut write.tx, &write.request.reach(), id).await?;
    require(write.caller, Right::OperationsWrite, &operation)?;
    let account = operation.record.account_id;
    write.caller.require_own_if_preparing(operation.actor_id).map_err(|no| no.within(account))?;
    let locked = Locked::new(&mut write.tx, &operation).await?;
    if write.options.if_match.is_some() {
        // Only now can it not change any more.
        let current = read::find(&mut write.tx, &write.request.reach(), id).await?;
        write.require_if_match(current.record.revision)?;
    }
    Ok((operation, locked))
}

async fn reply(write: &mut Write<'_>, before: &Operation) -> Result<Change<Operation>> {
    let account = before.record.account_id;
    Ok(Change::new(
        account,
        before.id,
        read::find(&mut write.tx, &account.into(), before.id).await?,
    ))
}

/// Stops an operation and its descendants.
pub struct Cancel<'a>(pub OperationId, pub &'a Stewards);

#[async_trait]
impl Command for Cancel<'_> {
    type Output = Operation;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "operation.cancel";
    const RIGHT: Option<Right> = None;
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let (operation, locked) = take(write, self.0).await?;
        if let Some(steward) = self.1.of(&operation) {
            steward.before_cancel(write, &operation).await?;
        }
        locked.cancel(&mut write.tx).await?;
        reply(write, &operation).await
    }
}

/// Approves an approval, or rejects it.
pub struct Decide {
    /// The approval.
    pub id: OperationId,
    /// Whether it is approved.
    pub approved: bool,
    /// What the person said.
    pub decision: Decision,
}

fn require_approver(caller: &Caller, approval: &Operation) -> Result<()> {
    let account = approval.record.account_id;
    // Being its actor is not enough: whoever retries a graph becomes the actor of all it reruns.
    caller.require_in(account, Right::OperationsWrite, &approval.kind)?;
    if approval::admits(&approval.input, caller) {
        return Ok(());
    }
    let message = format!("{} is not among its approvers", caller.name);
    let refusal = Problem::new(Code::Forbidden, message);
    Err(Error::from(refusal.remedy("Use a token that its `input.approvers` names."))
        .within(account))
}

#[async_trait]
impl Command for Decide {
    type Output = Operation;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "operation.decide";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let (operation, locked) = take(write, self.id).await?;
        let (caller, comment) = (write.caller, &self.decision.comment);
        if operation.kind != approval::KIND.name {
            let message =
                format!("{} is a {}; only an approval is decided", operation.id, operation.kind);
            return Err(Problem::new(Code::InvalidState, message).into());
        }
        require_approver(caller, &operation)?;
        let output = json!({
            "approved": self.approved,
            "decided_by": caller.name,
            "decided_by_id": caller.id,
            "comment": comment,
        });
        let reason = comment.as_ref().map(|comment| format!(": {comment}")).unwrap_or_default();
        let rejection =
            OperationError::new("rejected", format!("rejected by {}{reason}", caller.name));
        locked
            .decide(&mut write.tx, output.to_string(), (!self.approved).then_some(rejection))
            .await?;
        Ok(reply(write, &operation).await?.noting(if self.approved {
            "approved"
        } else {
            "rejected"
        }))
    }
}

/// Reruns what did not succeed in an ended graph.
pub struct Retry<'a>(pub OperationId, pub &'a Stewards);

#[async_trait]
impl Command for Retry<'_> {
    type Output = Operation;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "operation.retry";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let (operation, locked) = take(write, self.0).await?;
        locked.check_retry()?;
        held::check_rerun(write, &operation, self.1.of(&operation).is_some()).await?;
        if let Some(steward) = self.1.of(&operation) {
            steward.before_retry(write, &operation).await?;
        }
        locked.retry(&mut write.tx, write.caller.id).await?;
        reply(write, &operation).await
    }
}

/// Resolves an operation that needs attention.
pub struct Recover<'a>(pub OperationId, pub Recovery, pub &'a Stewards);

#[async_trait]
impl Command for Recover<'_> {
    type Output = Operation;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "operation.recover";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let Self(id, recovery, stewards) = self;
        let (operation, locked) = take(write, *id).await?;
        let in_doubt = locked.check_recovery(recovery)?;
        if let Some(steward) = stewards.of(&operation) {
            steward.before_recovery(write, &operation, recovery, in_doubt).await?;
        }
        locked.recover(&mut write.tx, recovery, write.caller.id).await?;
        Ok(reply(write, &operation).await?.noting(recovery.action))
    }
}

/// Stops or resumes all dispatch.
pub struct SetPaused(pub bool);

#[async_trait]
impl Command for SetPaused {
    type Output = ();
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "dispatch.set";
    const RIGHT: Option<Right> = Some(Right::OperationsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<()>> {
        write.caller.require_operator("pause or resume dispatch")?;
        fleet::set_paused(&mut write.tx, self.0).await?;
        Ok(Change::new(None, "dispatch", ()).noting(if self.0 { "paused" } else { "resumed" }))
    }
}
