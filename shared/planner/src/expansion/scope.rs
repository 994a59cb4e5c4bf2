//! What references can see while a definition is expanded.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Range,
    sync::Arc,
};

use indexmap::IndexMap;

use super::Instances;
use crate::{
    Definition, Value,
    definition::{Contents, modules::Module},
    faults::Speller,
    for_each,
    reference::{Accessor, BLUEPRINT, EACH, Reference, VAR},
    template::{Piece, Port, Source},
};

/// Inputs or outputs, by name.
pub(super) type Ports = HashMap<Arc<str>, Port>;

pub(super) struct Scope<'a> {
    pub definition: &'a Definition,
    pub frame: Frame<'a>,
    pub instances: Instances,
    /// For each entry of `blueprints`, its `namespace/name` and its outputs.
    pub upstreams: HashMap<Arc<str>, (String, &'a BTreeMap<String, Value>)>,
    /// The outputs of those that were used.
    pub borrowed: BTreeSet<(String, String)>,
    pub speller: Speller,
}

/// The blueprint itself, or one instance of a module.
pub(super) struct Frame<'a> {
    pub module: Option<&'a Arc<Module>>,
    pub contents: &'a Contents,
    /// What its logical names start with, such as `teams[billing].`.
    pub prefix: String,
    pub variables: Ports,
    /// `each.key` and `each.value`.
    pub each: Option<(Value, Value)>,
    /// The instances that all of it waits for.
    pub inherited: Vec<usize>,
    /// By the name that it has here, such as `schemas[billing]`.
    pub members: IndexMap<Arc<str>, Member>,
    /// What each block gave. `None` if its `for_each` has a fault.
    pub spans: Vec<Option<Span>>,
}

/// Indices into the members, and into the instances.
#[derive(Clone)]
pub(super) struct Span {
    pub members: Range<usize>,
    pub instances: Range<usize>,
}

/// What one item of a block became.
pub(super) enum Member {
    /// The index of its instance.
    Resource(usize),
    Module {
        instances: Range<usize>,
        outputs: Ports,
    },
    /// Its `when` is false.
    Absent,
    /// It has a fault, so that what refers to it should not report another.
    Faulty,
}

impl<'a> Frame<'a> {
    pub fn new(contents: &'a Contents, variables: Ports) -> Self {
        Self {
            module: None,
            contents,
            prefix: String::new(),
            variables,
            each: None,
            inherited: Vec::new(),
            members: IndexMap::new(),
            spans: vec![None; contents.blocks.len()],
        }
    }
}

impl Scope<'_> {
    pub fn piece(&mut self, source: &Source, guess: &Value) -> Result<Piece, String> {
        let reference = match source {
            Source::Secret(_) => return Ok(Piece::Open(source.clone(), guess.clone())),
            Source::Reference(reference) if reference.is_to_resource() => reference,
            Source::Reference(reference) => return self.given(reference),
        };
        let mut reference = self.with_keys(reference)?;
        let block = self.frame.contents.blocks.get(&reference.root);
        let keys = usize::from(block.is_some_and(|block| block.for_each.is_some()));
        let member = self.member(&reference.root, reference.key(0).filter(|_| keys == 1))?;
        let stand_in = || Piece::Known(guess.clone());
        match member.map(|index| &self.frame.members[index]) {
            Some(Member::Resource(index)) => {
                let Some((name, _)) = self.instances.get_index(*index) else {
                    return Ok(stand_in());
                };
                reference.root = name.clone();
                reference.path.drain(..keys);
                Ok(Piece::Open(Source::Reference(reference), guess.clone()))
            }
            Some(Member::Module { outputs, .. }) => {
                let output = reference.key(keys).and_then(|name| outputs.get(name));
                output.map_or_else(|| Ok(stand_in()), |port| port.select(&reference, keys + 1))
            }
            Some(Member::Absent) => Ok(Piece::Known(Value::Null)),
            Some(Member::Faulty) | None => Ok(stand_in()),
        }
    }

    /// What a reference to `var`, `each` or `blueprint` stands for.
    fn given(&mut self, reference: &Reference) -> Result<Piece, String> {
        let reference = self.with_keys(reference)?;
        let no_value = || format!("`{reference}` has no value here");
        match (&*reference.root, reference.key(0), &self.frame.each) {
            (VAR, Some(name), _) => {
                self.frame.variables.get(name).ok_or_else(no_value)?.select(&reference, 1)
            }
            (EACH, Some("key"), Some((key, _))) => Ok(Piece::Known(key.clone())),
            (EACH, _, Some((_, value))) => reference.select(1, value).map(Piece::Known),
            (BLUEPRINT, Some(alias), _) => {
                let (label, outputs) = self.upstreams.get(alias).ok_or_else(no_value)?;
                let key = reference.key(1).ok_or_else(no_value)?;
                let output = outputs.get(key).ok_or_else(|| match outputs.is_empty() {
                    true => format!("{label} has no outputs; apply it first"),
                    false => {
                        let keys = outputs.keys().map(String::as_str);
                        format!("in {label}: {}", self.speller.unknown("output", key, keys))
                    }
                })?;
                self.borrowed.insert((label.clone(), key.into()));
                reference.select(2, output).map(Piece::Known)
            }
            _ => Err(no_value()),
        }
    }

    /// `reference` with each lookup replaced by the key that it chooses.
    fn with_keys(&mut self, reference: &Reference) -> Result<Reference, String> {
        let key = |accessor: &Accessor| {
            let Accessor::Lookup(inner) = accessor else { return Ok(accessor.clone()) };
            let Piece::Known(value) = self.given(inner)? else {
                return Err(format!(
                    "`{inner}` comes from a resource or a secret, so it cannot choose a key"
                ));
            };
            match value.text() {
                Some(key) if key.len() <= crate::limits::KEY_BYTES => Ok(Accessor::Key(key.into())),
                Some(_) => Err(format!("`{inner}` is too long to be a key")),
                None if value.is_sensitive() => {
                    Err(format!("`{inner}` is sensitive, so it cannot choose a key"))
                }
                None => Err(format!("`{inner}` is {}, which cannot be a key", value.type_name())),
            }
        };
        let path = reference.path.iter().map(key).collect::<Result<_, _>>()?;
        Ok(Reference { root: reference.root.clone(), path })
    }

    fn span(&self, block: &str) -> Option<Span> {
        self.frame.spans[self.frame.contents.blocks.get_index_of(block)?].clone()
    }

    /// The index of one member of `block`. `None` if the block has a fault.
    fn member(&mut self, block: &str, key: Option<&str>) -> Result<Option<usize>, String> {
        let Some(span) = self.span(block) else { return Ok(None) };
        let Some(key) = key else { return Ok(span.members.clone().next()) };
        let name = for_each::instance_name(block, key);
        let index = self.frame.members.get_index_of(name.as_str()).ok_or_else(|| {
            let siblings = self.frame.members[span.members].keys().map(|name| &**name);
            self.speller.unknown("resource", &name, siblings)
        })?;
        Ok(Some(index))
    }

    /// The instances that the first key of `reference` names, or without a key all of the block's.
    pub fn instances_named(&mut self, reference: &Reference) -> Result<Range<usize>, String> {
        let Some(span) = self.span(&reference.root) else { return Ok(0..0) };
        let reference = self.with_keys(reference)?;
        let Some(key) = reference.key(0) else { return Ok(span.instances) };
        Ok(match self.member(&reference.root, Some(key))?.map(|index| &self.frame.members[index]) {
            Some(Member::Resource(index)) => *index..index + 1,
            Some(Member::Module { instances, .. }) => instances.clone(),
            _ => 0..0,
        })
    }
}
