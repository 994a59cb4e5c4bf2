//! The connection type `postgres`.

use keelson_model::{Fault, connection::Sharing, name, secret::REDACTED, shape};
use serde_json::{Value, json};
use url::Url;

use super::{
    config::{self, Config},
    names::{self, Rule},
    role,
};
use crate::{
    ConnectionType,
    connection::{check_accounts, credential_schema, hide, realm_host},
};

pub(crate) struct Postgres;

impl ConnectionType for Postgres {
    fn name(&self) -> &'static str {
        "postgres"
    }

    fn check(&self, config: &Value) -> Vec<Fault> {
        let schema = json!({
            "type": "object",
            "additionalProperties": false,
            "required": ["url"],
            "properties": {
                "url": {"type": "string", "maxLength": 8192},
                "password": credential_schema(),
                "ca_certificate": {"type": "string", "maxLength": 524_288},
                "lock_timeout_seconds": {"type": "integer", "minimum": 1, "maximum": 3600},
            },
        });
        let mut faults = shape::check(&schema, config);
        if let (true, Err(message)) = (config["url"].is_string(), Config::parse(config)) {
            faults.push(Fault::new("/url", message));
        }
        if let Some(pem) = config["ca_certificate"].as_str()
            && (!pem.contains("-----BEGIN CERTIFICATE-----") || pem.contains("PRIVATE KEY"))
        {
            let message = "expected the PEM text of certificates, not a path or a key";
            faults.push(Fault::new("/ca_certificate", message));
        }
        faults
    }

    fn redact(&self, config: &Value) -> Value {
        let mut shown = config.clone();
        if let Some(password) = shown.get_mut("password") {
            hide(password);
        }
        if let Some(url) = shown.get_mut("url") {
            *url = redacted_url(config).unwrap_or_else(|| REDACTED.into()).into();
        }
        shown
    }

    fn credentials(&self, resolved: &Value) -> Vec<String> {
        let mut texts = Vec::from_iter(resolved["password"].as_str().map(str::to_owned));
        if let Some(password) = url(resolved).as_ref().and_then(Url::password) {
            texts.push(password.into());
            texts.extend(config::decode(password));
        }
        texts.dedup();
        texts
    }

    fn realm(&self, config: &Value) -> String {
        match Config::parse(config) {
            Ok(config) => format!("postgres://{}:{}", realm_host(&config.host), config.port),
            Err(_) => "postgres://".into(),
        }
    }

    fn check_sharing(&self, sharing: &Sharing) -> Vec<Fault> {
        let mut faults = check_accounts(sharing, check_prefix);
        let lists: [(_, _, Rule); 3] = [
            ("role_attributes", &sharing.role_attributes, role_attribute),
            ("memberships", &sharing.memberships, names::existing_role),
            ("extensions", &sharing.extensions, names::any),
        ];
        for (field, items, rule) in lists {
            for (index, item) in items.iter().enumerate() {
                faults.extend(
                    rule(item).err().map(|why| Fault::new(format!("/{field}/{index}"), why)),
                );
            }
        }
        faults
    }
}

fn url(config: &Value) -> Option<Url> {
    config["url"].as_str()?.parse().ok()
}

/// `None` for a URL that is not valid, in which a password could be anywhere.
fn redacted_url(config: &Value) -> Option<String> {
    Config::parse(config).ok()?;
    let mut url = url(config)?;
    if url.password().is_some() {
        url.set_password(Some(REDACTED)).ok()?;
    }
    Some(url.into())
}

fn role_attribute(word: &str) -> Result<(), String> {
    let known = role::POWERS.map(|(field, _)| field);
    if known.contains(&word) { Ok(()) } else { Err(name::unknown("role attribute", word, known)) }
}

fn check_prefix(prefix: &str) -> Result<(), String> {
    if prefix.is_empty() {
        return Err("a prefix must not be empty".into());
    }
    if prefix.starts_with("pg_") || "pg_".starts_with(prefix) {
        return Err("this prefix covers PostgreSQL's own `pg_` roles; choose another".into());
    }
    names::any(prefix)
}
