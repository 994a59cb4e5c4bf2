//! Import: maps a resource that already exists.

use std::sync::Arc;

use keelson_model::{
    Fault,
    id::ResourceId,
    name,
    plan::{Action, Change},
    record::Blocker,
};

use super::{
    Plan, Secrets, Target, diff,
    evaluate::{Evaluator, Wanted},
};
use crate::{
    Expansion, State, Value, kind::Fields, marks, memo::Memo, spec, state::Mapped, step::Work,
};

/// The resource to import, as it was fetched. It has no `Debug`, since nothing in it is marked.
#[derive(Clone)]
pub struct Found {
    /// The ID that it has, or is to have, in Keelson.
    pub resource_id: ResourceId,
    /// The outside system's ID for it.
    pub external_id: String,
    /// The spec that describes it, without the fields that cannot be read back.
    pub spec: Fields,
    /// Its attributes.
    pub attributes: Fields,
    /// Its memo, if its kind keeps one.
    pub memo: Option<Memo>,
}

/// What to fetch for an import as `logical_name`. `None` if that name cannot be imported to, in
/// which case [`import`] gives the blocker.
pub fn import_target(
    expansion: &Expansion,
    secrets: &Secrets,
    state: &State,
    logical_name: &str,
) -> Result<Option<Target>, Vec<Fault>> {
    Ok(evaluate(expansion, secrets, state, logical_name)?.map(|wanted| target(&wanted)))
}

/// Plans to map `found` as `logical_name`. `found` is `None` if there is no such resource.
pub fn import(
    expansion: &Expansion,
    secrets: &Secrets,
    state: &State,
    logical_name: &str,
    found: Option<Found>,
) -> Result<Plan, Vec<Fault>> {
    let mut plan = Plan::default();
    plan.summary.unchanged = state.resources.len() as u32;
    let blocker = match (evaluate(expansion, secrets, state, logical_name)?, found) {
        (None, _) if state.resources.contains_key(logical_name) => Some(Blocker::new(
            "already_mapped",
            format!("`{logical_name}` is already in state; detach it first"),
        )),
        (None, _) => {
            let unknown = name::unknown("resource", logical_name, expansion.logical_names());
            let message = format!("an import needs its resource in the definition: {unknown}");
            Some(Blocker::new("not_in_definition", message))
        }
        (Some(wanted), None) => Some(Blocker::new(
            "not_found",
            format!("there is no `{}` with that ID to import", wanted.desired.kind),
        )),
        (Some(wanted), Some(found)) => {
            let record = record(&wanted, found);
            let blocker = already_held(state, &record);
            let change = change(logical_name, &record);
            let (spec, identity) = (record.spec.clone(), record.identity.clone());
            plan.targets.push(Target { spec, identity, ..target(&wanted) });
            plan.record(change, Work::Record(record));
            blocker
        }
    };
    plan.blockers.extend(blocker.map(|blocker| blocker.about(name::excerpt(logical_name))));
    Ok(plan)
}

/// Evaluates one unmapped resource. What it refers to has the attributes in state, or else those
/// that can be foreseen.
fn evaluate<'a>(
    expansion: &'a Expansion,
    secrets: &'a Secrets,
    state: &State,
    logical_name: &str,
) -> Result<Option<Wanted<'a>>, Vec<Fault>> {
    let instances = &expansion.instances;
    let Some(goal) = instances.get_index_of(logical_name) else { return Ok(None) };
    if state.resources.contains_key(logical_name) {
        return Ok(None);
    }
    let mut needed = vec![false; goal + 1];
    needed[goal] = true;
    for index in (0..=goal).rev() {
        if needed[index] {
            instances[index].depends_on.iter().for_each(|below| needed[*below] = true);
        }
    }
    let mut evaluator = Evaluator::new(expansion, secrets);
    for (name, needed) in expansion.logical_names().zip(needed).take(goal) {
        let attributes = match state.resources.get(name) {
            Some(mapped) => Some(mapped.attributes.clone()),
            None if !needed => None,
            None => {
                evaluator.next().map(|next| marks::predict(next.rules.info(), &next.spec, None))
            }
        };
        evaluator.learn(attributes.unwrap_or(Value::Unknown));
    }
    let wanted = evaluator.next();
    evaluator.finish().map(|()| wanted)
}

pub(super) fn change(logical_name: &str, record: &Mapped) -> Change {
    Change {
        logical_name: logical_name.into(),
        kind: record.kind.clone(),
        action: Action::Import,
        reason: format!("`{}` exists, and is mapped as it is", name::excerpt(&record.external_id)),
        drift: false,
        create_before_destroy: false,
        fields: diff::specs(&Value::Null, &record.spec, &[]),
    }
}

pub(super) fn target(wanted: &Wanted<'_>) -> Target {
    Target {
        logical_name: wanted.logical_name.into(),
        action: Action::Import,
        kind: wanted.desired.kind.clone(),
        connection: wanted.desired.connection.clone(),
        spec: wanted.spec.clone(),
        identity: wanted.rules.identity(&wanted.spec.known_fields(), None),
        held: false,
    }
}

fn record(wanted: &Wanted<'_>, found: Found) -> Mapped {
    let Found { resource_id, external_id, mut spec, attributes, memo } = found;
    let info = wanted.rules.info();
    // A field that cannot be read back must not make the next plan replace the resource, or show
    // a default as news. If it can be read after all, the next reading corrects it.
    let assumed = |(field, value): &(&Arc<str>, &Value)| {
        let fixed = info.replace_on.iter().any(|fixed| **fixed == ***field);
        !value.has_unknown() && (fixed || spec::default_of(info, field).as_ref() == Some(value))
    };
    for (field, value) in wanted.spec.entries().filter(assumed) {
        spec.entry(field.to_string()).or_insert_with(|| value.revealed());
    }
    wanted
        .desired
        .record(wanted.rules, resource_id, &wanted.spec, &external_id, &spec, &attributes)
        .with_memo(memo)
}

fn already_held(state: &State, record: &Mapped) -> Option<Blocker> {
    let (holder, _) = state.resources.iter().find(|(_, other)| {
        let same_identity = record.identity.is_some() && other.identity == record.identity;
        other.resource_id == record.resource_id
            || (same_identity && other.connection == record.connection)
    })?;
    let message = format!("this resource is already in state as `{holder}`; rename that instead");
    Some(Blocker::new("duplicate_identity", message))
}
