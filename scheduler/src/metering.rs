//! Records the hours that subscriptions' resources, and hosted buckets, have had.

use std::time::Duration;

use keelson_store::{Db, Result};

pub const EVERY: Duration = Duration::from_secs(60);

pub async fn record_hours(db: &Db) -> Result<()> {
    while keelson_tenancy::usage::meter_hours(db).await? {}
    while keelson_buckets::metering::meter_hours(db).await? {}
    Ok(())
}
