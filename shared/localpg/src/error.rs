//! Why the server could not start or stop.

use std::io;
use std::path::{Path, PathBuf};

/// Why the server could not start or stop. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Another live process uses the data folder.
    #[error(
        "{data_dir} is in use by another Keelson process; stop that one, or choose another folder \
         with --data-dir"
    )]
    InUse {
        /// The folder.
        data_dir: PathBuf,
    },
    /// No suitable PostgreSQL is installed, and none could be downloaded.
    #[error(
        "{wanted} was not found, and downloading it failed ({download}).\n\
         Install it with `{install}`, or set KEELSON_PG_BIN to the folder that holds `initdb`."
    )]
    NotInstalled {
        /// The version needed, in words.
        wanted: String,
        /// Why the download failed.
        download: String,
        /// The install command for this system.
        install: String,
    },
    /// The chosen folder of programs cannot be used.
    #[error("cannot use the PostgreSQL in {bin_dir}: {reason}; correct or unset KEELSON_PG_BIN")]
    UnusableBinaries {
        /// The folder.
        bin_dir: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// This process is root, and there is nobody else to run the server as.
    #[error("PostgreSQL cannot run as root, and there is no user `postgres` or `nobody`; add one")]
    NoUser,
    /// Part of the data folder is gone.
    #[error("{missing} is missing; restore it, or delete {data_dir} to start again with no data")]
    Incomplete {
        /// What is gone.
        missing: PathBuf,
        /// The folder.
        data_dir: PathBuf,
    },
    /// PostgreSQL itself failed.
    #[error("{what}. The end of {log}:\n{tail}")]
    Postgres {
        /// What failed.
        what: &'static str,
        /// The whole log.
        log: PathBuf,
        /// Its last lines.
        tail: String,
    },
    /// The operating system refused something.
    #[error("cannot {action} {path}: {cause}")]
    Io {
        /// What was tried.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// The refusal.
        cause: io::Error,
    },
}

/// For `map_err`: names the action and the path, which `io::Error` leaves out.
pub(crate) fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.to_owned(), cause }
}
