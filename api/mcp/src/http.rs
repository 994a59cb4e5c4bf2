//! Streamable HTTP at `/mcp`, with no session.

use std::{str::FromStr, sync::Arc};

use axum::{
    Json, Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::any,
};
use keelson_client::{Answering, Client, Transport};
use keelson_model::{Code, Problem, id::AccountId, limits, name};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use tower::ServiceExt;
use url::Url;

use crate::server::Server;

/// An `Origin` to accept, spelt as a browser sends it.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text.trim()).ok();
        let origin = url.and_then(|url| {
            let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
            let origin = format!("{}://{}{port}", url.scheme(), url.host_str()?);
            (url.as_str().trim_end_matches('/') == origin && !origin.contains('*'))
                .then_some(origin)
        });
        origin.map(Self).ok_or_else(|| "expected an origin such as https://app.example.com".into())
    }
}

struct Endpoint {
    api: Router,
    origins: Vec<Origin>,
    /// It has no token and opens no connection: each caller gets it with an [`InProcess`].
    client: Client,
}

/// The route `/mcp`. Its tools send their requests through `api`, as a client's would arrive.
pub fn router(api: Router, origins: &[Origin]) -> Result<Router, keelson_client::Error> {
    let client = Client::new("http://localhost", "")?;
    let endpoint = Endpoint { api, origins: origins.into(), client };
    Ok(Router::new().route("/mcp", any(answer)).with_state(Arc::new(endpoint)))
}

async fn answer(State(endpoint): State<Arc<Endpoint>>, request: Request) -> Response {
    if let Some(problem) = foreign_origin(&endpoint.origins, request.headers()) {
        return refuse(problem);
    }
    let authorization = request.headers().get(header::AUTHORIZATION).cloned();
    let caller = InProcess { api: endpoint.api.clone(), authorization };
    // The API checks the token and the query, and its refusal is the answer.
    let query = request.uri().query().unwrap_or_default();
    let mut check = Request::new(Body::empty());
    *check.uri_mut() = format!("/v1/auth/diagnostics?{query}").parse().unwrap_or_default();
    let checked = caller.ask(check).await;
    if !checked.status().is_success() {
        return checked;
    }

    let mut client = endpoint.client.clone().through(caller);
    if let Some(account) = named_account(query) {
        client = client.in_account(account);
    }
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(limits::BODY_BYTES)
        // The API answers to any name. A page that rebinds one has an `Origin`, and no token.
        .disable_allowed_hosts();
    let server = Server::new(client);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);
    service.handle(request).await.into_response()
}

fn foreign_origin(allowed: &[Origin], headers: &HeaderMap) -> Option<Problem> {
    let is_allowed = |sent: &&HeaderValue| {
        allowed.iter().any(|origin| origin.0.as_bytes().eq_ignore_ascii_case(sent.as_bytes()))
    };
    let foreign = headers.get_all(header::ORIGIN).iter().find(|sent| !is_allowed(sent))?;
    let origin = name::excerpt(&String::from_utf8_lossy(foreign.as_bytes()));
    let problem = Problem::new(Code::Forbidden, format!("the origin `{origin}` may not use /mcp"));
    Some(problem.remedy("Send no `Origin`, or have it added to KEELSON_MCP_ORIGINS."))
}

fn refuse(problem: Problem) -> Response {
    let status = StatusCode::from_u16(problem.status).unwrap_or(StatusCode::FORBIDDEN);
    (status, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem)).into_response()
}

fn named_account(query: &str) -> Option<AccountId> {
    let mut pairs = url::form_urlencoded::parse(query.as_bytes());
    pairs.find(|(name, _)| name == "account_id")?.1.parse().ok()
}

/// The API of this process, as one caller reaches it. Only the token is passed on.
struct InProcess {
    api: Router,
    authorization: Option<HeaderValue>,
}

impl std::fmt::Debug for InProcess {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("InProcess").finish_non_exhaustive()
    }
}

impl InProcess {
    async fn ask(&self, mut request: Request) -> Response {
        let token = self.authorization.clone().map(|value| (header::AUTHORIZATION, value));
        request.headers_mut().extend(token);
        let Ok(response) = self.api.clone().oneshot(request).await;
        response
    }
}

impl Transport for InProcess {
    fn send(&self, mut sent: reqwest::Request) -> Answering<'_> {
        Box::pin(async move {
            let mut request = Request::new(sent.body_mut().take().map_or(Body::empty(), Body::new));
            *request.method_mut() = sent.method().clone();
            *request.headers_mut() = std::mem::take(sent.headers_mut());
            let response = match sent.url().as_str().parse::<Uri>() {
                Ok(uri) => {
                    *request.uri_mut() = uri;
                    self.ask(request).await
                }
                Err(_) => refuse(Problem::fault("", "a name or a cursor is too long for a URL")),
            };
            let (parts, body) = response.into_parts();
            let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
            Response::from_parts(parts, body).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_spelt_as_a_browser_would_and_has_no_path_or_wildcard() {
        let spelt = |text: &str| text.parse::<Origin>().ok().map(|origin| origin.0);
        assert_eq!(spelt(" https://App.example.com:443/").unwrap(), "https://app.example.com");
        assert_eq!(spelt("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        assert_eq!(spelt("vscode-file://vscode-app").unwrap(), "vscode-file://vscode-app");
        let refused = ["*", "null", "a.example", "https://a.example/b", "https://*.example"];
        assert_eq!(refused.map(spelt), [const { None }; 5]);
    }
}
