//! How other subjects refer to secrets and get at their values.

use std::collections::{BTreeMap, BTreeSet};

use keelson_model::{
    Fault, Problem,
    id::{AccountId, SecretId},
    name,
    scope::{Right, Scope},
    secret::{SecretText, rewrite_references},
};
use keelson_store::Result;
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::{VALUE, require};
use crate::{Caller, Vault, caller::MISSING_SCOPE};

/// The secrets that some references may mean, ready to be pinned to their IDs.
pub struct Known<'a> {
    caller: &'a Caller,
    by_reference: BTreeMap<String, (SecretId, String)>,
    /// The IDs pinned so far.
    pub pinned: BTreeSet<SecretId>,
    missing_scope: Option<Scope>,
}

/// Why a reference cannot be pinned, in words for the caller.
pub type Unusable = String;

impl<'a> Known<'a> {
    /// Looks up `references`, each a name or an ID, and keeps the secrets from being deleted
    /// until the transaction ends.
    pub async fn load(
        conn: &mut PgConnection,
        caller: &'a Caller,
        account: AccountId,
        references: BTreeSet<String>,
    ) -> Result<Self> {
        let mut known = Self {
            caller,
            by_reference: BTreeMap::new(),
            pinned: BTreeSet::new(),
            missing_scope: None,
        };
        if references.is_empty() {
            return Ok(known);
        }
        let ids: Vec<SecretId> = references.iter().filter_map(|text| text.parse().ok()).collect();
        let names: Vec<_> =
            references.into_iter().filter(|text| name::check(text).is_ok()).collect();
        let rows: Vec<(SecretId, String)> = sqlx::query_as(
            "SELECT id, name
             FROM secrets
             WHERE account_id = $1 AND (id = ANY($2) OR name = ANY($3))
             FOR KEY SHARE",
        )
        .bind(account)
        .bind(ids)
        .bind(names)
        .fetch_all(conn)
        .await?;
        for (id, name) in rows {
            known.by_reference.insert(id.to_string(), (id, name.clone()));
            known.by_reference.insert(name.clone(), (id, name));
        }
        Ok(known)
    }

    /// Looks up every `{"secret": …}` in `documents`.
    pub async fn load_for<'v>(
        conn: &mut PgConnection,
        caller: &'a Caller,
        account: AccountId,
        documents: impl IntoIterator<Item = &'v mut Value>,
    ) -> Result<Self> {
        let mut references = BTreeSet::new();
        for document in documents {
            rewrite_references(document, "", &mut |_, reference| {
                references.insert(reference.to_owned());
                None
            });
        }
        Self::load(conn, caller, account, references).await
    }

    /// The ID that `reference` means, if the caller may send that secret somewhere.
    pub fn pin(&mut self, reference: &str) -> Result<SecretId, Unusable> {
        let Some((id, name)) = self.by_reference.get(reference) else {
            // What stands here may be a password that was put in by mistake, so it is not quoted.
            return Err(
                "no secret has this name or ID; store one with `keelson secrets set NAME`".into()
            );
        };
        if let Err(refusal) = require(self.caller, Right::SecretsUse, *id, name) {
            self.missing_scope = Some(Scope::One(Right::SecretsUse, id.to_string()));
            return Err(refusal.to_string());
        }
        self.pinned.insert(*id);
        Ok(*id)
    }

    /// Pins every reference in `document`, which stands at `pointer` in the request.
    pub fn pin_all(&mut self, document: &mut Value, pointer: &str, faults: &mut Vec<Fault>) {
        rewrite_references(document, pointer, &mut |pointer, reference| {
            let pinned =
                self.pin(reference).map_err(|message| faults.push(Fault::new(pointer, message)));
            pinned.ok().map(|id| json!({"secret": id}))
        });
    }

    /// Refuses if there are `faults`, in a way that is audited if a permission was lacking.
    pub fn refuse_if_any(&self, faults: Vec<Fault>) -> Result<()> {
        match &self.missing_scope {
            _ if faults.is_empty() => Ok(()),
            Some(scope) => Err(Problem::invalid(faults).detail(MISSING_SCOPE, scope).into()),
            None => Err(Problem::invalid(faults).into()),
        }
    }
}

/// A secret in clear.
pub struct Opened {
    /// Its name.
    pub name: String,
    /// Its revision.
    pub revision: i64,
    /// Its value.
    pub value: SecretText,
}

/// Decrypts `ids`. Fails if one of them has been deleted.
pub async fn open(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    ids: &[SecretId],
) -> Result<BTreeMap<SecretId, Opened>> {
    let mut opened = BTreeMap::new();
    if ids.is_empty() {
        return Ok(opened);
    }
    let rows: Vec<(SecretId, String, i64, Vec<u8>)> = sqlx::query_as(
        "SELECT id, name, revision, sealed_value FROM secrets WHERE account_id = $1 AND id = ANY($2)",
    )
    .bind(account)
    .bind(ids)
    .fetch_all(conn)
    .await?;
    for (id, name, revision, sealed) in rows {
        opened.insert(id, Opened { name, revision, value: vault.unseal(VALUE, account, &sealed)? });
    }
    match ids.iter().find(|id| !opened.contains_key(id)) {
        Some(&gone) => Err(Problem::not_found(gone).into()),
        None => Ok(opened),
    }
}

/// Puts each secret's text in place of its pinned reference in `document`, and returns them.
pub async fn fill_in(
    conn: &mut PgConnection,
    vault: &Vault,
    account: AccountId,
    document: &mut Value,
) -> Result<BTreeMap<SecretId, Opened>> {
    let mut ids = Vec::new();
    rewrite_references(document, "", &mut |_, reference| {
        ids.extend(reference.parse::<SecretId>());
        None
    });
    let opened = open(conn, vault, account, &ids).await?;
    rewrite_references(document, "", &mut |_, reference| {
        Some(opened.get(&reference.parse().ok()?)?.value.0.as_str().into())
    });
    Ok(opened)
}

/// The current revision of each of `ids` that still exists.
pub async fn revisions(
    conn: &mut PgConnection,
    account: AccountId,
    ids: &[SecretId],
) -> Result<BTreeMap<SecretId, i64>> {
    if ids.is_empty() {
        return Ok(BTreeMap::new());
    }
    let query =
        sqlx::query_as("SELECT id, revision FROM secrets WHERE account_id = $1 AND id = ANY($2)");
    Ok(query.bind(account).bind(ids).fetch_all(conn).await?.into_iter().collect())
}
