//! The interface that each kind of operation implements, and the registry of them.

use std::{any::Any, collections::HashMap, sync::Arc, time::Duration};

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use keelson_model::{Timestamp, id::OperationId, limits, operation::OperationError};
use keelson_store::{Error, Result, Tx};
use serde_json::value::RawValue;

use crate::{Director, Step};

/// What a handler returns: JSON of at most 1 MiB.
pub type Output = Box<RawValue>;

/// What a cancel does to an attempt in flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnCancel {
    /// The handler's future is dropped.
    Interrupt,
    /// The handler goes on, and looks at [`Step::stop`] where it is safe to give up.
    Finish,
}

/// Runs one kind of operation.
#[async_trait]
pub trait Handler: Send + Sync + 'static {
    /// A row of the subject's own, to be written in the commit that records the outcome.
    type Record: Send + Sync + 'static;

    /// The kind.
    const KIND: &'static str;
    /// What a cancel does.
    const ON_CANCEL: OnCancel = OnCancel::Interrupt;

    /// Makes one attempt. It may be dropped at any `await`, and it may be run again.
    ///
    /// What is pushed on `records` is committed with the outcome, whatever that is, provided that
    /// the lease still holds.
    async fn run(&self, step: &Step, records: &mut Vec<Self::Record>) -> Result<Output, Failure>;

    /// Writes the records of a whole batch of outcomes. It makes no network call.
    async fn commit(&self, _tx: &mut Tx, _records: &[&Self::Record]) -> Result<()> {
        Ok(())
    }

    /// As [`commit`](Self::commit), for a kind whose results add to their graphs or end them.
    async fn direct(&self, tx: &mut Tx, records: &[&Self::Record], _: Director<'_>) -> Result<()> {
        self.commit(tx, records).await
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Disposition {
    Retry { after: Option<Duration> },
    Fatal,
    Cancelled,
    Interrupted,
    Follow { operation: Option<OperationId>, until: Option<Timestamp> },
}

/// Why an attempt did not succeed, and so what happens next.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What callers are shown.
    pub error: OperationError,
    pub(crate) disposition: Disposition,
}

impl Failure {
    fn new(disposition: Disposition, code: &str, message: impl AsRef<str>) -> Self {
        Self { error: OperationError::new(code, message), disposition }
    }

    /// Another attempt would fail the same way.
    pub fn fatal(code: &str, message: impl AsRef<str>) -> Self {
        Self::new(Disposition::Fatal, code, message)
    }

    /// Another attempt may succeed, no sooner than `after`.
    pub fn retryable(code: &str, message: impl AsRef<str>, after: Option<Duration>) -> Self {
        Self::new(Disposition::Retry { after }, code, message)
    }

    /// The handler gave up because it was asked to.
    pub fn cancelled() -> Self {
        Self::new(Disposition::Cancelled, "cancelled", "the operation was cancelled")
    }

    /// Not done yet: run the step again once `operation` has ended. Meanwhile it holds its locks
    /// and no worker, and the attempt does not count. `operation` must have been submitted with
    /// this step as its [`follower`](crate::NewOperation::follower).
    pub fn following(operation: OperationId) -> Self {
        Self::pausing(Some(operation), None)
    }

    /// As [`following`](Self::following), but it also runs again at `until`, or when it is
    /// [nudged](crate::nudge).
    pub fn pausing(operation: Option<OperationId>, until: Option<Timestamp>) -> Self {
        Self::new(Disposition::Follow { operation, until }, "following", "it waits")
    }

    /// Whether it is only a pause.
    pub fn is_pause(&self) -> bool {
        matches!(self.disposition, Disposition::Follow { .. })
    }

    /// Whether it uses up an attempt, unlike a pause or an interruption.
    pub fn counts(&self) -> bool {
        !self.is_pause() && !matches!(self.disposition, Disposition::Interrupted)
    }

    /// The attempt ran out of time.
    pub fn timeout(seconds: Option<f64>) -> Self {
        let message = format!("not finished after {} s", seconds.unwrap_or_default());
        Self::retryable("timeout", message, None)
    }

    /// Keelson itself got in the way, so the attempt does not count.
    pub(crate) fn interrupted(code: &str, message: impl AsRef<str>) -> Self {
        Self::new(Disposition::Interrupted, code, message)
    }

    /// The output cannot be stored.
    pub fn output_too_large() -> Self {
        let message = format!(
            "the output is over the limit of 1 MiB ({} bytes); return a reference to it instead",
            limits::PAYLOAD_BYTES
        );
        Self::fatal("output_too_large", message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(problem) => Self::fatal(&problem.code, &problem.message),
            error if error.is_passing() => {
                Self::interrupted("database_unavailable", error.to_string())
            }
            error => Self::fatal("internal", error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Error::from(error).into()
    }
}

/// One attempt's records, whatever their type.
pub struct Records(Box<dyn Any + Send + Sync>);

/// A [`Handler`] with its record type erased, as a worker holds it.
#[async_trait]
pub trait Attempt: Send + Sync {
    /// What a cancel does.
    fn on_cancel(&self) -> OnCancel;

    /// An empty list of this handler's records.
    fn no_records(&self) -> Records;

    /// See [`Handler::run`].
    fn run<'a>(
        &'a self,
        step: &'a Step,
        records: &'a mut Records,
    ) -> BoxFuture<'a, Result<Output, Failure>>;

    /// See [`Handler::direct`].
    async fn record(&self, tx: &mut Tx, batch: &[&Records], director: Director<'_>) -> Result<()>;
}

#[async_trait]
impl<H: Handler> Attempt for H {
    fn on_cancel(&self) -> OnCancel {
        H::ON_CANCEL
    }

    fn no_records(&self) -> Records {
        Records(Box::new(Vec::<H::Record>::new()))
    }

    fn run<'a>(
        &'a self,
        step: &'a Step,
        records: &'a mut Records,
    ) -> BoxFuture<'a, Result<Output, Failure>> {
        let records =
            records.0.downcast_mut().expect("records come from this handler's no_records");
        Handler::run(self, step, records)
    }

    async fn record(&self, tx: &mut Tx, batch: &[&Records], director: Director<'_>) -> Result<()> {
        let lists = batch.iter().filter_map(|records| records.0.downcast_ref::<Vec<H::Record>>());
        let records: Vec<_> = lists.flatten().collect();
        if records.is_empty() {
            return Ok(());
        }
        self.direct(tx, &records, director).await
    }
}

/// The kinds that a worker can run. It leaves other kinds for a worker that knows them.
#[derive(Clone, Default)]
pub struct Handlers(HashMap<&'static str, Arc<dyn Attempt>>);

impl Handlers {
    /// Adds a handler.
    pub fn add<H: Handler>(&mut self, handler: H) {
        self.0.insert(H::KIND, Arc::new(handler));
    }

    /// The handler of `kind`.
    pub fn get(&self, kind: &str) -> Option<&Arc<dyn Attempt>> {
        self.0.get(kind)
    }

    pub(crate) fn kinds(&self) -> Vec<&'static str> {
        self.0.keys().copied().collect()
    }
}
