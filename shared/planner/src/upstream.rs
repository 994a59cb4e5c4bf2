//! `blueprints`: the other blueprints whose outputs a definition reads.

use std::collections::{BTreeMap, HashMap};

use keelson_model::{json, name};

use crate::Value;

/// The outputs of other blueprints, by `namespace/name` and then by key.
pub type Upstreams = HashMap<String, BTreeMap<String, Value>>;

pub(crate) fn pointer(alias: &str) -> String {
    json::pointer("/blueprints", alias)
}

/// The `namespace/name` that an entry of `blueprints` stands for.
pub(crate) fn label(value: &Value) -> Result<String, String> {
    if value.has_sensitive() {
        return Err("a blueprint's name cannot be sensitive".into());
    }
    let found = value.type_name();
    let text =
        value.text().ok_or_else(|| format!("expected NAME or NAMESPACE/NAME, found {found}"))?;
    let (namespace, name) = text.split_once('/').unwrap_or((name::DEFAULT_NAMESPACE, text));
    name::check(namespace).and(name::check(name))?;
    Ok(format!("{namespace}/{name}"))
}
