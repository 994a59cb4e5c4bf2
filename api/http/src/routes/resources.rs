//! `/v1/resources` and `/v1/resource-kinds`.

use keelson_blueprints::resources::{self, Filter};
use keelson_model::{
    page::Page,
    resource::{KindInfo, Resource},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_resources))
        .routes(routes!(get_resource))
        .routes(routes!(list_resource_kinds))
}

/// List resources, oldest first.
#[utoipa::path(
    get, path = "/v1/resources", tag = "resources",
    params(
        ("kind" = Option<String>, Query, description = "Only this kind."),
        ("blueprint_id" = Option<String>, Query, description = "Only this blueprint's."),
        ("unmanaged" = Option<bool>, Query, description = "Only those that were detached."),
    ),
    responses((status = 200, description = "A page.", body = Page<Resource>)),
)]
async fn list_resources(call: Call) -> Reply {
    let filter = Filter {
        kind: call.query.get("kind")?,
        blueprint: call.query.get("blueprint_id")?,
        unmanaged: call.query.flag("unmanaged")?,
    };
    call.answer(
        "resources",
        resources::list(call.db(), &call.request, &filter, &call.query.paging()?).await,
    )
    .await
}

/// Read a resource.
#[utoipa::path(
    get, path = "/v1/resources/{id}", tag = "resources",
    responses((status = 200, description = "The resource.", body = Resource)),
)]
async fn get_resource(call: Call) -> Reply {
    call.answer("resources", resources::get(call.db(), &call.request, call.id("id")?).await).await
}

/// List the kinds of resource, built in or from the account's plugins, with the schema of each.
#[utoipa::path(
    get, path = "/v1/resource-kinds", tag = "resources",
    responses((status = 200, description = "A page.", body = Page<KindInfo>)),
)]
async fn list_resource_kinds(call: Call) -> Reply {
    let kinds = resources::kinds(call.db(), &call.request, &call.query.paging()?).await;
    call.answer("resources", kinds).await
}
