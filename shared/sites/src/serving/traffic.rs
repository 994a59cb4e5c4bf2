//! Counts the bytes served in memory, so that a request costs no write.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use keelson_model::id::AccountServiceId;
use keelson_store::{Db, Error, Result, within};
use keelson_tenancy::{License, usage};

pub(super) const EVERY: Duration = Duration::from_secs(2);
const METER: &str = "bytes_served";
/// A write that takes longer is on a connection that has gone silent.
const SILENT: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Counts {
    unrecorded: HashMap<AccountServiceId, i64>,
    over_limit: HashSet<AccountServiceId>,
}

#[derive(Default)]
pub(super) struct Traffic(Mutex<Counts>);

impl Traffic {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self, subscription: AccountServiceId, bytes: i64) {
        *self.counts().unrecorded.entry(subscription).or_default() += bytes;
    }

    pub fn is_over_limit(&self, subscription: AccountServiceId) -> bool {
        self.counts().over_limit.contains(&subscription)
    }

    /// Writes the counts down, and looks again at who has used up the month's bytes.
    pub async fn record(&self, db: &Db) -> Result<()> {
        let due: HashSet<_> = {
            let counts = self.counts();
            counts.unrecorded.keys().chain(&counts.over_limit).copied().collect()
        };
        for subscription in due {
            within(SILENT, self.record_one(db, subscription)).await?;
        }
        Ok(())
    }

    async fn record_one(&self, db: &Db, subscription: AccountServiceId) -> Result<()> {
        let bytes = self.counts().unrecorded.get(&subscription).copied().unwrap_or(0);
        let mut tx = db.begin().await?;
        if bytes > 0 {
            usage::tally(&mut tx, subscription, METER, bytes).await?;
        }
        let left = match License::of(&mut tx, subscription).await {
            Ok(license) => license.left(&mut tx, METER).await?,
            Err(Error::Refused(_)) => None,
            Err(error) => return Err(error),
        };
        // Before the commit: if its answer is lost, too little is billed and never too much.
        self.settle(subscription, bytes, left == Some(0));
        tx.commit().await
    }

    fn settle(&self, subscription: AccountServiceId, recorded: i64, is_over_limit: bool) {
        let mut counts = self.counts();
        let since = counts.unrecorded.remove(&subscription).unwrap_or(0) - recorded;
        if since > 0 {
            counts.unrecorded.insert(subscription, since);
        }
        if is_over_limit {
            counts.over_limit.insert(subscription);
        } else {
            counts.over_limit.remove(&subscription);
        }
    }
}
