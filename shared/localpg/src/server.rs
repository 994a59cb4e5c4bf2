//! The handle on a running server.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use tokio::sync::Mutex;

use crate::cluster::Cluster;
use crate::data_dir;
use crate::error::{Error, cannot};
use crate::supervisor::{self, Shutdown, Supervised};
use crate::user::User;

/// Below the ports that systems give to outgoing connections, so ours is likely to stay free.
const PORTS: Range<u16> = 20_000..32_000;
const PORT_ATTEMPTS: usize = 20;

/// How to start the server.
#[derive(Debug, Clone)]
pub struct Options {
    /// Where the password, port, log and (if its user can reach it) the cluster are kept. The
    /// folder is created if need be, and may hold the caller's files too.
    pub data_dir: PathBuf,
    /// The folder of PostgreSQL's programs. `None` searches for one.
    pub bin_dir: Option<PathBuf>,
    /// PostgreSQL's `max_connections`.
    pub max_connections: u32,
}

impl Options {
    /// The defaults, for this data folder.
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        Self { data_dir: data_dir.into(), bin_dir: None, max_connections: 300 }
    }
}

/// A private PostgreSQL server. It belongs to no async runtime, and stops when this is dropped or
/// the process ends.
pub struct LocalPostgres {
    server: Mutex<Option<Supervised>>,
    cluster: Cluster,
    port: u16,
    previous_port: Option<u16>,
}

impl LocalPostgres {
    /// Starts the server of a data folder, creating or recovering its cluster as needed.
    pub async fn start(options: Options) -> Result<Self, Error> {
        Self::serve(Cluster::open(options, None).await?).await
    }

    /// Starts an empty server whose files are removed once it is dropped or the process ends.
    pub async fn throwaway() -> Result<Self, Error> {
        let temp = env::temp_dir();
        let temp = fs::canonicalize(&temp).map_err(cannot("open", &temp))?;
        let parent = match User::unprivileged()? {
            Some(user) if !user.can_reach(&temp) => data_dir::system_dir()?,
            _ => &temp,
        };
        let folder = parent.join(format!("keelson-pg-{}", data_dir::random_hex()));
        let remover =
            supervisor::remove_when_released(&folder).map_err(cannot("watch over", &folder))?;
        data_dir::create_passable(&folder)?;
        Self::serve(Cluster::open(Options::new(folder), Some(remover)).await?).await
    }

    async fn serve(cluster: Cluster) -> Result<Self, Error> {
        let remembered = cluster.data_dir.read(data_dir::PORT)?.and_then(|text| text.parse().ok());
        let others = (0..PORT_ATTEMPTS).map(|_| rand::random_range(PORTS));
        for port in remembered.into_iter().chain(others) {
            if let Some(server) = cluster.serve(port).await? {
                cluster.data_dir.write(data_dir::PORT, &port.to_string())?;
                let previous_port = remembered.filter(|previous| *previous != port);
                return Ok(Self { server: Mutex::new(Some(server)), cluster, port, previous_port });
            }
        }
        Err(cluster.failure("PostgreSQL found no free port"))
    }

    /// The superuser's URL for `database`, password included.
    pub fn url(&self, database: &str) -> String {
        let encoded: String = url::form_urlencoded::byte_serialize(database.as_bytes()).collect();
        let database = encoded.replace('+', "%20");
        format!("postgres://postgres:{}@127.0.0.1:{}/{database}", self.password(), self.port)
    }

    /// The password of the superuser `postgres`.
    pub fn password(&self) -> &str {
        &self.cluster.password
    }

    /// The port on `127.0.0.1`. It is the same on every start unless something else has taken it.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The port of the last start, if this start had to leave it. Stored URLs then need updating.
    pub fn previous_port(&self) -> Option<u16> {
        self.previous_port
    }

    /// The folder that holds `postgres`, `psql` and the other programs.
    pub fn bin_dir(&self) -> &Path {
        &self.cluster.bin_dir
    }

    /// The server's log file.
    pub fn log_path(&self) -> PathBuf {
        self.cluster.log()
    }

    /// Stops the server cleanly. The data folder stays locked until this handle is dropped.
    pub async fn stop(&self) -> Result<(), Error> {
        self.shut_down(Shutdown::Fast).await
    }

    /// Stops the server with no checkpoint, as a crash would.
    pub async fn crash(&self) -> Result<(), Error> {
        self.shut_down(Shutdown::Immediate).await
    }

    /// Starts the server again on the same port, stopping it first if it is running.
    pub async fn restart(&self) -> Result<(), Error> {
        let mut server = self.server.lock().await;
        if let Some(running) = server.take() {
            self.cluster.shut_down(running, Shutdown::Fast).await?;
        }
        let started = self.cluster.serve(self.port).await?;
        *server = Some(started.ok_or_else(|| self.cluster.failure("PostgreSQL's port is taken"))?);
        Ok(())
    }

    async fn shut_down(&self, how: Shutdown) -> Result<(), Error> {
        let mut server = self.server.lock().await;
        match server.take() {
            Some(running) => self.cluster.shut_down(running, how).await,
            None => Ok(()),
        }
    }
}

impl fmt::Debug for LocalPostgres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalPostgres").field("port", &self.port).finish_non_exhaustive()
    }
}
