//! Stores, changes and deletes connections.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, accounts, secrets::Known};
use keelson_engine::limits::set_gate;
use keelson_model::{
    Code, Fault, Problem,
    connection::{Connection, ConnectionUpdate, NewConnection, Sharing},
    id::{AccountId, ConnectionId, SecretId},
    limits, name,
    scope::Right,
    secret::REDACTED,
};
use keelson_providers::{connection_type, connection_type_names};
use keelson_store::{Error, Result, new_id, to_json};
use serde_json::Value;

use crate::{CONFIG, plugin, read::find};

const SERVICE: &str = "connections";
/// It spares the outside system, and bounds how many creates a crash can leave in doubt.
const DEFAULT_CONCURRENCY: i32 = 8;
/// An address is part of an index key.
const LONGEST_ADDRESS: usize = 1_000;

/// A config that has passed every check, in the forms that are stored.
struct Checked {
    realm: String,
    shown: String,
    sealed: Vec<u8>,
    secrets: Vec<SecretId>,
    runs_plugin: bool,
}

async fn check(
    write: &mut Write<'_>,
    account: AccountId,
    (type_name, config, sharing): (&str, &Value, Option<&Sharing>),
    mut faults: Vec<Fault>,
) -> Result<Checked> {
    let Some(rules) = connection_type(type_name) else {
        let known: Vec<_> = connection_type_names().into_iter().collect();
        faults.push(Fault::new("/type", name::unknown("connection type", type_name, known)));
        return Err(Problem::invalid(faults).into());
    };
    if rules.runs_plugin() {
        let deed = "choose a plugin, which runs on the workers with their rights";
        write.caller.require_operator(deed).map_err(|refusal| refusal.within(account))?;
    }
    if rules.sink().is_some() {
        // It will be sent every blueprint's series, and no packet covers that.
        write.caller.require_in(account, Right::BlueprintsRead, "*")?;
        if accounts::requires_review(&mut write.tx, account).await? {
            let deed = "choose where series go in an account that requires review";
            write.caller.require_operator(deed).map_err(|refusal| refusal.within(account))?;
        }
    }
    let text = to_json(config)?;
    if text.len() > limits::PAYLOAD_BYTES {
        return Err(Problem::fault("/config", "is over the limit of 1 MiB").into());
    }
    if text.contains(REDACTED) {
        let message =
            format!("holds `{REDACTED}` from an earlier reply; supply the credentials again");
        faults.push(Fault::new("/config", message));
    }
    faults.extend(rules.check(config).into_iter().map(|fault| fault.under("/config")));
    if let Some(sharing) = sharing.filter(|sharing| !sharing.accounts.is_empty()) {
        write.caller.require_operator("share a connection")?;
        faults
            .extend(rules.check_sharing(sharing).into_iter().map(|fault| fault.under("/sharing")));
        if sharing.accounts.iter().any(|share| share.account_id == account) {
            faults.push(Fault::new(
                "/sharing/accounts",
                "lists the account that owns the connection",
            ));
        }
    }
    if faults.is_empty() && rules.realm(config).len() > LONGEST_ADDRESS {
        faults.push(Fault::new("/config", format!("the address is over {LONGEST_ADDRESS} bytes")));
    }
    let mut config = config.clone();
    let mut secrets = Known::load_for(&mut write.tx, write.caller, account, [&mut config]).await?;
    secrets.pin_all(&mut config, "/config", &mut faults);
    secrets.refuse_if_any(faults)?;
    Ok(Checked {
        realm: rules.realm(&config),
        shown: to_json(&rules.redact(&config))?,
        sealed: write.vault.seal(CONFIG, account, &config)?,
        secrets: secrets.pinned.into_iter().collect(),
        runs_plugin: rules.runs_plugin(),
    })
}

/// Rewrites the rows that hang from a connection, and reads it back.
async fn link(
    write: &mut Write<'_>,
    (account, id): (AccountId, ConnectionId),
    secrets: &[SecretId],
    sharing: &Sharing,
) -> Result<Change<Connection>> {
    sqlx::query(
        "WITH unshared AS (DELETE FROM connection_shares WHERE connection_id = $1)
         DELETE FROM connection_secrets WHERE connection_id = $1",
    )
    .bind(id)
    .execute(&mut *write.tx)
    .await?;
    let (guests, prefixes): (Vec<_>, Vec<_>) =
        sharing.accounts.iter().map(|share| (share.account_id, share.prefix.as_str())).unzip();
    let bad_list = |why: &'static str| move || Problem::fault("/sharing/accounts", why);
    sqlx::query(
        "WITH shared AS (
             INSERT INTO connection_shares (connection_id, account_id, prefix)
             SELECT $1, * FROM unnest($4, $5)
         )
         INSERT INTO connection_secrets (connection_id, account_id, secret_id)
         SELECT $1, $2, unnest($3)",
    )
    .bind(id)
    .bind(account)
    .bind(secrets)
    .bind(guests)
    .bind(prefixes)
    .execute(&mut *write.tx)
    .await
    .map_err(|error| {
        Error::from(error)
            .when_violating(
                "connection_shares_account",
                bad_list("lists an account that does not exist"),
            )
            .when_violating("connection_shares_pkey", bad_list("lists an account twice"))
    })?;
    Ok(Change::new(account, id, find(&mut write.tx, &account.into(), id).await?))
}

/// Locks the connection that a command is about to change, and checks that it may.
async fn take(write: &mut Write<'_>, id: ConnectionId) -> Result<Connection> {
    let reach = write.request.reach();
    let owned = sqlx::query(
        "SELECT FROM connections
         WHERE id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))
         FOR UPDATE",
    );
    let owned =
        owned.bind(id).bind(reach.accounts()).execute(&mut *write.tx).await?.rows_affected() == 1;
    let connection = find(&mut write.tx, &reach, id).await?;
    write.caller.require(Right::ConnectionsWrite, &connection.name)?;
    if !owned {
        let message = "the connection is shared with this account, which cannot change it";
        return Err(Problem::new(Code::Forbidden, message)
            .remedy("Ask the operator who shared it.")
            .into());
    }
    if connection.sharing.is_some() {
        write.caller.require_operator("change a shared connection")?;
    }
    Ok(connection)
}

/// Stores a connection.
pub struct CreateConnection(pub NewConnection);

#[async_trait]
impl Command for CreateConnection {
    type Output = Connection;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "connection.create";
    const RIGHT: Option<Right> = Some(Right::ConnectionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Connection>> {
        let NewConnection { name, type_name, config, concurrency, sharing } = &self.0;
        let (account, id) = (write.request.account()?, new_id::<ConnectionId>());
        let faults: Vec<_> =
            name::check(name).err().map(|why| Fault::new("/name", why)).into_iter().collect();
        if faults.is_empty() {
            write.caller.require(Right::ConnectionsWrite, name)?;
        }
        let checked = check(write, account, (type_name, config, sharing.as_ref()), faults).await?;
        let sharing = sharing.clone().unwrap_or_default();
        let taken = || Problem::new(Code::AlreadyExists, format!("the connection `{name}` exists"));
        sqlx::query(
            "INSERT INTO connections (
                 id, account_id, name, type, realm, shown_config, sealed_config, role_attributes,
                 memberships, extensions
             )
             VALUES ($1, $2, $3, $4, $5, $6::json, $7, $8, $9, $10)",
        )
        .bind(id)
        .bind(account)
        .bind(name)
        .bind(type_name)
        .bind(checked.realm)
        .bind(checked.shown)
        .bind(checked.sealed)
        .bind(&sharing.role_attributes)
        .bind(&sharing.memberships)
        .bind(&sharing.extensions)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("connections_name_unique", taken))?;
        set_gate(&mut write.tx, id.into(), concurrency.or(Some(DEFAULT_CONCURRENCY))).await?;
        if checked.runs_plugin {
            plugin::prepare(write, (account, id), name).await?;
        }
        link(write, (account, id), &checked.secrets, &sharing).await
    }
}

/// Replaces a connection's config. The credentials are supplied again with the address, so that
/// nobody can send credentials they do not know to a server of their choice.
pub struct UpdateConnection(pub ConnectionId, pub ConnectionUpdate);

#[async_trait]
impl Command for UpdateConnection {
    type Output = Connection;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "connection.update";
    const RIGHT: Option<Right> = Some(Right::ConnectionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Connection>> {
        let Self(id, ConnectionUpdate { config, concurrency, sharing }) = self;
        let old = take(write, *id).await?;
        write.require_if_match(old.record.revision)?;
        let account = old.record.account_id;
        let checked =
            check(write, account, (&old.type_name, config, sharing.as_ref()), Vec::new()).await?;
        let sharing = sharing.clone().or(old.sharing).unwrap_or_default();
        sqlx::query(
            "UPDATE connections
             SET realm = $2, shown_config = $3::json, sealed_config = $4, role_attributes = $5,
                 memberships = $6, extensions = $7, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(checked.realm)
        .bind(checked.shown)
        .bind(checked.sealed)
        .bind(&sharing.role_attributes)
        .bind(&sharing.memberships)
        .bind(&sharing.extensions)
        .execute(&mut *write.tx)
        .await?;
        set_gate(&mut write.tx, (*id).into(), concurrency.or(Some(old.concurrency))).await?;
        if checked.runs_plugin {
            plugin::unpin_if_moved(&mut write.tx, *id, (&old.config, config)).await?;
            plugin::prepare(write, (account, *id), &old.name).await?;
        }
        link(write, (account, *id), &checked.secrets, &sharing).await
    }
}

/// Deletes a connection that no blueprint manages anything through.
pub struct DeleteConnection(pub ConnectionId);

#[async_trait]
impl Command for DeleteConnection {
    type Output = Connection;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "connection.delete";
    const RIGHT: Option<Right> = Some(Right::ConnectionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Connection>> {
        let connection = take(write, self.0).await?;
        write.honour_if_match(connection.record.revision)?;
        let in_use = || {
            let message = format!("a blueprint manages resources through `{}`", connection.name);
            Problem::new(Code::InUse, message).remedy("Destroy or detach those resources first.")
        };
        let has_buckets = || {
            let message = format!("tenants have buckets on `{}`", connection.name);
            Problem::new(Code::InUse, message).remedy("Delete those buckets first.")
        };
        let deleted = sqlx::query("DELETE FROM connections WHERE id = $1").bind(self.0);
        deleted.execute(&mut *write.tx).await.map_err(|error| {
            Error::from(error)
                .when_violating("buckets_connection", has_buckets)
                .when_violating("claims_connection", in_use)
                .when_violating("resources_managed_connection", in_use)
        })?;
        set_gate(&mut write.tx, self.0.into(), None).await?;
        Ok(Change::new(connection.record.account_id, self.0, connection))
    }
}
