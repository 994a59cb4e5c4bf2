//! Removes history that is older than the installation keeps.

use std::time::{Duration, Instant};

use keelson_blueprints::retention::{expire_plans, expire_revisions, expire_states};
use keelson_engine::retention::{self, Horizon};
use keelson_store::{Db, Result};

/// How long graphs, plans and revisions each get in one round, so that a backlog of one does not
/// starve the others, and the round is not taken for a silent connection.
pub const TURN: Duration = Duration::from_secs(15);

/// The pause between rounds.
pub fn every(keep: Option<Duration>) -> Duration {
    let (shortest, longest) = (Duration::from_millis(250), Duration::from_secs(10));
    keep.map_or(longest, |keep| (keep / 10).clamp(shortest, longest))
}

pub async fn remove(db: &Db, keep: Option<Duration>) -> Result<()> {
    let deadline = Instant::now() + TURN;
    // What was begun is finished even if retention has been turned off since.
    clear_remains(db, deadline).await?;
    let Some(keep) = keep else { return Ok(()) };
    let horizon = Horizon::ago(db, keep).await?;
    graphs(db, horizon, deadline).await?;
    crate::webhooks::trim(db, horizon, Instant::now() + TURN / 3).await?;
    crate::schedules::trim(db, horizon, Instant::now() + TURN / 3).await?;
    plans(db, horizon, Instant::now() + TURN).await?;
    states(db, horizon, Instant::now() + TURN / 3).await?;
    revisions(db, horizon, Instant::now() + TURN).await
}

async fn graphs(db: &Db, horizon: Horizon, deadline: Instant) -> Result<()> {
    for account in retention::accounts_due(db, horizon).await? {
        let mut after = None;
        while Instant::now() < deadline {
            let roots = retention::expire_roots(db, horizon, account, after).await?;
            count("operations", roots.len() as u64);
            after = roots.into_iter().max();
            if after.is_none() {
                break;
            }
            clear_remains(db, deadline).await?;
        }
    }
    Ok(())
}

async fn clear_remains(db: &Db, deadline: Instant) -> Result<()> {
    while Instant::now() < deadline
        && let Some(cleared) = retention::clear_remains(db).await?
    {
        count("operations", cleared.operations);
        count("operation_events", cleared.events);
    }
    Ok(())
}

async fn plans(db: &Db, horizon: Horizon, deadline: Instant) -> Result<()> {
    let mut next = Some(horizon.id.into());
    while let Some(before) = next.filter(|_| Instant::now() < deadline) {
        let batch = expire_plans(db, horizon, before).await?;
        count("plans", batch.removed);
        next = batch.next;
    }
    Ok(())
}

async fn states(db: &Db, horizon: Horizon, deadline: Instant) -> Result<()> {
    while Instant::now() < deadline {
        let removed = expire_states(db, horizon).await?;
        count("state_versions", removed);
        if removed == 0 {
            break;
        }
    }
    Ok(())
}

async fn revisions(db: &Db, horizon: Horizon, deadline: Instant) -> Result<()> {
    let mut next = Some(horizon.id.into());
    while let Some(before) = next.filter(|_| Instant::now() < deadline) {
        let batch = expire_revisions(db, horizon, before).await?;
        count("blueprint_revisions", batch.removed);
        next = batch.next;
    }
    Ok(())
}

pub fn count(table: &'static str, rows: u64) {
    metrics::counter!("keelson_retention_deleted_total", "table" => table).increment(rows);
}
