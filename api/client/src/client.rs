//! The server to talk to, and who to talk as.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use keelson_model::id::AccountId;
use reqwest::Method;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use reqwest::redirect::Policy;
use url::{Host, Url};

use crate::error::{Error, root_cause};
use crate::request::Request;
use crate::transport::Transport;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_PATIENCE: Duration = Duration::from_secs(30);

/// A client of one server. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) http: reqwest::Client,
    pub(crate) transport: Option<Arc<dyn Transport>>,
    pub(crate) account: Option<AccountId>,
    pub(crate) patience: Duration,
    /// Until the server has answered once, a refused connection means a wrong URL, not a restart.
    pub(crate) has_answered: Arc<AtomicBool>,
    url: String,
}

impl Client {
    /// A client of the server at `url`, such as `http://127.0.0.1:7070`. Nothing is sent yet.
    pub fn new(url: &str, token: &str) -> Result<Self, Error> {
        let url = parse_url(url.trim())?;
        let mut bearer = HeaderValue::try_from(format!("Bearer {}", token.trim()))
            .map_err(|_| Error::Settings("the token holds a control character".into()))?;
        bearer.set_sensitive(true);

        // It fails only if the program has installed a provider already, which then serves.
        #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("keelson/", env!("CARGO_PKG_VERSION")))
            .default_headers(HeaderMap::from_iter([(AUTHORIZATION, bearer)]))
            .redirect(Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        if url.scheme() == "http" {
            // Loading the system's roots takes time, and fails where there are none.
            http = http.tls_certs_only([]);
        }
        if is_loopback(&url) {
            http = http.no_proxy();
        }
        Ok(Self {
            http: http.build().map_err(|error| Error::Settings(root_cause(&error)))?,
            transport: None,
            account: None,
            patience: DEFAULT_PATIENCE,
            has_answered: Arc::default(),
            url: url.as_str().trim_end_matches('/').trim_end_matches("/v1").to_owned(),
        })
    }

    /// This client, acting in `account` instead of the token's home account.
    pub fn in_account(self, account: AccountId) -> Self {
        Self { account: Some(account), ..self }
    }

    /// This client, handing its requests to `transport` instead of the network.
    pub fn through(self, transport: impl Transport + 'static) -> Self {
        Self { transport: Some(Arc::new(transport)), ..self }
    }

    /// This client, retrying a request for this long instead of 30 seconds. Zero never retries.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// The server's URL, with no slash at the end.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Begins a `GET` of `path`, which starts with `/v1`.
    pub fn get(&self, path: impl Into<String>) -> Request<'_> {
        Request::new(self, Method::GET, path.into())
    }

    /// Begins a `POST`, with a fresh `Idempotency-Key`.
    pub fn post(&self, path: impl Into<String>) -> Request<'_> {
        Request::new(self, Method::POST, path.into()).idempotency_key(uuid::Uuid::now_v7())
    }

    /// Begins a `PUT`.
    pub fn put(&self, path: impl Into<String>) -> Request<'_> {
        Request::new(self, Method::PUT, path.into())
    }

    /// Begins a `DELETE`.
    pub fn delete(&self, path: impl Into<String>) -> Request<'_> {
        Request::new(self, Method::DELETE, path.into())
    }
}

/// No message quotes the text, which may be a database URL with its password.
fn parse_url(text: &str) -> Result<Url, Error> {
    let refuse = |why| Error::Settings(format!("the server's URL {why}"));
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| refuse("must look like http://127.0.0.1:7070 or https://HOST"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(refuse("must not hold a user or password; the token is given apart"));
    }
    if url.query().is_some() || url.fragment().is_some() {
        return Err(refuse("must not have a query or fragment"));
    }
    Ok(url)
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        host => host == Some(Host::Domain("localhost")),
    }
}
