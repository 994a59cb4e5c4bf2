//! Gives a token its secret, and replaces that.

use async_trait::async_trait;
use keelson_access::{
    Change, Command, Write,
    issue::{self, Bearer, Grant},
};
use keelson_model::{
    Code, Problem,
    id::TokenId,
    review::WorkStatus,
    scope::Right,
    token::{ServiceToken, TokenRotation},
};
use keelson_store::Result;

use super::{Row, SERVICE};
use crate::{delegation, memberships};

/// Takes a token in `status` whose secret the caller may hold.
async fn take(write: &mut Write<'_>, id: TokenId, status: WorkStatus) -> Result<Row> {
    let (row, caller) = (Row::take(write, id).await?, write.caller);
    if caller.id != row.id {
        if caller.id != row.requested_by {
            let message =
                format!("only its requester, {}, may be given its secret", row.requested_by);
            let problem = Problem::new(Code::Forbidden, message);
            return Err(problem.remedy("Use that token, or request another.").into());
        }
        caller.require_all(&delegation::parse(&row.scopes)?)?;
        let own = caller.member.as_ref().map(|member| member.id);
        if let Some(other) = row.membership_id.filter(|id| Some(*id) != own && !row.revoked) {
            let member = memberships::find(&mut write.tx, row.record.account_id, other).await?;
            memberships::standing(&member).require_over(caller)?;
        }
    }
    if caller.has_old_secret {
        let problem =
            Problem::new(Code::Forbidden, "a secret that has been replaced gets no new one");
        return Err(problem.remedy("Use the token's newest secret.").into());
    }
    let found = row.progress.reviewed(row.own_status()).status;
    if found != status {
        let message = format!("the token is {found}, and this needs one that is {status}");
        return Err(Problem::new(Code::InvalidState, message).into());
    }
    Ok(row)
}

async fn changed(write: &mut Write<'_>, row: &Row, rotated: bool) -> Result<Change<ServiceToken>> {
    sqlx::query(
        "UPDATE service_tokens
         SET rotated_at = CASE WHEN $2 THEN now() END, revision = revision + 1, updated_at = now()
         WHERE id = $1",
    )
    .bind(row.id)
    .bind(rotated)
    .execute(&mut *write.tx)
    .await?;
    let account = row.record.account_id;
    Ok(Change::new(account, row.id, Row::find(&mut write.tx, account, row.id).await?.shown()))
}

/// Makes a released token work, with this secret.
pub struct CollectToken<'a>(pub TokenId, pub &'a Bearer);

#[async_trait]
impl Command for CollectToken<'_> {
    type Output = ServiceToken;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "service_token.collect";
    const RIGHT: Option<Right> = Some(Right::TokensWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ServiceToken>> {
        let row = take(write, self.0, WorkStatus::Collectable).await?;
        let grant = Grant {
            name: &row.name,
            accounts: &[row.record.account_id],
            scopes: &row.scopes,
            prepare_only: row.prepare_only,
            membership: row.membership_id,
            maker: Some(row.requested_by),
            expires_at: row.expires_at,
            ..Grant::default()
        };
        grant.issue(&mut write.tx, row.id, self.1).await?;
        changed(write, &row, false).await
    }
}

/// Replaces a token's secret with this one.
pub struct RotateToken<'a>(pub TokenId, pub TokenRotation, pub &'a Bearer);

#[async_trait]
impl Command for RotateToken<'_> {
    type Output = ServiceToken;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "service_token.rotate";
    const RIGHT: Option<Right> = None;
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ServiceToken>> {
        let Self(id, rotation, secret) = self;
        let row = take(write, *id, WorkStatus::Active).await?;
        issue::rotate(&mut write.tx, row.id, secret, rotation.overlap_seconds).await?;
        changed(write, &row, true).await
    }
}
