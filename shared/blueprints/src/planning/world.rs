//! Everything in Keelson's own database that a plan is made from.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use keelson_access::{Access, Caller, secrets};
use keelson_connections::{Opened, Usable};
use keelson_model::{
    id::{AccountId, ConnectionId, OperationId, ResourceId, SecretId},
    name,
    plan::PlanMode,
    scope::Right,
};
use keelson_planner::{Expansion, Plan, State, definition::Mention, plan::Secrets, step::Work};
use keelson_providers::Clients;
use keelson_store::{Error, Result};
use sqlx::PgConnection;

use crate::{
    definition,
    plans::{PlanningTask, steps::Needs},
    row::{Hold, Row},
    state,
};

pub(super) struct World<'a> {
    pub access: &'a Access,
    pub clients: &'a Clients,
    pub actor: Arc<Caller>,
    pub blueprint: Row,
    pub active_operation: Option<OperationId>,
    pub state: State,
    /// The revision of each mapped resource, and of one that is being imported.
    pub resource_revisions: HashMap<ResourceId, i64>,
    /// By the name that the definition or the state uses.
    pub connections: BTreeMap<String, Opened>,
    /// The ID of each connection, also where the mode has no need to open it.
    pub connection_ids: BTreeMap<String, ConnectionId>,
    pub secrets: BTreeMap<SecretId, secrets::Opened>,
    pub secret_values: Secrets,
    /// The logical names that were found at their connection's new address.
    pub reclaims: Vec<String>,
    expansion: Option<Expansion>,
    reads_outside: bool,
}

/// The connections that `expansion` names. Refuses if one is missing or of the wrong type.
pub(crate) async fn resolve_connections(
    conn: &mut PgConnection,
    account: AccountId,
    expansion: &Expansion,
) -> Result<BTreeMap<String, Usable>> {
    let mentions = expansion.connections();
    let names: Vec<_> = mentions.iter().map(|mention| mention.name.as_str()).collect();
    let found = keelson_connections::usable(conn, account, &names).await?;
    let fault = |mention: &Mention| {
        let (name, wanted) = (name::excerpt(&mention.name), mention.connection_type.as_deref()?);
        Some(mention.fault(match found.get(&mention.name) {
            None => format!(
                "there is no connection `{name}`; store it with `keelson connections create`"
            ),
            Some(other) if other.type_name != wanted => {
                format!(
                    "this kind needs a {wanted} connection, and `{name}` is {}",
                    other.type_name
                )
            }
            Some(_) => return None,
        }))
    };
    let faults: Vec<_> = mentions.iter().filter_map(fault).collect();
    if faults.is_empty() { Ok(found) } else { Err(definition::invalid(faults).into()) }
}

impl<'a> World<'a> {
    pub async fn load(
        access: &'a Access,
        clients: &'a Clients,
        actor: Arc<Caller>,
        account: AccountId,
        task: &PlanningTask,
    ) -> Result<Self> {
        let (mut conn, vault) = (access.db.read().await?, &*access.vault);
        // The revision is read before the resources, so a plan of a moving state comes out stale.
        let blueprint = Row::find(&mut conn, &account.into(), task.blueprint, Hold::None).await?;
        actor.require(Right::BlueprintsWrite, &blueprint.label())?;
        let mut world = Self {
            access,
            clients,
            actor,
            active_operation: blueprint.holder(&mut conn).await?.map(|holder| holder.id),
            state: State::default(),
            resource_revisions: HashMap::new(),
            connections: BTreeMap::new(),
            connection_ids: BTreeMap::new(),
            secrets: BTreeMap::new(),
            secret_values: Secrets::new(),
            reclaims: Vec::new(),
            expansion: None,
            reads_outside: matches!(task.mode, PlanMode::Normal | PlanMode::Destroy),
            blueprint,
        };
        if matches!(task.mode, PlanMode::Normal | PlanMode::Import) {
            world.load_definition(&mut conn, task).await?;
        }
        world.load_state(&mut conn).await?;
        // Detaching must work even when a connection is no longer shared with this account.
        if !matches!(task.mode, PlanMode::Rename | PlanMode::Detach) {
            for (name, id) in &world.connection_ids {
                let opened = keelson_connections::open(&mut conn, vault, account, *id).await?;
                world.connections.insert(name.clone(), opened);
            }
        }
        Ok(world)
    }

    async fn load_definition(
        &mut self,
        conn: &mut PgConnection,
        task: &PlanningTask,
    ) -> Result<()> {
        let account = self.blueprint.account();
        let revision = definition::revision(conn, &self.blueprint, task.definition).await?;
        let expansion =
            definition::expand(revision.definition, task.request.variables.clone()).await?;
        let usable = resolve_connections(conn, account, &expansion).await?;
        self.connection_ids
            .extend(usable.into_iter().map(|(name, connection)| (name, connection.id)));
        self.expansion = Some(expansion);

        let ids: Vec<_> = revision.secrets.values().copied().collect();
        self.secrets = secrets::open(conn, &self.access.vault, account, &ids).await?;
        let value = |(reference, id)| Some((reference, self.secrets.get(&id)?.value.clone()));
        self.secret_values = revision.secrets.into_iter().filter_map(value).collect();
        Ok(())
    }

    async fn load_state(&mut self, conn: &mut PgConnection) -> Result<()> {
        let (vault, account, id) =
            (&*self.access.vault, self.blueprint.account(), self.blueprint.id);
        self.state.outputs = state::outputs(conn, vault, account, id).await?;
        for (logical_name, mut stored) in state::records(conn, vault, (account, id), None).await? {
            if let (Some(name), Some(id)) = (&mut stored.mapped.connection, stored.connection_id) {
                // The name may have come to mean another connection; the resource is on its own.
                if self.connection_ids.get(name).is_some_and(|meant| *meant != id) {
                    *name = format!("{name} ({id})");
                }
                self.connection_ids.entry(name.clone()).or_insert(id);
            }
            self.resource_revisions.insert(stored.mapped.resource_id, stored.revision);
            self.state.resources.insert(logical_name, stored.mapped);
        }
        Ok(())
    }

    pub fn expansion(&self) -> Result<&Expansion> {
        self.expansion
            .as_ref()
            .ok_or_else(|| Error::Internal("this mode reads no definition".into()))
    }

    pub fn connection(&self, name: &Option<String>) -> Option<&Opened> {
        self.connections.get(name.as_ref()?)
    }

    pub fn connection_id(&self, name: &Option<String>) -> Option<ConnectionId> {
        self.connection_ids.get(name.as_ref()?).copied()
    }

    /// Refuses unless the actor may look at resources of `kind` through `connection`.
    pub fn may_read(&self, kind: &str, connection: &Option<String>) -> Result<()> {
        self.actor.require(Right::ResourcesRead, kind)?;
        let connection = self.connection(connection);
        connection.map_or(Ok(()), |opened| self.actor.require(Right::ConnectionsUse, &opened.name))
    }

    /// Why some mapped resources were not read, so that the plan may have missed their drift.
    pub fn unreadable(&self) -> impl Iterator<Item = String> {
        let mapped = self.state.resources.values().filter(|_| self.reads_outside);
        let ways: BTreeSet<_> = mapped.map(|mapped| (&mapped.kind, &mapped.connection)).collect();
        let refusals =
            ways.into_iter().filter_map(|(kind, connection)| self.may_read(kind, connection).err());
        refusals.map(|refusal| refusal.to_string())
    }

    /// The permissions that applying `plan` takes.
    pub fn needs(&self, plan: &Plan) -> Needs {
        let mut needs = Needs::default();
        let mut connections = BTreeSet::new();
        for change in &plan.changes {
            needs.kinds.insert(change.kind.clone());
        }
        for step in &plan.steps {
            needs.kinds.extend(step.before().map(|before| before.kind.clone()));
            connections.extend(step.before().map(|before| &before.connection));
            connections.extend(step.desired().map(|desired| &desired.connection));
            if let Work::Record(mapped) = &step.work {
                connections.insert(&mapped.connection);
            }
        }
        let opened = connections.into_iter().filter_map(|name| self.connection(name));
        needs.connections = opened.map(|connection| connection.name.clone()).collect();
        needs.secrets =
            self.secrets.iter().map(|(id, secret)| (*id, secret.name.clone())).collect();
        needs
    }
}
