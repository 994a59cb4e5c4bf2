//! The unprivileged user that runs the server when this process is root.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use crate::error::{Error, cannot};

#[derive(Debug, Clone, Copy)]
pub(crate) struct User {
    pub uid: u32,
    pub gid: u32,
}

impl User {
    /// Who to switch to, or `None` when this process can run the server as itself.
    pub fn unprivileged() -> Result<Option<Self>, Error> {
        if !rustix::process::geteuid().is_root() {
            return Ok(None);
        }
        ["postgres", "nobody"].into_iter().find_map(Self::named).map(Some).ok_or(Error::NoUser)
    }

    /// The owner of `path`, unless that is root.
    pub fn owning(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        (metadata.uid() != 0).then(|| Self { uid: metadata.uid(), gid: metadata.gid() })
    }

    fn named(name: &str) -> Option<Self> {
        let id = |flag| {
            let output = Command::new("/usr/bin/id").args([flag, name]).output();
            let output = output.or_else(|_| Command::new("id").args([flag, name]).output()).ok()?;
            String::from_utf8_lossy(&output.stdout).trim().parse().ok()
        };
        Some(Self { uid: id("-u")?, gid: id("-g")? }).filter(|user| user.uid != 0)
    }

    /// Whether this user may enter `folder` and every folder above it.
    pub fn can_reach(self, folder: &Path) -> bool {
        folder.ancestors().all(|folder| {
            fs::metadata(folder).is_ok_and(|metadata| {
                let search_bit = match (metadata.uid() == self.uid, metadata.gid() == self.gid) {
                    (true, _) => 0o100,
                    (false, true) => 0o010,
                    (false, false) => 0o001,
                };
                metadata.mode() & search_bit != 0
            })
        })
    }

    /// Makes this user the owner of `path`.
    pub fn take(self, path: &Path) -> Result<(), Error> {
        std::os::unix::fs::lchown(path, Some(self.uid), Some(self.gid))
            .map_err(cannot("change the owner of", path))
    }
}
