//! The language's own limits, beside those of [`keelson_model::limits`], and their accounting.

use keelson_model::limits::{NESTING, PAYLOAD_BYTES};

use crate::Value;

/// Keys and values in a document, counted after aliases expand.
pub const DOCUMENT_NODES: usize = 2_000_000;
/// Bytes of text in a document, counted after aliases expand.
pub const DOCUMENT_BYTES: usize = 32 << 20;
/// Bytes in a key of a document, and in one reference.
pub const KEY_BYTES: usize = 1024;
/// Values in all specs and outputs together, counted after references are filled in.
pub const EVALUATED_NODES: usize = 4_000_000;
/// Bytes in all specs and outputs together, counted after references are filled in.
pub const EVALUATED_BYTES: usize = 64 << 20;
/// Dependencies between resources, counted after `for_each` expands.
pub const DEPENDENCIES: usize = 500_000;
/// Characters in the name of a resource, variable or output.
pub const NAME_CHARS: usize = 128;
/// Bytes in a `for_each` key.
pub const INSTANCE_KEY_BYTES: usize = 255;
/// Levels of modules inside modules.
pub const MODULE_DEPTH: usize = 16;
/// Module files that come with one definition.
pub const MODULE_FILES: usize = 500;
/// Entries in `blueprints`.
pub const UPSTREAMS: usize = 100;
/// The `timeout_seconds` of a resource that states none.
pub const DEFAULT_TIMEOUT_SECONDS: u32 = 20 * 60;
/// The largest `timeout_seconds`.
pub const LONGEST_TIMEOUT_SECONDS: u32 = 24 * 60 * 60;

/// The size of one spec or output so far.
///
/// Values share their parts, so a small one in memory can be vast when written out. Weighing
/// stops at the limit, and so costs no more than the limit.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    nodes: usize,
    bytes: usize,
    limit: usize,
}

impl Scale {
    /// A scale for a spec or an output.
    pub const PAYLOAD: Self = Self { nodes: 0, bytes: 0, limit: PAYLOAD_BYTES };
    /// A scale for what never leaves the planner whole, such as a `for_each`.
    pub const COLLECTION: Self = Self { nodes: 0, bytes: 0, limit: DOCUMENT_BYTES };

    /// Adds one node of `bytes`.
    pub fn add(&mut self, bytes: usize) -> Result<(), String> {
        self.nodes += 1;
        self.bytes += bytes;
        if self.bytes > self.limit {
            let limit = self.limit >> 20;
            return Err(format!("is larger than {limit} MiB once references are filled in"));
        }
        Ok(())
    }

    /// Adds about what `value` takes as JSON.
    pub fn weigh(&mut self, value: &Value) -> Result<(), String> {
        self.weigh_at(value, 0)
    }

    fn weigh_at(&mut self, value: &Value, depth: usize) -> Result<(), String> {
        match value.inner() {
            Value::List(_) | Value::Map(_) if depth == NESTING => Err(format!(
                "is nested more than {NESTING} levels deep once references are filled in"
            )),
            Value::List(items) => {
                self.add(2)?;
                items.iter().try_for_each(|item| self.weigh_at(item, depth + 1))
            }
            Value::Map(entries) => {
                self.add(2)?;
                entries.iter().try_for_each(|(key, value)| {
                    self.bytes += key.len() + 3;
                    self.weigh_at(value, depth + 1)
                })
            }
            Value::String(text) => self.add(text.len() + 3),
            scalar => self.add(scalar.text().map_or(4, str::len) + 1),
        }
    }
}

/// The size of everything that one stage has evaluated.
#[derive(Default)]
pub(crate) struct Budget {
    nodes: usize,
    bytes: usize,
}

impl Budget {
    /// Counts the larger of two weighings of the same thing.
    pub fn charge(&mut self, a: Scale, b: Scale) -> Result<(), String> {
        self.bytes += a.bytes.max(b.bytes);
        self.charge_nodes(a.nodes.max(b.nodes))
    }

    /// Counts a name that is kept, though nothing is evaluated for it.
    pub fn charge_name(&mut self, name: &str) -> Result<(), String> {
        self.bytes += name.len();
        self.charge_nodes(1)
    }

    pub fn charge_nodes(&mut self, nodes: usize) -> Result<(), String> {
        self.nodes += nodes;
        if self.is_spent() {
            return Err(format!(
                "the specs and outputs together pass {} MiB or {EVALUATED_NODES} values once \
                 references are filled in; split the blueprint",
                EVALUATED_BYTES >> 20
            ));
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.nodes > EVALUATED_NODES || self.bytes > EVALUATED_BYTES
    }
}
