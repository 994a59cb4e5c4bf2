//! A tool's input schema, in the plain subset of JSON Schema that every model host accepts: no
//! references, and one type for each field.

use keelson_model::typed;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

/// The schema of the struct `T`.
pub(crate) fn of<T: ToSchema + 'static>() -> Value {
    let root = typed::schema::<T>();
    let mut schema = plain(&root, &root, &[]);
    if let Some(keywords) = schema.as_object_mut() {
        // The tool has a description of its own.
        keywords.shift_remove("description");
        keywords.entry("properties").or_insert(json!({}));
    }
    schema
}

/// The fields of a schema that [`of`] made.
pub(crate) fn properties(schema: &mut Value) -> &mut Map<String, Value> {
    match &mut schema["properties"] {
        Value::Object(fields) => fields,
        _ => unreachable!("`of` gives every schema its properties"),
    }
}

/// `within` holds the references that lead here, so that a type may hold itself.
fn plain(root: &Value, schema: &Value, within: &[&str]) -> Value {
    let is_null = |branch: &&Value| branch["type"] == "null";
    let optional = schema["oneOf"].as_array().filter(|branches| branches.len() == 2);
    let mut made = if let Some(reference) = schema["$ref"].as_str() {
        match root.pointer(&reference[1..]).filter(|_| !within.contains(&reference)) {
            Some(target) => plain(root, target, &[within, &[reference]].concat()),
            None => json!({"type": "object"}),
        }
    } else if let Some(given) = optional.and_then(|both| both.iter().find(|one| !is_null(one))) {
        plain(root, given, within)
    } else {
        let keywords = schema.as_object().into_iter().flatten();
        let kept = keywords
            .filter_map(|(name, value)| Some((name.clone(), keyword(root, name, value, within)?)));
        Value::Object(kept.collect())
    };
    if let Some(description) = schema["description"].as_str() {
        made["description"] = description.replace('\n', " ").into();
    }
    made
}

fn keyword(root: &Value, name: &str, value: &Value, within: &[&str]) -> Option<Value> {
    match (name, value) {
        ("type", Value::Array(types)) => types.iter().find(|one| *one != "null").cloned(),
        ("properties", Value::Object(fields)) => {
            let field = |(name, field): (&String, _)| (name.clone(), plain(root, field, within));
            Some(Value::Object(fields.iter().map(field).collect()))
        }
        ("items" | "additionalProperties", Value::Object(_)) => Some(plain(root, value, within)),
        ("format", format) if format != "date-time" => None,
        ("default" | "propertyNames", _) => None,
        _ => Some(value.clone()),
    }
}
