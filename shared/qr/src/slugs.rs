//! The installation's one namespace of slugs and aliases.

use std::collections::{HashMap, HashSet};

use keelson_model::{
    Code, Problem,
    id::{AccountId, QrCodeId, QrWorkspaceId},
};
use keelson_store::{Error, Result, Tx};
use sqlx::PgConnection;

/// Where slugs are claimed.
#[derive(Clone, Copy)]
pub struct Home {
    pub account: AccountId,
    pub workspace: QrWorkspaceId,
}

/// Those of `keys` that are not free for `account`, with the code that has each, if one does.
pub async fn holders(
    conn: &mut PgConnection,
    account: AccountId,
    keys: &[String],
) -> Result<HashMap<String, Option<QrCodeId>>> {
    let held = sqlx::query_as(
        "SELECT key, code_id
         FROM qr_slugs
         WHERE key = ANY($1) AND (code_id IS NOT NULL OR account_id <> $2)",
    );
    Ok(held.bind(keys).bind(account).fetch_all(conn).await?.into_iter().collect())
}

/// Refuses unless each of `keys` is free for `account`, or is `code`'s.
pub async fn require_free(
    conn: &mut PgConnection,
    account: AccountId,
    keys: &[String],
    code: Option<QrCodeId>,
) -> Result<()> {
    let held = holders(conn, account, keys).await?;
    let is_taken = |key: &&String| held.get(*key).is_some_and(|by| by.is_none() || *by != code);
    keys.iter().find(is_taken).map_or(Ok(()), |key| Err(taken(key)))
}

/// Gives each key to the code beside it, or refuses if one is taken.
pub async fn claim(
    tx: &mut Tx,
    home: Home,
    (keys, codes): (&[String], &[QrCodeId]),
    published: bool,
) -> Result<()> {
    // In order, so that two claims wait for each other and do not deadlock.
    let claimed: Vec<String> = sqlx::query_scalar(
        "INSERT INTO qr_slugs AS old (key, account_id, workspace_id, code_id, published)
         SELECT key, $1, $2, code_id, $5 FROM unnest($3, $4) AS new (key, code_id) ORDER BY key
         ON CONFLICT (key) DO UPDATE
         SET workspace_id = $2, code_id = excluded.code_id, published = old.published OR $5
         WHERE old.code_id = excluded.code_id OR (old.code_id IS NULL AND old.account_id = $1)
         RETURNING key",
    )
    .bind(home.account)
    .bind(home.workspace)
    .bind(keys)
    .bind(codes)
    .bind(published)
    .fetch_all(&mut **tx)
    .await?;
    let claimed: HashSet<_> = claimed.into_iter().collect();
    keys.iter().find(|key| !claimed.contains(*key)).map_or(Ok(()), |key| Err(taken(key)))
}

/// Makes `keys` all that `code` has. Those that it loses are freed, unless they may be in print.
pub async fn assign(
    tx: &mut Tx,
    home: Home,
    (code, keys): (QrCodeId, &[String]),
    published: bool,
) -> Result<()> {
    claim(tx, home, (keys, &vec![code; keys.len()]), published).await?;
    sqlx::query(
        "WITH freed AS (DELETE FROM qr_slugs WHERE code_id = $1 AND key <> ALL($2) AND NOT published)
         UPDATE qr_slugs SET workspace_id = NULL, code_id = NULL
         WHERE code_id = $1 AND key <> ALL($2) AND published",
    )
    .bind(code)
    .bind(keys)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

fn taken(key: &str) -> Error {
    let problem = Problem::new(Code::AlreadyExists, format!("the slug `{key}` is taken"));
    let remedy = "Choose another. Slugs and aliases are shared by the whole installation.";
    problem.detail("slug", key).remedy(remedy).into()
}
