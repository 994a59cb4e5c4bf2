//! The `core.*` kinds, which live in Keelson's state and touch nothing outside.

pub(crate) mod password;
pub(crate) mod value;

use async_trait::async_trait;
use keelson_model::resource::KindInfo;
use keelson_planner::kind::{Fields, KindRules};

use crate::{Call, Lookup, ProviderError, Remote, ResourceKind};

/// A kind whose resources are nothing but their attributes.
pub(crate) struct Builtin {
    info: KindInfo,
    /// The attributes for a spec, given those that the resource has so far, if it exists.
    attributes: fn(Call<'_>, &Fields, Option<&Fields>) -> Result<Fields, ProviderError>,
}

impl KindRules for Builtin {
    fn info(&self) -> &KindInfo {
        &self.info
    }
}

#[async_trait]
impl ResourceKind for Builtin {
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
        let attributes = (self.attributes)(call, spec, None)?;
        Ok(Remote { external_id: call.resource_id.to_string(), spec: spec.clone(), attributes })
    }

    async fn update(
        &self,
        call: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        let attributes = (self.attributes)(call, spec, Some(&current.attributes))?;
        Ok(Remote { external_id: current.external_id.clone(), spec: spec.clone(), attributes })
    }

    async fn delete(&self, _: Call<'_>, _: &Remote) -> Result<(), ProviderError> {
        Ok(())
    }
}
