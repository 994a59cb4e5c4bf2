//! The `terraform` connection: which provider to run, and how to configure it.

use std::sync::LazyLock;

use keelson_model::{Fault, secret, shape};
use keelson_tfregistry::{Constraint, Source};
use serde_json::{Value, json};

use crate::{ConnectionType, connection::hide};

pub(super) const NAME: &str = "terraform";
/// Hiding shorter texts would garble messages. The plugin's sensitive fields are hidden anyway.
const SHORTEST_CREDENTIAL: usize = 12;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["source"],
        "properties": {
            "source": {"type": "string"},
            "version": {"type": ["string", "null"], "maxLength": 200},
            "config": {"type": ["object", "null"]},
        },
    })
});

pub(crate) struct Terraform;

/// The provider and the versions of it that `config` asks for.
pub(super) fn wanted(config: &Value) -> Result<(Source, Constraint), Fault> {
    let text = |field: &str| config[field].as_str().unwrap_or_default();
    let source = text("source").parse().map_err(|why| Fault::new("/source", why))?;
    Ok((source, text("version").parse().map_err(|why| Fault::new("/version", why))?))
}

/// Calls `visit` on each string in `value` that is not a secret's name.
fn each_text(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        _ if secret::reference(value).is_some() => {}
        Value::String(_) => visit(value),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, visit)),
        _ => {}
    }
}

impl ConnectionType for Terraform {
    fn name(&self) -> &'static str {
        NAME
    }

    fn check(&self, config: &Value) -> Vec<Fault> {
        let faults = shape::check(&SCHEMA, config);
        if faults.is_empty() { wanted(config).err().into_iter().collect() } else { faults }
    }

    /// Only the plugin knows which of its settings are credentials, so every text is hidden.
    fn redact(&self, config: &Value) -> Value {
        let mut shown = config.clone();
        if let Some(settings) = shown.get_mut("config") {
            each_text(settings, &mut hide);
        }
        shown
    }

    fn credentials(&self, resolved: &Value) -> Vec<String> {
        let mut texts = Vec::new();
        each_text(&mut resolved["config"].clone(), &mut |text| {
            texts.extend(text.as_str().map(String::from));
        });
        texts.retain(|text| text.len() >= SHORTEST_CREDENTIAL);
        texts
    }

    fn realm(&self, config: &Value) -> String {
        wanted(config).map(|(source, _)| format!("{NAME}:{source}")).unwrap_or_default()
    }

    fn runs_plugin(&self) -> bool {
        true
    }
}
