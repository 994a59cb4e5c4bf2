//! The connection type `keelson`: this installation, which takes no address and no credential.

use keelson_model::{Fault, shape};
use serde_json::{Value, json};

use crate::ConnectionType;

/// The name of the connection type that leads to Keelson's own routes.
pub const OWN_API: &str = "keelson";

pub(crate) struct Keelson;

impl ConnectionType for Keelson {
    fn name(&self) -> &'static str {
        OWN_API
    }

    fn check(&self, config: &Value) -> Vec<Fault> {
        let empty = json!({"type": "object", "additionalProperties": false, "properties": {}});
        shape::check(&empty, config)
    }

    fn redact(&self, config: &Value) -> Value {
        config.clone()
    }

    fn credentials(&self, _: &Value) -> Vec<String> {
        Vec::new()
    }

    fn realm(&self, _: &Value) -> String {
        "this installation".into()
    }
}
