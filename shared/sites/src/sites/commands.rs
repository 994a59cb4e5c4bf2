//! Makes, changes and deletes sites.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    id::SiteId,
    name,
    scope::Right,
    site::{NewSite, Site, SiteUpdate},
};
use keelson_store::{Error, Result, new_id};
use keelson_tenancy::License;

use super::Row;
use crate::{NAME, Origins, QUOTA, blobs::Store, deployments, origins::site_label};

/// Makes a site.
pub struct CreateSite<'a>(pub NewSite, pub &'a Origins);

#[async_trait]
impl Command for CreateSite<'_> {
    type Output = Site;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "site.create";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Site>> {
        let Self(NewSite { name, description }, origins) = self;
        let (account, id) = (write.request.account()?, new_id::<SiteId>());
        name::check_beside::<SiteId>(name).map_err(|why| Problem::fault("/name", why))?;
        write.caller.require_in(account, Right::SitesWrite, name)?;
        License::to(&mut write.tx, account, NAME).await?;
        QUOTA.reserve(&mut write.tx, account).await?;
        let taken = || Problem::new(Code::AlreadyExists, format!("there is a site named {name}"));
        sqlx::query(
            "INSERT INTO sites (id, account_id, name, description, label)
             VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(id)
        .bind(account)
        .bind(name)
        .bind(description)
        .bind(site_label(name))
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("sites_name_unique", taken))?;
        let site = Row::find(&mut write.tx, &account.into(), id).await?;
        Ok(Change::new(account, id, site.shown(origins)).noting(name))
    }
}

/// Changes a site's description.
pub struct UpdateSite<'a>(pub SiteId, pub SiteUpdate, pub &'a Origins);

#[async_trait]
impl Command for UpdateSite<'_> {
    type Output = Site;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "site.update";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Site>> {
        let Self(id, update, origins) = self;
        let account = Row::take(write, *id).await?.account();
        sqlx::query(
            "UPDATE sites SET description = $2, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(&update.description)
        .execute(&mut *write.tx)
        .await?;
        let site = Row::find(&mut write.tx, &account.into(), *id).await?;
        Ok(Change::new(account, id, site.shown(origins)))
    }
}

/// Deletes a site with all its deployments.
pub struct DeleteSite<'a>(pub SiteId, pub &'a Origins);

#[async_trait]
impl Command for DeleteSite<'_> {
    type Output = Site;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "site.delete";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Site>> {
        let Self(id, origins) = *self;
        let seen = Row::authorized(&mut write.tx, write.request, (id, Right::SitesWrite)).await?;
        let store = Store::take(&mut write.tx, seen.account()).await?;
        let site = Row::take(write, id).await?;
        let all = sqlx::query_scalar(
            "WITH cleared AS (UPDATE sites SET production_id = NULL WHERE id = $1)
             SELECT id FROM deployments WHERE site_id = $1",
        );
        let all = all.bind(id).fetch_all(&mut *write.tx).await?;
        deployments::remove(&mut write.tx, &store, &all).await?;
        let delete = sqlx::query("DELETE FROM sites WHERE id = $1").bind(id);
        delete.execute(&mut *write.tx).await.map_err(deployments::when_routed)?;
        Ok(Change::new(site.account(), id, site.shown(origins)).noting(seen.name))
    }
}
