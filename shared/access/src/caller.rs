//! Who is asking, and what they may do.

use std::sync::Arc;

use keelson_model::{
    Code, Problem, Timestamp,
    id::{AccountId, MembershipId, OperationId, RequestId, TokenId},
    member::Role,
    scope::{Right, Scope},
};
use keelson_store::{Reach, Result, new_id};
use serde_json::json;
use uuid::Uuid;

use crate::fingerprint;

/// The key in a problem's `details` that marks it as a refusal to be audited.
pub(crate) const MISSING_SCOPE: &str = "missing_scope";

/// A token that is valid.
#[derive(Debug)]
pub struct Caller {
    /// Its ID.
    pub id: TokenId,
    /// Its name.
    pub name: String,
    /// Its accounts; all of them for an operator.
    pub reach: Reach,
    /// The account that it acts on when a request names none.
    pub home: Option<AccountId>,
    /// The member that it belongs to.
    pub member: Option<Member>,
    /// The token that asked for it, the one that asked for that, and so on.
    pub makers: Vec<TokenId>,
    /// When it stops working.
    pub expires_at: Option<Timestamp>,
    /// Whether it is the token of `keelson dev`.
    pub dev_default: bool,
    /// Whether all its outside effects wait for review, in any account.
    pub prepare_only: bool,
    /// Whether it came with the secret before its last rotation.
    pub has_old_secret: bool,
    /// Its scopes that only a newer release knows, and that grant nothing here.
    pub unknown_scopes: Vec<String>,
    /// Already narrowed to the member's role.
    pub(crate) scopes: Vec<Scope>,
}

/// A token's place in its account.
#[derive(Clone, Debug)]
pub struct Member {
    /// The membership.
    pub id: MembershipId,
    /// Its role.
    pub role: Role,
    /// The services that it is confined to; empty for all.
    pub service_scope: Vec<String>,
}

impl Caller {
    /// Whether it is an operator's token.
    pub fn is_operator(&self) -> bool {
        matches!(self.reach, Reach::All)
    }

    /// Refuses unless it is an operator's token; `deed` completes "only an operator may".
    pub fn require_operator(&self, deed: &str) -> Result<()> {
        if self.is_operator() {
            return Ok(());
        }
        let refusal = Problem::new(Code::Forbidden, format!("only an operator may {deed}"));
        Err(refusal.remedy("Use a token made with `--operator`.").into())
    }

    /// What it may do.
    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    /// Refuses unless it could itself do all that `scopes` allow.
    pub fn require_all(&self, scopes: &[Scope]) -> Result<()> {
        let held = |wanted: &&Scope| self.scopes.iter().any(|scope| scope.covers(wanted));
        scopes
            .iter()
            .find(|wanted| !held(wanted))
            .map_or(Ok(()), |more| Err(self.lacks(more).into()))
    }

    /// Covers who it is and what it may do, and nothing of its secret.
    pub fn binding_fingerprint(&self) -> String {
        let member = self.member.as_ref().map(|member| (member.id, member.role));
        fingerprint(&json!([self.id, self.reach.accounts(), self.scopes, member]))
    }

    /// Whether it has `right` on the thing called `object`.
    pub fn may(&self, right: Right, object: &str) -> bool {
        self.scopes.iter().any(|scope| scope.grants(right, object))
    }

    /// Refuses unless it has `right` on `object`.
    pub fn require(&self, right: Right, object: &str) -> Result<()> {
        if self.may(right, object) {
            return Ok(());
        }
        Err(self.lacks(&Scope::One(right, object.into())).into())
    }

    /// As [`require`](Self::require), for something that is known to be in `account`.
    pub fn require_in(&self, account: AccountId, right: Right, object: &str) -> Result<()> {
        self.require(right, object).map_err(|refusal| refusal.within(account))
    }

    /// The `LIKE` patterns of the things on which it has `right`. Refuses if there are none.
    pub fn patterns(&self, right: Right) -> Result<Vec<String>> {
        let globs = self.scopes.iter().filter_map(|scope| scope.glob_for(right));
        let patterns: Vec<_> =
            globs.map(|glob| glob.replace('_', r"\_").replace('*', "%")).collect();
        if patterns.is_empty() {
            return Err(self.lacks(&Scope::One(right, "*".into())).into());
        }
        Ok(patterns)
    }

    fn lacks(&self, scope: &Scope) -> Problem {
        let message = format!("the token {} lacks the scope `{scope}`", self.name);
        Problem::new(Code::Forbidden, message).detail(MISSING_SCOPE, scope)
    }
}

/// One request by a caller.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its ID.
    pub id: RequestId,
    /// Who made it.
    pub caller: Arc<Caller>,
    /// What was asked, such as `POST /v1/secrets`, for the record of a refusal.
    pub route: String,
    /// The operation that makes the request, and is to be woken when the work that it starts ends.
    pub follower: Option<OperationId>,
    /// Who else wrote what it asks for, and so may not review it.
    pub authors: Vec<TokenId>,
    pub(crate) chosen_account: Option<AccountId>,
}

impl Request {
    /// A request on the caller's own accounts.
    pub fn new(id: RequestId, caller: Arc<Caller>, route: String) -> Self {
        Self { id, caller, route, follower: None, authors: Vec::new(), chosen_account: None }
    }

    /// A request by whoever holds the database URL and the master key.
    pub fn by_admin() -> Self {
        let caller = Caller {
            id: Uuid::nil().into(),
            name: "keelson admin".into(),
            reach: Reach::All,
            home: None,
            member: None,
            makers: Vec::new(),
            expires_at: None,
            dev_default: false,
            prepare_only: false,
            has_old_secret: false,
            unknown_scopes: Vec::new(),
            scopes: vec![Scope::All],
        };
        Self::new(new_id(), Arc::new(caller), "keelson admin".into())
    }

    /// The account to create in or list from.
    pub fn account(&self) -> Result<AccountId> {
        let message = "this token has no home account; name one with `account_id`";
        let account = self.chosen_account.or(self.caller.home);
        Ok(account.ok_or_else(|| Problem::fault("/account_id", message))?)
    }

    /// This request on `account` alone, if that is within its reach. The account must exist.
    pub fn narrowed_to(&self, account: AccountId) -> Option<Self> {
        let narrowed = || Self { chosen_account: Some(account), ..self.clone() };
        self.reach().includes(account).then(narrowed)
    }

    /// The accounts in which to look up an ID.
    pub fn reach(&self) -> Reach {
        self.chosen_account.map_or_else(|| self.caller.reach.clone(), Reach::from)
    }
}
