//! Reads operations on behalf of a caller.

use std::time::Duration;

use keelson_access::{Caller, Request};
use keelson_engine::read::{self, EventReader};
pub use keelson_engine::read::{Filter, Finder};
use keelson_model::{
    activity::Activity,
    id::OperationId,
    operation::{Event, Operation, Status},
    page::Page,
    scope::Right,
};
use keelson_store::{Db, Hint, POLL, Result, Watch, paging::Paging};

/// Refuses unless `caller` has `right` on the operation. Whoever started work may always follow
/// and steer it, so a token that can apply a blueprint can also watch the apply.
pub(crate) fn require(caller: &Caller, right: Right, operation: &Operation) -> Result<()> {
    if operation.actor_id == caller.id {
        return Ok(());
    }
    caller.require_in(operation.record.account_id, right, &operation.kind)
}

/// One operation.
pub async fn get(db: &Db, request: &Request, id: OperationId) -> Result<Operation> {
    let operation = read::find(&mut *db.read().await?, &request.reach(), id).await?;
    require(&request.caller, Right::OperationsRead, &operation)?;
    Ok(operation)
}

/// `operation` once it has ended or needs attention, or as it is when `longest` has passed or
/// `give_up` completes.
pub async fn settled(
    db: &Db,
    finder: &Finder,
    operation: Operation,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Result<Operation> {
    if longest.is_zero() || operation.status.is_settled() {
        return Ok(operation);
    }
    let account = operation.record.account_id;
    let now = || finder.find(account, operation.id);
    let look = || async { Ok(Some(now().await?).filter(|now| now.status.is_settled())) };
    let settled = tokio::select! {
        found = read::until_settled(db, account, (operation.root_id, operation.id), longest, look) => found?,
        () = give_up => None,
    };
    if let Some(settled) = settled {
        return Ok(settled);
    }
    match now().await {
        // A submission was accepted, and an outage since then must not read as a refusal.
        Err(error) if error.is_outage() => Ok(operation),
        now => now,
    }
}

/// The account's operations, newest first.
pub async fn list(
    db: &Db,
    request: &Request,
    mut filter: Filter,
    paging: &Paging,
) -> Result<Page<Operation>> {
    let patterns = request.caller.patterns(Right::OperationsRead)?;
    filter.kinds_like =
        Some(patterns).filter(|patterns| !patterns.iter().any(|pattern| pattern == "%"));
    read::list(&mut *db.read().await?, request.account()?, &filter, paging).await
}

/// How the account's work is going, for the kinds that the caller may read.
pub async fn activity(db: &Db, request: &Request) -> Result<Activity> {
    let kinds = request.caller.patterns(Right::OperationsRead)?;
    read::activity(db, request.account()?, &kinds).await
}

/// An operation's children, in the order submitted.
pub async fn children(
    db: &Db,
    request: &Request,
    id: OperationId,
    status: Option<Status>,
    paging: &Paging,
) -> Result<Page<Operation>> {
    let parent = get(db, request, id).await?;
    read::children(&mut *db.read().await?, &parent, status, paging).await
}

/// The events of an operation and its descendants, oldest first.
pub async fn events(
    db: &Db,
    request: &Request,
    id: OperationId,
    paging: &Paging,
) -> Result<Page<Event>> {
    EventReader::new(db, &get(db, request, id).await?, paging).await?.next(db).await
}

/// Follows an operation's events as they happen. It holds no connection while it waits.
pub struct Follower {
    db: Db,
    operation: Operation,
    events: EventReader,
    watch: Watch,
    finished: bool,
}

impl Follower {
    /// Starts after the cursor in `paging`, and returns the events that are there already.
    pub async fn start(
        db: &Db,
        request: &Request,
        id: OperationId,
        paging: Paging,
    ) -> Result<(Self, Vec<Event>)> {
        let operation = get(db, request, id).await?;
        let watch = db.watch(Hint::Graph(operation.root_id));
        let events = EventReader::new(db, &operation, &paging).await?;
        let mut follower = Self { db: db.clone(), operation, events, watch, finished: false };
        let first = follower.look().await?;
        Ok((follower, first))
    }

    /// The next events, perhaps none. `None` once the operation has ended or needs attention and
    /// all its events have been given.
    pub async fn next(&mut self) -> Result<Option<Vec<Event>>> {
        if self.finished {
            return Ok(None);
        }
        let events = self.look().await?;
        if events.is_empty() && !self.finished {
            self.watch.hinted_or_after(POLL).await;
        }
        Ok(Some(events))
    }

    async fn look(&mut self) -> Result<Vec<Event>> {
        // The status is read first, so the events read after it include those that led to it.
        let status =
            read::status(&self.db, self.operation.record.account_id, self.operation.id).await?;
        let page = self.events.next(&self.db).await?;
        self.finished = status.is_settled() && page.next_cursor.is_none();
        Ok(page.items)
    }
}
