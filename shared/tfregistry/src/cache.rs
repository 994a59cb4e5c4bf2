//! Unpacked archives, each in `<platform>/<the archive's SHA-256>`.
//!
//! An entry is built beside its place and renamed into it, so it needs no lock.

use std::{
    collections::BTreeSet,
    fmt::Display,
    fs::{self, OpenOptions, Permissions},
    io::{self, Cursor, Read},
    os::unix::fs::{OpenOptionsExt, PermissionsExt},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use zip::ZipArchive;

use crate::{
    FindError, checksum,
    error::Cause,
    package::{PREFIX, Package, platform},
};

const FILES: &str = "files";
/// The checksum of `FILES` when they were unpacked.
const RECORD: &str = "checksum";
const DRAFT: &str = ".unpacking-";
/// A draft this old was left by a process that died.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 4 << 30;

#[derive(Clone, Debug)]
pub(crate) struct Cache(PathBuf);

impl Cache {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self(root.join(platform()))
    }

    pub(crate) fn any_of(&self, all: &BTreeSet<String>) -> Result<Option<Package>, FindError> {
        all.iter().find_map(|checksum| self.get(checksum).transpose()).transpose()
    }

    /// What the archive with this checksum held, if it has been unpacked.
    pub(crate) fn get(&self, archive: &str) -> Result<Option<Package>, FindError> {
        let entry = checksum::digest(archive).map(|digest| self.0.join(digest));
        entry.filter(|entry| entry.exists()).map(|entry| read(&entry, archive)).transpose()
    }

    pub(crate) fn unpack(&self, bytes: &[u8]) -> Result<Package, FindError> {
        let archive = checksum::of_archive(bytes);
        let entry = self.0.join(checksum::digest(&archive).unwrap_or_default());
        if !entry.exists() {
            let unwritable = FindError::writing(&self.0);
            fs::create_dir_all(&self.0).map_err(&unwritable)?;
            self.sweep();
            let draft = (tempfile::Builder::new().prefix(DRAFT))
                .permissions(Permissions::from_mode(0o755))
                .tempdir_in(&self.0)
                .map_err(&unwritable)?;
            let files = draft.path().join(FILES);
            extract(bytes, &files)?;
            let record = checksum::of_folder(&files)?;
            write(&draft.path().join(RECORD), 0o644, record.as_bytes()).map_err(&unwritable)?;
            match fs::rename(draft.path(), &entry) {
                Ok(()) => drop(draft.keep()),
                // Another process got there first, with the same files.
                Err(_) if entry.exists() => {}
                Err(cause) => return Err(unwritable(cause)),
            }
        }
        read(&entry, &archive)
    }

    fn sweep(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let age = entry.metadata().ok().and_then(|m| m.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(DRAFT) && age > Some(ABANDONED) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

fn read(entry: &Path, archive: &str) -> Result<Package, FindError> {
    let package = Package::read(&entry.join(FILES), Some(archive.into()))?;
    if fs::read_to_string(entry.join(RECORD)).ok().as_ref() != Some(&package.files) {
        let message = format!(
            "{} has changed since it was unpacked; remove that folder, and it is fetched again",
            entry.display()
        );
        return Err(FindError::new(Cause::Mismatch, message));
    }
    Ok(package)
}

fn extract(bytes: &[u8], into: &Path) -> Result<(), FindError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unusable)?;
    if archive.len() > MOST_ENTRIES {
        return Err(unusable(format!("it holds over {MOST_ENTRIES} files")));
    }
    fs::create_dir(into).map_err(FindError::writing(into))?;
    let mut room = MOST_BYTES;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unusable)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if entry.is_symlink() || !Path::new(&name).components().all(inside) {
            return Err(unusable(format!("{name:?} is a link, or lies outside the package")));
        }
        if entry.is_dir() {
            continue;
        }
        let size = entry.size();
        room = (room.checked_sub(size))
            .ok_or_else(|| unusable(format!("it unpacks to over {} GiB", MOST_BYTES >> 30)))?;
        // An archive made on Windows has no modes.
        let runs = name.starts_with(PREFIX) || entry.unix_mode().is_some_and(|m| m & 0o111 != 0);
        let path = into.join(&name);
        // One byte more than it claims, so that the reader reaches the end and checks the CRC.
        let content = (&mut entry).take(size + 1);
        match write(&path, if runs { 0o755 } else { 0o644 }, content) {
            Ok(written) if written == size => {}
            Ok(_) => return Err(unusable(format!("{name:?} is not of the size that it claims"))),
            Err(cause) if is_archives_fault(&cause) => return Err(unusable(cause)),
            Err(cause) => return Err(FindError::writing(&path)(cause)),
        }
    }
    Ok(())
}

fn is_archives_fault(error: &io::Error) -> bool {
    error.raw_os_error().is_none() || error.kind() == io::ErrorKind::AlreadyExists
}

/// Writes a new file through to the disk, so that a power cut cannot leave a named entry empty.
fn write(path: &Path, mode: u32, mut content: impl Read) -> io::Result<u64> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = OpenOptions::new().write(true).create_new(true).mode(mode).open(path)?;
    let written = io::copy(&mut content, &mut file)?;
    file.sync_all()?;
    Ok(written)
}

fn unusable(why: impl Display) -> FindError {
    FindError::new(Cause::BadPackage, format!("the archive cannot be used: {why}"))
}
