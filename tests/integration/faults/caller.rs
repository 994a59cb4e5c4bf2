//! A client that does as the docs advise: it repeats a request, under the same key, at whichever
//! API answers.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    time::{Duration, Instant},
};

use keelson_testkit::unique;
use reqwest::{Method, RequestBuilder};
use serde_json::Value;
use tokio::time::sleep;

use crate::harness::{Api, text};

/// Only a run that fails reaches it.
const PATIENCE: Duration = Duration::from_secs(180);
const PAUSE: Duration = Duration::from_millis(100);

/// The body of a success, or else the problem.
type Answer = Result<Value, Value>;

pub struct Caller {
    api: Api,
    urls: RefCell<BTreeSet<String>>,
    turn: Cell<usize>,
    /// How many requests had to be sent again.
    pub repeats: Cell<usize>,
    /// How many reports and decisions were refused as too late.
    pub defeats: Cell<usize>,
}

impl Caller {
    pub fn new(api: &Api) -> Self {
        let urls = RefCell::new(BTreeSet::from([api.url.clone()]));
        Self {
            api: api.clone(),
            urls,
            turn: Cell::new(0),
            repeats: Cell::new(0),
            defeats: Cell::new(0),
        }
    }

    pub fn learn(&self, url: &str) {
        self.urls.borrow_mut().insert(url.into());
    }

    /// The port of an API that has gone may be given to any other program.
    pub fn forget(&self, url: &str) {
        self.urls.borrow_mut().remove(url);
    }

    pub async fn get(&self, path: &str) -> Value {
        let answer = self.insist(path, |api| api.request(Method::GET, path)).await;
        answer.unwrap_or_else(|problem| panic!("{path} was refused: {problem:#}"))
    }

    /// Posts, on condition that `unchanged` still has the revision that it shows.
    pub async fn post(&self, path: &str, unchanged: Option<&Value>, body: &Value) -> Value {
        let answer = self.send(Method::POST, path, unchanged, body).await;
        answer.unwrap_or_else(|problem| panic!("{path} was refused: {problem:#}"))
    }

    /// Posts what somebody else may have beaten it to. `None` if it is refused with `code`.
    pub async fn contend(&self, path: &str, body: &Value, code: &str) -> Option<Value> {
        let note_defeat = |problem: &Value| {
            assert_eq!(problem["code"], code, "{path} was refused: {problem:#}");
            self.defeats.set(self.defeats.get() + 1);
        };
        self.send(Method::POST, path, None, body).await.inspect_err(note_defeat).ok()
    }

    pub async fn send(
        &self,
        method: Method,
        path: &str,
        unchanged: Option<&Value>,
        body: &Value,
    ) -> Answer {
        let key = unique("key");
        self.insist(path, |api| {
            let request = api.request(method.clone(), path).header("idempotency-key", &key);
            match unchanged {
                Some(seen) => request.header("if-match", format!("\"{}\"", seen["revision"])),
                None => request,
            }
            .json(body)
        })
        .await
    }

    /// The plan or operation once its status is none of `passing`.
    pub async fn outlast(&self, resource: &Value, passing: &[&str]) -> Value {
        let began = Instant::now();
        loop {
            let now = self.get(text(&resource["import_path"])).await;
            if !passing.contains(&text(&now["status"])) {
                return now;
            }
            assert!(began.elapsed() < PATIENCE, "it is stuck: {now:#}");
            sleep(PAUSE).await;
        }
    }

    /// The operation once it has ended. Attention passes, because the operator sees to it.
    pub async fn ended(&self, operation: &Value) -> Value {
        self.outlast(operation, &["waiting", "queued", "running", "needs_attention"]).await
    }

    fn next_api(&self) -> Option<Api> {
        let (urls, turn) = (self.urls.borrow(), self.turn.replace(self.turn.get() + 1));
        urls.iter().nth(turn.checked_rem(urls.len())?).map(|url| self.api.at(url))
    }

    async fn insist(&self, path: &str, request: impl Fn(&Api) -> RequestBuilder) -> Answer {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            // Short at first, to get away from a frozen API; longer later, to let a slow one finish.
            let timeout = Duration::from_secs(2) + began.elapsed() / 2;
            if let Some(api) = self.next_api()
                && let Ok(response) = request(&api).timeout(timeout).send().await
                && let status = response.status()
                && !status.is_server_error()
                && status != 429
                && let Ok(body) = response.json::<Value>().await
            {
                return if status.is_success() { Ok(body) } else { Err(body) };
            }
            self.repeats.set(self.repeats.get() + 1);
            sleep(PAUSE).await;
        }
        panic!("no API answered {path}");
    }
}
