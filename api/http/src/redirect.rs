//! `GET /r/{slug}`, the public half of the QR service. People read its answers, so they are plain
//! text, and it is no part of the OpenAPI document.

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use keelson_model::id::QrWorkspaceId;
use keelson_qr::{Redirects, Scan};

use crate::Shared;

pub const PATH: &str = "/r/{slug}";

pub async fn serve(
    State(api): State<Shared>,
    slug: Result<Path<String>, PathRejection>,
    method: Method,
    headers: HeaderMap,
) -> Response {
    let slug = slug.map(|Path(slug)| slug).unwrap_or_default();
    answer(&api.redirects, None, &slug, &method, &headers).await
}

/// Follows `slug`, in `workspace` alone if one is given.
pub(crate) async fn answer(
    redirects: &Redirects,
    workspace: Option<QrWorkspaceId>,
    slug: &str,
    method: &Method,
    headers: &HeaderMap,
) -> Response {
    if !matches!(*method, Method::GET | Method::HEAD) {
        return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
    }
    let text = |name: HeaderName| {
        headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into())
    };
    let scan = Scan {
        slug: slug.into(),
        workspace,
        counts: method == Method::GET,
        user_agent: text(header::USER_AGENT),
        referrer: text(header::REFERER),
    };
    let mut response = match redirects.follow(scan).await {
        Ok(Some(to)) => (StatusCode::FOUND, [(header::LOCATION, to)]).into_response(),
        // Unknown, unreviewed, paused and suspended links all look alike.
        Ok(None) => (StatusCode::NOT_FOUND, "This link is not active.\n").into_response(),
        Err(error) => {
            let status = StatusCode::from_u16(error.into_problem().status);
            let status = status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
            let apology = "This link cannot be followed just now. Try again.\n";
            (status, [(header::RETRY_AFTER, "1")], apology).into_response()
        }
    };
    // A stored answer would outlive a change of destination, and hide a scan.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
