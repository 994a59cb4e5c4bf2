//! `core.password`.

use keelson_model::resource::{AttributeInfo, KindInfo};
use keelson_planner::kind::Fields;
use rand::{
    SeedableRng,
    distr::{Alphanumeric, SampleString},
    rngs::StdRng,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Builtin;
use crate::{ProviderError, Seed, spec};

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

pub(crate) fn kind() -> Builtin {
    let value = spec::computed("value", "The password. A URL can hold it as it is.", &["length"]);
    let info = KindInfo {
        replace_on: spec::names(&["length"]),
        attributes: vec![AttributeInfo { sensitive: true, ..value }],
        ..spec::declare::<Spec>("core.password")
    };
    Builtin { attributes, ..Builtin::new(info) }
}

fn attributes(
    seed: Option<&Seed>,
    spec: &Fields,
    current: Option<&Fields>,
) -> Result<Fields, ProviderError> {
    if let Some(current) = current {
        return Ok(current.clone());
    }
    let Spec { length } = spec::parse(spec)?;
    // Both generators are cryptographic, and the operating system seeds the thread's.
    let mut generator = StdRng::from_seed(seed.copied().unwrap_or_else(rand::random));
    let value = Alphanumeric.sample_string(&mut generator, length);
    Ok(spec::fields([("value", value.into())]))
}
