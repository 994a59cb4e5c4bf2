//! Requests, edits and revokes tokens.

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Member, Write, issue};
use keelson_model::{
    Code, Problem, Timestamp,
    id::{AccountId, MembershipId, TokenId},
    member::Role,
    name,
    review::{PacketStatus, PacketType},
    scope::{Right, Scope},
    token::{NewServiceToken, ServiceToken},
};
use keelson_reviews::Proposal;
use keelson_store::{Error, Result, new_id};

use super::{QUOTA, Row, SERVICE, path};
use crate::{delegation, memberships};

/// A request that gives no more than its caller has.
struct Checked<'a> {
    name: &'a str,
    scopes: Vec<String>,
    prepare_only: bool,
    membership: Option<MembershipId>,
    expires_at: Option<Timestamp>,
}

async fn check<'a>(write: &mut Write<'_>, new: &'a NewServiceToken) -> Result<Checked<'a>> {
    let caller = write.caller;
    name::check(&new.name).map_err(|why| Problem::fault("/name", why))?;
    let scopes = delegation::parse(&new.scopes)?;
    caller.require(Right::TokensWrite, &new.name)?;
    caller.require_all(&scopes)?;

    delegation::check_future(new.expires_at, write.tx.now().await?)?;
    if let Some((_, own)) = new.expires_at.zip(caller.expires_at).filter(|(new, own)| new > own) {
        let message = format!("is after {own}, when the requesting token ends");
        return Err(Problem::fault("/expires_at", message).into());
    }

    let own = caller.member.as_ref().map(|member| member.id);
    let membership = new.membership_id.or(own);
    if let Some(id) = membership {
        let member = memberships::find(&mut write.tx, write.request.account()?, id).await?;
        if membership != own {
            memberships::standing(&member).require_over(caller)?;
            check_borrowed_rank(caller, &scopes)?;
        }
        memberships::standing(&member).admit(&scopes)?;
    }
    Ok(Checked {
        name: &new.name,
        scopes: delegation::spelt(&scopes),
        prepare_only: new.prepare_only,
        membership,
        expires_at: new.expires_at.or(caller.expires_at),
    })
}

/// Whoever collects another member's token could use it, after that member's promotion, to promote
/// themselves.
fn check_borrowed_rank(caller: &Caller, scopes: &[Scope]) -> Result<()> {
    let can_rise = |own: &Member| own.role < Role::Owner || !own.service_scope.is_empty();
    let manages = |scope: &Scope| scope.glob_for(Right::MembersWrite).is_some();
    if caller.member.as_ref().is_some_and(can_rise) && scopes.iter().any(manages) {
        let message = "only an owner may request `members:write` for another member";
        return Err(Problem::new(Code::Forbidden, message).remedy("Invite them instead.").into());
    }
    Ok(())
}

impl Checked<'_> {
    fn proposal(&self, account: AccountId, id: TokenId) -> Proposal {
        Proposal {
            packet_type: PacketType::ServiceToken,
            account,
            resource: id.into(),
            resource_path: path(account, id),
            summary: format!("Issue the token {}", self.name),
            blocked_actions: &["issue_token_secret"],
        }
    }

    /// Stores the request, or its next version, as the caller's.
    async fn store(
        &self,
        write: &mut Write<'_>,
        id: TokenId,
        was: Option<&Row>,
    ) -> Result<Change<ServiceToken>> {
        let account = write.request.account()?;
        if was.is_none_or(|was| was.progress.packet_status == PacketStatus::Rejected) {
            QUOTA.reserve(&mut write.tx, account).await?;
        }
        let proposal = self.proposal(account, id);
        let packet =
            keelson_reviews::propose(write, was.map(|was| &was.progress), proposal).await?;
        sqlx::query(
            "INSERT INTO service_tokens AS old (
                 id, account_id, review_packet_id, name, scopes, membership_id, requested_by,
                 expires_at, prepare_only
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT (id) DO UPDATE
             SET review_packet_id = $3, name = $4, scopes = $5, membership_id = $6,
                 requested_by = $7, expires_at = $8, prepare_only = $9,
                 revision = old.revision + 1, updated_at = now()",
        )
        .bind(id)
        .bind(account)
        .bind(packet)
        .bind(self.name)
        .bind(&self.scopes)
        .bind(self.membership)
        .bind(write.caller.id)
        .bind(self.expires_at)
        .bind(self.prepare_only)
        .execute(&mut *write.tx)
        .await?;
        let token = Row::find(&mut write.tx, account, id).await?.shown();
        Ok(Change::new(account, id, token).noting(self.scopes.join(" ")))
    }
}

/// Asks for a token.
pub struct RequestToken(pub NewServiceToken);

#[async_trait]
impl Command for RequestToken {
    type Output = ServiceToken;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "service_token.request";
    const RIGHT: Option<Right> = Some(Right::TokensWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ServiceToken>> {
        check(write, &self.0).await?.store(write, new_id(), None).await
    }
}

/// Refuses a member who would change the token of another, unless they manage that member.
async fn require_say(write: &mut Write<'_>, row: &Row) -> Result<()> {
    let caller = write.caller;
    let Some(own) = &caller.member else { return Ok(()) };
    if row.requested_by == caller.id || row.membership_id == Some(own.id) {
        return Ok(());
    }
    let Some(id) = row.membership_id else {
        return caller.patterns(Right::MembersWrite).map(drop);
    };
    match memberships::find(&mut write.tx, row.record.account_id, id).await {
        // The member has been removed, so the token has ended already.
        Err(Error::Refused(_)) => Ok(()),
        member => memberships::standing(&member?).require_over(caller),
    }
}

/// Replaces a request that has not been executed. Its editor becomes its requester.
pub struct UpdateToken(pub TokenId, pub NewServiceToken);

#[async_trait]
impl Command for UpdateToken {
    type Output = ServiceToken;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "service_token.update";
    const RIGHT: Option<Right> = Some(Right::TokensWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ServiceToken>> {
        let old = Row::take(write, self.0).await?;
        require_say(write, &old).await?;
        if let Some(status) = old.own_status() {
            let problem = Problem::new(Code::InvalidState, format!("the token is {status}"));
            return Err(problem.remedy("Request a new one.").into());
        }
        check(write, &self.1).await?.store(write, old.id, Some(&old)).await
    }
}

/// Ends a token, or withdraws the request for it.
pub struct RevokeToken(pub TokenId);

#[async_trait]
impl Command for RevokeToken {
    type Output = ServiceToken;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "service_token.revoke";
    const RIGHT: Option<Right> = None;
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ServiceToken>> {
        let row = Row::take(write, self.0).await?;
        require_say(write, &row).await?;
        let (account, id) = (row.record.account_id, row.id);
        sqlx::query(
            "UPDATE service_tokens SET revoked_at = now(), revision = revision + 1, updated_at = now()
             WHERE id = $1 AND revoked_at IS NULL",
        )
        .bind(id)
        .execute(&mut *write.tx)
        .await?;
        issue::revoke(&mut write.tx, id).await?;
        keelson_reviews::withdraw(&mut write.tx, id).await?;
        Ok(Change::new(account, id, Row::find(&mut write.tx, account, id).await?.shown()))
    }
}
