//! Writes a graph's changes back, a column at a time.
//!
//! Rows of the narrow tables are found by `LATERAL … OFFSET 0`, which leaves the planner no choice
//! but one index probe for each key. Those tables are often analyzed while empty, and a plain join
//! planned then takes quadratic time later.

use std::{collections::BTreeSet, fmt::Display, mem::take};

use keelson_model::id::{OperationId, RequestId};
use keelson_store::{Hint, Result, Tx, trace};
use uuid::Uuid;

use super::{Footprint, Graph, Node};
use crate::stage::{Class, Work};

/// Bounds the memory of one statement.
const ROWS_PER_INSERT: usize = 5_000;
/// Bounds the harm of a nested loop, which the planner picks while it takes the table to be empty.
const ROWS_PER_UPDATE: usize = 600;

/// The columns of a new operation that no rule reads.
pub(crate) struct Fresh {
    pub id: OperationId,
    pub depends_on: Vec<OperationId>,
    pub labels: Option<String>,
    pub input: Option<String>,
    pub sealed: Option<Vec<u8>>,
}

fn column<'a, R, T>(rows: &'a [R], value: impl FnMut(&'a R) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

/// An array literal, or null for an empty one. `unnest` cannot carry arrays as arrays.
fn array<T: Display>(items: impl IntoIterator<Item = T>) -> Option<String> {
    let quoted =
        |item: T| format!("\"{}\"", item.to_string().replace('\\', r"\\").replace('"', "\\\""));
    let items: Vec<_> = items.into_iter().map(quoted).collect();
    (!items.is_empty()).then(|| format!("{{{}}}", items.join(",")))
}

fn id_array(ids: &[OperationId]) -> Option<String> {
    array(ids.iter().map(|id| Uuid::from(*id)))
}

impl Graph {
    /// Settles a graph that was loaded, and stores its changes. Returns how many it queued.
    pub async fn save_quietly(mut self, tx: &mut Tx) -> Result<usize> {
        self.settle(tx).await?;
        let changed: Vec<_> = self.changed.keys().filter_map(|id| self.get(*id)).collect();
        for nodes in changed.chunks(ROWS_PER_UPDATE) {
            self.update(tx, nodes).await?;
        }
        self.write_around(tx).await
    }

    /// As [`save_quietly`](Self::save_quietly), and tells the workers if there is work.
    pub async fn save(self, tx: &mut Tx) -> Result<()> {
        if self.save_quietly(tx).await? > 0 {
            tx.hint(Hint::Work);
        }
        Ok(())
    }

    /// Settles a new graph and stores it, each row already in the stage that it has reached.
    pub async fn store(mut self, tx: &mut Tx, request: RequestId, fresh: &[Fresh]) -> Result<()> {
        self.settle(tx).await?;
        for fresh in fresh.chunks(ROWS_PER_INSERT) {
            self.insert(tx, request, fresh).await?;
        }
        if self.write_around(tx).await? > 0 {
            tx.hint(Hint::Work);
        }
        Ok(())
    }

    async fn insert(&self, tx: &mut Tx, request: RequestId, fresh: &[Fresh]) -> Result<()> {
        let nodes = fresh.iter().map(|row| self.node(row.id)).collect::<Result<Vec<_>>>()?;
        let Some(first) = nodes.first() else { return Ok(()) };
        sqlx::query(
            "INSERT INTO operations (
                 account_id, root_id, actor_id, request_id, created_at, updated_at, trace_parent, gate,
                 id, parent_id, lock_scope, kind, name, queue, priority, work, stage, status,
                 attempt, max_attempts, initial_seconds, max_seconds, pending, timeout_seconds,
                 sleep_seconds, run_at, wake_at, started_at, finished_at, sealed,
                 locks, depends_on, dependants, tally, labels, input
             )
             SELECT $1, $2, $3, $4, $5, $5, $35, gate,
                 id, parent_id, lock_scope, kind, name, queue, priority, work, stage, status,
                 attempt, max_attempts, initial_seconds, max_seconds, pending, timeout_seconds,
                 sleep_seconds, run_at, wake_at, started_at, finished_at, sealed,
                 locks::text[], depends_on::uuid[], dependants::uuid[], tally::integer[],
                 labels::jsonb, input::json
             FROM unnest(
                 $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21,
                 $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33, $34
             ) AS fresh (
                 id, parent_id, lock_scope, kind, name, queue, priority, work, stage, status,
                 attempt, max_attempts, initial_seconds, max_seconds, pending, timeout_seconds,
                 sleep_seconds, run_at, wake_at, started_at, finished_at, sealed,
                 locks, depends_on, dependants, tally, labels, input, gate
             )",
        )
        .bind(first.account_id)
        .bind(first.root_id)
        .bind(first.actor_id)
        .bind(request)
        .bind(self.now)
        .bind(column(&nodes, |node| node.id))
        .bind(column(&nodes, |node| node.parent_id))
        .bind(column(&nodes, |node| node.lock_scope))
        .bind(column(&nodes, |node| node.kind.as_str()))
        .bind(column(&nodes, |node| node.name.as_deref()))
        .bind(column(&nodes, |node| node.queue.as_str()))
        .bind(column(&nodes, |node| node.priority))
        .bind(column(&nodes, |node| node.work))
        .bind(column(&nodes, |node| node.stage))
        .bind(column(&nodes, |node| node.status()))
        .bind(column(&nodes, |node| node.attempt))
        .bind(column(&nodes, |node| node.max_attempts))
        .bind(column(&nodes, |node| node.initial_seconds))
        .bind(column(&nodes, |node| node.max_seconds))
        .bind(column(&nodes, |node| node.pending))
        .bind(column(&nodes, |node| node.timeout_seconds))
        .bind(column(&nodes, |node| node.sleep_seconds))
        .bind(column(&nodes, |node| node.run_at))
        .bind(column(&nodes, |node| node.wake_at))
        .bind(column(&nodes, |node| node.started_at))
        .bind(column(&nodes, |node| node.finished_at))
        .bind(column(fresh, |row| row.sealed.as_deref()))
        .bind(column(&nodes, |node| array(&node.locks)))
        .bind(column(fresh, |row| id_array(&row.depends_on)))
        .bind(column(&nodes, |node| id_array(&node.dependants)))
        .bind(column(&nodes, |node| node.tally.and_then(|tally| array(tally.0))))
        .bind(column(fresh, |row| row.labels.as_deref()))
        .bind(column(fresh, |row| row.input.as_deref()))
.bind(column(&nodes, |node| node.gate))
.bind(trace::current())
        .execute(&mut **tx)
        .await?;
        Ok(())
    }

    async fn update(&self, tx: &mut Tx, nodes: &[&Node]) -> Result<()> {
        sqlx::query(
            "UPDATE operations AS old
             SET revision = old.revision + 1,
                 updated_at = $1,
                 actor_id = new.actor_id,
                 worker_id = new.worker_id,
                 stage = new.stage,
                 status = new.status,
                 stop = new.stop,
                 intent = new.intent,
                 adopted_id = new.adopted_id,
                 error_code = new.error_code,
                 error_message = new.error_message,
                 attempt = new.attempt,
                 attempts_before = new.attempts_before,
                 crashes = new.crashes,
                 pending = new.pending,
                 wake_at = new.wake_at,
                 started_at = new.started_at,
                 finished_at = new.finished_at,
                 tally = new.tally::integer[],
                 output = coalesce(new.output::json, old.output)
             FROM unnest(
                 $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
                 $19, $20
             ) AS new (
                 id, actor_id, worker_id, stage, status, stop, intent, adopted_id, error_code,
                 error_message, attempt, attempts_before, crashes, pending, wake_at, started_at,
                 finished_at, tally, output
             )
             WHERE old.id = new.id AND old.id = ANY($2)",
        )
        .bind(self.now)
        .bind(column(nodes, |node| node.id))
        .bind(column(nodes, |node| node.actor_id))
        .bind(column(nodes, |node| node.worker_id))
        .bind(column(nodes, |node| node.stage))
        .bind(column(nodes, |node| node.status()))
        .bind(column(nodes, |node| node.stop))
        .bind(column(nodes, |node| node.intent))
        .bind(column(nodes, |node| node.adopted_id.as_deref()))
        .bind(column(nodes, |node| node.error_code.as_deref()))
        .bind(column(nodes, |node| node.error_message.as_deref()))
        .bind(column(nodes, |node| node.attempt))
        .bind(column(nodes, |node| node.attempts_before))
        .bind(column(nodes, |node| node.crashes))
        .bind(column(nodes, |node| node.pending))
        .bind(column(nodes, |node| node.wake_at))
        .bind(column(nodes, |node| node.started_at))
        .bind(column(nodes, |node| node.finished_at))
        .bind(column(nodes, |node| node.tally.and_then(|tally| array(tally.0))))
        .bind(column(nodes, |node| node.output.as_deref()))
        .execute(&mut **tx)
        .await?;
        Ok(())
    }

    /// The changed nodes whose `part` of the footprint differs: those that lost the old value,
    /// and those that gained a new one.
    fn moved<T: PartialEq>(&self, part: fn(Footprint) -> Option<T>) -> [Vec<(&Node, T)>; 2] {
        let (mut lost, mut gained) = (Vec::new(), Vec::new());
        for (node, before) in
            self.changed.iter().filter_map(|(id, was)| Some((self.get(*id)?, *was)))
        {
            let (before, after) = (part(before), part(node.footprint()));
            if before != after {
                lost.extend(before.map(|value| (node, value)));
                gained.extend(after.map(|value| (node, value)));
            }
        }
        [lost, gained]
    }

    /// Brings the queue, leases, timers and event feed into line. Returns how many it queued.
    async fn write_around(&mut self, tx: &mut Tx) -> Result<usize> {
        if self.changed.is_empty() {
            return Ok(0);
        }
        let [dequeued, queued] = self.moved(|footprint| footprint.queued_as);
        let [released, _] = self.moved(|footprint| footprint.leased_to);
        let events = self.journal.feed_rows()?;
        sqlx::query(
            "WITH queued AS (
                 INSERT INTO queue (class, name, account_id, rank, operation_id, kind, gate, queued_at)
                 SELECT *, $1 FROM unnest($2, $3, $4, $5, $6, $7, $13)
             ), released AS (
                 DELETE FROM leases
                 WHERE ctid = ANY(ARRAY(
                     SELECT found.ctid
                     FROM unnest($8, $9) AS ended (worker, operation),
                     LATERAL (SELECT ctid
                              FROM leases
                              WHERE (worker_id, operation_id) = (worker, operation)
                              OFFSET 0) AS found
                 ))
             )
             INSERT INTO operation_events (root_id, created_at, operation_ids, entries)
             SELECT root_id, $1, operation_ids::uuid[], entries::json
             FROM unnest($10, $11, $12) AS batch (root_id, operation_ids, entries)",
        )
        .bind(self.now)
        .bind(column(&queued, |(_, class)| *class as i16))
        .bind(column(&queued, |(node, _)| node.queue.as_str()))
        .bind(column(&queued, |(node, _)| node.account_id))
        .bind(column(&queued, |(node, _)| -node.priority))
        .bind(column(&queued, |(node, _)| node.id))
        .bind(column(&queued, |(node, _)| node.kind.as_str()))
        .bind(column(&released, |(_, worker)| *worker))
        .bind(column(&released, |(node, _)| node.id))
        .bind(column(&events, |row| row.root))
        .bind(column(&events, |row| id_array(&row.operations)))
        .bind(column(&events, |row| row.entries.as_str()))
.bind(column(&queued, |(node, _)| node.gate.unwrap_or_default()))
        .execute(&mut **tx)
        .await?;
        dequeue(tx, &dequeued).await?;
        self.write_timers(tx).await?;

        let is_task = |(node, _): &&(&Node, _)| node.work == Work::Task;
        let tasks = queued.iter().filter(is_task).count();
        // A task that ends may make room under its queue's limit.
        if tasks > 0 || released.iter().any(|(node, _)| node.work == Work::Task) {
            tx.hint(Hint::Task);
        }
        let queued = queued.len() - tasks;
        let nodes = self.changed.keys().filter_map(|id| self.get(*id));
        let roots: BTreeSet<_> = nodes.map(|node| node.root_id).collect();
        roots.into_iter().for_each(|root| tx.hint(Hint::Graph(root)));
        let settled = self.changed.keys().filter_map(|id| self.get(*id));
        for root in settled.filter(|node| node.parent_id.is_none() && node.status().is_settled()) {
            tx.hint(Hint::Settled(root.id));
        }
        if self.stopped_a_lease {
            tx.hint(Hint::Stop);
        }
        let journal = take(&mut self.journal);
        tx.after_commit(|| journal.publish());
        Ok(queued)
    }

    async fn write_timers(&self, tx: &mut Tx) -> Result<()> {
        let [mut cleared, set] = self.moved(|footprint| footprint.wake_at);
        // A timer that is due is being fired, here or elsewhere, and is removed by that.
        cleared.retain(|(_, due_at)| *due_at > self.now);
        if cleared.is_empty() && set.is_empty() {
            return Ok(());
        }
        sqlx::query(
            "WITH cleared AS (
                 DELETE FROM timers
                 WHERE ctid = ANY(ARRAY(
                     SELECT found.ctid
                     FROM unnest($1, $2) AS stale (due, operation),
                     LATERAL (SELECT ctid
                              FROM timers
                              WHERE (due_at, operation_id) = (due, operation)
                              FOR UPDATE SKIP LOCKED) AS found
                 ))
             )
             INSERT INTO timers (due_at, operation_id, root_id)
             SELECT * FROM unnest($3, $4, $5)
             ON CONFLICT DO NOTHING",
        )
        .bind(column(&cleared, |(_, due_at)| *due_at))
        .bind(column(&cleared, |(node, _)| node.id))
        .bind(column(&set, |(_, due_at)| *due_at))
        .bind(column(&set, |(node, _)| node.id))
        .bind(column(&set, |(node, _)| node.root_id))
        .execute(&mut **tx)
        .await?;
        if !set.is_empty() {
            tx.hint(Hint::Timer);
        }
        Ok(())
    }
}

async fn dequeue(tx: &mut Tx, rows: &[(&Node, Class)]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "DELETE FROM queue
         WHERE ctid = ANY(ARRAY(
             SELECT found.ctid
             FROM unnest($1, $2, $3, $4, $5, $6) AS key (class, name, account, rank, operation, gate),
             LATERAL (SELECT ctid
                      FROM queue
                      WHERE (class, name, account_id, gate, rank, operation_id)
                          = (key.class, key.name, account, key.gate, key.rank, operation)
                      OFFSET 0) AS found
         ))",
    )
    .bind(column(rows, |(_, class)| *class as i16))
    .bind(column(rows, |(node, _)| node.queue.as_str()))
    .bind(column(rows, |(node, _)| node.account_id))
    .bind(column(rows, |(node, _)| -node.priority))
    .bind(column(rows, |(node, _)| node.id))
.bind(column(rows, |(node, _)| node.gate.unwrap_or_default()))
    .execute(&mut **tx)
    .await?;
    Ok(())
}
