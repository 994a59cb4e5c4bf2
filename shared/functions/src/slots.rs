//! Bounds the children that one process has at once, and shares them among accounts.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use keelson_model::id::AccountId;
use tokio::sync::Semaphore;

pub(crate) struct Slots {
    all: Semaphore,
    /// What one account may hold or stand in line for, so that its slow code delays mainly itself.
    share: usize,
    shares: Mutex<HashMap<Option<AccountId>, Weak<Semaphore>>>,
}

impl Slots {
    pub fn new(count: usize, share: usize) -> Self {
        Self { all: Semaphore::new(count), share, shares: Mutex::default() }
    }

    /// Waits for a slot, which is the caller's until it drops the result.
    pub async fn take(&self, account: Option<AccountId>) -> impl Send {
        // Neither is ever closed, so both results hold a permit.
        let own = self.share_of(account).acquire_owned().await;
        (own, self.all.acquire().await)
    }

    fn share_of(&self, account: Option<AccountId>) -> Arc<Semaphore> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares.get(&account).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.share));
            shares.retain(|_, other| other.strong_count() > 0);
            shares.insert(account, Arc::downgrade(&share));
            share
        })
    }
}
