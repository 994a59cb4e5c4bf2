//! Stored secrets.

mod commands;
mod usage;

use keelson_model::{Problem, id::SecretId, page::Page, scope::Right, secret::Secret};
use keelson_store::{Db, Reach, Result, paging::Paging};
use sqlx::PgConnection;

pub use self::{
    commands::{CreateSecret, DeleteSecret, RotateSecret},
    usage::{Known, Opened, Unusable, fill_in, open, revisions},
};
use crate::{Caller, Purpose, Request, SealedColumn};

const VALUE: Purpose = Purpose("secret");

/// Where secrets are sealed.
pub const SEALED: &[SealedColumn] =
    &[SealedColumn { table: "secrets", column: "sealed_value", purposes: &[VALUE] }];

macro_rules! columns {
    () => {
        "id, name, account_id, revision, created_at, updated_at"
    };
}
use columns;

fn located(mut secret: Secret) -> Secret {
    secret.record.import_path = format!("/v1/secrets/{}", secret.id);
    secret
}

/// Refuses unless `caller` has `right` on the secret, by its ID or by its name.
pub fn require(caller: &Caller, right: Right, id: SecretId, name: &str) -> Result<()> {
    if caller.may(right, name) { Ok(()) } else { caller.require(right, &id.to_string()) }
}

async fn find(conn: &mut PgConnection, reach: &Reach, id: SecretId) -> Result<Secret> {
    let query = sqlx::query_as(concat!(
        "SELECT ",
        columns!(),
        "
         FROM secrets
         WHERE id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))"
    ));
    let secret = query.bind(id).bind(reach.accounts()).fetch_optional(conn).await?;
    Ok(secret.map(located).ok_or_else(|| Problem::not_found(id))?)
}

/// One secret, without its value.
pub async fn get(db: &Db, request: &Request, id: SecretId) -> Result<Secret> {
    let secret = find(&mut *db.read().await?, &request.reach(), id).await?;
    require(&request.caller, Right::SecretsRead, id, &secret.name)
        .map_err(|refusal| refusal.within(secret.record.account_id))?;
    Ok(secret)
}

/// The secrets that the caller may see, oldest first.
pub async fn list(
    db: &Db,
    request: &Request,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<Secret>> {
    request.caller.patterns(Right::SecretsRead)?;
    let secrets: Vec<Secret> = sqlx::query_as(concat!(
        "SELECT ",
        columns!(),
        "
         FROM secrets
         WHERE account_id = $1 AND id > $2 AND ($3::text IS NULL OR name = $3)
         ORDER BY id
         LIMIT $4"
    ))
    .bind(request.account()?)
    .bind(paging.after::<SecretId>()?)
    .bind(name)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    // A scope may name an ID, which SQL cannot match, so a page may come out short.
    let mut page = paging.page(secrets, |secret| secret.id).map(located);
    page.items.retain(|secret| {
        require(&request.caller, Right::SecretsRead, secret.id, &secret.name).is_ok()
    });
    Ok(page)
}
