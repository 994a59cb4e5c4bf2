//! Writes a batch of steps' records, under the locks on their runs.

use std::collections::{HashMap, HashSet};

use keelson_asl::Failure;
use keelson_engine::{Director, NewOperation, Origin, Work, queues};
use keelson_model::{
    id::{OperationId, RunId, ThreadId},
    operation::{OperationError, Status},
    storable,
};
use keelson_store::{Result, Tx, to_json};
use uuid::Uuid;

use super::{
    forks::Forks,
    turn::{Next, Record},
};
use crate::{
    callbacks,
    history::Appendix,
    thread::{self, Pending, same},
};

/// A failure as an operation shows it.
pub(super) fn operation_error(failure: &Failure) -> OperationError {
    let code = storable::text(failure.error.as_deref().unwrap_or("workflow_failed"));
    OperationError::new(code, failure.cause.as_deref().unwrap_or_default())
}

/// A thread's next row. Of the optional columns, `state` and `forked` stay as they were if unset.
pub(super) struct Update {
    pub run: RunId,
    pub thread: ThreadId,
    pub status: Status,
    pub step: Option<OperationId>,
    pub awaited: Option<OperationId>,
    pub callback: Option<OperationId>,
    pub forked: Option<Uuid>,
    pub state: Option<String>,
    pub pending: String,
    pub result: Option<String>,
}

impl Update {
    /// A thread that is under way, with no operation of its own yet.
    pub fn running(run: RunId, thread: ThreadId, pending: &Pending) -> Result<Self> {
        let (step, awaited, callback, forked, state, result) = Default::default();
        let (status, pending) = (Status::Running, to_json(pending)?);
        Ok(Self { run, thread, status, step, awaited, callback, forked, state, pending, result })
    }

    /// Gives the thread its next step, and returns that to be spawned.
    pub fn next_step(&mut self, state: &str) -> (OperationId, NewOperation) {
        let (id, step) = thread::step(self.thread, state);
        self.step = Some(id);
        (id, step)
    }
}

pub(super) async fn update(tx: &mut Tx, updates: &[Update]) -> Result<()> {
    if updates.is_empty() {
        return Ok(());
    }
    let all = || updates.iter();
    // By `ctid`, so that the plan is one index probe for each, whatever the statistics say.
    sqlx::query(
        "UPDATE workflow_threads AS old
         SET status = new.status, operation_id = step, awaited_id = awaited, callback_id = callback,
             forked_id = coalesce(forked, forked_id), state = coalesce(new.state::json, old.state),
             pending = new.pending::json, result = new.result::json
         FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
             AS new (run, thread, status, step, awaited, callback, forked, state, pending, result)
         WHERE (old.run_id, old.id) = (run, thread) AND old.ctid = ANY(ARRAY(
             SELECT found.ctid
             FROM unnest($1, $2) AS wanted (run, thread),
             LATERAL (SELECT ctid FROM workflow_threads
                      WHERE (run_id, id) = (wanted.run, wanted.thread)
                      OFFSET 0) AS found
         ))",
    )
    .bind(Vec::from_iter(all().map(|one| one.run)))
    .bind(Vec::from_iter(all().map(|one| one.thread)))
    .bind(Vec::from_iter(all().map(|one| one.status)))
    .bind(Vec::from_iter(all().map(|one| one.step)))
    .bind(Vec::from_iter(all().map(|one| one.awaited)))
    .bind(Vec::from_iter(all().map(|one| one.callback)))
    .bind(Vec::from_iter(all().map(|one| one.forked)))
    .bind(Vec::from_iter(all().map(|one| one.state.as_deref())))
    .bind(Vec::from_iter(all().map(|one| one.pending.as_str())))
    .bind(Vec::from_iter(all().map(|one| one.result.as_deref())))
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// A thread that still names the step which has reported.
#[derive(sqlx::FromRow)]
struct Current {
    operation_id: OperationId,
    awaited_id: Option<OperationId>,
    callback_id: Option<OperationId>,
    last_event: i64,
}

async fn current(tx: &mut Tx, records: &[&Record]) -> Result<HashMap<OperationId, Current>> {
    let headers = || records.iter().map(|record| &record.header);
    let rows: Vec<Current> = sqlx::query_as(
        "SELECT operation_id, awaited_id, callback_id,
             coalesce((SELECT last_id FROM workflow_events
                       WHERE (run_id, history_id) = (run, found.history_id)
                       ORDER BY last_id DESC
                       LIMIT 1), 0) AS last_event
         FROM unnest($1, $2, $3) AS reported (run, thread, step),
         LATERAL (SELECT operation_id, awaited_id, callback_id, history_id
                  FROM workflow_threads
                  WHERE (run_id, id) = (run, thread) AND operation_id = step
                  OFFSET 0) AS found",
    )
    .bind(Vec::from_iter(headers().map(|header| header.run)))
    .bind(Vec::from_iter(headers().map(|header| header.thread)))
    .bind(Vec::from_iter(headers().map(|header| header.step)))
    .fetch_all(&mut **tx)
    .await?;
    Ok(rows.into_iter().map(|row| (row.operation_id, row)).collect())
}

pub(super) async fn commit(
    tx: &mut Tx,
    records: &[&Record],
    mut director: Director<'_>,
) -> Result<()> {
    let current = current(tx, records).await?;
    let (mut appendix, mut last_events) = (Appendix::default(), HashMap::new());
    let (mut updates, mut abandoned, mut forks) = (Vec::new(), Vec::new(), Forks::default());
    let mut task_queues = HashSet::new();
    for record in records {
        let header = &record.header;
        let (root, origin): (OperationId, Origin) = (same(header.run), header.origin);
        let Some(was) = current.get(&header.step).filter(|_| director.is_open(root)) else {
            continue;
        };
        let last_event = last_events.entry(header.history).or_insert(was.last_event);
        appendix.add((header.run, header.history), last_event, &record.events);
        abandoned.extend(&record.abandoned);

        let mut update = Update::running(header.run, header.thread, &Pending::Advance)?;
        update.state.clone_from(&record.state);
        match &record.next {
            Next::Waiting { pending, spawn } => {
                update.pending.clone_from(pending);
                (update.step, update.callback) = (Some(header.step), was.callback_id);
                update.awaited = spawn.as_ref().map_or(was.awaited_id, |child| child.id);
                if let Some(child) = spawn {
                    task_queues.extend(
                        (child.work == Work::Task).then_some((origin.account, &child.queue)),
                    );
                    director.spawn(root, origin, (**child).clone())?;
                }
            }
            Next::Step { pending, run_at, has_token } => {
                update.pending.clone_from(pending);
                let (id, step) = update.next_step(&record.at);
                director.spawn(root, origin, NewOperation { run_at: *run_at, ..step })?;
                if *has_token {
                    let stand_in = callbacks::stand_in(&record.at, id);
                    update.callback = stand_in.id;
                    director.spawn(root, origin, stand_in)?;
                }
            }
            Next::Fork(page) => {
                update.forked = Some(page.id);
                if page.failure.is_none() && page.spread.made < page.spread.fork.children {
                    update.pending = to_json(&Pending::Spread(page.spread.clone()))?;
                    director.spawn(root, origin, update.next_step(&record.at).1)?;
                }
                forks.add_page(record, page);
            }
            Next::Finished { result, items } => {
                (update.status, update.result) = match result {
                    Ok(output) => (Status::Succeeded, header.fork.map(|_| output.clone())),
                    Err(failure) => (Status::Failed, Some(to_json(failure)?)),
                };
                // Only a thread that can be redriven needs its state again.
                if result.is_ok() {
                    update.state = Some("null".into());
                }
                match header.fork {
                    Some(fork) => forks.count_end(header, fork, result.as_ref().err(), *items),
                    None => director
                        .conclude(root, result.clone().map_err(|why| operation_error(&why)))?,
                }
            }
        }
        updates.push(update);
    }
    update(tx, &updates).await?;
    appendix.store(tx, None).await?;
    for (account, queue) in task_queues {
        queues::declare(tx, account, queue).await?;
    }
    director.cancel(tx, &abandoned).await?;
    forks.settle(tx, &mut director).await
}
