//! Starts the repair of live blueprints that have drifted, and that ask for it.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use keelson_access::{Access, Change, Command, Request, Write, WriteOptions, find_caller};
use keelson_model::{id::TokenId, scope::Right};
use keelson_store::{Error, Result, new_id};
use sqlx::PgConnection;

use crate::{
    Place, SERVICE,
    rollout::{self, Task},
};

/// How long drift is left alone after a rollout that failed, which would most likely fail again.
const AFTER_FAILURE: Duration = Duration::from_secs(300);

#[derive(sqlx::FromRow)]
struct Drifted {
    #[sqlx(flatten)]
    place: Place,
    actor_id: TokenId,
}

/// The blueprints in which a tick that began after their last rollout has found drift, and that
/// have no plan under review.
async fn drifted(conn: &mut PgConnection) -> Result<Vec<Drifted>> {
    let drifted = sqlx::query_as(
        "SELECT live.account_id, namespace, blueprints.name, live.actor_id
         FROM (SELECT blueprint_id, max(last_tick_at) AS seen_at
               FROM lanes
               WHERE drifted AND enabled AND emitting
               GROUP BY blueprint_id) AS seen
         JOIN live_blueprints AS live ON live.id = seen.blueprint_id
         JOIN blueprints ON blueprints.id = live.id
         LEFT JOIN rollouts ON rollouts.blueprint_id = live.id
         LEFT JOIN operations ON operations.id = rollouts.operation_id
         WHERE repair_drift
             AND (operations.id IS NULL
                  OR seen_at > finished_at + make_interval(secs => CASE WHEN done THEN 0 ELSE $1 END))
             AND NOT EXISTS (SELECT
                             FROM plans
                             JOIN review_packets AS packet ON packet.resource_id = plans.id
                             WHERE plans.blueprint_id = live.id
                                 AND packet.status IN ('pending_review', 'approved_local_only'))",
    );
    Ok(drifted.bind(AFTER_FAILURE.as_secs_f64()).fetch_all(conn).await?)
}

/// Starts the repairs that are due. Any number of schedulers may do so at once.
pub async fn start_due(access: &Access) -> Result<()> {
    let due = drifted(&mut *access.db.read().await?).await?;
    for Drifted { place, actor_id } in due {
        let actor = find_caller(&mut *access.db.read().await?, actor_id).await?;
        let request = actor.map(|actor| Request::new(new_id(), Arc::new(actor), place.path()));
        let Some(request) = request.and_then(|request| request.narrowed_to(place.account)) else {
            continue;
        };
        match access.write(&request, &WriteOptions::default(), &Repair(place)).await {
            // Its lanes say why, at their next tick.
            Ok(_) | Err(Error::Refused(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

struct Repair(Place);

#[async_trait]
impl Command for Repair {
    type Output = ();
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "live.repair";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<()>> {
        let place = &self.0;
        let still_due = place.take(write).await?.filter(|running| {
            let as_found = running.actor_id == write.caller.id && running.repair_drift;
            as_found && running.enabled && !running.is_rolling_out
        });
        let Some(running) = still_due else { return Ok(Change::nothing(())) };
        let definition = (running.blueprint_id, running.live_revision_id);
        let operation = rollout::begin(write, &Task::Repair(place.clone()), definition).await?;
        let note = format!("{} as {operation}", place.label());
        Ok(Change::new(place.account, running.blueprint_id, ()).noting(note))
    }
}
