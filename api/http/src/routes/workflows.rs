//! `/v1/workflows`, and the map of resources.

use axum::http::StatusCode;
use keelson_model::{
    Code, Problem,
    audit::Audited,
    page::Page,
    workflow::{
        NewWorkflow, ResourceMapping, Workflow, WorkflowResource, WorkflowUpdate, WorkflowVersion,
    },
};
use keelson_workflows::{
    definitions::{self, CreateWorkflow, DeleteWorkflow, UpdateWorkflow},
    resources::{self, MapResource, UnmapResource},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_workflow, list_workflows))
        .routes(routes!(get_workflow, update_workflow, delete_workflow))
        .routes(routes!(list_workflow_versions))
        .routes(routes!(get_workflow_version))
        .routes(routes!(map_workflow_resource, list_workflow_resources))
        .routes(routes!(get_workflow_resource, delete_workflow_resource))
}

/// Store a workflow in Amazon States Language. A dry run validates it.
#[utoipa::path(
    post, path = "/v1/workflows", tag = "workflows", request_body = NewWorkflow,
    responses((status = 201, description = "Stored.", body = Audited<Workflow>)),
)]
async fn create_workflow(Writing(call, new): Writing<NewWorkflow>) -> Reply {
    call.run(StatusCode::CREATED, CreateWorkflow(new, call.api.host)).await
}

/// List workflows, oldest first, without their definitions.
#[utoipa::path(
    get, path = "/v1/workflows", tag = "workflows",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Workflow>)),
)]
async fn list_workflows(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer("workflows", definitions::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a workflow, with its latest definition.
#[utoipa::path(
    get, path = "/v1/workflows/{id}", tag = "workflows",
    responses((status = 200, description = "The workflow.", body = Workflow)),
)]
async fn get_workflow(call: Call) -> Reply {
    call.answer("workflows", definitions::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Store the next version. Runs under way keep theirs.
#[utoipa::path(
    put, path = "/v1/workflows/{id}", tag = "workflows", request_body = WorkflowUpdate,
    responses((status = 200, description = "Changed.", body = Audited<Workflow>)),
)]
async fn update_workflow(Writing(call, update): Writing<WorkflowUpdate>) -> Reply {
    call.run(StatusCode::OK, UpdateWorkflow(call.id("id")?, update, call.api.host)).await
}

/// Delete a workflow. Its runs go on.
#[utoipa::path(
    delete, path = "/v1/workflows/{id}", tag = "workflows",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_workflow(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteWorkflow(call.id("id")?)).await
}

/// List versions, newest first, without their definitions.
#[utoipa::path(
    get, path = "/v1/workflows/{id}/versions", tag = "workflows",
    responses((status = 200, description = "A page.", body = Page<WorkflowVersion>)),
)]
async fn list_workflow_versions(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    call.answer("workflows", definitions::versions(call.db(), &call.request, id, &paging).await)
        .await
}

/// Read one version.
#[utoipa::path(
    get, path = "/v1/workflows/{id}/versions/{version}", tag = "workflows",
    responses((status = 200, description = "The version.", body = WorkflowVersion)),
)]
async fn get_workflow_version(call: Call) -> Reply {
    let unknown = |_| Problem::new(Code::NotFound, "a version is a whole number");
    let (id, version) = (call.id("id")?, call.segment("version").parse().map_err(unknown)?);
    call.answer("workflows", definitions::version(call.db(), &call.request, id, version).await)
        .await
}

/// Send the tasks that name an ARN to a URL or a queue, in place of any earlier mapping.
#[utoipa::path(
    post, path = "/v1/workflows/resources", tag = "workflows", request_body = ResourceMapping,
    responses((status = 200, description = "Mapped.", body = Audited<WorkflowResource>)),
)]
async fn map_workflow_resource(Writing(call, mapping): Writing<ResourceMapping>) -> Reply {
    call.run(StatusCode::OK, MapResource(mapping)).await
}

/// List the mappings, oldest first.
#[utoipa::path(
    get, path = "/v1/workflows/resources", tag = "workflows",
    responses((status = 200, description = "A page.", body = Page<WorkflowResource>)),
)]
async fn list_workflow_resources(call: Call) -> Reply {
    let paging = call.query.paging()?;
    call.answer("workflows", resources::list(call.db(), &call.request, &paging).await).await
}

/// Read a mapping.
#[utoipa::path(
    get, path = "/v1/workflows/resources/{id}", tag = "workflows",
    responses((status = 200, description = "The mapping.", body = WorkflowResource)),
)]
async fn get_workflow_resource(call: Call) -> Reply {
    call.answer("workflows", resources::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Remove a mapping.
#[utoipa::path(
    delete, path = "/v1/workflows/resources/{id}", tag = "workflows",
    responses((status = 204, description = "Removed.")),
)]
async fn delete_workflow_resource(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, UnmapResource(call.id("id")?)).await
}
