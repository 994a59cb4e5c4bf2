//! Gives each request its ID, its log line and its metrics.

use std::{panic::AssertUnwindSafe, time::Instant};

use axum::{
    extract::{MatchedPath, Request},
    http::{HeaderValue, Method},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use keelson_model::{Code, Problem, id::RequestId};
use keelson_store::{new_id, trace};
use tracing::Instrument;

use crate::reply::{self, Refusal};

pub async fn request(mut request: Request, next: Next) -> Response {
    let (id, began) = (new_id::<RequestId>(), Instant::now());
    request.extensions_mut().insert(id);
    // Labels come from closed sets: the route's pattern, never the path that was asked for.
    let route = request.extensions().get().map_or("unmatched", MatchedPath::as_str).to_owned();
    let method = match *request.method() {
        Method::GET => "GET",
        Method::POST => "POST",
        Method::PUT => "PUT",
        Method::DELETE => "DELETE",
        _ => "other",
    };
    let span = tracing::info_span!("request", request_id = %id, method, route, otel.name = format!("{method} {route}"), otel.kind = "server");
    trace::continue_from(
        &span,
        request.headers().get("traceparent").and_then(|value| value.to_str().ok()),
    );

    let handled = AssertUnwindSafe(next.run(request)).catch_unwind().instrument(span.clone()).await;
    let panicked =
        || Refusal::from(Problem::new(Code::Internal, "the request failed inside Keelson"));
    let mut response = handled.unwrap_or_else(|_| panicked().into_response());
    let problem = response.extensions_mut().remove::<Problem>();
    let code = problem.as_ref().map(|problem| problem.code.clone());
    if let Some(problem) = problem {
        reply::write_problem(&mut response, &Problem { request_id: Some(id), ..problem });
    }
    if let Ok(id) = HeaderValue::try_from(id.to_string()) {
        response.headers_mut().insert("request-id", id);
    }

    let (status, seconds) = (response.status().as_u16(), began.elapsed().as_secs_f64());
    span.in_scope(|| match method {
        "GET" if code.is_none() => tracing::debug!(status, seconds, "answered"),
        _ => tracing::info!(status, code, seconds, "answered"),
    });
    metrics::histogram!("keelson_http_request_duration_seconds", "method" => method, "route" => route.clone())
        .record(seconds);
    metrics::counter!(
        "keelson_http_requests_total",
        "method" => method, "route" => route, "status" => status.to_string(),
    )
    .increment(1);
    response
}
