//! Evaluates the specs in order, each with the attributes expected of those before it.

use std::{collections::BTreeMap, sync::Arc};

use keelson_model::{Fault, json};

use super::Secrets;
use crate::{
    Expansion, Value,
    expansion::Instance,
    faults::Faults,
    ignore::Ignored,
    kind::KindRules,
    limits::{Budget, Scale},
    spec,
    step::Desired,
    template::{self, Piece, Source, Template},
};

/// A resource of the definition, with its spec as far as planning can know it.
pub(super) struct Wanted<'a> {
    pub logical_name: &'a str,
    pub rules: &'a dyn KindRules,
    pub ignored: &'a Ignored,
    pub instance: &'a Instance,
    /// Checked and normalized.
    pub spec: Value,
    pub desired: Desired,
    /// The instances that its `replace_on` fields refer to.
    pub rests_on: Vec<usize>,
}

pub(super) struct Evaluator<'a> {
    expansion: &'a Expansion,
    secrets: &'a Secrets,
    /// The attributes of each instance so far.
    attributes: Vec<Value>,
    budget: Budget,
    faults: Faults,
}

impl<'a> Evaluator<'a> {
    pub fn new(expansion: &'a Expansion, secrets: &'a Secrets) -> Self {
        let attributes = Vec::with_capacity(expansion.instances.len());
        Self {
            expansion,
            secrets,
            attributes,
            budget: Budget::default(),
            faults: Faults::default(),
        }
    }

    /// The next resource, or `None` at the end or when it is no use to go on. Its attributes must
    /// be given to [`learn`](Self::learn) before the next is asked for.
    pub fn next(&mut self) -> Option<Wanted<'a>> {
        let expansion = self.expansion;
        let (name, instance) = expansion.instances.get_index(self.attributes.len())?;
        let block = expansion.block(instance);
        let rules = expansion.definition.catalog.get(&block.kind)?;
        if self.must_stop() {
            return None;
        }
        self.faults.about(name);
        let pointer = || format!("{}/spec", block.pointer);
        let mut template = self.fill(&instance.spec, pointer);
        self.presume_sensitive(&mut template, &rules.info().secret_fields);
        let spec = spec::conform(rules, &template.value).unwrap_or_else(|faults| {
            // After a fault, stand-ins flow into the specs that follow.
            if self.faults.is_empty() || !template.value.has_unknown() {
                self.faults.extend_from_spec(&pointer(), faults);
            }
            Value::Unknown
        });
        if template.holes.is_empty() {
            template.value = spec.clone();
        }
        let mut depends_on: Vec<_> = (instance.depends_on.iter())
            .filter_map(|index| expansion.instances.get_index(*index))
            .map(|(name, _)| name.to_string())
            .collect();
        depends_on.sort_unstable();
        let fixed = |field: &str| rules.info().replace_on.iter().any(|fixed| fixed == field);
        let rests_on = (instance.spec.resource_references())
            .filter(|(hole, _)| hole.path.first().is_some_and(|field| fixed(field)))
            .filter(|(hole, _)| !block.ignored.covers(&hole.path))
            .filter_map(|(_, reference)| expansion.instances.get_index_of(&reference.root))
            .collect();
        let desired = Desired {
            kind: block.kind.clone(),
            connection: instance.connection.clone(),
            protect: block.protect,
            depends_on,
            timeout_seconds: block.timeout_seconds,
            template,
        };
        let ignored = &block.ignored;
        Some(Wanted { logical_name: name, rules, ignored, instance, spec, desired, rests_on })
    }

    /// Lets a secret field refer to a resource whose plugin has not been asked. The apply checks it.
    fn presume_sensitive(&self, template: &mut Template, secret_fields: &[String]) {
        let is_unasked = |name: &str| {
            let index = self.expansion.instances.get_index_of(name);
            index.and_then(|index| self.attributes.get(index)) == Some(&Value::Unknown)
        };
        let fields: Vec<_> = (template.resource_references())
            .filter(|(_, reference)| !secret_fields.is_empty() && is_unasked(&reference.root))
            .filter_map(|(hole, _)| hole.path.first().cloned())
            .filter(|field| secret_fields.iter().any(|secret| **secret == **field))
            .collect();
        if let (Value::Map(entries), false) = (&mut template.value, fields.is_empty()) {
            let presumed = fields.into_iter().map(|field| (field, Value::Unknown.sensitive()));
            Arc::make_mut(entries).extend(presumed);
        }
    }

    /// Takes the attributes of the next resource, whether or not it was evaluated.
    pub fn learn(&mut self, attributes: Value) {
        self.attributes.push(attributes);
    }

    /// Corrects what was learned of the resource at `index`, before any other refers to it.
    pub fn relearn(&mut self, index: usize, attributes: Value) {
        self.attributes[index] = attributes;
    }

    /// Notes the faults that a resource's kind has found. They point into the resource.
    pub fn refuse(&mut self, wanted: &Wanted<'_>, faults: Vec<Fault>) {
        let whole = Value::from_iter([("spec".into(), wanted.spec.clone())]);
        let faults = faults.into_iter().map(|fault| spec::discreet(fault, &whole));
        self.faults.about(wanted.logical_name);
        let pointer = &self.expansion.block(wanted.instance).pointer;
        self.faults.extend_from_spec(pointer, faults.collect());
    }

    /// The outputs as far as they are known, or every fault met on the way.
    pub fn outputs(mut self) -> Result<BTreeMap<String, Value>, Vec<Fault>> {
        self.faults.about("");
        let mut outputs = BTreeMap::new();
        for (key, output) in &self.expansion.outputs {
            if !self.must_stop() {
                let filled = self.fill(output, || json::pointer("/outputs", key));
                outputs.insert(key.to_string(), filled.value);
            }
        }
        self.finish().map(|()| outputs)
    }

    pub fn finish(self) -> Result<(), Vec<Fault>> {
        self.faults.finish(&self.expansion.definition.document)
    }

    fn must_stop(&self) -> bool {
        self.faults.is_full() || self.budget.is_spent()
    }

    fn fill(&mut self, template: &Template, pointer: impl Fn() -> String) -> Template {
        let (filled, faults) = template.fill(Scale::PAYLOAD, &mut self.budget, &mut |source, _| {
            let value = match source {
                Source::Secret(name) => (self.secrets.get(&**name))
                    .map(|secret| Value::from(secret.0.as_str()).sensitive())
                    .ok_or_else(|| format!("the secret `{name}` has no value"))?,
                Source::Reference(reference) => {
                    let index = self.expansion.instances.get_index_of(&reference.root);
                    let attributes = index.and_then(|index| self.attributes.get(index));
                    if let (Some(index), Some(attributes)) = (index, attributes) {
                        check_attribute(self.expansion, index, reference.key(0), attributes)?;
                    }
                    template::attribute(reference, attributes.unwrap_or(&Value::Unknown))?
                }
            };
            Ok(match value.has_unknown() {
                true => Piece::Open(source.clone(), value),
                false => Piece::Known(value),
            })
        });
        if !faults.is_empty() {
            self.faults.extend(&pointer(), faults);
        }
        filled
    }
}

/// Refuses an attribute that a family's member turns out to lack. Other kinds declare theirs.
fn check_attribute(
    expansion: &Expansion,
    index: usize,
    name: Option<&str>,
    attributes: &Value,
) -> Result<(), String> {
    let Some(name) = name.filter(|name| attributes.get(name).is_none()) else { return Ok(()) };
    let kind = &expansion.block(&expansion.instances[index]).kind;
    if !expansion.definition.catalog.get(kind).is_some_and(|rules| rules.info().is_family()) {
        return Ok(());
    }
    let known: Vec<_> = attributes.entries().map(|(known, _)| &**known).collect();
    Err(keelson_model::name::unknown(&format!("`{kind}` attribute"), name, known))
}
