//! Workspaces and their campaigns.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    qr::{NewQrCampaign, NewQrWorkspace, QrCampaign, QrWorkspace},
};
use keelson_qr::{
    campaigns::{self, CreateCampaign, DeleteCampaign, UpdateCampaign},
    workspaces::{self, CreateWorkspace, DeleteWorkspace, UpdateWorkspace},
};
use utoipa_axum::routes;

use crate::{call::Call, reply::Reply, routes::Routes, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_qr_workspace, list_qr_workspaces))
        .routes(routes!(get_qr_workspace, update_qr_workspace, delete_qr_workspace))
        .routes(routes!(create_qr_campaign, list_qr_campaigns))
        .routes(routes!(get_qr_campaign, update_qr_campaign, delete_qr_campaign))
}

/// Create a workspace. The account needs an active subscription to `qr`.
#[utoipa::path(
    post, path = "/v1/qr/workspaces", tag = "qr",
    request_body = NewQrWorkspace,
    responses((status = 201, description = "Created.", body = Audited<QrWorkspace>)),
)]
async fn create_qr_workspace(Writing(call, new): Writing<NewQrWorkspace>) -> Reply {
    call.run(StatusCode::CREATED, CreateWorkspace(new)).await
}

/// List workspaces, oldest first.
#[utoipa::path(
    get, path = "/v1/qr/workspaces", tag = "qr",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<QrWorkspace>)),
)]
async fn list_qr_workspaces(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer("qr", workspaces::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a workspace.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}", tag = "qr",
    responses((status = 200, description = "The workspace.", body = QrWorkspace)),
)]
async fn get_qr_workspace(call: Call) -> Reply {
    let id = call.id("workspace_id")?;
    call.answer("qr", workspaces::get(call.db(), &call.request, id).await).await
}

/// Rename or describe a workspace.
#[utoipa::path(
    put, path = "/v1/qr/workspaces/{workspace_id}", tag = "qr",
    request_body = NewQrWorkspace,
    responses((status = 200, description = "Replaced.", body = Audited<QrWorkspace>)),
)]
async fn update_qr_workspace(Writing(call, new): Writing<NewQrWorkspace>) -> Reply {
    call.run(StatusCode::OK, UpdateWorkspace(call.id("workspace_id")?, new)).await
}

/// Delete a workspace that has no codes, with its campaigns and imports.
#[utoipa::path(
    delete, path = "/v1/qr/workspaces/{workspace_id}", tag = "qr",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_qr_workspace(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteWorkspace(call.id("workspace_id")?)).await
}

/// Create a campaign.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/campaigns", tag = "qr",
    request_body = NewQrCampaign,
    responses((status = 201, description = "Created.", body = Audited<QrCampaign>)),
)]
async fn create_qr_campaign(Writing(call, new): Writing<NewQrCampaign>) -> Reply {
    call.run(StatusCode::CREATED, CreateCampaign(call.id("workspace_id")?, new)).await
}

/// List campaigns, oldest first.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/campaigns", tag = "qr",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<QrCampaign>)),
)]
async fn list_qr_campaigns(call: Call) -> Reply {
    let filter = (call.id("workspace_id")?, call.query.text("name")?);
    let paging = call.query.paging()?;
    call.answer("qr", campaigns::list(call.db(), &call.request, filter, &paging).await).await
}

/// Read a campaign.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/campaigns/{id}", tag = "qr",
    responses((status = 200, description = "The campaign.", body = QrCampaign)),
)]
async fn get_qr_campaign(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", campaigns::get(call.db(), &call.request, ids).await).await
}

/// Rename or describe a campaign.
#[utoipa::path(
    put, path = "/v1/qr/workspaces/{workspace_id}/campaigns/{id}", tag = "qr",
    request_body = NewQrCampaign,
    responses((status = 200, description = "Replaced.", body = Audited<QrCampaign>)),
)]
async fn update_qr_campaign(Writing(call, new): Writing<NewQrCampaign>) -> Reply {
    call.run(StatusCode::OK, UpdateCampaign(call.id("workspace_id")?, call.id("id")?, new)).await
}

/// Delete a campaign that has no codes.
#[utoipa::path(
    delete, path = "/v1/qr/workspaces/{workspace_id}/campaigns/{id}", tag = "qr",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_qr_campaign(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteCampaign(call.id("workspace_id")?, call.id("id")?)).await
}
