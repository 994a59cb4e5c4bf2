//! Reads a `links.json`: a list of records or a map by slug, perhaps under the key `links`.

use std::collections::BTreeMap;

use keelson_model::{Fault, json::type_name, name::excerpt};
use serde_json::{Map, Value};

use super::record::{Field, Records, locate};

pub fn read(file: &Value) -> Result<Records, Fault> {
    let mut records = Records::default();
    match unwrapped(file, &mut records)? {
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

/// What is under the key `links`, unless that is only the record of the slug `links`.
fn unwrapped<'a>(file: &'a Value, records: &mut Records) -> Result<&'a Value, Fault> {
    let (Some(links), Some(top)) = (file.get("links"), file.as_object()) else { return Ok(file) };
    let mut beside = top.iter().filter(|(key, value)| *key != "links" && is_link(value)).peekable();
    let is_wrapper = match links {
        Value::Object(map) => {
            let own = destination(map);
            let mut others = map.values().enumerate().filter(|(place, _)| Some(*place) != own);
            match (own.is_some(), others.any(|(_, value)| is_link(value))) {
                (true, true) => {
                    let message = "`links` could be one link or a map of links; write it as a list";
                    return Err(Fault::new("", message));
                }
                (is_record, holds_links) => holds_links || (!is_record && beside.peek().is_none()),
            }
        }
        other => other.is_array(),
    };
    if !is_wrapper {
        return Ok(file);
    }
    beside.for_each(|(key, _)| records.ignore(key));
    Ok(links)
}

/// Which of a record's fields is its destination.
fn destination(record: &Map<String, Value>) -> Option<usize> {
    let place = *locate(record.keys().map(String::as_str)).get(&Field::Destination)?;
    record.values().nth(place)?.is_string().then_some(place)
}

fn is_link(value: &Value) -> bool {
    match value {
        Value::Object(record) => destination(record).is_some(),
        other => other.as_str().is_some_and(|text| text.contains("://")),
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
