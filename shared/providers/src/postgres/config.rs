//! Reads a `postgres` connection's config.
//!
//! The driver's own URL parser is not used: it takes socket and file paths from the URL, and
//! fills gaps from `~/.pgpass`.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use sqlx::postgres::PgSslMode;
use url::{Host, Url};

use super::names;

const DEFAULT_LOCK_TIMEOUT_SECONDS: u64 = 10;
const FORM: &str = "write it as postgres://USER@HOST:5432/DATABASE, and percent-encode any \
                    special character in the user or password";

/// Where a server is, and how to log in to it.
pub(super) struct Config {
    pub(super) host: Host,
    pub(super) port: u16,
    pub(super) user: String,
    pub(super) password: String,
    /// The database to connect to for work on roles and databases.
    pub(super) database: String,
    pub(super) ssl_mode: PgSslMode,
    pub(super) ca_certificate: String,
    pub(super) lock_timeout_seconds: u64,
}

impl Config {
    /// An error is about the field `url`, and never quotes it.
    pub(super) fn parse(config: &Value) -> Result<Self, String> {
        let url = Url::parse(config["url"].as_str().unwrap_or_default())
            .map_err(|cause| format!("not a valid URL ({cause}); {FORM}"))?;
        if !matches!(url.scheme(), "postgres" | "postgresql") || url.fragment().is_some() {
            return Err(format!("not a PostgreSQL URL; {FORM}"));
        }
        let host = (url.host_str().filter(|host| !host.contains(',')))
            .and_then(|host| Host::parse(host).ok())
            .ok_or_else(|| format!("the URL must name one host, and no Unix socket; {FORM}"))?;
        let user = decode(url.username())?;
        names::any(&user).map_err(|_| format!("the URL must name a user; {FORM}"))?;
        let database = match url.path().strip_prefix('/').unwrap_or_default() {
            "" => "postgres".into(),
            name => decode(name)?,
        };
        names::any(&database).map_err(|why| format!("the URL's database is not valid: {why}"))?;
        let password = match config["password"].as_str() {
            Some(password) => password.into(),
            None => decode(url.password().unwrap_or_default())?,
        };
        Ok(Self {
            host,
            port: url.port().unwrap_or(5432),
            user,
            password,
            database,
            ssl_mode: ssl_mode(&url)?,
            ca_certificate: config["ca_certificate"].as_str().unwrap_or_default().into(),
            lock_timeout_seconds: (config["lock_timeout_seconds"].as_u64())
                .unwrap_or(DEFAULT_LOCK_TIMEOUT_SECONDS),
        })
    }
}

fn ssl_mode(url: &Url) -> Result<PgSslMode, String> {
    let mut mode = PgSslMode::Prefer;
    for (key, value) in url.query_pairs() {
        if key != "sslmode" {
            return Err("`sslmode` is the only parameter that the URL may have; give a password \
                        in `password`, and a root certificate's PEM text in `ca_certificate`"
                .into());
        }
        mode = value.parse().map_err(
            |_| "`sslmode` must be one of: disable, allow, prefer, require, verify-ca, verify-full",
        )?;
    }
    Ok(mode)
}

pub(super) fn decode(text: &str) -> Result<String, String> {
    match percent_decode_str(text).decode_utf8() {
        Ok(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err("the URL holds a percent-encoded byte that is not text".into()),
    }
}
