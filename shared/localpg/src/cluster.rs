//! One cluster on disk: creating it, and running a server on it.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Signal, kill_process};

use crate::binaries::{self, Needs};
use crate::data_dir::{self, DataDir};
use crate::error::{Error, cannot};
use crate::pid_file::{self, PidFile};
use crate::server::Options;
use crate::supervisor::{Launch, POLL, Shutdown, Supervised};
use crate::user::User;

/// Recovery after a crash can be slow on a busy machine.
const START_TIMEOUT: Duration = Duration::from_secs(300);
const STOP_TIMEOUT: Duration = Duration::from_secs(60);
const LOG_LIMIT_BYTES: u64 = 16 << 20;
const TAIL_BYTES: u64 = 8 << 10;
const TAIL_LINES: usize = 12;

pub(crate) struct Cluster {
    pub data_dir: DataDir,
    pub bin_dir: PathBuf,
    pub password: String,
    path: PathBuf,
    user: Option<User>,
    max_connections: u32,
    throwaway: bool,
    tether: OwnedFd,
}

impl Cluster {
    /// Opens the cluster, creating it if need be. `remover` is given for a throwaway one, whose
    /// files must last for as long as any of its processes does.
    pub async fn open(options: Options, remover: Option<OwnedFd>) -> Result<Self, Error> {
        let data_dir = DataDir::lock(&options.data_dir).await?;
        let user = User::unprivileged()?;
        let path = data_dir.cluster_home(user)?.join("data");
        let user = user.map(|default| User::owning(&path).unwrap_or(default));
        let throwaway = remover.is_some();
        let tether = match remover {
            Some(remover) => remover,
            None => outlast_previous_server(&data_dir, &path).await?.into(),
        };

        let major = major_version(&data_dir, &path)?;
        let bin_dir = binaries::find(options.bin_dir, Needs { major, user }).await?;
        let password = match (data_dir.read(data_dir::PASSWORD)?, major) {
            (Some(password), _) => password,
            (None, Some(_)) => return Err(data_dir.missing(data_dir.file(data_dir::PASSWORD))),
            (None, None) => {
                let password = data_dir::random_hex();
                data_dir.write(data_dir::PASSWORD, &password)?;
                password
            }
        };

        let max_connections = options.max_connections;
        let cluster =
            Self { data_dir, bin_dir, password, path, user, max_connections, throwaway, tether };
        cluster.rotate_log();
        if major.is_none() {
            cluster.create().await?;
        }
        Ok(cluster)
    }

    /// Builds the cluster under another name first, so that a half-made one is never mistaken for
    /// data.
    async fn create(&self) -> Result<(), Error> {
        let draft = self.path.with_file_name("data.new");
        let password_file = self.path.with_file_name("initial-password");
        if draft.exists() {
            fs::remove_dir_all(&draft).map_err(cannot("remove", &draft))?;
        }
        fs::create_dir(&draft).map_err(cannot("create", &draft))?;
        data_dir::write_private(&password_file, &self.password)?;
        if let Some(user) = self.user {
            user.take(&draft)?;
            user.take(&password_file)?;
        }

        let mut initdb = Command::new(self.bin_dir.join("initdb"));
        initdb.arg("--pgdata").arg(&draft).arg("--pwfile").arg(&password_file);
        initdb.args(["--username=postgres", "--auth=scram-sha-256", "--no-instructions"]);
        initdb.args(["--encoding=UTF8", "--locale=C"]);
        if self.throwaway {
            initdb.arg("--no-sync");
        }
        let status = self.spawn(&initdb)?.wait().await;
        fs::remove_file(&password_file).map_err(cannot("remove", &password_file))?;
        if !status.success() {
            return Err(self.failure("PostgreSQL could not create its cluster"));
        }
        fs::rename(&draft, &self.path).map_err(cannot("create", &self.path))
    }

    /// Starts a server and waits until it takes connections. `None` means that the port is taken.
    pub async fn serve(&self, port: u16) -> Result<Option<Supervised>, Error> {
        // No server of ours is alive, but its PID may be somebody else's by now, and PostgreSQL
        // would then refuse to start.
        if PidFile::read_ours(&self.path).is_some() {
            let stale = self.path.join(pid_file::NAME);
            fs::remove_file(&stale).map_err(cannot("remove", &stale))?;
        }

        let mut postgres = Command::new(self.bin_dir.join("postgres"));
        postgres.arg("-D").arg(&self.path);
        postgres.args(["--listen_addresses=127.0.0.1", "--unix_socket_directories="]);
        postgres.arg(format!("--port={port}"));
        postgres.arg(format!("--max_connections={}", self.max_connections));
        let log_start = self.log_length();
        let mut server = self.spawn(&postgres)?;

        let deadline = Instant::now() + START_TIMEOUT;
        while server.ended().is_none() {
            if PidFile::read_ours(&self.path).is_some_and(|file| file.ready) {
                return Ok(Some(server));
            }
            if Instant::now() >= deadline {
                return Err(self.failure("PostgreSQL did not become ready in time"));
            }
            tokio::time::sleep(POLL).await;
        }
        if self.log_from(log_start).contains("could not create any TCP/IP sockets") {
            return Ok(None);
        }
        Err(self.failure("PostgreSQL did not start"))
    }

    pub async fn shut_down(&self, mut server: Supervised, how: Shutdown) -> Result<(), Error> {
        server.request(how);
        match tokio::time::timeout(STOP_TIMEOUT, server.wait()).await {
            Ok(_) => Ok(()),
            Err(_) => Err(self.failure("PostgreSQL did not stop in time")),
        }
    }

    fn spawn(&self, program: &Command) -> Result<Supervised, Error> {
        let log = data_dir::open_appending(&self.log())?;
        let at_end = if self.throwaway { Shutdown::Immediate } else { Shutdown::Fast };
        let spawn =
            |tether| Supervised::spawn(program, Launch { user: self.user, at_end, tether, log });
        self.tether
            .try_clone()
            .and_then(spawn)
            .map_err(cannot("run", program.get_program().as_ref()))
    }

    pub fn failure(&self, what: &'static str) -> Error {
        failure(what, self.log())
    }

    pub fn log(&self) -> PathBuf {
        self.data_dir.file(data_dir::LOG)
    }

    fn log_length(&self) -> u64 {
        fs::metadata(self.log()).map_or(0, |metadata| metadata.len())
    }

    fn log_from(&self, offset: u64) -> String {
        read_from(&self.log(), offset)
    }

    fn rotate_log(&self) {
        if self.log_length() > LOG_LIMIT_BYTES {
            // A log that keeps growing is no reason not to start.
            let _ = fs::rename(self.log(), self.log().with_added_extension("old"));
        }
    }
}

/// Waits until nothing that a killed process started is left, and returns the lock that proves it.
async fn outlast_previous_server(data_dir: &DataDir, cluster: &Path) -> Result<File, Error> {
    let running = data_dir.file(data_dir::RUNNING);
    if let Some(lock) = data_dir::lock_within(&running, Duration::from_secs(3)).await? {
        return Ok(lock);
    }
    // Its supervisor may have been killed too, in which case nobody has told it to stop.
    tracing::info!("waiting for the previous PostgreSQL to stop");
    if let Some(file) = PidFile::read_ours(cluster) {
        let _ = kill_process(file.pid, Signal::INT);
    }
    data_dir::lock_within(&running, STOP_TIMEOUT).await?.ok_or_else(|| {
        failure("The previous PostgreSQL did not stop", data_dir.file(data_dir::LOG))
    })
}

/// The version that made the cluster, or `None` if there is no cluster yet.
fn major_version(data_dir: &DataDir, cluster: &Path) -> Result<Option<u32>, Error> {
    if !cluster.exists() {
        return Ok(None);
    }
    let path = cluster.join("PG_VERSION");
    let text = fs::read_to_string(&path).map_err(cannot("read", &path))?;
    binaries::first_number(&text).map(Some).ok_or_else(|| data_dir.missing(path))
}

fn failure(what: &'static str, log: PathBuf) -> Error {
    let length = fs::metadata(&log).map_or(0, |metadata| metadata.len());
    let text = read_from(&log, length.saturating_sub(TAIL_BYTES));
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n  ");
    Error::Postgres { what, log, tail: format!("  {tail}") }
}

/// As much as can be read: this only ever adds detail to another failure.
fn read_from(path: &Path, offset: u64) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(offset))?;
        file.read_to_end(&mut bytes)
    });
    String::from_utf8_lossy(&bytes).into_owned()
}
