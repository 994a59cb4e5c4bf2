//! PostgreSQL servers for tests.

use std::path::Path;
use std::sync::LazyLock;
use std::thread;

use keelson_localpg::{Error, LocalPostgres};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::unique;

/// The server that all tests of this process share. The first call blocks until it is up.
///
/// Roles are shared across its databases, so name them with [`unique`].
pub fn postgres() -> &'static TestPostgres {
    static SHARED: LazyLock<Result<TestPostgres, Error>> = LazyLock::new(|| {
        // The caller is usually inside a runtime, where another cannot be started.
        let start = thread::spawn(|| {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.expect("a runtime can be built").block_on(start_shared())
        });
        start.join().expect("starting does not panic")
    });
    SHARED.as_ref().unwrap_or_else(|error| panic!("{error}"))
}

/// Each `DROP DATABASE` takes a checkpoint, which with `fsync` would wait for the files of every
/// test so far. Nothing crashes this server.
async fn start_shared() -> Result<TestPostgres, Error> {
    let shared = TestPostgres { server: LocalPostgres::throwaway().await? };
    let mut connection = shared.connect("postgres").await;
    for sql in ["ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"] {
        sqlx::raw_sql(sql).execute(&mut connection).await.expect("a superuser may");
    }
    Ok(shared)
}

/// A real server, which goes with its files when this is dropped or the process ends.
#[derive(Debug)]
pub struct TestPostgres {
    server: LocalPostgres,
}

impl TestPostgres {
    /// A durable server for one test alone, which may crash and restart it.
    pub async fn private() -> Self {
        Self { server: LocalPostgres::throwaway().await.unwrap_or_else(|error| panic!("{error}")) }
    }

    /// The superuser's URL for `database`, password included.
    pub fn url(&self, database: &str) -> String {
        self.server.url(database)
    }

    /// The superuser's password.
    pub fn password(&self) -> &str {
        self.server.password()
    }

    /// The port on `127.0.0.1`.
    pub fn port(&self) -> u16 {
        self.server.port()
    }

    /// The folder that holds `psql` and the other programs.
    pub fn bin_dir(&self) -> &Path {
        self.server.bin_dir()
    }

    /// Connects to `database` as the superuser.
    pub async fn connect(&self, database: &str) -> PgConnection {
        let connection = PgConnection::connect(&self.url(database)).await;
        connection.unwrap_or_else(|error| panic!("cannot connect to {database}: {error}"))
    }

    /// Creates an empty database, or a copy of `template`, and returns its name. A template must
    /// have no open connections.
    pub async fn create_database(&self, template: Option<&str>) -> String {
        let name = unique("test");
        let template = template.unwrap_or("template0").replace('"', "\"\"");
        let sql = format!(r#"CREATE DATABASE {name} TEMPLATE "{template}""#);
        let mut connection = self.connect("postgres").await;
        let created = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await;
        created.unwrap_or_else(|error| panic!("cannot copy {template}: {error}"));
        connection.close().await.expect("the connection closes");
        name
    }

    /// Stops a private server cleanly.
    pub async fn stop(&self) {
        self.server.stop().await.unwrap_or_else(|error| panic!("{error}"));
    }

    /// Stops a private server with no checkpoint, as a crash would.
    pub async fn crash(&self) {
        self.server.crash().await.unwrap_or_else(|error| panic!("{error}"));
    }

    /// Starts a private server again on the same port.
    pub async fn restart(&self) {
        self.server.restart().await.unwrap_or_else(|error| panic!("{error}"));
    }
}
