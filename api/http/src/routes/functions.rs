//! `/v1/functions`, their versions and their invocations.

use std::time::Duration;

use axum::http::StatusCode;
use keelson_functions::{
    definitions::{self, CreateFunction, DeleteFunction, RollBack, UpdateFunction, Vetted},
    invocations::{self, Invoke},
};
use keelson_model::{
    Code, Problem,
    audit::Audited,
    function::{
        Function, FunctionRollback, FunctionUpdate, FunctionVersion, Invocation, NewFunction,
        NewInvocation,
    },
    operation::Status,
    page::Page,
};
use keelson_store::Result;
use utoipa_axum::routes;

use super::{Routes, Wait};
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_function, list_functions))
        .routes(routes!(get_function, update_function, delete_function))
        .routes(routes!(roll_back_function))
        .routes(routes!(list_function_versions))
        .routes(routes!(get_function_version))
        .routes(routes!(invoke_function, list_invocations))
        .routes(routes!(get_invocation))
}

/// Deploy a function. A dry run checks its syntax.
#[utoipa::path(
    post, path = "/v1/functions", tag = "functions", request_body = NewFunction,
    responses((status = 201, description = "Deployed.", body = Audited<Function>)),
)]
async fn create_function(Writing(call, new): Writing<NewFunction>) -> Reply {
    let new = Vetted::new(&call.request.caller, new, |new| Some(&new.source)).await;
    call.run(StatusCode::CREATED, CreateFunction(new)).await
}

/// List functions, oldest first, without their sources.
#[utoipa::path(
    get, path = "/v1/functions", tag = "functions",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Function>)),
)]
async fn list_functions(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer("functions", definitions::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a function, with its live source.
#[utoipa::path(
    get, path = "/v1/functions/{id}", tag = "functions",
    responses((status = 200, description = "The function.", body = Function)),
)]
async fn get_function(call: Call) -> Reply {
    call.answer("functions", definitions::get(call.db(), &call.request, call.id("id")?).await).await
}

/// Change a function. A new source or limit deploys a new version.
#[utoipa::path(
    put, path = "/v1/functions/{id}", tag = "functions", request_body = FunctionUpdate,
    responses((status = 200, description = "Changed.", body = Audited<Function>)),
)]
async fn update_function(Writing(call, update): Writing<FunctionUpdate>) -> Reply {
    let id = call.id("id")?;
    let update = Vetted::new(&call.request.caller, update, |update| update.source.as_ref()).await;
    call.run(StatusCode::OK, UpdateFunction(id, update)).await
}

/// Delete a function, with its versions and logs.
#[utoipa::path(
    delete, path = "/v1/functions/{id}", tag = "functions",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_function(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteFunction(call.id("id")?)).await
}

/// Make another version the live one.
#[utoipa::path(
    post, path = "/v1/functions/{id}/rollback", tag = "functions", request_body = FunctionRollback,
    responses((status = 200, description = "That version is live.", body = Audited<Function>)),
)]
async fn roll_back_function(Writing(call, rollback): Writing<FunctionRollback>) -> Reply {
    call.run(StatusCode::OK, RollBack(call.id("id")?, rollback)).await
}

/// List versions, newest first, without their sources.
#[utoipa::path(
    get, path = "/v1/functions/{id}/versions", tag = "functions",
    responses((status = 200, description = "A page.", body = Page<FunctionVersion>)),
)]
async fn list_function_versions(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    call.answer("functions", definitions::versions(call.db(), &call.request, id, &paging).await)
        .await
}

/// Read one version.
#[utoipa::path(
    get, path = "/v1/functions/{id}/versions/{version}", tag = "functions",
    responses((status = 200, description = "The version.", body = FunctionVersion)),
)]
async fn get_function_version(call: Call) -> Reply {
    let unknown = |_| Problem::new(Code::NotFound, "a version is a whole number");
    let (id, version) = (call.id("id")?, call.segment("version").parse().map_err(unknown)?);
    call.answer("functions", definitions::version(call.db(), &call.request, id, version).await)
        .await
}

async fn settled(call: &Call, invocation: Invocation, longest: Duration) -> Result<Invocation> {
    let give_up = call.api.stop.cancelled();
    invocations::settled(call.db(), &call.api.finder, invocation, longest, give_up).await
}

/// Invoke a function.
#[utoipa::path(
    post, path = "/v1/functions/{id}/invocations", tag = "functions", request_body = NewInvocation,
    params(Wait),
    responses((status = 202, description = "Committed, and on its way.", body = Audited<Invocation>)),
)]
async fn invoke_function(Writing(call, new): Writing<NewInvocation>) -> Reply {
    let longest = call.query.wait(0.0)?;
    let mut written = call.write(Invoke(call.id("id")?, new, call.api.backlog.clone())).await?;
    if !call.is_dry_run() {
        written.result = settled(&call, written.result, longest).await?;
    }
    call.reply(StatusCode::ACCEPTED, written)
}

/// List invocations, newest first, without their events, outputs and logs.
#[utoipa::path(
    get, path = "/v1/functions/{id}/invocations", tag = "functions",
    params(("status" = Option<Status>, Query, description = "Only those with this status.")),
    responses((status = 200, description = "A page.", body = Page<Invocation>)),
)]
async fn list_invocations(call: Call) -> Reply {
    let (wanted, paging) = ((call.id("id")?, call.query.get("status")?), call.query.paging()?);
    call.answer("functions", invocations::list(call.db(), &call.request, wanted, &paging).await)
        .await
}

/// Read an invocation, with its log.
#[utoipa::path(
    get, path = "/v1/functions/{id}/invocations/{invocation}", tag = "functions",
    params(Wait),
    responses((status = 200, description = "The invocation.", body = Invocation)),
)]
async fn get_invocation(call: Call) -> Reply {
    let (ids, longest) = ((call.id("id")?, call.id("invocation")?), call.query.wait(0.0)?);
    let found = async {
        settled(&call, invocations::get(call.db(), &call.request, ids).await?, longest).await
    };
    call.answer("functions", found.await).await
}
