//! Terraform's addresses of modules, objects and provider configurations.

use std::fmt;

use serde_json::Value;

/// A name with its `count` or `for_each` key, if it has one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keyed {
    pub name: String,
    pub key: Option<Value>,
}

impl fmt::Display for Keyed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.key.iter().try_for_each(|key| write!(f, "[{key}]"))
    }
}

/// Such as `module.net["eu"].data.aws_vpc.main[0]`.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub modules: Vec<Keyed>,
    pub is_data: bool,
    pub type_name: String,
    pub own: Keyed,
}

impl Address {
    /// The address without its keys, which is how a dependency is written.
    pub fn block(&self) -> String {
        self.spell(|part| part.name.clone())
    }

    /// Whether the two are in the same instance of each module that they share.
    pub fn is_beside(&self, other: &Self) -> bool {
        let pairs = self.modules.iter().zip(&other.modules);
        pairs.take_while(|(one, other)| one.name == other.name).all(|(one, other)| one == other)
    }

    fn spell(&self, part: impl Fn(&Keyed) -> String) -> String {
        let modules: String = self.modules.iter().map(|m| format!("module.{}.", part(m))).collect();
        let mode = if self.is_data { "data." } else { "" };
        format!("{modules}{mode}{}.{}", self.type_name, part(&self.own))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(Keyed::to_string))
    }
}

/// Reads a path such as `module.a["x"].module.b`.
pub(crate) fn modules(mut text: &str) -> Option<Vec<Keyed>> {
    let mut modules = Vec::new();
    while !text.is_empty() {
        text = text.strip_prefix(if modules.is_empty() { "module." } else { ".module." })?;
        let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
        let mut module = Keyed { name: name.into(), key: None };
        text = rest;
        if let Some(inside) = rest.strip_prefix('[') {
            let (key, rest) = key(inside)?;
            (module.key, text) = (Some(key), rest.strip_prefix(']')?);
        }
        modules.push(module);
    }
    Some(modules)
}

/// The number or quoted string that `text` starts with, and the rest.
fn key(text: &str) -> Option<(Value, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (number, rest) = text.split_at(text.find(']')?);
        return Some((number.parse::<u64>().ok()?.into(), rest));
    };
    let mut escaped = false;
    let end = quoted.find(|c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    })?;
    // HCL has an escape that JSON lacks. A key only ends up in a name, so its spelling will do.
    let key = serde_json::from_str(&text[..end + 2]).unwrap_or_else(|_| quoted[..end].into());
    Some((key, &quoted[end + 1..]))
}

/// One configuration of a provider, which a connection stands in for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Provider {
    /// Such as `registry.opentofu.org/hashicorp/aws`.
    pub source: String,
    /// What it is called: `aws`, `aws.west` or `module.net.aws`.
    pub label: String,
}

impl Provider {
    /// Whether it is a provider's main configuration: in the root module, with no alias.
    pub fn is_main(&self) -> bool {
        !self.label.contains('.')
    }

    /// Whether `source` names this provider, on whichever registry.
    pub fn is(&self, source: &str) -> bool {
        let tail = |source: &str| -> Vec<_> {
            source.trim().rsplit('/').take(2).map(str::to_lowercase).collect()
        };
        tail(source) == tail(&self.source)
    }

    /// Terraform's own provider has no plugin, and manages nothing outside.
    pub(crate) fn is_built_in(&self) -> bool {
        self.source == "terraform.io/builtin/terraform"
    }

    /// Reads such as `module.net.provider["HOST/NAMESPACE/TYPE"].west`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (modules, rest) = text.split_once("provider[\"")?;
        let (source, alias) = rest.split_once("\"]")?;
        let name = source.rsplit('/').next()?;
        Some(Self { source: source.into(), label: format!("{modules}{name}{alias}") })
    }
}
