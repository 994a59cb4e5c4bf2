//! The interface that every connection type implements.

use std::collections::HashSet;

use async_trait::async_trait;
use keelson_model::{
    Fault, Timestamp,
    connection::Sharing,
    secret::{self, REDACTED},
};
use serde_json::{Value, json};
use url::Host;

use crate::{Clients, Endpoint, ProviderError, series::Sample};

/// What can be said about a connection's config without using it.
pub trait ConnectionType: Send + Sync {
    /// Its name, such as `postgres`.
    fn name(&self) -> &'static str;

    /// The faults of a config whose secret references are still in place, with pointers into it.
    fn check(&self, config: &Value) -> Vec<Fault>;

    /// The config as replies show it: credentials hidden, secret references kept.
    fn redact(&self, config: &Value) -> Value;

    /// The texts to scrub from errors, given a config whose secrets are resolved.
    fn credentials(&self, resolved: &Value) -> Vec<String>;

    /// The outside system's address, spelled the same for every connection to it. An address is
    /// never a secret reference, so the config may be resolved or not.
    fn realm(&self, config: &Value) -> String;

    /// The faults of `sharing`, with pointers into it.
    fn check_sharing(&self, _sharing: &Sharing) -> Vec<Fault> {
        let message = format!("a connection of type `{}` cannot be shared", self.name());
        vec![Fault::new("", message)]
    }

    /// Whether it runs a plugin, which is code that only an operator may choose.
    fn runs_plugin(&self) -> bool {
        false
    }

    /// How to send it series, if every connection of this type gets its account's at each tick.
    fn sink(&self) -> Option<&dyn SeriesSink> {
        None
    }
}

/// The half of a connection type that takes metric series.
#[async_trait]
pub trait SeriesSink: Send + Sync {
    /// Sends `samples` as the values at `at`. The caller sets a time limit.
    async fn push(
        &self,
        to: (&Clients, &Endpoint),
        samples: Vec<Sample>,
        at: Timestamp,
    ) -> Result<(), ProviderError>;
}

/// The schema of a credential: its text, or `{"secret": NAME}`.
pub(crate) fn credential_schema() -> Value {
    json!({"anyOf": [
        {"type": "string"},
        {
            "type": "object",
            "additionalProperties": false,
            "required": ["secret"],
            "properties": {"secret": {"type": "string", "minLength": 1}},
        },
    ]})
}

/// Hides a credential, unless it only refers to a secret.
pub(crate) fn hide(credential: &mut Value) {
    if secret::reference(credential).is_none() {
        *credential = REDACTED.into();
    }
}

/// `host` as a realm spells it.
pub(crate) fn realm_host(host: &Host) -> String {
    match host {
        Host::Ipv4(address) if address.is_loopback() => "localhost".into(),
        Host::Ipv6(address) if address.to_canonical().is_loopback() => "localhost".into(),
        _ => host.to_string().trim_end_matches('.').into(),
    }
}

/// The faults of the accounts in `sharing`. `rule` says why a prefix will not do.
pub(crate) fn check_accounts(
    sharing: &Sharing,
    rule: fn(&str) -> Result<(), String>,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut accounts = HashSet::new();
    let mut prefixes = Vec::new();
    for (index, share) in sharing.accounts.iter().enumerate() {
        if !accounts.insert(share.account_id) {
            let message = "this account is listed twice; keep one entry";
            faults.push(Fault::new(format!("/accounts/{index}/account_id"), message));
        }
        match rule(&share.prefix) {
            Ok(()) => prefixes.push((share.prefix.as_str(), index)),
            Err(why) => faults.push(Fault::new(format!("/accounts/{index}/prefix"), why)),
        }
    }
    // Sorted, whatever starts with a prefix comes straight after it.
    prefixes.sort_unstable();
    let mut outer = None;
    for (prefix, index) in prefixes {
        match outer {
            Some(outer) if prefix.starts_with(outer) => faults.push(Fault::new(
                format!("/accounts/{index}/prefix"),
                format!(
                    "`{prefix}` starts with the prefix `{outer}`, so two accounts could claim the \
                     same names; change one of them"
                ),
            )),
            _ => outer = Some(prefix),
        }
    }
    faults
}
