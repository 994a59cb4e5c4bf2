//! `/healthz`, `/readyz` and `/metrics`, which every role serves.

use std::time::Duration;

use axum::{Router, http::StatusCode, routing::get};
use keelson_store::Db;
use tokio_util::sync::CancellationToken;

const PING: Duration = Duration::from_secs(2);

/// The process is live while it answers, and ready while it is not stopping and the database
/// answers too.
pub fn health(db: Db, stop: CancellationToken) -> Router {
    let ready = async move || {
        if stop.is_cancelled() {
            return (StatusCode::SERVICE_UNAVAILABLE, "stopping\n");
        }
        match tokio::time::timeout(PING, db.ping()).await {
            Ok(Ok(())) => (StatusCode::OK, "ready\n"),
            _ => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
        }
    };
    Router::new().route("/healthz", get(async || "ok\n")).route("/readyz", get(ready))
}

/// Serves the Prometheus text that `render` gives.
pub fn metrics(render: impl Fn() -> String + Clone + Send + Sync + 'static) -> Router {
    let text = [("content-type", "text/plain; version=0.0.4; charset=utf-8")];
    Router::new().route("/metrics", get(async move || (text, render())))
}
