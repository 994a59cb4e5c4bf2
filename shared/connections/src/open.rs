//! Finds connections for the subjects that work through them.

use std::collections::BTreeMap;

use keelson_access::{Vault, secrets};
use keelson_model::{
    Problem,
    id::{AccountId, ConnectionId, TokenId},
};
use keelson_providers::{Acting, Confinement, Endpoint, Pin, connection_type};
use keelson_store::{JsonText, Result};
use serde_json::Value;
use sqlx::PgConnection;

use crate::CONFIG;

/// A connection that an account owns or shares.
#[derive(Clone, sqlx::FromRow)]
pub struct Usable {
    /// Its ID.
    pub id: ConnectionId,
    /// Its name.
    pub name: String,
    /// Its type.
    #[sqlx(rename = "type")]
    pub type_name: String,
    /// The address within which claims are unique.
    pub realm: String,
}

/// The connections that `names` mean to `account`. Its own win over those shared with it.
pub async fn usable(
    conn: &mut PgConnection,
    account: AccountId,
    names: &[&str],
) -> Result<BTreeMap<String, Usable>> {
    if names.is_empty() {
        return Ok(BTreeMap::new());
    }
    let found: Vec<Usable> = sqlx::query_as(
        "SELECT DISTINCT ON (name) id, name, type, realm
         FROM (SELECT id, name, type, realm, false AS shared
               FROM connections
               WHERE account_id = $1
               UNION ALL
               SELECT id, name, type, realm, true
               FROM connection_shares AS share
               JOIN connections ON id = connection_id
               WHERE share.account_id = $1) AS usable
         WHERE name = ANY($2)
         ORDER BY name, shared, id",
    )
    .bind(account)
    .bind(names)
    .fetch_all(conn)
    .await?;
    Ok(found.into_iter().map(|connection| (connection.name.clone(), connection)).collect())
}

/// The current revision of each of `ids` that still exists.
pub async fn revisions(
    conn: &mut PgConnection,
    ids: &[ConnectionId],
) -> Result<BTreeMap<ConnectionId, i64>> {
    if ids.is_empty() {
        return Ok(BTreeMap::new());
    }
    let query = sqlx::query_as("SELECT id, revision FROM connections WHERE id = ANY($1)");
    Ok(query.bind(ids).fetch_all(conn).await?.into_iter().collect())
}

/// A connection with its credentials in clear.
pub struct Opened {
    /// Its name.
    pub name: String,
    /// Its revision.
    pub revision: i64,
    /// The address within which claims are unique.
    pub realm: String,
    /// What a provider is handed.
    pub endpoint: Endpoint,
    /// The texts to scrub from whatever the provider says.
    pub credentials: Vec<String>,
    pub(crate) runs_plugin: bool,
    is_own_api: bool,
}

impl Opened {
    /// This connection, as `token` uses it for a blueprint of `account`.
    pub fn used_by(mut self, account: AccountId, token: TokenId) -> Self {
        self.endpoint.acting = Some(Acting { account, token, authors: Vec::new() });
        self
    }

    /// Whom it is used for, if it leads to Keelson's own routes, where that matters.
    pub fn acting_on_own_api(&mut self) -> Option<&mut Acting> {
        self.endpoint.acting.as_mut().filter(|_| self.is_own_api)
    }
}

#[derive(sqlx::FromRow)]
struct Row {
    account_id: AccountId,
    name: String,
    #[sqlx(rename = "type")]
    type_name: String,
    realm: String,
    revision: i64,
    sealed_config: Vec<u8>,
    plugin_pin: Option<JsonText<Pin>>,
    prefix: Option<String>,
    role_attributes: Vec<String>,
    memberships: Vec<String>,
    extensions: Vec<String>,
}

/// Decrypts the connection `id` for `account`, which must own or share it.
pub async fn open(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    id: ConnectionId,
) -> Result<Opened> {
    let row: Option<Row> = sqlx::query_as(
        "SELECT connections.account_id, name, type, realm, revision, sealed_config, prefix,
             role_attributes, memberships, extensions, plugin_pin
         FROM connections
         LEFT JOIN connection_shares AS share ON connection_id = id AND share.account_id = $2
         WHERE id = $1 AND $2 IN (connections.account_id, share.account_id)",
    )
    .bind(id)
    .bind(account)
    .fetch_optional(&mut *conn)
    .await?;
    let row = row.ok_or_else(|| Problem::not_found(id))?;

    let mut config: Value = vault.unseal(CONFIG, row.account_id, &row.sealed_config)?;
    let secrets = secrets::fill_in(conn, vault, row.account_id, &mut config).await?;
    let mut credentials: Vec<_> = secrets.into_values().map(|secret| secret.value.0).collect();
    credentials
        .extend(connection_type(&row.type_name).into_iter().flat_map(|t| t.credentials(&config)));
    let confinement = row.prefix.map(|prefix| Confinement {
        prefix,
        role_attributes: row.role_attributes,
        memberships: row.memberships,
        extensions: row.extensions,
    });
    Ok(Opened {
        name: row.name,
        revision: row.revision,
        realm: row.realm,
        endpoint: Endpoint {
            id,
            config,
            confinement,
            pin: row.plugin_pin.map(|pin| pin.0),
            acting: None,
        },
        credentials,
        runs_plugin: connection_type(&row.type_name).is_some_and(|rules| rules.runs_plugin()),
        is_own_api: row.type_name == keelson_providers::OWN_API,
    })
}
