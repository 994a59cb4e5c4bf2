//! The two checksums of Terraform's lock file.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};

use crate::FindError;

const ARCHIVE: &str = "zh:";

pub(crate) fn of_archive(archive: &[u8]) -> String {
    format!("{ARCHIVE}{}", hex::encode(Sha256::digest(archive)))
}

/// An archive's checksum from its SHA-256 in hexadecimal, if `digest` is one.
pub(crate) fn from_digest(digest: &str) -> Option<String> {
    is_digest(digest).then(|| format!("{ARCHIVE}{}", digest.to_ascii_lowercase()))
}

/// The reverse of [`from_digest`].
pub(crate) fn digest(checksum: &str) -> Option<&str> {
    checksum.strip_prefix(ARCHIVE).filter(|digest| is_digest(digest))
}

fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Go's directory hash: the SHA-256 of what `sha256sum` prints for the files, sorted by name.
pub(crate) fn of_folder(folder: &Path) -> Result<String, FindError> {
    let mut files = Vec::new();
    list(folder, "", &mut files).map_err(FindError::reading(folder))?;
    files.sort();
    let mut listing = Sha256::new();
    for (name, path) in files {
        let digest = of_file(&path).map_err(FindError::reading(&path))?;
        listing.update(format!("{digest}  {name}\n"));
    }
    Ok(format!("h1:{}", STANDARD.encode(listing.finalize())))
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        match entry.file_type()?.is_dir() {
            true => list(&entry.path(), &format!("{name}/"), files)?,
            false => files.push((name, entry.path())),
        }
    }
    Ok(())
}

fn of_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hash.finalize())),
            read => hash.update(&buffer[..read]),
        }
    }
}
