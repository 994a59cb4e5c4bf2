//! Runs operations: the apalis runtime over the engine's queue.
//!
//! A worker is four loops. The `pump` trades results for new work, apalis runs what the pump
//! claims, `tenure` heartbeats, and the engine's timer loop fires what is due.
//!
//! Invariant: a handler is polled only while its worker's lease is known to hold.

mod job;
mod pump;
mod runtime;
mod tenure;

use std::{sync::Arc, time::Duration};

use keelson_engine::{
    Handlers,
    fleet::{self, Member},
    timers,
};
use keelson_store::{Db, within};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::{pump::Pump, tenure::Tenure};

/// How a worker behaves.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Its host and process, for people.
    pub name: String,
    /// The queues that it serves; `None` for all.
    pub queues: Option<Vec<String>>,
    /// How many operations it runs at once.
    pub slots: usize,
    /// How often it heartbeats.
    pub heartbeat: Duration,
    /// How long it stays alive without a heartbeat.
    pub lease: Duration,
    /// How long its steps may go on after `stop` before they are handed back.
    pub drain: Duration,
}

/// Runs a worker until `stop`, then drains it.
pub async fn run(db: Db, handlers: Handlers, settings: Settings, stop: CancellationToken) {
    let member = Arc::new(Member::new(&db, settings.name.clone(), settings.lease, handlers));
    tracing::info!(worker_id = %member.id, slots = settings.slots, "worker started");
    let tenure = Arc::new(Tenure::default());
    let (jobs, claimed) = mpsc::unbounded_channel();
    let drained = CancellationToken::new();

    // Each loop is a task of its own, so that a busy one cannot make a heartbeat late.
    let heartbeats = tenure.clone().keep(member.clone(), settings.heartbeat, drained.clone());
    let heartbeats = tokio::spawn(heartbeats);
    let timers =
        tokio::spawn(timers::run(db.clone(), fleet::idle_limit(settings.lease), stop.clone()));
    let runtime = tokio::spawn(runtime::run(member.id.to_string(), claimed));

    let end_heartbeats = drained.drop_guard();
    Pump::new(&db, member.clone(), tenure, settings, jobs).run(stop).await;
    drop(end_heartbeats);

    let _ = tokio::join!(heartbeats, timers, runtime);
    if let Err(error) = within(member.lease / 2, member.leave()).await {
        tracing::warn!(%error, "could not leave the fleet; the lease will run out instead");
    }
    tracing::info!(worker_id = %member.id, "worker stopped");
}
