//! `for_each`: the instances that a list or a map gives, and their names.

use std::sync::Arc;

use keelson_model::{limits::ITEMS, name::excerpt};

use crate::{
    limits::INSTANCE_KEY_BYTES,
    value::{Entries, Value},
};

/// The `each.value` for each `each.key`.
pub(crate) fn items(collection: &Value) -> Result<Arc<Entries>, String> {
    if collection.has_sensitive() {
        return Err("`for_each` cannot be sensitive, since its keys become logical names".into());
    }
    let items = match collection {
        Value::Map(entries) => entries.clone(),
        Value::List(items) if items.len() > ITEMS => return Err(too_many()),
        Value::List(items) => Arc::new(keyed(items)?),
        other => return Err(format!("expected a list or a map, found {}", other.type_name())),
    };
    items.keys().try_for_each(|key| check_key(key))?;
    Ok(items)
}

fn keyed(items: &[Value]) -> Result<Entries, String> {
    let mut entries = Entries::with_capacity(items.len());
    for item in items {
        let key = item.text().ok_or_else(|| {
            format!(
                "an item is {}, which cannot name an instance; use a map from names to values",
                item.type_name()
            )
        })?;
        if entries.insert(key.into(), item.clone()).is_some() {
            return Err(format!("`{}` is in the list twice; keep one of the two", excerpt(key)));
        }
    }
    Ok(entries)
}

pub(crate) fn check_key(key: &str) -> Result<(), String> {
    if (1..=INSTANCE_KEY_BYTES).contains(&key.len()) && !key.contains(char::is_control) {
        return Ok(());
    }
    Err(format!(
        "`{}` cannot name an instance: use 1 to {INSTANCE_KEY_BYTES} bytes, with no control \
         characters",
        excerpt(key)
    ))
}

pub(crate) fn too_many() -> String {
    format!("the blueprint has more than {ITEMS} resources, counting each `for_each` instance")
}

/// The logical name of one instance.
pub(crate) fn instance_name(block: &str, key: &str) -> String {
    format!("{block}[{key}]")
}
