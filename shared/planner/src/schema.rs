//! A JSON Schema for blueprint files, from which editors offer completion.

use keelson_model::resource::KindInfo;
use serde_json::{Map, Value as Json, json};

use crate::{
    field_schema::FieldSchema,
    kind::Catalog,
    limits::{DEFAULT_TIMEOUT_SECONDS, LONGEST_TIMEOUT_SECONDS, NAME_CHARS},
    variable::Type,
};

/// The schema, in draft 7, of a blueprint file that uses the kinds of `catalog`.
pub fn blueprint_schema(catalog: &Catalog) -> Json {
    let name = |description: &str| json!({"description": description, "type": "string", "pattern": "^[a-z0-9][a-z0-9_-]{0,62}$"});
    let named = |description: &str, entry: Json| {
        json!({
            "description": description,
            "type": ["object", "null"],
            "propertyNames": {"pattern": "^[A-Za-z0-9_][A-Za-z0-9_-]*$", "maxLength": NAME_CHARS},
            "additionalProperties": entry,
        })
    };
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Keelson blueprint",
        "type": "object",
        "required": ["resources"],
        "properties": {
            "name": name("The blueprint's name."),
            "namespace": name("The blueprint's namespace."),
            "description": {"description": "What the blueprint is for.", "type": "string"},
            "repair_drift": {"description": "Whether drift is repaired while it is live.", "type": "boolean"},
            "variables": named("The values that a plan can be given.", variable()),
            "resources": named("What to manage, by logical name.", resource(catalog)),
            "outputs": named("The values to keep in state after an apply.", json!({})),
        },
        "patternProperties": {"^x-": {"description": "Ignored. A home for anchors."}},
        "additionalProperties": false,
        "definitions": {
            "reference": {"type": "string", "pattern": "\\$\\{.+\\}"},
            "secret": {
                "type": "object",
                "required": ["secret"],
                "properties": {"secret": name("The name or ID of a stored secret.")},
                "additionalProperties": false,
            },
        },
    })
}

fn reference() -> Json {
    json!({"$ref": "#/definitions/reference"})
}

fn secret() -> Json {
    json!({"$ref": "#/definitions/secret"})
}

fn variable() -> Json {
    json!({
        "type": ["object", "null"],
        "properties": {
            "type": {"description": "What values are converted to.", "enum": Type::NAMES.map(|(name, _)| name)},
            "default": {"description": "The value if a plan gives none."},
            "description": {"description": "What the variable is for.", "type": "string"},
            "sensitive": {"description": "Whether to hide it, and all built from it.", "type": "boolean"},
        },
        "additionalProperties": false,
    })
}

fn resource(catalog: &Catalog) -> Json {
    let list = |description: &str| json!({"description": description, "type": "array", "items": {"type": "string"}});
    let mut resource = json!({
        "type": "object",
        "required": ["kind"],
        "properties": {
            "kind": {
                "description": "What sort of resource this is.",
                "enum": catalog.kinds().map(|info| &info.name).collect::<Vec<_>>(),
                "enumDescriptions": catalog.kinds().map(|info| &info.description).collect::<Vec<_>>(),
            },
            "connection": {"description": "The connection that reaches it.", "type": "string"},
            "spec": {"description": "What it should be. The fields depend on the kind."},
            "for_each": {
                "description": "A list or a map. Each item gives one instance.",
                "anyOf": [{"type": ["array", "object"]}, reference()],
            },
            "depends_on": list("Resources to make first, beside those that it refers to."),
            "protect": {"description": "Whether to block deleting or replacing it.", "type": "boolean"},
            "ignore_changes": list("Spec fields, or dotted paths, to leave as they are found."),
            "timeout_seconds": {
                "description": "How long one call about it may take.",
                "type": "integer",
                "minimum": 1,
                "maximum": LONGEST_TIMEOUT_SECONDS,
                "default": DEFAULT_TIMEOUT_SECONDS,
            },
        },
        "additionalProperties": false,
    });
    let members = |family: &KindInfo| {
        let prefix = family.name.trim_end_matches('*').replace('.', r"\.");
        json!({"description": family.description, "type": "string", "pattern": format!("^{prefix}.")})
    };
    let mut choices: Vec<_> = catalog.families().map(members).collect();
    if !choices.is_empty() {
        choices.insert(0, resource["properties"]["kind"].take());
        resource["properties"]["kind"] = json!({"anyOf": choices});
    }
    let kinds: Vec<_> = catalog.kinds().map(kind).collect();
    if !kinds.is_empty() {
        resource["allOf"] = kinds.into();
    }
    resource
}

fn kind(info: &KindInfo) -> Json {
    let mut spec = info.schema.as_object().cloned().unwrap_or_default();
    spec.shift_remove("$schema");
    for (name, field) in children(&mut spec, "properties") {
        *field = if info.secret_fields.contains(name) {
            described(field, vec![secret(), reference()])
        } else {
            widened(field, !info.identity_fields.contains(name))
        };
    }
    let mut required = Vec::new();
    let mut whole = vec![Json::Object(spec), reference()];
    match info.schema["required"].as_array() {
        Some(fields) if !fields.is_empty() => required.push("spec"),
        _ => whole.push(json!({"type": "null"})),
    }
    let mut properties = json!({"spec": {"anyOf": whole}});
    match info.connection_type {
        Some(_) => required.push("connection"),
        None => properties["connection"] = false.into(),
    }
    json!({
        "if": {"required": ["kind"], "properties": {"kind": {"const": info.name}}},
        "then": {"required": required, "properties": properties},
    })
}

/// `schema`, also admitting at every depth what the language lets stand for a value.
fn widened(schema: &Json, secrets: bool) -> Json {
    let field = FieldSchema::new(schema);
    if field.is_any() {
        return schema.clone();
    }
    let mut choices = vec![widened_inside(schema, secrets), reference()];
    if field.admits("string") && ["enum", "oneOf", "const"].iter().all(|k| schema.get(k).is_none())
    {
        choices.push(json!({"type": ["number", "boolean"]}));
        choices.extend(secrets.then(secret));
    }
    described(schema, choices)
}

fn widened_inside(schema: &Json, secrets: bool) -> Json {
    let Some(mut schema) = schema.as_object().cloned() else { return schema.clone() };
    // Formats such as `uint32` are not part of the draft, and editors warn about them.
    schema.shift_remove("format");
    for (_, field) in children(&mut schema, "properties") {
        *field = widened(field, secrets);
    }
    for (keyword, value) in &mut schema {
        match (keyword.as_str(), value) {
            ("items" | "additionalProperties", inner) => *inner = widened(inner, secrets),
            ("anyOf" | "oneOf", Json::Array(branches)) => {
                branches.iter_mut().for_each(|branch| *branch = widened_inside(branch, secrets));
            }
            _ => {}
        }
    }
    schema.into()
}

fn children<'a>(
    schema: &'a mut Map<String, Json>,
    keyword: &str,
) -> impl Iterator<Item = (&'a String, &'a mut Json)> {
    schema.get_mut(keyword).and_then(Json::as_object_mut).into_iter().flatten()
}

/// A choice of schemas, with what an editor shows about `original`.
fn described(original: &Json, choices: Vec<Json>) -> Json {
    let mut schema = json!({"anyOf": choices});
    for keyword in ["description", "default"] {
        if let Some(value) = original.get(keyword).filter(|value| !value.is_null()) {
            schema[keyword] = value.clone();
        }
    }
    schema
}
