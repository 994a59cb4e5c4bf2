//! What a request for a plan asks of an expansion, and what the plan keeps of the request.

use keelson_model::{Fault, limits::FAULTS};

use super::Expansion;
use crate::{faults::Speller, kind::Fields, logical_name};

impl Expansion {
    /// Has a plan replace these resources even if nothing about them differs. The name of a
    /// `for_each` block or of a module means all that is in it. Faults point at `/replace/INDEX`.
    pub fn force_replacement(&mut self, names: &[String]) -> Result<(), Vec<Fault>> {
        let (mut faults, mut speller) = (Vec::new(), Speller::default());
        for (index, name) in names.iter().enumerate() {
            let mut found = false;
            for (own, instance) in &mut self.instances {
                let chosen = logical_name::is_within(own, name);
                instance.forced |= chosen;
                found |= chosen;
            }
            if !found && faults.len() < FAULTS {
                let unknown = speller.unknown("resource", name, self.logical_names());
                faults.push(Fault::new(format!("/replace/{index}"), unknown));
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// Those of the `supplied` variables that are not sensitive.
    pub fn plain_variables(&self, supplied: &Fields) -> Fields {
        let declared = &self.definition.contents.variables;
        let is_plain = |name: &str| declared.get(name).is_some_and(|variable| !variable.sensitive);
        let plain = supplied.iter().filter(|(name, _)| is_plain(name));
        plain.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// Each output of another blueprint that is used, as its `namespace/name` and its key.
    pub fn borrowed_outputs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.borrowed.iter().map(|(label, key)| (label.as_str(), key.as_str()))
    }

    /// Why a name that is in state is not wanted.
    pub(crate) fn absence(&self, name: &str) -> String {
        if logical_name::before_retirement(name).is_some() {
            return "an earlier apply made its successor".into();
        }
        let mut modules = name.match_indices('.').map(|(at, _)| &name[..at]);
        match modules.find(|module| self.absent.contains(*module)) {
            Some(module) => format!("the `when` of `{module}` is false"),
            None if self.absent.contains(name) => "its `when` is false".into(),
            None => "it is no longer in the definition".into(),
        }
    }
}
