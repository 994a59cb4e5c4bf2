//! `/v1/workers`, for operators.

use axum::http::StatusCode;
use keelson_model::{audit::Audited, page::Page, worker::Worker};
use keelson_operations::workers::{self, SetDraining};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_workers))
        .routes(routes!(drain_worker))
        .routes(routes!(resume_worker))
}

/// List the live workers, oldest first.
#[utoipa::path(
    get, path = "/v1/workers", tag = "workers",
    responses((status = 200, description = "A page.", body = Page<Worker>)),
)]
async fn list_workers(call: Call) -> Reply {
    call.answer("workers", workers::list(call.db(), &call.request, &call.query.paging()?).await)
        .await
}

/// Give a worker no new work. What it is running finishes, however long that takes.
#[utoipa::path(
    post, path = "/v1/workers/{id}/drain", tag = "workers",
    responses((status = 200, description = "Draining.", body = Audited<Worker>)),
)]
async fn drain_worker(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, SetDraining(call.id("id")?, true)).await
}

/// Give a drained worker work again.
#[utoipa::path(
    post, path = "/v1/workers/{id}/resume", tag = "workers",
    responses((status = 200, description = "Resumed.", body = Audited<Worker>)),
)]
async fn resume_worker(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, SetDraining(call.id("id")?, false)).await
}
