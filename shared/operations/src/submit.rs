//! Submits one operation, or a graph.

use std::collections::BTreeSet;

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, secrets::Known};
use keelson_engine::{NewOperation, Origin, Work, queues, read};
use keelson_model::{Problem, operation::Operation, scope::Right, submission::Submission};
use keelson_store::Result;

use crate::{
    Backlog,
    translate::{Survey, Translation},
};

/// Submits an operation.
pub struct Submit<'a>(pub Submission, pub &'a Backlog);

#[async_trait]
impl Command for Submit<'_> {
    type Output = Operation;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "operation.submit";
    const RIGHT: Option<Right> = Some(Right::OperationsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Operation>> {
        let account = write.request.account()?;
        let survey = Survey::of(&self.0).map_err(|fault| Problem::invalid(vec![fault]))?;
        survey
            .kinds
            .iter()
            .try_for_each(|kind| write.caller.require(Right::OperationsWrite, kind))?;

        let mut secrets = Known::load(&mut write.tx, write.caller, account, survey.secrets).await?;
        let mut translation = Translation { secrets: &mut secrets, faults: Vec::new() };
        let operation = translation.translate(&self.0);
        let faults = translation.faults;
        secrets.refuse_if_any(faults)?;

        self.1.admit(&mut write.tx, account).await?;
        let mut task_queues = BTreeSet::new();
        collect_task_queues(&operation, &mut task_queues);
        for queue in task_queues {
            queues::declare(&mut write.tx, account, queue).await?;
        }

        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        let id = keelson_engine::submit(&mut write.tx, origin, operation).await?;
        Ok(Change::new(account, id, read::find(&mut write.tx, &account.into(), id).await?))
    }
}

/// A task's queue is listed from its first use, so that its depth can be watched.
fn collect_task_queues<'a>(operation: &'a NewOperation, queues: &mut BTreeSet<&'a str>) {
    if operation.work == Work::Task {
        queues.insert(&operation.queue);
    }
    operation.children.iter().for_each(|child| collect_task_queues(child, queues));
}
