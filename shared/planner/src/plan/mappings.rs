//! Rename and detach, which change mappings and need no definition.

use std::{collections::BTreeMap, ops::Bound};

use keelson_model::{
    name::excerpt,
    plan::{Action, Change},
    record::Blocker,
};

use super::{Plan, diff};
use crate::{State, faults::Speller, for_each, reference, state::Mapped, step::Work};

/// Plans to move the mapping `old` to `new`. The name of a `for_each` block moves every instance.
///
/// The refreshes are the records that depend on what moves. A record that moves depends on none
/// that moves with it, so no step has a refresh.
pub fn rename(state: &State, old: &str, new: &str) -> Plan {
    let mut plan = Plan::default();
    let mut moves = BTreeMap::new();
    let selected = select(state, old);
    if selected.is_empty() {
        plan.blockers.push(not_mapped(state, old, &mut Speller::default()));
    }
    for (from, mapped) in selected {
        let to = format!("{new}{}", &from[old.len()..]);
        if let Err(message) = check_logical_name(new, from != old) {
            plan.blockers.push(Blocker::new("invalid_name", message).about(from));
            break;
        }
        if state.resources.contains_key(&to) {
            let message = format!("`{to}` is already in state; rename or detach it first");
            plan.blockers.push(Blocker::new("already_mapped", message).about(to));
            continue;
        }
        let change = Change {
            logical_name: to.clone(),
            kind: mapped.kind.clone(),
            action: Action::Rename,
            reason: format!("it was `{from}`"),
            drift: false,
            fields: vec![diff::field("logical_name", &from.into(), &to.as_str().into())],
        };
        plan.record(change, Work::Rename { from: from.into() });
        moves.insert(from, to);
    }
    for (name, mapped) in &state.resources {
        let follows = mapped.depends_on.iter().any(|other| moves.contains_key(other.as_str()));
        if follows && !moves.contains_key(name.as_str()) {
            let mut depends_on: Vec<_> = (mapped.depends_on.iter())
                .map(|other| moves.get(other.as_str()).unwrap_or(other).clone())
                .collect();
            depends_on.sort_unstable();
            depends_on.dedup();
            plan.refreshes.push((name.clone(), Mapped { depends_on, ..mapped.clone() }));
        }
    }
    plan.summary.unchanged = (state.resources.len() - plan.changes.len()) as u32;
    plan
}

/// Plans to drop mappings, protected or not. The name of a `for_each` block means every instance.
pub fn detach(state: &State, logical_names: &[String]) -> Plan {
    let mut plan = Plan::default();
    let mut speller = Speller::default();
    let mut chosen = BTreeMap::new();
    for name in logical_names.iter().collect::<indexmap::IndexSet<_>>() {
        let selected = select(state, name);
        if selected.is_empty() {
            plan.blockers.push(not_mapped(state, name, &mut speller));
        }
        chosen.extend(selected);
    }
    for (name, mapped) in chosen {
        let change = Change {
            logical_name: name.into(),
            kind: mapped.kind.clone(),
            action: Action::Detach,
            reason: "it stays as it is, no longer managed".into(),
            drift: false,
            fields: Vec::new(),
        };
        plan.record(change, Work::Detach);
    }
    plan.summary.unchanged = (state.resources.len() - plan.changes.len()) as u32;
    plan
}

/// The mapping called `name`, or else the instances of the block of that name.
fn select<'a>(state: &'a State, name: &str) -> Vec<(&'a str, &'a Mapped)> {
    if let Some((name, mapped)) = state.resources.get_key_value(name) {
        return vec![(name, mapped)];
    }
    let prefix = format!("{name}[");
    (state.resources.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded)))
        .take_while(|(name, _)| name.starts_with(&prefix))
        .map(|(name, mapped)| (name.as_str(), mapped))
        .collect()
}

fn not_mapped(state: &State, name: &str, speller: &mut Speller) -> Blocker {
    let unknown = speller.unknown("resource", name, state.resources.keys().map(String::as_str));
    Blocker::new("not_mapped", format!("not in state: {unknown}")).about(excerpt(name))
}

/// Checks the name that a rename gives. A whole block can only become another block.
fn check_logical_name(name: &str, whole_block: bool) -> Result<(), String> {
    match for_each::split_name(name).filter(|_| !whole_block) {
        Some((block, key)) => reference::check_resource_name(block).and(for_each::check_key(key)),
        None => reference::check_resource_name(name),
    }
}
