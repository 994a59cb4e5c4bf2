//! The files that could answer a URL path, best first.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

/// How a file answers a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// It is what was asked for.
    Exact,
    /// It is the index of a folder that was asked for without its last slash.
    Folder,
    /// It is the one page of an application that has its own routes.
    SinglePage,
    /// It is the site's page for what it lacks.
    Missing,
}

#[derive(Default)]
pub(super) struct Candidates {
    pub paths: Vec<String>,
    pub matches: Vec<Match>,
}

impl Candidates {
    pub fn of(url_path: &str) -> Self {
        let mut all = Self::default();
        let decoded = percent_decode_str(url_path.strip_prefix('/').unwrap_or(url_path));
        if let Some(path) = decoded.decode_utf8().ok().filter(|path| !path.contains('\0')) {
            let path: String = path.nfc().collect();
            if path.is_empty() || path.ends_with('/') {
                all.add(format!("{path}index.html"), Match::Exact);
            } else {
                all.add(path.clone(), Match::Exact);
                all.add(format!("{path}.html"), Match::Exact);
                all.add(format!("{path}/index.html"), Match::Folder);
            }
            // A missing script must not be answered with a page.
            if !path.rsplit('/').next().is_some_and(|name| name.contains('.')) {
                all.add("index.html".into(), Match::SinglePage);
            }
        }
        all.add("404.html".into(), Match::Missing);
        all
    }

    fn add(&mut self, path: String, how: Match) {
        self.paths.push(path);
        self.matches.push(how);
    }
}
