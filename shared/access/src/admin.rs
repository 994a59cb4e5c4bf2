//! The commands of `keelson admin`, which works straight against the database.

use async_trait::async_trait;
use keelson_model::{
    Code, Problem,
    account::{Account, AccountStatus, IssuedToken, NewAccount, NewToken},
    id::{AccountId, TokenId},
    name,
    scope::{Right, Scope},
};
use keelson_store::{Result, new_id};

use crate::{
    Change, Command, Keyring, Write, accounts, data_keys,
    issue::{Bearer, Grant},
};

/// Makes an active account with this name.
pub struct CreateAccount(pub String);

#[async_trait]
impl Command for CreateAccount {
    type Output = Account;
    const SERVICE: &'static str = "accounts";
    const ACTION: &'static str = "account.create";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Account>> {
        name::check_beside::<AccountId>(&self.0).map_err(|message| Problem::fault("", message))?;
        let new = NewAccount { name: self.0.clone(), ..NewAccount::default() };
        accounts::create(write, &new, AccountStatus::Active).await
    }
}

/// Makes a token.
pub struct CreateToken(pub NewToken);

#[async_trait]
impl Command for CreateToken {
    type Output = IssuedToken;
    const SERVICE: &'static str = "tokens";
    const ACTION: &'static str = "token.create";
    const RIGHT: Option<Right> = None;
    const REPLY_IS_SECRET: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<IssuedToken>> {
        write.caller.require_operator("create a token")?;
        let new = &self.0;
        check_token(new).map_err(|message| Problem::fault("", message))?;
        let mut accounts = Vec::new();
        for reference in &new.accounts {
            let Some(account) = accounts::named(&mut write.tx, reference).await? else {
                let message = format!("there is no account `{}`", name::excerpt(reference));
                let remedy = "Make it with `keelson admin create-account`.";
                return Err(Problem::new(Code::NotFound, message).remedy(remedy).into());
            };
            accounts.push(account.id);
        }

        let (id, secret): (TokenId, _) = (new_id(), Bearer::generate());
        let scopes: Vec<_> = new.scopes.iter().map(Scope::to_string).collect();
        let grant = Grant {
            name: &new.name.clone().unwrap_or_else(|| id.to_string()),
            accounts: &accounts,
            operator: new.operator,
            scopes: &scopes,
            dev_default: new.dev_default,
            prepare_only: new.prepare_only,
            ..Grant::default()
        };
        grant.issue(&mut write.tx, id, &secret).await?;
        let issued = IssuedToken { id, token: secret.reveal() };
        Ok(Change::new(accounts.first().copied(), id, issued).noting(scopes.join(" ")))
    }
}

fn check_token(new: &NewToken) -> Result<(), String> {
    if new.operator && !new.accounts.is_empty() {
        return Err("an operator token reaches every account, so it takes no account list".into());
    }
    if !new.operator && new.accounts.is_empty() {
        return Err("a token needs an account, unless it is an operator's".into());
    }
    if new.scopes.is_empty() {
        return Err("a token needs at least one scope; `*` is all of them".into());
    }
    new.name.as_deref().map_or(Ok(()), name::check)
}

/// Revokes a token.
pub struct RevokeToken(pub TokenId);

#[async_trait]
impl Command for RevokeToken {
    type Output = ();
    const SERVICE: &'static str = "tokens";
    const ACTION: &'static str = "token.revoke";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<()>> {
        write.caller.require_operator("revoke a token")?;
        let home: Option<Option<AccountId>> = sqlx::query_scalar(
            "UPDATE tokens SET revoked_at = coalesce(revoked_at, now())
             WHERE id = $1 AND hash <> ''
             RETURNING (SELECT account_id
                        FROM token_accounts
                        WHERE token_id = $1
                        ORDER BY position
                        LIMIT 1)",
        )
        .bind(self.0)
        .fetch_optional(&mut *write.tx)
        .await?;
        Ok(Change::new(home.ok_or_else(|| Problem::not_found(self.0))?, self.0, ()))
    }
}

/// Moves the database to the first key of this keyring and adds a data key, or finds the one that
/// an unfinished rotation added. [`Access::reseal`](crate::Access::reseal) takes its version.
pub struct RotateKey(pub Keyring);

#[async_trait]
impl Command for RotateKey {
    type Output = i16;
    const SERVICE: &'static str = "secrets";
    const ACTION: &'static str = "master_key.rotate";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<i16>> {
        write.caller.require_operator("rotate the master key")?;
        let version = data_keys::rotate(&mut write.tx, &self.0).await?;
        Ok(Change::new(None, "master key", version).noting(format!("data key {version}")))
    }
}
