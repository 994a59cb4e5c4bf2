//! `/v1/operations`.

use std::time::Duration;

use axum::http::StatusCode;
use futures_util::future::BoxFuture;
use keelson_access::{Command, Written};
use keelson_model::{
    activity::Activity,
    audit::Audited,
    operation::{Operation, Status},
    page::Page,
    review::{Gated, Packet},
    submission::{Decision, Recovery, Submission},
};
use keelson_operations::{
    Cancel, Decide, Recover, Retry, Submit,
    read::{self, Filter},
};
use keelson_store::Result;
use utoipa_axum::routes;

use super::{Routes, StartedOrHeld, Wait};
use crate::{
    call::Call,
    reply::Reply,
    writing::{Writer, Writing},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(submit_operation, list_operations))
        .routes(routes!(get_activity))
        .routes(routes!(get_operation))
        .routes(routes!(list_children))
        .routes(routes!(cancel_operation))
        .routes(routes!(retry_operation))
        .routes(routes!(recover_operation))
        .routes(routes!(approve_operation))
        .routes(routes!(reject_operation))
}

/// Runs a command that starts or steers an operation, and waits for it as `?wait=` asks.
async fn run_and_wait(
    call: &Writer,
    status: StatusCode,
    command: impl Command<Output = Operation>,
) -> Reply {
    let longest = call.query.wait(0.0)?;
    wait_and_reply(call, status, call.write(command).await?, longest).await
}

/// Answers 202 with an operation that started, or 201 with the packet that holds it for review.
pub(super) async fn started_or_held(
    call: &Writer,
    written: Written<Gated<Operation>>,
    longest: Duration,
) -> Reply {
    let Written { result, audit_event_id, replayed } = written;
    match result {
        Gated::Started(result) => {
            let written = Written { result, audit_event_id, replayed };
            wait_and_reply(call, StatusCode::ACCEPTED, written, longest).await
        }
        Gated::Held(packet) => {
            call.reply(StatusCode::CREATED, Written { result: *packet, audit_event_id, replayed })
        }
    }
}

async fn wait_and_reply(
    call: &Writer,
    status: StatusCode,
    mut written: Written<Operation>,
    longest: Duration,
) -> Reply {
    if !call.is_dry_run() {
        written.result = settled(call, written.result, longest).await?;
    }
    call.reply(status, written)
}

fn settled(
    call: &Call,
    operation: Operation,
    longest: Duration,
) -> BoxFuture<'_, Result<Operation>> {
    Box::pin(read::settled(
        call.db(),
        &call.api.finder,
        operation,
        longest,
        call.api.stop.cancelled(),
    ))
}

/// Submit one operation, or a graph of them.
#[utoipa::path(
    post, path = "/v1/operations", tag = "operations", request_body = Submission, params(Wait),
    responses(
        (status = 200, description = "A dry run: what would have happened.", body = StartedOrHeld),
        (status = 201, description = "Held for review.", body = Audited<Packet>),
        (status = 202, description = "Committed, and on its way.", body = Audited<Operation>),
    ),
)]
async fn submit_operation(Writing(call, submission): Writing<Submission>) -> Reply {
    let longest = call.query.wait(0.0)?;
    let submit = Submit(submission, call.api.backlog.clone(), call.api.targets.kinds);
    let written = call.api.submissions.write(&call.request, &call.options, submit).await?;
    started_or_held(&call, written, longest).await
}

/// List operations, newest first.
#[utoipa::path(
    get, path = "/v1/operations", tag = "operations",
    params(
        ("status" = Option<Status>, Query, description = "Only this status."),
        ("kind" = Option<String>, Query, description = "Only this kind."),
        ("search" = Option<String>, Query, description = "Only those with this text in their name or kind, in either case."),
        ("parent_id" = Option<String>, Query, description = "Only this operation's children."),
        ("root_id" = Option<String>, Query, description = "Only this graph."),
        ("label" = Option<Vec<String>>, Query, description = "`key=value`, or `key` for any value."),
        ("top_level" = Option<bool>, Query, description = "Only those without a parent."),
    ),
    responses((status = 200, description = "A page.", body = Page<Operation>)),
)]
async fn list_operations(call: Call) -> Reply {
    let label = |text: &str| match text.split_once('=') {
        Some((key, value)) => (key.to_owned(), Some(value.to_owned())),
        None => (text.to_owned(), None),
    };
    let filter = Filter {
        status: call.query.get("status")?,
        kind: call.query.get("kind")?,
        search: call.query.get("search")?,
        parent_id: call.query.get("parent_id")?,
        root_id: call.query.get("root_id")?,
        labels: call.query.all("label").map(label).collect(),
        top_level: call.query.flag("top_level")?,
        ..Filter::default()
    };
    call.answer(
        "operations",
        read::list(call.db(), &call.request, filter, &call.query.paging()?).await,
    )
    .await
}

/// Count the operations that are queued, and those that ended in each minute of the last hour.
#[utoipa::path(
    get, path = "/v1/activity", tag = "operations",
    responses((status = 200, description = "The counts.", body = Activity)),
)]
async fn get_activity(call: Call) -> Reply {
    call.answer("operations", read::activity(call.db(), &call.request).await).await
}

/// Read an operation.
#[utoipa::path(
    get, path = "/v1/operations/{id}", tag = "operations", params(Wait),
    responses((status = 200, description = "The operation.", body = Operation)),
)]
async fn get_operation(call: Call) -> Reply {
    let (id, longest) = (call.id("id")?, call.query.wait(0.0)?);
    let operation = async {
        let operation = read::get(call.db(), &call.request, id).await?;
        settled(&call, operation, longest).await
    };
    call.answer("operations", operation.await).await
}

/// List an operation's children, in the order submitted.
#[utoipa::path(
    get, path = "/v1/operations/{id}/children", tag = "operations",
    params(("status" = Option<Status>, Query, description = "Only this status.")),
    responses((status = 200, description = "A page.", body = Page<Operation>)),
)]
async fn list_children(call: Call) -> Reply {
    let (id, status, paging) = (call.id("id")?, call.query.get("status")?, call.query.paging()?);
    call.answer("operations", read::children(call.db(), &call.request, id, status, &paging).await)
        .await
}

/// Stop an operation and its descendants.
#[utoipa::path(
    post, path = "/v1/operations/{id}/cancel", tag = "operations", params(Wait),
    responses((status = 202, description = "Asked to stop.", body = Audited<Operation>)),
)]
async fn cancel_operation(Writing(call, _): Writing) -> Reply {
    run_and_wait(&call, StatusCode::ACCEPTED, Cancel(call.id("id")?, &call.api.stewards)).await
}

/// Rerun what failed, was skipped or was cancelled.
#[utoipa::path(
    post, path = "/v1/operations/{id}/retry", tag = "operations", params(Wait),
    responses((status = 202, description = "Reopened.", body = Audited<Operation>)),
)]
async fn retry_operation(Writing(call, _): Writing) -> Reply {
    run_and_wait(&call, StatusCode::ACCEPTED, Retry(call.id("id")?, &call.api.stewards)).await
}

/// Resolve an operation that needs attention.
#[utoipa::path(
    post, path = "/v1/operations/{id}/recover", tag = "operations", request_body = Recovery, params(Wait),
    responses((status = 202, description = "Resolved, and on its way.", body = Audited<Operation>)),
)]
async fn recover_operation(Writing(call, recovery): Writing<Recovery>) -> Reply {
    run_and_wait(&call, StatusCode::ACCEPTED, Recover(call.id("id")?, recovery, &call.api.stewards))
        .await
}

/// Approve an `approval`, which then succeeds.
#[utoipa::path(
    post, path = "/v1/operations/{id}/approve", tag = "operations", request_body = Decision,
    responses((status = 200, description = "Decided.", body = Audited<Operation>)),
)]
async fn approve_operation(Writing(call, decision): Writing<Decision>) -> Reply {
    call.run(StatusCode::OK, Decide { id: call.id("id")?, approved: true, decision }).await
}

/// Reject an `approval`, which then fails.
#[utoipa::path(
    post, path = "/v1/operations/{id}/reject", tag = "operations", request_body = Decision,
    responses((status = 200, description = "Decided.", body = Audited<Operation>)),
)]
async fn reject_operation(Writing(call, decision): Writing<Decision>) -> Reply {
    call.run(StatusCode::OK, Decide { id: call.id("id")?, approved: false, decision }).await
}
