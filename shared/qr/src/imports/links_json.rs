//! Reads a `links.json`: a list of records or a map by slug, perhaps under the key `links`.

use std::collections::BTreeMap;

use keelson_model::{Fault, json::type_name, name::excerpt};
use serde_json::{Map, Value};

use super::record::{Field, Records, locate};

pub fn read(file: &Value) -> Result<Records, Fault> {
    let mut records = Records::default();
    match file.get("links").filter(|links| is_collection(links)).unwrap_or(file) {
        Value::Array(all) => all.iter().try_for_each(|one| push(&mut records, None, one))?,
        Value::Object(all) => {
            all.iter().try_for_each(|(slug, one)| push(&mut records, Some(slug), one))?;
        }
        other => {
            let found = type_name(other);
            return Err(Fault::new(
                "",
                format!("expected a list or a map of links, found {found}"),
            ));
        }
    }
    Ok(records)
}

/// Whether this holds links, rather than being the record of the slug `links`.
fn is_collection(value: &Value) -> bool {
    match value {
        Value::Object(map) => {
            let place = locate(map.keys().map(String::as_str)).get(&Field::Destination).copied();
            !place.and_then(|place| map.values().nth(place)).is_some_and(Value::is_string)
        }
        other => other.is_array(),
    }
}

fn push(records: &mut Records, key: Option<&str>, record: &Value) -> Result<(), Fault> {
    let mut fields = BTreeMap::from_iter(key.map(|key| (Field::Slug, key.to_owned())));
    let flaw = match record {
        Value::Object(record) => read_fields(records, record, &mut fields),
        Value::String(destination) if key.is_some() => {
            fields.insert(Field::Destination, destination.clone());
            None
        }
        other => Some(format!("expected a record with a destination, found {}", type_name(other))),
    };
    records.push(None, &fields, flaw)
}

/// Adds a record's fields to `fields`, and says what is wrong with them.
fn read_fields(
    records: &mut Records,
    record: &Map<String, Value>,
    fields: &mut BTreeMap<Field, String>,
) -> Option<String> {
    let (places, mut flaw) = (locate(record.keys().map(String::as_str)), None);
    for (place, (name, value)) in record.iter().enumerate() {
        let Some((&field, _)) = places.iter().find(|(_, found)| **found == place) else {
            records.ignore(name);
            continue;
        };
        let text = match value {
            Value::Array(aliases) if field == Field::Aliases => {
                aliases.iter().map(scalar).collect::<Option<Vec<_>>>().map(|all| all.join(" "))
            }
            _ => scalar(value),
        };
        match (text, fields.get(&field)) {
            (None, _) => flaw = Some(format!("`{}` must be text", excerpt(name))),
            (Some(text), None) => drop(fields.insert(field, text)),
            (Some(text), Some(key)) if !text.is_empty() && !text.eq_ignore_ascii_case(key) => {
                flaw = Some(format!("its own slug is `{}`, unlike its key", excerpt(&text)));
            }
            _ => {}
        }
    }
    flaw
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.trim().into()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(_) | Value::Object(_) => None,
    }
}
