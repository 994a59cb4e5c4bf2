//! Finds the resource that an import names.

use keelson_engine::Failure;
use keelson_model::{id::ResourceId, record::Blocker};
use keelson_planner::{
    Plan, marks,
    plan::{self, Found, Target},
    step::Work,
};
use keelson_providers::{ProviderError, Remote};
use keelson_store::new_id;

use super::{invalid_definition, vet, world::World};
use crate::{
    outside::Outside,
    state::{self, Stored},
};

/// Plans to map the resource `reference`, an unmanaged `res_…` or an outside ID, as `name`.
pub(super) async fn plan(
    world: &mut World<'_>,
    name: &str,
    reference: &str,
) -> Result<Plan, Failure> {
    let blocked =
        |blocker: Blocker| Ok(Plan { blockers: vec![blocker.about(name)], ..Plan::default() });
    let target = plan::import_target(world.expansion()?, &world.secret_values, &world.state, name);
    let (mut found, mut detached) = (None, None);
    if let Some(target) = target.map_err(invalid_definition)? {
        if let Err(refusal) = world.may_read(&target.kind, &target.connection) {
            return blocked(Blocker::new("missing_permission", refusal.to_string()));
        }
        let way = (target.kind.as_str(), world.connection_id(&target.connection));
        let (vault, account) = (&world.access.vault, world.blueprint.account());
        let identity =
            Outside::kind(&target.kind)?.identity(&target.spec.known_fields(), Some(reference));
        let mut conn = world.access.db.read().await?;
        detached = state::unmanaged(&mut conn, vault, account, way, (reference, identity)).await?;
        drop(conn);
        if detached.is_none()
            && (reference.parse::<ResourceId>().is_ok() || target.connection.is_none())
        {
            let message =
                format!("there is no unmanaged `{}` with that ID; detach it first", target.kind);
            return blocked(Blocker::new("not_found", message));
        }
        found = match fetch(world, &target, reference, detached.as_ref()).await? {
            Ok(remote) => remote.map(|Remote { external_id, spec, attributes, memo }| {
                let resource_id =
                    detached.as_ref().map_or_else(new_id, |old| old.mapped.resource_id);
                Found { resource_id, external_id, spec, attributes, memo }
            }),
            Err(error) => return blocked(vet::refusal(name, error)?),
        };
    }
    let plan = plan::import(world.expansion()?, &world.secret_values, &world.state, name, found)
        .map_err(invalid_definition)?;
    if let Some(old) = detached {
        if would_expose(&old, &plan) {
            let message = "the resource holds sensitive values; in the definition, make the same fields sensitive";
            return blocked(Blocker::new("would_expose_secret", message));
        }
        world.resource_revisions.insert(old.mapped.resource_id, old.revision);
    }
    Ok(plan)
}

async fn fetch(
    world: &World<'_>,
    target: &Target,
    reference: &str,
    detached: Option<&Stored>,
) -> Result<Result<Option<Remote>, ProviderError>, Failure> {
    let outside = vet::reach(world, target)?;
    Ok(match detached {
        // Its old record still knows what cannot be read back, such as a password. A plugin's
        // ID for a resource need not be one that it imports by, so there it serves anywhere.
        Some(old)
            if old.connection_id == world.connection_id(&target.connection)
                || (old.mapped.memo.is_some() && old.mapped.kind == target.kind) =>
        {
            outside.sending(&old.mapped.spec).read(&old.mapped).await
        }
        _ => {
            let external_id = detached.map_or(reference, |old| &old.mapped.external_id);
            outside
                .ask(outside.kind.fetch(outside.call, external_id, &target.spec.known_fields()))
                .await
        }
    })
}

/// Whether the import would show a value that the detached record kept hidden.
fn would_expose(old: &Stored, plan: &Plan) -> bool {
    let Some(Work::Record(new)) = plan.steps.first().map(|step| &step.work) else { return false };
    let Some(kind) = keelson_providers::kind(&new.kind) else { return false };
    let as_before = marks::mark(
        kind.info(),
        &old.mapped.spec,
        &new.spec.known_fields(),
        &new.attributes.known_fields(),
    );
    as_before.spec.has_sensitive() && as_before.spec.redacted() != new.spec.redacted()
}
