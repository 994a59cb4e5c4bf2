//! Between a kind's own spec struct and the plain JSON that the planner works with.

use keelson_model::resource::{AttributeInfo, KindInfo};
use keelson_planner::kind::Fields;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::ProviderError;

/// Starts the declaration of the kind whose spec is `S`. Its doc comments become descriptions.
pub(crate) fn declare<S: JsonSchema>(name: &str) -> KindInfo {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<S>().to_value();
    schema["title"] = name.into();
    tidy(&mut schema);
    if let Some(fields) = schema["properties"].as_object_mut() {
        fields.values_mut().for_each(tidy);
    }
    KindInfo {
        name: name.into(),
        description: schema["description"].as_str().unwrap_or_default().into(),
        connection_type: None,
        schema,
        replace_on: Vec::new(),
        secret_fields: Vec::new(),
        identity_fields: Vec::new(),
        attributes: Vec::new(),
    }
}

/// Joins a doc comment's lines, and drops `null`, which the planner reads as left out.
fn tidy(schema: &mut Value) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some([only, null]) = schema["type"].as_array().map(Vec::as_slice)
        && null == "null"
    {
        schema["type"] = only.clone();
    }
}

/// Field names, as [`KindInfo`] lists them.
pub(crate) fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

/// An attribute that repeats the spec field of the same name.
pub(crate) fn repeated(name: &str, description: &str) -> AttributeInfo {
    AttributeInfo { same_as: Some(name.into()), ..computed(name, description, &[]) }
}

/// An attribute that is known only once the resource exists.
pub(crate) fn computed(name: &str, description: &str, from: &[&str]) -> AttributeInfo {
    AttributeInfo {
        name: name.into(),
        description: description.into(),
        computed_from: names(from),
        ..AttributeInfo::default()
    }
}

/// The fields that have a default, with that default.
pub(crate) fn defaults(info: &KindInfo) -> Fields {
    (info.schema["properties"].as_object().into_iter().flatten())
        .filter_map(|(name, field)| Some((name.clone(), field.get("default")?.clone())))
        .collect()
}

/// Reads a whole spec. Serde's own message is dropped, since it may quote a secret.
pub(crate) fn parse<S: DeserializeOwned>(spec: &Fields) -> Result<S, ProviderError> {
    S::deserialize(spec).map_err(|_| misfit())
}

/// The failure of a spec that cannot be read.
pub(crate) fn misfit() -> ProviderError {
    ProviderError::fatal("invalid_spec", "the spec does not fit its kind's schema")
}

/// A text field of a spec that may not be whole yet.
pub(crate) fn text<'a>(spec: &'a Fields, field: &str) -> Option<&'a str> {
    spec.get(field)?.as_str()
}

/// The items of a list of texts in a spec that may not be whole yet.
pub(crate) fn texts<'a>(spec: &'a Fields, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    spec.get(field).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// Whether a flag is there and set.
pub(crate) fn flag(spec: &Fields, field: &str) -> bool {
    spec.get(field) == Some(&Value::Bool(true))
}

/// Fields from name and value pairs.
pub(crate) fn fields<const N: usize>(pairs: [(&str, Value); N]) -> Fields {
    pairs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
