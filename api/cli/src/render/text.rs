//! Colours, escaping, and the wording of counts, times and values.

use std::fmt::Display;

use console::Style;
use keelson_model::Timestamp;
use serde_json::Value;

fn paint(style: Style, text: impl Display) -> String {
    style.force_styling(true).apply_to(text).to_string()
}

pub(crate) fn green(text: impl Display) -> String {
    paint(Style::new().green(), text)
}

pub(crate) fn red(text: impl Display) -> String {
    paint(Style::new().red(), text)
}

pub(crate) fn yellow(text: impl Display) -> String {
    paint(Style::new().yellow(), text)
}

pub(crate) fn cyan(text: impl Display) -> String {
    paint(Style::new().cyan(), text)
}

pub(crate) fn magenta(text: impl Display) -> String {
    paint(Style::new().magenta(), text)
}

pub(crate) fn bold(text: impl Display) -> String {
    paint(Style::new().bold(), text)
}

pub(crate) fn dim(text: impl Display) -> String {
    paint(Style::new().dim(), text)
}

/// Whether a terminal would obey `c` instead of showing it. Direction marks can reorder a line.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone else's text, made safe to show on one line.
pub(crate) fn clean(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_command(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Someone else's text with its line breaks kept, and `indent` before each later line.
pub(crate) fn clean_lines(text: &str, indent: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join(&format!("\n{indent}"))
}

/// The same JSON, with escapes for the control characters that JSON allows unescaped.
pub(crate) fn clean_json(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && is_command(c) {
            shown.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A value as JSON: on one line if it is short, and otherwise indented under `indent`.
pub(crate) fn value(value: &Value, indent: &str) -> String {
    const ONE_LINE: usize = 72;
    let compact = value.to_string();
    if compact.len() <= ONE_LINE {
        return clean_json(&compact);
    }
    clean_json(&format!("{value:#}")).replace('\n', &format!("\n{indent}"))
}

/// `text`, cut to `width` columns.
pub(crate) fn shorten(text: &str, width: usize) -> String {
    console::truncate_str(text, width, "…").into_owned()
}

/// `1 fault`, `2 faults`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A length of time, to about two significant places.
pub(crate) fn duration(seconds: f64) -> String {
    let seconds = seconds.max(0.0);
    let whole = seconds as u64;
    match whole {
        0 => format!("{}ms", (seconds * 1000.0) as u64),
        1..10 => format!("{seconds:.1}s"),
        10..60 => format!("{whole}s"),
        60..3600 => format!("{}m {}s", whole / 60, whole % 60),
        3600..86_400 => format!("{}h {}m", whole / 3600, whole / 60 % 60),
        _ => format!("{}d {}h", whole / 86_400, whole / 3600 % 24),
    }
}

/// How long ago `then` was, in its largest unit.
pub(crate) fn ago(then: Timestamp, now: Timestamp) -> String {
    match now.seconds_since(then) as i64 {
        ..1 => "just now".to_owned(),
        seconds @ 1..60 => format!("{seconds}s ago"),
        seconds @ 60..3600 => format!("{}m ago", seconds / 60),
        seconds @ 3600..86_400 => format!("{}h ago", seconds / 3600),
        seconds => format!("{}d ago", seconds / 86_400),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_gets_through() {
        let hostile = "a\u{1b}[2J\r\u{9b}\u{202e}é\n";
        assert_eq!(clean(hostile), r"a\u{1b}[2J\r\u{9b}\u{202e}é\n");
        let json = clean_json(&Value::from(hostile).to_string());
        assert_eq!(json, r#""a\u001b[2J\r\u009b\u202eé\n""#);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), hostile);
    }

    #[test]
    fn durations_use_the_units_that_fit() {
        let shown = [-1.0, 0.25, 1.26, 42.0, 125.0, 7300.0, 90_000.0].map(duration);
        assert_eq!(shown, ["0ms", "250ms", "1.3s", "42s", "2m 5s", "2h 1m", "1d 1h"]);
    }
}
