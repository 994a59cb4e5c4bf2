//! Checks AWS Signature Version 4, as it is sent in the `Authorization` header.

use axum::http::{HeaderMap, HeaderValue, request::Parts};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use keelson_model::secret::SecretText;
use keelson_sigv4::{ALGORITHM, DATE_FORMAT, Signed, digest};

use super::{Exception, Result};

/// How far the signer's clock may be from ours, which is also how long a request can be replayed.
const SKEW_SECONDS: u64 = 300;
/// Without these, a signature would hold for another server, time or action.
const MUST_BE_SIGNED: [&str; 3] = ["host", "x-amz-date", "x-amz-target"];

/// A signature that is well formed and fresh, and has yet to be verified.
pub struct Signature<'a> {
    /// The ID of the key that it claims to be made with.
    pub key_id: &'a str,
    /// `DAY/REGION/states/aws4_request`.
    scope: &'a str,
    signed_headers: &'a str,
    date: &'a str,
    value: Vec<u8>,
}

fn incomplete(message: impl Into<String>) -> Exception {
    Exception::new("IncompleteSignatureException", message)
}

fn invalid(message: impl Into<String>) -> Exception {
    Exception::new("InvalidSignatureException", message)
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

impl<'a> Signature<'a> {
    /// Reads the signature of a request that arrives at `now`.
    pub fn read(headers: &'a HeaderMap, now: Timestamp) -> Result<Self> {
        let authorization = header(headers, "authorization");
        let Some(fields) = authorization.and_then(|value| value.strip_prefix(ALGORITHM)) else {
            let message = format!(
                "sign the request with {ALGORITHM}; `keelson access-keys create` makes a key"
            );
            return Err(Exception::new("MissingAuthenticationTokenException", message));
        };
        let field = |name: &str| {
            let mut fields = fields.split(',').filter_map(|field| field.trim().split_once('='));
            let found = fields.find(|(key, _)| *key == name).map(|(_, value)| value);
            found.ok_or_else(|| incomplete(format!("`Authorization` has no `{name}`")))
        };
        let (key_id, scope) = field("Credential")?.split_once('/').unwrap_or_default();
        let signed_headers = field("SignedHeaders")?;
        let value = hex::decode(field("Signature")?)
            .map_err(|_| incomplete("the signature is not hexadecimal"))?;
        let is_signed = |name: &str| signed_headers.split(';').any(|signed| signed == name);
        if let Some(name) = MUST_BE_SIGNED.into_iter().find(|name| !is_signed(name)) {
            return Err(incomplete(format!("the header `{name}` must be signed")));
        }
        if !signed_headers.split(';').is_sorted_by(|one, next| one < next) {
            return Err(incomplete("`SignedHeaders` must name each header once, in order"));
        }

        let date = header(headers, "x-amz-date").unwrap_or_default();
        let signed_at = DateTime::strptime(DATE_FORMAT, date)
            .and_then(|civil| TimeZone::UTC.to_timestamp(civil))
            .map_err(|_| incomplete("`X-Amz-Date` must look like 20270131T090000Z"))?;
        if now.as_second().abs_diff(signed_at.as_second()) > SKEW_SECONDS {
            // AWS's clients know a wrong clock by these first words.
            return Err(invalid(format!(
                "Signature expired: it is dated {signed_at}, more than {SKEW_SECONDS} seconds \
                 from the server's time, {now:.0}"
            )));
        }
        match scope.split('/').collect::<Vec<_>>()[..] {
            [day, _region, "states", "aws4_request"] if date.get(..8) == Some(day) => {
                Ok(Self { key_id, scope, signed_headers, date, value })
            }
            _ => Err(invalid("the credential must be KEY/DAY/REGION/states/aws4_request")),
        }
    }

    /// Refuses unless `secret` signed this very request. It compares in constant time.
    pub fn verify(&self, secret: &SecretText, request: &Parts, body: &[u8]) -> Result<()> {
        if request.uri.query().is_some_and(|query| !query.is_empty()) {
            return Err(invalid("the Step Functions API takes no query string"));
        }
        let values = |name| request.headers.get_all(name).iter().map(HeaderValue::as_bytes);
        let names = self.signed_headers.split(';');
        let signed = Signed {
            method: request.method.as_str(),
            path: request.uri.path(),
            query: "",
            headers: names.map(|name| (name, values(name).collect())).collect(),
            body_digest: &digest(body),
            date: self.date,
            scope: self.scope,
        };
        signed.verify(&secret.0, &self.value).then_some(()).ok_or_else(|| {
            invalid("the signature does not match; check the secret, and that proxies keep `Host`")
        })
    }
}
