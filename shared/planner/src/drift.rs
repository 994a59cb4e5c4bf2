//! Whether a resource is still as it was last applied.

use serde::{Deserialize, Serialize};

use crate::{
    ignore::Ignored,
    kind::Catalog,
    plan::{decide, diff},
    state::{Mapped, Observation},
};

/// What may change about one resource without being drift: its `ignore_changes`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance(pub(crate) Ignored);

impl Tolerance {
    /// How the resource has drifted, as a plan would find, in words that show no value.
    pub fn drift(&self, catalog: &Catalog, prior: &Mapped, seen: &Observation) -> Option<String> {
        let Some(current) = decide::observed(catalog, prior, Some(seen)) else {
            return Some("it was deleted outside Keelson".into());
        };
        let fields = fields(&self.0, prior, &current);
        let fields: Vec<_> = fields.iter().map(String::as_str).collect();
        (!fields.is_empty()).then(|| format!("{} changed outside Keelson", diff::listed(&fields)))
    }
}

/// The spec fields in which `current` has moved away from `prior`.
pub(crate) fn fields(ignored: &Ignored, prior: &Mapped, current: &Mapped) -> Vec<String> {
    let as_applied = ignored.keep(&prior.spec, &current.spec);
    diff::changed_fields(&as_applied, &current.spec).into_iter().map(str::to_owned).collect()
}
