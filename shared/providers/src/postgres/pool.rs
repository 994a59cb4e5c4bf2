//! One pool for every server and database that a process talks to.
//!
//! The driver's pool serves one database, so a blueprint with a thousand databases would need a
//! thousand of them with no common limit. It also could not check the address of each new dial.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Duration,
};

use keelson_model::id::ConnectionId;
use sha2::{Digest, Sha256};
use sqlx::Connection;
use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
};

use super::dial::Link;
use crate::Endpoint;

const BUSY_IN_ALL: usize = 64;
const BUSY_PER_CONNECTION: usize = 8;
const IDLE_IN_ALL: usize = 16;
/// Well under the five seconds that somebody else's `DROP DATABASE` waits for sessions to leave.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// Which links are interchangeable.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Key {
    connection: ConnectionId,
    config_digest: [u8; 32],
    database: String,
}

impl Key {
    pub(super) fn new(endpoint: &Endpoint, database: &str) -> Self {
        let config_digest = Sha256::digest(endpoint.config.to_string()).into();
        Self { connection: endpoint.id, config_digest, database: database.into() }
    }
}

/// The right to use one link. Holding one while waiting for another could deadlock.
pub(super) struct Slot {
    _permits: [Option<OwnedSemaphorePermit>; 2],
}

#[derive(Clone)]
pub(crate) struct Pool {
    in_all: Arc<Semaphore>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    per_connection: HashMap<ConnectionId, Weak<Semaphore>>,
    /// Oldest first.
    idle: VecDeque<Idle>,
    tickets: u64,
}

struct Idle {
    ticket: u64,
    key: Key,
    link: Link,
}

impl Pool {
    pub(crate) fn new() -> Self {
        Self { in_all: Arc::new(Semaphore::new(BUSY_IN_ALL)), state: Arc::default() }
    }

    /// Waits for the connection's own limit first, so that a slow server holds up only its users.
    pub(super) async fn slot(&self, key: &Key) -> Slot {
        let own = self.limit_of(key.connection).acquire_owned().await.ok();
        Slot { _permits: [own, self.in_all.clone().acquire_owned().await.ok()] }
    }

    /// An idle link that still answers.
    pub(super) async fn take(&self, key: &Key) -> Option<Link> {
        loop {
            let mut link = self.remove(|idle| idle.key == *key)?;
            if let Ok(Ok(())) = tokio::time::timeout(PING_TIMEOUT, link.connection.ping()).await {
                return Some(link);
            }
        }
    }

    /// Keeps `link` for a short while.
    pub(super) fn put(&self, key: Key, link: Link) {
        let Ok(runtime) = Handle::try_current() else { return };
        let mut state = self.state();
        state.tickets += 1;
        let ticket = state.tickets;
        state.idle.push_back(Idle { ticket, key, link });
        if state.idle.len() > IDLE_IN_ALL
            && let Some(oldest) = state.idle.pop_front()
        {
            runtime.spawn(oldest.link.connection.close());
        }
        let pool = self.clone();
        runtime.spawn(async move {
            tokio::time::sleep(IDLE_TIMEOUT).await;
            if let Some(link) = pool.remove(|idle| idle.ticket == ticket) {
                // The socket is closed whether or not the goodbye gets through.
                let _ = link.connection.close().await;
            }
        });
    }

    fn remove(&self, wanted: impl Fn(&Idle) -> bool) -> Option<Link> {
        let mut state = self.state();
        let newest = state.idle.iter().rposition(wanted)?;
        state.idle.remove(newest).map(|idle| idle.link)
    }

    fn limit_of(&self, connection: ConnectionId) -> Arc<Semaphore> {
        let limits = &mut self.state().per_connection;
        limits.get(&connection).and_then(Weak::upgrade).unwrap_or_else(|| {
            let limit = Arc::new(Semaphore::new(BUSY_PER_CONNECTION));
            limits.retain(|_, limit| limit.strong_count() > 0);
            limits.insert(connection, Arc::downgrade(&limit));
            limit
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
