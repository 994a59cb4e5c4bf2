//! The apalis worker, and the backend that feeds it.
//!
//! `apalis-postgres` acknowledges in a transaction of its own and fences by worker name only, so
//! it cannot keep the engine's promises. This backend hands apalis what the pump has claimed.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError},
    task::{Context, Poll, ready},
};

use apalis::prelude::*;
use apalis_core::{
    backend::{BackendConfig, finalize::Ephemeral},
    task::task_id::RandomId,
    worker::ext::parallelize::ParallelizeExt,
};
use tokio::sync::mpsc::UnboundedReceiver;
use tower::layer::util::Identity;

use crate::job::Job;

#[derive(Clone)]
struct Claims(Arc<Mutex<UnboundedReceiver<Job>>>);

impl Backend for Claims {
    type Task = Task<Job>;
    type Error = Infallible;

    fn poll_ready(
        &mut self,
        _: &mut Context<'_>,
        _: &WorkerContext,
    ) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn poll_next(
        &mut self,
        cx: &mut Context<'_>,
        worker: &WorkerContext,
    ) -> Poll<Option<Result<Task<Job>, Infallible>>> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(job) = ready!(jobs.poll_recv(cx)) else {
            // apalis waits to be stopped even when its backend has ended. It may be stopping already.
            let _ = worker.stop();
            return Poll::Ready(None);
        };
        let id = TaskId::from_string(job.step.lease.id.to_string());
        Poll::Ready(Some(Ok(TaskBuilder::new(job).task_id(id).build())))
    }

    fn poll_close(
        &mut self,
        _: &mut Context<'_>,
        _: &WorkerContext,
    ) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }
}

impl BackendConfig for Claims {
    type Args = Job;
    type Id = RandomId;
    type Kind = Ephemeral;
    type Config = ();
    type Layer = Identity;

    fn config(&self) -> &() {
        &()
    }

    fn middleware(&mut self, _: &mut WorkerContext) -> Identity {
        Identity::new()
    }
}

/// Runs jobs, each as a task of its own, until the pump closes the channel and the last has ended.
pub async fn run(name: String, jobs: UnboundedReceiver<Job>) {
    let claims = Claims(Arc::new(Mutex::new(jobs)));
    let monitor = Monitor::new().should_restart(|_, _| true).register(move |_| {
        WorkerBuilder::new(name.as_str())
            .backend(claims.clone())
            .parallelize(tokio::spawn)
            .build(Job::run)
    });
    if let Err(error) = monitor.run().await {
        tracing::error!(%error, "the worker runtime stopped");
    }
}
