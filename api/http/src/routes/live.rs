//! `/v1/live-blueprints`, `/v1/inventory` and `/v1/live-metrics`.

use axum::{
    http::{StatusCode, header},
    response::IntoResponse,
};
use keelson_access::Written;
use keelson_live::{Apply, Disable, Enable, Place, Remove, inventory, series};
use keelson_model::{
    audit::Audited,
    live::{Inventory, LiveApply, LiveBlueprint, Removal},
    review::{Gated, Packet},
};
use keelson_store::Result;
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_live_blueprint, apply_live_blueprint, remove_live_blueprint))
        .routes(routes!(enable_live_blueprint))
        .routes(routes!(disable_live_blueprint))
        .routes(routes!(get_inventory))
        .routes(routes!(get_control_inventory))
        .routes(routes!(get_live_metrics))
}

fn place(call: &Call) -> Result<Place> {
    Place::new(&call.request, call.segment("namespace"), call.segment("name"))
}

/// Start a blueprint that keeps running, or replace one.
#[utoipa::path(
    put, path = "/v1/live-blueprints/{namespace}/{name}", tag = "live", request_body = LiveApply,
    params(("If-Match" = Option<String>, Header, description = "The `ETag` of the one to replace.")),
    responses(
        (status = 200, description = "Replaced, or a dry run.", body = Audited<LiveBlueprint>),
        (status = 201, description = "Started. With outside resources, `operation_id` applies them first.", body = Audited<LiveBlueprint>),
        (status = 202, description = "The account requires review.", body = Audited<Packet>),
    ),
)]
async fn apply_live_blueprint(Writing(call, sent): Writing<LiveApply>) -> Reply {
    let Written { result, audit_event_id, replayed } =
        call.write(Apply(place(&call)?, sent, &call.api.targets)).await?;
    let started =
        if call.options.if_match.is_some() { StatusCode::OK } else { StatusCode::CREATED };
    match result {
        Gated::Started(result) => call.reply(started, Written { result, audit_event_id, replayed }),
        Gated::Held(packet) => {
            call.reply(StatusCode::ACCEPTED, Written { result: *packet, audit_event_id, replayed })
        }
    }
}

/// Read a live blueprint, with its lanes.
#[utoipa::path(
    get, path = "/v1/live-blueprints/{namespace}/{name}", tag = "live",
    responses((status = 200, description = "The live blueprint.", body = LiveBlueprint)),
)]
async fn get_live_blueprint(call: Call) -> Reply {
    call.answer("blueprints", inventory::find(call.db(), &call.request, &place(&call)?).await).await
}

/// Remove a live blueprint with all its lanes. Its outside resources stay, unmanaged.
#[utoipa::path(
    delete, path = "/v1/live-blueprints/{namespace}/{name}", tag = "live",
    params(("destroy" = Option<bool>, Query, description = "Delete its outside resources too.")),
    responses((status = 200, description = "Removed.", body = Audited<Removal>)),
)]
async fn remove_live_blueprint(Writing(call, _): Writing) -> Reply {
    let remove = Remove { place: place(&call)?, destroy: call.query.flag("destroy")? };
    call.run(StatusCode::OK, remove).await
}

/// Have a live blueprint's lanes tick again.
#[utoipa::path(
    post, path = "/v1/live-blueprints/{namespace}/{name}/enable", tag = "live",
    responses((status = 200, description = "Enabled.", body = Audited<LiveBlueprint>)),
)]
async fn enable_live_blueprint(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, Enable(place(&call)?)).await
}

/// Pause a live blueprint's lanes. It keeps its claims and its cumulative state.
#[utoipa::path(
    post, path = "/v1/live-blueprints/{namespace}/{name}/disable", tag = "live",
    responses((status = 200, description = "Disabled.", body = Audited<LiveBlueprint>)),
)]
async fn disable_live_blueprint(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::OK, Disable(place(&call)?)).await
}

#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "only its description is used")]
struct InventoryFilter {
    /// Only those that could not start, or that have a lane that is down or has drifted.
    troubled: Option<bool>,
}

/// List the live blueprints and their lanes, by namespace and name.
#[utoipa::path(
    get, path = "/v1/inventory", tag = "live", params(InventoryFilter),
    responses((status = 200, description = "A page.", body = Inventory)),
)]
async fn get_inventory(call: Call) -> Reply {
    let (troubled, paging) = (call.query.flag("troubled")?, call.query.paging()?);
    let page = inventory::list(call.db(), &call.request, troubled, &paging).await;
    call.answer("blueprints", page).await
}

/// The same as `/v1/inventory`.
#[utoipa::path(
    get, path = "/control/inventory", tag = "live", params(InventoryFilter),
    responses((status = 200, description = "A page.", body = Inventory)),
)]
async fn get_control_inventory(call: Call) -> Reply {
    get_inventory(call).await
}

/// Read the series that the account's lanes emit, in Prometheus's text format.
#[utoipa::path(
    get, path = "/v1/live-metrics", tag = "live",
    responses((status = 200, description = "The series.", body = String, content_type = "text/plain")),
)]
async fn get_live_metrics(call: Call) -> Reply {
    let text = call.audited("blueprints", series::text(call.db(), &call.request).await).await?;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, text).into_response())
}
