//! The database, as the rest of Keelson holds it.

use std::{
    ops::{Deref, DerefMut},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row, postgres::PgConnectOptions,
};
use tokio_util::sync::CancellationToken;

use crate::{
    Hint, Result, Tx, Watch,
    hints::Hub,
    pool::{ACQUIRE_TIMEOUT, Loan, Pool, Source},
    relay,
};

/// How long a request's transaction may sit idle before the server ends it.
const REQUEST_IDLE_LIMIT: Duration = Duration::from_secs(8);

/// Rows are looked up by key in tables that swing between empty and huge, and a plan that was made
/// while one was empty must not scan it once it is full. These affect speed only.
const PLANNER: [&str; 3] = ["enable_seqscan = off", "enable_bitmapscan = off", "jit = off"];

/// Whether a transaction-mode pooler stands between Keelson and PostgreSQL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pooler {
    /// Assume one if the server listens on another port than the URL names.
    #[default]
    Auto,
    /// There is one: use no named statements and no `LISTEN`.
    Transaction,
    /// There is none, or it keeps sessions.
    None,
}

impl FromStr for Pooler {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word {
            "auto" => Ok(Self::Auto),
            "transaction" => Ok(Self::Transaction),
            "none" => Ok(Self::None),
            _ => Err("expected auto, transaction or none".into()),
        }
    }
}

/// How to reach the database.
#[derive(Clone)]
pub struct DbOptions {
    /// A `postgres://` URL.
    pub url: String,
    /// The size of the shared pool.
    pub connections: u32,
    /// Whether there is a pooler.
    pub pooler: Pooler,
}

/// A pool of connections, and the hints that travel beside it. Cheap to clone.
#[derive(Clone)]
pub struct Db {
    pool: Pool,
    behind_pooler: bool,
    hub: Arc<Hub>,
}

impl Db {
    /// Connects once, to check the URL and look for a pooler.
    pub async fn connect(options: &DbOptions) -> Result<Self> {
        let mut target = PgConnectOptions::from_str(&options.url)?
            .application_name("keelson")
            .extra_float_digits(None)
            .disable_statement_logging();
        let mut probe = tokio::time::timeout(ACQUIRE_TIMEOUT, target.connect())
            .await
            .map_err(|_| sqlx::Error::PoolTimedOut)??;
        let row = sqlx::raw_sql("SELECT inet_server_port()").fetch_one(&mut probe).await?;
        probe.close().await?;

        let over_tcp = target.get_socket().is_none() && !target.get_host().starts_with('/');
        let relayed = row.try_get::<Option<i32>, _>(0)? != Some(target.get_port().into());
        let behind_pooler = match options.pooler {
            Pooler::Auto => over_tcp && relayed,
            stated => stated == Pooler::Transaction,
        };
        target = target.statement_cache_capacity(if behind_pooler { 0 } else { 256 });
        let greeting =
            (!behind_pooler).then(|| PLANNER.map(|setting| format!("SET {setting}")).join("; "));
        let pool = Pool::new(Source { target, greeting }, options.connections);
        Ok(Self { pool, behind_pooler, hub: Arc::default() })
    }

    /// The same database through a pool of its own, which nothing else can exhaust.
    pub fn reserve(&self, connections: u32) -> Self {
        Self { pool: Pool::new(self.pool.source().clone(), connections), ..self.clone() }
    }

    /// Whether Keelson takes itself to be behind a transaction-mode pooler.
    pub fn is_behind_pooler(&self) -> bool {
        self.behind_pooler
    }

    /// A connection for reading.
    pub async fn read(&self) -> Result<Reader> {
        let mut loan = self.pool.lend().await?;
        // Preparing and executing are two round trips; only a transaction keeps both on one server.
        if self.behind_pooler {
            loan.in_transaction = true;
            sqlx::raw_sql("BEGIN").execute(&mut *loan).await?;
        }
        Ok(Reader(loan))
    }

    /// Begins a transaction.
    pub async fn begin(&self) -> Result<Tx> {
        self.begin_within(REQUEST_IDLE_LIMIT).await
    }

    /// Begins a transaction whose reads are all as of one moment.
    pub async fn snapshot(&self) -> Result<Tx> {
        let mut tx = self.begin().await?;
        let freeze = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";
        sqlx::raw_sql(freeze).execute(&mut *tx).await?;
        Ok(tx)
    }

    /// Begins a transaction in which a wait for a lock fails as contention after `patience`.
    pub async fn begin_unless_kept_waiting(&self, patience: Duration) -> Result<Tx> {
        self.begin_impatient(REQUEST_IDLE_LIMIT, patience).await
    }

    /// Begins a transaction that the server ends if this process is silent for `idle_limit`, so
    /// that a frozen process cannot keep rows locked.
    pub async fn begin_within(&self, idle_limit: Duration) -> Result<Tx> {
        self.begin_impatient(idle_limit, Duration::ZERO).await
    }

    /// As [`begin_within`](Self::begin_within), and a wait for a lock fails as contention after
    /// `patience`. Zero is no limit.
    pub async fn begin_impatient(&self, idle_limit: Duration, patience: Duration) -> Result<Tx> {
        let (idle, patience) = (idle_limit.as_millis(), patience.as_millis());
        let mut begin = format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SET LOCAL idle_in_transaction_session_timeout = {idle};
             SET LOCAL tcp_user_timeout = {idle};
             SET LOCAL lock_timeout = {patience};
             SET LOCAL plan_cache_mode = force_generic_plan;"
        );
        if self.behind_pooler {
            begin.extend(PLANNER.map(|setting| format!("SET LOCAL {setting};")));
        }
        let mut loan = self.pool.lend().await?;
        loan.in_transaction = true;
        sqlx::raw_sql(AssertSqlSafe(begin)).execute(&mut *loan).await?;
        Ok(Tx::new(loan, self.hub.clone()))
    }

    /// Starts watching for a hint. Watch first and read after, or a change may slip between.
    pub fn watch(&self, hint: Hint) -> Watch {
        self.hub.watch(hint)
    }

    /// Carries hints to and from other processes until `stop`.
    pub async fn relay_hints(self, stop: CancellationToken) {
        if !self.behind_pooler {
            stop.run_until_cancelled(relay::run(self.pool.source(), &self.hub)).await;
        }
    }

    /// Checks that the database answers.
    pub async fn ping(&self) -> Result<()> {
        sqlx::raw_sql("SELECT 1").execute(&mut *self.pool.lend().await?).await?;
        Ok(())
    }
}

/// A connection that only reads. Dropping it returns it to the pool.
pub struct Reader(Loan);

impl Reader {
    /// Says that every read has finished, which spares the pool a check of the connection.
    pub fn finish(self) {
        if !self.0.in_transaction {
            self.0.give_back();
        }
    }
}

impl Deref for Reader {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.0
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.0
    }
}
