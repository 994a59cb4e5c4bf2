//! What a plugin's errors mean to a step.

use keelson_tfhost::Error;
use keelson_tfregistry::FindError;

use crate::ProviderError;

/// For a call that changes nothing. The caller of one that does adds the doubt.
impl From<Error> for ProviderError {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Start(_) => Self::fatal("plugin_start_failed", message),
            Error::Lost(_) => Self::transient("plugin_lost", message),
            Error::Refused(_) => Self::fatal("provider_error", message),
            Error::Protocol(_) => Self::fatal("invalid_response", message),
        }
    }
}

impl From<FindError> for ProviderError {
    fn from(error: FindError) -> Self {
        Self { retryable: error.is_retryable(), ..Self::fatal(error.code(), error.to_string()) }
    }
}
