//! What becomes of a live blueprint's resources when it is removed, and when it comes back.

use keelson_access::Write;
use keelson_model::{
    id::{BlueprintId, ResourceId},
    live::Detached,
    scope::Right,
};
use keelson_planner::{plan, state::Observations};
use keelson_store::{Result, Tx};

use super::preview::require_unblocked;
use crate::{
    claims,
    planning::Basis,
    row::{Hold, Row},
};

/// Deletes a blueprint, and returns the resources that stay. With the outside ones stays what may
/// be the only way in to them, such as a password.
pub async fn detach(write: &mut Write<'_>, id: BlueprintId) -> Result<Vec<Detached>> {
    let mapped = sqlx::query_as(
        "SELECT logical_name, id AS resource_id, kind, external_id
         FROM resources
         WHERE blueprint_id = $1
             AND EXISTS (SELECT FROM resources WHERE blueprint_id = $1 AND connection_id IS NOT NULL)
         ORDER BY logical_name",
    );
    let mut stay: Vec<Detached> = mapped.bind(id).fetch_all(&mut *write.tx).await?;
    stay.retain(|one| keelson_providers::kind(&one.kind).is_none_or(|kind| kind.lane().is_none()));
    for resource in &stay {
        write.caller.require(Right::ResourcesWrite, &resource.kind)?;
    }
    let names: Vec<_> = stay.iter().map(|resource| resource.logical_name.as_str()).collect();
    unmap(&mut write.tx, id, &names).await?;
    for delete in
        ["DELETE FROM resources WHERE blueprint_id = $1", "DELETE FROM blueprints WHERE id = $1"]
    {
        sqlx::query(delete).bind(id).execute(&mut *write.tx).await?;
    }
    Ok(stay)
}

/// Refuses unless the caller may destroy all that the blueprint manages. Returns whether any of
/// that is outside.
pub async fn prepare_destroy(write: &mut Write<'_>, id: BlueprintId) -> Result<bool> {
    let blueprint = Row::find(&mut write.tx, &write.request.reach(), id, Hold::Exclusive).await?;
    let Basis { blueprint, state, connection_ids, .. } =
        Basis::load(&mut write.tx, write.vault, blueprint, None).await?;
    for mapped in state.resources.values() {
        write.caller.require(Right::ResourcesWrite, &mapped.kind)?;
    }
    connection_ids.keys().try_for_each(|name| write.caller.require(Right::ConnectionsUse, name))?;
    let (catalog, unseen) = (keelson_providers::catalog(), Observations::new());
    require_unblocked(&plan::destroy(&blueprint.label(), &catalog, &state, &unseen).blockers)?;
    Ok(!connection_ids.is_empty())
}

/// Leaves the resources called `names` unmanaged and unclaimed.
pub(super) async fn unmap(tx: &mut Tx, blueprint: BlueprintId, names: &[&str]) -> Result<()> {
    crate::state::unmap(tx, blueprint, &[], names).await?;
    claims::follow_state(tx, blueprint, names).await
}

/// Maps `detached` under their old names, but for those that somebody has taken meanwhile and
/// those whose connection is gone. As after a change of address, a plan must find them to claim them.
pub(super) async fn reattach(tx: &mut Tx, blueprint: &Row, detached: &[Detached]) -> Result<()> {
    let (ids, names): (Vec<ResourceId>, Vec<&str>) =
        detached.iter().map(|one| (one.resource_id, one.logical_name.as_str())).unzip();
    sqlx::query(
        "UPDATE resources
         SET blueprint_id = $1, logical_name = old.name, revision = revision + 1, updated_at = now()
         FROM unnest($2, $3) AS old (id, name)
         WHERE resources.id = old.id AND blueprint_id IS NULL AND account_id = $4
             AND (connection_id IS NULL OR EXISTS (
                 SELECT
                 FROM connections
                 WHERE connections.id = resources.connection_id
                     AND NOT EXISTS (
                         SELECT FROM claims
                         WHERE (claims.realm, claims.identity) = (connections.realm, resources.identity)
                     )
             ))",
    )
    .bind(blueprint.id)
    .bind(ids)
    .bind(&names)
    .bind(blueprint.account())
    .execute(&mut **tx)
    .await?;
    Ok(())
}
