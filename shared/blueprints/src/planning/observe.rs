//! Reads the real resources behind a blueprint's state.

use futures_util::{StreamExt, TryStreamExt, stream};
use keelson_engine::Failure;
use keelson_planner::state::{Mapped, Observation, Observations};
use keelson_providers::ProviderError;

use super::world::World;
use crate::{
    claims,
    outside::{Outside, failure},
};

/// Calls in flight for one plan.
pub(super) const PARALLEL_CALLS: usize = 16;

/// Reads each mapped resource that lives outside, as far as the actor may.
pub(super) async fn mapped_resources(world: &World<'_>) -> Result<Observations, Failure> {
    let readable = world.state.resources.iter().filter(|(_, mapped)| {
        mapped.connection.is_some() && world.may_read(&mapped.kind, &mapped.connection).is_ok()
    });
    let reads: Vec<_> = readable.map(|(name, mapped)| read(world, name, mapped)).collect();
    stream::iter(reads).buffer_unordered(PARALLEL_CALLS).try_collect().await
}

/// The resources that were found, and whose claims are still at an earlier address.
pub(super) async fn moved(
    world: &World<'_>,
    observations: &Observations,
) -> keelson_store::Result<Vec<String>> {
    if observations.is_empty() {
        return Ok(Vec::new());
    }
    let mut names =
        claims::left_behind(&mut *world.access.db.read().await?, world.blueprint.id).await?;
    names.retain(|name| matches!(observations.get(name), Some(Observation::Found { .. })));
    Ok(names)
}

async fn read(
    world: &World<'_>,
    name: &str,
    mapped: &Mapped,
) -> Result<(String, Observation), Failure> {
    let outside = Outside::of(world.clients, mapped, world.connection(&mapped.connection))?;
    Ok((name.into(), outside.observe(mapped).await.map_err(|error| unreadable(name, error))?))
}

pub(super) fn unreadable(name: &str, error: ProviderError) -> Failure {
    failure(ProviderError {
        message: format!("could not read `{name}`: {}", error.message),
        ..error
    })
}
