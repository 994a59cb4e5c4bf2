//! Removes old QR scans and imports.

use std::time::{Duration, Instant};

use keelson_engine::retention::Horizon;
use keelson_qr::retention::{expire_imports, expire_scans};
use keelson_store::{Db, Result};

use crate::retention::{TURN, count};

pub async fn remove(db: &Db, keep: Option<Duration>) -> Result<()> {
    let Some(keep) = keep else { return Ok(()) };
    let (deadline, horizon) = (Instant::now() + TURN, Horizon::ago(db, keep).await?);
    count("qr_imports", expire_imports(db, horizon).await?);
    while Instant::now() < deadline
        && let removed @ 1.. = expire_scans(db, horizon).await?
    {
        count("qr_scans", removed);
    }
    Ok(())
}
