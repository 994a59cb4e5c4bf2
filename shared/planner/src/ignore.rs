//! `ignore_changes`: the parts of a spec that are left as they are found.

use std::sync::Arc;

use keelson_model::{name, resource::KindInfo};
use serde::{Deserialize, Serialize};

use crate::{Value, field_schema::FieldSchema, marks::marked_like};

/// Dotted paths into a spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ignored(Arc<[String]>);

impl Ignored {
    /// Paths in one list, which is gone through for each instance.
    pub const MOST: usize = 100;

    pub fn new(paths: Vec<String>) -> Self {
        Self(paths.into())
    }

    /// Checks that a spec of this kind can have something at `path`.
    pub fn check(info: &KindInfo, path: &str) -> Result<(), String> {
        let mut schema = FieldSchema::new(&info.schema);
        for (depth, key) in path.split('.').enumerate() {
            if key.is_empty() || depth >= keelson_model::limits::NESTING || !schema.admits("object")
            {
                return Err(format!(
                    "`{}` is not a field, or a dotted path through maps such as `body.size`",
                    name::excerpt(path)
                ));
            }
            if let Some(known) = schema.closed_keys().filter(|known| !known.contains(&key)) {
                return Err(name::unknown("field", key, known));
            }
            schema = schema.entry(key);
        }
        Ok(())
    }

    /// The first key of each path.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|path| path.split('.').next())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the place at `path` is ignored.
    pub fn covers(&self, path: &[Arc<str>]) -> bool {
        self.0.iter().any(|ignored| {
            let mut keys = path.iter();
            ignored.split('.').all(|key| keys.next().is_some_and(|ours| **ours == *key))
        })
    }

    /// `spec` with what `current` has, or lacks, in each ignored place.
    pub fn keep(&self, spec: &Value, current: &Value) -> Value {
        let mut spec = spec.clone();
        for path in self.0.iter() {
            let found = path.split('.').try_fold(current.clone(), |value, key| value.get(key));
            graft(&mut spec, path, found);
        }
        spec
    }
}

fn graft(whole: &mut Value, path: &str, part: Option<Value>) {
    let entries = match whole {
        Value::Map(entries) => Arc::make_mut(entries),
        Value::Sensitive(inner) => {
            return graft(Arc::make_mut(inner), path, part.as_ref().map(Value::unmarked));
        }
        _ => return,
    };
    match (path.split_once('.'), part) {
        (None, None) => drop(entries.shift_remove(path)),
        (None, Some(part)) => {
            let place = entries.entry(path.into()).or_default();
            *place = marked_like(place, part);
        }
        (Some((key, _)), None) if !entries.contains_key(key) => {}
        (Some((key, rest)), part) => {
            let place = entries.entry(key.into()).or_insert_with(|| Value::Map(Arc::default()));
            graft(place, rest, part);
        }
    }
}
