//! `/v1/deployments`.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    site::{Deployment, DeploymentFile, DeploymentUpdate, NewDeployment},
};
use keelson_sites::{
    NAME, Promote,
    deployments::{self, DeleteDeployment, UpdateDeployment, Upload},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_deployment, list_deployments))
        .routes(routes!(get_deployment, update_deployment, delete_deployment))
        .routes(routes!(list_deployment_files))
        .routes(routes!(promote_deployment))
}

/// Upload a site's files, which are then served at a preview address.
#[utoipa::path(
    post, path = "/v1/deployments", tag = "sites", request_body = NewDeployment,
    responses((status = 201, description = "Stored.", body = Audited<Deployment>)),
)]
async fn create_deployment(Writing(call, new): Writing<NewDeployment>) -> Reply {
    let upload = Upload::unpack(&call.request, new, &call.api.hosts.origins).await;
    call.run(StatusCode::CREATED, upload).await
}

/// List deployments, newest first.
#[utoipa::path(
    get, path = "/v1/deployments", tag = "sites",
    params(
        ("site_id" = Option<String>, Query, description = "Only this site's."),
        ("name" = Option<String>, Query, description = "Only those with this name."),
    ),
    responses((status = 200, description = "A page.", body = Page<Deployment>)),
)]
async fn list_deployments(call: Call) -> Reply {
    let filter = (call.query.get("site_id")?, call.query.text("name")?);
    let (origins, paging) = (&call.api.hosts.origins, call.query.paging()?);
    let page = deployments::list(call.db(), &call.request, origins, filter, &paging).await;
    call.answer(NAME, page).await
}

/// Read a deployment.
#[utoipa::path(
    get, path = "/v1/deployments/{id}", tag = "sites",
    responses((status = 200, description = "The deployment.", body = Deployment)),
)]
async fn get_deployment(call: Call) -> Reply {
    let (id, origins) = (call.id("id")?, &call.api.hosts.origins);
    let found = deployments::get(&mut *call.db().read().await?, &call.request, origins, id).await;
    call.answer(NAME, found).await
}

/// Set whether a deployment's promotion is asked for. Its files never change.
#[utoipa::path(
    put, path = "/v1/deployments/{id}", tag = "sites", request_body = DeploymentUpdate,
    responses((status = 200, description = "Set.", body = Audited<Deployment>)),
)]
async fn update_deployment(Writing(call, update): Writing<DeploymentUpdate>) -> Reply {
    let command = UpdateDeployment(call.id("id")?, update, &call.api.hosts.origins);
    call.run(StatusCode::OK, command).await
}

/// Delete a deployment that is not in production.
#[utoipa::path(
    delete, path = "/v1/deployments/{id}", tag = "sites",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_deployment(Writing(call, _): Writing) -> Reply {
    let command = DeleteDeployment(call.id("id")?, &call.api.hosts.origins);
    call.run(StatusCode::NO_CONTENT, command).await
}

/// List a deployment's files, by path.
#[utoipa::path(
    get, path = "/v1/deployments/{id}/files", tag = "sites",
    responses((status = 200, description = "A page.", body = Page<DeploymentFile>)),
)]
async fn list_deployment_files(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    call.answer(NAME, deployments::files(call.db(), &call.request, id, &paging).await).await
}

/// Ask for a deployment to be put into production, in place of any earlier request for it.
#[utoipa::path(
    post, path = "/v1/deployments/{id}/promotion", tag = "sites",
    responses((status = 201, description = "Prepared, and held for review.", body = Audited<Deployment>)),
)]
async fn promote_deployment(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::CREATED, Promote(call.id("id")?, &call.api.hosts.origins)).await
}
