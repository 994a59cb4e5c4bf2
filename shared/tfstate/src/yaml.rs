//! Writes JSON values as YAML that reads back the same.

use serde_json::{Map, Value};

/// Appends the entries of `map`, indented by `depth` levels.
pub(crate) fn entries(text: &mut String, map: &Map<String, Value>, depth: usize) {
    for (key, value) in map {
        entry(text, key, value, depth);
    }
}

pub(crate) fn entry(text: &mut String, key: &str, value: &Value, depth: usize) {
    *text += &format!("{}{}:", "  ".repeat(depth), string(key));
    match value {
        Value::Object(map) if !map.is_empty() => {
            text.push('\n');
            entries(text, map, depth + 1);
        }
        Value::Array(list) if !list.is_empty() => {
            text.push('\n');
            items(text, list, depth + 1);
        }
        leaf => *text += &format!(" {}\n", scalar(leaf)),
    }
}

pub(crate) fn comment(text: &mut String, words: &str, depth: usize) {
    let words: String = words.chars().map(escaped).collect();
    *text += &format!("{}# {words}\n", "  ".repeat(depth));
}

fn items(text: &mut String, list: &[Value], depth: usize) {
    for item in list {
        let mut inner = String::new();
        match item {
            Value::Object(map) if !map.is_empty() => entries(&mut inner, map, depth + 1),
            Value::Array(list) if !list.is_empty() => items(&mut inner, list, depth + 1),
            leaf => inner = format!("{}\n", scalar(leaf)),
        }
        *text += &format!("{}- {}", "  ".repeat(depth), inner.trim_start_matches(' '));
    }
}

fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), string)
}

fn string(text: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let plain = text.starts_with(|c: char| c.is_ascii_alphabetic() || "/$".contains(c))
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./${}".contains(c))
        && !WORDS.contains(&text.to_ascii_lowercase().as_str());
    if plain { text.into() } else { Value::from(text).to_string().chars().map(escaped).collect() }
}

/// YAML forbids some characters that JSON allows, and takes others for line breaks.
fn escaped(c: char) -> String {
    match c {
        '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => code(c),
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' => code(c),
        _ => c.into(),
    }
}

fn code(c: char) -> String {
    format!("\\u{:04x}", u32::from(c))
}
