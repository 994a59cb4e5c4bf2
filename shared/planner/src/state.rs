//! What a blueprint manages, as the planner sees it.

use std::collections::{BTreeMap, HashMap};

use keelson_model::id::ResourceId;
use serde::{Deserialize, Serialize};

use crate::{Value, kind::Fields, memo::Memo};

/// A blueprint's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The resources, by logical name.
    pub resources: BTreeMap<String, Mapped>,
    /// The outputs, as the last apply left them.
    pub outputs: BTreeMap<String, Value>,
}

/// The record of one resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mapped {
    /// Keelson's ID for it.
    pub resource_id: ResourceId,
    /// Its kind.
    pub kind: String,
    /// The name of its connection.
    pub connection: Option<String>,
    /// The outside system's ID for it.
    pub external_id: String,
    /// Its spec, as last applied.
    pub spec: Value,
    /// Its attributes.
    pub attributes: Value,
    /// Whether it may not be deleted or replaced.
    pub protect: bool,
    /// The logical names that it depended on, sorted.
    pub depends_on: Vec<String>,
    /// How long one call about it may take.
    pub timeout_seconds: u32,
    /// What it claims on its connection's system.
    pub identity: Option<String>,
    /// Its kind's own record of it, if the kind plans for itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memo: Option<Memo>,
}

/// What reading the mapped resources found, by logical name. A resource that is left out is taken
/// to be as state has it.
pub type Observations = HashMap<String, Observation>;

/// What reading one resource found. It has no `Debug`, since nothing in it is marked yet.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every resource is found")]
pub enum Observation {
    /// It no longer exists.
    Gone,
    /// It exists.
    Found {
        /// The spec that describes it now.
        spec: Fields,
        /// Its attributes now.
        attributes: Fields,
        /// Its memo now, if its kind keeps one.
        memo: Option<Memo>,
    },
}
