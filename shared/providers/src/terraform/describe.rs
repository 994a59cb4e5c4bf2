//! A plugin's schemas as `/v1/resource-kinds` shows them. Planning uses the plugin's own.

use keelson_model::resource::{AttributeInfo, KindInfo};
use keelson_tfhost::schema::{Block, Field, Nesting, Schemas};
use keelson_tfplugin::Type;
use serde_json::{Value as Json, json};

use super::{
    connection,
    member::{PREFIX, data_kind},
};

/// A kind for each resource type and data source.
pub(super) fn kinds(schemas: &Schemas) -> Vec<KindInfo> {
    let resources = (schemas.resources.iter())
        .map(|(name, schema)| kind(format!("{PREFIX}{name}"), "A resource type", &schema.block));
    let data = (schemas.data_sources.iter())
        .map(|(name, schema)| kind(data_kind(schemas, name), "A data source", &schema.block));
    resources.chain(data).collect()
}

fn kind(name: String, what: &str, block: &Block) -> KindInfo {
    let mut schema = object(block);
    schema["title"] = name.as_str().into();
    let attribute = |(name, field): (&String, &Field)| AttributeInfo {
        name: name.clone(),
        description: field.description.clone(),
        sensitive: field.sensitive,
        ..AttributeInfo::default()
    };
    let mut secret_fields: Vec<_> =
        block.sensitive_paths().into_iter().filter_map(|path| path.into_iter().next()).collect();
    secret_fields.dedup();
    secret_fields.retain(|name| block.fields[name].settable);
    KindInfo {
        name,
        description: format!("{what} of a Terraform provider. {}", block.description).trim().into(),
        connection_type: Some(connection::NAME.into()),
        schema,
        replace_on: Vec::new(),
        secret_fields,
        identity_fields: Vec::new(),
        attributes: block.fields.iter().map(attribute).collect(),
    }
}

fn object(block: &Block) -> Json {
    let settable = || block.fields.iter().filter(|(_, field)| field.settable);
    let required = settable().filter(|(_, field)| field.required).map(|(name, _)| name.as_str());
    json!({
        "type": "object",
        "properties": Json::from_iter(settable().map(|(name, one)| (name, field(one)))),
        "required": Json::from_iter(required),
        "additionalProperties": false,
    })
}

fn field(field: &Field) -> Json {
    let mut schema = match &field.nested {
        None => typed(&field.of),
        Some(nested) => match (nested.nesting, object(&nested.block)) {
            (Nesting::List | Nesting::Set, each) => {
                let mut list = json!({"type": "array", "items": each, "minItems": nested.least});
                nested.most.inspect(|most| list["maxItems"] = (*most).into());
                list
            }
            (Nesting::Map, each) => json!({"type": "object", "additionalProperties": each}),
            (_, only) => only,
        },
    };
    schema["description"] = field.description.as_str().into();
    for (keyword, holds) in [("x-sensitive", field.sensitive), ("x-computed", field.computed)] {
        if holds {
            schema[keyword] = true.into();
        }
    }
    schema
}

fn typed(of: &Type) -> Json {
    match of {
        Type::String => json!({"type": "string"}),
        Type::Number => json!({"type": "number"}),
        Type::Bool => json!({"type": "boolean"}),
        Type::Dynamic => json!({}),
        Type::List(each) | Type::Set(each) => json!({"type": "array", "items": typed(each)}),
        Type::Map(each) => json!({"type": "object", "additionalProperties": typed(each)}),
        Type::Tuple(all) => {
            json!({"type": "array", "prefixItems": Json::from_iter(all.iter().map(typed))})
        }
        Type::Object(all) => json!({
            "type": "object",
            "properties": Json::from_iter(all.iter().map(|(name, of)| (name, typed(of)))),
            "additionalProperties": false,
        }),
    }
}
