//! Reads a definition as a caller sent it, and stores it as a revision.

use std::collections::BTreeMap;

use keelson_access::{Write, secrets::Known};
use keelson_model::{
    Fault, Problem,
    blueprint::{self, Revision},
    id::{AccountId, BlueprintId, RevisionId, SecretId},
    record::Record,
};
use keelson_planner::{Definition, Document, Expansion, definition::Mention, kind::Fields};
use keelson_store::{JsonText, Result, off_thread, to_json};
use serde_json::Value;
use sqlx::PgConnection;

use crate::row::Row;

/// Where a definition stands in the request that stores it.
const POINTER: &str = "/definition";

/// The ID that each secret reference in a definition was pinned to.
pub(crate) type Pins = BTreeMap<String, SecretId>;

/// A definition that has had every check that needs no database.
pub(crate) struct Submitted {
    json: String,
    secrets: Vec<Mention>,
    faults: Vec<Fault>,
}

impl Submitted {
    pub async fn read(sent: Value) -> Result<Self> {
        let json = to_json(&sent)?;
        off_thread(json.len(), move || {
            let (secrets, faults) = match Document::from_sent(&sent) {
                Ok(document) => {
                    let checked = Definition::new(&document, &keelson_providers::catalog());
                    (document.secrets(), checked.err().unwrap_or_default())
                }
                Err(faults) => (Vec::new(), faults),
            };
            Ok(Self { json, secrets, faults })
        })
        .await
    }

    /// Pins the secrets. Refuses with every fault at once, `others` first, if there are any.
    pub async fn pin(
        &self,
        write: &mut Write<'_>,
        account: AccountId,
        mut others: Vec<Fault>,
    ) -> Result<Pins> {
        let references = self.secrets.iter().map(|mention| mention.name.clone()).collect();
        let mut known = Known::load(&mut write.tx, write.caller, account, references).await?;
        let (mut pins, mut faults) = (Pins::new(), self.faults.clone());
        for mention in &self.secrets {
            match known.pin(&mention.name) {
                Ok(id) => drop(pins.insert(mention.name.clone(), id)),
                Err(message) => faults.push(mention.fault(message)),
            }
        }
        faults.sort_by_key(|fault| (fault.line, fault.column));
        others.extend(faults.into_iter().map(|fault| fault.under(POINTER)));
        known.refuse_if_any(others)?;
        Ok(pins)
    }

    /// Stores this as the revision that `blueprint`'s row names.
    pub async fn store(
        &self,
        write: &mut Write<'_>,
        blueprint: &Row,
        pins: Pins,
    ) -> Result<Revision> {
        let secrets: Vec<_> = pins.values().copied().collect();
        let row: RevisionRow = sqlx::query_as(
            "WITH unused AS (
                 DELETE FROM blueprint_secrets WHERE blueprint_id = $3 AND secret_id <> ALL($7)
             ), used AS (
                 INSERT INTO blueprint_secrets (account_id, blueprint_id, secret_id)
                 SELECT $2, $3, unnest($7)
                 ON CONFLICT DO NOTHING
             )
             INSERT INTO blueprint_revisions
                 (id, account_id, blueprint_id, definition, secrets, revision, author_id)
             VALUES ($1, $2, $3, $4::json, $5::json, $6, $8)
             RETURNING id, account_id, blueprint_id, secrets, revision, created_at,
                 created_at AS updated_at",
        )
        .bind(blueprint.definition_revision_id)
        .bind(blueprint.account())
        .bind(blueprint.id)
        .bind(&self.json)
        .bind(to_json(&pins)?)
        .bind(blueprint.record.revision)
        .bind(secrets)
        .bind(write.caller.id)
        .fetch_one(&mut *write.tx)
        .await?;
        Ok(row.into())
    }
}

#[derive(sqlx::FromRow)]
pub(crate) struct RevisionRow {
    id: RevisionId,
    blueprint_id: BlueprintId,
    #[sqlx(default)]
    definition: Option<JsonText<Value>>,
    secrets: JsonText<Pins>,
    #[sqlx(flatten)]
    record: Record,
}

impl From<RevisionRow> for Revision {
    fn from(row: RevisionRow) -> Self {
        Self {
            id: row.id,
            blueprint_id: row.blueprint_id,
            definition: row.definition.map(|json| json.0),
            secrets: row.secrets.0,
            record: row.record.at(format!(
                "{}/revisions/{}",
                blueprint::path(row.blueprint_id),
                row.id
            )),
        }
    }
}

/// One of `blueprint`'s revisions, with its definition.
pub(crate) async fn revision(
    conn: &mut PgConnection,
    blueprint: &Row,
    id: RevisionId,
) -> Result<Revision> {
    let row: Option<RevisionRow> = sqlx::query_as(
        "SELECT id, account_id, blueprint_id, definition, secrets, revision, created_at,
             created_at AS updated_at
         FROM blueprint_revisions
         WHERE id = $1 AND blueprint_id = $2",
    )
    .bind(id)
    .bind(blueprint.id)
    .fetch_optional(conn)
    .await?;
    Ok(row.ok_or_else(|| Problem::not_found(id))?.into())
}

/// A definition as it was sent, once it has passed every check that needs no database.
pub(crate) fn check(sent: &Value) -> Result<Definition, Vec<Fault>> {
    Definition::new(&Document::from_sent(sent)?, &keelson_providers::catalog())
}

/// Binds `variables` in a stored definition.
pub(crate) async fn expand(sent: Option<Value>, variables: Fields) -> Result<Expansion> {
    // A few lines of `for_each` can be a great deal of work, so size is no guide here.
    off_thread(usize::MAX, move || {
        let expansion = check(&sent.unwrap_or_default()).and_then(|read| read.expand(&variables));
        expansion.map_err(|faults| invalid(faults).into())
    })
    .await
}

/// The refusal for faults found while planning. Those in a supplied variable point into the
/// request, and the rest into the definition.
pub(crate) fn invalid(faults: Vec<Fault>) -> Problem {
    let place = |fault: Fault| match fault.line {
        None if fault.pointer.starts_with("/variables") => fault,
        _ => fault.under(POINTER),
    };
    Problem::invalid(faults.into_iter().map(place).collect())
}
