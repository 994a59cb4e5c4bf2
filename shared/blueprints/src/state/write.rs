//! Changes state, a batch of steps at a time.

use std::collections::BTreeMap;

use keelson_access::Vault;
use keelson_model::{
    id::{AccountId, BlueprintId, ConnectionId, PlanId, ResourceId},
    secret::REDACTED,
};
use keelson_planner::{Value, state::Mapped};
use keelson_store::{Result, Tx, to_json};
use serde::{Deserialize, Serialize};

use super::{OUTPUTS, RECORD};
use crate::claims;

/// Whose state, and which plan is changing it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub blueprint: BlueprintId,
    pub account: AccountId,
    pub plan: PlanId,
}

/// What one step did to one logical name.
pub(crate) struct StateEdit {
    pub owner: Owner,
    pub logical_name: String,
    pub edit: Edit,
}

pub(crate) enum Edit {
    /// It now stands for this resource.
    Put(Put),
    /// Its resource is deleted.
    Remove,
    /// Its resource is left unmanaged.
    Detach,
    /// It takes over the mapping of this name.
    RenameFrom(String),
    /// A create came to nothing, so its claim is free again.
    ReleaseClaim,
}

/// A resource's row.
pub(crate) struct Put {
    id: ResourceId,
    kind: String,
    connection: Option<ConnectionId>,
    external_id: String,
    identity: Option<String>,
    protect: bool,
    shown_attributes: String,
    sealed_record: Vec<u8>,
    /// Whether it was found rather than made just now, and so must not be anybody else's.
    pub taken_over: bool,
}

impl Put {
    pub fn new(
        vault: &Vault,
        account: AccountId,
        mapped: &Mapped,
        connection: Option<ConnectionId>,
    ) -> Result<Self> {
        // A server may take its ID for an item from a sensitive field.
        let id_is_secret = mapped.spec.sensitive_strings().contains(&mapped.external_id)
            || (mapped.memo.is_some()
                && mapped.attributes.get("id").is_some_and(|id| id.has_sensitive()));
        // This copy is only shown, and a text column cannot hold U+0000.
        let external_id = if id_is_secret {
            REDACTED.into()
        } else {
            mapped.external_id.replace('\0', "\\u0000")
        };
        Ok(Self {
            id: mapped.resource_id,
            kind: mapped.kind.clone(),
            connection,
            external_id,
            identity: mapped.identity.as_deref().filter(|_| !id_is_secret).map(claims::key),
            protect: mapped.protect,
            shown_attributes: to_json(&mapped.attributes.redacted())?,
            sealed_record: vault.seal(RECORD, account, mapped)?,
            taken_over: false,
        })
    }
}

/// Writes `edits`, and raises the revision of each state that they change.
pub(crate) async fn commit(tx: &mut Tx, edits: &[&StateEdit]) -> Result<()> {
    // Blueprints are taken in order, so two workers' batches cannot deadlock.
    let mut by_owner = BTreeMap::<Owner, Vec<&StateEdit>>::new();
    edits.iter().for_each(|edit| by_owner.entry(edit.owner).or_default().push(edit));
    for (owner, edits) in by_owner {
        let (mut removed, mut detached, mut puts, mut renames) = (vec![], vec![], vec![], vec![]);
        for StateEdit { logical_name, edit, .. } in &edits {
            let name = logical_name.as_str();
            match edit {
                Edit::Put(row) => puts.push((name, row)),
                Edit::Remove => removed.push(name),
                Edit::Detach => detached.push(name),
                Edit::RenameFrom(old) => renames.push((old.as_str(), name)),
                Edit::ReleaseClaim => {}
            }
        }
        if edits.iter().any(|edit| !matches!(edit.edit, Edit::ReleaseClaim)) {
            raise_revision(tx, owner).await?;
        }
        unmap(tx, owner.blueprint, &removed, &detached).await?;
        rename(tx, owner, &renames).await?;
        put(tx, owner, &puts).await?;

        let touches_claims = |edit: &&&StateEdit| match &edit.edit {
            Edit::Put(row) => row.connection.is_some(),
            _ => true,
        };
        let mut names: Vec<_> =
            edits.iter().filter(touches_claims).map(|edit| edit.logical_name.as_str()).collect();
        names.extend(renames.iter().map(|(old, _)| *old));
        claims::follow_state(tx, owner.blueprint, &names).await?;
        for (name, _) in puts.iter().filter(|(_, row)| row.taken_over) {
            claims::require_sole_owner(tx, owner, name).await?;
            sqlx::query(
                "DELETE FROM possible_orphans WHERE blueprint_id = $1 AND logical_name = $2",
            )
            .bind(owner.blueprint)
            .bind(name)
            .execute(&mut **tx)
            .await?;
        }
    }
    Ok(())
}

async fn raise_revision(tx: &mut Tx, owner: Owner) -> Result<()> {
    sqlx::query("UPDATE blueprints SET state_revision = state_revision + 1, state_changed_by = $2 WHERE id = $1")
        .bind(owner.blueprint)
        .bind(owner.plan)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// Deletes the records of `removed`, and leaves those of `detached` unmanaged.
pub(crate) async fn unmap(
    tx: &mut Tx,
    blueprint: BlueprintId,
    removed: &[&str],
    detached: &[&str],
) -> Result<()> {
    if removed.is_empty() && detached.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "WITH removed AS (
             DELETE FROM resources WHERE blueprint_id = $1 AND logical_name = ANY($2)
         )
         UPDATE resources
         SET blueprint_id = NULL, logical_name = NULL, revision = revision + 1, updated_at = now()
         WHERE blueprint_id = $1 AND logical_name = ANY($3)",
    )
    .bind(blueprint)
    .bind(removed)
    .bind(detached)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

async fn rename(tx: &mut Tx, owner: Owner, renames: &[(&str, &str)]) -> Result<()> {
    if renames.is_empty() {
        return Ok(());
    }
    let (old, new): (Vec<_>, Vec<_>) = renames.iter().copied().unzip();
    sqlx::query(
        "UPDATE resources
         SET logical_name = ($3::text[])[array_position($2, logical_name COLLATE \"default\")],
             revision = revision + 1,
             updated_at = now()
         WHERE blueprint_id = $1 AND logical_name = ANY($2)",
    )
    .bind(owner.blueprint)
    .bind(old)
    .bind(new)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Writes resources' rows. It leaves the state's revision alone.
pub(crate) async fn put(tx: &mut Tx, owner: Owner, rows: &[(&str, &Put)]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    fn column<'a, T>(rows: &[(&str, &'a Put)], value: fn(&'a Put) -> T) -> Vec<T> {
        rows.iter().map(|(_, row)| value(row)).collect()
    }
    let written = sqlx::query(
        "INSERT INTO resources (
             account_id, blueprint_id, logical_name, id, kind, connection_id, external_id, identity,
             protect, sealed_record, shown_attributes
         )
         SELECT $1, $2, logical_name, id, kind, connection_id, external_id, identity, protect,
             sealed_record, shown_attributes::json
         FROM unnest($3, $4, $5, $6, $7, $8, $9, $10, $11) AS given (
             logical_name, id, kind, connection_id, external_id, identity, protect, sealed_record,
             shown_attributes
         )
         ON CONFLICT (id) DO UPDATE
         SET blueprint_id = excluded.blueprint_id,
             logical_name = excluded.logical_name,
             connection_id = excluded.connection_id,
             external_id = excluded.external_id,
             identity = excluded.identity,
             protect = excluded.protect,
             sealed_record = excluded.sealed_record,
             shown_attributes = excluded.shown_attributes,
             revision = resources.revision + 1,
             updated_at = now()
         WHERE coalesce(resources.blueprint_id, $2) = $2",
    )
    .bind(owner.account)
    .bind(owner.blueprint)
    .bind(rows.iter().map(|(name, _)| *name).collect::<Vec<_>>())
    .bind(column(rows, |row| row.id))
    .bind(column(rows, |row| row.kind.as_str()))
    .bind(column(rows, |row| row.connection))
    .bind(column(rows, |row| row.external_id.as_str()))
    .bind(column(rows, |row| row.identity.as_deref()))
    .bind(column(rows, |row| row.protect))
    .bind(column(rows, |row| row.sealed_record.as_slice()))
    .bind(column(rows, |row| row.shown_attributes.as_str()))
    .execute(&mut **tx)
    .await?;
    if written.rows_affected() < rows.len() as u64 {
        return Err(claims::conflict("another blueprint imported this resource first".into()));
    }
    Ok(())
}

/// A blueprint's outputs, in the forms that are stored.
pub(crate) struct SealedOutputs {
    owner: Owner,
    shown: String,
    sensitive: Vec<String>,
    sealed: Vec<u8>,
}

impl SealedOutputs {
    pub fn new(vault: &Vault, owner: Owner, outputs: &BTreeMap<String, Value>) -> Result<Self> {
        let shown: BTreeMap<_, _> =
            outputs.iter().map(|(key, value)| (key, value.redacted())).collect();
        let sensitive = outputs.iter().filter(|(_, value)| value.has_sensitive());
        Ok(Self {
            owner,
            shown: to_json(&shown)?,
            sensitive: sensitive.map(|(key, _)| key.clone()).collect(),
            sealed: vault.seal(OUTPUTS, owner.account, outputs)?,
        })
    }
}

/// Replaces blueprints' outputs, and raises the revision of their states.
pub(crate) async fn write_outputs(tx: &mut Tx, batch: &[&SealedOutputs]) -> Result<()> {
    let mut batch = batch.to_vec();
    batch.sort_by_key(|outputs| outputs.owner);
    for outputs in batch {
        raise_revision(tx, outputs.owner).await?;
        sqlx::query(
            "UPDATE blueprints
             SET shown_outputs = $2::json, sensitive_outputs = $3, sealed_outputs = $4
             WHERE id = $1",
        )
        .bind(outputs.owner.blueprint)
        .bind(&outputs.shown)
        .bind(&outputs.sensitive)
        .bind(&outputs.sealed)
        .execute(&mut **tx)
        .await?;
    }
    Ok(())
}
