//! An HTTP server that records requests, stores objects and fails on cue.

mod listener;
mod message;
mod script;
mod store;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tokio::task::JoinHandle;

pub use self::message::{RecordedRequest, Reply};
use self::script::{Fault, Rule};
pub use self::script::{Gate, Script};
use self::store::Store;
use crate::eventually;

/// A real HTTP server on loopback, run by the test's own runtime.
///
/// Unless a fault is scripted with [`Self::on`], it is a REST store. `POST /x` answers 201 with
/// the body's fields plus `id` (`obj-1`, `obj-2`, …) and `server_version`. `GET`, `PUT`, `PATCH`
/// and `DELETE` work on `/x/ID`. Anything else is 404.
///
/// Wherever a method is matched, `"*"` is any method.
pub struct RecordingServer {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct State {
    requests: Vec<RecordedRequest>,
    rules: Vec<Rule>,
    store: Store,
}

impl State {
    /// Records a request and takes the fault that is scripted for it.
    fn record(&mut self, request: &RecordedRequest) -> Option<Fault> {
        self.requests.push(request.clone());
        let mut live = self.rules.iter_mut().filter(|rule| rule.remaining > 0);
        let rule = live.find(|rule| request.matches(&rule.method, &rule.path_prefix))?;
        rule.remaining -= 1;
        Some(rule.fault.clone())
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl RecordingServer {
    /// Starts a server with an empty store on a free port.
    pub async fn start() -> Self {
        let state = Arc::<Mutex<State>>::default();
        let (address, serve) = listener::bind(state.clone()).await;
        Self { address, state, task: tokio::spawn(serve) }
    }

    /// `http://127.0.0.1:PORT`, with no slash at the end.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// From now on, a repeated `Idempotency-Key` gets the first reply and creates nothing.
    pub fn honour_idempotency_keys(&self) {
        self.state().store.replies.get_or_insert_default();
    }

    /// Scripts a fault for the next request with this method and path prefix.
    pub fn on<'a>(&'a self, method: &'a str, path_prefix: &'a str) -> Script<'a> {
        Script { server: self, method, path_prefix, times: 1 }
    }

    /// Forgets the faults that are not used up yet.
    pub fn clear_faults(&self) {
        self.state().rules.clear();
    }

    /// Every request so far, in order of arrival.
    pub fn requests(&self) -> Vec<RecordedRequest> {
        self.state().requests.clone()
    }

    /// The requests so far with this method and path prefix.
    pub fn requests_to(&self, method: &str, path_prefix: &str) -> Vec<RecordedRequest> {
        let state = self.state();
        state
            .requests
            .iter()
            .filter(|request| request.matches(method, path_prefix))
            .cloned()
            .collect()
    }

    /// Waits until at least `count` such requests have arrived, and returns them.
    pub async fn wait_for_requests(
        &self,
        method: &str,
        path_prefix: &str,
        count: usize,
    ) -> Vec<RecordedRequest> {
        let what = format!("{count} request(s) to {method} {path_prefix}");
        let enough = |requests: &Vec<RecordedRequest>| requests.len() >= count;
        eventually(&what, async || Some(self.requests_to(method, path_prefix)).filter(enough)).await
    }

    /// The objects of a collection such as `/users`, oldest first.
    pub fn objects(&self, collection: &str) -> Vec<Value> {
        self.state().store.list(collection)
    }

    /// One object, if it exists.
    pub fn object(&self, collection: &str, id: &str) -> Option<Value> {
        self.state().store.get_mut(&format!("{collection}/{id}")).cloned()
    }

    /// Adds an object without a request, and returns its new ID.
    pub fn insert(&self, collection: &str, object: Value) -> String {
        let Value::Object(fields) = object else { panic!("{object} is not an object") };
        self.state().store.insert(collection, fields).0
    }

    /// Changes an object without a request. Panics if it does not exist.
    pub fn edit(&self, collection: &str, id: &str, change: impl FnOnce(&mut Value)) {
        let path = format!("{collection}/{id}");
        change(self.state().store.get_mut(&path).unwrap_or_else(|| panic!("no object at {path}")));
    }

    /// Removes an object without a request, and returns it. Panics if it does not exist.
    pub fn remove(&self, collection: &str, id: &str) -> Value {
        let path = format!("{collection}/{id}");
        self.state().store.remove(&path).unwrap_or_else(|| panic!("no object at {path}"))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl Drop for RecordingServer {
    fn drop(&mut self) {
        self.task.abort();
    }
}
