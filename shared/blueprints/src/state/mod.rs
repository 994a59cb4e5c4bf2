//! What a blueprint manages: as callers see it, and as the planner does.

pub(crate) mod journal;
mod write;

use std::collections::BTreeMap;

use keelson_access::{Purpose, Vault};
use keelson_model::{
    Problem,
    blueprint::{Mapping, State},
    id::{AccountId, BlueprintId, ConnectionId, ResourceId},
};
use keelson_planner::{Value, state::Mapped};
use keelson_store::{JsonText, Result};
use sqlx::PgConnection;

pub(crate) use self::write::{
    Edit, Owner, Put, SealedOutputs, StateEdit, commit, put, unmap, write_outputs,
};
use crate::{claims, row::Row};

pub(crate) const RECORD: Purpose = Purpose("resource");
pub(crate) const OUTPUTS: Purpose = Purpose("outputs");

#[derive(sqlx::FromRow)]
pub(crate) struct ShownResource {
    logical_name: String,
    id: ResourceId,
    kind: String,
    external_id: String,
    revision: i64,
    protect: bool,
    shown_attributes: JsonText<serde_json::Value>,
}

impl ShownResource {
    pub fn into_entry(self) -> (String, Mapping) {
        let Self { logical_name, id, kind, external_id, revision, protect, shown_attributes } =
            self;
        let attributes = shown_attributes.0;
        (
            logical_name,
            Mapping { resource_id: id, kind, external_id, revision, protect, attributes },
        )
    }
}

/// The state with its sensitive parts hidden.
pub(crate) async fn shown(conn: &mut PgConnection, blueprint: &Row) -> Result<State> {
    // Read in this order, a state with no active operation holds all that the last one did, and
    // its revision is never ahead of its resources.
    let holder = blueprint.holder(conn).await?;
    let (revision, JsonText(outputs), sensitive_outputs) = sqlx::query_as(
        "SELECT state_revision, shown_outputs, sensitive_outputs FROM blueprints WHERE id = $1",
    )
    .bind(blueprint.id)
    .fetch_optional(&mut *conn)
    .await?
    .ok_or_else(|| Problem::not_found(blueprint.id))?;
    let resources: Vec<ShownResource> = sqlx::query_as(
        "SELECT logical_name, id, kind, external_id, revision, protect, shown_attributes
         FROM resources
         WHERE blueprint_id = $1",
    )
    .bind(blueprint.id)
    .fetch_all(&mut *conn)
    .await?;
    let possible_orphans = sqlx::query_as(
        "SELECT logical_name, kind, operation_id, created_at
         FROM possible_orphans
         WHERE blueprint_id = $1
         ORDER BY operation_id",
    )
    .bind(blueprint.id)
    .fetch_all(conn)
    .await?;
    Ok(State {
        revision,
        resources: resources.into_iter().map(ShownResource::into_entry).collect(),
        outputs,
        sensitive_outputs,
        owner: blueprint.owner.clone(),
        active_operation_id: holder.map(|holder| holder.id),
        possible_orphans,
    })
}

/// A resource's record in clear, with what the planner does not keep.
pub(crate) struct Stored {
    pub mapped: Mapped,
    pub connection_id: Option<ConnectionId>,
    pub revision: i64,
}

#[derive(sqlx::FromRow)]
struct SealedResource {
    logical_name: Option<String>,
    connection_id: Option<ConnectionId>,
    revision: i64,
    sealed_record: Vec<u8>,
}

impl SealedResource {
    fn open(self, vault: &Vault, account: AccountId) -> Result<(String, Stored)> {
        let mapped = vault.unseal(RECORD, account, &self.sealed_record)?;
        let stored = Stored { mapped, connection_id: self.connection_id, revision: self.revision };
        Ok((self.logical_name.unwrap_or_default(), stored))
    }
}

/// A blueprint's records by logical name: those in `only`, or all.
pub(crate) async fn records(
    conn: &mut PgConnection,
    vault: &Vault,
    (account, blueprint): (AccountId, BlueprintId),
    only: Option<&[&str]>,
) -> Result<BTreeMap<String, Stored>> {
    macro_rules! select_where {
        ($also:literal) => {
            sqlx::query_as(concat!(
                "SELECT logical_name, connection_id, revision, sealed_record
                 FROM resources
                 WHERE blueprint_id = $1",
                $also
            ))
            .bind(blueprint)
        };
    }
    let query = match only {
        None => select_where!(""),
        Some(names) => select_where!(" AND logical_name = ANY($2)").bind(names),
    };
    let rows: Vec<SealedResource> = query.fetch_all(conn).await?;
    rows.into_iter().map(|row| row.open(vault, account)).collect()
}

/// Whether the blueprint maps `resource` or, without one, anything at all.
pub(crate) async fn is_mapped(
    conn: &mut PgConnection,
    blueprint: BlueprintId,
    resource: Option<ResourceId>,
) -> Result<bool> {
    let query = match resource {
        Some(id) => sqlx::query(
            "SELECT FROM resources WHERE id = $1 AND blueprint_id IS NOT DISTINCT FROM $2",
        )
        .bind(id),
        None => sqlx::query("SELECT FROM resources WHERE blueprint_id = $1 LIMIT 1"),
    };
    Ok(query.bind(blueprint).fetch_optional(conn).await?.is_some())
}

/// The detached resource of this kind that has `reference` as its ID, or else has it as its outside
/// ID, with this identity on this connection.
pub(crate) async fn unmanaged(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    (kind, connection): (&str, Option<ConnectionId>),
    (reference, identity): (&str, Option<String>),
) -> Result<Option<Stored>> {
    let row: Option<SealedResource> = sqlx::query_as(
        "SELECT logical_name, connection_id, revision, sealed_record
         FROM resources
         WHERE blueprint_id IS NULL AND account_id = $1 AND kind = $2
           AND (id = $4 OR (external_id, identity, connection_id) = ($5, $6, $3))
         ORDER BY id DESC
         LIMIT 1",
    )
    .bind(account)
    .bind(kind)
    .bind(connection)
    .bind(reference.parse::<ResourceId>().ok())
    .bind(reference)
    .bind(identity.as_deref().map(claims::key))
    .fetch_optional(conn)
    .await?;
    row.map(|row| Ok(row.open(vault, account)?.1)).transpose()
}

/// A blueprint's outputs in clear.
pub(crate) async fn outputs(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    blueprint: BlueprintId,
) -> Result<BTreeMap<String, Value>> {
    let sealed =
        sqlx::query_scalar("SELECT sealed_outputs FROM blueprints WHERE id = $1").bind(blueprint);
    let sealed: Option<Vec<u8>> = sealed.fetch_optional(conn).await?.flatten();
    sealed.map_or(Ok(BTreeMap::new()), |sealed| vault.unseal(OUTPUTS, account, &sealed))
}
