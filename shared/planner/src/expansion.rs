//! A definition with its variables bound and each `for_each` turned into instances.

use std::{collections::HashSet, fmt, ops::Range, sync::Arc};

use indexmap::IndexMap;
use keelson_model::{Fault, json, limits::ITEMS};

use crate::{
    Definition, Value,
    definition::{Block, Mention, connection_name},
    drift::Tolerance,
    faults::{Faults, Speller},
    for_each,
    kind::Fields,
    limits::{Budget, DEPENDENCIES, Scale},
    reference::{Accessor, EACH, Reference, VAR},
    spec,
    template::{Piece, Source, Template},
    variable,
};

/// The resources that a definition asks for, given one set of variables.
pub struct Expansion {
    pub(crate) definition: Definition,
    /// By logical name, dependencies first.
    pub(crate) instances: Instances,
    pub(crate) outputs: IndexMap<Arc<str>, Template>,
}

type Instances = IndexMap<Arc<str>, Instance>;

/// One resource. Each reference left in its spec has a logical name as its root.
pub(crate) struct Instance {
    /// The index of its block.
    pub block: usize,
    pub connection: Option<String>,
    pub spec: Template,
    /// The indices of instances, ascending.
    pub depends_on: Vec<usize>,
}

impl Expansion {
    pub(crate) fn new(definition: &Definition, supplied: &Fields) -> Result<Self, Vec<Fault>> {
        let contents = &definition.contents;
        let mut expander = Expander {
            scope: Scope {
                definition,
                variables: variable::bind(&contents.variables, supplied)?,
                each: None,
                instances: Instances::new(),
                ranges: vec![None; contents.blocks.len()],
                speller: Speller::default(),
            },
            budget: Budget::default(),
            faults: Faults::default(),
            dependencies: 0,
            overflowed: false,
        };
        for &index in definition.order.iter() {
            expander.block(index);
        }
        expander.faults.about("");
        let mut outputs = IndexMap::with_capacity(contents.outputs.len());
        for (name, output) in &contents.outputs {
            if !expander.must_stop() {
                let pointer = json::pointer("/outputs", name);
                outputs.insert(name.clone(), expander.bind(output, Scale::PAYLOAD, &pointer, ""));
            }
        }
        expander.faults.finish(&definition.document)?;
        Ok(Self { definition: definition.clone(), instances: expander.scope.instances, outputs })
    }

    /// The definition that it was made from.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Every resource's logical name, dependencies first.
    pub fn logical_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.instances.keys().map(|name| &**name)
    }

    /// The first use of each connection by each kind.
    pub fn connections(&self) -> Vec<Mention> {
        let mut seen = HashSet::new();
        let mut mentions = Vec::new();
        for instance in self.instances.values() {
            let block = self.block(instance);
            let Some(name) = &instance.connection else { continue };
            if seen.insert((name, &block.kind)) {
                mentions.push(self.definition.connection_mention(block, name));
            }
        }
        mentions
    }

    /// What may change about a resource without being drift.
    pub fn tolerance(&self, logical_name: &str) -> Tolerance {
        let instance = self.instances.get(logical_name);
        Tolerance(instance.map(|instance| self.block(instance).ignored.clone()).unwrap_or_default())
    }

    /// Places a fault that points into a resource's spec in the definition.
    pub fn locate(&self, logical_name: &str, fault: Fault) -> Fault {
        let Some(instance) = self.instances.get(logical_name) else { return fault };
        let fault = fault.under(&format!("{}/spec", self.block(instance).pointer));
        let (line, column) = self.definition.document.position(&fault.pointer, false).unzip();
        Fault { line, column, ..fault }
    }

    pub(crate) fn block(&self, instance: &Instance) -> &Block {
        &self.definition.contents.blocks[instance.block]
    }
}

impl fmt::Debug for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expansion")
            .field("resources", &self.instances.len())
            .finish_non_exhaustive()
    }
}

struct Expander<'a> {
    scope: Scope<'a>,
    budget: Budget,
    faults: Faults,
    dependencies: usize,
    overflowed: bool,
}

impl Expander<'_> {
    fn must_stop(&self) -> bool {
        self.overflowed || self.faults.is_full() || self.budget.is_spent()
    }

    fn overflow(&mut self, block: &Block, message: String) {
        self.overflowed = true;
        self.faults.about("");
        self.faults.add_at_key(&block.pointer, message);
    }

    fn bind(&mut self, template: &Template, scale: Scale, base: &str, field: &str) -> Template {
        let (bound, faults) = template
            .fill(scale, &mut self.budget, &mut |source, guess| self.scope.piece(source, guess));
        if !faults.is_empty() {
            self.faults.extend(&format!("{base}{field}"), faults);
        }
        bound
    }

    fn block(&mut self, index: usize) {
        let blocks = &self.scope.definition.contents.blocks;
        let Some((name, block)) = blocks.get_index(index).filter(|_| !self.must_stop()) else {
            return;
        };
        self.faults.about(name);
        let start = self.scope.instances.len();
        if let Some(for_each) = &block.for_each {
            let collection =
                self.bind(for_each, Scale::COLLECTION, &block.pointer, "/for_each").value;
            let items = match for_each::items(&collection) {
                Ok(items) => items,
                Err(_) if collection.has_unknown() => return,
                Err(message) => {
                    return self.faults.add(format!("{}/for_each", block.pointer), message);
                }
            };
            for (key, value) in items.iter() {
                self.scope.each = Some((Value::String(key.clone()), value.clone()));
                self.instance(for_each::instance_name(name, key).into(), index, block);
            }
        } else {
            self.instance(name.clone(), index, block);
        }
        self.scope.ranges[index] = Some(start..self.scope.instances.len());
    }

    fn instance(&mut self, name: Arc<str>, index: usize, block: &Block) {
        if self.must_stop() {
            return;
        }
        if self.scope.instances.len() == ITEMS {
            return self.overflow(block, for_each::too_many());
        }
        self.faults.about(&name);
        let connection =
            block.connection.as_ref().and_then(|template| self.connection(template, block));
        let spec = self.bind(&block.spec, Scale::PAYLOAD, &block.pointer, "/spec");
        // A spec that gained nothing was checked as it is with its definition.
        let gained = spec.value != block.spec.value;
        let rules = self.scope.definition.catalog.get(&block.kind).filter(|_| gained);
        if let Some(Err(faults)) = rules.map(|rules| spec::conform(rules, &spec.value)) {
            self.faults.extend_from_spec(&format!("{}/spec", block.pointer), faults);
        }
        let depends_on = self.dependencies(block, &spec);
        self.scope.instances.insert(name, Instance { block: index, connection, spec, depends_on });
    }

    fn connection(&mut self, template: &Template, block: &Block) -> Option<String> {
        let value = self.bind(template, Scale::PAYLOAD, &block.pointer, "/connection").value;
        let name = connection_name(&value).map(str::to_owned);
        if let (Err(message), false) = (&name, value.has_unknown()) {
            self.faults.add(format!("{}/connection", block.pointer), message);
        }
        name.ok()
    }

    fn dependencies(&mut self, block: &Block, spec: &Template) -> Vec<usize> {
        let mut indices: Vec<_> = (spec.resource_references())
            .filter_map(|(_, reference)| self.scope.instances.get_index_of(&reference.root))
            .collect();
        // An entry that adds no dependency still costs time.
        let mut idle = 0;
        for (reference, item) in &block.depends_on {
            let range = self.scope.instances_named(reference).unwrap_or_else(|message| {
                self.faults.add(format!("{}/depends_on/{item}", block.pointer), message);
                0..0
            });
            idle += usize::from(range.is_empty());
            indices.extend(range);
        }
        indices.sort_unstable();
        indices.dedup();
        self.dependencies += (indices.len() + idle).max(block.depends_on.len());
        if self.dependencies > DEPENDENCIES {
            let message = format!(
                "the blueprint has more than {DEPENDENCIES} dependencies, counting each `for_each` \
                 instance; depend on single instances, as in `NAME[each.key]`"
            );
            self.overflow(block, message);
        }
        indices
    }
}

/// What references can see.
struct Scope<'a> {
    definition: &'a Definition,
    variables: Value,
    /// `each.key` and `each.value`.
    each: Option<(Value, Value)>,
    instances: Instances,
    /// The instances of each block. `None` if its `for_each` has a fault.
    ranges: Vec<Option<Range<usize>>>,
    speller: Speller,
}

impl Scope<'_> {
    fn piece(&mut self, source: &Source, guess: &Value) -> Result<Piece, String> {
        let reference = match source {
            Source::Secret(_) => return Ok(Piece::Open(source.clone(), guess.clone())),
            Source::Reference(reference) if reference.is_to_resource() => reference,
            Source::Reference(reference) => return self.value(reference).map(Piece::Known),
        };
        let mut reference = self.with_keys(reference)?;
        let block = self.definition.contents.blocks.get(&reference.root);
        if block.is_some_and(|block| block.for_each.is_some()) {
            let index = self.instances_named(&reference)?.next();
            let Some((name, _)) = index.and_then(|index| self.instances.get_index(index)) else {
                return Ok(Piece::Known(guess.clone()));
            };
            reference.root = name.clone();
            reference.path.remove(0);
        }
        Ok(Piece::Open(Source::Reference(reference), guess.clone()))
    }

    /// The value of a reference to `var` or `each`.
    fn value(&self, reference: &Reference) -> Result<Value, String> {
        let reference = self.with_keys(reference)?;
        match (&*reference.root, reference.key(0), &self.each) {
            (VAR, ..) => reference.select(0, &self.variables),
            (EACH, Some("key"), Some((key, _))) => Ok(key.clone()),
            (EACH, _, Some((_, value))) => reference.select(1, value),
            _ => Err(format!("`{reference}` has no value here")),
        }
    }

    /// `reference` with each lookup replaced by the key that it chooses.
    fn with_keys(&self, reference: &Reference) -> Result<Reference, String> {
        let key = |accessor: &Accessor| {
            let Accessor::Lookup(inner) = accessor else { return Ok(accessor.clone()) };
            let value = self.value(inner)?;
            match value.text() {
                Some(key) if key.len() <= crate::limits::KEY_BYTES => Ok(Accessor::Key(key.into())),
                Some(_) => Err(format!("`{inner}` is too long to be a key")),
                None => Err(format!("`{inner}` is {}, which cannot be a key", value.type_name())),
            }
        };
        let path = reference.path.iter().map(key).collect::<Result<_, _>>()?;
        Ok(Reference { root: reference.root.clone(), path })
    }

    /// The instance that the first key of `reference` names, or without a key all of the block's.
    fn instances_named(&mut self, reference: &Reference) -> Result<Range<usize>, String> {
        let block = self.definition.contents.blocks.get_index_of(&reference.root);
        let Some(all) = block.and_then(|block| self.ranges[block].clone()) else { return Ok(0..0) };
        let reference = self.with_keys(reference)?;
        let Some(key) = reference.key(0) else { return Ok(all) };
        let name = for_each::instance_name(&reference.root, key);
        let index = self.instances.get_index_of(name.as_str()).ok_or_else(|| {
            let siblings = self.instances[all].keys().map(|name| &**name);
            self.speller.unknown("resource", &name, siblings)
        })?;
        Ok(index..index + 1)
    }
}
