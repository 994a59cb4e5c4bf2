//! Claims a batch of queued operations for a worker, in one statement.

use std::collections::HashMap;

use keelson_model::id::{AccountId, WorkerId};
use keelson_store::{Hint, Result, Tx};

use crate::step::Claimed;

/// What a worker is ready to take.
#[derive(Clone, Copy)]
pub struct Appetite<'a> {
    /// The worker.
    pub worker: WorkerId,
    /// The queues that it serves; `None` for all.
    pub queues: Option<&'a [String]>,
    /// Its free slots.
    pub room: usize,
    /// How many more it takes of each account whose work it is running.
    pub allowances: &'a HashMap<AccountId, usize>,
    /// How many it takes of any other account.
    pub allowance: usize,
    /// Whether to take one operation that may have killed workers before, instead of others.
    pub suspect: bool,
}

// A lane is one account's part of one queue. The batch is shared evenly among the lanes, which are
// found by skipping through the index, so one account's backlog does not delay another's work.
const CLAIM: &str = "
    WITH RECURSIVE lanes AS (
        (SELECT name, account_id
         FROM queue
         WHERE suspect = $5 AND NOT (SELECT paused FROM fleet)
         ORDER BY name, account_id
         LIMIT 1)
        UNION ALL
        SELECT next.name, next.account_id
        FROM lanes,
        LATERAL (SELECT name, account_id
                 FROM queue
                 WHERE suspect = $5 AND (name, account_id) > (lanes.name, lanes.account_id)
                 ORDER BY name, account_id
                 LIMIT 1) AS next
    ), served AS MATERIALIZED (
        SELECT name, account_id, count(*) OVER () AS lanes
        FROM lanes
        WHERE $3::text[] IS NULL OR name = ANY($3)
        ORDER BY random()
    ), picked AS MATERIALIZED (
        SELECT head.ctid, head.operation_id
        FROM served,
        LATERAL (SELECT queue.ctid, queue.operation_id
                 FROM queue
                 WHERE (queue.suspect, queue.name, queue.account_id)
                     = ($5, served.name, served.account_id)
                   AND queue.kind = ANY($2)
                   AND (SELECT true
                        FROM operations
                        WHERE id = queue.operation_id
                        FOR NO KEY UPDATE SKIP LOCKED)
                 ORDER BY queue.rank, queue.operation_id
                 LIMIT least(($4 + served.lanes - 1) / served.lanes,
                     coalesce(($8::bigint[])[array_position($7::uuid[], served.account_id)], $9))
                 FOR UPDATE OF queue SKIP LOCKED) AS head
        LIMIT $4
    ), dequeued AS (
        DELETE FROM queue WHERE ctid = ANY(ARRAY(SELECT ctid FROM picked))
    ), claimed AS (
        UPDATE operations
        SET stage = 'leased',
            status = 'running',
            worker_id = $1,
            epoch = epoch + 1,
            attempt = attempt + 1,
            revision = revision + 1,
            started_at = coalesce(started_at, clock_timestamp()),
            updated_at = clock_timestamp()
        WHERE id = ANY(ARRAY(SELECT operation_id FROM picked))
        RETURNING id, epoch, root_id, parent_id, coalesce(dependants, '{}') AS dependants,
            account_id, actor_id, request_id, kind, name, work, priority, attempt, timeout_seconds,
            input::text, sealed, intent, adopted_id, stop IS NOT NULL AS stopping
    ), leased AS (
        INSERT INTO leases (worker_id, operation_id, counted_in)
        SELECT $1, id, CASE WHEN work = 'step' THEN parent_id END FROM claimed
    ), announced AS (
        INSERT INTO operation_events (root_id, created_at, operation_ids, entries)
        SELECT root_id, clock_timestamp(), array_agg(id),
            json_agg(json_build_object(
                'type', 'started', 'status', 'running', 'attempt', attempt, 'name', name,
                'worker', $6::text
            ))
        FROM claimed
        WHERE work = 'step'
        GROUP BY root_id
    )
    SELECT *, (SELECT count(*) FROM served) AS lanes FROM claimed ORDER BY priority DESC, id";

pub(crate) async fn claim(
    tx: &mut Tx,
    appetite: Appetite<'_>,
    kinds: &[&'static str],
) -> Result<Vec<Claimed>> {
    if appetite.room == 0 {
        return Ok(Vec::new());
    }
    let claimed: Vec<Claimed> = sqlx::query_as(CLAIM)
        .bind(appetite.worker)
        .bind(kinds)
        .bind(appetite.queues)
        .bind(if appetite.suspect { 1 } else { appetite.room as i64 })
        .bind(appetite.suspect)
        .bind(appetite.worker.to_string())
        .bind(Vec::from_iter(appetite.allowances.keys().copied()))
        .bind(Vec::from_iter(appetite.allowances.values().map(|left| *left as i64)))
        .bind(appetite.allowance as i64)
        .fetch_all(&mut **tx)
        .await?;
    for same_root in claimed.chunk_by(|a, b| a.lease.root_id == b.lease.root_id) {
        tx.hint(Hint::Graph(same_root[0].lease.root_id));
    }
    Ok(claimed)
}
