//! Makes tokens, and replaces their secrets.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use keelson_model::{
    Timestamp,
    id::{AccountId, MembershipId, TokenId},
};
use keelson_store::Result;
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::tokens::Hash;

/// The token that provisioning runs act as. It has no secret, so no caller can hold it.
pub fn provisioner() -> TokenId {
    Uuid::from_u128(1).into()
}

/// The token that the blueprint folder's entries run as. It has no secret either.
pub fn boot_list() -> TokenId {
    Uuid::from_u128(2).into()
}

/// A new secret.
pub struct Bearer(String);

impl Bearer {
    /// 256 random bits, behind a prefix that secret scanners can look for.
    pub fn generate() -> Self {
        Self(format!("klsn_{}", URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())))
    }

    /// Its text.
    pub fn reveal(&self) -> String {
        self.0.clone()
    }

    fn hash(&self) -> Hash {
        Sha256::digest(&self.0).into()
    }
}

/// What a new token may do. Whoever fills this in has checked that its maker may do as much.
#[derive(Default)]
pub struct Grant<'a> {
    /// Its label.
    pub name: &'a str,
    /// Its accounts. The first is its home.
    pub accounts: &'a [AccountId],
    /// Whether it reaches every account.
    pub operator: bool,
    /// Its scopes.
    pub scopes: &'a [String],
    /// The member whose role bounds it.
    pub membership: Option<MembershipId>,
    /// The token that asked for it.
    pub maker: Option<TokenId>,
    /// When it stops working.
    pub expires_at: Option<Timestamp>,
    /// Whether it is the token of `keelson dev`.
    pub dev_default: bool,
    /// Whether all its outside effects wait for review.
    pub prepare_only: bool,
}

impl Grant<'_> {
    /// Stores the token `id`, with the hash of `secret`.
    pub async fn issue(&self, conn: &mut PgConnection, id: TokenId, secret: &Bearer) -> Result<()> {
        sqlx::query(
            "WITH token AS (
                 INSERT INTO tokens (
                     id, name, hash, operator, scopes, membership_id, expires_at, dev_default,
                     prepare_only, makers
                 )
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $11,
                     coalesce((SELECT id || makers FROM tokens WHERE id = $9), '{}'))
             )
             INSERT INTO token_accounts (token_id, account_id, position)
             SELECT $1, account_id, min(position)
             FROM unnest($10) WITH ORDINALITY AS listed (account_id, position)
             GROUP BY account_id",
        )
        .bind(id)
        .bind(self.name)
        .bind(secret.hash())
        .bind(self.operator)
        .bind(self.scopes)
        .bind(self.membership)
        .bind(self.expires_at)
        .bind(self.dev_default)
        .bind(self.maker)
        .bind(self.accounts)
        .bind(self.prepare_only)
        .execute(conn)
        .await?;
        Ok(())
    }
}

/// Gives a token a new secret. The one before works for `overlap_seconds` more.
pub async fn rotate(
    conn: &mut PgConnection,
    id: TokenId,
    secret: &Bearer,
    overlap_seconds: u32,
) -> Result<()> {
    let rotate = sqlx::query(
        "UPDATE tokens
         SET old_hash = hash, old_until = now() + make_interval(secs => $3), hash = $2
         WHERE id = $1",
    );
    rotate.bind(id).bind(secret.hash()).bind(f64::from(overlap_seconds)).execute(conn).await?;
    Ok(())
}

/// Ends a token, if there is one with this ID.
pub async fn revoke(conn: &mut PgConnection, id: TokenId) -> Result<()> {
    let revoke = "UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1";
    sqlx::query(revoke).bind(id).execute(conn).await?;
    Ok(())
}
