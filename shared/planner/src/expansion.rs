//! A definition with its variables bound and each `for_each` and module turned into instances.

mod calls;
mod requests;
mod scope;
mod upstreams;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt, mem,
    sync::Arc,
};

use indexmap::IndexMap;
use keelson_model::{Fault, json, limits::ITEMS};

use self::scope::{Frame, Member, Scope, Span};
use crate::{
    Definition, Value, condition,
    definition::{Block, Mention, connection_name, modules::Module},
    drift::Tolerance,
    faults::{Faults, Speller},
    for_each,
    kind::Fields,
    limits::{Budget, DEPENDENCIES, KEY_BYTES, Scale},
    logical_name, spec,
    template::{Port, Source, Template},
    upstream::Upstreams,
    variable,
};

/// The resources that a definition asks for, given one set of variables.
pub struct Expansion {
    pub(crate) definition: Definition,
    /// By logical name, dependencies first.
    pub(crate) instances: Instances,
    pub(crate) outputs: IndexMap<Arc<str>, Template>,
    /// The resources and modules whose `when` is false.
    absent: HashSet<Arc<str>>,
    /// The outputs of other blueprints that are used.
    borrowed: BTreeSet<(String, String)>,
}

type Instances = IndexMap<Arc<str>, Instance>;

/// One resource. Each reference left in its spec has a logical name as its root.
pub(crate) struct Instance {
    /// The module that its block is in, if any.
    pub module: Option<Arc<Module>>,
    /// The index of its block.
    pub block: usize,
    pub connection: Option<String>,
    pub spec: Template,
    /// The indices of instances, ascending.
    pub depends_on: Vec<usize>,
    /// Whether it is to be replaced whatever differs.
    pub forced: bool,
}

impl Expansion {
    pub(crate) fn new(
        definition: &Definition,
        supplied: &Fields,
        upstreams: &Upstreams,
    ) -> Result<Self, Vec<Fault>> {
        let mut expander = Expander::new(definition, supplied)?;
        expander.admit(upstreams);
        mem::take(&mut expander.faults).finish(&definition.document)?;
        for &index in definition.order.iter() {
            expander.block(index);
        }
        expander.faults.about("");
        let outputs = expander.outputs(Scale::PAYLOAD);
        for (name, output) in &outputs {
            // A module may hand back a secret that it was given.
            if output.sources().any(|(_, source)| matches!(source, Source::Secret(_))) {
                let message = "an output cannot be a stored secret";
                expander.faults.add(json::pointer("/outputs", name), message);
            }
        }
        let Expander { scope: Scope { instances, borrowed, .. }, faults, absent, .. } = expander;
        faults.finish(&definition.document)?;
        Ok(Self { definition: definition.clone(), instances, outputs, absent, borrowed })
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

    pub(crate) fn block<'a>(&'a self, instance: &'a Instance) -> &'a Block {
        let module = instance.module.as_ref().map(|module| &module.contents);
        &module.unwrap_or(&self.definition.contents).blocks[instance.block]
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
    absent: HashSet<Arc<str>>,
    /// The instances of modules so far.
    calls: usize,
    dependencies: usize,
    overflowed: bool,
}

impl<'a> Expander<'a> {
    fn new(definition: &'a Definition, supplied: &Fields) -> Result<Self, Vec<Fault>> {
        let contents = &*definition.contents;
        let values = variable::bind(&contents.variables, supplied)?;
        let variables = (values.entries())
            .map(|(name, value)| (name.clone(), Port::new(Template::known(value.clone()))));
        Ok(Self {
            scope: Scope {
                definition,
                frame: Frame::new(contents, variables.collect()),
                instances: Instances::new(),
                upstreams: HashMap::new(),
                borrowed: BTreeSet::new(),
                speller: Speller::default(),
            },
            budget: Budget::default(),
            faults: Faults::default(),
            absent: HashSet::new(),
            calls: 0,
            dependencies: 0,
            overflowed: false,
        })
    }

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

    /// The value of a field that is needed before any resource is read. Unknown after a fault.
    fn bind_now(&mut self, template: &Template, scale: Scale, block: &Block, field: &str) -> Value {
        let bound = self.bind(template, scale, &block.pointer, field);
        if bound.holes.is_empty() {
            return bound.value;
        }
        let message = "this field is needed before any resource is read, and its input comes from \
                       a resource or a secret";
        self.faults.add(format!("{}{field}", block.pointer), message);
        Value::Unknown
    }

    /// The outputs of the frame, whose blocks are expanded.
    fn outputs(&mut self, scale: Scale) -> IndexMap<Arc<str>, Template> {
        let contents = self.scope.frame.contents;
        let base = format!("{}/outputs", contents.pointer);
        let mut outputs = IndexMap::with_capacity(contents.outputs.len());
        for (name, output) in &contents.outputs {
            if !self.must_stop() {
                let pointer = json::pointer(&base, name);
                outputs.insert(name.clone(), self.bind(output, scale, &pointer, ""));
            }
        }
        outputs
    }

    fn block(&mut self, index: usize) {
        let blocks = &self.scope.frame.contents.blocks;
        let Some((name, block)) = blocks.get_index(index).filter(|_| !self.must_stop()) else {
            return;
        };
        self.faults.about(&format!("{}{name}", self.scope.frame.prefix));
        let (members, instances) = (self.scope.frame.members.len(), self.scope.instances.len());
        if let Some(for_each) = &block.for_each {
            let collection = self.bind_now(for_each, Scale::COLLECTION, block, "/for_each");
            let items = match for_each::items(&collection) {
                Ok(items) => items,
                Err(_) if collection.has_unknown() => return,
                Err(message) => {
                    return self.faults.add(format!("{}/for_each", block.pointer), message);
                }
            };
            for (key, value) in items.iter() {
                self.scope.frame.each = Some((Value::String(key.clone()), value.clone()));
                self.member(for_each::instance_name(name, key).into(), index, block);
            }
        } else {
            self.member(name.clone(), index, block);
        }
        self.scope.frame.spans[index] = Some(Span {
            members: members..self.scope.frame.members.len(),
            instances: instances..self.scope.instances.len(),
        });
    }

    /// Expands one item of a block, which is called `own` in its frame.
    fn member(&mut self, own: Arc<str>, index: usize, block: &'a Block) {
        if self.must_stop() {
            return;
        }
        let name = match self.scope.frame.prefix.as_str() {
            "" => own.clone(),
            prefix => format!("{prefix}{own}").into(),
        };
        if name.len() > KEY_BYTES {
            return self.overflow(block, logical_name::too_long());
        }
        self.faults.about(&name);
        let module = block.call.as_ref().and_then(|call| call.module.as_ref());
        let member = match (self.is_wanted(block), module) {
            (None, _) => Member::Faulty,
            (Some(false), _) => {
                if let Err(message) = self.budget.charge_name(&name) {
                    self.overflow(block, message);
                }
                self.absent.insert(name);
                Member::Absent
            }
            (Some(true), Some(module)) => self.call(&name, block, module),
            (Some(true), None) => self.instance(name, index, block),
        };
        self.scope.frame.members.insert(own, member);
    }

    /// Whether the block's `when` holds for the current item. `None` after a fault.
    fn is_wanted(&mut self, block: &Block) -> Option<bool> {
        let Some(when) = &block.when else { return Some(true) };
        let holds = condition::holds(&self.bind_now(when, Scale::PAYLOAD, block, "/when"));
        holds.map_err(|message| self.faults.add(format!("{}/when", block.pointer), message)).ok()?
    }

    fn instance(&mut self, name: Arc<str>, index: usize, block: &Block) -> Member {
        if self.scope.instances.len() == ITEMS {
            self.overflow(block, for_each::too_many());
            return Member::Faulty;
        }
        if self.scope.instances.contains_key(&name) {
            let message = "two resources have this logical name; leave `].` out of `for_each` keys";
            self.faults.add_at_key(&block.pointer, message);
            return Member::Faulty;
        }
        let connection =
            block.connection.as_ref().and_then(|template| self.connection(template, block));
        let spec = self.bind(&block.spec, Scale::PAYLOAD, &block.pointer, "/spec");
        if spec.resource_references().any(|(hole, _)| hole.path.is_empty()) {
            let message = "a spec cannot come whole from a resource; set each field";
            self.faults.add(format!("{}/spec", block.pointer), message);
        }
        // A spec that gained nothing was checked as it is with its definition.
        let gained = spec.value != block.spec.value;
        let rules = self.scope.definition.catalog.get(&block.kind).filter(|_| gained);
        if let Some(Err(faults)) = rules.map(|rules| spec::conform(rules, &spec.value)) {
            self.faults.extend_from_spec(&format!("{}/spec", block.pointer), faults);
        }
        let depends_on = self.dependencies(block, &spec);
        let module = self.scope.frame.module.cloned();
        let instance =
            Instance { module, block: index, connection, spec, depends_on, forced: false };
        Member::Resource(self.scope.instances.insert_full(name, instance).0)
    }

    fn connection(&mut self, template: &Template, block: &Block) -> Option<String> {
        let value = self.bind_now(template, Scale::PAYLOAD, block, "/connection");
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
        indices.extend(&self.scope.frame.inherited);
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
