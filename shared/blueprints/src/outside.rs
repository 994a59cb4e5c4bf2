//! Calls a resource kind. Every call has a time limit, and every error is scrubbed of secrets.

use std::time::Duration;

use keelson_connections::Opened;
use keelson_engine::Failure;
use keelson_model::{id::ResourceId, secret};
use keelson_planner::{
    Value,
    state::{Mapped, Observation},
};
use keelson_providers::{Call, Clients, ProviderError, Remote, ResourceKind};

/// Hiding shorter parts of a secret would only garble messages.
const SHORTEST_PART: usize = 6;

/// One resource, and the way to it.
pub(crate) struct Outside<'a> {
    pub kind: &'static dyn ResourceKind,
    pub call: Call<'a>,
    connection: Option<&'a Opened>,
    /// The values that the call may send, whose sensitive parts a server may quote back.
    sent: Vec<&'a Value>,
    timeout_seconds: u32,
}

impl<'a> Outside<'a> {
    pub fn kind(name: &str) -> Result<&'static dyn ResourceKind, Failure> {
        keelson_providers::kind(name).ok_or_else(|| {
            let message = format!("this worker does not know the kind `{name}`; upgrade it");
            Failure::retryable("unknown_kind", message, None)
        })
    }

    pub fn new(
        clients: &'a Clients,
        (kind, connection): (&'a str, Option<&'a Opened>),
        resource_id: ResourceId,
        timeout_seconds: u32,
    ) -> Result<Self, Failure> {
        let endpoint = connection.map(|connection| &connection.endpoint);
        Ok(Self {
            kind: Self::kind(kind)?,
            call: Call { kind, clients, endpoint, resource_id, seed: None },
            connection,
            sent: Vec::new(),
            timeout_seconds,
        })
    }

    /// The way to a resource that is in state.
    pub fn of(
        clients: &'a Clients,
        mapped: &'a Mapped,
        connection: Option<&'a Opened>,
    ) -> Result<Self, Failure> {
        let outside = Self::new(
            clients,
            (&mapped.kind, connection),
            mapped.resource_id,
            mapped.timeout_seconds,
        )?;
        Ok(outside.knowing(mapped))
    }

    /// For a call about `mapped`. A plugin is sent its attributes too.
    pub fn knowing(mut self, mapped: &'a Mapped) -> Self {
        self.sent.extend(mapped.memo.is_some().then_some(&mapped.attributes));
        self.sending(&mapped.spec)
    }

    pub fn sending(mut self, spec: &'a Value) -> Self {
        self.sent.push(spec);
        self
    }

    /// Awaits one call of the kind.
    pub async fn ask<T>(
        &self,
        call: impl Future<Output = Result<T, ProviderError>>,
    ) -> Result<T, ProviderError> {
        let seconds = self.timeout_seconds;
        let result = tokio::time::timeout(Duration::from_secs(seconds.into()), call).await;
        let late = || {
            ProviderError::transient("timeout", format!("no answer after {seconds} s")).doubtful()
        };
        let result = result.unwrap_or_else(|_| Err(late()));
        result.map_err(|error| ProviderError { message: self.scrub(&error.message), ..error })
    }

    /// What the kind has said, without the secrets that it was given.
    pub fn scrub(&self, message: &str) -> String {
        let mut secrets: Vec<_> =
            self.sent.iter().flat_map(|value| value.sensitive_strings()).collect();
        // A server may quote only the password out of a URL, or the token out of a header.
        let words = secrets.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        let words: Vec<_> =
            words.filter(|word| word.len() >= SHORTEST_PART).map(String::from).collect();
        secrets.extend(words);
        secrets.extend(self.connection.into_iter().flat_map(|opened| opened.credentials.clone()));
        secret::scrub(message, &secrets)
    }

    /// Reads the resource that state knows as `mapped`.
    pub async fn read(&self, mapped: &Mapped) -> Result<Option<Remote>, ProviderError> {
        let known = Remote {
            external_id: mapped.external_id.clone(),
            spec: mapped.spec.known_fields(),
            attributes: mapped.attributes.known_fields(),
            memo: mapped.memo.clone(),
        };
        self.ask(self.kind.read(self.call, &known)).await
    }

    /// As [`read`](Self::read), in the planner's terms.
    pub async fn observe(&self, mapped: &Mapped) -> Result<Observation, ProviderError> {
        Ok(match self.read(mapped).await? {
            Some(Remote { spec, attributes, memo, .. }) => {
                Observation::Found { spec, attributes, memo }
            }
            None => Observation::Gone,
        })
    }
}

/// What a provider's error means to the engine.
pub(crate) fn failure(error: ProviderError) -> Failure {
    if error.retryable {
        Failure::retryable(error.code, error.message, error.retry_after)
    } else {
        Failure::fatal(error.code, error.message)
    }
}
