//! What buckets and objects may be called.

use std::net::Ipv4Addr;

const KEY_BYTES: usize = 1024;

/// Whether `text` holds only what a bucket's name may, and starts as one must.
pub fn can_start_bucket(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

/// Says why `name` cannot be a bucket's.
pub fn check_bucket(name: &str) -> Result<(), String> {
    if !(3..=63).contains(&name.len()) || !can_start_bucket(name) {
        return Err("a bucket's name is 3 to 63 of `a-z`, `0-9`, `-` and `.`".into());
    }
    let bad_label = |label: &str| label.is_empty() || label.trim_matches('-') != label;
    if name.split('.').any(bad_label) {
        return Err("a bucket's name needs a letter or digit at each end and beside a `.`".into());
    }
    if name.parse::<Ipv4Addr>().is_ok() {
        return Err("a bucket's name cannot be an IP address".into());
    }
    Ok(())
}

/// Says why `key` is not one that every store and URL keeps as it is.
pub fn check_key(key: &str) -> Result<(), String> {
    if key.len() > KEY_BYTES {
        return Err(format!("an object's whole key is at most {KEY_BYTES} bytes"));
    }
    if key.chars().any(char::is_control) {
        return Err("an object's key cannot hold a control character".into());
    }
    if key.split('/').any(|part| matches!(part, "" | "." | "..")) {
        return Err(
            "an object's key cannot start or end with `/`, hold `//`, or have `.` or `..` \
                    for a part, since clients and stores would take it for another key"
                .into(),
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_could_change_a_url_is_refused() {
        assert_eq!((check_bucket("a-1.b"), check_key("a b/é+.csv")), (Ok(()), Ok(())));
        for name in ["ab", "Abc", "a_b", "a/b", "-ab", "ab-", "a..b", "a.-b", "10.0.0.1"] {
            assert!(check_bucket(name).is_err(), "{name}");
        }
        for key in ["", "/a", "a//b", "../other/a", "a/./b", "a\nb", &"é".repeat(513)] {
            assert!(check_key(key).is_err(), "{key}");
        }
    }
}
