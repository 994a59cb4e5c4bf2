//! Mutation requests and their rehearsals.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    qr::{
        NewQrMutation, NewQrRehearsal, QrMutation, QrMutationUpdate, QrRehearsal,
        QrRehearsalRequirements,
    },
};
use keelson_qr::mutations::{self, CreateMutation, DeleteMutation, Rehearse, UpdateMutation};
use utoipa_axum::routes;

use crate::{call::Call, reply::Reply, routes::Routes, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_qr_mutation, list_qr_mutations))
        .routes(routes!(get_qr_mutation, update_qr_mutation, delete_qr_mutation))
        .routes(routes!(get_qr_rehearsal_requirements))
        .routes(routes!(rehearse_qr_mutation))
}

/// Prepare a change to a published code's destination or aliases.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests", tag = "qr",
    request_body = NewQrMutation,
    responses((status = 201, description = "Prepared, and held for review.", body = Audited<QrMutation>)),
)]
async fn create_qr_mutation(Writing(call, new): Writing<NewQrMutation>) -> Reply {
    call.run(StatusCode::CREATED, CreateMutation(call.id("workspace_id")?, new)).await
}

/// List mutation requests, newest first.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests", tag = "qr",
    params(("code_id" = Option<String>, Query, description = "Only this code's.")),
    responses((status = 200, description = "A page.", body = Page<QrMutation>)),
)]
async fn list_qr_mutations(call: Call) -> Reply {
    let filter = (call.id("workspace_id")?, call.query.get("code_id")?);
    let paging = call.query.paging()?;
    call.answer("qr", mutations::list(call.db(), &call.request, filter, &paging).await).await
}

/// Read a mutation request.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests/{id}", tag = "qr",
    responses((status = 200, description = "The request.", body = QrMutation)),
)]
async fn get_qr_mutation(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", mutations::get(call.db(), &call.request, ids).await).await
}

/// Replace a request that has not been executed. This voids an approval.
#[utoipa::path(
    put, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests/{id}", tag = "qr",
    request_body = QrMutationUpdate,
    responses((status = 200, description = "Replaced.", body = Audited<QrMutation>)),
)]
async fn update_qr_mutation(Writing(call, new): Writing<QrMutationUpdate>) -> Reply {
    call.run(StatusCode::OK, UpdateMutation(call.id("workspace_id")?, call.id("id")?, new)).await
}

/// Withdraw a request that has not been applied.
#[utoipa::path(
    delete, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests/{id}", tag = "qr",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_qr_mutation(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteMutation(call.id("workspace_id")?, call.id("id")?)).await
}

/// Read what this caller must send to rehearse a request. It changes nothing.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests/{id}/execution-rehearsal-requirements", tag = "qr",
    responses((status = 200, description = "The requirements.", body = QrRehearsalRequirements)),
)]
async fn get_qr_rehearsal_requirements(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", mutations::requirements(call.db(), &call.request, ids).await).await
}

/// Try an approved request and undo it. No code, redirect or usage changes.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/mutation-requests/{id}/execution-rehearsal", tag = "qr",
    request_body = NewQrRehearsal,
    responses((status = 200, description = "The evidence.", body = Audited<QrRehearsal>)),
)]
async fn rehearse_qr_mutation(Writing(call, new): Writing<NewQrRehearsal>) -> Reply {
    call.run(StatusCode::OK, Rehearse(call.id("workspace_id")?, call.id("id")?, new)).await
}
