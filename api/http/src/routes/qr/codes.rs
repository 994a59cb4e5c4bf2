//! Codes and their images.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use keelson_model::{
    audit::Audited,
    page::Page,
    qr::{NewQrCode, QrCode, QrCodeUpdate},
};
use keelson_qr::{
    codes::{self, CreateCode, DeleteCode, Filter, PauseCode, ResumeCode, UpdateCode},
    image::Image,
};
use keelson_store::Result;
use utoipa_axum::routes;

use crate::{
    call::Call,
    reply::{Reply, set_header},
    routes::Routes,
    writing::Writing,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_qr_code, list_qr_codes))
        .routes(routes!(get_qr_code, update_qr_code, delete_qr_code))
        .routes(routes!(pause_qr_code))
        .routes(routes!(resume_qr_code))
        .routes(routes!(get_qr_code_svg))
        .routes(routes!(get_qr_code_png))
}

/// Prepare a code. Its link redirects once its packet is executed.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/codes", tag = "qr",
    request_body = NewQrCode,
    responses((status = 201, description = "Prepared, and held for review.", body = Audited<QrCode>)),
)]
async fn create_qr_code(Writing(call, new): Writing<NewQrCode>) -> Reply {
    let command = CreateCode(call.id("workspace_id")?, new, &call.api.public_url);
    call.run(StatusCode::CREATED, command).await
}

/// List codes, newest first.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/codes", tag = "qr",
    params(
        ("slug" = Option<String>, Query, description = "Only the one with this slug or alias."),
        ("campaign_id" = Option<String>, Query, description = "Only this campaign's."),
    ),
    responses((status = 200, description = "A page.", body = Page<QrCode>)),
)]
async fn list_qr_codes(call: Call) -> Reply {
    let filter = Filter {
        workspace: call.id("workspace_id")?,
        slug: call.query.text("slug")?,
        campaign: call.query.get("campaign_id")?,
    };
    let (public, paging) = (&call.api.public_url, call.query.paging()?);
    call.answer("qr", codes::list(call.db(), public, &call.request, filter, &paging).await).await
}

/// Read a code.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}", tag = "qr",
    responses((status = 200, description = "The code.", body = QrCode)),
)]
async fn get_qr_code(call: Call) -> Reply {
    let ids = (call.id("workspace_id")?, call.id("id")?);
    call.answer("qr", codes::get(call.db(), &call.api.public_url, &call.request, ids).await).await
}

/// Replace a code. This voids an approval; a published code keeps its destination and aliases.
#[utoipa::path(
    put, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}", tag = "qr",
    request_body = QrCodeUpdate,
    responses((status = 200, description = "Replaced.", body = Audited<QrCode>)),
)]
async fn update_qr_code(Writing(call, new): Writing<QrCodeUpdate>) -> Reply {
    let command = UpdateCode(call.id("workspace_id")?, call.id("id")?, new, &call.api.public_url);
    call.run(StatusCode::OK, command).await
}

/// Delete a code. Slugs that were published stay reserved for its account.
#[utoipa::path(
    delete, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}", tag = "qr",
    responses((status = 204, description = "Deleted.")),
)]
async fn delete_qr_code(Writing(call, _): Writing) -> Reply {
    let command = DeleteCode(call.id("workspace_id")?, call.id("id")?, &call.api.public_url);
    call.run(StatusCode::NO_CONTENT, command).await
}

/// Stop a published code from redirecting.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}/pause", tag = "qr",
    responses((status = 200, description = "Paused.", body = Audited<QrCode>)),
)]
async fn pause_qr_code(Writing(call, _): Writing) -> Reply {
    let command = PauseCode(call.id("workspace_id")?, call.id("id")?, &call.api.public_url);
    call.run(StatusCode::OK, command).await
}

/// Have a paused code redirect again.
#[utoipa::path(
    post, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}/resume", tag = "qr",
    responses((status = 200, description = "Resumed.", body = Audited<QrCode>)),
)]
async fn resume_qr_code(Writing(call, _): Writing) -> Reply {
    let command = ResumeCode(call.id("workspace_id")?, call.id("id")?, &call.api.public_url);
    call.run(StatusCode::OK, command).await
}

/// Draw a code as SVG.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}/image.svg", tag = "qr",
    params(
        ("slug" = Option<String>, Query, description = "Draw the link of this alias instead."),
        ("scale" = Option<u32>, Query, description = "Pixels for each module, up to 64; 10 if left out."),
    ),
    responses((status = 200, description = "The image.", content(("image/svg+xml")))),
)]
async fn get_qr_code_svg(call: Call) -> Reply {
    let image = image(&call).await?;
    Ok(file(&image, ("svg", "image/svg+xml"), image.svg().into_bytes()))
}

/// Draw a code as PNG.
#[utoipa::path(
    get, path = "/v1/qr/workspaces/{workspace_id}/codes/{id}/image.png", tag = "qr",
    params(
        ("slug" = Option<String>, Query, description = "Draw the link of this alias instead."),
        ("scale" = Option<u32>, Query, description = "Pixels for each module, up to 64; 10 if left out."),
    ),
    responses((status = 200, description = "The image.", content(("image/png")))),
)]
async fn get_qr_code_png(call: Call) -> Reply {
    let image = image(&call).await?;
    Ok(file(&image, ("png", "image/png"), image.png()?))
}

async fn image(call: &Call) -> Result<Image> {
    let (public, ids) = (&call.api.public_url, (call.id("workspace_id")?, call.id("id")?));
    let code = call.audited("qr", codes::get(call.db(), public, &call.request, ids).await).await?;
    Image::new(public, code, call.query.text("slug")?, call.query.get("scale")?)
}

fn file(image: &Image, (extension, media_type): (&str, &str), bytes: Vec<u8>) -> Response {
    let mut response = bytes.into_response();
    let disposition = format!("inline; filename=\"{}.{extension}\"", image.slug);
    for (name, value) in [
        ("content-type", media_type),
        ("content-disposition", &disposition),
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
    ] {
        set_header(&mut response, name, value);
    }
    response
}
