//! Opens one connection, with nothing borrowed from the worker's environment.

use std::{env, io::ErrorKind, net::IpAddr, sync::Arc, time::Duration};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Executor, PgConnection, Row, postgres::PgConnectOptions,
};

use super::{config::Config, failure};
use crate::{Clients, ProviderError};

/// Tells Keelson's sessions, whichever worker holds them, from other people's.
pub(super) const APPLICATION_NAME: &str = "keelson-provider";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// An open connection, and what it learned about the server.
pub(super) struct Link {
    pub(super) connection: PgConnection,
    pub(super) facts: Arc<Facts>,
}

pub(super) struct Facts {
    /// Whether the server also holds Keelson's own database.
    pub(super) own_server: bool,
    pub(super) login: String,
    pub(super) superuser: bool,
    pub(super) major_version: u32,
}

pub(super) async fn connect(
    clients: &Clients,
    config: &Config,
    database: &str,
) -> Result<Link, ProviderError> {
    let mut cause = String::new();
    for address in clients.dialer.resolve(&config.host.to_string(), config.port).await? {
        let options = options(config, database, address.ip())?;
        cause = match tokio::time::timeout(CONNECT_TIMEOUT, open(clients, config, &options)).await {
            Ok(Ok(link)) => return Ok(link),
            // A certificate that fails verification arrives as invalid data.
            Ok(Err(sqlx::Error::Io(error))) if error.kind() == ErrorKind::InvalidData => {
                return Err(tls_failed(&error));
            }
            Ok(Err(sqlx::Error::Tls(error))) => return Err(tls_failed(&*error)),
            Ok(Err(sqlx::Error::Io(error))) => error.to_string(),
            Ok(Err(error)) => return Err(failure::classify(&error)),
            Err(_) => format!("no answer in {} seconds", CONNECT_TIMEOUT.as_secs()),
        };
    }
    let message = format!("cannot connect to {}:{}: {cause}", config.host, config.port);
    Err(ProviderError::transient("connect_failed", message))
}

/// The driver starts from the `PG*` variables and cannot be told not to, so each is overwritten.
fn options(
    config: &Config,
    database: &str,
    checked: IpAddr,
) -> Result<PgConnectOptions, ProviderError> {
    // `hostaddr` is what gets dialled, while TLS still verifies the certificate against `host`.
    let mut options = PgConnectOptions::new_without_pgpass()
        .hostaddr(checked)
        .host(&config.host.to_string())
        .port(config.port)
        .username(&config.user)
        .password(&config.password)
        .database(database)
        .ssl_mode(config.ssl_mode)
        .ssl_root_cert_from_pem(config.ca_certificate.clone().into_bytes())
        .application_name(APPLICATION_NAME)
        .disable_statement_logging();
    if has_client_certificate() {
        // It cannot be unset. Emptied, it fails a handshake rather than log in as the worker.
        options = options.ssl_client_cert_from_pem("").ssl_client_key_from_pem("");
    }
    if options.get_options().is_some_and(|inherited| !inherited.trim().is_empty()) {
        let message = "PGOPTIONS is set for Keelson's worker and would be sent to this server; \
                       unset it and restart the worker";
        return Err(ProviderError::fatal("worker_misconfigured", message));
    }
    Ok(options)
}

fn has_client_certificate() -> bool {
    env::var_os("PGSSLCERT").is_some() || env::var_os("PGSSLKEY").is_some()
}

fn tls_failed(cause: &dyn std::error::Error) -> ProviderError {
    if has_client_certificate() {
        let message = "PGSSLCERT or PGSSLKEY is set for Keelson's worker, and a connection may not \
                       use its certificate; give them in KEELSON_DATABASE_URL instead";
        return ProviderError::fatal("worker_misconfigured", message);
    }
    let message =
        format!("TLS failed: {cause}; check the connection's `sslmode` and `ca_certificate`");
    ProviderError::fatal("tls_failed", message)
}

async fn open(
    clients: &Clients,
    config: &Config,
    options: &PgConnectOptions,
) -> Result<Link, sqlx::Error> {
    let mut connection = options.connect().await?;
    // A database's owner chooses its default settings. Left with their search path, we would run
    // their functions and operators with our privileges.
    let setup = format!(
        "SET search_path = pg_catalog, pg_temp;
         SET ROLE NONE;
         SET default_transaction_isolation = 'read committed';
         SET client_min_messages = error;
         SET lock_timeout = '{}s';
         SELECT session_user::text, current_setting('is_superuser')::bool",
        config.lock_timeout_seconds
    );
    let rows = connection.fetch_all(sqlx::raw_sql(AssertSqlSafe(setup))).await?;
    let row = rows.first().ok_or(sqlx::Error::RowNotFound)?;
    let facts = Facts {
        own_server: clients.own.is_on(&mut connection).await?,
        login: row.try_get(0)?,
        superuser: row.try_get(1)?,
        major_version: connection.server_version_num().unwrap_or_default() / 10_000,
    };
    Ok(Link { connection, facts: facts.into() })
}
