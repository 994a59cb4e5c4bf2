//! Idempotency keys. A key commits with the write that it guards.

use keelson_model::{Code, Problem, id::TokenId};
use keelson_store::{Db, Result, Tx, to_json};
use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::Vault;

const LONGEST_KEY: usize = 255;
/// A day, and an hour to spare.
const KEPT_HOURS: i32 = 25;
const EXPIRY_BATCH: i64 = 1_000;

/// A caller's key, and a digest of the request that it came with.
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

fn absorb_text(digest: &mut Sha256, text: &str) {
    digest.update((text.len() as u64).to_le_bytes());
    digest.update(text);
}

fn absorb(digest: &mut Sha256, value: &Value) {
    match value {
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_unstable_by_key(|(key, _)| *key);
            absorb_text(digest, &format!("{{{}", fields.len()));
            for (key, value) in fields {
                absorb_text(digest, key);
                absorb(digest, value);
            }
        }
        Value::Array(items) => {
            absorb_text(digest, &format!("[{}", items.len()));
            items.iter().for_each(|item| absorb(digest, item));
        }
        scalar => absorb_text(digest, &scalar.to_string()),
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

pub(crate) async fn answer(
    tx: &mut Tx,
    token: TokenId,
    key: &Idempotency,
    reply: &(impl Serialize + Sync),
) -> Result<()> {
    sqlx::query("UPDATE idempotency_keys SET reply = $3::json WHERE token_id = $1 AND key = $2")
        .bind(token)
        .bind(&key.key)
        .bind(to_json(reply)?)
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
