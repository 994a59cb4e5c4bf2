//! What a caller can learn about its own token, and about the rules for tokens.

use keelson_access::{Caller, Request, accounts};
use keelson_model::{
    id::AccountId,
    review::Actor,
    scope::{Right, Scope},
    token::{Diagnostics, TokenPolicy, TokenSource},
};
use keelson_store::{Db, Result};

fn scopes(caller: &Caller) -> Vec<String> {
    caller.scopes().iter().map(Scope::to_string).collect()
}

/// How Keelson sees `caller`.
pub fn diagnostics(caller: &Caller) -> Diagnostics {
    let mut guardrails = keelson_reviews::guardrails(caller);
    guardrails.push("no_stronger_tokens".into());
    guardrails.extend(caller.member.as_ref().map(|_| "scopes_bound_by_role".into()));
    guardrails.extend((!caller.is_operator()).then(|| "account_allowlist".into()));
    Diagnostics {
        actor: Actor { id: caller.id, name: caller.name.clone() },
        operator: caller.is_operator(),
        scopes: scopes(caller),
        prepare_only: caller.prepare_only,
        account_allowlist: caller.reach.accounts().map(Into::into),
        home_account_id: caller.home,
        membership_id: caller.member.as_ref().map(|member| member.id),
        role: caller.member.as_ref().map(|member| member.role),
        expires_at: caller.expires_at,
        actor_binding_fingerprint: caller.binding_fingerprint(),
        token_source: match caller.dev_default {
            true => TokenSource::DevDefault,
            false => TokenSource::Configured,
        },
        scopes_valid: caller.unknown_scopes.is_empty(),
        unknown_scopes: caller.unknown_scopes.clone(),
        accounts_valid: caller.home.is_some(),
        guardrails,
    }
}

/// The rules for tokens, perhaps in one account that is within the caller's reach.
pub async fn policy(db: &Db, request: &Request, account: Option<AccountId>) -> Result<TokenPolicy> {
    let account_requires_review = match account {
        Some(id) => Some(accounts::requires_review(&mut *db.read().await?, id).await?),
        None => None,
    };
    let may_request =
        !request.caller.prepare_only && request.caller.patterns(Right::TokensWrite).is_ok();
    Ok(TokenPolicy {
        account_id: account,
        account_binding: "A service token acts in the one account where it was requested.".into(),
        allowed_scopes: if may_request { scopes(&request.caller) } else { Vec::new() },
        known_scopes: Right::ALL.iter().map(|right| right.as_str().into()).collect(),
        hashing: "Only the SHA-256 of a secret is stored. The secret is shown once.".into(),
        rotation: "A token or its requester can replace the secret, and keep the old one working \
                   for up to a week."
            .into(),
        revocation: "A token ends within a second of being revoked, of expiring, or of its \
                     member being removed."
            .into(),
        terraform: "Set KEELSON_URL and KEELSON_TOKEN, and keep the secret out of files and state."
            .into(),
        approval_required: true,
        account_requires_review,
    })
}
