//! Forgets idempotency keys that have outlived their day.

use std::time::Duration;

use keelson_access::idempotency;
use keelson_store::{Db, Result};

pub const EVERY: Duration = Duration::from_secs(60);

pub async fn forget(db: &Db) -> Result<()> {
    while idempotency::expire(db).await? {}
    Ok(())
}
