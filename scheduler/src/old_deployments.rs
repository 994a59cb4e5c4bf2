//! Removes the deployments of sites that nothing has needed for a while.

use std::time::{Duration, Instant};

use keelson_engine::retention::Horizon;
use keelson_sites::retention::expire;
use keelson_store::{Db, Result};

use crate::retention::{TURN, count};

pub async fn remove(db: &Db, keep: Option<Duration>) -> Result<()> {
    let Some(keep) = keep else { return Ok(()) };
    let (deadline, horizon) = (Instant::now() + TURN, Horizon::ago(db, keep).await?);
    let routed = keelson_domains::read::deployments_in_use(db).await?;
    while Instant::now() < deadline && expire(db, horizon, &routed).await? {
        count("deployments", 1);
    }
    Ok(())
}
