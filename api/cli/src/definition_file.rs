//! Which blueprint a name or a file stands for, and storing a file as its latest definition.

use std::fmt;
use std::path::PathBuf;

use keelson_client::{Client, Error};
use keelson_model::blueprint::{Blueprint, NewBlueprint, NewRevision};
use keelson_model::name::{self, DEFAULT_NAMESPACE};
use keelson_model::{Code, Fault};
use serde_json::Value;

use crate::failure::Failure;
use crate::source::{Source, is_stdin};

/// A blueprint's full name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub namespace: String,
    pub name: String,
}

impl Address {
    pub fn of(blueprint: &Blueprint) -> Self {
        Self { namespace: blueprint.namespace.clone(), name: blueprint.name.clone() }
    }

    /// Reads `name` or `namespace/name`. `flag` is the value of `--namespace`.
    pub fn parse(text: &str, flag: Option<&str>, fallback: &str) -> Result<Self, Failure> {
        let (namespace, name) = match (text.split_once('/'), flag) {
            (Some((namespace, _)), Some(flag)) if namespace != flag => {
                let message = format!("`{text}` and --namespace {flag} name different namespaces");
                return Err(Failure::usage(message, "Leave out one of them."));
            }
            (Some(both), _) => both,
            (None, _) => (flag.unwrap_or(fallback), text),
        };
        name::check(namespace).and(name::check(name)).map_err(|why| Failure::usage(why, ""))?;
        Ok(Self { namespace: namespace.to_owned(), name: name.to_owned() })
    }

    pub async fn find(&self, client: &Client) -> Result<Option<Blueprint>, Error> {
        client.find_blueprint(&self.namespace, &self.name).await
    }

    pub async fn require(&self, client: &Client) -> Result<Blueprint, Failure> {
        self.find(client).await?.ok_or_else(|| {
            let message = format!("there is no blueprint {}/{}", self.namespace, self.name);
            Failure::not_found(message, "`keelson blueprints` lists those that exist.")
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace != DEFAULT_NAMESPACE {
            write!(f, "{}/", self.namespace)?;
        }
        f.write_str(&self.name)
    }
}

/// The arguments that name a stored blueprint.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Named {
    /// The blueprint, as NAME or NAMESPACE/NAME
    #[arg(value_name = "NAME")]
    name: String,
    /// The blueprint's namespace [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
}

impl Named {
    pub fn address(&self) -> Result<Address, Failure> {
        if [".yaml", ".yml", ".json"].iter().any(|extension| self.name.ends_with(extension)) {
            return Err(Failure::usage(
                format!("this command takes a blueprint's name, and `{}` is a file's", self.name),
                "`keelson blueprints` lists the names.",
            ));
        }
        Address::parse(&self.name, self.namespace.as_deref(), DEFAULT_NAMESPACE)
    }
}

/// The flags that choose which blueprint a file defines.
#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct Naming {
    /// The blueprint's name [default: the file's `name`, or else its file name]
    #[arg(long)]
    name: Option<String>,
    /// The blueprint's namespace [default: the file's `namespace`, or else default]
    #[arg(short, long)]
    namespace: Option<String>,
}

impl Naming {
    pub fn read(&self, path: PathBuf) -> Result<DefinitionFile, Failure> {
        let source = Source::with_modules(&path)?;
        let stem = path.file_stem().filter(|_| !is_stdin(&path)).and_then(|stem| stem.to_str());
        Ok(DefinitionFile { address: self.address(&source, stem)?, source })
    }

    fn address(&self, source: &Source, stem: Option<&str>) -> Result<Address, Failure> {
        let json = source.json()?;
        let declared = |key: &str| {
            let text = match &json[key] {
                Value::Null => return Ok(None),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            let fault = |why| Failure::faults(source, vec![Fault::new(format!("/{key}"), why)]);
            name::check(&text).map_err(fault).map(|()| Some(text))
        };
        let stem = stem.filter(|stem| name::check(stem).is_ok()).map(str::to_owned);
        let name = self.name.clone().or(declared("name")?).or(stem).ok_or_else(|| {
            Failure::usage(
                format!("{} has no `name`, and its file name cannot serve as one", source.name),
                "Add `name:` to the file, or pass --name.",
            )
        })?;
        let namespace = declared("namespace")?;
        let fallback = namespace.as_deref().unwrap_or(DEFAULT_NAMESPACE);
        Address::parse(&name, self.namespace.as_deref(), fallback)
    }
}

/// A file, and the blueprint that it defines.
pub(crate) struct DefinitionFile {
    pub source: Source,
    pub address: Address,
}

impl DefinitionFile {
    /// Returns the blueprint with this file as its latest definition. An unchanged file stores
    /// nothing, since a new revision would make every earlier plan stale.
    pub async fn store(&self, client: &Client) -> Result<Blueprint, Error> {
        let definition = self.source.definition();
        let Some(mut blueprint) = self.address.find(client).await? else {
            let Address { namespace, name } = self.address.clone();
            let new = NewBlueprint { name, namespace: Some(namespace), owner: None, definition };
            return Ok(client.create_blueprint(&new).await?.result);
        };
        let latest = client.revision(blueprint.id, blueprint.definition_revision_id).await?;
        if latest.definition.as_ref() != Some(&definition) {
            let stored = client.create_revision(&blueprint, &NewRevision { definition }).await?;
            blueprint.definition_revision_id = stored.result.id;
            blueprint.record.revision = stored.result.record.revision;
        }
        Ok(blueprint)
    }
}

/// Whether another client created or revised the blueprint between our read and our write.
pub(crate) fn lost_a_race(error: &Error) -> bool {
    error.is(Code::AlreadyExists) || error.is(Code::PreconditionFailed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(name: Option<&str>, namespace: Option<&str>, text: &str, stem: &str) -> String {
        let naming = Naming { name: name.map(Into::into), namespace: namespace.map(Into::into) };
        match naming.address(&Source::from_flag("f", text), Some(stem)) {
            Ok(address) => address.to_string(),
            Err(failure) => failure.problem.message,
        }
    }

    #[test]
    fn flags_come_before_the_file_and_the_file_before_its_name() {
        let named = "name: shop\nnamespace: web";
        assert_eq!(address(None, None, "resources: {}", "stem"), "stem");
        assert_eq!(address(None, None, "name: 2027", "stem"), "2027");
        assert_eq!(address(None, None, named, "stem"), "web/shop");
        assert_eq!(address(Some("x"), None, named, "stem"), "web/x");
        assert_eq!(address(Some("pr/x"), None, named, "stem"), "pr/x");
        assert_eq!(address(None, Some("pr"), named, "stem"), "pr/shop");
    }

    #[test]
    fn a_doubtful_name_is_refused_rather_than_guessed() {
        assert_eq!(
            address(Some("a/x"), Some("b"), "{}", "stem"),
            "`a/x` and --namespace b name different namespaces"
        );
        assert_eq!(
            address(None, None, "{}", "My Shop"),
            "f has no `name`, and its file name cannot serve as one"
        );
    }
}
