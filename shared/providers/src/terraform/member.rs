//! Which of a plugin's types a kind's name means.

use keelson_model::name;
use keelson_tfhost::{DataSource, schema::Schemas};

use super::{plugins::Running, record::Recorder};

/// What every kind of the family starts with.
pub(super) const PREFIX: &str = "terraform.";
/// What tells a data source from a resource type of the same name.
const DATA: &str = "data.";

/// One kind of the family.
#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Resource(Recorder<'a>),
    Data(DataSource<'a>),
}

impl<'a> Member<'a> {
    /// The type that `kind` means, or else words that say that there is none.
    pub fn find(running: &'a Running, kind: &str) -> Result<Self, String> {
        let (plugin, version) = (&running.plugin, running.pin.version.as_str());
        let name = kind.strip_prefix(PREFIX).unwrap_or(kind);
        let data = || plugin.data_source(name.strip_prefix(DATA).unwrap_or(name)).map(Self::Data);
        let resource = plugin.resource(name).map(|resource| Recorder { resource, version });
        resource.map(Self::Resource).or_else(data).ok_or_else(|| {
            let schemas = plugin.schemas();
            let resources = schemas.resources.keys().map(|name| format!("{PREFIX}{name}"));
            let data = schemas.data_sources.keys().map(|name| data_kind(schemas, name));
            let known: Vec<_> = resources.chain(data).collect();
            let unknown = name::unknown("kind", kind, known.iter().map(String::as_str));
            format!("for this connection's provider, {unknown}")
        })
    }
}

/// The shortest name for the data source `name`.
pub(super) fn data_kind(schemas: &Schemas, name: &str) -> String {
    let mark = if schemas.resources.contains_key(name) { DATA } else { "" };
    format!("{PREFIX}{mark}{name}")
}
