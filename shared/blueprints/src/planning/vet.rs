//! The blockers that take I/O to find: claims, a connection's limits, and targets that exist.

use std::collections::HashMap;

use futures_util::{StreamExt, TryStreamExt, stream};
use keelson_engine::Failure;
use keelson_model::{name::excerpt, plan::Action, record::Blocker};
use keelson_planner::plan::Target;
use keelson_providers::{Lookup, ProviderError};
use keelson_store::new_id;

use super::{
    observe::{PARALLEL_CALLS, unreadable},
    world::World,
};
use crate::{
    claims::{self, Claim},
    outside::Outside,
};

/// How long one look may take; a resource's own limit is for changing it.
const LOOK_SECONDS: u32 = 60;

type Claims = HashMap<(String, String), Claim>;

pub(super) async fn blockers(
    world: &World<'_>,
    targets: &[Target],
) -> Result<Vec<Blocker>, Failure> {
    let visible = |target: &&Target| {
        target.connection.is_some() && world.may_read(&target.kind, &target.connection).is_ok()
    };
    let targets: Vec<_> = targets.iter().filter(visible).collect();
    if targets.is_empty() {
        return Ok(Vec::new());
    }
    let wanted = targets.iter().filter_map(|target| claim_of(world, target)).collect();
    let claims = claims::find(&mut *world.access.db.read().await?, wanted).await?;
    let checks: Vec<_> = targets.into_iter().map(|target| check(world, &claims, target)).collect();
    let found: Vec<_> = stream::iter(checks).buffered(PARALLEL_CALLS).try_collect().await?;
    Ok(found.into_iter().flatten().collect())
}

fn claim_of(world: &World<'_>, target: &Target) -> Option<(String, String)> {
    Some((
        world.connection(&target.connection)?.realm.clone(),
        claims::key(target.identity.as_ref()?),
    ))
}

/// The way to a resource that is not in state yet.
pub(super) fn reach<'a>(world: &'a World<'_>, target: &'a Target) -> Result<Outside<'a>, Failure> {
    let way = (target.kind.as_str(), world.connection(&target.connection));
    Ok(Outside::new(world.clients, way, new_id(), LOOK_SECONDS)?.sending(&target.spec))
}

/// A connection's refusal as a blocker. Any other error fails the plan.
pub(super) fn refusal(name: &str, error: ProviderError) -> Result<Blocker, Failure> {
    match error.code {
        "not_permitted" => Ok(Blocker::new(error.code, error.message).about(name)),
        _ => Err(unreadable(name, error)),
    }
}

async fn check(
    world: &World<'_>,
    claims: &Claims,
    target: &Target,
) -> Result<Option<Blocker>, Failure> {
    let name = &target.logical_name;
    let (outside, spec) = (reach(world, target)?, target.spec.known_fields());
    // This comes first, so that a confined account learns nothing about names beyond its prefix.
    if let Err(error) = outside.ask(outside.kind.permit(outside.call, &spec)).await {
        return refusal(name, error).map(Some);
    }
    let claim = claim_of(world, target).and_then(|key| claims.get(&key));
    if let Some(claim) = claim.filter(|claim| claim.blueprint_id != world.blueprint.id) {
        let message = claim.describe(world.blueprint.account());
        return Ok(Some(Blocker::new("claim_conflict", message).about(name)));
    }
    let makes = matches!(target.action, Action::Create | Action::Replace);
    let Some(identity) = target.identity.as_ref().filter(|_| makes && !target.held) else {
        return Ok(None);
    };
    match outside.ask(outside.kind.look_up(outside.call, &spec)).await {
        Ok(Lookup::Taken { external_id } | Lookup::Unmarked { external_id }) => {
            let message = format!(
                "{identity} exists already. To manage it, import it as `{name}` by the ID `{}` \
                 (`keelson import FILE NAME ID`)",
                excerpt(&external_id)
            );
            Ok(Some(Blocker::new("already_exists", message).about(name)))
        }
        Ok(_) => Ok(None),
        Err(error) => refusal(name, error).map(Some),
    }
}
