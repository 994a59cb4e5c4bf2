//! Runs a queue's dead letters again, by the retry or recovery that each would take alone.

use std::collections::BTreeMap;

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{queues, read};
use keelson_model::{
    Code, Problem,
    id::OperationId,
    operation::{Operation, Status},
    queue::{QueueRedrive, Redriven},
    record::Blocker,
    scope::Right,
    submission::{Recovery, RecoveryAction},
};
use keelson_store::{Error, Result, paging::Paging};

use crate::{
    Recover, Retry, Stewards,
    queues::{SERVICE, authorize},
};

const MOST: u32 = 100;

/// Redrives a page of the named queue's dead letters.
pub struct RedriveQueue<'a>(pub &'a str, pub QueueRedrive, pub &'a Stewards);

impl RedriveQueue<'_> {
    /// Revives the dead `tasks` of the graph under `root`, and says what became of each.
    async fn revive(
        &self,
        write: &mut Write<'_>,
        (root, tasks): (OperationId, Vec<Operation>),
        outcome: &mut Redriven,
    ) -> Result<()> {
        let (stuck, failed): (Vec<_>, Vec<_>) =
            tasks.into_iter().partition(|task| task.status == Status::NeedsAttention);
        if !failed.is_empty() {
            let point = write.tx.savepoint().await?;
            let refusal = refusal(self.retry(write, root).await)?;
            if refusal.is_some() {
                write.tx.roll_back_to(point).await?;
            }
            failed.iter().for_each(|task| note(outcome, task.id, refusal.as_ref()));
        }
        for task in stuck {
            let recovery = Recovery { action: RecoveryAction::ConfirmAbsent, external_id: None };
            let point = write.tx.savepoint().await?;
            let refusal = refusal(write.nest(&Recover(task.id, recovery, self.2)).await)?;
            if refusal.is_some() {
                write.tx.roll_back_to(point).await?;
            }
            note(outcome, task.id, refusal.as_ref());
        }
        Ok(())
    }

    async fn retry(&self, write: &mut Write<'_>, root: OperationId) -> Result<Operation> {
        let top = read::find(&mut write.tx, &write.request.reach(), root).await?;
        crate::read::require(write.caller, Right::OperationsWrite, &top)?;
        // A retry would also take a cancelled graph, which somebody stopped on purpose.
        if top.status != Status::Failed {
            let message =
                format!("its graph {root} is {}; only a failed one is redriven", top.status);
            return Err(Problem::new(Code::InvalidState, message).into());
        }
        write.nest(&Retry(root, self.2)).await
    }
}

/// The refusal that concerns one graph alone. A lack of permission refuses the whole request.
fn refusal(steered: Result<Operation>) -> Result<Option<Problem>> {
    match steered {
        Ok(_) => Ok(None),
        Err(Error::Refused(problem)) if !problem.is(Code::Forbidden) => Ok(Some(*problem)),
        Err(error) => Err(error),
    }
}

fn note(outcome: &mut Redriven, task: OperationId, refusal: Option<&Problem>) {
    match refusal {
        None => outcome.redriven.push(task),
        Some(why) => outcome.skipped.push(Blocker::new(&why.code, &why.message).by(task)),
    }
}

#[async_trait]
impl Command for RedriveQueue<'_> {
    type Output = Redriven;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "queue.redrive";
    const RIGHT: Option<Right> = Some(Right::QueuesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Redriven>> {
        let Self(name, QueueRedrive { limit, cursor }, _) = self;
        let account = authorize(write.request, Right::QueuesWrite, name)?;
        let queue = queues::find(&mut write.tx, account, name).await?;
        let filter = read::Filter { dead_letters_of: Some(queue.name), ..read::Filter::default() };
        let paging = Paging { cursor: cursor.clone(), limit: limit.unwrap_or(MOST) };
        let letters = read::list(&mut write.tx, account, &filter, &paging).await?;

        // In the order of their roots, which is how everything locks graphs.
        let mut graphs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for task in letters.items {
            graphs.entry(task.root_id).or_default().push(task);
        }
        let mut outcome = Redriven { next_cursor: letters.next_cursor, ..Redriven::default() };
        for graph in graphs {
            self.revive(write, graph, &mut outcome).await?;
        }
        let count = outcome.redriven.len();
        Ok(Change::new(account, queue.id, outcome).noting(format!("{count} tasks of {name}")))
    }
}
