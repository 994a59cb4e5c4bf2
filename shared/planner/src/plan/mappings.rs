//! Rename and detach, which change mappings and need no definition.

use std::{collections::BTreeMap, ops::Bound};

use keelson_model::{
    name::excerpt,
    plan::{Action, Change},
    record::Blocker,
};

use super::{Plan, diff};
use crate::{State, faults::Speller, logical_name, reference, state::Mapped, step::Work};

/// Plans to move the mapping `old` to `new`. The name of a `for_each` block or of a module moves
/// all that is in it.
///
/// The refreshes are the records that depend on what moves, under the names that they have now.
pub fn rename(state: &State, old: &str, new: &str) -> Plan {
    let mut plan = Plan::default();
    let mut moves = BTreeMap::new();
    let selected = select(state, old);
    if selected.is_empty() {
        plan.blockers.push(not_mapped(state, old, &mut Speller::default()));
    }
    for (from, mapped) in selected {
        let to = format!("{new}{}", &from[old.len()..]);
        if let Err(message) = check_new_name(new, &to) {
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
            create_before_destroy: false,
            fields: vec![diff::field("logical_name", &from.into(), &to.as_str().into())],
        };
        plan.record(change, Work::Rename { from: from.into() });
        moves.insert(from, to);
    }
    for (name, mapped) in &state.resources {
        let follows = mapped.depends_on.iter().any(|other| moves.contains_key(other.as_str()));
        if follows {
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

/// Plans to drop mappings, protected or not. The name of a `for_each` block or of a module means
/// all that is in it.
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
            create_before_destroy: false,
            fields: Vec::new(),
        };
        plan.record(change, Work::Detach);
    }
    plan.summary.unchanged = (state.resources.len() - plan.changes.len()) as u32;
    plan
}

/// The mapping called `name`, or else all that is in the block or module of that name.
fn select<'a>(state: &'a State, name: &str) -> Vec<(&'a str, &'a Mapped)> {
    if let Some((name, mapped)) = state.resources.get_key_value(name) {
        return vec![(name, mapped)];
    }
    let starting_with = |prefix: String| {
        (state.resources.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded)))
            .take_while(move |(name, _)| name.starts_with(&prefix))
            .map(|(name, mapped)| (name.as_str(), mapped))
    };
    starting_with(format!("{name}.")).chain(starting_with(format!("{name}["))).collect()
}

fn not_mapped(state: &State, name: &str, speller: &mut Speller) -> Blocker {
    let unknown = speller.unknown("resource", name, state.resources.keys().map(String::as_str));
    Blocker::new("not_mapped", format!("not in state: {unknown}")).about(excerpt(name))
}

/// Checks the name `to`, which a rename to `new` gives. A whole block can only become another.
fn check_new_name(new: &str, to: &str) -> Result<(), String> {
    if new.ends_with(']') && to[new.len()..].starts_with('[') {
        return reference::check_resource_name(new);
    }
    logical_name::check(new)?;
    logical_name::check(logical_name::before_retirement(to).unwrap_or(to))
}
