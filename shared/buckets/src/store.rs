//! The way to the platform's store, which is a connection of the hosting account.

use keelson_access::Access;
use keelson_connections::Opened;
use keelson_engine::Failure;
use keelson_model::{Code, Problem, account::DEFAULT_ACCOUNT, id::ConnectionId, secret};
use keelson_outbound::Dialer;
use keelson_providers::{ProviderError, s3};
use keelson_store::Result;
use keelson_tenancy::{License, provisioning::host};
use sqlx::PgConnection;

use crate::{NAME, row::Row};

/// The connection on which the plan makes its buckets.
pub(crate) async fn connection(conn: &mut PgConnection, license: &License) -> Result<ConnectionId> {
    let name = license.variable("connection").and_then(|name| name.as_str()).unwrap_or(NAME);
    let host = host(conn).await?;
    let found = keelson_connections::usable(conn, host, &[name]).await?;
    let found = found.into_values().find(|found| found.type_name == s3::TYPE);
    let missing = || {
        let message = format!(
            "the platform has no store for buckets: the account `{DEFAULT_ACCOUNT}` has no `s3` \
             connection called `{name}`"
        );
        Problem::new(Code::InvalidState, message).detail("connection", name).remedy(format!(
            "An operator must run `keelson connections create {name} --account {DEFAULT_ACCOUNT} \
             --address URL --access-key-id ID --password-secret SECRET`."
        ))
    };
    Ok(found.ok_or_else(missing)?.id)
}

/// What a worker reaches stores with.
#[derive(Clone)]
pub(crate) struct Way {
    pub access: Access,
    pub dialer: Dialer,
}

/// One bucket on its store, with the platform's key.
pub(crate) struct Reached {
    pub bucket: keelson_s3::Bucket,
    pub connection: Opened,
}

impl Way {
    pub async fn reach(&self, row: &Row) -> Result<Reached, Failure> {
        let mut conn = self.access.db.read().await?;
        let (vault, host) = (&self.access.vault, host(&mut conn).await?);
        let connection =
            keelson_connections::open(&mut conn, vault, host, row.connection_id).await?;
        let bucket = s3::bucket(&self.dialer, &connection.endpoint, &row.store_name());
        Ok(Reached { bucket: bucket.map_err(|error| failure(&connection, error))?, connection })
    }
}

impl Reached {
    pub fn failure(&self, error: keelson_s3::Error) -> Failure {
        failure(&self.connection, error.into())
    }
}

/// The tenant reads it, and can do nothing about the connection.
fn failure(connection: &Opened, error: ProviderError) -> Failure {
    let cause = secret::scrub(&error.message, &connection.credentials);
    let message = format!("on the operator's connection `{}`: {cause}", connection.name);
    match error.retryable {
        true => Failure::retryable(error.code, message, error.retry_after),
        false => Failure::fatal(error.code, message),
    }
}
