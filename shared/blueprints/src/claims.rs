//! Which blueprint owns each outside identity.
//!
//! Claims span accounts, but no message names another account's blueprint.

use std::collections::HashMap;

use keelson_model::{
    Code, Problem,
    id::{AccountId, BlueprintId, ConnectionId},
};
use keelson_store::{Error, Result, Tx};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;

use crate::state::Owner;

/// The form of an identity that is stored: one that an index can hold.
pub(crate) fn key(identity: &str) -> String {
    const LONGEST: usize = 500;
    if identity.len() <= LONGEST && !identity.contains('\0') {
        return identity.into();
    }
    let start = identity[..identity.floor_char_boundary(LONGEST)].replace('\0', "");
    format!("{start}… {}", hex::encode(Sha256::digest(identity)))
}

pub(crate) fn conflict(message: String) -> Error {
    Problem::new(Code::ClaimConflict, message).into()
}

/// A claim, with its owner.
#[derive(sqlx::FromRow)]
pub(crate) struct Claim {
    realm: String,
    pub identity: String,
    pub account_id: AccountId,
    pub blueprint_id: BlueprintId,
    pub label: String,
    pub logical_name: String,
}

impl Claim {
    /// Says who owns it, as far as `account` may know.
    pub fn describe(&self, account: AccountId) -> String {
        let Self { realm, identity, label, logical_name, .. } = self;
        if self.account_id != account {
            return format!("{identity} on {realm} is owned by another account");
        }
        format!("{identity} on {realm} is owned by `{logical_name}` in the blueprint {label}")
    }

    /// The refusal for a blueprint of the same account that wants it too.
    pub fn refusal(&self, message: String) -> Problem {
        Problem::new(Code::ClaimConflict, message)
            .detail("claim", &self.identity)
            .detail("holder", &self.label)
            .detail("holder_logical_name", &self.logical_name)
    }
}

/// The claims that exist among `wanted`, by realm and [`key`].
pub(crate) async fn find(
    conn: &mut PgConnection,
    wanted: Vec<(String, String)>,
) -> Result<HashMap<(String, String), Claim>> {
    if wanted.is_empty() {
        return Ok(HashMap::new());
    }
    let (realms, identities): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
    let claims: Vec<Claim> = sqlx::query_as(
        "SELECT wanted.*, claim.*,
             (SELECT namespace || '/' || name FROM blueprints WHERE id = blueprint_id) AS label
         FROM unnest($1, $2) AS wanted (realm, identity)
         CROSS JOIN LATERAL (SELECT account_id, blueprint_id, logical_name
                             FROM claims
                             WHERE (realm, identity) = (wanted.realm, wanted.identity)
                             OFFSET 0) AS claim",
    )
    .bind(realms)
    .bind(identities)
    .fetch_all(conn)
    .await?;
    Ok(claims
        .into_iter()
        .map(|claim| ((claim.realm.clone(), claim.identity.clone()), claim))
        .collect())
}

/// Claims `identity` for a resource that is about to be made. Refuses if another blueprint has it.
pub(crate) async fn stake(
    tx: &mut Tx,
    owner: Owner,
    logical_name: &str,
    (connection, realm): (ConnectionId, &str),
    identity: &str,
) -> Result<()> {
    let staked = sqlx::query(
        "INSERT INTO claims (realm, identity, connection_id, account_id, blueprint_id, logical_name)
         VALUES ($6, $2, $1, $3, $4, $5)
         ON CONFLICT DO NOTHING",
    )
    .bind(connection)
    .bind(key(identity))
    .bind(owner.account)
    .bind(owner.blueprint)
    .bind(logical_name).bind(realm).execute(&mut **tx).await?;
    if staked.rows_affected() == 1 {
        return Ok(());
    }
    require_free(tx, owner, realm, identity).await
}

/// Refuses if another blueprint has claimed `identity`.
pub(crate) async fn require_free(
    conn: &mut PgConnection,
    owner: Owner,
    realm: &str,
    identity: &str,
) -> Result<()> {
    let held = find(conn, vec![(realm.into(), key(identity))]).await?;
    match held.values().find(|claim| claim.blueprint_id != owner.blueprint) {
        Some(claim) => Err(conflict(claim.describe(owner.account))),
        None => Ok(()),
    }
}

/// Makes the claims of `names` exactly those of the resources that they now stand for.
pub(crate) async fn follow_state(
    tx: &mut Tx,
    blueprint: BlueprintId,
    names: &[&str],
) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "DELETE FROM claims
         WHERE blueprint_id = $1 AND logical_name = ANY($2) AND connection_id IS NOT NULL
           AND (connection_id, realm, identity) IS DISTINCT FROM (
               SELECT (connection_id, (SELECT realm FROM connections WHERE id = connection_id), identity)
               FROM resources
               WHERE (blueprint_id, logical_name) = ($1, claims.logical_name)
           )",
    )
    .bind(blueprint)
    .bind(names)
    .execute(&mut **tx)
    .await?;
    sqlx::query(
        "INSERT INTO claims (realm, identity, connection_id, account_id, blueprint_id, logical_name)
         SELECT (SELECT realm FROM connections WHERE id = connection_id), identity, connection_id,
             account_id, blueprint_id, logical_name
         FROM resources
         WHERE blueprint_id = $1 AND logical_name = ANY($2)
           AND identity IS NOT NULL AND connection_id IS NOT NULL
         ON CONFLICT DO NOTHING",
    )
    .bind(blueprint)
    .bind(names)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// The logical names whose claims are at an address that their connection has left, and those of
/// resources that were taken back and have none yet.
pub(crate) async fn left_behind(
    conn: &mut PgConnection,
    blueprint: BlueprintId,
) -> Result<Vec<String>> {
    let names = sqlx::query_scalar(
        "SELECT logical_name
         FROM claims
         WHERE blueprint_id = $1 AND realm <> (SELECT realm FROM connections WHERE id = connection_id)
         UNION
         (SELECT logical_name
          FROM resources
          WHERE blueprint_id = $1 AND identity IS NOT NULL AND connection_id IS NOT NULL
          EXCEPT
          SELECT logical_name FROM claims WHERE blueprint_id = $1)",
    );
    Ok(names.bind(blueprint).fetch_all(conn).await?)
}

/// Refuses if the resource mapped as `logical_name` is claimed under any other name.
pub(crate) async fn require_sole_owner(
    tx: &mut Tx,
    owner: Owner,
    logical_name: &str,
) -> Result<()> {
    let identity = sqlx::query_as(
        "SELECT realm, identity
         FROM resources
         JOIN connections ON connections.id = connection_id
         WHERE blueprint_id = $1 AND logical_name = $2 AND identity IS NOT NULL",
    );
    let identity = identity.bind(owner.blueprint).bind(logical_name).fetch_all(&mut **tx).await?;
    let is_other = |claim: &&Claim| {
        (claim.blueprint_id, &*claim.logical_name) != (owner.blueprint, logical_name)
    };
    match find(tx, identity).await?.values().find(is_other) {
        Some(claim) => Err(conflict(claim.describe(owner.account))),
        None => Ok(()),
    }
}
