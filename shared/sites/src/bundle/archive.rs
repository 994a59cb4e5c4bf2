//! Reads zip, tar and tar.gz, in memory.

use std::{
    fmt::Display,
    io::{Cursor, Read},
};

use flate2::bufread::GzDecoder;
use keelson_model::{
    name::excerpt,
    site::{MOST_BYTES, MOST_FILES},
};
use tar::EntryType;
use zip::ZipArchive;

use super::{Bundle, too_large, too_many};

const GZIP: &[u8] = b"\x1f\x8b";
const BLOCK: usize = 512;
/// Folders and whatever is left out count toward this.
const MOST_ENTRIES: usize = 5 * MOST_FILES;
/// The files, and four blocks of headers and padding for each.
const MOST_TAR_BYTES: u64 = MOST_BYTES + (4 * BLOCK * MOST_FILES) as u64;

pub(super) fn unpack(bytes: &[u8], into: &mut Bundle) -> Result<(), String> {
    if bytes.starts_with(GZIP) {
        untar(&gunzip(bytes)?, into)
    } else if bytes.starts_with(b"PK") && !is_tar(bytes) {
        unzip(bytes, into)
    } else {
        untar(bytes, into)
    }
}

fn damaged(why: impl Display) -> String {
    format!("the archive cannot be read ({}); make it again", excerpt(&why.to_string()))
}

fn not_a_file(path: &str, what: &str) -> String {
    format!("`{}` is {what}; put a plain file in its place, or leave it out", excerpt(path))
}

/// Reads every member, and ignores the padding that some programs put after the last.
fn gunzip(mut rest: &[u8]) -> Result<Vec<u8>, String> {
    let mut plain = Vec::new();
    for _ in 0..MOST_FILES {
        if !rest.starts_with(GZIP) {
            return Ok(plain);
        }
        let room = MOST_TAR_BYTES + 1 - plain.len() as u64;
        GzDecoder::new(&mut rest).take(room).read_to_end(&mut plain).map_err(damaged)?;
        if plain.len() as u64 > MOST_TAR_BYTES {
            return Err(too_large());
        }
    }
    Err(damaged("it is compressed in too many pieces"))
}

fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar".as_slice())
}

fn untar(bytes: &[u8], into: &mut Bundle) -> Result<(), String> {
    if !is_tar(bytes) {
        return Err("this is not a zip, tar or tar.gz file with something in it".into());
    }
    for (count, entry) in tar::Archive::new(bytes).entries().map_err(damaged)?.enumerate() {
        if count == MOST_ENTRIES {
            return Err(too_many());
        }
        let entry = entry.map_err(damaged)?;
        let kind = entry.header().entry_type();
        if kind.is_pax_global_extensions() {
            continue;
        }
        let name = String::from_utf8(entry.path_bytes().into_owned()).map_err(|error| {
            let name = excerpt(&String::from_utf8_lossy(error.as_bytes()));
            format!("the name `{name}` is not UTF-8; rename it")
        })?;
        let Some(path) = into.admit(&name)? else { continue };
        match kind {
            EntryType::Directory => drop(into.folders.insert(path)),
            EntryType::Regular | EntryType::Continuous => into.add(path, entry.size(), entry)?,
            EntryType::Symlink => return Err(not_a_file(&path, "a symbolic link")),
            EntryType::Link => return Err(not_a_file(&path, "a hard link")),
            EntryType::GNUSparse => return Err(not_a_file(&path, "a sparse file")),
            _ => return Err(not_a_file(&path, "a device or a pipe")),
        }
    }
    // Cut off between two files, it would otherwise pass for a smaller site.
    if bytes.ends_with(&[0; 2 * BLOCK]) { Ok(()) } else { Err(damaged("it is cut short")) }
}

fn unzip(bytes: &[u8], into: &mut Bundle) -> Result<(), String> {
    const TYPE: u32 = 0o170_000;
    const FILE: u32 = 0o100_000;
    const FOLDER: u32 = 0o040_000;
    const LINK: u32 = 0o120_000;

    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > MOST_ENTRIES {
        return Err(too_many());
    }
    // The library keeps only the last entry of each name.
    if listed(bytes, zip.central_directory_start() as usize) > zip.len() {
        return Err("a name is there twice; make the archive afresh, not by adding to one".into());
    }
    let mut unread = bytes.len() as u64;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        // Entries that share their data could have it inflated thousands of times.
        let overlap = || damaged("its entries hold more than it does");
        unread = unread.checked_sub(entry.compressed_size()).ok_or_else(overlap)?;
        // Many programs write UTF-8 and do not say so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        // Some write an entry for the top itself.
        if name == "/" {
            continue;
        }
        let Some(path) = into.admit(name)? else { continue };
        match entry.unix_mode().unwrap_or(0) & TYPE {
            LINK => return Err(not_a_file(&path, "a symbolic link")),
            kind if kind == FOLDER || entry.is_dir() => drop(into.folders.insert(path)),
            0 | FILE => into.add(path, entry.size(), entry)?,
            _ => return Err(not_a_file(&path, "a device or a pipe")),
        }
    }
    Ok(())
}

/// How many records the central directory at `start` has.
fn listed(bytes: &[u8], mut start: usize) -> usize {
    const FIXED: usize = 46;
    let mut count = 0;
    while let Some(record) = bytes.get(start..start + FIXED)
        && record.starts_with(b"PK\x01\x02")
    {
        // The lengths of its name, its extra fields and its comment.
        let length = |at: usize| usize::from(u16::from_le_bytes([record[at], record[at + 1]]));
        start += FIXED + length(28) + length(30) + length(32);
        count += 1;
    }
    count
}
