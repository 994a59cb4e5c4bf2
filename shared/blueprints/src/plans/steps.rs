//! What planning leaves for the apply.

use std::collections::{BTreeMap, BTreeSet};

use keelson_access::{Caller, Purpose, secrets};
use keelson_model::{
    id::{ConnectionId, ResourceId, SecretId},
    scope::Right,
};
use keelson_planner::{outputs::Outputs, state::Mapped, step::Step};
use keelson_store::Error;
use serde::{Deserialize, Serialize};

pub(crate) const STEPS: Purpose = Purpose("plan");

/// All that an apply does. It holds sensitive values, so it is stored sealed.
#[derive(Serialize, Deserialize)]
pub(crate) struct Steps {
    pub steps: Vec<Located>,
    /// Records that differ only in bookkeeping.
    pub refreshes: Vec<(String, Mapped, Option<ConnectionId>)>,
    /// The logical names to claim again, having been found at their connection's new address.
    pub reclaims: Vec<String>,
    pub outputs: Option<Outputs>,
}

/// A step, with the names in it resolved.
#[derive(Serialize, Deserialize)]
pub(crate) struct Located {
    pub step: Step,
    /// The kind that it leaves behind, or removes.
    pub kind: String,
    /// The resource that the logical name stands for now, and its connection.
    pub old: Option<(ResourceId, Option<ConnectionId>)>,
    /// The connection of what it makes or maps.
    pub connection: Option<ConnectionId>,
    /// The addresses that those connections had when the plan was made.
    pub realms: BTreeMap<ConnectionId, String>,
    /// The ID for what it makes. It is always a new one, even for a resource that is made again,
    /// because it is also the create's idempotency key.
    pub new_id: ResourceId,
}

/// The permissions that an apply needs, beside that to write the blueprint.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Needs {
    pub kinds: BTreeSet<String>,
    pub connections: BTreeSet<String>,
    pub secrets: BTreeMap<SecretId, String>,
    /// The blueprints whose outputs it uses, and whether one of those is sensitive.
    #[serde(default)]
    pub blueprints: BTreeMap<String, bool>,
}

impl Needs {
    /// A refusal for each permission that `caller` lacks.
    pub fn lacking<'a>(&'a self, caller: &'a Caller) -> impl Iterator<Item = Error> + 'a {
        let kinds = self.kinds.iter().map(|kind| caller.require(Right::ResourcesWrite, kind));
        let connections =
            self.connections.iter().map(|name| caller.require(Right::ConnectionsUse, name));
        let secrets = self
            .secrets
            .iter()
            .map(|(id, name)| secrets::require(caller, Right::SecretsUse, *id, name));
        let blueprints = (self.blueprints.iter())
            .map(|(label, sensitive)| crate::upstream::require(caller, label, *sensitive));
        kinds.chain(connections).chain(secrets).chain(blueprints).filter_map(Result::err)
    }
}
