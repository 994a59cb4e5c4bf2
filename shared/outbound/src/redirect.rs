//! What a redirect does to a request.

use reqwest::{
    Method,
    header::{CONTENT_ENCODING, CONTENT_TYPE, HeaderMap, LOCATION},
};

use crate::{HttpRequest, SendError, check::check_scheme, error::Cause};

/// Any other header may be a credential, whatever it is called.
const KEPT_ACROSS_ORIGINS: [&str; 3] = ["accept", "content-type", "idempotency-key"];

/// Where a response sends us, if it is a redirect.
pub(crate) fn location(status: u16, headers: &HeaderMap) -> Option<String> {
    let location = headers.get(LOCATION).filter(|_| matches!(status, 301..=303 | 307 | 308))?;
    Some(String::from_utf8_lossy(location.as_bytes()).into_owned())
}

/// Turns `request` into the one to send to `location`.
pub(crate) fn follow(
    request: &mut HttpRequest,
    status: u16,
    location: &str,
    sensitive_body: bool,
) -> Result<(), SendError> {
    let origin = request.url.origin();
    let refused = |why: &str| {
        let message = format!("{} redirected {why}", origin.ascii_serialization());
        SendError::new(Cause::RedirectRefused, message)
    };
    let target = (request.url.join(location).ok())
        .filter(|target| check_scheme(target).is_ok())
        .ok_or_else(|| refused("to something that is not an http or https URL"))?;

    let becomes_get = match status {
        301 | 302 => request.method == Method::POST,
        303 => request.method != Method::HEAD,
        _ => false,
    };
    if becomes_get {
        request.method = Method::GET;
        request.body = None;
        request.headers.remove(CONTENT_TYPE);
        request.headers.remove(CONTENT_ENCODING);
    }
    if target.origin() != origin {
        if sensitive_body && request.body.is_some() {
            return Err(refused(&format!(
                "to {}, and a body that may hold secrets is not sent to another origin; \
                 use that address directly",
                target.origin().ascii_serialization()
            )));
        }
        request.headers = (request.headers.iter())
            .filter(|(name, _)| KEPT_ACROSS_ORIGINS.contains(&name.as_str()))
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
    }
    request.url = target;
    Ok(())
}
