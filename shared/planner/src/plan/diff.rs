//! Differences between values, in a form that is safe to show.

use std::collections::{BTreeMap, BTreeSet};

use keelson_model::plan::FieldChange;

use crate::{Value, marks::marked_like};

/// The differences between two specs, down to the entries of nested maps. A spec that is not
/// there is null. Differences under `replace_on` are flagged.
pub(super) fn specs(before: &Value, after: &Value, replace_on: &[String]) -> Vec<FieldChange> {
    let mut changes = Vec::new();
    for (key, before, after) in differing(before, after) {
        let start = changes.len();
        descend(key.into(), before, after, &mut changes);
        let forces_replacement = replace_on.iter().any(|field| field == key);
        for change in &mut changes[start..] {
            change.forces_replacement = forces_replacement;
        }
    }
    changes
}

/// The top-level fields in which two specs differ.
pub(crate) fn changed_fields<'a>(before: &'a Value, after: &'a Value) -> Vec<&'a str> {
    differing(before, after).map(|(key, ..)| key).collect()
}

/// The outputs that differ. One that only becomes sensitive, or stops being so, differs too.
pub(super) fn outputs(
    before: &BTreeMap<String, Value>,
    after: &BTreeMap<String, Value>,
) -> Vec<FieldChange> {
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    (keys.into_iter().map(|key| (key, before.get(key), after.get(key))))
        .filter(|(_, before, after)| before != after)
        .map(|(key, before, after)| {
            field(key, before.unwrap_or(&Value::Null), after.unwrap_or(&Value::Null))
        })
        .collect()
}

/// One field before and after. What is about to become sensitive is hidden on both sides.
pub(super) fn field(name: impl Into<String>, before: &Value, after: &Value) -> FieldChange {
    let before = match before {
        Value::Null => Value::Null,
        _ => marked_like(after, before.clone()),
    };
    FieldChange {
        field: name.into(),
        before: before.redacted(),
        after: after.redacted(),
        sensitive: before.has_sensitive() || after.has_sensitive(),
        unknown: shows_unknown(after),
        forces_replacement: false,
    }
}

/// Names for a sentence: "`a`, `b` and `c`".
pub(crate) fn listed(names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

fn shows_unknown(value: &Value) -> bool {
    match value {
        Value::Unknown => true,
        Value::List(items) => items.iter().any(shows_unknown),
        _ => value.entries().any(|(_, entry)| shows_unknown(entry)),
    }
}

fn descend(path: String, before: &Value, after: &Value, changes: &mut Vec<FieldChange>) {
    // A long path would be repeated for every entry beneath it.
    const LONGEST_PATH: usize = 200;
    if matches!((before, after), (Value::Map(_), Value::Map(_))) && path.len() < LONGEST_PATH {
        for (key, before, after) in differing(before, after) {
            descend(format!("{path}.{key}"), before, after, changes);
        }
    } else {
        changes.push(field(path, before, after));
    }
}

/// Each key whose entry differs between two maps, with null for an entry that is missing.
fn differing<'a>(
    before: &'a Value,
    after: &'a Value,
) -> impl Iterator<Item = (&'a str, &'a Value, &'a Value)> {
    let entry = |map: &'a Value, key: &str| match map {
        Value::Map(entries) => entries.get(key),
        _ => None,
    };
    let set = after.entries().filter_map(move |(key, new)| match entry(before, key) {
        Some(old) if old.same(new) => None,
        old => Some((&**key, old.unwrap_or(&Value::Null), new)),
    });
    let removed = before.entries().filter(move |(key, _)| entry(after, key).is_none());
    set.chain(removed.map(|(key, old)| (&**key, old, &Value::Null)))
}
