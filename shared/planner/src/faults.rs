//! Collects the faults of a stage, and gives each its line and column at the end.

use std::collections::HashSet;

use keelson_model::{Fault, limits::FAULTS, name};

use crate::Document;

/// Names that one stage may compare to find "did you mean", so that many misses among many names
/// stay cheap.
const COMPARISONS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Faults {
    found: Vec<Found>,
    /// Places whose value is a stand-in, because of a fault somewhere else.
    muted: HashSet<String>,
    /// The instance of a `for_each` or of a module being worked on.
    instance: Option<String>,
}

struct Found {
    fault: Fault,
    at_key: bool,
    instance: Option<String>,
}

impl Faults {
    /// Notes a fault in the value at `pointer`.
    pub fn add(&mut self, pointer: impl Into<String>, message: impl Into<String>) {
        self.push(Fault::new(pointer, message), false);
    }

    /// Notes a fault in the key at `pointer`.
    pub fn add_at_key(&mut self, pointer: impl Into<String>, message: impl Into<String>) {
        self.push(Fault::new(pointer, message), true);
    }

    /// Notes faults whose pointers start from `base`.
    pub fn extend(&mut self, base: &str, faults: Vec<Fault>) {
        for fault in faults {
            self.push(fault.under(base), false);
        }
    }

    /// Notes the faults of a spec at `base`, except those that follow from an earlier fault.
    pub fn extend_from_spec(&mut self, base: &str, faults: Vec<Fault>) {
        for fault in faults.into_iter().map(|fault| fault.under(base)) {
            let at_key = crate::spec::is_unknown_field(&fault);
            let follows = self.muted.contains(&fault.pointer)
                || self.found.iter().any(|found| {
                    found.fault.pointer == fault.pointer && found.instance == self.instance
                });
            if at_key || !follows {
                self.push(fault, at_key);
            }
        }
    }

    pub fn mute(&mut self, pointer: String) {
        self.muted.insert(pointer);
    }

    /// Says which resource the next faults are about. An instance is named in their messages.
    pub fn about(&mut self, logical_name: &str) {
        self.instance = logical_name.contains(['[', '.']).then(|| logical_name.into());
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= FAULTS
    }

    fn push(&mut self, fault: Fault, at_key: bool) {
        // Every instance of a `for_each` repeats the fault of its block.
        if !self.is_full() && !self.found.iter().any(|found| found.fault == fault) {
            self.found.push(Found { fault, at_key, instance: self.instance.clone() });
        }
    }

    /// The faults in the order of the file, if there are any.
    pub fn finish(self, document: &Document) -> Result<(), Vec<Fault>> {
        let place = |Found { mut fault, at_key, instance }| {
            if let Some(instance) = instance {
                fault.message = format!("{} (in `{instance}`)", fault.message);
            }
            (fault.line, fault.column) = document.position(&fault.pointer, at_key).unzip();
            fault
        };
        let mut faults: Vec<_> = self.found.into_iter().map(place).collect();
        faults.sort_by_key(|fault| (fault.line, fault.column));
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

/// Words for unknown names, with a suggestion for as long as the search stays cheap.
#[derive(Default)]
pub(crate) struct Speller {
    compared: usize,
}

impl Speller {
    pub fn unknown<'a>(
        &mut self,
        noun: &str,
        word: &str,
        known: impl ExactSizeIterator<Item = &'a str> + Clone,
    ) -> String {
        self.compared += known.len();
        let affordable = if self.compared <= COMPARISONS { usize::MAX } else { 0 };
        name::unknown(noun, word, known.take(affordable))
    }
}
