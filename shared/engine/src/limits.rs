//! Limits that hold across the fleet: a queue's pause, concurrency and rate, and gates.
//!
//! A gate is anything that only so many operations may use at once, such as a connection. A claim
//! locks the row of each limit that it meets and only then counts the leases, so two claims cannot
//! both take the last place. It skips a row that is locked, since a claim never waits.

use std::collections::HashMap;

use keelson_model::id::AccountId;
use keelson_store::{Hint, Result, Tx};
use uuid::Uuid;

use crate::{claim::Lane, step::Claimed};

/// Lets `concurrency` operations through `gate` at once, or with `None` any number.
pub async fn set_gate(tx: &mut Tx, gate: Uuid, concurrency: Option<i32>) -> Result<()> {
    let query = match concurrency {
        Some(concurrency) => sqlx::query(
            "INSERT INTO gates (concurrency, id) VALUES ($1, $2)
             ON CONFLICT (id) DO UPDATE SET concurrency = $1",
        )
        .bind(concurrency),
        None => sqlx::query("DELETE FROM gates WHERE id = $1"),
    };
    query.bind(gate).execute(&mut **tx).await?;
    tx.hint(Hint::Work);
    Ok(())
}

type QueueKey = (AccountId, String);

#[derive(sqlx::FromRow)]
struct Limit {
    /// Set for a queue.
    account_id: Option<AccountId>,
    name: Option<String>,
    /// Set for a gate.
    gate: Option<Uuid>,
    locked: bool,
    concurrency: Option<i32>,
    starts_left: Option<f64>,
}

/// How many more each limited queue and each gate may start, in this transaction.
#[derive(Default)]
pub(crate) struct Budgets {
    queues: HashMap<QueueKey, i64>,
    gates: HashMap<Uuid, i64>,
    /// The starts in each token bucket, before this claim.
    buckets: HashMap<QueueKey, f64>,
    /// Whether another claim held one of the limits.
    pub contended: bool,
}

// A bucket holds one second's worth, and at least one start.
const LOCK: &str = "
    SELECT lane.account_id, lane.name, NULL::uuid AS gate, held.paused IS NOT NULL AS locked,
        CASE WHEN held.paused THEN 0 ELSE held.concurrency END AS concurrency,
        CASE WHEN held.rate_per_second IS NOT NULL THEN least(
            greatest(held.rate_per_second, 1),
            held.starts_left
                + held.rate_per_second * extract(epoch FROM clock_timestamp() - held.counted_at)
        ) END AS starts_left
    FROM (SELECT DISTINCT * FROM unnest($1, $2) AS given (account_id, name)) AS lane
    LEFT JOIN LATERAL (SELECT *
                       FROM queues
                       WHERE (account_id, name) = (lane.account_id, lane.name)
                       FOR NO KEY UPDATE SKIP LOCKED) AS held ON true
    UNION ALL
    SELECT NULL, NULL, gates.id, held.concurrency IS NOT NULL, held.concurrency, NULL
    FROM gates
    LEFT JOIN LATERAL (SELECT concurrency
                       FROM gates AS own
                       WHERE own.id = gates.id
                       FOR NO KEY UPDATE SKIP LOCKED) AS held ON true
    WHERE gates.id = ANY($3)";

impl Budgets {
    /// Locks the limits of `lanes`. It costs nothing if they have none.
    pub async fn lock(tx: &mut Tx, lanes: &[Lane]) -> Result<Self> {
        let limited = lanes.iter().filter(|lane| lane.limited);
        let (accounts, names): (Vec<_>, Vec<_>) =
            limited.map(|lane| (lane.account_id, lane.name.as_str())).unzip();
        let gates: Vec<_> =
            lanes.iter().map(|lane| lane.gate).filter(|gate| !gate.is_nil()).collect();
        let mut budgets = Self::default();
        if accounts.is_empty() && gates.is_empty() {
            return Ok(budgets);
        }
        let limits: Vec<Limit> = sqlx::query_as(LOCK)
            .bind(&accounts)
            .bind(names)
            .bind(&gates)
            .fetch_all(&mut **tx)
            .await?;
        let running: Vec<(AccountId, String, Option<Uuid>, i64)> = sqlx::query_as(
            "SELECT account_id, queue, gate, count(*)
             FROM leases
             WHERE account_id = ANY($1) OR gate = ANY($2)
             GROUP BY account_id, queue, gate",
        )
        .bind(accounts)
        .bind(gates)
        .fetch_all(&mut **tx)
        .await?;

        let (mut by_queue, mut by_gate) =
            (HashMap::<QueueKey, i64>::new(), HashMap::<_, i64>::new());
        for (account, queue, gate, count) in running {
            *by_queue.entry((account, queue)).or_default() += count;
            *by_gate.entry(gate).or_default() += count;
        }
        for limit in limits {
            budgets.contended |= !limit.locked;
            let places =
                if limit.locked { limit.concurrency.map_or(i64::MAX, i64::from) } else { 0 };
            if let Some(gate) = limit.gate {
                budgets.gates.insert(gate, places - by_gate.get(&limit.gate).unwrap_or(&0));
            } else if let Some(key) = limit.account_id.zip(limit.name) {
                let places = places - by_queue.get(&key).unwrap_or(&0);
                budgets.buckets.extend(limit.starts_left.map(|starts| (key.clone(), starts)));
                budgets.queues.insert(
                    key,
                    limit.starts_left.map_or(places, |starts| places.min(starts as i64)),
                );
            }
        }
        Ok(budgets)
    }

    /// Sets aside as many as `lane`'s limits allow, up to `most`.
    pub fn grant(&mut self, lane: &Lane, most: usize) -> usize {
        let queue =
            lane.limited.then(|| self.queues.get_mut(&(lane.account_id, lane.name.clone())));
        let mut budgets = [queue.flatten(), self.gates.get_mut(&lane.gate)];
        let granted =
            budgets.iter().flatten().fold(most as i64, |most, left| most.min(**left)).max(0);
        budgets.iter_mut().flatten().for_each(|left| **left -= granted);
        granted as usize
    }

    /// Takes what was really claimed out of the token buckets.
    pub async fn spend(&self, tx: &mut Tx, claimed: &[Claimed]) -> Result<()> {
        for ((account, queue), starts) in &self.buckets {
            let spent = claimed
                .iter()
                .filter(|one| (&one.account_id, &one.queue) == (account, queue))
                .count();
            if spent > 0 {
                sqlx::query(
                    "UPDATE queues SET starts_left = $3, counted_at = clock_timestamp()
                     WHERE account_id = $1 AND name = $2",
                )
                .bind(account)
                .bind(queue)
                .bind(starts - spent as f64)
                .execute(&mut **tx)
                .await?;
            }
        }
        Ok(())
    }
}
