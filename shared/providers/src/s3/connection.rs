//! The connection type `s3`: an endpoint, a region and an access key.

use keelson_model::{Fault, connection::Sharing, secret::REDACTED, shape};
use keelson_outbound::{Dialer, Url, check_url};
use keelson_s3::{Bucket, Store, names};
use serde_json::{Value, json};
use url::{Host, Origin};

use crate::{
    ConnectionType, Endpoint, ProviderError,
    connection::{check_accounts, credential_schema, hide, realm_host},
};

/// The connection type's name.
pub const TYPE: &str = "s3";
const DEFAULT_REGION: &str = "us-east-1";
const SECRETS: [&str; 2] = ["secret_access_key", "session_token"];

pub(crate) struct S3;

impl ConnectionType for S3 {
    fn name(&self) -> &'static str {
        TYPE
    }

    fn check(&self, config: &Value) -> Vec<Fault> {
        let schema = json!({
            "type": "object",
            "additionalProperties": false,
            "required": ["endpoint", "access_key_id", "secret_access_key"],
            "properties": {
                "endpoint": {"type": "string"},
                "region": {"type": "string", "minLength": 1, "maxLength": 64},
                "path_style": {"type": "boolean"},
                "access_key_id": credential_schema(),
                "secret_access_key": credential_schema(),
                "session_token": credential_schema(),
                "role_arn": {"type": "string", "minLength": 20, "maxLength": 2048},
            },
        });
        let mut faults = shape::check(&schema, config);
        match url(config) {
            Err(why) if config["endpoint"].is_string() => faults.push(Fault::new("/endpoint", why)),
            Ok(url)
                if config["path_style"] == false
                    && !matches!(url.host(), Some(Host::Domain(_))) =>
            {
                faults.push(Fault::new("/path_style", "must be true for an IP address"));
            }
            _ => {}
        }
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if config["region"].as_str().is_some_and(|region| !region.bytes().all(plain)) {
            faults.push(Fault::new("/region", "expected a region's code, such as eu-west-1"));
        }
        for field in ["access_key_id"].into_iter().chain(SECRETS) {
            if text(config, field).is_some_and(str::is_empty) {
                faults.push(Fault::new(format!("/{field}"), "must not be empty"));
            }
        }
        faults
    }

    fn redact(&self, config: &Value) -> Value {
        let mut shown = config.clone();
        if let (Some(endpoint), Err(_)) = (shown.get_mut("endpoint"), url(config)) {
            *endpoint = REDACTED.into();
        }
        for field in SECRETS {
            shown.get_mut(field).into_iter().for_each(hide);
        }
        shown
    }

    fn credentials(&self, resolved: &Value) -> Vec<String> {
        SECRETS.iter().filter_map(|field| text(resolved, field)).map(String::from).collect()
    }

    fn realm(&self, config: &Value) -> String {
        match url(config).map(|url| url.origin()) {
            Ok(Origin::Tuple(_, host, port)) => format!("s3://{}:{port}", realm_host(&host)),
            _ => "s3://".into(),
        }
    }

    fn check_sharing(&self, sharing: &Sharing) -> Vec<Fault> {
        let mut faults = check_accounts(sharing, |prefix| match names::can_start_bucket(prefix) {
            true if prefix.len() < 63 => Ok(()),
            _ => Err("a prefix must be the start of a bucket's name, such as `billing-`".into()),
        });
        let lists = [
            ("/role_attributes", &sharing.role_attributes),
            ("/memberships", &sharing.memberships),
            ("/extensions", &sharing.extensions),
        ];
        for (pointer, _) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            faults.push(Fault::new(pointer, "applies only to `postgres` connections; remove it"));
        }
        faults
    }
}

/// The way to the bucket `name`, if the user of this `s3` connection may touch it.
pub fn bucket(dialer: &Dialer, endpoint: &Endpoint, name: &str) -> Result<Bucket, ProviderError> {
    if let Some(limits) = endpoint.confinement.as_ref().filter(|it| !name.starts_with(&it.prefix)) {
        let message = format!(
            "on this shared connection your buckets must start with `{}`, and `{name}` does not",
            limits.prefix
        );
        return Err(ProviderError::fatal("not_permitted", message));
    }
    let config = &endpoint.config;
    let store = Store {
        endpoint: url(config).map_err(|why| ProviderError::fatal("invalid_connection", why))?,
        region: text(config, "region").unwrap_or(DEFAULT_REGION).into(),
        path_style: config["path_style"] != false,
        access_key_id: text(config, "access_key_id").unwrap_or_default().into(),
        secret_access_key: text(config, "secret_access_key").unwrap_or_default().into(),
        session_token: text(config, "session_token").map(String::from),
    };
    Ok(Bucket::new(dialer, store, name)?)
}

/// Trimmed, because a secret that was read from a file often ends in a line break.
fn text<'a>(config: &'a Value, field: &str) -> Option<&'a str> {
    config[field].as_str().map(str::trim)
}

fn url(config: &Value) -> Result<Url, String> {
    let url = check_url(config["endpoint"].as_str().unwrap_or_default())?;
    if url.as_str() != format!("{}/", url.origin().ascii_serialization()) {
        return Err("give only the scheme, host and port, with no bucket or credentials, as in \
                    https://s3.eu-west-1.amazonaws.com"
            .into());
    }
    Ok(url)
}

impl From<keelson_s3::Error> for ProviderError {
    fn from(error: keelson_s3::Error) -> Self {
        let failure = Self {
            retryable: error.is_retryable(),
            retry_after: error.retry_after(),
            in_doubt: error.in_doubt(),
            ..Self::fatal(error.code(), error.to_string())
        };
        (failure.advise("wrong_region", "correct the connection's `region` and `endpoint`"))
            .advise("authentication_failed", "check the connection's access key")
            .advise("permission_denied", "the key lacks a right, or the bucket is somebody else's")
    }
}
