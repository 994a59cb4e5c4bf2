//! Brings a deployment's `promote` to what a caller declares.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    id::DeploymentId,
    scope::Right,
    site::{Deployment, DeploymentUpdate},
};
use keelson_store::Result;

use super::{Row, changed};
use crate::{
    NAME, Origins,
    promotion::{self, Direction},
};

/// Asks for a deployment's promotion, or withdraws that. Production stays as it is.
pub struct UpdateDeployment<'a>(pub DeploymentId, pub DeploymentUpdate, pub &'a Origins);

#[async_trait]
impl Command for UpdateDeployment<'_> {
    type Output = Deployment;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "deployment.update";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Deployment>> {
        let Self(id, update, origins) = self;
        let (site, row) = Row::take(write, *id).await?;
        let promote = update.promote.unwrap_or(row.promote);
        if promote && !row.promote && !row.is_production {
            promotion::ask(write, (&site, &row), Direction::Forward, origins).await?;
        } else if promote != row.promote {
            promotion::withdraw(write, &row).await?;
            sqlx::query(
                "UPDATE deployments
                 SET promote = $2, review_packet_id = NULL, revision = revision + 1,
                     updated_at = now()
                 WHERE id = $1",
            )
            .bind(id)
            .bind(promote)
            .execute(&mut *write.tx)
            .await?;
        }
        changed(write, (row.account(), *id), origins).await
    }
}
