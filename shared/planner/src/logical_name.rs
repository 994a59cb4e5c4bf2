//! Logical names: `db`, `schemas[billing]`, `teams[billing].db`, and those of replaced resources.

use keelson_model::id::ResourceId;

use crate::{for_each, limits::KEY_BYTES, reference};

/// The name under which a resource stays in state between its successor's create and its delete.
pub(crate) fn retired(logical_name: &str, id: ResourceId) -> String {
    format!("{logical_name}~{id}")
}

/// The name that a [`retired`] resource had.
pub(crate) fn before_retirement(logical_name: &str) -> Option<&str> {
    let (name, id) = logical_name.rsplit_once('~')?;
    id.parse::<ResourceId>().ok().map(|_| name)
}

/// Whether `logical_name` is `group`, one of its instances, or inside it as a module.
pub(crate) fn is_within(logical_name: &str, group: &str) -> bool {
    logical_name
        .strip_prefix(group)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '.']))
}

/// Checks that a definition could have a resource of this name.
pub(crate) fn check(logical_name: &str) -> Result<(), String> {
    if logical_name.len() > KEY_BYTES {
        return Err(too_long());
    }
    let mut rest = logical_name;
    loop {
        let (block, after) = rest.split_at(rest.find(['[', '.']).unwrap_or(rest.len()));
        reference::check_resource_name(block)?;
        rest = match after.strip_prefix('[') {
            // A key may hold any text, so all the rest may be one.
            Some(keyed) => match (keyed.strip_suffix(']'), keyed.split_once("].")) {
                (Some(key), _) if for_each::check_key(key).is_ok() => return Ok(()),
                (_, Some((key, inside))) => for_each::check_key(key).map(|()| inside)?,
                (Some(key), None) => return for_each::check_key(key),
                (None, None) => return reference::check_resource_name(rest),
            },
            None if after.is_empty() => return Ok(()),
            None => &after[1..],
        };
    }
}

pub(crate) fn too_long() -> String {
    format!("a logical name, with the modules around it, has at most {KEY_BYTES} bytes")
}
