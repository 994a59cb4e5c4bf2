//! Tokens that may prepare work and never start an outside effect.
//!
//! The write path refuses them every command that does not set [`Command::PREPARES`], so a new
//! command is closed to them until somebody has thought about it.
//!
//! [`Command::PREPARES`]: crate::Command::PREPARES

use keelson_model::{Code, Problem, id::TokenId};
use keelson_store::Result;
use sqlx::PgConnection;

use crate::Caller;

impl Caller {
    /// Refuses a prepare-only token; `deed` completes "it may not".
    pub fn require_more_than_preparing(&self, deed: &str) -> Result<()> {
        if !self.prepare_only {
            return Ok(());
        }
        let message = format!("the token {} is prepare-only, so it may not {deed}", self.name);
        let refusal = Problem::new(Code::Forbidden, message);
        Err(refusal.remedy("Prepare the work afresh for review, or ask somebody else.").into())
    }

    /// Refuses a prepare-only token a say over what belongs to another token.
    pub fn require_own_if_preparing(&self, owner: TokenId) -> Result<()> {
        if owner == self.id {
            return Ok(());
        }
        self.require_more_than_preparing("act on what is another token's")
    }

    /// What the write path asks of every command.
    pub(crate) fn admit(&self, action: &str, prepares: bool) -> Result<()> {
        if prepares { Ok(()) } else { self.require_more_than_preparing(&format!("do `{action}`")) }
    }
}

/// Whether any of `tokens` is prepare-only, or was until it ended.
pub async fn any(conn: &mut PgConnection, tokens: &[TokenId]) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT FROM tokens WHERE id = ANY($1) AND prepare_only)";
    Ok(sqlx::query_scalar(query).bind(tokens).fetch_one(conn).await?)
}
