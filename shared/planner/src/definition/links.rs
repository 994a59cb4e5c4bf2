//! Checks what the parts of a file say about each other: references, cycles, and each spec with
//! what can already be told about its references.

use std::sync::Arc;

use keelson_model::limits::ITEMS;

use super::{Block, Contents, connection_name};
use crate::{
    Value,
    faults::{Faults, Speller},
    for_each, graph,
    kind::Catalog,
    limits::{Budget, Scale},
    marks,
    reference::{Accessor, EACH, Reference, VAR},
    spec,
    template::{Piece, Source, Template},
    value::Entries,
};

/// Checks the links and leaves a guess in every hole. Gives the blocks' order.
pub(super) fn check(contents: &mut Contents, catalog: &Catalog, faults: &mut Faults) -> Vec<usize> {
    let waits_for: Vec<_> =
        contents.blocks.values().map(|block| targets(block, contents)).collect();
    for cycle in graph::cycles(&waits_for) {
        faults.add_at_key(&contents.blocks[cycle[0]].pointer, cycle_message(&cycle, contents));
    }
    let order = graph::sorted(&waits_for);
    let mut linker = Linker {
        catalog,
        faults,
        budget: Budget::default(),
        speller: Speller::default(),
        guesses: vec![None; order.len()],
        items: vec![None; order.len()],
        resources: 0,
    };
    for &index in &order {
        if linker.must_stop() {
            return order;
        }
        contents.blocks[index].spec = linker.block(index, contents);
    }
    for index in 0..contents.outputs.len() {
        let Some((name, output)) = contents.outputs.get_index(index) else { break };
        if linker.must_stop() {
            break;
        }
        let pointer = keelson_model::json::pointer("/outputs", name);
        let place = Place { field: Field::Output, has_each: false, contents };
        contents.outputs[index] = linker.guess(output, &pointer, place);
    }
    order
}

fn targets(block: &Block, contents: &Contents) -> Vec<usize> {
    let referred = block.spec.resource_references().map(|(_, reference)| reference);
    let references = referred.chain(block.depends_on.keys());
    references.filter_map(|reference| contents.blocks.get_index_of(&reference.root)).collect()
}

fn cycle_message(cycle: &[usize], contents: &Contents) -> String {
    const SPELLED: usize = 50;
    let name = |index: &usize| contents.blocks.get_index(*index).map(|(name, _)| name.to_string());
    let mut path: Vec<_> = cycle.iter().take(SPELLED).filter_map(name).collect();
    if cycle.len() > SPELLED {
        path.push(format!("({} more)", cycle.len() - SPELLED));
    }
    path.extend(name(&cycle[0]));
    format!("dependency cycle: {}; remove one of these dependencies", path.join(" -> "))
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Spec,
    Output,
    Connection,
    ForEach,
}

/// Where a reference stands, which decides what it may refer to.
#[derive(Clone, Copy)]
struct Place<'a> {
    field: Field,
    has_each: bool,
    contents: &'a Contents,
}

/// What can be told about a block's attributes from the file alone.
#[derive(Clone)]
struct Guess {
    attributes: Value,
    partly_sensitive: bool,
}

struct Linker<'a> {
    catalog: &'a Catalog,
    faults: &'a mut Faults,
    budget: Budget,
    speller: Speller,
    /// `None` for a block that has a fault, or is on a cycle and not reached yet.
    guesses: Vec<Option<Guess>>,
    /// The items of each `for_each` that is written out.
    items: Vec<Option<Arc<Entries>>>,
    /// The resources so far, as far as they can be counted without variables.
    resources: usize,
}

impl Linker<'_> {
    fn must_stop(&self) -> bool {
        self.faults.is_full() || self.budget.is_spent() || self.resources > ITEMS
    }

    /// Checks one block, and gives its spec with guesses.
    fn block(&mut self, index: usize, contents: &Contents) -> Template {
        let block = &contents.blocks[index];
        let place = Place { field: Field::Spec, has_each: block.for_each.is_some(), contents };
        self.items[index] = self.for_each(block, place);
        let uncounted = usize::from(block.for_each.is_none());
        self.resources += self.items[index].as_ref().map_or(uncounted, |items| items.len());
        if self.resources > ITEMS {
            self.faults.add_at_key(&block.pointer, for_each::too_many());
        }
        if let Some(connection) = &block.connection {
            let pointer = format!("{}/connection", block.pointer);
            let name =
                self.guess(connection, &pointer, Place { field: Field::Connection, ..place });
            if let (Err(message), false) =
                (connection_name(&name.value), name.value == Value::Unknown)
            {
                self.faults.add(pointer, message);
            }
        }
        for (reference, item) in &block.depends_on {
            if let Err(message) = self.dependency(reference, place) {
                self.faults.add(format!("{}/depends_on/{item}", block.pointer), message);
            }
        }

        let pointer = format!("{}/spec", block.pointer);
        let template = self.guess(&block.spec, &pointer, place);
        if template.resource_references().any(|(hole, _)| hole.path.is_empty()) {
            self.faults.add(&pointer, "a spec cannot come whole from a resource; set each field");
        }
        let Some(rules) = self.catalog.get(&block.kind) else { return template };
        match spec::conform(rules, &template.value) {
            // Not even what is sensitive can be guessed, so that is checked while planning.
            Ok(_) if rules.info().is_family() => {}
            Ok(spec) => {
                let attributes = marks::predict(rules.info(), &spec, None);
                self.guesses[index] =
                    Some(Guess { attributes, partly_sensitive: spec.has_sensitive() });
            }
            Err(faults) => self.faults.extend_from_spec(&pointer, faults),
        }
        template
    }

    /// Checks the block's `for_each`, and gives its items if the file alone says what they are.
    fn for_each(&mut self, block: &Block, place: Place<'_>) -> Option<Arc<Entries>> {
        let template = block.for_each.as_ref()?;
        let pointer = format!("{}/for_each", block.pointer);
        let place = Place { field: Field::ForEach, has_each: false, ..place };
        let collection = self.guess(template, &pointer, place).value;
        let has_keys = matches!(collection, Value::Map(_));
        if collection.has_unknown() && !collection.has_sensitive() && !has_keys {
            return None;
        }
        for_each::items(&collection).map_err(|message| self.faults.add(pointer, message)).ok()
    }

    fn guess(&mut self, template: &Template, pointer: &str, place: Place<'_>) -> Template {
        for (hole, reference) in template.resource_references() {
            let target = place.contents.blocks.get_index_of(&reference.root);
            if target.is_some_and(|target| self.guesses[target].is_none()) && hole.path.len() == 1 {
                self.faults.mute(format!("{pointer}{}", hole.pointer()));
            }
        }
        let scale = if place.field == Field::ForEach { Scale::COLLECTION } else { Scale::PAYLOAD };
        let mut budget = std::mem::take(&mut self.budget);
        let (guessed, faults) = template.fill(scale, &mut budget, &mut |source, guess| {
            let guess = match source {
                Source::Reference(reference) => self.reference(reference, place)?,
                Source::Secret(_) if place.field == Field::Output => {
                    return Err("an output cannot be a stored secret".into());
                }
                Source::Secret(_) => guess.clone(),
            };
            Ok(Piece::Open(source.clone(), guess))
        });
        self.budget = budget;
        self.faults.extend(pointer, faults);
        guessed
    }

    fn reference(&mut self, reference: &Reference, place: Place<'_>) -> Result<Value, String> {
        self.lookups(reference, place)?;
        match (&*reference.root, reference.key(0)) {
            (VAR, None) => Err("name a variable, as in `${var.NAME}`".into()),
            (VAR, Some(name)) => {
                let variables = &place.contents.variables;
                let variable = variables.get(name).ok_or_else(|| {
                    self.speller.unknown("variable", name, variables.keys().map(|key| &**key))
                })?;
                Ok(Value::Unknown.sensitive_if(variable.sensitive))
            }
            (EACH, _) if !place.has_each => {
                Err(format!("`{reference}` has a value only inside a resource with `for_each`"))
            }
            (EACH, Some("value")) => Ok(Value::Unknown),
            (EACH, Some("key")) if reference.path.len() == 1 => Ok(Value::Unknown),
            (EACH, _) => {
                Err(format!("`{reference}` refers to nothing; use `each.key` or `each.value`"))
            }
            _ if matches!(place.field, Field::Connection | Field::ForEach) => Err(format!(
                "`{reference}` is not a variable; this field is needed before any resource is read"
            )),
            _ => self.attribute(reference, place),
        }
    }

    /// Checks the references between the brackets of `reference`.
    fn lookups(&mut self, reference: &Reference, place: Place<'_>) -> Result<(), String> {
        for accessor in &reference.path {
            let Accessor::Lookup(inner) = accessor else { continue };
            if inner.is_to_resource() {
                return Err(format!("only `var` and `each` can choose a key, not `{inner}`"));
            }
            if self.reference(inner, place)?.is_sensitive() {
                return Err(format!("`{inner}` is sensitive, so it cannot choose a key"));
            }
        }
        Ok(())
    }

    fn target(&mut self, reference: &Reference, contents: &Contents) -> Result<usize, String> {
        let Contents { blocks, variables, .. } = contents;
        let name = &reference.root;
        blocks.get_index_of(name).ok_or_else(|| match variables.contains_key(name) {
            true => format!("unknown resource `{name}`; did you mean `var.{name}`?"),
            false => self.speller.unknown("resource", name, blocks.keys().map(|key| &**key)),
        })
    }

    fn dependency(&mut self, reference: &Reference, place: Place<'_>) -> Result<(), String> {
        self.lookups(reference, place)?;
        let index = self.target(reference, place.contents)?;
        if place.contents.blocks[index].for_each.is_none() && !reference.path.is_empty() {
            let name = &reference.root;
            return Err(format!("`{name}` has no `for_each`, so write just `{name}`"));
        }
        self.instance_key(reference, index)
    }

    /// Refuses a written key that a `for_each` which is written out does not have.
    fn instance_key(&mut self, reference: &Reference, block: usize) -> Result<(), String> {
        match (&self.items[block], reference.key(0)) {
            (Some(items), Some(key)) if !items.contains_key(key) => {
                let noun = format!("`{}` key", reference.root);
                Err(self.speller.unknown(&noun, key, items.keys().map(|key| &**key)))
            }
            _ => Ok(()),
        }
    }

    fn attribute(&mut self, reference: &Reference, place: Place<'_>) -> Result<Value, String> {
        let index = self.target(reference, place.contents)?;
        let block = &place.contents.blocks[index];
        let Some(rules) = self.catalog.get(&block.kind) else { return Ok(Value::Unknown) };
        let names = rules.info().attributes.iter().map(|attribute| attribute.name.as_str());
        let position = usize::from(block.for_each.is_some());
        let Some(name) = reference.key(position) else {
            let (root, example) = (&reference.root, names.clone().next().unwrap_or("ATTRIBUTE"));
            return Err(match block.for_each {
                Some(_) => format!(
                    "`{root}` has `for_each`; name an instance and an attribute, as in \
                     `${{{root}[KEY].{example}}}`"
                ),
                None => format!("name an attribute of `{root}`, as in `${{{root}.{example}}}`"),
            });
        };
        self.instance_key(reference, index)?;
        if !rules.info().is_family() && !names.clone().any(|known| known == name) {
            return Err(self.speller.unknown(&format!("`{}` attribute", block.kind), name, names));
        }
        let Some(guess) = &self.guesses[index] else { return Ok(Value::Unknown) };
        let value = reference.select(position, &guess.attributes)?;
        // A key that is chosen later may lead to the sensitive part.
        let chosen_later = (position..reference.path.len()).any(|at| reference.key(at).is_none());
        Ok(value.sensitive_if(chosen_later && guess.partly_sensitive))
    }
}
