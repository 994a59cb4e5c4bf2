//! Strict reading of JSON from outside, and JSON pointers.

use std::{borrow::Cow, collections::HashSet};

use serde_json::Value;

use crate::{Fault, limits, name::excerpt};

/// Keys that `serde_json` reads as instructions rather than as data.
const RESERVED_KEY_PREFIX: &str = "$serde_json::private::";

/// Why bytes are not acceptable JSON.
#[derive(Debug, PartialEq, Eq)]
pub enum JsonError {
    /// They are not JSON at all.
    Syntax(Fault),
    /// They are JSON, but too deep, ambiguous, or not Unicode.
    Refused(Fault),
}

/// Parses JSON, refusing duplicate keys and nesting past the limit. Skips a byte-order mark.
pub fn parse(bytes: &[u8]) -> Result<Value, JsonError> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    scan(bytes).map_err(|(offset, message)| {
        let (line, column) = position(bytes, offset);
        JsonError::Refused(Fault::new("", message).at(line, column))
    })?;
    serde_json::from_slice(bytes).map_err(|error| {
        let text = error.to_string();
        let cause = text.split(" at line ").next().unwrap_or(&text);
        let fault = |message: String| {
            Fault::new("", message).at(error.line() as u32, error.column().max(1) as u32)
        };
        if cause.contains("surrogate") || cause.contains("end of hex escape") {
            JsonError::Refused(fault(
                "a string holds half of a surrogate pair, which is not Unicode; send both halves"
                    .into(),
            ))
        } else {
            JsonError::Syntax(fault(format!("not valid JSON: {cause}")))
        }
    })
}

/// Finds what `serde_json` would accept silently. Syntax errors are left to it.
fn scan(bytes: &[u8]) -> Result<(), (usize, String)> {
    let mut keys_by_depth: Vec<HashSet<Cow<'_, [u8]>>> = Vec::new();
    let mut depth = 0;
    let mut last_string = 0..0;
    let mut offset = 0;
    while offset < bytes.len() {
        match bytes[offset] {
            b'{' | b'[' if depth == limits::NESTING => {
                let message = format!("nested more than {} levels deep", limits::NESTING);
                return Err((offset, message));
            }
            b'{' | b'[' => {
                match keys_by_depth.get_mut(depth) {
                    // Clearing costs a set's capacity, so a large one is not reused.
                    Some(keys) if keys.capacity() > 64 => *keys = HashSet::new(),
                    Some(keys) => keys.clear(),
                    None => keys_by_depth.push(HashSet::new()),
                }
                depth += 1;
            }
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                let start = offset;
                offset += 1;
                while offset < bytes.len() && bytes[offset] != b'"' {
                    offset += if bytes[offset] == b'\\' { 2 } else { 1 };
                }
                last_string = start..(offset + 1).min(bytes.len());
            }
            b':' if depth > 0 && last_string.len() >= 2 => {
                let literal = std::mem::take(&mut last_string);
                check_key(&bytes[literal.clone()], &mut keys_by_depth[depth - 1])
                    .map_err(|message| (literal.start, message))?;
            }
            _ => {}
        }
        offset += 1;
    }
    Ok(())
}

fn check_key<'a>(literal: &'a [u8], seen: &mut HashSet<Cow<'a, [u8]>>) -> Result<(), String> {
    let key = if literal.contains(&b'\\') {
        let Ok(unescaped) = serde_json::from_slice::<String>(literal) else { return Ok(()) };
        Cow::Owned(unescaped.into_bytes())
    } else {
        Cow::Borrowed(&literal[1..literal.len() - 1])
    };
    if key.starts_with(RESERVED_KEY_PREFIX.as_bytes()) {
        return Err(format!("keys that start with `{RESERVED_KEY_PREFIX}` are reserved"));
    }
    match seen.replace(key) {
        None => Ok(()),
        Some(key) => Err(format!(
            "duplicate key `{}`; keep one of the two",
            excerpt(&String::from_utf8_lossy(&key))
        )),
    }
}

fn position(bytes: &[u8], offset: usize) -> (u32, u32) {
    let before = String::from_utf8_lossy(&bytes[..offset]);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() as u32 + 1, last_line.chars().count() as u32 + 1)
}

/// Whether `key` cannot be stored as the key of a JSON object.
pub fn is_reserved_key(key: &str) -> bool {
    key.starts_with(RESERVED_KEY_PREFIX)
}

/// The JSON pointer to `key` inside the value at `parent`.
pub fn pointer(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// What kind of value this is, for messages: "a list", "a string".
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> Fault {
        match parse(text.as_bytes()) {
            Err(JsonError::Refused(fault)) => fault,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn long_numbers_and_nul_are_kept_exactly() {
        let text = r#"{"n":123456789012345678901234567890,"f":1.10,"s":"a\u0000b"}"#;
        assert_eq!(parse(text.as_bytes()).unwrap().to_string(), text);
    }

    #[test]
    fn a_duplicate_key_is_refused_at_its_position_however_it_is_spelled() {
        let fault = refusal("{\"a\": {\"a\": 1},\n \"\\u0061\": 2}");
        assert_eq!(fault.to_string(), "line 2, column 2: duplicate key `a`; keep one of the two");
        assert!(parse(br#"[{"a":"x\":"},{"a":2}]"#).is_ok());
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse(nested(64).as_bytes()).is_ok());
        assert!(refusal(&nested(65)).message.contains("64 levels"));
    }

    #[test]
    fn lone_surrogates_and_reserved_keys_are_refused() {
        assert!(refusal(r#""\ud800""#).message.contains("surrogate"));
        assert!(refusal(r#""\udc00x""#).message.contains("surrogate"));
        assert!(refusal(r#"{"$serde_json::private::RawValue":"1"}"#).message.contains("reserved"));
    }

    #[test]
    fn broken_text_is_a_syntax_error() {
        for text in ["", "{", "{\"a\\", "}:", "{\"", "{:}", "[\"a\":1]"] {
            assert!(matches!(parse(text.as_bytes()), Err(JsonError::Syntax(_))), "{text}");
        }
    }
}
