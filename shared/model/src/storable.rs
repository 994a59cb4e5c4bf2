//! Users' text, made fit for a column of type `text`, which cannot hold U+0000.

const LONGEST_MESSAGE: usize = 4096;

/// All of `text`, with U+0000 spelled out.
pub fn text(text: &str) -> String {
    text.replace('\0', "\\u0000")
}

/// The same, cut short if it is too long to show.
pub fn message(message: &str) -> String {
    let end = message.floor_char_boundary(LONGEST_MESSAGE);
    text(&message[..end]) + if end < message.len() { "…" } else { "" }
}
