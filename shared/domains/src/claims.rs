//! Makes, changes and deletes claims.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    domain::{Domain, DomainTarget, DomainUpdate, NewDomain},
    id::DomainId,
    scope::Right,
};
use keelson_store::{Error, Result, new_id};
use keelson_tenancy::License;

use crate::{
    Hosts, NAME, QUOTA, routing,
    row::{Row, taken},
    verification,
};

/// Claims a name.
pub struct Claim<'a>(pub NewDomain, pub &'a Hosts);

#[async_trait]
impl Command for Claim<'_> {
    type Output = Domain;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "domain.create";
    const RIGHT: Option<Right> = Some(Right::DomainsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Domain>> {
        let Self(NewDomain { ref name, site_id, deployment_id, qr_workspace_id, verify }, hosts) =
            *self;
        let (account, id) = (write.request.account()?, new_id::<DomainId>());
        let name = hosts.claimable(name).map_err(|why| Problem::fault("/name", why))?;
        write.caller.require_in(account, Right::DomainsWrite, &name)?;
        License::to(&mut write.tx, account, NAME).await?;
        QUOTA.reserve(&mut write.tx, account).await?;
        let again =
            || Problem::new(Code::AlreadyExists, format!("this account has claimed {name}"));
        let inserted = sqlx::query(
            "INSERT INTO domains (id, account_id, name, txt_value)
             SELECT $1, $2, $3, $4
             WHERE NOT EXISTS (
                 SELECT FROM domains WHERE name = $3 AND verified_at IS NOT NULL AND account_id <> $2
             )",
        )
        .bind(id)
        .bind(account)
        .bind(&name)
        .bind(format!("keelson-verification={}", hex::encode(rand::random::<[u8; 16]>())))
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("domains_name_unique", again))?;
        if inserted.rows_affected() == 0 {
            return Err(taken(&name).into());
        }
        let row = Row::find(&mut write.tx, &account.into(), id).await?;
        let target = DomainTarget { site_id, deployment_id, qr_workspace_id };
        routing::ask(write, &row, target, hosts).await?;
        verification::watch(write, &row, verify).await?;
        row.changed(write, hosts).await
    }
}

/// Gives a domain another target, or none.
pub struct UpdateDomain<'a>(pub DomainId, pub DomainUpdate, pub &'a Hosts);

#[async_trait]
impl Command for UpdateDomain<'_> {
    type Output = Domain;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "domain.update";
    const RIGHT: Option<Right> = Some(Right::DomainsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Domain>> {
        let Self(id, DomainUpdate { site_id, deployment_id, qr_workspace_id, verify }, hosts) =
            *self;
        let row = Row::take(write, id).await?;
        let target = DomainTarget { site_id, deployment_id, qr_workspace_id };
        routing::ask(write, &row, target, hosts).await?;
        if let Some(verify) = verify {
            verification::watch(write, &row, verify).await?;
        }
        sqlx::query("UPDATE domains SET revision = revision + 1, updated_at = now() WHERE id = $1")
            .bind(id)
            .execute(&mut *write.tx)
            .await?;
        row.changed(write, hosts).await
    }
}

/// Gives a name up.
pub struct DeleteDomain<'a>(pub DomainId, pub &'a Hosts);

#[async_trait]
impl Command for DeleteDomain<'_> {
    type Output = Domain;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "domain.delete";
    const RIGHT: Option<Right> = Some(Right::DomainsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Domain>> {
        let Self(id, hosts) = *self;
        let last_seen = Row::take(write, id).await?.changed(write, hosts).await?;
        keelson_reviews::withdraw(&mut write.tx, id).await?;
        sqlx::query("DELETE FROM domains WHERE id = $1").bind(id).execute(&mut *write.tx).await?;
        Ok(last_seen)
    }
}
