//! The way from a worker to Keelson's own routes.

use async_trait::async_trait;
use keelson_model::{
    Code, Problem,
    id::{AccountId, TokenId},
};
use keelson_outbound::Method;
use serde_json::Value;
use url::form_urlencoded;

use crate::{Call, ProviderError};

/// Whom a connection is used for.
pub struct Acting {
    /// The account of the blueprint.
    pub account: AccountId,
    /// The token that plans or applies it.
    pub token: TokenId,
    /// In an apply, the author of the definition and the maker of the plan.
    pub authors: Vec<TokenId>,
}

/// One request to `/v1`.
pub struct OwnRequest {
    /// Who sends it.
    pub token: TokenId,
    /// Who else wrote what it asks for.
    pub authors: Vec<TokenId>,
    /// Its method.
    pub method: Method,
    /// Its path and query.
    pub target: String,
    /// Its `Idempotency-Key`.
    pub key: Option<String>,
    /// Its body, or null for none.
    pub body: Value,
}

/// Keelson's API within this process.
#[async_trait]
pub trait OwnApi: Send + Sync {
    /// The reply's body, or null if it has none.
    async fn send(&self, request: OwnRequest) -> Result<Value, Box<Problem>>;
}

/// Sends a request for `call`. `None` if there is no such resource.
pub(super) async fn send(
    call: Call<'_>,
    (method, path): (Method, &str),
    query: &[(&str, &str)],
    body: Value,
) -> Result<Option<Value>, ProviderError> {
    let (Some(api), Some(acting)) = (&call.clients.own_api, &call.connection()?.acting) else {
        return Err(ProviderError::fatal("invalid_connection", "only a blueprint can use it"));
    };
    let query = form_urlencoded::Serializer::new(String::new())
        .append_pair("account_id", &acting.account.to_string())
        .extend_pairs(query)
        .finish();
    let target = format!("{path}?{query}");
    let key = (method == Method::POST).then(|| call.resource_id.to_string());
    let is_create = key.is_some();
    let (token, authors) = (acting.token, acting.authors.clone());
    match api.send(OwnRequest { token, authors, method, target, key, body }).await {
        Ok(reply) => Ok(Some(reply)),
        Err(problem) if problem.code == Code::NotFound.as_str() && !is_create => Ok(None),
        Err(problem) => Err(refusal(&problem)),
    }
}

fn refusal(problem: &Problem) -> ProviderError {
    let known = Code::ALL.iter().find(|code| code.as_str() == problem.code);
    let code = known.unwrap_or(&Code::Internal);
    let message = match code {
        Code::AlreadyExists => format!("{}; import it, or choose another name", problem.message),
        Code::ValidationFailed if problem.errors.len() > 1 => {
            Vec::from_iter(problem.errors.iter().map(ToString::to_string)).join("; ")
        }
        Code::ValidationFailed => problem.message.clone(),
        _ => format!("{}. {}", problem.message, problem.remediation),
    };
    match problem.status {
        429 => ProviderError::transient(code.as_str(), message),
        500.. => ProviderError::transient(code.as_str(), message).doubtful(),
        _ => ProviderError::fatal(code.as_str(), message),
    }
}
