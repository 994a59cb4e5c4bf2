//! Reads a state file of version 4.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::address::{self, Address, Keyed, Provider};

const PULL: &str = "`tofu state pull` or `terraform state pull` prints the state";

/// A state file. It has no `Debug`, since it holds secrets in clear.
pub struct StateFile {
    /// Tells this state from every other, and from its own earlier and later forms.
    pub(crate) edition: String,
    pub(crate) objects: Vec<Object>,
    pub(crate) outputs: BTreeMap<String, Output>,
    /// The addresses of the objects that no plugin manages.
    pub(crate) built_in: Vec<String>,
}

/// One real thing, or one reading of a data source.
pub(crate) struct Object {
    pub address: Address,
    pub provider: Provider,
    pub attributes: Map<String, Value>,
    pub instance: Instance,
}

#[derive(Deserialize)]
struct Document {
    lineage: String,
    serial: u64,
    outputs: Option<BTreeMap<String, Output>>,
    resources: Option<Vec<Resource>>,
}

#[derive(Deserialize)]
pub(crate) struct Output {
    pub value: Value,
    #[serde(default)]
    pub sensitive: bool,
}

#[derive(Deserialize)]
struct Resource {
    #[serde(default)]
    module: String,
    mode: Mode,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    provider: Option<String>,
    instances: Option<Vec<Instance>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Managed,
    Data,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Tainted,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Instance {
    index_key: Option<Value>,
    /// OpenTofu names it here when the provider has a `for_each`.
    provider: Option<String>,
    attributes: Option<Map<String, Value>>,
    pub status: Option<Status>,
    /// Set on an object that has been replaced, and is yet to be deleted.
    pub deposed: Option<String>,
    pub schema_version: i64,
    pub private: String,
    sensitive_attributes: Option<Vec<Vec<Step>>>,
    pub dependencies: Vec<String>,
    pub create_before_destroy: bool,
}

#[derive(Deserialize)]
struct Step {
    value: Value,
}

impl Instance {
    /// The paths that the state calls sensitive. An index is a number, or a string for a map.
    pub fn sensitive_paths(&self) -> Vec<Vec<&Value>> {
        let paths = self.sensitive_attributes.iter().flatten();
        paths
            .map(|steps| steps.iter().map(|step| step.value.get("value").unwrap_or(&step.value)))
            .map(Iterator::collect)
            .collect()
    }
}

impl StateFile {
    /// Reads `text`. The error names the cause and the fix, and never quotes a value.
    pub fn parse(text: &str) -> Result<Self, String> {
        let json: Value = serde_json::from_str(text).map_err(|error| match text.trim() {
            "" => format!("it is empty; {PULL}"),
            _ => format!("it is not JSON ({error}); {PULL}"),
        })?;
        check_version(&json)?;
        let document: Document = serde_path_to_error::deserialize(json).map_err(|error| {
            let cause =
                Some(error.inner().to_string()).filter(|it| it.starts_with("missing field"));
            let cause = cause.unwrap_or_else(|| "an unexpected value".into());
            format!("it is damaged at `{}`: {cause}; {PULL}", error.path())
        })?;

        let mut file = Self {
            edition: format!("{}/{}", document.lineage, document.serial),
            objects: Vec::new(),
            outputs: document.outputs.unwrap_or_default(),
            built_in: Vec::new(),
        };
        for resource in document.resources.unwrap_or_default() {
            file.add(resource)?;
        }
        let mut seen = HashSet::new();
        if let Some(twice) = file.objects.iter().find(|object| !seen.insert(object.label())) {
            return Err(format!("it holds {} twice; {PULL}", twice.label()));
        }
        if file.objects.is_empty() {
            return Err("it holds no resource of any provider; is it the right workspace's?".into());
        }
        Ok(file)
    }

    /// The provider configurations that its objects need.
    pub fn providers(&self) -> BTreeSet<&Provider> {
        self.objects.iter().map(|object| &object.provider).collect()
    }

    fn add(&mut self, resource: Resource) -> Result<(), String> {
        let Resource { module, mode, type_name, name, provider, instances } = resource;
        let modules = address::modules(&module)
            .ok_or_else(|| format!("`{module}` is not a module's address; {PULL}"))?;
        for mut instance in instances.unwrap_or_default() {
            let address = Address {
                modules: modules.clone(),
                is_data: mode == Mode::Data,
                type_name: type_name.clone(),
                own: Keyed { name: name.clone(), key: instance.index_key.take() },
            };
            let too_old = || {
                format!(
                    "{address} is stored as Terraform did before 0.13; run `apply -refresh-only` \
                     with a current Terraform or OpenTofu first"
                )
            };
            let provider = instance.provider.as_ref().or(provider.as_ref());
            let provider = provider.and_then(|text| Provider::parse(text)).ok_or_else(too_old)?;
            if provider.is_built_in() {
                self.built_in.push(address.to_string());
                continue;
            }
            let attributes = instance.attributes.take().ok_or_else(too_old)?;
            self.objects.push(Object { address, provider, attributes, instance });
        }
        Ok(())
    }
}

impl Object {
    /// What Terraform calls it in a plan.
    pub fn label(&self) -> String {
        match &self.instance.deposed {
            Some(key) => format!("{} (deposed object {key})", self.address),
            None => self.address.to_string(),
        }
    }
}

fn check_version(json: &Value) -> Result<(), String> {
    let has = |field| json.get(field).is_some();
    Err(match json["version"].as_u64() {
        _ if has("encrypted_data") => "it is encrypted; in the configuration's folder, with its \
                                       key, `tofu state pull` prints it in clear"
            .into(),
        _ if has("format_version") => format!("it is the output of `show -json`; {PULL}"),
        _ if has("backend") => format!("it only says which backend holds the state; {PULL}"),
        Some(4) => return Ok(()),
        Some(version @ ..4) => format!(
            "it is of version {version}, and only 4 is read; upgrade it by applying with \
             Terraform 0.13 or newer"
        ),
        Some(version) => format!("it is of version {version}, and only 4 is read"),
        None => format!("it is not a state file, since it has no `version` number; {PULL}"),
    })
}
