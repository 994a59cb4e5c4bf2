//! Deletes deployments.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    id::{DeploymentId, PacketId},
    scope::Right,
    site::Deployment,
};
use keelson_store::{Error, Result, Tx};

use super::Row;
use crate::{NAME, Origins, blobs::Store};

/// Deletes a deployment that is not in production.
pub struct DeleteDeployment<'a>(pub DeploymentId, pub &'a Origins);

#[async_trait]
impl Command for DeleteDeployment<'_> {
    type Output = Deployment;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "deployment.delete";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Deployment>> {
        let Self(id, origins) = *self;
        let seen = Row::authorized(&mut write.tx, write.request, (id, Right::SitesWrite)).await?;
        let store = Store::take(&mut write.tx, seen.account()).await?;
        let (site, row) = Row::take(write, id).await?;
        if row.is_production {
            let problem = Problem::new(Code::InUse, format!("{} has it in production", site.name));
            return Err(problem.remedy("Promote another, roll back, or delete the site.").into());
        }
        let shown = row.shown(&mut write.tx, origins).await?;
        remove(&mut write.tx, &store, &[id]).await?;
        Ok(Change::new(site.account(), id, shown))
    }
}

/// Removes deployments with their files, and voids their packets. Their sites must be locked.
pub(crate) async fn remove(tx: &mut Tx, store: &Store, ids: &[DeploymentId]) -> Result<()> {
    store.remove(tx, ids).await?;
    let delete = "DELETE FROM deployments WHERE id = ANY($1) RETURNING id, review_packet_id";
    let removed: Vec<(DeploymentId, Option<PacketId>)> =
        sqlx::query_as(delete).bind(ids).fetch_all(&mut **tx).await.map_err(when_routed)?;
    for (id, _) in removed.into_iter().filter(|(_, packet)| packet.is_some()) {
        keelson_reviews::turn(tx, id).await?;
        keelson_reviews::withdraw(tx, id).await?;
    }
    Ok(())
}

/// Only domains refer to sites and deployments from outside this crate.
pub(crate) fn when_routed(error: sqlx::Error) -> Error {
    if !error.as_database_error().is_some_and(|error| error.is_foreign_key_violation()) {
        return error.into();
    }
    let problem = Problem::new(Code::InUse, "a domain is routed to it, or waits to be");
    problem.remedy("Route that elsewhere first; `keelson domains list` shows which.").into()
}
