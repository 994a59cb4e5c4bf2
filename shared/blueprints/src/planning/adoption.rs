//! Reads the objects of a Terraform state file through their plugins, for an import of them all.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::{StreamExt, TryStreamExt, stream};
use keelson_engine::Failure;
use keelson_model::{plan::TerraformInstance, record::Blocker};
use keelson_planner::{
    Plan, Value,
    memo::Memo,
    plan::{self, Found, Target},
};
use keelson_providers::Remote;

use super::{
    invalid_definition,
    observe::{PARALLEL_CALLS, unreadable},
    vet,
    world::World,
};
use crate::outside::Outside;

/// Hiding shorter texts would only garble messages.
const SHORTEST_HIDDEN: usize = 8;

pub(super) async fn plan(
    world: &World<'_>,
    instances: &BTreeMap<String, TerraformInstance>,
) -> Result<Plan, Failure> {
    let (expansion, secrets) = (world.expansion()?, &world.secret_values);
    let names: BTreeSet<_> = instances.keys().map(String::as_str).collect();
    let targets = plan::adoption_targets(expansion, secrets, &names).map_err(invalid_definition)?;
    let mut blockers = Vec::new();
    for target in &targets {
        blockers.extend(refusal(world, target)?.map(|it| it.about(&target.logical_name)));
    }
    if !blockers.is_empty() {
        return Ok(Plan { blockers, ..Plan::default() });
    }

    let reads = targets.iter().map(|target| read(world, target, &instances[&target.logical_name]));
    let reads = stream::iter(Vec::from_iter(reads)).buffer_unordered(PARALLEL_CALLS);
    let found: Vec<_> = reads.try_collect().await?;
    plan::adoption(expansion, secrets, &world.state, &names, found.into_iter().flatten().collect())
        .map_err(invalid_definition)
}

fn refusal(world: &World<'_>, target: &Target) -> Result<Option<Blocker>, Failure> {
    if !Outside::kind(&target.kind)?.info().is_family() {
        let message = format!("`{}` is no provider's kind; import it by its ID", target.kind);
        return Ok(Some(Blocker::new("not_importable", message)));
    }
    let refusal = world.may_read(&target.kind, &target.connection).err();
    Ok(refusal.map(|refusal| Blocker::new("missing_permission", refusal.to_string())))
}

/// Has the plugin upgrade and refresh the object. `None` if it is gone.
async fn read(
    world: &World<'_>,
    target: &Target,
    instance: &TerraformInstance,
) -> Result<Option<(String, Found)>, Failure> {
    let memo = Memo {
        state: instance.attributes.clone().into(),
        schema_version: instance.schema_version,
        private: instance.private.clone(),
        tainted: instance.tainted,
        ..Memo::default()
    };
    // Until the plugin has answered, any of its texts may be a secret.
    let mut texts = Value::from(&memo.state).sensitive().sensitive_strings();
    texts.retain(|text| text.len() >= SHORTEST_HIDDEN);
    let texts = Value::from(&serde_json::Value::from(texts)).sensitive();
    let outside = vet::reach(world, target)?.sending(&texts);
    let (resource_id, name) = (outside.call.resource_id, &target.logical_name);
    let known = Remote {
        external_id: resource_id.to_string(),
        spec: target.spec.known_fields(),
        attributes: Default::default(),
        memo: Some(memo),
    };
    let remote = outside.ask(outside.kind.read(outside.call, &known)).await;
    Ok(remote.map_err(|error| unreadable(name, error))?.map(|remote| {
        let Remote { external_id, spec, attributes, memo } = remote;
        (name.clone(), Found { resource_id, external_id, spec, attributes, memo })
    }))
}
