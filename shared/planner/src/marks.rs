//! Carries marks from a spec to what the outside system reports, and to the attributes.

use std::sync::Arc;

use keelson_model::resource::{AttributeInfo, KindInfo};

use crate::{Value, kind::Fields};

/// A resource's spec and attributes, with their sensitive parts marked.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    /// The spec that describes it.
    pub spec: Value,
    /// Its attributes.
    pub attributes: Value,
}

/// Marks the plain `spec` and `attributes` that a kind reported for a resource that was given, or
/// was last known by, `origin`. A part that was sensitive stays so, even if it has drifted.
pub fn mark(info: &KindInfo, origin: &Value, spec: &Fields, attributes: &Fields) -> Marked {
    let spec: Value = (spec.iter().filter(|(_, value)| !value.is_null()))
        .map(|(key, value)| {
            let value = marked_like(&origin.get(key).unwrap_or_default(), value.into());
            (key.as_str().into(), value.sensitive_if(info.secret_fields.contains(key)))
        })
        .collect();
    // A sensitive field that is no longer reported may still show in an attribute.
    let attributes = mark_attributes(info, origin, &attributes.into());
    Marked { attributes: mark_attributes(info, &spec, &attributes), spec }
}

/// `attributes`, with each computed one that was sensitive `before` still so. A server may keep
/// showing a secret long after the spec has stopped sending it.
pub fn still_hidden(info: &KindInfo, before: &Value, attributes: &Value) -> Value {
    if !before.has_sensitive() {
        return attributes.clone();
    }
    let stays = |name: &str| {
        let computed = info.attributes.iter().any(|one| one.name == name && one.same_as.is_none());
        computed && before.get(name).is_some_and(|old| old.has_sensitive())
    };
    attributes
        .entries()
        .map(|(name, value)| (name.clone(), value.clone().sensitive_if(stays(name))))
        .collect()
}

/// An origin for [`mark`] that has the sensitive parts of both specs.
pub fn either(spec: &Value, other: &Value) -> Value {
    let lacking = other.entries().filter(|(key, _)| spec.get(key).is_none());
    let both = spec.entries().chain(lacking).map(|(key, value)| (key.clone(), value.clone()));
    marked_like(other, both.collect())
}

/// `value`, sensitive also wherever `model` is.
pub(crate) fn marked_like(model: &Value, value: Value) -> Value {
    match (model, &value) {
        _ if !model.has_sensitive() => value,
        (Value::Map(models), Value::Map(entries)) => (entries.iter())
            .map(|(key, entry)| match models.get(key) {
                Some(model) => (key.clone(), marked_like(model, entry.clone())),
                None => (key.clone(), entry.clone()),
            })
            .collect(),
        // Positions mean nothing in a list that has changed.
        (Value::List(models), Value::List(items)) if model.same(&value) => {
            let items =
                models.iter().zip(items.iter()).map(|(m, item)| marked_like(m, item.clone()));
            Value::List(Arc::new(items.collect()))
        }
        _ => value.sensitive(),
    }
}

/// `attributes`, sensitive also wherever they come from a sensitive part of `spec`.
pub(crate) fn mark_attributes(info: &KindInfo, spec: &Value, attributes: &Value) -> Value {
    if !spec.has_sensitive() && !info.attributes.iter().any(|attribute| attribute.sensitive) {
        return attributes.clone();
    }
    let marked = |name: &str, value: &Value| match info
        .attributes
        .iter()
        .find(|attribute| attribute.name == name)
    {
        Some(attribute) => mark_attribute(attribute, spec, value.clone()),
        None => value.clone().sensitive_if(spec.has_sensitive()),
    };
    attributes.entries().map(|(name, value)| (name.clone(), marked(name, value))).collect()
}

fn mark_attribute(attribute: &AttributeInfo, spec: &Value, value: Value) -> Value {
    match repeated_field(attribute, spec) {
        _ if is_wholly_sensitive(attribute, spec) => value.sensitive(),
        Some(field) => marked_like(&field, value),
        // A server may take its ID for an item from a sensitive field.
        None => {
            let repeats = value
                .text()
                .is_some_and(|text| spec.sensitive_strings().iter().any(|secret| secret == text));
            value.sensitive_if(repeats)
        }
    }
}

fn is_wholly_sensitive(attribute: &AttributeInfo, spec: &Value) -> bool {
    let mut inputs = attribute.computed_from.iter().filter_map(|field| spec.get(field));
    attribute.sensitive || inputs.any(|input| input.has_sensitive())
}

fn repeated_field(attribute: &AttributeInfo, spec: &Value) -> Option<Value> {
    spec.get(attribute.same_as.as_ref()?)
}

/// The attributes that a resource will have once it is given `spec`. `current` is the spec and the
/// attributes that it has now, if it is to be changed in place.
pub(crate) fn predict(info: &KindInfo, spec: &Value, current: Option<(&Value, &Value)>) -> Value {
    if info.is_family() {
        return Value::Unknown;
    }
    let predicted = |attribute: &AttributeInfo| {
        let kept = current.filter(|(before, _)| {
            attribute.same_as.iter().chain(&attribute.computed_from).all(|field| {
                spec.get(field).unwrap_or_default().same(&before.get(field).unwrap_or_default())
            })
        });
        match kept {
            Some((_, attributes)) => {
                let value = attributes.get(&attribute.name).unwrap_or_default();
                mark_attribute(attribute, spec, value.unmarked())
            }
            None => (repeated_field(attribute, spec).unwrap_or(Value::Unknown))
                .sensitive_if(is_wholly_sensitive(attribute, spec)),
        }
    };
    let attributes =
        info.attributes.iter().map(|one| (one.name.as_str().into(), predicted(one))).collect();
    match current {
        Some((_, before)) => still_hidden(info, before, &attributes),
        None => attributes,
    }
}
