//! Checks what a file says to its modules, and what it takes from them and from other blueprints.

use std::sync::Arc;

use keelson_model::{json, resource::KindInfo};

use super::{Field, Linker, Place};
use crate::{
    Value, condition,
    definition::{Block, Contents, modules::Call},
    reference::{BLUEPRINT, Reference},
    template::{Source, Template},
    upstream,
};

impl Linker<'_> {
    pub(super) fn condition(&mut self, block: &Block, place: Place<'_>) {
        let Some(when) = &block.when else { return };
        let pointer = format!("{}/when", block.pointer);
        let value = self.guess(when, &pointer, Place { field: Field::When, ..place }).value;
        if let Err(message) = condition::holds(&value) {
            self.faults.add(pointer, message);
        }
    }

    /// Checks a call's inputs against its module's variables, and gives them with guesses.
    pub(super) fn inputs(&mut self, block: &Block, call: &Call, place: Place<'_>) -> Template {
        let pointer = format!("{}/inputs", block.pointer);
        let inputs = self.guess(&block.spec, &pointer, place);
        let (Some(module), Value::Map(given)) = (&call.module, &inputs.value) else {
            return inputs;
        };
        let variables = &module.contents.variables;
        if let Err(message) = self.budget.charge_nodes(variables.len()) {
            self.faults.add(&pointer, message);
        }
        for name in given.keys().filter(|name| !variables.contains_key(*name)) {
            let message = self.speller.unknown("input", name, variables.keys().map(|key| &**key));
            self.faults.add_at_key(json::pointer(&pointer, name), message);
        }
        for (name, variable) in variables {
            // What a reference stands for is checked once it is known.
            let written = block.spec.value.get(name).unwrap_or_default();
            if let Err(message) = variable.take(name, Template::known(written)) {
                self.faults.add(json::pointer(&pointer, name), message);
            }
        }
        inputs
    }

    /// What can be told about the output that `reference` takes from the call at `index`.
    pub(super) fn output(
        &mut self,
        reference: &Reference,
        (index, block): (usize, &Block),
        call: &Call,
    ) -> Result<Value, String> {
        let Some(module) = &call.module else { return Ok(Value::Unknown) };
        let (root, outputs) = (&reference.root, &module.contents.outputs);
        let names = outputs.keys().map(|name| &**name);
        let Some(name) = reference.key(usize::from(block.for_each.is_some())) else {
            let example = names.clone().next().unwrap_or("OUTPUT");
            return Err(match block.for_each {
                Some(_) => format!(
                    "`{root}` has `for_each`; name an instance and an output, as in \
                     `${{{root}[KEY].{example}}}`"
                ),
                None => format!("name an output of `{root}`, as in `${{{root}.{example}}}`"),
            });
        };
        self.instance_key(reference, index)?;
        match outputs.get(name) {
            Some(output) => Ok(Value::Unknown.sensitive_if(output.value.is_sensitive())),
            None if module.contents.blocks.contains_key(name) => Err(format!(
                "`{name}` is inside the module, and only outputs can be referred to; add one for it"
            )),
            None => Err(self.speller.unknown(&format!("`{root}` output"), name, names)),
        }
    }

    /// Checks the entries of `blueprints`.
    pub(super) fn upstreams(&mut self, contents: &Contents) {
        for (alias, template) in &contents.upstreams {
            let pointer = upstream::pointer(alias);
            let place = Place { field: Field::Upstream, has_each: false, contents };
            let name = self.guess(template, &pointer, place).value;
            if let (Err(message), false) = (upstream::label(&name), name == Value::Unknown) {
                self.faults.add(pointer, message);
            }
        }
    }

    /// Checks a reference to another blueprint's output.
    pub(super) fn upstream_output(
        &mut self,
        reference: &Reference,
        place: Place<'_>,
    ) -> Result<Value, String> {
        let upstreams = &place.contents.upstreams;
        if place.field == Field::Upstream {
            return Err("a blueprint's name can use only variables".into());
        }
        if !place.contents.pointer.is_empty() {
            return Err("a module cannot read other blueprints; pass the value as an input".into());
        }
        let Some(alias) = reference.key(0).filter(|_| reference.path.len() > 1) else {
            return Err("name an entry of `blueprints` and one of its outputs, as in \
                        `${blueprint.NAME.OUTPUT}`"
                .into());
        };
        if !upstreams.contains_key(alias) {
            let known = upstreams.keys().map(|key| &**key);
            return Err(self.speller.unknown("entry of `blueprints`", alias, known));
        }
        Ok(Value::Unknown)
    }
}

/// The spec's value, with each secret field that comes from a module or another blueprint taken to
/// be sensitive. Whether it is shows only in a plan, which checks again.
pub(super) fn presumed(spec: &Template, info: &KindInfo, contents: &Contents) -> Value {
    let mut value = spec.value.clone();
    for (hole, source) in spec.sources() {
        let (Source::Reference(reference), [field]) = (source, &*hole.path) else { continue };
        let comes_later = &*reference.root == BLUEPRINT
            || contents.blocks.get(&reference.root).is_some_and(|block| block.call.is_some());
        if comes_later
            && info.secret_fields.iter().any(|secret| **secret == **field)
            && let Value::Map(entries) = &mut value
        {
            Arc::make_mut(entries).insert(field.clone(), Value::Unknown.sensitive());
        }
    }
    value
}
