//! Everything in Keelson's own database that a plan is made from.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Deref, DerefMut},
    sync::Arc,
};

use keelson_access::{Access, Caller, accounts, prepare_only};
use keelson_connections::Opened;
use keelson_model::{
    id::{AccountId, ConnectionId, OperationId},
    plan::PlanMode,
    scope::Right,
};
use keelson_planner::{Plan, step::Work};
use keelson_providers::Clients;
use keelson_store::Result;

use super::basis::Basis;
use crate::{
    plans::{PlanningTask, steps::Needs},
    row::{Hold, Row},
};

/// A [`Basis`], with the means to read what is outside.
pub(super) struct World<'a> {
    basis: Basis,
    pub access: &'a Access,
    pub clients: &'a Clients,
    pub actor: Arc<Caller>,
    pub active_operation: Option<OperationId>,
    /// By the name that the definition or the state uses. Some modes have no need to open them.
    pub connections: BTreeMap<String, Opened>,
    /// The logical names that were found at their connection's new address.
    pub reclaims: Vec<String>,
    /// Whether an apply of the plan would be held for review.
    pub needs_review: bool,
    reads_outside: bool,
}

impl Deref for World<'_> {
    type Target = Basis;

    fn deref(&self) -> &Basis {
        &self.basis
    }
}

impl DerefMut for World<'_> {
    fn deref_mut(&mut self) -> &mut Basis {
        &mut self.basis
    }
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
        let active_operation = blueprint.holder(&mut conn).await?.map(|holder| holder.id);
        let definition = matches!(task.mode, PlanMode::Normal | PlanMode::Import)
            .then_some((task.definition, &task.request.variables));
        let asked = Some((&*actor, &task.request));
        let basis = Basis::load_as(&mut conn, vault, blueprint, definition, asked).await?;
        let author = sqlx::query_scalar(
            "SELECT author_id FROM blueprint_revisions WHERE id = $1 AND author_id IS NOT NULL",
        );
        let authors = author.bind(task.definition).fetch_all(&mut *conn).await?;
        let needs_review = actor.prepare_only
            || accounts::requires_review(&mut conn, account).await?
            || prepare_only::any(&mut conn, &authors).await?;
        let mut connections = BTreeMap::new();
        // Detaching must work even when a connection is no longer shared with this account.
        if !matches!(task.mode, PlanMode::Rename | PlanMode::Detach) {
            for (name, id) in &basis.connection_ids {
                let opened = keelson_connections::open(&mut conn, vault, account, *id).await?;
                connections.insert(name.clone(), opened.used_by(account, actor.id));
            }
        }
        Ok(Self {
            basis,
            access,
            clients,
            actor,
            active_operation,
            connections,
            reclaims: Vec::new(),
            needs_review,
            reads_outside: matches!(task.mode, PlanMode::Normal | PlanMode::Destroy),
        })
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
        let mut needs = Needs { blueprints: self.borrowed.labels.clone(), ..Needs::default() };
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
