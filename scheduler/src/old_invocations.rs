//! Removes the logs of functions' invocations whose operations have expired.

use std::time::{Duration, Instant};

use keelson_engine::retention::Horizon;
use keelson_functions::invocations::expire;
use keelson_store::{Db, Result};

use crate::retention::{TURN, count};

pub async fn remove(db: &Db, keep: Option<Duration>) -> Result<()> {
    let Some(keep) = keep else { return Ok(()) };
    let (deadline, horizon) = (Instant::now() + TURN, Horizon::ago(db, keep).await?);
    while Instant::now() < deadline {
        let removed = expire(db, horizon).await?;
        count("function_invocations", removed);
        if removed == 0 {
            break;
        }
    }
    Ok(())
}
