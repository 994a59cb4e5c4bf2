//! Makes a site's folder, or its archive, into what the API takes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use keelson_model::limits::BODY_BYTES;
use keelson_model::site::{MOST_BYTES, MOST_FILES, is_left_out, is_litter};

use crate::failure::Failure;

/// What fits in a request, as base64 beside the other fields.
const MOST_ARCHIVE_BYTES: u64 = (BODY_BYTES as u64 - 4096) / 4 * 3;
/// The server takes off one folder that holds everything, so that must not be the site's own.
const WRAPPER: &str = "site";

pub(crate) struct Upload {
    /// In base64.
    pub archive: String,
    /// A folder's hidden files, which never leave this machine.
    pub skipped: Vec<String>,
}

fn refusal(message: String, remedy: &str) -> Failure {
    Failure::new("unfit_upload", message, remedy)
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::unreadable(&path.display().to_string(), &error)
}

impl Upload {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let fits = |bytes: u64| {
            let message = format!("packed, {} is over the limit of 12 MiB", path.display());
            let too_large = || refusal(message, "Leave the largest files out.");
            (bytes <= MOST_ARCHIVE_BYTES).then_some(()).ok_or_else(too_large)
        };
        let found = fs::metadata(path).map_err(unreadable(path))?;
        let mut listing = Listing::default();
        let archive = if found.is_dir() {
            listing.walk(path, Path::new(""))?;
            listing.pack(path)?
        } else {
            fits(found.len())?;
            fs::read(path).map_err(unreadable(path))?
        };
        fits(archive.len() as u64)?;
        Ok(Self { archive: STANDARD.encode(archive), skipped: listing.skipped })
    }
}

#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    bytes: u64,
    skipped: Vec<String>,
}

impl Listing {
    fn walk(&mut self, root: &Path, inside: &Path) -> Result<(), Failure> {
        let folder = root.join(inside);
        for entry in fs::read_dir(&folder).map_err(unreadable(&folder))? {
            let entry = entry.map_err(unreadable(&folder))?;
            let (name, path) = (entry.file_name(), inside.join(entry.file_name()));
            let name = name.to_string_lossy();
            if is_left_out(&name) {
                self.skipped.extend((!is_litter(&name)).then(|| path.display().to_string()));
                continue;
            }
            // This follows no link, which could lead to anything on this machine.
            let found = entry.metadata().map_err(unreadable(&entry.path()))?;
            if found.is_dir() {
                self.walk(root, &path)?;
            } else if found.is_file() {
                self.bytes += found.len();
                self.files.push(path);
            } else {
                let message = format!("{} is a link or a special file", entry.path().display());
                return Err(refusal(message, "Put a copy in its place, as `cp -RL` does."));
            }
            if self.files.len() > MOST_FILES || self.bytes > MOST_BYTES {
                let (root, mebibytes) = (root.display(), MOST_BYTES >> 20);
                let message = format!("{root} has over {MOST_FILES} files or {mebibytes} MiB");
                return Err(refusal(message, "Deploy the folder that your build writes."));
            }
        }
        Ok(())
    }

    fn pack(&mut self, root: &Path) -> Result<Vec<u8>, Failure> {
        if self.files.is_empty() {
            let message = format!("{} has no file to serve", root.display());
            return Err(refusal(message, "Build the site first. Hidden files are left out."));
        }
        self.files.sort();
        self.skipped.sort();
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        tar.sparse(false);
        for file in &self.files {
            let (source, name) = (root.join(file), Path::new(WRAPPER).join(file));
            tar.append_path_with_name(&source, name).map_err(unreadable(&source))?;
        }
        tar.into_inner().and_then(GzEncoder::finish).map_err(unreadable(root))
    }
}
