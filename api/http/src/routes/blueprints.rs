//! `/v1/blueprints`: definitions and state.

use axum::http::StatusCode;
use keelson_blueprints::{
    CreateBlueprint, CreateRevision, DeleteBlueprint, RevealOutput, history, read,
};
use keelson_model::{
    audit::Audited,
    blueprint::{Blueprint, NewBlueprint, NewRevision, Revealed, Revision, State},
    history::StateVersion,
    page::Page,
};
use utoipa_axum::routes;

use super::{IfMatch, Routes};
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_blueprint, list_blueprints))
        .routes(routes!(get_blueprint, delete_blueprint))
        .routes(routes!(create_revision, list_revisions))
        .routes(routes!(get_revision))
        .routes(routes!(get_state))
        .routes(routes!(list_state_history))
        .routes(routes!(get_state_version))
        .routes(routes!(reveal_output))
}

/// Store a blueprint. Nothing is provisioned.
#[utoipa::path(
    post, path = "/v1/blueprints", tag = "blueprints", request_body = NewBlueprint,
    responses((status = 201, description = "Stored.", body = Audited<Blueprint>)),
)]
async fn create_blueprint(Writing(call, blueprint): Writing<NewBlueprint>) -> Reply {
    call.run(StatusCode::CREATED, CreateBlueprint::new(blueprint).await?).await
}

/// List blueprints, oldest first, without their state.
#[utoipa::path(
    get, path = "/v1/blueprints", tag = "blueprints",
    params(
        ("name" = Option<String>, Query, description = "Only those with this name."),
        ("namespace" = Option<String>, Query, description = "Only those in this namespace."),
    ),
    responses((status = 200, description = "A page.", body = Page<Blueprint>)),
)]
async fn list_blueprints(call: Call) -> Reply {
    let named = (call.query.text("namespace")?, call.query.text("name")?);
    call.answer(
        "blueprints",
        read::list(call.db(), &call.request, named, &call.query.paging()?).await,
    )
    .await
}

/// Read a blueprint, with its state.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}", tag = "blueprints",
    responses((status = 200, description = "The blueprint.", body = Blueprint)),
)]
async fn get_blueprint(call: Call) -> Reply {
    call.answer("blueprints", read::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Delete a blueprint that manages nothing.
#[utoipa::path(
    delete, path = "/v1/blueprints/{id}", tag = "blueprints",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_blueprint(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteBlueprint(call.id("id")?)).await
}

/// Store a blueprint's next definition.
#[utoipa::path(
    post, path = "/v1/blueprints/{id}/revisions", tag = "blueprints", request_body = NewRevision,
    params(IfMatch),
    responses((status = 201, description = "Stored.", body = Audited<Revision>)),
)]
async fn create_revision(Writing(call, revision): Writing<NewRevision>) -> Reply {
    call.run(StatusCode::CREATED, CreateRevision::new(call.id("id")?, revision).await?).await
}

/// List a blueprint's revisions, newest first, without their definitions.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}/revisions", tag = "blueprints",
    responses((status = 200, description = "A page.", body = Page<Revision>)),
)]
async fn list_revisions(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    call.answer("blueprints", read::revisions(call.db(), &call.request, id, &paging).await).await
}

/// Read a revision, with its definition.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}/revisions/{revision}", tag = "blueprints",
    responses((status = 200, description = "The revision.", body = Revision)),
)]
async fn get_revision(call: Call) -> Reply {
    let (id, revision) = (call.id("id")?, call.id("revision")?);
    call.answer("blueprints", read::revision(call.db(), &call.request, id, revision).await).await
}

/// Read what a blueprint manages.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}/state", tag = "blueprints",
    responses((status = 200, description = "The state.", body = State)),
)]
async fn get_state(call: Call) -> Reply {
    call.answer("blueprints", read::state(call.db(), &call.request, call.id("id")?).await).await
}

/// List the states that applies have left, newest first, without their contents.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}/state/history", tag = "blueprints",
    responses((status = 200, description = "A page.", body = Page<StateVersion>)),
)]
async fn list_state_history(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    call.answer("blueprints", history::list(call.db(), &call.request, id, &paging).await).await
}

/// Read the state as one apply left it.
#[utoipa::path(
    get, path = "/v1/blueprints/{id}/state/history/{state_revision}", tag = "blueprints",
    params(("state_revision" = i64, Path, description = "A `revision` from the history.")),
    responses((status = 200, description = "The state as it was.", body = StateVersion)),
)]
async fn get_state_version(call: Call) -> Reply {
    let (id, revision) = (call.id("id")?, call.segment("state_revision"));
    call.answer("blueprints", history::get(call.db(), &call.request, id, revision).await).await
}

/// Show an output in clear. Each reveal is audited.
#[utoipa::path(
    post, path = "/v1/blueprints/{id}/outputs/{key}/reveal", tag = "blueprints",
    responses((status = 200, description = "The value.", body = Audited<Revealed>)),
)]
async fn reveal_output(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, RevealOutput(call.id("id")?, call.segment("key").into())).await
}
