//! `/v1/queues`.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    operation::Operation,
    page::Page,
    queue::{NewQueue, Queue, QueueLimits, QueueRedrive, Redriven},
};
use keelson_operations::{
    RedriveQueue,
    queues::{self, CreateQueue, DeleteQueue, SetQueue, Setting},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_queue, list_queues))
        .routes(routes!(get_queue, limit_queue, delete_queue))
        .routes(routes!(pause_queue))
        .routes(routes!(resume_queue))
        .routes(routes!(list_dead_letters))
        .routes(routes!(redrive_queue))
}

/// Declare a queue. One that needs no limits can simply be used.
#[utoipa::path(
    post, path = "/v1/queues", tag = "queues", request_body = NewQueue,
    responses((status = 201, description = "Declared.", body = Audited<Queue>)),
)]
async fn create_queue(Writing(call, queue): Writing<NewQueue>) -> Reply {
    call.run(StatusCode::CREATED, CreateQueue(queue)).await
}

/// List queues, by name.
#[utoipa::path(
    get, path = "/v1/queues", tag = "queues",
    responses((status = 200, description = "A page.", body = Page<Queue>)),
)]
async fn list_queues(call: Call) -> Reply {
    call.answer("queues", queues::list(call.db(), &call.request, &call.query.paging()?).await).await
}

/// Read a queue's limits and depth.
#[utoipa::path(
    get, path = "/v1/queues/{name}", tag = "queues",
    responses((status = 200, description = "The queue.", body = Queue)),
)]
async fn get_queue(call: Call) -> Reply {
    call.answer("queues", queues::get(call.db(), &call.request, call.segment("name")).await).await
}

/// Replace a queue's limits, declaring it if need be.
#[utoipa::path(
    put, path = "/v1/queues/{name}", tag = "queues", request_body = QueueLimits,
    responses((status = 200, description = "Replaced.", body = Audited<Queue>)),
)]
async fn limit_queue(Writing(call, limits): Writing<QueueLimits>) -> Reply {
    call.run(StatusCode::OK, SetQueue(call.segment("name"), Setting::Limits(&limits))).await
}

/// Delete an idle queue's settings.
#[utoipa::path(
    delete, path = "/v1/queues/{name}", tag = "queues",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_queue(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteQueue(call.segment("name"))).await
}

/// Stop handing out a queue's work. What is running finishes.
#[utoipa::path(
    post, path = "/v1/queues/{name}/pause", tag = "queues",
    responses((status = 200, description = "Paused.", body = Audited<Queue>)),
)]
async fn pause_queue(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, SetQueue(call.segment("name"), Setting::Paused(true))).await
}

/// Hand out a queue's work again.
#[utoipa::path(
    post, path = "/v1/queues/{name}/resume", tag = "queues",
    responses((status = 200, description = "Resumed.", body = Audited<Queue>)),
)]
async fn resume_queue(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, SetQueue(call.segment("name"), Setting::Paused(false))).await
}

/// List a queue's tasks that have failed for good or need attention, newest first.
#[utoipa::path(
    get, path = "/v1/queues/{name}/dead-letters", tag = "queues",
    responses((status = 200, description = "A page.", body = Page<Operation>)),
)]
async fn list_dead_letters(call: Call) -> Reply {
    let (name, paging) = (call.segment("name"), call.query.paging()?);
    call.answer("queues", queues::dead_letters(call.db(), &call.request, name, &paging).await).await
}

/// Run a page of a queue's dead letters again: retry each failed graph, and recover each stuck task.
#[utoipa::path(
    post, path = "/v1/queues/{name}/redrive", tag = "queues", request_body = QueueRedrive,
    responses((status = 200, description = "What became of each.", body = Audited<Redriven>)),
)]
async fn redrive_queue(Writing(call, page): Writing<QueueRedrive>) -> Reply {
    call.run(StatusCode::OK, RedriveQueue(call.segment("name"), page, &call.api.stewards)).await
}
