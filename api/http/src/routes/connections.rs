//! `/v1/connections`.

use axum::http::StatusCode;
use keelson_access::Command;
use keelson_connections::{CreateConnection, DeleteConnection, UpdateConnection, read};
use keelson_model::{
    audit::Audited,
    connection::{Connection, ConnectionUpdate, NewConnection},
    page::Page,
};
use utoipa_axum::routes;

use super::{IfMatch, Routes, Wait};
use crate::{
    call::Call,
    reply::Reply,
    writing::{Writer, Writing},
};

/// How long a write waits for its plugin to be found and tried, unless `wait` says otherwise.
const PLUGIN_SECONDS: f64 = 30.0;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_connection, list_connections)).routes(routes!(
        get_connection,
        update_connection,
        delete_connection
    ))
}

/// Store a connection. Its credentials are never returned.
#[utoipa::path(
    post, path = "/v1/connections", tag = "connections", request_body = NewConnection,
    params(Wait),
    responses((status = 201, description = "Stored.", body = Audited<Connection>)),
)]
async fn create_connection(Writing(call, connection): Writing<NewConnection>) -> Reply {
    store(&call, StatusCode::CREATED, CreateConnection(connection)).await
}

async fn store(
    call: &Writer,
    status: StatusCode,
    command: impl Command<Output = Connection>,
) -> Reply {
    let longest = call.query.wait(PLUGIN_SECONDS)?;
    let mut written = call.write(command).await?;
    if !call.is_dry_run() {
        let stop = call.api.stop.cancelled();
        written.result = read::prepared(call.db(), written.result, longest, stop).await;
    }
    call.reply(status, written)
}

/// List the account's connections and those shared with it, oldest first.
#[utoipa::path(
    get, path = "/v1/connections", tag = "connections",
    params(("name" = Option<String>, Query, description = "Only those with this name.")),
    responses((status = 200, description = "A page.", body = Page<Connection>)),
)]
async fn list_connections(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer("connections", read::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a connection, without its credentials.
#[utoipa::path(
    get, path = "/v1/connections/{id}", tag = "connections",
    responses((status = 200, description = "The connection.", body = Connection)),
)]
async fn get_connection(call: Call) -> Reply {
    call.answer("connections", read::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Replace a connection's config, credentials included.
#[utoipa::path(
    put, path = "/v1/connections/{id}", tag = "connections", request_body = ConnectionUpdate,
    params(IfMatch, Wait),
    responses((status = 200, description = "Replaced.", body = Audited<Connection>)),
)]
async fn update_connection(Writing(call, update): Writing<ConnectionUpdate>) -> Reply {
    store(&call, StatusCode::OK, UpdateConnection(call.id("id")?, update)).await
}

/// Delete a connection that no blueprint manages anything through.
#[utoipa::path(
    delete, path = "/v1/connections/{id}", tag = "connections",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_connection(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteConnection(call.id("id")?)).await
}
