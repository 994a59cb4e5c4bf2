//! The services on offer: those that ship, and an operator's own.

mod file;
mod terms;

use std::{collections::BTreeMap, fs, path::Path};

use keelson_access::quota::Quota;
use keelson_model::{
    Code, Fault, Problem, name,
    page::Page,
    service::{Lifecycle, Service},
};
use keelson_store::{Result, paging::Paging};

use self::file::ServiceFile;
pub(crate) use self::terms::{Instance, Terms};
use crate::{delegation::refuse_if_any, entitlements::QUOTAS};

/// A service that ships with Keelson.
#[derive(Clone, Copy)]
pub struct Shipped {
    /// The text of its file.
    pub file: &'static str,
    /// What it lets plans limit.
    pub quotas: &'static [Quota],
}

impl Shipped {
    /// A database of one's own.
    pub const POSTGRES: Self =
        Self { file: include_str!("../../catalog/postgres.yaml"), quotas: &[] };
}

/// Every service, and all that their plans can limit.
pub struct Catalog {
    services: BTreeMap<String, ServiceFile>,
    quotas: Vec<Quota>,
}

impl Catalog {
    /// The `shipped` services, and those in `folder`, which replace any of the same name. The error
    /// has a line for each fault in each file.
    pub fn load(shipped: &[Shipped], folder: Option<&Path>) -> Result<Self, String> {
        let added = shipped.iter().flat_map(|service| service.quotas);
        let quotas = Vec::from_iter(QUOTAS.iter().chain(added).copied());
        let mut complaints = Vec::new();
        let mut read = |label: &str, bytes: &[u8]| {
            let complain = |fault: &Fault| format!("{label}: {fault}");
            let read = ServiceFile::read(bytes, &quotas);
            read.map_err(|faults| complaints.extend(faults.iter().map(complain))).ok()
        };
        let shipped =
            shipped.iter().filter_map(|service| read("built in", service.file.as_bytes()));
        let mut services: BTreeMap<_, _> = shipped.map(|file| (file.name.clone(), file)).collect();

        let (mut sources, mut clashes) = (BTreeMap::new(), Vec::new());
        for (label, bytes) in folder.map(files_in).transpose()?.unwrap_or_default() {
            let Some(file) = read(&label, &bytes) else { continue };
            if let Some(first) = sources.insert(file.name.clone(), label.clone()) {
                clashes.push(format!("{label}: {first} also defines `{}`; keep one", file.name));
            }
            services.insert(file.name.clone(), file);
        }
        complaints.extend(clashes);
        if complaints.is_empty() {
            Ok(Self { services, quotas })
        } else {
            Err(complaints.join("\n"))
        }
    }

    pub(crate) fn quota(&self, name: &str) -> Option<&Quota> {
        self.quotas.iter().find(|quota| quota.name == name)
    }

    fn unknown(&self, service: &str) -> String {
        name::unknown("service", service, self.services.keys().map(String::as_str))
    }

    /// One service.
    pub fn get(&self, service: &str) -> Result<Service> {
        let unknown = || Problem::new(Code::NotFound, self.unknown(service));
        Ok(self.services.get(service).ok_or_else(unknown)?.shown())
    }

    /// The services, by name.
    pub fn list(&self, paging: &Paging) -> Page<Service> {
        let after =
            |file: &&ServiceFile| paging.cursor.as_ref().is_none_or(|last| file.name > *last);
        let services = self.services.values().filter(after).map(ServiceFile::shown);
        paging.page(services.collect(), |service| service.name.clone())
    }

    pub(crate) fn lifecycle(&self, service: &str) -> Lifecycle {
        self.services.get(service).map_or(Lifecycle::Retired, |file| file.lifecycle)
    }

    /// What a plan of a service gives today; its first plan's if none is named.
    pub(crate) fn terms(&self, service: &str, plan: Option<&str>) -> Result<Terms> {
        let file = self.services.get(service);
        let file = file.ok_or_else(|| Problem::fault("/service", self.unknown(service)))?;
        let found = file.plans.iter().find(|known| plan.is_none_or(|plan| known.name == plan));
        let known = file.plans.iter().map(|plan| plan.name.as_str());
        let unknown = || Problem::fault("/plan", name::unknown("plan", plan.unwrap_or(""), known));
        Ok(file.terms(found.ok_or_else(unknown)?))
    }

    /// Checks the field `service_scope`.
    pub(crate) fn check_service_scope(&self, services: &[String]) -> Result<()> {
        let unknown =
            services.iter().enumerate().filter(|(_, name)| !self.services.contains_key(*name));
        let fault = |(index, name): (usize, &String)| {
            Fault::new(format!("/service_scope/{index}"), self.unknown(name))
        };
        refuse_if_any(unknown.map(fault).collect())
    }
}

/// The YAML and JSON files in `folder`, in order of name.
fn files_in(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, String> {
    let unreadable = |path: &Path, error| format!("cannot read {}: {error}", path.display());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, error))? {
        let entry = entry.map_err(|error| unreadable(folder, error))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        // Editors, macOS and Kubernetes all keep files of their own behind a dot.
        let is_service = [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
        if is_service && !name.starts_with('.') {
            let bytes = fs::read(&path).map_err(|error| unreadable(&path, error))?;
            files.push((path.display().to_string(), bytes));
        }
    }
    files.sort();
    Ok(files)
}
