//! Works out which other blueprints a definition reads.

use std::sync::Arc;

use keelson_model::Fault;

use super::Expander;
use crate::{
    Definition,
    definition::Mention,
    kind::Fields,
    limits::Scale,
    upstream::{self, Upstreams},
};

impl Definition {
    /// Each entry of `blueprints`, as `namespace/name`, given the variables.
    pub fn upstreams(&self, variables: &Fields) -> Result<Vec<Mention>, Vec<Fault>> {
        let mut expander = Expander::new(self, variables)?;
        let labels = expander.labels();
        expander.faults.finish(&self.document)?;
        let mention =
            |(alias, label): (Arc<str>, String)| self.mention(&label, upstream::pointer(&alias));
        Ok(labels.into_iter().map(mention).collect())
    }
}

impl<'a> Expander<'a> {
    /// Lets references see the outputs of each entry of `blueprints`.
    pub(super) fn admit(&mut self, upstreams: &'a Upstreams) {
        for (alias, label) in self.labels() {
            match upstreams.get(&label) {
                Some(outputs) => drop(self.scope.upstreams.insert(alias, (label, outputs))),
                None => self.faults.add_at_key(
                    upstream::pointer(&alias),
                    "a live blueprint or a catalog's service cannot read other blueprints; use a \
                     variable",
                ),
            }
        }
    }

    fn labels(&mut self) -> Vec<(Arc<str>, String)> {
        let mut labels = Vec::new();
        for (alias, template) in &self.scope.definition.contents.upstreams {
            let pointer = upstream::pointer(alias);
            let name = self.bind(template, Scale::PAYLOAD, &pointer, "").value;
            match upstream::label(&name) {
                Ok(label) => labels.push((alias.clone(), label)),
                Err(_) if name.has_unknown() => {}
                Err(message) => self.faults.add(pointer, message),
            }
        }
        labels
    }
}
