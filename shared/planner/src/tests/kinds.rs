//! Fake kinds, shaped like the real ones.

use std::sync::{Arc, LazyLock};

use keelson_model::{
    Fault,
    resource::{AttributeInfo, KindInfo},
};
use serde_json::{Value as Json, json};

use crate::kind::{Catalog, Fields, KindRules};

struct Fake(KindInfo);

impl KindRules for Fake {
    fn info(&self) -> &KindInfo {
        &self.0
    }

    fn check(&self, spec: &Fields) -> Vec<Fault> {
        let name = spec.get("name").and_then(Json::as_str);
        let reserved = name.filter(|name| name.starts_with("pg_"));
        reserved
            .map(|name| Fault::new("/name", format!("`{name}` is reserved")))
            .into_iter()
            .collect()
    }

    fn normalize(&self, spec: &mut Fields) {
        if let Some(Json::Array(groups)) = spec.get_mut("groups") {
            groups.sort_by_key(Json::to_string);
        }
    }

    fn identity(&self, spec: &Fields, _external_id: Option<&str>) -> Option<String> {
        let fields = self.0.identity_fields.iter().map(|field| spec.get(field)?.as_str());
        let parts = fields.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty())?;
        Some(format!("{} {}", self.0.name, parts.join(".")))
    }
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

fn attribute(name: &str) -> AttributeInfo {
    AttributeInfo { name: name.into(), ..AttributeInfo::default() }
}

fn repeats(name: &str, field: &str) -> AttributeInfo {
    AttributeInfo { same_as: Some(field.into()), ..attribute(name) }
}

/// A kind whose `identity` fields are required and fixed. With any, it takes a connection.
fn kind(name: &str, identity: &[&str], properties: Json) -> KindInfo {
    KindInfo {
        name: name.into(),
        description: format!("A fake {name}."),
        connection_type: identity.first().map(|_| "fake".into()),
        schema: json!({
            "type": "object",
            "additionalProperties": false,
            "required": identity,
            "properties": properties,
        }),
        replace_on: words(identity),
        secret_fields: Vec::new(),
        identity_fields: words(identity),
        attributes: vec![repeats("name", "name"), attribute("id")],
    }
}

pub fn catalog() -> Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(declare);
    CATALOG.clone()
}

fn declare() -> Catalog {
    let text = json!({"type": "string"});
    let optional = json!({"type": ["string", "null"]});
    let role = json!({
        "name": text,
        "login": {"type": "boolean", "default": false},
        "limit": {"type": ["integer", "null"], "maximum": 100},
        "password": optional,
        "groups": {"type": "array", "items": text},
    });
    let reply = AttributeInfo { computed_from: words(&["body"]), ..attribute("reply") };
    let kinds = [
        KindInfo {
            replace_on: words(&["replace_on"]),
            attributes: vec![repeats("output", "input")],
            ..kind("value", &[], json!({"input": true, "replace_on": true}))
        },
        KindInfo {
            replace_on: words(&["length"]),
            attributes: vec![AttributeInfo { sensitive: true, ..attribute("value") }],
            ..kind("password", &[], json!({"length": {"type": "integer", "default": 32}}))
        },
        KindInfo { secret_fields: words(&["password"]), ..kind("role", &["name"], role) },
        KindInfo {
            replace_on: words(&["name", "template"]),
            ..kind(
                "database",
                &["name"],
                json!({"name": text, "owner": optional, "template": optional}),
            )
        },
        kind("schema", &["database", "name"], json!({"database": text, "name": text})),
        KindInfo {
            attributes: vec![attribute("id"), reply],
            ..kind("item", &["path"], json!({"path": text, "body": true}))
        },
    ];
    kinds.into_iter().map(|info| Arc::new(Fake(info)) as Arc<dyn KindRules>).collect()
}
