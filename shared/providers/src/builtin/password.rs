//! `core.password`.

use async_trait::async_trait;
use keelson_model::resource::{AttributeInfo, KindInfo};
use keelson_planner::kind::{Fields, KindRules};
use rand::distr::{Alphanumeric, SampleString};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Call, Lookup, ProviderError, Remote, ResourceKind, spec};

/// A random password of letters and digits, made once and kept encrypted in state.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// How many characters it has. Changing this makes a new password.
    #[serde(default = "default_length")]
    #[schemars(range(min = 8, max = 1024))]
    length: usize,
}

fn default_length() -> usize {
    32
}

pub(crate) struct Password(KindInfo);

impl Password {
    pub(crate) fn new() -> Self {
        let value =
            spec::computed("value", "The password. A URL can hold it as it is.", &["length"]);
        Self(KindInfo {
            replace_on: spec::names(&["length"]),
            attributes: vec![AttributeInfo { sensitive: true, ..value }],
            ..spec::declare::<Spec>("core.password")
        })
    }
}

impl KindRules for Password {
    fn info(&self) -> &KindInfo {
        &self.0
    }
}

#[async_trait]
impl ResourceKind for Password {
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
        let Spec { length } = spec::parse(spec)?;
        // The thread's generator is a CSPRNG that the operating system seeds.
        let value = Alphanumeric.sample_string(&mut rand::rng(), length);
        Ok(Remote {
            external_id: call.resource_id.to_string(),
            spec: spec.clone(),
            attributes: spec::fields([("value", value.into())]),
        })
    }

    async fn update(
        &self,
        _: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        Ok(Remote { spec: spec.clone(), ..current.clone() })
    }

    async fn delete(&self, _: Call<'_>, _: &Remote) -> Result<(), ProviderError> {
        Ok(())
    }
}
