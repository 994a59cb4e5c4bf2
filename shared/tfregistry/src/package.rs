//! A provider's files on disk.

use std::{
    collections::BTreeSet,
    env::consts,
    fs,
    os::unix::fs::PermissionsExt,
    path::{self, Path, PathBuf},
};

use crate::{FindError, checksum, error::Cause};

pub(crate) const PREFIX: &str = "terraform-provider-";

/// This machine as registries name it, such as `linux_amd64`.
pub fn platform() -> String {
    let os = if consts::OS == "macos" { "darwin" } else { consts::OS };
    let architecture = match consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    format!("{os}_{architecture}")
}

pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    /// The checksum of the files as they are now.
    pub(crate) files: String,
    /// The checksum of the archive that they came from.
    archive: Option<String>,
}

impl Package {
    pub(crate) fn read(folder: &Path, archive: Option<String>) -> Result<Self, FindError> {
        Ok(Self { folder: folder.into(), files: checksum::of_folder(folder)?, archive })
    }

    pub(crate) fn checksums(&self) -> BTreeSet<String> {
        self.archive.iter().chain([&self.files]).cloned().collect()
    }
}

/// The file `terraform-provider-<name>`, which may go on with `_` or `.` and anything.
pub(crate) fn executable(folder: &Path, name: &str) -> Result<PathBuf, FindError> {
    let wanted = format!("{PREFIX}{name}");
    let mut named = Vec::new();
    for entry in fs::read_dir(folder).map_err(FindError::reading(folder))? {
        let entry = entry.map_err(FindError::reading(folder))?;
        let file_name = entry.file_name().to_string_lossy().to_lowercase();
        let rest = file_name.strip_prefix(&wanted);
        if rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.'])) {
            named.push(entry.path());
        }
    }
    named.retain(|path| path.is_file());
    named.sort();
    let runs = |path: &&PathBuf| path.metadata().is_ok_and(|m| m.permissions().mode() & 0o111 != 0);
    let message = match (named.iter().find(runs), named.first()) {
        (Some(path), _) => return path::absolute(path).map_err(FindError::reading(path)),
        (None, Some(path)) => format!("{} is not executable; run chmod +x on it", path.display()),
        (None, None) => format!("{} holds no file named {wanted}", folder.display()),
    };
    Err(FindError::new(Cause::BadPackage, message))
}
