//! `/v1/sites`.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    review::{Gated, Packet},
    site::{NewSite, Site, SiteRollback, SiteUpdate},
};
use keelson_sites::{
    NAME, RollBack,
    sites::{self, CreateSite, DeleteSite, UpdateSite},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_site, list_sites))
        .routes(routes!(get_site, update_site, delete_site))
        .routes(routes!(roll_back_site))
}

/// Make a site. It serves nothing until a deployment is promoted.
#[utoipa::path(
    post, path = "/v1/sites", tag = "sites", request_body = NewSite,
    responses((status = 201, description = "Made.", body = Audited<Site>)),
)]
async fn create_site(Writing(call, new): Writing<NewSite>) -> Reply {
    call.run(StatusCode::CREATED, CreateSite(new, &call.api.hosts.origins)).await
}

/// List sites, oldest first.
#[utoipa::path(
    get, path = "/v1/sites", tag = "sites",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Site>)),
)]
async fn list_sites(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    let page = sites::list(call.db(), &call.request, &call.api.hosts.origins, name, &paging).await;
    call.answer(NAME, page).await
}

/// Read a site.
#[utoipa::path(
    get, path = "/v1/sites/{id}", tag = "sites",
    responses((status = 200, description = "The site.", body = Site)),
)]
async fn get_site(call: Call) -> Reply {
    let (id, origins) = (call.id("id")?, &call.api.hosts.origins);
    let site = sites::get(&mut *call.db().read().await?, &call.request, origins, id).await;
    call.answer(NAME, site).await
}

/// Change a site's description.
#[utoipa::path(
    put, path = "/v1/sites/{id}", tag = "sites", request_body = SiteUpdate,
    responses((status = 200, description = "Changed.", body = Audited<Site>)),
)]
async fn update_site(Writing(call, update): Writing<SiteUpdate>) -> Reply {
    call.run(StatusCode::OK, UpdateSite(call.id("id")?, update, &call.api.hosts.origins)).await
}

/// Delete a site, with all its deployments.
#[utoipa::path(
    delete, path = "/v1/sites/{id}", tag = "sites",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_site(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteSite(call.id("id")?, &call.api.hosts.origins)).await
}

/// Return to a deployment that has been in production.
#[utoipa::path(
    post, path = "/v1/sites/{id}/rollback", tag = "sites", request_body = SiteRollback,
    responses(
        (status = 200, description = "Rolled back.", body = Audited<Site>),
        (status = 201, description = "Held for review.", body = Audited<Packet>),
    ),
)]
async fn roll_back_site(Writing(call, rollback): Writing<SiteRollback>) -> Reply {
    let written = call.write(RollBack(call.id("id")?, rollback, &call.api.hosts.origins)).await?;
    match written.result.clone() {
        Gated::Started(site) => call.reply(StatusCode::OK, written.map(|_| site)),
        Gated::Held(packet) => call.reply(StatusCode::CREATED, written.map(|_| *packet)),
    }
}
