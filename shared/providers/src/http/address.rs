//! The URLs of a collection and its items, which always stay under the connection's base URL.

use keelson_outbound::Url;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ID_BYTES: usize = 1024;
const ESCAPED_IN_IDS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn check_path(path: &str) -> Result<(), &'static str> {
    if path.starts_with("//") || path.contains("://") {
        Err("give only a path, such as /v1/widgets; the host comes from the connection")
    } else if path.contains(['?', '#', '\\']) || path.chars().any(char::is_control) {
        Err("a path cannot hold `?`, `#`, `\\` or a control character")
    } else if has_dot_segment(path) {
        Err("a path cannot hold a `.` or `..` segment")
    } else {
        Ok(())
    }
}

/// Whether `id` can stand as the last segment of an item's URL.
pub(super) fn is_usable_id(id: &str) -> bool {
    (1..=ID_BYTES).contains(&id.len()) && !id.chars().any(char::is_control) && !has_dot_segment(id)
}

/// Some servers decode slashes, or drop `;parameters`, before they resolve dots.
fn has_dot_segment(path: &str) -> bool {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    decoded.split(['/', '\\']).any(|segment| matches!(segment.split(';').next(), Some("." | "..")))
}

pub(super) fn item_path(collection: &str, id: &str) -> String {
    format!("{}/{}", collection.trim_end_matches('/'), utf8_percent_encode(id, ESCAPED_IN_IDS))
}

pub(super) fn under(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!(
        "{}/{}",
        base.path().trim_end_matches('/'),
        path.trim_start_matches('/')
    ));
    url
}

/// The ID in a `Location` that names an item of `collection`.
///
/// A proxy may have changed the host and the start of the path, so only the collection's last
/// segment is compared. That is enough to tell an item from, say, a job that is making it.
pub(super) fn id_in_location(collection: &Url, location: &str) -> Option<String> {
    let item = collection.join(location).ok()?;
    let (parent, id) = item.path().trim_end_matches('/').rsplit_once('/')?;
    let same_collection =
        parent.rsplit('/').next() == collection.path().trim_end_matches('/').rsplit('/').next();
    let id = percent_decode_str(id).decode_utf8().ok()?;
    same_collection.then(|| id.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_could_leave_the_base_url_is_refused() {
        for path in
            ["//other/x", "http://other", "/a/../b", "/%2e%2E/b", "/..%2fb", "/..;/b", "/a?b"]
        {
            assert!(check_path(path).is_err(), "{path}");
        }
        assert_eq!(check_path("/v1.2/a..b/"), Ok(()));
    }

    #[test]
    fn an_id_is_one_segment_under_the_base_path() {
        let base = "https://api.example/v1/".parse().unwrap();
        let url = under(&base, &item_path("/widgets/", "a/b?c é"));
        assert_eq!(url.as_str(), "https://api.example/v1/widgets/a%2Fb%3Fc%20%C3%A9");
        assert!(!["", "..", "../x", "a\0"].into_iter().any(is_usable_id));
    }

    #[test]
    fn a_location_gives_an_id_only_inside_the_collection() {
        let collection = "https://api.example/v1/widgets".parse().unwrap();
        let id = |location| id_in_location(&collection, location);
        assert_eq!(id("/v1/widgets/a%20b/").as_deref(), Some("a b"));
        assert_eq!(id("http://inner.example/widgets/7?x").as_deref(), Some("7"));
        assert_eq!((id("/v1/jobs/7"), id("/v1/widgets")), (None, None));
    }
}
