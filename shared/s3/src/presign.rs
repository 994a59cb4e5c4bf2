//! URLs that carry their own signature. Making one takes no network call.

use jiff::Timestamp;
use keelson_outbound::{Method, Url};
use keelson_sigv4::{ALGORITHM, DATE_FORMAT, Signed};

use crate::{
    Error, Store,
    request::{Request, authority},
};

/// One request, to be sent later by somebody who has no key.
pub struct Presignable<'a> {
    /// Its method.
    pub method: Method,
    /// The object's key, or nothing for the bucket itself.
    pub key: &'a str,
    /// Its query parameters.
    pub query: Vec<(&'a str, &'a str)>,
    /// The headers that it must be sent with, by their lower-case names.
    pub headers: Vec<(&'a str, &'a str)>,
}

impl Store {
    /// The URL of `request` on `bucket`, good for `seconds` from `now`.
    ///
    /// Some stores act on headers that the signature does not cover, such as `x-amz-copy-source`,
    /// with all the rights of the key. Sign for strangers only with a key that can do no harm.
    pub fn presign(
        &self,
        bucket: &str,
        request: &Presignable<'_>,
        (now, seconds): (Timestamp, u32),
    ) -> Result<Url, Error> {
        let (date, scope) = (now.strftime(DATE_FORMAT).to_string(), self.scope("s3", now));
        let (credential, seconds) =
            (format!("{}/{scope}", self.access_key_id), seconds.to_string());
        let mut names = Vec::from_iter(request.headers.iter().map(|(name, _)| *name));
        names.push("host");
        names.sort_unstable();
        let names = names.join(";");
        let own = [
            ("X-Amz-Algorithm", ALGORITHM),
            ("X-Amz-Credential", &credential),
            ("X-Amz-Date", &date),
            ("X-Amz-Expires", &seconds),
            ("X-Amz-SignedHeaders", &names),
        ];
        let token = self.session_token.as_deref().map(|token| ("X-Amz-Security-Token", token));
        let mut unsigned = Request::new("", request.method.clone()).key(request.key);
        for (name, value) in request.query.iter().copied().chain(own).chain(token) {
            unsigned = unsigned.with(name, value);
        }
        let mut url = unsigned.url(self, bucket)?;

        let host = authority(&url);
        let mut headers: Vec<_> = (request.headers.iter().copied())
            .chain([("host", host.as_str())])
            .map(|(name, value)| (name, vec![value.as_bytes()]))
            .collect();
        headers.sort_unstable();
        let signed = Signed {
            method: request.method.as_str(),
            path: url.path(),
            query: url.query().unwrap_or_default(),
            headers,
            body_digest: "UNSIGNED-PAYLOAD",
            date: &date,
            scope: &scope,
        };
        let signature = signed.signature(&self.secret_access_key);
        url.query_pairs_mut().append_pair("X-Amz-Signature", &signature);
        Ok(url)
    }
}
