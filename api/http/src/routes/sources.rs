//! `/v1/staged-blueprints` and `/v1/git-sources`.

use axum::http::StatusCode;
use keelson_live::sources::{
    Stage, Unstage,
    git::{self, CreateGitSource, DeleteGitSource, UpdateGitSource},
    staged,
};
use keelson_model::{
    audit::Audited,
    page::Page,
    source::{GitSource, NewGitSource, Staged, Upload},
};
use utoipa_axum::routes;

use super::{IfMatch, Routes};
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(stage_blueprint, list_staged_blueprints))
        .routes(routes!(get_staged_blueprint, delete_staged_blueprint))
        .routes(routes!(create_git_source, list_git_sources))
        .routes(routes!(get_git_source, update_git_source, delete_git_source))
}

/// Upload a blueprint without running it.
#[utoipa::path(
    post, path = "/v1/staged-blueprints", tag = "live", request_body = Upload,
    responses((status = 201, description = "Staged.", body = Audited<Staged>)),
)]
async fn stage_blueprint(Writing(call, upload): Writing<Upload>) -> Reply {
    call.run(StatusCode::CREATED, Stage(upload)).await
}

/// List what uploads, the folder and git sources offer, oldest first.
#[utoipa::path(
    get, path = "/v1/staged-blueprints", tag = "live",
    responses((status = 200, description = "A page.", body = Page<Staged>)),
)]
async fn list_staged_blueprints(call: Call) -> Reply {
    let paging = call.query.paging()?;
    call.answer("blueprints", staged::list(call.db(), &call.request, &paging).await).await
}

/// Read a staged blueprint.
#[utoipa::path(
    get, path = "/v1/staged-blueprints/{id}", tag = "live",
    responses((status = 200, description = "The staged blueprint.", body = Staged)),
)]
async fn get_staged_blueprint(call: Call) -> Reply {
    call.answer("blueprints", staged::find(call.db(), &call.request, call.id("id")?).await).await
}

/// Delete an upload.
#[utoipa::path(
    delete, path = "/v1/staged-blueprints/{id}", tag = "live",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_staged_blueprint(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, Unstage(call.id("id")?)).await
}

/// Poll a git repository for blueprints, which run with the caller's permissions.
#[utoipa::path(
    post, path = "/v1/git-sources", tag = "live", request_body = NewGitSource,
    responses((status = 201, description = "Created.", body = Audited<GitSource>)),
)]
async fn create_git_source(Writing(call, source): Writing<NewGitSource>) -> Reply {
    call.run(StatusCode::CREATED, CreateGitSource(source)).await
}

/// List the account's git sources, oldest first.
#[utoipa::path(
    get, path = "/v1/git-sources", tag = "live",
    responses((status = 200, description = "A page.", body = Page<GitSource>)),
)]
async fn list_git_sources(call: Call) -> Reply {
    let paging = call.query.paging()?;
    call.answer("blueprints", git::list(call.db(), &call.request, &paging).await).await
}

/// Read a git source, with the outcome of its last poll.
#[utoipa::path(
    get, path = "/v1/git-sources/{id}", tag = "live",
    responses((status = 200, description = "The git source.", body = GitSource)),
)]
async fn get_git_source(call: Call) -> Reply {
    call.answer("blueprints", git::find(call.db(), &call.request, call.id("id")?).await).await
}

/// Define a git source afresh, and have it polled at once.
#[utoipa::path(
    put, path = "/v1/git-sources/{id}", tag = "live", params(IfMatch), request_body = NewGitSource,
    responses((status = 200, description = "Changed.", body = Audited<GitSource>)),
)]
async fn update_git_source(Writing(call, source): Writing<NewGitSource>) -> Reply {
    call.run(StatusCode::OK, UpdateGitSource(call.id("id")?, source)).await
}

/// Delete a git source that nothing runs from.
#[utoipa::path(
    delete, path = "/v1/git-sources/{id}", tag = "live",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_git_source(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteGitSource(call.id("id")?)).await
}
