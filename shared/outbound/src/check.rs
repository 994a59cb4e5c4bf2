//! Checks that need no network, for refusing bad input when it is submitted.

use reqwest::header::{HeaderName, HeaderValue};
use url::Url;

const URL_BYTES: usize = 8192;
const HEADER_BYTES: usize = 65536;

/// Headers that describe the connection or the framing, which only the HTTP client may set.
const MANAGED_HEADERS: [&str; 9] = [
    "connection",
    "content-length",
    "host",
    "keep-alive",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

/// Parses an `http` or `https` URL. The message never quotes it.
pub fn check_url(text: &str) -> Result<Url, String> {
    if text.len() > URL_BYTES {
        return Err(format!("the URL is longer than {URL_BYTES} bytes"));
    }
    // The parser would drop these silently, and so call another URL than the one given.
    if text.chars().any(char::is_control) {
        return Err("the URL holds a control character, such as a line break; remove it".into());
    }
    let url = Url::parse(text).map_err(|cause| {
        format!("not a valid URL ({cause}); write it as https://example.com/path")
    })?;
    check_scheme(&url)?;
    Ok(url)
}

pub(crate) fn check_scheme(url: &Url) -> Result<(), String> {
    match url.scheme() {
        "http" | "https" => Ok(()),
        _ => Err("the URL must start with http:// or https://".into()),
    }
}

/// Checks a header that a caller wants sent. The message never quotes the value.
pub fn check_header(name: &str, value: &str) -> Result<(), String> {
    let name = HeaderName::from_bytes(name.as_bytes())
        .map_err(|_| "not a valid header name; use letters, digits and `-`, with no colon")?;
    check_header_name(&name)?;
    if value.len() > HEADER_BYTES {
        return Err(format!("the header's value is longer than {HEADER_BYTES} bytes"));
    }
    match HeaderValue::from_str(value) {
        Ok(_) => Ok(()),
        Err(_) => Err("a header's value cannot hold a line break or control character".into()),
    }
}

pub(crate) fn check_header_name(name: &HeaderName) -> Result<(), String> {
    if MANAGED_HEADERS.contains(&name.as_str()) {
        return Err(format!("Keelson sets the header `{name}` itself; remove it"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_urls_pass_and_no_message_quotes_one() {
        assert_eq!(check_url("https://example.com/a?b").unwrap().path(), "/a");
        for text in
            ["ftp://hunter2/", "file:///hunter2", "hunter2", "http://", "http://a/\nhunter2"]
        {
            assert!(!check_url(text).unwrap_err().contains("hunter2"), "{text}");
        }
    }

    #[test]
    fn framing_headers_and_line_breaks_are_refused_without_quoting_the_value() {
        assert_eq!(check_header("Authorization", "Bearer hunter2"), Ok(()));
        for (name, value) in [
            ("Host", "hunter2"),
            ("content-LENGTH", "hunter2"),
            ("Transfer-Encoding", "hunter2"),
            ("X-Key: hunter2", ""),
            ("X-Key", "hunter2\r\nX-Other: 1"),
        ] {
            assert!(!check_header(name, value).unwrap_err().contains("hunter2"), "{name}");
        }
    }
}
