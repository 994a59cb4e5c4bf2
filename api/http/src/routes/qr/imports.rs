//! Imports of links.

use axum::http::StatusCode;
use keelson_model::{
    audit::Audited,
    page::Page,
    qr::{NewQrImport, QrImport},
};
use keelson_qr::imports::{self, CreateImport, DeleteImport};
use utoipa_axum::routes;

use crate::{call::Call, reply::Reply, routes::Routes, writing::Writing};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_qr_import, list_qr_imports))
        .routes(routes!(get_qr_import, delete_qr_import))
}

/// Plan the import of a `links.json` or a CSV file. Its codes are made once it is executed.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/import-jobs", tag = "qr",
    request_body = NewQrImport,
    responses((status = 201, description = "Prepared, and held for review.", body = Audited<QrImport>)),
)]
async fn create_qr_import(Writing(call, new): Writing<NewQrImport>) -> Reply {
    call.run(StatusCode::CREATED, CreateImport(call.id("workspace_id")?, new)).await
}

/// List imports, newest first, without their plans.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/import-jobs", tag = "qr",
    responses((status = 200, description = "A page.", body = Page<QrImport>)),
)]
async fn list_qr_imports(call: Call) -> Reply {
    let (workspace, paging) = (call.id("workspace_id")?, call.query.paging()?);
    call.answer("qr", imports::list(call.db(), &call.request, workspace, &paging).await).await
}

/// Read an import, with what becomes of each record.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/import-jobs/{id}", tag = "qr",
    responses((status = 200, description = "The import.", body = QrImport)),
)]
async fn get_qr_import(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", imports::get(call.db(), &call.request, ids).await).await
}

/// Withdraw or forget an import. Codes that it made stay.
#[utoipa::path(
    delete, path = "/v1/qr/workspaces/{workspace_id}/import-jobs/{id}", tag = "qr",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_qr_import(Writing(call, _): Writing) -> Reply {
    call.run(StatusCode::NO_CONTENT, DeleteImport(call.id("workspace_id")?, call.id("id")?)).await
}
