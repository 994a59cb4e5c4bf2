//! Where slugs lead, and the scans that followed them.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    qr::{NewQrScan, QrRouteResolution, QrScan},
};
use keelson_qr::{
    resolutions,
    scans::{self, RecordFixture},
};
use utoipa_axum::routes;

use crate::{call::Call, reply::Reply, routes::Routes, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_qr_route_resolutions))
        .routes(routes!(get_qr_route_resolution))
        .routes(routes!(create_qr_fixture_scan, list_qr_scans))
        .routes(routes!(get_qr_scan))
}

/// List what each slug and alias resolves to, in alphabetical order. It records no scan.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/route-resolutions", tag = "qr",
    params(("slug" = Option<String>, Query, description = "Only this slug or alias.")),
    responses((status = 200, description = "A page.", body = Page<QrRouteResolution>)),
)]
async fn list_qr_route_resolutions(call: Call) -> Reply {
    let filter = (call.id("workspace_id")?, call.query.text("slug")?);
    let (public, paging) = (&call.api.public_url, call.query.paging()?);
    call.answer("qr", resolutions::list(call.db(), public, &call.request, filter, &paging).await)
        .await
}

/// Read what one slug or alias resolves to.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/route-resolutions/{slug}", tag = "qr",
    responses((status = 200, description = "The resolution.", body = QrRouteResolution)),
)]
async fn get_qr_route_resolution(call: Call) -> Reply {
    let (public, slug) = (&call.api.public_url, (call.id("workspace_id")?, call.segment("slug")));
    call.answer("qr", resolutions::get(call.db(), public, &call.request, slug).await).await
}

/// Record a fixture scan, which is never billable.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/scan-events", tag = "qr",
    request_body = NewQrScan,
    responses((status = 201, description = "Recorded.", body = Audited<QrScan>)),
)]
async fn create_qr_fixture_scan(Writing(call, new): Writing<NewQrScan>) -> Reply {
    call.run(StatusCode::CREATED, RecordFixture(call.id("workspace_id")?, new)).await
}

/// List scans, newest first.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/scan-events", tag = "qr",
    params(("code_id" = Option<String>, Query, description = "Only this code's.")),
    responses((status = 200, description = "A page.", body = Page<QrScan>)),
)]
async fn list_qr_scans(call: Call) -> Reply {
    let filter = (call.id("workspace_id")?, call.query.get("code_id")?);
    let paging = call.query.paging()?;
    call.answer("qr", scans::list(call.db(), &call.request, filter, &paging).await).await
}

/// Read a scan.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/scan-events/{id}", tag = "qr",
    responses((status = 200, description = "The scan.", body = QrScan)),
)]
async fn get_qr_scan(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", scans::get(call.db(), &call.request, ids).await).await
}
