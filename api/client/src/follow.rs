//! Follows an operation's events across broken connections and server restarts.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::time::Duration;

use keelson_model::id::OperationId;
use keelson_model::operation::{self, Event, Operation, Status};
use reqwest::Response;
use tokio::time::{sleep, timeout};

use crate::client::Client;
use crate::error::Error;
use crate::request::{Request, Setback};
use crate::retry::Retries;
use crate::sse::{Message, Parser};

/// A connection that is silent for this long may be dead. Opening another costs little.
const SILENCE: Duration = Duration::from_secs(45);
/// Keeps a server that closes every stream at once from being hammered.
const REOPEN_PAUSE: Duration = Duration::from_millis(200);
/// An outage may last this many times the client's patience: five minutes by default.
const PATIENCE_FACTOR: u32 = 10;

/// What a [`Follower`] has to report.
#[derive(Debug)]
pub enum Update {
    /// Something happened to the operation or a descendant.
    Event(Event),
    /// The server went away, and the follower is trying again. Given once for each outage.
    Interrupted(Error),
    /// The operation has ended or needs attention, and all its events have been given.
    Settled(Box<Operation>),
}

/// Gives each event of an operation once, in order, from the beginning.
pub struct Follower<'a> {
    client: &'a Client,
    id: OperationId,
    stream: Option<(Response, Parser)>,
    received: VecDeque<Message>,
    cursor: Option<String>,
    /// The operation's status, by the events given so far.
    status: Option<Status>,
    /// Whether the operation had settled before the current stream was opened.
    draining: bool,
    outage: Option<Retries>,
    pause: Duration,
}

impl<'a> Follower<'a> {
    pub(crate) fn new(client: &'a Client, id: OperationId) -> Self {
        Self {
            client,
            id,
            stream: None,
            received: VecDeque::new(),
            cursor: None,
            status: None,
            draining: false,
            outage: None,
            pause: Duration::ZERO,
        }
    }

    /// Waits for the next update. [`Update::Settled`] is the last.
    pub async fn next(&mut self) -> Result<Update, Error> {
        loop {
            if let Some(message) = self.received.pop_front() {
                return self.deliver(message).map(Update::Event);
            }
            match self.receive().await {
                Ok(Some(operation)) => return Ok(Update::Settled(Box::new(operation))),
                Ok(None) => {}
                Err(setback) => {
                    if let Some(update) = self.endure(setback)? {
                        return Ok(update);
                    }
                }
            }
        }
    }

    fn deliver(&mut self, message: Message) -> Result<Event, Error> {
        let event: Event = serde_json::from_str(&message.data).map_err(|error| {
            self.request().unexpected(200, format!("cannot read an event: {error}"))
        })?;
        self.cursor = Some(message.id.unwrap_or_else(|| event.cursor.clone()));
        if event.operation_id == self.id {
            self.status = Some(event.status);
        }
        Ok(event)
    }

    /// Takes one step: opens the stream, reads from it, or finds out why it closed.
    async fn receive(&mut self) -> Result<Option<Operation>, Setback> {
        let Some((mut response, mut parser)) = self.stream.take() else {
            sleep(std::mem::replace(&mut self.pause, REOPEN_PAUSE)).await;
            let opened = timeout(SILENCE, self.request().open(None)).await.map_err(|_| {
                Error::NoAnswer { url: self.client.url().to_owned(), cause: "timed out".into() }
            })?;
            self.stream = Some((opened?, Parser::default()));
            return Ok(None);
        };
        let Ok(chunk) = timeout(SILENCE, response.chunk()).await else {
            self.outage = None;
            return Ok(None);
        };
        match chunk.map_err(|error| self.request().transport(&error))? {
            Some(bytes) => {
                self.outage = None;
                self.received.extend(parser.feed(&bytes));
                self.stream = Some((response, parser));
                Ok(None)
            }
            None => Ok(self.after_close().await?),
        }
    }

    /// A server that is shutting down closes its streams too, so a close alone proves nothing.
    async fn after_close(&mut self) -> Result<Option<Operation>, Error> {
        let impatient = self.client.clone().with_patience(Duration::ZERO);
        let operation = impatient.operation(self.id).await?;
        let settled = operation.status.is_settled();
        let complete = self.draining || self.status == Some(operation.status);
        self.draining = settled;
        Ok((settled && complete).then_some(operation))
    }

    fn endure(&mut self, setback: Setback) -> Result<Option<Update>, Error> {
        let Setback { error, retry_after } = setback;
        let is_new = self.outage.is_none();
        let patience = self.client.patience.saturating_mul(PATIENCE_FACTOR);
        let pause = self.outage.get_or_insert(Retries::within(patience)).next_pause(retry_after);
        match pause {
            Some(pause)
                if error.is_transient() && self.client.has_answered.load(Ordering::Relaxed) =>
            {
                self.pause = pause;
                Ok(is_new.then_some(Update::Interrupted(error)))
            }
            _ => Err(error),
        }
    }

    fn request(&self) -> Request<'a> {
        let path = format!("{}/events", operation::path(self.id));
        let request = self.client.get(path).header("accept", "text/event-stream");
        match &self.cursor {
            Some(cursor) => request.header("last-event-id", cursor),
            None => request,
        }
    }
}
