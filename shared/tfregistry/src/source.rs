//! Provider source addresses.

use std::{fmt, str::FromStr};

use keelson_outbound::Url;
use serde::{Deserialize, Serialize};

/// What a source without a host may mean, in order. Downloads come from the first.
const DEFAULT_HOSTS: [&str; 2] = ["registry.opentofu.org", "registry.terraform.io"];

/// `namespace/type` or `host/namespace/type`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Source {
    host: Option<String>,
    namespace: String,
    name: String,
}

impl Source {
    /// The registry's host with its port, if the source names one.
    pub fn host(&self) -> Option<&str> {
        self.host.as_deref()
    }

    /// The publisher, such as `hashicorp`.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The provider's type, such as `random`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The full addresses that this may stand for.
    pub(crate) fn candidates(&self) -> Vec<Self> {
        match self.host {
            Some(_) => vec![self.clone()],
            None => DEFAULT_HOSTS.iter().map(|host| self.clone().or_on(host)).collect(),
        }
    }

    pub(crate) fn on_default_host(self) -> Self {
        self.or_on(DEFAULT_HOSTS[0])
    }

    fn or_on(self, host: &str) -> Self {
        Self { host: self.host.or_else(|| Some(host.into())), ..self }
    }
}

impl FromStr for Source {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let (host, namespace, name) = match text.split('/').collect::<Vec<_>>()[..] {
            [namespace, name] => (None, namespace, name),
            [host, namespace, name] => (Some(parse_host(host)?), namespace, name),
            _ => {
                return Err("write a source as namespace/type or host/namespace/type, such as \
                            hashicorp/random"
                    .into());
            }
        };
        for (what, part) in [("namespace", namespace), ("type", name)] {
            let plain = part.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
            if !plain || part.is_empty() || part.len() > 128 {
                return Err(format!("a source's {what} is 1 to 128 letters, digits, `-` and `_`"));
            }
        }
        if let Some(short) = name.strip_prefix("terraform-provider-") {
            return Err(format!("that is a repository's name; write {namespace}/{short}"));
        }
        Ok(Self { host, namespace: namespace.into(), name: name.into() })
    }
}

/// The host as mirrors spell it. It becomes a folder's name, so it cannot be `..`.
fn parse_host(text: &str) -> Result<String, String> {
    let url = Url::parse(&format!("https://{text}/")).ok().filter(|_| {
        !text.starts_with('.')
            && text.chars().all(|c| c.is_alphanumeric() || "-.:[]".contains(c))
            && !text.is_empty()
    });
    match url.as_ref().and_then(|url| Some((url.host_str()?, url.port()))) {
        Some((host, Some(port))) => Ok(format!("{host}:{port}")),
        Some((host, None)) => Ok(host.into()),
        None => Err("a source's host is a name and perhaps a port, with no scheme".into()),
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(host) = &self.host {
            write!(f, "{host}/")?;
        }
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

impl TryFrom<String> for Source {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_has_one_spelling() {
        for (text, spelling) in [
            ("HashiCorp/Random", "hashicorp/random"),
            ("Example.com:443/a/b-c", "example.com/a/b-c"),
            ("127.0.0.1:8080/a/b", "127.0.0.1:8080/a/b"),
        ] {
            assert_eq!(text.parse::<Source>().unwrap().to_string(), spelling);
        }
    }

    #[test]
    fn what_is_not_a_source_is_refused_with_the_fix() {
        for (text, fix) in [
            ("random", "hashicorp/random"),
            ("https://example.com/a/b", "host/namespace/type"),
            ("../a/b", "host"),
            ("me@example.com/a/b", "host"),
            ("a/..", "type"),
            ("/b", "namespace"),
            ("acme/terraform-provider-dns", "acme/dns"),
        ] {
            assert!(text.parse::<Source>().unwrap_err().contains(fix), "{text}");
        }
    }
}
