//! Starts Keelson's processes, and talks to them.

mod api;
mod blueprint;
pub mod dns;
pub mod guide;
mod process;
mod prometheus;

use std::ops::Deref;

use keelson_access::{
    Access, Command, Request, WriteOptions,
    admin::{CreateAccount, CreateToken, RevokeToken},
};
use keelson_model::account::NewToken;
use keelson_store::{Db, DbOptions, Pooler};
use keelson_testkit::{TestPostgres, postgres};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, PgConnection};
use tokio::sync::OnceCell;

pub use self::{
    api::{Api, Reply, text},
    blueprint::{Blueprint, actions, blockers},
    process::{Process, keelson},
    prometheus::Prometheus,
};

pub const MASTER_KEY: &str = "a master key that is only ever used in tests";
/// Short, so that tests of recovery are quick, and long enough for a loaded machine.
pub const LEASE_SECONDS: u64 = 3;

async fn connect(url: String) -> Db {
    Db::connect(&DbOptions { url, connections: 4, pooler: Pooler::None }).await.unwrap()
}

/// A migrated database with the account `default`, and no process yet.
pub struct Database {
    pub server: &'static TestPostgres,
    pub name: String,
    pub db: Db,
}

impl Database {
    pub async fn new() -> Self {
        static TEMPLATE: OnceCell<String> = OnceCell::const_new();
        let template = TEMPLATE.get_or_init(async || {
            let template = postgres().create_database(None).await;
            let migrate = keelson()
                .arg("migrate")
                .env("KEELSON_DATABASE_URL", postgres().url(&template))
                .output();
            assert!(migrate.await.unwrap().status.success());
            template
        });
        let name = postgres().create_database(Some(template.await)).await;
        Self::on(postgres(), name).await
    }

    pub async fn on(server: &'static TestPostgres, name: String) -> Self {
        let database = Self { db: connect(server.url(&name)).await, server, name };
        keelson_migrations::run(&database.db).await.unwrap();
        database.account("default").await;
        database
    }

    pub fn url(&self) -> String {
        self.server.url(&self.name)
    }

    pub async fn connect(&self) -> PgConnection {
        self.server.connect(&self.name).await
    }

    pub async fn admin<C: Command>(&self, command: C) -> C::Output {
        let access = Access::without_keys(self.db.clone());
        access.write(&Request::by_admin(), &WriteOptions::default(), &command).await.unwrap().result
    }

    pub async fn account(&self, name: &str) -> String {
        self.admin(CreateAccount(name.into())).await.id.to_string()
    }

    /// A token's ID and secret. With no account it is an operator's.
    pub async fn token(
        &self,
        name: &str,
        account: Option<&str>,
        scopes: &[&str],
    ) -> (String, String) {
        self.token_like(NewToken::default(), name, account, scopes).await
    }

    async fn token_like(
        &self,
        model: NewToken,
        name: &str,
        account: Option<&str>,
        scopes: &[&str],
    ) -> (String, String) {
        let new = NewToken {
            name: Some(name.into()),
            accounts: account.into_iter().map(Into::into).collect(),
            operator: account.is_none(),
            scopes: scopes.iter().map(|scope| scope.parse().unwrap()).collect(),
            ..model
        };
        let issued = self.admin(CreateToken(new)).await;
        (issued.id.to_string(), issued.token)
    }

    pub async fn revoke(&self, token: &Api) {
        self.admin(RevokeToken(token.token_id.parse().unwrap())).await;
    }

    /// Runs `keelson ROLE` on this database, and waits until it serves.
    pub async fn spawn(&self, role: &str, settings: &[(&str, &str)]) -> Process {
        Process::start(role, &self.url(), settings).await
    }

    pub async fn count(&self, rows: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {rows}")));
        query.fetch_one(&mut self.connect().await).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    /// Fails if work is left in any of the engine's narrow tables.
    pub async fn assert_at_rest(&self) {
        for rows in ["queue", "leases", "lock_requests", "operations WHERE finished_at IS NULL"] {
            assert_eq!(self.count(rows).await, 0, "rows are left in {rows}");
        }
    }

    /// All the data, as `pg_dump` writes it.
    pub async fn dump(&self, options: &[&str]) -> String {
        let mut dump = tokio::process::Command::new(self.server.bin_dir().join("pg_dump"));
        let dump = dump.args(["--data-only", &self.url()]).args(options).output().await.unwrap();
        assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
        // Newer releases put a random key in each dump.
        let lines = str::from_utf8(&dump.stdout)
            .unwrap()
            .lines()
            .filter(|line| !line.contains("restrict "));
        lines.filter(|line| !line.contains("setval")).collect::<Vec<_>>().join("\n")
    }
}

/// A database, a process with the API in it, and a token that may do anything in `default`.
pub struct Stack {
    pub database: Database,
    pub server: Process,
    pub api: Api,
}

impl Deref for Stack {
    type Target = Database;

    fn deref(&self) -> &Database {
        &self.database
    }
}

impl Stack {
    /// All three roles in one process.
    pub async fn start() -> Self {
        Self::with("serve", &[]).await
    }

    pub async fn with(role: &str, settings: &[(&str, &str)]) -> Self {
        Self::on(Database::new().await, role, settings).await
    }

    pub async fn on(database: Database, role: &str, settings: &[(&str, &str)]) -> Self {
        let server = database.spawn(role, settings).await;
        let api = Api::new(&server.url, database.token("tester", Some("default"), &["*"]).await);
        Self { database, server, api }
    }

    /// An API, a scheduler and one worker, each in a process of its own.
    pub async fn fleet() -> (Self, Process, Process) {
        let stack = Self::with("api", &[]).await;
        let (scheduler, worker) =
            (stack.spawn("scheduler", &[]).await, stack.spawn("worker", &[]).await);
        (stack, scheduler, worker)
    }

    /// A caller in `default` with only these scopes.
    pub async fn caller(&self, name: &str, scopes: &[&str]) -> Api {
        Api::new(&self.server.url, self.token(name, Some("default"), scopes).await)
    }

    /// A caller in `default` with every scope, whose token is prepare-only.
    pub async fn preparer(&self) -> Api {
        let model = NewToken { prepare_only: true, ..NewToken::default() };
        Api::new(&self.server.url, self.token_like(model, "agent", Some("default"), &["*"]).await)
    }

    pub async fn operator(&self) -> Api {
        Api::new(&self.server.url, self.token("operator", None, &["*"]).await)
    }

    /// A new account's ID, and a caller that may do anything in it.
    pub async fn tenant(&self, name: &str) -> (String, Api) {
        let id = self.account(name).await;
        (id, Api::new(&self.server.url, self.token(name, Some(name), &["*"]).await))
    }

    /// Stores the connection `local`, to the server that the tests share.
    pub async fn connect_postgres(&self) -> Value {
        self.api
            .connection("local", "postgres", json!({"url": self.database.server.url("postgres")}))
            .await
    }
}
