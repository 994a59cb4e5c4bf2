//! Takes a blueprint out of the running set.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, issue};
use keelson_blueprints::live as blueprint;
use keelson_model::{live::Removal, scope::Right};
use keelson_store::{Result, to_json};

use crate::{
    Place, SERVICE, lanes,
    rollout::{self, Task},
};

/// Removes a live blueprint with all its lanes, claims and cumulative state.
pub struct Remove {
    /// Its name.
    pub place: Place,
    /// Whether its outside resources are deleted, rather than left unmanaged.
    pub destroy: bool,
}

#[async_trait]
impl Command for Remove {
    type Output = Removal;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "live.remove";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Removal>> {
        let place = &self.place;
        let running = place.take(write).await?.ok_or_else(|| place.not_live())?;
        write.honour_if_match(running.record.revision)?;
        let id = running.blueprint_id;
        blueprint::require_unlocked(&mut write.tx, place.account, id).await?;
        let mut removal = Removal {
            namespace: place.namespace.clone(),
            name: place.name.clone(),
            lanes: lanes::remove(&mut write.tx, id).await?,
            detached: Vec::new(),
            operation_id: None,
        };
        let retire = sqlx::query("DELETE FROM live_blueprints WHERE id = $1");
        retire.bind(id).execute(&mut *write.tx).await?;

        if self.destroy && blueprint::prepare_destroy(write, id).await? {
            // It is an ordinary blueprint until the last resource is gone.
            blueprint::set_running(&mut write.tx, id, None, None).await?;
            let (task, revision) = (Task::Destroy(place.clone()), running.live_revision_id);
            removal.operation_id = Some(rollout::begin(write, &task, (id, revision)).await?);
        } else if running.was_ordinary && !running.started && !self.destroy {
            // It never ran, so it goes back to being what it was.
            blueprint::set_running(&mut write.tx, id, None, None).await?;
            rollout::forget(&mut write.tx, id).await?;
        } else {
            removal.detached = blueprint::detach(write, id).await?;
        }
        sqlx::query(
            "INSERT INTO live_removals (account_id, namespace, name, chosen, detached)
             VALUES ($1, $2, $3, $4, $5::json)",
        )
        .bind(place.account)
        .bind(&place.namespace)
        .bind(&place.name)
        .bind(write.caller.id != issue::boot_list())
        .bind(to_json(&removal.detached)?)
        .execute(&mut *write.tx)
        .await?;
        Ok(Change::new(place.account, id, removal).noting(place.label()))
    }
}
