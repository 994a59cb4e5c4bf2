//! `core.value`.

use async_trait::async_trait;
use keelson_model::resource::{AttributeInfo, KindInfo};
use keelson_planner::kind::{Fields, KindRules};
use schemars::JsonSchema;
use serde_json::Value;

use crate::{Call, Lookup, ProviderError, Remote, ResourceKind, spec};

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

pub(crate) struct StoredValue(KindInfo);

impl StoredValue {
    pub(crate) fn new() -> Self {
        let output = spec::computed("output", "The value of `input`.", &[]);
        Self(KindInfo {
            replace_on: spec::names(&["replace_on"]),
            attributes: vec![AttributeInfo { same_as: Some("input".into()), ..output }],
            ..spec::declare::<Spec>("core.value")
        })
    }
}

fn stored(external_id: String, spec: &Fields) -> Remote {
    let output = spec.get("input").cloned().unwrap_or_default();
    Remote { external_id, spec: spec.clone(), attributes: spec::fields([("output", output)]) }
}

impl KindRules for StoredValue {
    fn info(&self) -> &KindInfo {
        &self.0
    }
}

#[async_trait]
impl ResourceKind for StoredValue {
    async fn read(&self, _: Call<'_>, known: &Remote) -> Result<Option<Remote>, ProviderError> {
        Ok(Some(known.clone()))
    }

    async fn fetch(
        &self,
        _: Call<'_>,
        _: &str,
        _: &Fields,
    ) -> Result<Option<Remote>, ProviderError> {
        Err(super::not_importable(&self.0))
    }

    async fn look_up(&self, _: Call<'_>, _: &Fields) -> Result<Lookup, ProviderError> {
        Ok(Lookup::Free)
    }

    async fn create(&self, call: Call<'_>, spec: &Fields) -> Result<Remote, ProviderError> {
        Ok(stored(call.resource_id.to_string(), spec))
    }

    async fn update(
        &self,
        _: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        Ok(stored(current.external_id.clone(), spec))
    }

    async fn delete(&self, _: Call<'_>, _: &Remote) -> Result<(), ProviderError> {
        Ok(())
    }
}
