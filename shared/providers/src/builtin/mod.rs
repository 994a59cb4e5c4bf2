//! The `core.*` kinds, which live in Keelson's state and touch nothing outside.

pub(crate) mod password;
pub(crate) mod value;

use keelson_model::resource::KindInfo;

use crate::ProviderError;

fn not_importable(kind: &KindInfo) -> ProviderError {
    let message = format!(
        "a {} exists only in Keelson's state, so there is nothing outside to import; \
         apply the blueprint to make one",
        kind.name
    );
    ProviderError::fatal("not_importable", message)
}
