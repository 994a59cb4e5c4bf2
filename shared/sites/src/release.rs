//! Changes what a site has in production: after a review, or back to what has had one.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, accounts};
use keelson_engine::{Failure, Handler, OnCancel, Output, Step};
use keelson_model::{
    Code, Problem,
    id::{DeploymentId, PacketId, SiteId},
    review::Gated,
    scope::Right,
    site::{Site, SiteRollback},
};
use keelson_store::{Db, Result, Tx};
use keelson_tenancy::License;
use serde::{Deserialize, Serialize};
use serde_json::{json, value::to_raw_value};

use crate::{
    NAME, Origins, deployments,
    promotion::{self, Direction},
    sites,
};

/// Makes `to` the production of a locked site.
async fn switch(tx: &mut Tx, site: &sites::Row, to: DeploymentId, way: Direction) -> Result<()> {
    sqlx::query(
        "WITH site AS (
             UPDATE sites
             SET production_id = $2, releases = releases + 1, revision = revision + 1,
                 updated_at = now()
             WHERE id = $1
         ), outgoing AS (
             UPDATE deployments SET revision = revision + 1, updated_at = now() WHERE id = $3
         )
         UPDATE deployments
         SET released_at = now(), review_packet_id = NULL, revision = revision + 1,
             updated_at = now(), previous_id = CASE WHEN $4 THEN $3 ELSE previous_id END
         WHERE id = $2",
    )
    .bind(site.id)
    .bind(to)
    .bind(site.production_id)
    // After a rollback, another leads further back and not to what was just abandoned.
    .bind(way == Direction::Forward)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// The input of the operation that executes a promotion.
#[derive(Serialize, Deserialize)]
pub(crate) struct Release {
    pub site_id: SiteId,
    pub deployment_id: DeploymentId,
    pub direction: Direction,
    /// Fences off an attempt that comes late, and would undo what has happened since.
    pub after_release: i64,
    /// Fences off a retry of a promotion that has since been withdrawn, or asked for again.
    pub packet_id: Option<PacketId>,
}

pub(crate) struct Releaser(pub Db);

#[async_trait]
impl Handler for Releaser {
    type Record = ();
    const KIND: &'static str = "site.promote";
    const ON_CANCEL: OnCancel = OnCancel::Finish;

    async fn run(&self, step: &Step, _: &mut Vec<()>) -> Result<Output, Failure> {
        let Release { site_id, deployment_id, direction, after_release, packet_id } =
            step.parse_input()?;
        let mut tx = self.0.begin().await?;
        let site = sites::Row::lock(&mut tx, step.account, site_id).await?;
        let deployment =
            deployments::Row::find(&mut tx, &step.account.into(), deployment_id).await?;
        if !deployment.is_production {
            if site.releases != after_release {
                let message = "production has changed since the review; ask for it again";
                return Err(Failure::fatal("production_changed", message));
            }
            if deployment.review_packet_id != packet_id {
                let message = "this promotion has been withdrawn, or asked for again";
                return Err(Failure::fatal("superseded", message));
            }
            if step.stop.is_cancelled() {
                return Err(Failure::cancelled());
            }
            switch(&mut tx, &site, deployment_id, direction).await?;
        }
        tx.commit().await?;
        Ok(to_raw_value(&json!({"site_id": site_id, "deployment_id": deployment_id}))?)
    }
}

/// Returns a site to a deployment that it has had in production.
pub struct RollBack<'a>(pub SiteId, pub SiteRollback, pub &'a Origins);

#[async_trait]
impl Command for RollBack<'_> {
    type Output = Gated<Site>;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "site.rollback";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Gated<Site>>> {
        let Self(id, rollback, origins) = self;
        let site = sites::Row::take(write, *id).await?;
        let account = site.account();
        License::to(&mut write.tx, account, NAME).await?;
        let to = earlier(&mut write.tx, &site, rollback.deployment_id).await?;

        if write.caller.prepare_only || accounts::requires_review(&mut write.tx, account).await? {
            let packet = promotion::ask(write, (&site, &to), Direction::Rollback, origins).await?;
            let packet = keelson_reviews::read::outline(&mut write.tx, account, packet).await?;
            let held = Change::new(account, id, Gated::Held(packet.into()));
            return Ok(held.noting("held for review"));
        }
        promotion::withdraw(write, &to).await?;
        switch(&mut write.tx, &site, to.id, Direction::Rollback).await?;
        let site = sites::Row::find(&mut write.tx, &account.into(), *id).await?;
        Ok(Change::new(account, id, Gated::Started(site.shown(origins))).noting(to.id))
    }
}

/// The deployment that a rollback leads to.
async fn earlier(
    tx: &mut Tx,
    site: &sites::Row,
    named: Option<DeploymentId>,
) -> Result<deployments::Row> {
    let Some(id) = named.or(site.previous_id) else {
        let message = format!("{} has no previous deployment to return to", site.name);
        let remedy = "Name one that has been in production, or promote one.";
        return Err(Problem::new(Code::InvalidState, message).remedy(remedy).into());
    };
    let found = deployments::Row::look_up(tx, &site.account().into(), id).await?;
    let stray =
        || Problem::fault("/deployment_id", format!("{} has no such deployment", site.name));
    let found = found.filter(|found| found.site_id == site.id).ok_or_else(stray)?;
    promotion::require_other_than_production(&found)?;
    if found.released_at.is_none() {
        let problem =
            Problem::new(Code::InvalidState, format!("{id} has never been in production"));
        return Err(problem.remedy("Ask for its promotion, which is reviewed.").into());
    }
    Ok(found)
}
