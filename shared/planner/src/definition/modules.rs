//! Reads and checks each module once, however many blocks use it.

use std::{collections::HashMap, sync::Arc};

use keelson_model::name;

use super::{Contents, links, read};
use crate::{
    Document,
    document::bundle::{Unit, file_pointer, inline_pointer, module_path},
    faults::{Faults, Speller},
    kind::Catalog,
    limits::{Budget, MODULE_DEPTH},
    reference,
};

/// A module that has had every check that needs no inputs.
pub(crate) struct Module {
    pub contents: Contents,
    /// The indices of the blocks, dependencies first.
    pub order: Vec<usize>,
    /// Levels of modules inside it.
    height: usize,
}

/// What a block with `module` has in place of a kind. The block's `spec` holds its inputs.
pub(crate) struct Call {
    /// The module's name or path, as written. `None` if that has a fault.
    pub source: Option<String>,
    /// `None` until it is found.
    pub module: Option<Arc<Module>>,
}

/// The blueprint itself, with each module that it uses in place.
pub(super) fn load(document: &Document, catalog: &Catalog, faults: &mut Faults) -> Module {
    let units: Vec<_> = document.units().collect();
    let mut loader = Loader {
        units: units.iter().map(|unit| (unit.pointer.as_str(), unit)).collect(),
        catalog,
        faults,
        reading: Budget::default(),
        linking: Budget::default(),
        speller: Speller::default(),
        loaded: HashMap::new(),
        open: Vec::new(),
    };
    let blueprint = loader.check(&units[0]);
    // A fault in a module that nothing uses yet should not wait for its first user.
    for unit in &units[1..] {
        if !loader.must_stop() {
            loader.module(unit);
        }
    }
    blueprint
}

struct Loader<'a> {
    /// By pointer.
    units: HashMap<&'a str, &'a Unit<'a>>,
    catalog: &'a Catalog,
    faults: &'a mut Faults,
    reading: Budget,
    linking: Budget,
    speller: Speller,
    loaded: HashMap<&'a str, Arc<Module>>,
    /// The pointers of the modules that are being read, outermost first.
    open: Vec<&'a str>,
}

impl<'a> Loader<'a> {
    fn must_stop(&self) -> bool {
        self.faults.is_full() || self.reading.is_spent() || self.linking.is_spent()
    }

    fn check(&mut self, unit: &'a Unit<'a>) -> Module {
        let mut contents = read::contents(unit, self.catalog, &mut self.reading, self.faults);
        let mut height = 0;
        for block in contents.blocks.values_mut() {
            let Some(call) = &mut block.call else { continue };
            let Some(source) = call.source.as_deref().filter(|_| !self.must_stop()) else {
                continue;
            };
            match self.called(unit.file, source) {
                Ok(module) => {
                    height = height.max(module.height + 1);
                    call.module = Some(module);
                }
                Err(message) => self.faults.add(format!("{}/module", block.pointer), message),
            }
        }
        let order = links::check(&mut contents, self.catalog, &mut self.linking, self.faults);
        Module { contents, order, height }
    }

    fn module(&mut self, unit: &'a Unit<'a>) -> Arc<Module> {
        if let Some(module) = self.loaded.get(unit.pointer.as_str()) {
            return module.clone();
        }
        self.open.push(&unit.pointer);
        let module = Arc::new(self.check(unit));
        self.open.pop();
        self.loaded.insert(&unit.pointer, module.clone());
        module
    }

    /// The module that a block in `file` names as `source`.
    fn called(&mut self, file: &str, source: &str) -> Result<Arc<Module>, String> {
        let unit = self.find(file, source)?;
        if self.open.contains(&unit.pointer.as_str()) {
            let source = name::excerpt(source);
            return Err(format!("the module `{source}` uses itself, directly or through others"));
        }
        let module = (self.open.len() < MODULE_DEPTH).then(|| self.module(unit));
        (module.filter(|module| module.height < MODULE_DEPTH))
            .ok_or_else(|| format!("modules are nested more than {MODULE_DEPTH} levels deep"))
    }

    fn find(&mut self, file: &str, source: &str) -> Result<&'a Unit<'a>, String> {
        let unit = |pointer: String| self.units.get(pointer.as_str()).copied();
        if reference::check_name(source).is_err() {
            let path = module_path(file, source)?;
            return unit(file_pointer(&path)).ok_or_else(|| {
                format!(
                    "the file `{}` did not come with this definition; send it under `files`, as \
                     the command line does, or write the module under `modules`",
                    name::excerpt(&path)
                )
            });
        }
        if let Some(found) = unit(inline_pointer(file, source)) {
            return Ok(found);
        }
        let modules = unit(file_pointer(file)).and_then(|own| own.node.member("modules"));
        let names: Vec<_> =
            modules.iter().flat_map(|node| node.members()).map(|(name, _)| name).collect();
        Err(match names.is_empty() {
            true => format!(
                "unknown module `{source}`; write it under `modules`, or name a file, as in \
                 `./{source}.yaml`"
            ),
            false => self.speller.unknown("module", source, names.iter().copied()),
        })
    }
}
