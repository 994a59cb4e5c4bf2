//! Stores, rotates and deletes secrets.

use async_trait::async_trait;
use keelson_model::{
    Code, Problem,
    id::SecretId,
    name,
    scope::Right,
    secret::{NewSecret, Secret, SecretRotation},
};
use keelson_store::{Error, Result, new_id};

use super::{VALUE, columns, find, located, require};
use crate::{Change, Command, Write};

/// Stores a secret.
pub struct CreateSecret(pub NewSecret);

#[async_trait]
impl Command for CreateSecret {
    type Output = Secret;
    const SERVICE: &'static str = "secrets";
    const ACTION: &'static str = "secret.create";
    const RIGHT: Option<Right> = Some(Right::SecretsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Secret>> {
        let NewSecret { name, value } = &self.0;
        name::check_beside::<SecretId>(name).map_err(|message| Problem::fault("/name", message))?;
        write.caller.require(Right::SecretsWrite, name)?;
        let account = write.request.account()?;
        let taken = || {
            Problem::new(Code::AlreadyExists, format!("the secret `{name}` exists"))
                .remedy("Choose another name, or rotate the existing secret.")
        };
        let secret: Secret = sqlx::query_as(concat!(
            "INSERT INTO secrets (id, account_id, name, sealed_value) VALUES ($1, $2, $3, $4)
             RETURNING ",
            columns!()
        ))
        .bind(new_id::<SecretId>())
        .bind(account)
        .bind(name)
        .bind(write.vault.seal(VALUE, account, value)?)
        .fetch_one(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("secrets_name_unique", taken))?;
        Ok(Change::new(account, secret.id, located(secret)))
    }
}

/// Locks the secret that a command is about to change, and checks that it may.
async fn take(write: &mut Write<'_>, id: SecretId) -> Result<Secret> {
    let reach = write.request.reach();
    sqlx::query(
        "SELECT FROM secrets
         WHERE id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))
         FOR NO KEY UPDATE",
    )
    .bind(id)
    .bind(reach.accounts())
    .execute(&mut *write.tx)
    .await?;
    let secret = find(&mut write.tx, &reach, id).await?;
    require(write.caller, Right::SecretsWrite, id, &secret.name)
        .map_err(|refusal| refusal.within(secret.record.account_id))?;
    write.honour_if_match(secret.record.revision)?;
    Ok(secret)
}

/// Gives a secret a new value.
pub struct RotateSecret(pub SecretId, pub SecretRotation);

#[async_trait]
impl Command for RotateSecret {
    type Output = Secret;
    const SERVICE: &'static str = "secrets";
    const ACTION: &'static str = "secret.rotate";
    const RIGHT: Option<Right> = Some(Right::SecretsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Secret>> {
        let account = take(write, self.0).await?.record.account_id;
        let secret = sqlx::query_as(concat!(
            "UPDATE secrets SET sealed_value = $2, revision = revision + 1, updated_at = now()
             WHERE id = $1
             RETURNING ",
            columns!()
        ))
        .bind(self.0)
        .bind(write.vault.seal(VALUE, account, &self.1.value)?)
        .fetch_one(&mut *write.tx)
        .await?;
        Ok(Change::new(account, self.0, located(secret)))
    }
}

/// Deletes a secret that nothing refers to.
pub struct DeleteSecret(pub SecretId);

#[async_trait]
impl Command for DeleteSecret {
    type Output = Secret;
    const SERVICE: &'static str = "secrets";
    const ACTION: &'static str = "secret.delete";
    const RIGHT: Option<Right> = Some(Right::SecretsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Secret>> {
        let secret = take(write, self.0).await?;
        let used_by = |user: &'static str| {
            let name = &secret.name;
            move || Problem::new(Code::InUse, format!("{user} refers to the secret `{name}`"))
        };
        let deleted = sqlx::query("DELETE FROM secrets WHERE id = $1").bind(self.0);
        deleted.execute(&mut *write.tx).await.map_err(|error| {
            Error::from(error)
                .when_violating("secret_used_by_connection", used_by("a connection"))
                .when_violating("secret_used_by_git_source", used_by("a git source"))
                .when_violating(
                    "secret_used_by_blueprint",
                    used_by("a blueprint's latest definition"),
                )
        })?;
        Ok(Change::new(secret.record.account_id, self.0, secret))
    }
}
