//! `core.value`.

use keelson_model::resource::{AttributeInfo, KindInfo};
use schemars::JsonSchema;
use serde_json::Value;

use super::Builtin;
use crate::spec;

/// A value kept in state, for other resources and outputs to refer to.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
struct Spec {
    /// Any value.
    input: Value,
    /// Any value. Changing it replaces the resource.
    replace_on: Option<Value>,
}

pub(crate) fn kind() -> Builtin {
    let output = spec::computed("output", "The value of `input`.", &[]);
    let info = KindInfo {
        replace_on: spec::names(&["replace_on"]),
        attributes: vec![AttributeInfo { same_as: Some("input".into()), ..output }],
        ..spec::declare::<Spec>("core.value")
    };
    Builtin::new(info)
}
