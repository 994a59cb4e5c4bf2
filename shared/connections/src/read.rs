//! Reads connections, without their credentials.

use std::{collections::BTreeMap, time::Duration};

use keelson_access::Request;
use keelson_engine::read::wait_for_root;
use keelson_model::{
    Problem,
    connection::{Connection, Plugin, Share, Sharing},
    id::{AccountId, ConnectionId, OperationId},
    page::Page,
    record::Record,
    resource::KindInfo,
    scope::Right,
};
use keelson_providers::Pin;
use keelson_store::{Db, JsonText, Reach, Result, paging::Paging};
use serde_json::Value;
use sqlx::PgConnection;

/// Selects the connections that the accounts in `$1` own or share.
macro_rules! select_visible {
    ($rest:literal) => {
        concat!(
            "SELECT id, account_id, name, type, shown_config, role_attributes, memberships,
                 extensions, revision, created_at, updated_at, shares.*, plugin_pin,
                 plugin_operation_id,
                 (SELECT error_message FROM operations
                  WHERE operations.id = plugin_operation_id AND status = 'failed') AS plugin_error,
                 (SELECT concurrency FROM gates WHERE gates.id = connections.id) AS concurrency
             FROM connections,
             LATERAL (SELECT coalesce(array_agg(account_id ORDER BY account_id), '{}') AS shared_with,
                          coalesce(array_agg(prefix ORDER BY account_id), '{}') AS prefixes
                      FROM connection_shares
                      WHERE connection_id = connections.id) AS shares
             WHERE ($1::uuid[] IS NULL OR account_id = ANY($1) OR shared_with && $1) AND ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Row {
    id: ConnectionId,
    name: String,
    #[sqlx(rename = "type")]
    type_name: String,
    shown_config: JsonText<Value>,
    concurrency: i32,
    role_attributes: Vec<String>,
    memberships: Vec<String>,
    extensions: Vec<String>,
    shared_with: Vec<AccountId>,
    prefixes: Vec<String>,
    plugin_pin: Option<JsonText<Pin>>,
    plugin_operation_id: Option<OperationId>,
    plugin_error: Option<String>,
    #[sqlx(flatten)]
    record: Record,
}

impl Row {
    /// The connection as `reach` sees it: a guest does not learn of other guests.
    fn seen_from(self, reach: &Reach) -> Connection {
        let is_owner = reach.includes(self.record.account_id);
        let accounts: Vec<_> = (self.shared_with.into_iter().zip(self.prefixes))
            .filter(|(account_id, _)| is_owner || reach.includes(*account_id))
            .map(|(account_id, prefix)| Share { account_id, prefix })
            .collect();
        let pin = self.plugin_pin.map(|pin| pin.0);
        let plugin = self.plugin_operation_id.map(|operation_id| Plugin {
            operation_id,
            error: self.plugin_error,
            source: pin.as_ref().map(|pin| pin.source.to_string()),
            version: pin.as_ref().map(|pin| pin.version.clone()),
            checksums: pin.into_iter().flat_map(|pin| pin.checksums).collect(),
        });
        Connection {
            plugin,
            id: self.id,
            name: self.name,
            type_name: self.type_name,
            config: self.shown_config.0,
            concurrency: self.concurrency,
            sharing: (!accounts.is_empty()).then_some(Sharing {
                accounts,
                role_attributes: self.role_attributes,
                memberships: self.memberships,
                extensions: self.extensions,
            }),
            record: self.record.at(format!("/v1/connections/{}", self.id)),
        }
    }
}

pub(crate) async fn find(
    conn: &mut PgConnection,
    reach: &Reach,
    id: ConnectionId,
) -> Result<Connection> {
    let query = sqlx::query_as(select_visible!("id = $2"));
    let row: Option<Row> = query.bind(reach.accounts()).bind(id).fetch_optional(conn).await?;
    Ok(row.ok_or_else(|| Problem::not_found(id))?.seen_from(reach))
}

/// One connection.
pub async fn get(db: &Db, request: &Request, id: ConnectionId) -> Result<Connection> {
    let connection = find(&mut *db.read().await?, &request.reach(), id).await?;
    request.caller.require(Right::ConnectionsRead, &connection.name)?;
    Ok(connection)
}

/// The account's own connections and those shared with it, oldest first.
pub async fn list(
    db: &Db,
    request: &Request,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<Connection>> {
    let patterns = request.caller.patterns(Right::ConnectionsRead)?;
    let reach = Reach::from(request.account()?);
    let rows = sqlx::query_as(select_visible!(
        "id > $2 AND name LIKE ANY($3) AND ($4::text IS NULL OR name = $4) ORDER BY id LIMIT $5"
    ))
    .bind(reach.accounts())
    .bind(paging.after::<ConnectionId>()?)
    .bind(patterns)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(|row| row.seen_from(&reach)))
}

/// Where each of these connections leads, by name, with no credential.
pub async fn addresses(
    conn: &mut PgConnection,
    ids: &[ConnectionId],
) -> Result<BTreeMap<String, String>> {
    let rows = sqlx::query_as("SELECT name, realm FROM connections WHERE id = ANY($1)");
    Ok(rows.bind(ids).fetch_all(conn).await?.into_iter().collect())
}

/// `connection` once its plugin has been tried, or as it is when `longest` has passed or `give_up`
/// completes.
pub async fn prepared(
    db: &Db,
    connection: Connection,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Connection {
    let Some(plugin) = &connection.plugin else { return connection };
    let later = async {
        wait_for_root(db, plugin.operation_id, longest, give_up).await?;
        find(&mut *db.read().await?, &connection.record.account_id.into(), connection.id).await
    };
    // The write was accepted, and an outage or a delete since then must not read as a refusal.
    let later = later.await.ok();
    later.filter(|later| later.record.revision == connection.record.revision).unwrap_or(connection)
}

/// The rows for a page of the kinds of `account`'s plugins. Of namesakes, the oldest connection's.
pub async fn plugin_kinds(db: &Db, account: AccountId, paging: &Paging) -> Result<Vec<KindInfo>> {
    let kinds: Vec<JsonText<KindInfo>> = sqlx::query_scalar(
        "SELECT DISTINCT ON (name) info
         FROM plugin_kinds
         WHERE account_id = $1 AND name > $2
         ORDER BY name, connection_id
         LIMIT $3",
    )
    .bind(account)
    .bind(paging.cursor.as_deref().unwrap_or_default())
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(kinds.into_iter().map(|kind| kind.0).collect())
}
