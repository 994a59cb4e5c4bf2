//! `/v1/secrets`.

use axum::http::StatusCode;
use keelson_access::secrets::{self, CreateSecret, DeleteSecret, RotateSecret};
use keelson_model::{
    audit::Audited,
    page::Page,
    secret::{NewSecret, Secret, SecretRotation},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_secret, list_secrets))
        .routes(routes!(get_secret, delete_secret))
        .routes(routes!(rotate_secret))
}

/// Store a secret. Its value is never returned.
#[utoipa::path(
    post, path = "/v1/secrets", tag = "secrets", request_body = NewSecret,
    responses((status = 201, description = "Stored.", body = Audited<Secret>)),
)]
async fn create_secret(Writing(call, secret): Writing<NewSecret>) -> Reply {
    call.run(StatusCode::CREATED, CreateSecret(secret)).await
}

/// List secrets, oldest first.
#[utoipa::path(
    get, path = "/v1/secrets", tag = "secrets",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Secret>)),
)]
async fn list_secrets(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer("secrets", secrets::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a secret, without its value.
#[utoipa::path(
    get, path = "/v1/secrets/{id}", tag = "secrets",
    responses((status = 200, description = "The secret.", body = Secret)),
)]
async fn get_secret(call: Call) -> Reply {
    call.answer("secrets", secrets::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Give a secret a new value. The next plan that uses it shows an update.
#[utoipa::path(
    post, path = "/v1/secrets/{id}/rotate", tag = "secrets", request_body = SecretRotation,
    responses((status = 200, description = "Rotated.", body = Audited<Secret>)),
)]
async fn rotate_secret(Writing(call, rotation): Writing<SecretRotation>) -> Reply {
    call.run(StatusCode::OK, RotateSecret(call.id("id")?, rotation)).await
}

/// Delete a secret that nothing refers to.
#[utoipa::path(
    delete, path = "/v1/secrets/{id}", tag = "secrets",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_secret(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteSecret(call.id("id")?)).await
}
