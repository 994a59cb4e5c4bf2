//! Holds a spec to its kind, as far as the spec is known.

use std::sync::Arc;

use keelson_model::{Fault, json, resource::KindInfo, shape};
use serde_json::Value as Json;

use crate::{
    document::segments,
    field_schema::FieldSchema,
    kind::{Fields, KindRules},
    value::{Entries, Value},
};

/// The spec with defaults filled in, checked and normalized. Faults point into the spec.
pub(crate) fn conform(rules: &dyn KindRules, spec: &Value) -> Result<Value, Vec<Fault>> {
    let info = rules.info();
    let spec = match spec {
        Value::Map(entries) => completed(info, entries),
        Value::Null => completed(info, &Entries::new()),
        Value::Unknown => return Ok(Value::Unknown),
        Value::Sensitive(_) => {
            return Err(vec![Fault::new(
                "",
                "a spec cannot be sensitive as a whole; set each field",
            )]);
        }
        other => {
            return Err(vec![Fault::new(
                "",
                format!("expected a map, found {}", other.type_name()),
            )]);
        }
    };
    let mut faults = misplaced_marks(info, &spec);
    let revealed = spec.revealed();
    for fault in shape::check(&info.schema, &revealed) {
        if !faults.iter().any(|earlier| earlier.pointer == fault.pointer) {
            faults.extend(fit_to_report(fault, &spec));
        }
    }
    let mut known = match revealed {
        Json::Object(fields) if !spec.has_unknown() => fields,
        _ => spec.known_fields(),
    };
    for field in faults.iter().filter_map(|fault| segments(&fault.pointer).next()) {
        known.shift_remove(&field);
    }
    faults.extend(rules.check(&known).into_iter().map(|fault| discreet(fault, &spec)));
    if !faults.is_empty() {
        return Err(faults);
    }
    rules.normalize(&mut known);
    Ok(normalized(spec, &known))
}

/// `spec` with its known fields as normalizing left them.
fn normalized(mut spec: Value, known: &Fields) -> Value {
    if let Value::Map(entries) = &mut spec {
        let entries = Arc::make_mut(entries);
        entries.retain(|key, value| known.contains_key(&**key) || value.has_unknown());
        for (key, json) in known {
            match entries.get_mut(key.as_str()) {
                Some(value) if value.has_unknown() => {}
                Some(value) => *value = respelled(value, json),
                None => drop(entries.insert(key.as_str().into(), json.into())),
            }
        }
    }
    spec
}

/// Whether a fault of [`conform`] is about a key rather than its value.
pub(crate) fn is_unknown_field(fault: &Fault) -> bool {
    fault.message.starts_with("unknown field")
}

/// The default of a top-level field.
pub(crate) fn default_of(info: &KindInfo, field: &str) -> Option<Value> {
    info.schema["properties"][field].get("default").map(Value::from)
}

fn completed(info: &KindInfo, given: &Entries) -> Value {
    let schema = FieldSchema::new(&info.schema);
    let declared = info.schema["properties"].as_object();
    // A misspelled field is a fault even when it is null.
    let left_out = |key: &str, value: &Value| {
        matches!(value.inner(), Value::Null) && declared.is_some_and(|all| all.contains_key(key))
    };
    let mut entries: Entries = (given.iter().filter(|(key, value)| !left_out(key, value)))
        .map(|(key, value)| (key.clone(), coerced(value, schema.entry(key))))
        .collect();
    for (key, field) in declared.into_iter().flatten() {
        if !field["default"].is_null() && !entries.contains_key(key.as_str()) {
            entries.insert(key.as_str().into(), (&field["default"]).into());
        }
    }
    Value::Map(Arc::new(entries))
}

/// `value` with each number or boolean that stands where only text may turned into text.
fn coerced(value: &Value, schema: FieldSchema<'_>) -> Value {
    match value {
        _ if schema.is_any() => value.clone(),
        Value::Sensitive(inner) => coerced(inner, schema).sensitive(),
        Value::List(items) => {
            let schema = schema.item();
            Value::List(Arc::new(items.iter().map(|item| coerced(item, schema)).collect()))
        }
        Value::Map(entries) => {
            entries.iter().map(|(key, v)| (key.clone(), coerced(v, schema.entry(key)))).collect()
        }
        _ if schema.wants_text_for(value) => value.text().unwrap_or_default().into(),
        _ => value.clone(),
    }
}

fn misplaced_marks(info: &KindInfo, spec: &Value) -> Vec<Fault> {
    let mut faults = Vec::new();
    for field in &info.secret_fields {
        if spec.get(field).is_some_and(|value| !value.is_sensitive()) {
            let message = format!(
                "`{field}` is a secret field: give it `{{secret: NAME}}` or a reference to \
                 something sensitive, never a literal"
            );
            faults.push(Fault::new(json::pointer("", field), message));
        }
    }
    for field in &info.identity_fields {
        if spec.get(field).is_some_and(|value| value.has_sensitive()) {
            let message = format!("`{field}` says what the resource is, so it cannot be sensitive");
            faults.push(Fault::new(json::pointer("", field), message));
        }
    }
    faults
}

/// Drops a schema's fault about the null that stood in for an unknown.
fn fit_to_report(fault: Fault, spec: &Value) -> Option<Fault> {
    let place = segments(&fault.pointer).try_fold(spec.clone(), |value, key| value.get(&key));
    let stand_in = match place {
        Some(value) => matches!(value.inner(), Value::Unknown) && !is_unknown_field(&fault),
        // The pointer abridges a long key.
        None => fault.message.ends_with("found null") && spec.has_unknown(),
    };
    (!stand_in).then(|| discreet(fault, spec))
}

/// Keeps the keys of a sensitive map, and hints at a sensitive word, out of a fault.
pub(crate) fn discreet(mut fault: Fault, spec: &Value) -> Fault {
    let mut value = spec.clone();
    let mut pointer = String::new();
    for key in segments(&fault.pointer) {
        if value.is_sensitive() {
            return Fault::new(pointer, "a part of this sensitive value does not fit the field");
        }
        value = value.get(&key).unwrap_or_default();
        pointer = json::pointer(&pointer, &key);
    }
    if value.is_sensitive() && !is_unknown_field(&fault) {
        let hint = fault.message.find("; did you mean");
        fault.message.truncate(hint.unwrap_or(fault.message.len()));
    }
    fault
}

/// A field as normalizing left it. If its parts moved, any of them may be the sensitive one.
fn respelled(original: &Value, normalized: &Json) -> Value {
    let normalized = Value::from(normalized);
    if original.same(&normalized) {
        original.clone()
    } else {
        normalized.sensitive_if(original.has_sensitive())
    }
}
