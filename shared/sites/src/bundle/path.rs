//! The names in an upload, as paths in a site.

use keelson_model::site::{is_left_out, is_litter};
use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 1024;

/// What becomes of a name.
pub(super) enum Place {
    /// It is served at this path.
    At(String),
    /// It is left out, being this hidden file or in this hidden folder.
    Hidden(String),
    /// It is left out, and nobody would miss it.
    Litter,
}

/// An error completes a sentence that starts with the name.
pub(super) fn place(name: &str) -> Result<Place, String> {
    if name.len() > LONGEST {
        return Err(format!("is longer than {LONGEST} bytes; shorten it"));
    }
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    if has_drive || name.starts_with(['/', '\\']) {
        return Err("is an absolute path; make it relative to the site's folder".into());
    }
    // macOS stores an accent apart from its letter, and a link has them as one.
    let name: String = name.nfc().collect();
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")));
    if parts.contains(&"..") {
        return Err("has `..` in it; make the archive from inside the site's folder".into());
    }
    match parts.iter().position(|part| is_left_out(part)) {
        Some(at) if is_litter(parts[at]) => Ok(Place::Litter),
        // A Mac keeps a folder's custom icon under this name.
        _ if parts.last() == Some(&"Icon\r") => Ok(Place::Litter),
        _ if name.contains(char::is_control) => Err("has a control character; rename it".into()),
        Some(at) => Ok(Place::Hidden(parts[..=at].join("/"))),
        None => Ok(Place::At(parts.join("/"))),
    }
}
