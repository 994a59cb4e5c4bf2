//! Heartbeats, and the worker's own reckoning of how long its leases are safe.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use keelson_engine::fleet::Member;
use keelson_store::within;
use tokio::{sync::Notify, time::Instant};
use tokio_util::sync::CancellationToken;

/// The part of a lease that the worker relies on. The rest is margin for clocks that differ.
const SAFE_PART: f64 = 0.9;
/// How soon a failed heartbeat is tried again.
const RETRY: Duration = Duration::from_millis(200);

/// An unbroken run of heartbeats. Once it has lapsed it stays lapsed, because its work may have
/// gone to another worker.
pub struct Term(Mutex<Instant>);

impl Term {
    fn end(&self) -> MutexGuard<'_, Instant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn holds(&self) -> bool {
        let end = self.end();
        Instant::now() < *end
    }

    /// Returns once the term has lapsed.
    pub async fn lapsed(&self) {
        while self.holds() {
            let end = *self.end();
            tokio::time::sleep_until(end).await;
        }
    }

    fn extend(&self, until: Instant) -> bool {
        let mut end = self.end();
        let holds = Instant::now() < *end;
        if holds {
            *end = until;
        }
        holds
    }
}

/// The worker's current term.
#[derive(Default)]
pub struct Tenure {
    term: Mutex<Option<Arc<Term>>>,
    /// Signalled when a term begins.
    pub began: Notify,
}

impl Tenure {
    /// The term that holds now, if one does.
    pub fn term(&self) -> Option<Arc<Term>> {
        let term = self.term.lock().unwrap_or_else(PoisonError::into_inner).clone();
        term.filter(|term| term.holds())
    }

    /// Heartbeats until `stop`.
    pub async fn keep(
        self: Arc<Self>,
        member: Arc<Member>,
        every: Duration,
        stop: CancellationToken,
    ) {
        let mut failing = false;
        while !stop.is_cancelled() {
            // The database starts the lease later than this, so reckoning from here errs safely.
            let sent = Instant::now();
            let error = within(member.lease / 2, member.heartbeat()).await.err();
            match &error {
                None => self.renew(sent + member.lease.mul_f64(SAFE_PART)),
                Some(error) if !failing => tracing::warn!(%error,  "heartbeats are failing"),
                Some(_) => {}
            }
            if failing && error.is_none() {
                tracing::info!("heartbeats are back");
            }
            failing = error.is_some();
            let next = if failing { Instant::now() + RETRY } else { sent + every };
            stop.run_until_cancelled(tokio::time::sleep_until(next)).await;
        }
    }

    fn renew(&self, until: Instant) {
        let mut term = self.term.lock().unwrap_or_else(PoisonError::into_inner);
        if !term.as_ref().is_some_and(|term| term.extend(until)) {
            *term = Some(Arc::new(Term(Mutex::new(until))));
            self.began.notify_one();
        }
    }
}
