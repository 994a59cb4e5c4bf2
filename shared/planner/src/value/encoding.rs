//! How a value is stored: as its own JSON, with `{"$sensitive": …}` and `{"$unknown": null}` for
//! the marks, and one more `$` before each of the user's keys that starts with one.
//!
//! A tag on every node would double the nesting, past what `serde_json` reads back.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::Value;

const SENSITIVE: &str = "$sensitive";
const UNKNOWN: &str = "$unknown";

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => number.to_json().serialize(serializer),
            Self::String(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (escaped(key), value)))
            }
            Self::Sensitive(inner) => serializer.collect_map([(SENSITIVE, inner)]),
            Self::Unknown => serializer.collect_map([(UNKNOWN, ())]),
        }
    }
}

fn escaped(key: &Arc<str>) -> Arc<str> {
    if key.starts_with('$') { format!("${key}").into() } else { key.clone() }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer).map(|json| decoded(&json))
    }
}

fn decoded(json: &Json) -> Value {
    match json {
        Json::Array(items) => Value::List(Arc::new(items.iter().map(decoded).collect())),
        Json::Object(fields) => match fields.iter().next() {
            Some((key, inner)) if key == SENSITIVE => decoded(inner).sensitive(),
            Some((key, _)) if key == UNKNOWN => Value::Unknown,
            _ => (fields.iter())
                .map(|(key, value)| (key.strip_prefix('$').unwrap_or(key).into(), decoded(value)))
                .collect(),
        },
        scalar => scalar.into(),
    }
}
