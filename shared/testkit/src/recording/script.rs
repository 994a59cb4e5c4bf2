//! Faults that a test scripts for requests still to come.

use std::sync::Arc;

use tokio::sync::watch;

use super::RecordingServer;
use super::message::Reply;
use crate::eventually;

#[derive(Clone)]
pub(super) enum Fault {
    Reply(Reply),
    DropBefore,
    DropAfter,
    HoldBefore(Hold),
    HoldAfter(Hold),
}

pub(super) struct Rule {
    pub method: String,
    pub path_prefix: String,
    pub remaining: usize,
    pub fault: Fault,
}

/// Chooses what happens to the next matching requests. Scripts are used up in the order given.
#[must_use = "nothing is scripted until a fault is chosen"]
pub struct Script<'a> {
    pub(super) server: &'a RecordingServer,
    pub(super) method: &'a str,
    pub(super) path_prefix: &'a str,
    pub(super) times: usize,
}

impl Script<'_> {
    /// Applies to this many requests instead of one. `usize::MAX` is all of them.
    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    /// Answers with `reply` and leaves the store alone.
    pub fn reply(self, reply: Reply) {
        self.add(Fault::Reply(reply));
    }

    /// Closes the connection without performing the request or answering.
    pub fn drop_before(self) {
        self.add(Fault::DropBefore);
    }

    /// Performs the request, then closes the connection without answering.
    pub fn drop_after(self) {
        self.add(Fault::DropAfter);
    }

    /// Holds the request and performs it on release, even if its sender has gone by then.
    pub fn hold_before(self) -> Gate {
        self.hold(Fault::HoldBefore)
    }

    /// Performs the request and holds back the answer.
    pub fn hold_after(self) -> Gate {
        self.hold(Fault::HoldAfter)
    }

    fn hold(self, fault: fn(Hold) -> Fault) -> Gate {
        let hold = Hold(Arc::new(watch::Sender::new(GateState::default())));
        self.add(fault(hold.clone()));
        Gate(hold)
    }

    fn add(self, fault: Fault) {
        self.server.state().rules.push(Rule {
            method: self.method.to_owned(),
            path_prefix: self.path_prefix.to_owned(),
            remaining: self.times,
            fault,
        });
    }
}

#[derive(Default)]
struct GateState {
    arrived: usize,
    open: bool,
}

/// The server's side of a gate.
#[derive(Clone)]
pub(super) struct Hold(Arc<watch::Sender<GateState>>);

impl Hold {
    pub async fn pass(&self) {
        self.0.send_modify(|state| state.arrived += 1);
        self.0.subscribe().wait_for(|state| state.open).await.expect("we hold the sender");
    }
}

/// Holds requests until it is released or dropped.
#[must_use = "dropping a gate releases it"]
pub struct Gate(Hold);

impl Gate {
    /// Waits until `count` requests have reached the gate.
    pub async fn wait_for(&self, count: usize) {
        let what = format!("{count} request(s) to reach the gate");
        eventually(&what, async || (self.0.0.borrow().arrived >= count).then_some(())).await;
    }

    /// Lets through the requests that are held, and any later ones.
    pub fn release(&self) {
        self.0.0.send_modify(|state| state.open = true);
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.release();
    }
}
