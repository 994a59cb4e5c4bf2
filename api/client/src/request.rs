//! One request: building it, sending it until it is answered, and reading the answer.

use std::fmt::Display;
use std::sync::atomic::Ordering;
use std::time::Duration;

use keelson_model::audit::Audited;
use keelson_model::id::{AuditEventId, RequestId};
use keelson_model::page::Page;
use keelson_model::review::Gated;
use keelson_model::{Code, Problem, limits, name, record};
use reqwest::header::{CONTENT_TYPE, LOCATION, RETRY_AFTER};
use reqwest::{Method, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::client::Client;
use crate::error::{Error, root_cause};
use crate::retry::{Retries, retry_after};

/// Twice the longest `?wait=`.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(120);
const IDEMPOTENCY_KEY: &str = "idempotency-key";

/// A request that is being put together.
#[derive(Clone)]
#[must_use = "a request does nothing until it is sent"]
pub struct Request<'a> {
    pub(crate) client: &'a Client,
    method: Method,
    path: String,
    query: Vec<(&'static str, String)>,
    headers: Vec<(&'static str, String)>,
    body: Option<Result<Vec<u8>, String>>,
}

/// A failed attempt.
pub(crate) struct Setback {
    pub error: Error,
    pub retry_after: Option<Duration>,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self { error, retry_after: None }
    }
}

struct Answer {
    status: u16,
    request_id: Option<RequestId>,
    body: Vec<u8>,
}

impl<'a> Request<'a> {
    pub(crate) fn new(client: &'a Client, method: Method, path: String) -> Self {
        let request =
            Self { client, method, path, query: Vec::new(), headers: Vec::new(), body: None };
        request.query_if("account_id", client.account)
    }

    /// Adds a query parameter.
    pub fn query(mut self, name: &'static str, value: impl Display) -> Self {
        self.query.push((name, value.to_string()));
        self
    }

    /// Adds a query parameter if there is a value for it.
    pub fn query_if(self, name: &'static str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.query(name, value),
            None => self,
        }
    }

    /// Sets `?wait=`, cut to the longest that the server allows.
    pub fn wait(self, wait: Duration) -> Self {
        self.query("wait", wait.as_secs_f64().ceil().min(limits::WAIT_SECONDS))
    }

    /// Sets a header.
    pub fn header(self, name: &'static str, value: impl Display) -> Self {
        let mut request = self.without_header(name);
        request.headers.push((name, value.to_string()));
        request
    }

    fn without_header(mut self, name: &str) -> Self {
        self.headers.retain(|(set, _)| !set.eq_ignore_ascii_case(name));
        self
    }

    /// Requires the resource to be at `revision` still.
    pub fn if_match(self, revision: i64) -> Self {
        self.header("if-match", record::etag(revision))
    }

    /// Uses the caller's key, so that a later process can repeat the request safely.
    pub fn idempotency_key(self, key: impl Display) -> Self {
        self.header(IDEMPOTENCY_KEY, key)
    }

    /// Sends no key: for a request that is harmless to repeat and whose reply is never stored.
    pub fn without_idempotency_key(self) -> Self {
        self.without_header(IDEMPOTENCY_KEY)
    }

    /// Sets the JSON body.
    pub fn json(self, body: &impl Serialize) -> Self {
        let body = Some(serde_json::to_vec(body).map_err(|error| error.to_string()));
        Self { body, ..self }.header(CONTENT_TYPE.as_str(), "application/json")
    }

    /// Sends the request and reads the reply as a `T`.
    pub async fn send<T: DeserializeOwned>(self) -> Result<T, Error> {
        self.read(&self.exchange().await?)
    }

    /// Sends the request, and reads the reply and its `Request-Id`.
    pub async fn send_traced<T: DeserializeOwned>(self) -> Result<(T, Option<RequestId>), Error> {
        let answer = self.exchange().await?;
        Ok((self.read(&answer)?, answer.request_id))
    }

    /// Sends a write, and reads the resource and the audit event in its reply.
    pub async fn send_audited<T: DeserializeOwned>(self) -> Result<Audited<T>, Error> {
        let answer = self.exchange().await?;
        self.audited(&answer, self.read(&answer)?)
    }

    /// Sends a write that is either started, or held for review.
    pub async fn send_gated<T: DeserializeOwned>(self) -> Result<Audited<Gated<T>>, Error> {
        let answer = self.exchange().await?;
        // Routes differ in their statuses, and a dry run answers 200 either way.
        let held = self.read(&answer).map(Gated::Held);
        let result = held.or_else(|_| self.read(&answer).map(Gated::Started))?;
        self.audited(&answer, result)
    }

    // The audit event is read in a pass of its own, because floats do not survive `flatten`.
    fn audited<T>(&self, answer: &Answer, result: T) -> Result<Audited<T>, Error> {
        #[derive(Deserialize)]
        struct Audit {
            audit_event_id: Option<AuditEventId>,
            #[serde(default)]
            dry_run: bool,
        }
        let Audit { audit_event_id, dry_run } = self.read(answer)?;
        Ok(Audited { result, audit_event_id, dry_run })
    }

    /// Sends a request whose reply has no body worth reading.
    pub async fn send_empty(self) -> Result<(), Error> {
        self.exchange().await.map(drop)
    }

    /// Sends a request whose reply is a small file.
    pub async fn send_bytes(self) -> Result<Vec<u8>, Error> {
        Ok(self.exchange().await?.body)
    }

    /// Reads a list, page after page, up to `most` items. The cursor is set if more remain.
    pub async fn list<T: DeserializeOwned>(self, most: usize) -> Result<Page<T>, Error> {
        self.list_from(None, most).await
    }

    /// Reads a list as [`Request::list`] does, from an earlier page's `cursor`.
    pub async fn list_from<T: DeserializeOwned>(
        self,
        cursor: Option<String>,
        most: usize,
    ) -> Result<Page<T>, Error> {
        let mut all = Page { items: Vec::new(), next_cursor: cursor };
        while all.items.len() < most {
            let limit = (most - all.items.len()).min(limits::LARGEST_PAGE as usize);
            let request = self.clone().query("limit", limit).query_if("cursor", all.next_cursor);
            let page: Page<T> = request.send().await?;
            // A feed gives a cursor even at its end, for what may come later.
            let exhausted = page.items.is_empty() || page.next_cursor.is_none();
            all.items.extend(page.items);
            all.next_cursor = page.next_cursor;
            if exhausted {
                break;
            }
        }
        Ok(all)
    }

    /// Reads every item of a list.
    pub async fn all<T: DeserializeOwned>(self) -> Result<Vec<T>, Error> {
        Ok(self.list(usize::MAX).await?.items)
    }

    /// Reads the first item of a list, if it has any.
    pub async fn first<T: DeserializeOwned>(self) -> Result<Option<T>, Error> {
        Ok(self.list(1).await?.items.pop())
    }

    async fn exchange(&self) -> Result<Answer, Error> {
        let mut retries = Retries::within(self.client.patience);
        let mut unanswered = None;
        loop {
            let Setback { error, retry_after } = match self.attempt().await {
                Ok(answer) => return Ok(answer),
                Err(setback) => setback,
            };
            if unanswered.is_some() && self.method == Method::DELETE && error.is(Code::NotFound) {
                // The attempt whose answer was lost did the deleting.
                return Ok(Answer { status: 204, request_id: None, body: Vec::new() });
            }
            let unreachable = matches!(error, Error::Unreachable { .. });
            let nobody_there = unreachable
                && unanswered.is_none()
                && !self.client.has_answered.load(Ordering::Relaxed);
            match retries.next_pause(retry_after) {
                Some(pause) if error.is_transient() && !nobody_there => {
                    tokio::time::sleep(pause).await;
                }
                // "Unreachable" would hide that an earlier attempt may have taken effect.
                _ => return Err(unanswered.filter(|_| unreachable).unwrap_or(error)),
            }
            if matches!(error, Error::NoAnswer { .. }) {
                unanswered = Some(error);
            }
        }
    }

    async fn attempt(&self) -> Result<Answer, Setback> {
        let response = self.open(Some(ANSWER_TIMEOUT)).await?;
        let status = response.status().as_u16();
        let request_id =
            response.headers().get("request-id").and_then(|id| id.to_str().ok()?.parse().ok());
        let body = response.bytes().await.map_err(|error| self.transport(&error))?;
        Ok(Answer { status, request_id, body: body.into() })
    }

    /// Sends the request once, and returns a successful response with its body unread.
    pub(crate) async fn open(&self, timeout: Option<Duration>) -> Result<Response, Setback> {
        let url = format!("{}{}", self.client.url(), self.path);
        let mut request = self.client.http.request(self.method.clone(), url).query(&self.query);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        if let Some(body) = self.body.clone() {
            request = request.body(checked_body(body)?);
        }
        if let Some(timeout) = timeout {
            request = request.timeout(timeout);
        }
        let response = match (&self.client.transport, request.build()) {
            (Some(transport), Ok(request)) => Ok(transport.send(request).await),
            (None, Ok(request)) => self.client.http.execute(request).await,
            (_, Err(error)) => Err(error),
        };
        let response = response.map_err(|error| self.transport(&error))?;
        self.client.has_answered.store(true, Ordering::Relaxed);
        if response.status().is_success() {
            Ok(response)
        } else {
            Err(self.refusal(response).await)
        }
    }

    async fn refusal(&self, response: Response) -> Setback {
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let retry_after = header(RETRY_AFTER).and_then(retry_after);
        let redirect = header(LOCATION).map(|to| format!("it redirects to {}", name::excerpt(to)));
        let status = response.status().as_u16();
        let body = response.bytes().await.unwrap_or_default();
        let error = match serde_json::from_slice::<Problem>(&body) {
            Ok(problem) => Error::Problem(Box::new(problem)),
            Err(_) => self.unexpected(status, redirect.unwrap_or_else(|| describe(&body))),
        };
        Setback { error, retry_after }
    }

    fn read<T: DeserializeOwned>(&self, answer: &Answer) -> Result<T, Error> {
        serde_json::from_slice(&answer.body).map_err(|error| {
            let detail = format!("cannot read the reply to {} {}: {error}", self.method, self.path);
            self.unexpected(answer.status, detail)
        })
    }

    pub(crate) fn unexpected(&self, status: u16, detail: String) -> Error {
        Error::Unexpected { url: self.client.url().to_owned(), status, detail }
    }

    pub(crate) fn transport(&self, error: &reqwest::Error) -> Error {
        let (url, cause) = (self.client.url().to_owned(), root_cause(error));
        if error.is_builder() {
            Error::Settings(format!("cannot make the request: {cause}"))
        } else if error.is_connect() {
            Error::Unreachable { url, cause }
        } else {
            Error::NoAnswer { url, cause }
        }
    }
}

/// A server hangs up on an oversized body, which would look like an outage and be retried.
fn checked_body(body: Result<Vec<u8>, String>) -> Result<Vec<u8>, Error> {
    let body = body.map_err(Error::Settings)?;
    if body.len() > limits::BODY_BYTES {
        let message = format!("the request is larger than {} MiB", limits::BODY_BYTES >> 20);
        return Err(Error::Problem(Box::new(Problem::new(Code::PayloadTooLarge, message))));
    }
    Ok(body)
}

fn describe(body: &[u8]) -> String {
    match String::from_utf8_lossy(body).trim() {
        "" => "it has no body".to_owned(),
        text => name::excerpt(text),
    }
}
