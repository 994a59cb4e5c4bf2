//! Expands one instance of a module: its inputs, its blocks and its outputs.

use std::{mem, sync::Arc};

use keelson_model::{json, limits::ITEMS};

use super::{
    Expander,
    scope::{Frame, Member, Ports},
};
use crate::{
    definition::{Block, modules::Module},
    limits::Scale,
    reference::{Accessor, Reference, VAR},
    template::{Piece, Port, Template},
};

impl<'a> Expander<'a> {
    pub(super) fn call(&mut self, name: &str, block: &Block, module: &'a Arc<Module>) -> Member {
        let contents = &module.contents;
        self.calls += 1;
        let room = match self.calls > ITEMS {
            true => Err(format!("the blueprint has more than {ITEMS} instances of modules")),
            false => self.budget.charge_nodes(contents.variables.len() + contents.blocks.len()),
        };
        if let Err(message) = room {
            self.overflow(block, message);
            return Member::Faulty;
        }
        let Some(variables) = self.inputs(block, module) else { return Member::Faulty };
        let inner = Frame {
            module: Some(module),
            prefix: format!("{name}."),
            inherited: self.dependencies(block, &Template::known(Default::default())),
            ..Frame::new(contents, variables)
        };
        let start = self.scope.instances.len();
        let outer = mem::replace(&mut self.scope.frame, inner);
        module.order.iter().for_each(|index| self.block(*index));
        self.faults.about(name);
        let outputs = self.outputs(Scale::COLLECTION);
        self.scope.frame = outer;
        Member::Module {
            instances: start..self.scope.instances.len(),
            outputs: outputs.into_iter().map(|(key, output)| (key, Port::new(output))).collect(),
        }
    }

    /// The value of each of the module's variables. `None` if one has a fault.
    fn inputs(&mut self, block: &Block, module: &Module) -> Option<Ports> {
        let faults_before = self.faults.count();
        let given = Port::new(self.bind(&block.spec, Scale::COLLECTION, &block.pointer, "/inputs"));
        let mut variables = Ports::new();
        for (name, variable) in &module.contents.variables {
            let own = Reference { root: VAR.into(), path: vec![Accessor::Key(name.clone())] };
            let input = given.select(&own, 0).unwrap_or(Piece::Known(Default::default()));
            match variable.take(name, input.into_template()) {
                Ok(value) => drop(variables.insert(name.clone(), Port::new(value))),
                Err(message) => {
                    let pointer = json::pointer(&format!("{}/inputs", block.pointer), name);
                    self.faults.add(pointer, message);
                }
            }
        }
        let is_whole = variables.len() == module.contents.variables.len();
        (is_whole && self.faults.count() == faults_before).then_some(variables)
    }
}
