//! Words for the YAML parser's errors that name the mistake rather than its symptom.

use granit_parser::{ErrorKind, ScanError};
use keelson_model::Fault;

pub(super) const UNQUOTED_REFERENCE: &str =
    "a value with `${…}` needs quotes inside `{ }` or `[ ]`, as in {name: \"${var.name}\"}";
const TAB: &str = "a tab is used to indent this line, which YAML does not allow; use spaces";

/// The fault for `error`. `in_flow` says whether a `{` or `[` was open at the last event.
pub(super) fn explain(text: &str, error: &ScanError, in_flow: bool) -> Fault {
    let marker = error.marker();
    let at = |message: &str, line: usize, column: usize| {
        Fault::new("", message).at(line as u32, column as u32 + 1)
    };
    let mut lines = text.lines().skip(marker.line().saturating_sub(1));
    let line = lines.next().unwrap_or_default();
    if let Some(column) = unquoted_reference(line, in_flow) {
        return at(UNQUOTED_REFERENCE, marker.line(), column);
    }
    if let Some(column) = indenting_tab(line).filter(|_| !in_flow) {
        return at(TAB, marker.line(), column);
    }
    // The parser blames the scalar that the tab-indented line would have continued.
    if matches!(error.kind(), ErrorKind::TabInPlainScalar) {
        let tab = lines.zip(1..).find_map(|(line, below)| Some((below, indenting_tab(line)?)));
        if let Some((below, column)) = tab {
            return at(TAB, marker.line() + below, column);
        }
    }
    let message = match error.kind() {
        ErrorKind::RecursionLimitExceeded => super::too_deep(),
        ErrorKind::UnknownAnchor => {
            "this alias has no anchor above it; if the `*` is text, put the value in quotes".into()
        }
        ErrorKind::MappingValueNotAllowed => {
            "a `:` is not expected here; check the indentation, or put the value in quotes".into()
        }
        ErrorKind::InvalidLowSurrogate
        | ErrorKind::MissingLowSurrogate
        | ErrorKind::UnpairedLowSurrogate => {
            "a string holds half of a surrogate pair, which is not Unicode".into()
        }
        other => format!("not valid YAML or JSON: {other}"),
    };
    at(&message, marker.line(), marker.col())
}

fn indenting_tab(line: &str) -> Option<usize> {
    line.chars().take_while(|c| matches!(c, ' ' | '\t')).position(|c| c == '\t')
}

/// The column of a `${` that is inside brackets and outside quotes.
fn unquoted_reference(line: &str, mut in_flow: bool) -> Option<usize> {
    let mut quote = None;
    let mut previous = ' ';
    for (column, c) in line.chars().enumerate() {
        match (quote, c) {
            (Some(open), _) if c == open && previous != '\\' => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '#') if previous == ' ' => return None,
            (None, '{') if previous == '$' && in_flow => return Some(column - 1),
            (None, '{' | '[') if previous == ' ' => in_flow = true,
            (None, _) => {}
        }
        previous = c;
    }
    None
}
