//! Hands events to webhook endpoints and other listeners, and trims the log of deliveries.

use std::time::{Duration, Instant};

use keelson_access::Access;
use keelson_engine::retention::Horizon;
use keelson_store::{Db, Result};
use keelson_webhooks::{
    fan_out,
    outboxes::Listener,
    retention::{expire_deliveries, expire_settlements},
};

use crate::retention::count;

pub const EVERY: Duration = Duration::from_millis(250);
/// A round ends after this long, so that a backlog is not taken for a silent connection.
const TURN: Duration = Duration::from_secs(15);

/// Serves the listeners a batch each in turn, so that one's backlog does not hold up another.
pub async fn fan_out<L: Listener>(db: &Db, idle_limit: Duration) -> Result<()> {
    let (access, deadline) = (Access::without_keys(db.clone()), Instant::now() + TURN);
    let (mut outcome, mut took_any) = (Ok(()), true);
    while std::mem::take(&mut took_any) && Instant::now() < deadline {
        for listener in fan_out::due::<L>(db).await? {
            match listener.serve(&access, idle_limit).await {
                Ok(took) => took_any |= took,
                Err(error) if error.is_outage() => return Err(error),
                Err(error) => outcome = Err(error),
            }
        }
    }
    outcome
}

pub async fn trim(db: &Db, horizon: Horizon, deadline: Instant) -> Result<()> {
    while Instant::now() < deadline {
        let deliveries = expire_deliveries(db, horizon).await?;
        count("webhook_deliveries", deliveries);
        let settlements = expire_settlements(db, horizon).await?;
        count("settlements", settlements);
        if deliveries + settlements == 0 {
            break;
        }
    }
    Ok(())
}
