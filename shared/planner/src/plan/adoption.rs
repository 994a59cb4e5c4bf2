//! Adoption: maps many resources at once, from another tool's records of them.

use std::collections::{BTreeSet, HashMap};

use keelson_model::{Fault, name, record::Blocker};

use super::{
    Found, Plan, Secrets, Target, diff,
    evaluate::{Evaluator, Wanted},
    import,
};
use crate::{Expansion, State, Value, outputs::Outputs, state::Mapped, step::Work};

/// What to read for an adoption of `names`, as far as the definition has them.
pub fn adoption_targets(
    expansion: &Expansion,
    secrets: &Secrets,
    names: &BTreeSet<&str>,
) -> Result<Vec<Target>, Vec<Fault>> {
    let (mut evaluator, mut targets) = (Evaluator::new(expansion, secrets), Vec::new());
    while let Some(wanted) = evaluator.next() {
        targets.extend(names.contains(wanted.logical_name).then(|| import::target(&wanted)));
        evaluator.learn(Value::Unknown);
    }
    evaluator.finish().map(|()| targets)
}

/// Plans to map what was `found` for each of `names`, and to set the outputs. A name with nothing
/// found is left for a normal plan to create. One that is mapped to the same thing is passed over,
/// so that an adoption can be repeated.
pub fn adoption(
    expansion: &Expansion,
    secrets: &Secrets,
    state: &State,
    names: &BTreeSet<&str>,
    mut found: HashMap<String, Found>,
) -> Result<Plan, Vec<Fault>> {
    let mut plan = Plan::default();
    plan.summary.unchanged = state.resources.len() as u32;
    for name in names.iter().filter(|name| !expansion.instances.contains_key(**name)) {
        let name = name::excerpt(name);
        let message =
            format!("an import needs its resource in the definition, which lacks `{name}`");
        plan.blockers.push(Blocker::new("not_in_definition", message).about(name));
    }

    let mut evaluator = Evaluator::new(expansion, secrets);
    while let Some(wanted) = evaluator.next() {
        let name = wanted.logical_name;
        let attributes = match (state.resources.get(name), found.remove(name)) {
            (Some(mapped), found) => {
                if found.is_some_and(|found| !is_same(mapped, &wanted, &found)) {
                    let message =
                        format!("`{name}` is in state as something else; detach it first");
                    plan.blockers.push(Blocker::new("already_mapped", message).about(name));
                }
                mapped.attributes.clone()
            }
            (None, Some(found)) => {
                let record = record(&wanted, found);
                let attributes = record.attributes.clone();
                plan.record(import::change(name, &record), Work::Record(record));
                attributes
            }
            (None, None) => Value::Unknown,
        };
        evaluator.learn(attributes);
    }
    plan.output_changes = diff::outputs(&state.outputs, &evaluator.outputs()?);
    plan.outputs = Some(Outputs(expansion.outputs.clone()));
    Ok(plan)
}

/// A resource with no ID of its own goes by Keelson's, which is new at each reading.
fn is_same(mapped: &Mapped, wanted: &Wanted<'_>, found: &Found) -> bool {
    let has_no_id = found.external_id == found.resource_id.to_string();
    mapped.kind == wanted.desired.kind && (has_no_id || mapped.external_id == found.external_id)
}

/// The spec is the definition's: it is the memo that the resource's kind compares with it.
fn record(wanted: &Wanted<'_>, found: Found) -> Mapped {
    let Found { resource_id, external_id, attributes, memo, .. } = found;
    // What came from a resource that is gone may have been a secret, and nothing else says so.
    let settled = |field: &str, value: &Value| match value.has_unknown() {
        true => attributes.get(field).map(Value::from).unwrap_or_default().sensitive(),
        false => value.clone(),
    };
    let spec: Value = wanted
        .spec
        .entries()
        .map(|(field, value)| (field.clone(), settled(field, value)))
        .collect();
    let fields = spec.known_fields();
    (wanted.desired.record(wanted.rules, resource_id, &spec, &external_id, &fields, &attributes))
        .with_memo(memo)
}
