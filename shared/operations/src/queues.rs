//! Declares, limits, pauses and reads queues on behalf of a caller.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
pub use keelson_engine::queues::Setting;
use keelson_engine::{queues, read};
use keelson_model::{
    Code, Problem,
    id::AccountId,
    name,
    operation::Operation,
    page::Page,
    queue::{NewQueue, Queue, QueueLimits},
    scope::Right,
};
use keelson_store::{Db, Result, paging::Paging};

pub(crate) const SERVICE: &str = "queues";

/// The account in which the caller has `right` on the queue `name`.
pub(crate) fn authorize(request: &Request, right: Right, name: &str) -> Result<AccountId> {
    name::check(name).map_err(|message| Problem::fault("/name", message))?;
    request.caller.require(right, name)?;
    request.account()
}

/// One queue.
pub async fn get(db: &Db, request: &Request, name: &str) -> Result<Queue> {
    queues::find(&mut *db.read().await?, authorize(request, Right::QueuesRead, name)?, name).await
}

/// The queues that the caller may read, by name.
pub async fn list(db: &Db, request: &Request, paging: &Paging) -> Result<Page<Queue>> {
    let patterns = request.caller.patterns(Right::QueuesRead)?;
    queues::list(&mut *db.read().await?, request.account()?, &patterns, paging).await
}

/// A queue's tasks that have failed for good or need attention, newest first.
pub async fn dead_letters(
    db: &Db,
    request: &Request,
    name: &str,
    paging: &Paging,
) -> Result<Page<Operation>> {
    let queue = get(db, request, name).await?;
    let filter = read::Filter { dead_letters_of: Some(queue.name), ..read::Filter::default() };
    crate::read::list(db, request, filter, paging).await
}

async fn reply(
    write: &mut Write<'_>,
    account: AccountId,
    name: &str,
    note: &str,
) -> Result<Change<Queue>> {
    let queue = queues::find(&mut write.tx, account, name).await?;
    Ok(Change::new(account, queue.id, queue).noting(note))
}

/// Declares a queue that does not exist yet.
pub struct CreateQueue(pub NewQueue);

#[async_trait]
impl Command for CreateQueue {
    type Output = Queue;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "queue.create";
    const RIGHT: Option<Right> = Some(Right::QueuesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Queue>> {
        let NewQueue { ref name, concurrency, rate_per_second, lease_seconds } = self.0;
        let account = authorize(write.request, Right::QueuesWrite, name)?;
        if !queues::declare(&mut write.tx, account, name).await? {
            let taken = Problem::new(Code::AlreadyExists, format!("the queue `{name}` exists"));
            return Err(taken.remedy(format!("Change it with PUT /v1/queues/{name}.")).into());
        }
        let limits = QueueLimits { concurrency, rate_per_second, lease_seconds };
        queues::set(&mut write.tx, account, name, &Setting::Limits(&limits)).await?;
        reply(write, account, name, name).await
    }
}

/// Changes a queue's limits or its pause, declaring it if need be.
pub struct SetQueue<'a>(pub &'a str, pub Setting<'a>);

#[async_trait]
impl Command for SetQueue<'_> {
    type Output = Queue;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "queue.set";
    const RIGHT: Option<Right> = Some(Right::QueuesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Queue>> {
        let Self(name, setting) = self;
        let account = authorize(write.request, Right::QueuesWrite, name)?;
        queues::hold(&mut write.tx, account, name).await?;
        let was = queues::set(&mut write.tx, account, name, setting).await?;
        write.honour_if_match(was)?;
        let what = match setting {
            Setting::Limits(_) => "limited",
            Setting::Paused(true) => "paused",
            Setting::Paused(false) => "resumed",
        };
        reply(write, account, name, &format!("{name} {what}")).await
    }
}

/// Deletes a queue that is idle.
pub struct DeleteQueue<'a>(pub &'a str);

#[async_trait]
impl Command for DeleteQueue<'_> {
    type Output = Queue;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "queue.delete";
    const RIGHT: Option<Right> = Some(Right::QueuesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Queue>> {
        let account = authorize(write.request, Right::QueuesWrite, self.0)?;
        let queue = queues::find_locked(&mut write.tx, account, self.0).await?;
        write.honour_if_match(queue.record.revision)?;
        if queue.depth + queue.running > 0 {
            let message =
                format!("the queue has {} queued and {} running", queue.depth, queue.running);
            return Err(Problem::new(Code::InUse, message)
                .remedy("Let them end, or cancel them.")
                .into());
        }
        queues::forget(&mut write.tx, account, self.0).await?;
        Ok(Change::new(account, queue.id, queue).noting(self.0))
    }
}
