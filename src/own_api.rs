//! Lets a worker call `/v1` with no socket and no stored token, for the hosted services' kinds.

use std::sync::LazyLock;

use async_trait::async_trait;
use axum::{
    Router,
    body::{Body, to_bytes},
    http::Request,
};
use keelson_http::OnBehalfOf;
use keelson_model::{Code, Problem};
use keelson_providers::{OwnApi, OwnRequest};
use serde_json::Value;
use tower::ServiceExt;

/// The routes are built at their first use, which most workers never make.
pub struct InProcess(LazyLock<Router, Box<dyn FnOnce() -> Router + Send>>);

impl InProcess {
    pub fn new(settings: keelson_http::Settings) -> Self {
        Self(LazyLock::new(Box::new(|| keelson_http::router(settings))))
    }
}

#[async_trait]
impl OwnApi for InProcess {
    async fn send(&self, sent: OwnRequest) -> Result<Value, Box<Problem>> {
        // The step has read the resource, and checked it against the plan, just before.
        let mut request = Request::builder().header("if-match", "*");
        if let Some(key) = sent.key {
            request = request.header("idempotency-key", key);
        }
        let body = if sent.body.is_null() { Body::empty() } else { sent.body.to_string().into() };
        let request = request.method(sent.method).uri(sent.target);
        let behalf = OnBehalfOf { token: sent.token, authors: sent.authors };
        let request = request.extension(behalf).body(body).map_err(broken)?;

        let Ok(response) = self.0.clone().oneshot(request).await;
        let is_refused = !response.status().is_success();
        let body = to_bytes(response.into_body(), usize::MAX).await.map_err(broken)?;
        if is_refused {
            return Err(serde_json::from_slice(&body).map_err(broken)?);
        }
        if body.is_empty() {
            Ok(Value::Null)
        } else {
            serde_json::from_slice(&body).map_err(broken)
        }
    }
}

fn broken(error: impl ToString) -> Box<Problem> {
    Box::new(Problem::new(Code::Internal, error.to_string()))
}
