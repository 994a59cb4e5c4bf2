//! Bounds the processes that one worker has at once, and shares them among accounts.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use keelson_model::id::AccountId;
use tokio::sync::Semaphore;

pub(super) struct Slots {
    all: Semaphore,
    /// What one account may hold or stand in line for, so that its slow code delays mainly itself.
    share: usize,
    shares: Mutex<HashMap<AccountId, Weak<Semaphore>>>,
}

impl Slots {
    pub fn new(count: usize) -> Self {
        Self { all: Semaphore::new(count), share: count - count / 4, shares: Mutex::default() }
    }

    /// Waits for a slot, which is the caller's until it drops the result.
    pub async fn take(&self, account: AccountId) -> impl Send {
        // Neither is ever closed, so both results hold a permit.
        let own = self.share_of(account).acquire_owned().await;
        (own, self.all.acquire().await)
    }

    fn share_of(&self, account: AccountId) -> Arc<Semaphore> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares.get(&account).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.share));
            shares.retain(|_, other| other.strong_count() > 0);
            shares.insert(account, Arc::downgrade(&share));
            share
        })
    }
}
