//! The kinds that live in Keelson's state and touch nothing outside.

pub(crate) mod password;
pub(crate) mod value;

use async_trait::async_trait;
use keelson_model::{Fault, resource::KindInfo};
use keelson_planner::kind::{Fields, KindRules};

use crate::{Call, Lookup, ProviderError, Remote, ResourceKind, Seed, lane::LaneKind};

/// The attributes for a spec, given those that the resource has so far, if it exists.
type Attributes = fn(Option<&Seed>, &Fields, Option<&Fields>) -> Result<Fields, ProviderError>;

/// A kind whose resources are nothing but their records.
pub(crate) struct Builtin {
    info: KindInfo,
    /// Those that do more than repeat a field of the spec.
    attributes: Attributes,
    check: fn(&Fields) -> Vec<Fault>,
    lane: Option<&'static dyn LaneKind>,
}

impl Builtin {
    fn new(info: KindInfo) -> Self {
        Self { info, attributes: |_, _, _| Ok(Fields::new()), check: |_| Vec::new(), lane: None }
    }

    /// A kind whose work is all in its lane.
    pub(crate) fn with_lane(
        info: KindInfo,
        check: fn(&Fields) -> Vec<Fault>,
        lane: &'static dyn LaneKind,
    ) -> Self {
        Self { check, lane: Some(lane), ..Self::new(info) }
    }

    fn attributes(
        &self,
        seed: Option<&Seed>,
        spec: &Fields,
        current: Option<&Fields>,
    ) -> Result<Fields, ProviderError> {
        let mut attributes = (self.attributes)(seed, spec, current)?;
        for attribute in &self.info.attributes {
            if let Some(field) = &attribute.same_as {
                let value = spec.get(field).cloned().unwrap_or_default();
                attributes.insert(attribute.name.clone(), value);
            }
        }
        Ok(attributes)
    }
}

impl KindRules for Builtin {
    fn info(&self) -> &KindInfo {
        &self.info
    }

    fn check(&self, spec: &Fields) -> Vec<Fault> {
        (self.check)(spec)
    }
}

#[async_trait]
impl ResourceKind for Builtin {
    fn lane(&self) -> Option<&dyn LaneKind> {
        self.lane
    }

    fn attributes_in_state(
        &self,
        spec: &Fields,
        current: Option<&Fields>,
    ) -> Option<Result<Fields, ProviderError>> {
        Some(self.attributes(None, spec, current))
    }

    async fn read(&self, _: Call<'_>, known: &Remote) -> Result<Option<Remote>, ProviderError> {
        Ok(Some(known.clone()))
    }

    async fn fetch(
        &self,
        _: Call<'_>,
        _: &str,
        _: &Fields,
    ) -> Result<Option<Remote>, ProviderError> {
        let message = format!(
            "a {} exists only in Keelson's state, so there is nothing outside to import; \
             apply the blueprint to make one",
            self.info.name
        );
        Err(ProviderError::fatal("not_importable", message))
    }

    async fn look_up(&self, _: Call<'_>, _: &Fields) -> Result<Lookup, ProviderError> {
        Ok(Lookup::Free)
    }

    async fn create(&self, call: Call<'_>, spec: &Fields) -> Result<Remote, ProviderError> {
        let attributes = self.attributes(call.seed, spec, None)?;
        Ok(Remote {
            external_id: call.resource_id.to_string(),
            spec: spec.clone(),
            attributes,
            memo: None,
        })
    }

    async fn update(
        &self,
        call: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        let attributes = self.attributes(call.seed, spec, Some(&current.attributes))?;
        Ok(Remote {
            external_id: current.external_id.clone(),
            spec: spec.clone(),
            attributes,
            memo: None,
        })
    }

    async fn delete(&self, _: Call<'_>, _: &Remote) -> Result<(), ProviderError> {
        Ok(())
    }
}
