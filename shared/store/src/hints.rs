//! Hints that something changed. They cut latency; every watcher also polls.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use keelson_model::id::OperationId;
use tokio::sync::{Notify, watch};

/// How often a watcher looks for itself when no hint comes.
pub const POLL: Duration = Duration::from_millis(200);

/// What changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    /// The queue has new rows.
    Work,
    /// A timer was set.
    Timer,
    /// A running operation was asked to stop.
    Stop,
    /// Something happened in the graph with this root.
    Graph(OperationId),
}

/// Where hints meet their watchers in this process, and wait to be relayed to others.
#[derive(Default)]
pub(crate) struct Hub {
    watchers: Mutex<HashMap<Hint, watch::Sender<()>>>,
    relaying: AtomicBool,
    outgoing: Mutex<HashSet<Hint>>,
    outgoing_ready: Notify,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hub {
    pub(crate) fn watch(self: &Arc<Self>, hint: Hint) -> Watch {
        let receiver = lock(&self.watchers).entry(hint).or_default().subscribe();
        Watch { hub: self.clone(), hint, receiver: Some(receiver) }
    }

    pub(crate) fn publish(&self, hints: &[Hint]) {
        if hints.is_empty() {
            return;
        }
        self.deliver(hints.iter().copied());
        if self.relaying.load(Ordering::Relaxed) {
            lock(&self.outgoing).extend(hints);
            self.outgoing_ready.notify_one();
        }
    }

    pub(crate) fn deliver(&self, hints: impl Iterator<Item = Hint>) {
        let watchers = lock(&self.watchers);
        for sender in hints.filter_map(|hint| watchers.get(&hint)) {
            sender.send_replace(());
        }
    }

    /// Waits for hints to relay, and takes all that have gathered.
    pub(crate) async fn take_outgoing(&self) -> Vec<Hint> {
        self.relaying.store(true, Ordering::Relaxed);
        self.outgoing_ready.notified().await;
        lock(&self.outgoing).drain().collect()
    }
}

/// A subscription to one hint. It holds no connection.
pub struct Watch {
    hub: Arc<Hub>,
    hint: Hint,
    receiver: Option<watch::Receiver<()>>,
}

impl Watch {
    /// Returns once the hint has come since the last call.
    pub async fn hinted(&mut self) {
        if let Some(receiver) = &mut self.receiver {
            // The hub keeps the sender for as long as a receiver lives.
            let _ = receiver.changed().await;
        }
    }

    /// Returns on the hint, or after `longest` without it.
    pub async fn hinted_or_after(&mut self, longest: Duration) {
        let _ = tokio::time::timeout(longest, self.hinted()).await;
    }

    /// Whether the hint has come since the last call, without waiting.
    pub fn take(&mut self) -> bool {
        self.receiver.as_mut().is_some_and(|receiver| receiver.borrow_and_update().has_changed())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut watchers = lock(&self.hub.watchers);
        self.receiver = None;
        if watchers.get(&self.hint).is_some_and(|sender| sender.is_closed()) {
            watchers.remove(&self.hint);
        }
    }
}
