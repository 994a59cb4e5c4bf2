//! `/v1/domains`.

use axum::http::StatusCode;
use keelson_access::Command;
use keelson_domains::{Claim, DeleteDomain, NAME, UpdateDomain, Verify, read};
use keelson_model::{
    audit::Audited,
    domain::{Domain, DomainUpdate, NewDomain},
    page::Page,
};
use utoipa_axum::routes;

use super::{Routes, Wait};
use crate::{
    call::Call,
    reply::Reply,
    writing::{Writer, Writing},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_domain, list_domains))
        .routes(routes!(get_domain, update_domain, delete_domain))
        .routes(routes!(verify_domain))
}

/// Runs `command`, and waits for the domain's verification for as long as the caller asks.
async fn run(call: &Writer, status: StatusCode, command: impl Command<Output = Domain>) -> Reply {
    let (longest, api) = (call.query.wait(0.0)?, &call.api);
    let mut written = call.write(command).await?;
    if !call.is_dry_run() {
        let stop = api.stop.cancelled();
        written.result =
            read::settled(call.db(), &api.hosts, written.result, longest, stop).await?;
    }
    call.reply(status, written)
}

/// Claim a name. It serves nothing until it is verified.
#[utoipa::path(
    post, path = "/v1/domains", tag = "domains", request_body = NewDomain,
    params(Wait),
    responses((status = 201, description = "Claimed.", body = Audited<Domain>)),
)]
async fn create_domain(Writing(call, new): Writing<NewDomain>) -> Reply {
    run(&call, StatusCode::CREATED, Claim(new, &call.api.hosts)).await
}

/// List domains, oldest first.
#[utoipa::path(
    get, path = "/v1/domains", tag = "domains",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Domain>)),
)]
async fn list_domains(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    let page = read::list(call.db(), &call.request, &call.api.hosts, name, &paging).await;
    call.answer(NAME, page).await
}

/// Read a domain.
#[utoipa::path(
    get, path = "/v1/domains/{id}", tag = "domains",
    params(Wait),
    responses((status = 200, description = "The domain.", body = Domain)),
)]
async fn get_domain(call: Call) -> Reply {
    let (id, longest, api) = (call.id("id")?, call.query.wait(0.0)?, &call.api);
    let domain = async {
        let domain = read::get(call.db(), &call.request, &api.hosts, id).await?;
        read::settled(call.db(), &api.hosts, domain, longest, api.stop.cancelled()).await
    };
    call.answer(NAME, domain.await).await
}

/// Give a domain another target, or none. The reply has a packet if that waits for review.
#[utoipa::path(
    put, path = "/v1/domains/{id}", tag = "domains", request_body = DomainUpdate,
    params(Wait),
    responses((status = 200, description = "Changed, or held for review.", body = Audited<Domain>)),
)]
async fn update_domain(Writing(call, update): Writing<DomainUpdate>) -> Reply {
    run(&call, StatusCode::OK, UpdateDomain(call.id("id")?, update, &call.api.hosts)).await
}

/// Give a name up.
#[utoipa::path(
    delete, path = "/v1/domains/{id}", tag = "domains",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_domain(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteDomain(call.id("id")?, &call.api.hosts)).await
}

/// Look for the domain's TXT record now.
#[utoipa::path(
    post, path = "/v1/domains/{id}/verification", tag = "domains",
    params(Wait),
    responses((status = 202, description = "Committed, and on its way.", body = Audited<Domain>)),
)]
async fn verify_domain(Writing(call, _): Writing) -> Reply {
    run(&call, StatusCode::ACCEPTED, Verify(call.id("id")?, &call.api.hosts)).await
}
