//! What the planner needs to know about resource kinds.

use std::{collections::BTreeMap, sync::Arc};

use keelson_model::{Fault, resource::KindInfo};
use serde_json::{Map, Value};

/// A spec's or a resource's top-level fields, as plain JSON with nothing hidden.
pub type Fields = Map<String, Value>;

/// The pure half of a resource kind.
///
/// Each method gets the spec's top-level fields that are wholly known, with defaults filled in
/// and already checked against the schema. A field that is known only after apply is left out.
pub trait KindRules: Send + Sync {
    /// What the kind declares about itself.
    fn info(&self) -> &KindInfo;

    /// Faults that a schema cannot express, with pointers into the spec. No message may quote a
    /// field other than an identity field, since any other may be sensitive.
    fn check(&self, _spec: &Fields) -> Vec<Fault> {
        Vec::new()
    }

    /// Rewrites fields that have several spellings into the one that reading the resource gives,
    /// such as a set into sorted order.
    fn normalize(&self, _spec: &mut Fields) {}

    /// What the resource claims on its connection's system, in words, such as `role "shop"`.
    /// `external_id` is given once the resource exists. `None` if there is nothing to claim, or
    /// not yet enough to tell.
    fn identity(&self, _spec: &Fields, _external_id: Option<&str>) -> Option<String> {
        None
    }
}

/// The kinds that a definition may use.
#[derive(Clone, Default)]
pub struct Catalog(BTreeMap<String, Arc<dyn KindRules>>);

impl Catalog {
    /// The kind called `name`, or the family that it belongs to.
    pub fn get(&self, name: &str) -> Option<&dyn KindRules> {
        let named = self.0.get(name).filter(|kind| !kind.info().is_family());
        named.or_else(|| self.0.values().find(|kind| kind.info().covers(name))).map(AsRef::as_ref)
    }

    /// Every kind that is not a family, by name.
    pub fn kinds(&self) -> impl Iterator<Item = &KindInfo> + Clone {
        self.0.values().map(|kind| kind.info()).filter(|info| !info.is_family())
    }

    /// The families, whose members are known only to their connections.
    pub fn families(&self) -> impl Iterator<Item = &KindInfo> {
        self.0.values().map(|kind| kind.info()).filter(|info| info.is_family())
    }
}

impl FromIterator<Arc<dyn KindRules>> for Catalog {
    fn from_iter<I: IntoIterator<Item = Arc<dyn KindRules>>>(kinds: I) -> Self {
        Self(kinds.into_iter().map(|kind| (kind.info().name.clone(), kind)).collect())
    }
}
