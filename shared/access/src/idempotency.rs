//! Idempotency keys. A key commits with the write that it guards.

use std::collections::HashSet;

use keelson_model::{Code, Problem, id::TokenId, limits};
use keelson_store::{Db, Result, Tx};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{
    Vault,
    fingerprint::{absorb, absorb_text},
};

const LONGEST_KEY: usize = 255;
/// What is promised, and an hour to spare.
const KEPT_HOURS: i32 = limits::IDEMPOTENCY_HOURS as i32 + 1;
const EXPIRY_BATCH: i64 = 1_000;

/// A caller's key, and a digest of the request that it came with.
#[derive(Clone)]
pub struct Idempotency {
    key: String,
    request: [u8; 32],
}

impl Idempotency {
    /// The key for a request to `route` with `body`. The order of keys in the body does not count.
    pub fn new(key: &str, route: &str, body: &Value) -> Result<Self> {
        if key.is_empty() || key.len() > LONGEST_KEY || key.contains(char::is_control) {
            let message =
                format!("`Idempotency-Key` must be 1 to {LONGEST_KEY} visible characters");
            return Err(Problem::fault("", message).into());
        }
        let mut digest = Sha256::new();
        absorb_text(&mut digest, route);
        absorb(&mut digest, body);
        Ok(Self { key: key.into(), request: digest.finalize().into() })
    }
}

pub(crate) enum Claim {
    /// The key is new, and now this transaction's.
    Fresh,
    /// The same request was made before, with this reply.
    Answered(String),
    /// The same request was made before, and its reply could not be kept.
    Unanswered,
}

/// Claims `key`. If another transaction is using it, waits to see how that one ends.
pub(crate) async fn claim(
    tx: &mut Tx,
    vault: &Vault,
    token: TokenId,
    key: &Idempotency,
) -> Result<Claim> {
    let fingerprint = vault.fingerprint(&key.request)?;
    loop {
        let inserted = sqlx::query(
            "INSERT INTO idempotency_keys (token_id, key, request_hmac) VALUES ($1, $2, $3)
             ON CONFLICT DO NOTHING",
        );
        let inserted =
            inserted.bind(token).bind(&key.key).bind(fingerprint).execute(&mut **tx).await?;
        if inserted.rows_affected() == 1 {
            return Ok(Claim::Fresh);
        }
        let earlier: Option<(bool, Option<String>)> = sqlx::query_as(
            "SELECT request_hmac = $3, reply::text
             FROM idempotency_keys
             WHERE token_id = $1 AND key = $2",
        )
        .bind(token)
        .bind(&key.key)
        .bind(fingerprint)
        .fetch_optional(&mut **tx)
        .await?;
        match earlier {
            Some((true, reply)) => return Ok(reply.map_or(Claim::Unanswered, Claim::Answered)),
            Some((false, _)) => {
                let message = "this `Idempotency-Key` was first used with a different request";
                return Err(Problem::new(Code::IdempotencyKeyReused, message).into());
            }
            // It expired between the two statements.
            None => {}
        }
    }
}

/// Claims those of `keys` that are new, and says for each whether it was.
pub(crate) async fn claim_new(
    tx: &mut Tx,
    vault: &Vault,
    keys: &[(TokenId, &Idempotency)],
) -> Result<Vec<bool>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let fingerprints = keys.iter().map(|(_, key)| vault.fingerprint(&key.request));
    // Of two with the same key the first wins; the order also keeps two batches from deadlocking.
    let claimed: Vec<(TokenId, String)> = sqlx::query_as(
        "INSERT INTO idempotency_keys (token_id, key, request_hmac)
         SELECT token_id, key, hmac
         FROM unnest($1, $2, $3) WITH ORDINALITY AS given (token_id, key, hmac, position)
         ORDER BY token_id, key, position
         ON CONFLICT DO NOTHING
         RETURNING token_id, key",
    )
    .bind(Vec::from_iter(keys.iter().map(|(token, _)| *token)))
    .bind(Vec::from_iter(keys.iter().map(|(_, key)| key.key.as_str())))
    .bind(fingerprints.collect::<Result<Vec<_>>>()?)
    .fetch_all(&mut **tx)
    .await?;
    let mut claimed: HashSet<_> = claimed.iter().map(|(token, key)| (*token, &**key)).collect();
    Ok(keys.iter().map(|(token, key)| claimed.remove(&(*token, &*key.key))).collect())
}

/// Stores each key's reply, which is JSON text.
pub(crate) async fn answer(tx: &mut Tx, replies: &[(TokenId, &Idempotency, String)]) -> Result<()> {
    if replies.is_empty() {
        return Ok(());
    }
    // An upsert probes the index once for each key, whatever the planner takes the table's size for.
    sqlx::query(
        "INSERT INTO idempotency_keys (token_id, key, request_hmac, reply)
         SELECT unnest($1), unnest($2), '', unnest($3)::json
         ON CONFLICT (token_id, key) DO UPDATE SET reply = excluded.reply",
    )
    .bind(Vec::from_iter(replies.iter().map(|(token, ..)| *token)))
    .bind(Vec::from_iter(replies.iter().map(|(_, key, _)| key.key.as_str())))
    .bind(Vec::from_iter(replies.iter().map(|(.., reply)| reply.as_str())))
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Forgets a batch of old keys, and returns whether more may be left.
pub async fn expire(db: &Db) -> Result<bool> {
    let mut tx = db.begin().await?;
    let expired = sqlx::query(
        "DELETE FROM idempotency_keys
         WHERE ctid = ANY(ARRAY(
             SELECT ctid
             FROM idempotency_keys
             WHERE created_at < now() - make_interval(hours => $1)
             LIMIT $2
             FOR UPDATE SKIP LOCKED
         ))",
    );
    let expired = expired.bind(KEPT_HOURS).bind(EXPIRY_BATCH).execute(&mut *tx).await?;
    tx.commit().await?;
    Ok(expired.rows_affected() == EXPIRY_BATCH as u64)
}
