//! Turns an unwelcome reply into an error that quotes it safely.

use keelson_outbound::HttpResponse;
use serde_json::Value;

use crate::ProviderError;

const EXCERPT_BYTES: usize = 1000;

/// The error for a reply whose status is not a success. `request` is its method and path.
pub(super) fn rejected(request: &str, reply: &HttpResponse, sent: &[&str]) -> ProviderError {
    let code = match reply.status {
        401 => "authentication_failed",
        403 => "permission_denied",
        404 | 410 => "not_found",
        _ => "http_status",
    };
    let message = format!("{request} was answered with {}", describe(reply, sent));
    ProviderError {
        retryable: reply.is_retryable(),
        retry_after: reply.retry_after(),
        in_doubt: reply.status >= 500 || reply.method_changed,
        ..ProviderError::fatal(code, message)
    }
}

/// The reply's status and the start of its body.
pub(super) fn describe(reply: &HttpResponse, sent: &[&str]) -> String {
    match excerpt(&String::from_utf8_lossy(&reply.body), sent).as_str() {
        "" => format!("status {}", reply.status),
        text => format!("status {}: {}", reply.status, text.replace('\0', "\u{fffd}")),
    }
}

/// Every string in `value`, since any of them may be a secret.
pub(super) fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The start of `text`. Scrubbing finds only whole secrets, so the cut falls neither inside a
/// word nor inside any of the texts that we `sent`.
fn excerpt(text: &str, sent: &[&str]) -> String {
    if text.len() <= EXCERPT_BYTES {
        return text.into();
    }
    let head = &text[..text.floor_char_boundary(EXCERPT_BYTES)];
    let mut cut = head.rfind([' ', '\n', '"', ',']).unwrap_or(0);
    let escaped: Vec<_> = sent.iter().map(|&text| Value::from(text).to_string()).collect();
    let escaped = escaped.iter().map(|quoted| &quoted[1..quoted.len() - 1]);
    let forms: Vec<_> = sent.iter().copied().chain(escaped).collect();
    while let Some(start) = forms.iter().find_map(|form| start_across(text, cut, form)) {
        cut = start;
    }
    format!("{}…", &text[..cut])
}

/// Where `form` starts in `text`, if it starts before `cut` and ends after it.
fn start_across(text: &str, cut: usize, form: &str) -> Option<usize> {
    let earliest = (cut + 1).saturating_sub(form.len());
    (earliest..cut).find(|&start| text.as_bytes()[start..].starts_with(form.as_bytes()))
}

#[cfg(test)]
mod tests {
    use keelson_model::secret::scrub;

    use super::*;

    #[test]
    fn no_cut_leaves_part_of_a_secret() {
        let secret = "QQ \"QQ\", é QQ";
        for spelling in [secret, "QQ \\\"QQ\\\", é QQ", "QQ%20%22QQ%22%2C%20%C3%A9%20QQ"] {
            for padding in EXCERPT_BYTES - 40..EXCERPT_BYTES + 2 {
                let text = format!("{} {spelling} {}", "x".repeat(padding), "y".repeat(50));
                let shown = scrub(&excerpt(&text, &[secret]), &[secret]);
                assert!(!shown.contains('Q') && shown.ends_with('…'), "{padding}: {shown}");
            }
        }
    }
}
