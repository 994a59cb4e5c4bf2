//! `/console/session`: a browser trades a token, or a link's code, for a cookie.
//!
//! Every request here and every use of the cookie needs a header that a page of another origin
//! cannot send, since the API allows no cross-origin request.

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use keelson_access::{
    Request, WriteOptions,
    sessions::{LIFETIME, Session, SignIn, SignOut},
};
use keelson_model::{Code, Problem, id::RequestId};
use keelson_store::Result;
use serde_json::json;

use crate::{
    Shared,
    call::authorization,
    reply::{self, Reply},
};

pub const PATH: &str = "/console/session";
const COOKIE: &str = "keelson_session";
const PROOF: &str = "keelson-csrf";

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The session that a request presents, if it has the cookie.
pub fn presented(headers: &HeaderMap) -> Result<Option<Session>> {
    // As bytes, because the host's other cookies need not be ASCII.
    let cookie = (headers.get_all(header::COOKIE).iter())
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
        .find(|(name, _)| *name == COOKIE);
    let Some((_, cookie)) = cookie else { return Ok(None) };
    let Some(proof) = text(headers, PROOF) else {
        let message = "the session's cookie counts only together with the header `Keelson-CSRF`";
        let refusal = Problem::new(Code::Unauthenticated, message);
        return Err(refusal.remedy("Use the console, or send a bearer token.").into());
    };
    Ok(Some(Session { cookie: cookie.into(), proof: proof.into() }))
}

fn cookie(headers: &HeaderMap, value: &str, seconds: u64) -> String {
    // TLS ends at a proxy. Whatever that passes on, the browser says where its page came from.
    let over_https = ["origin", "x-forwarded-proto"]
        .iter()
        .any(|name| text(headers, name).is_some_and(|value| value.starts_with("https")));
    let secure = if over_https { "; Secure" } else { "" };
    format!("{COOKIE}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}")
}

/// Takes `Authorization: Bearer TOKEN` or `Authorization: Link CODE`.
pub async fn sign_in(
    State(api): State<Shared>,
    Extension(id): Extension<RequestId>,
    headers: HeaderMap,
) -> Reply {
    let entrant = match (authorization(&headers, "bearer"), authorization(&headers, "link")) {
        (Some(token), _) => api.access.admit_token(token).await?,
        (_, Some(code)) => api.access.admit_link(code).await?,
        _ => return Err(Problem::new(Code::Unauthenticated, "signing in takes a token").into()),
    };
    let request = Request::new(id, entrant.caller.clone(), format!("POST {PATH}"));
    api.limiter.admit(request.account().ok(), std::time::Instant::now())?;
    let session = Session::generate();
    api.access.write(&request, &WriteOptions::default(), &SignIn(&entrant, &session)).await?;

    let cookie = [(header::SET_COOKIE, cookie(&headers, &session.cookie, LIFETIME.as_secs()))];
    let body = reply::tagged(json!({"csrf": session.proof}), None);
    Ok((StatusCode::CREATED, cookie, body).into_response())
}

pub async fn sign_out(
    State(api): State<Shared>,
    Extension(id): Extension<RequestId>,
    headers: HeaderMap,
) -> Reply {
    let none = || Problem::new(Code::Unauthenticated, "the request has no session");
    let session = presented(&headers)?.ok_or_else(none)?;
    let request = Request::new(id, api.access.resume(&session).await?, format!("DELETE {PATH}"));
    api.access.write(&request, &WriteOptions::default(), &SignOut(&session)).await?;
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie(&headers, "", 0))]).into_response())
}
