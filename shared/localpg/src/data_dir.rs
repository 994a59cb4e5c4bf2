//! The files kept in the data folder. All their names start with `postgres`, so the caller can
//! keep its own beside them.

use std::fs::{self, File, OpenOptions, Permissions, TryLockError};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::{Error, cannot};
use crate::supervisor::POLL;
use crate::user::User;

pub(crate) const PASSWORD: &str = "postgres.password";
pub(crate) const PORT: &str = "postgres.port";
pub(crate) const LOG: &str = "postgres.log";
/// Locked by the server's own processes, for as long as any of them lives.
pub(crate) const RUNNING: &str = "postgres.running";
/// Locked by the process that uses the folder.
const LOCK: &str = "postgres.lock";
/// Names the cluster's home when that is outside the data folder.
const LOCATION: &str = "postgres.location";

/// A process that was killed a moment ago may not have let go of its lock yet.
const LOCK_GRACE: Duration = Duration::from_secs(2);

/// A data folder that this process alone is using.
pub(crate) struct DataDir {
    path: PathBuf,
    _lock: File,
}

impl DataDir {
    pub async fn lock(path: &Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(cannot("create", path))?;
        let path = fs::canonicalize(path).map_err(cannot("open", path))?;
        match lock_within(&path.join(LOCK), LOCK_GRACE).await? {
            Some(lock) => Ok(Self { path, _lock: lock }),
            None => Err(Error::InUse { data_dir: path }),
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn read(&self, name: &str) -> Result<Option<String>, Error> {
        let path = self.file(name);
        match fs::read_to_string(&path) {
            Ok(text) => Ok(Some(text.trim().to_owned())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(cannot("read", &path)(error)),
        }
    }

    pub fn write(&self, name: &str, line: &str) -> Result<(), Error> {
        write_private(&self.file(name), line)
    }

    pub fn missing(&self, missing: PathBuf) -> Error {
        Error::Incomplete { missing, data_dir: self.path.clone() }
    }

    /// The folder that holds the cluster: inside this one if the server's user can get there.
    pub fn cluster_home(&self, user: Option<User>) -> Result<PathBuf, Error> {
        if let Some(recorded) = self.read(LOCATION)?.map(PathBuf::from) {
            return if recorded.is_dir() { Ok(recorded) } else { Err(self.missing(recorded)) };
        }
        let inside = self.file("postgres");
        if inside.is_dir() || user.is_none_or(|user| user.can_reach(&self.path)) {
            create_passable(&inside)?;
            return Ok(inside);
        }
        // A random name, so a data folder made again at the same path never meets the old data.
        let outside = system_dir()?.join(random_hex());
        create_passable(&outside)?;
        write_private(&outside.join("data-dir"), &self.path.to_string_lossy())?;
        self.write(LOCATION, &outside.to_string_lossy())?;
        Ok(outside)
    }
}

/// Where root keeps what an unprivileged user must reach.
pub(crate) fn system_dir() -> Result<&'static Path, Error> {
    let path = Path::new("/var/lib/keelson");
    create_passable(path)?;
    Ok(path)
}

/// Creates a folder that others may pass through but not list. One that exists is left as it is.
pub(crate) fn create_passable(path: &Path) -> Result<(), Error> {
    match fs::create_dir(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        created => created
            .and_then(|()| fs::set_permissions(path, Permissions::from_mode(0o711)))
            .map_err(cannot("create", path)),
    }
}

/// Writes one line that only its owner can read, completely or not at all.
pub(crate) fn write_private(path: &Path, line: &str) -> Result<(), Error> {
    let draft = path.with_added_extension("new");
    let _ = fs::remove_file(&draft);
    let write = || {
        let mut file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(&draft)?;
        writeln!(file, "{line}")?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().map_err(cannot("write", path))
}

pub(crate) fn open_appending(path: &Path) -> Result<File, Error> {
    let file = OpenOptions::new().append(true).create(true).mode(0o600).open(path);
    file.map_err(cannot("open", path))
}

/// Locks the file at `path`, or returns `None` if it stays locked for all of `patience`.
pub(crate) async fn lock_within(path: &Path, patience: Duration) -> Result<Option<File>, Error> {
    let file = open_appending(path)?;
    let deadline = Instant::now() + patience;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(cannot("lock", path)(error)),
            Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
            Err(TryLockError::WouldBlock) => tokio::time::sleep(POLL).await,
        }
    }
}

pub(crate) fn random_hex() -> String {
    format!("{:032x}", rand::random::<u128>())
}
