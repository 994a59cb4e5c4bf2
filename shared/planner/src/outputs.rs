//! A blueprint's outputs, waiting for the apply to end.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Value, limits::Budget, template::Template};

/// Outputs that can be evaluated against state. Serialized, they may hold sensitive values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outputs(pub(crate) IndexMap<Arc<str>, Template>);

impl Outputs {
    /// The logical names whose attributes [`evaluate`](Self::evaluate) asks for.
    pub fn needs(&self) -> BTreeSet<&str> {
        let references = self.0.values().flat_map(Template::resource_references);
        references.map(|(_, reference)| &*reference.root).collect()
    }

    /// The outputs, given the attributes of each resource in state. One that refers to something
    /// missing, as after a failed apply, is left out.
    pub fn evaluate<'a>(
        &self,
        attributes: impl Fn(&str) -> Option<&'a Value>,
    ) -> BTreeMap<String, Value> {
        let mut budget = Budget::default();
        let mut values = BTreeMap::new();
        for (key, template) in &self.0 {
            if budget.is_spent() {
                break;
            }
            if let Ok(value) = template.finish(&mut budget, &attributes) {
                values.insert(key.to_string(), value);
            }
        }
        values
    }
}
