//! A plan made from state alone, inside the caller's transaction.

use std::collections::{BTreeMap, HashMap};

use keelson_access::{Caller, Write, secrets};
use keelson_model::{
    Code, Fault, Problem,
    id::{BlueprintId, ConnectionId, RevisionId, SecretId},
    live::Detached,
    plan::{Action, Change},
    record::Blocker,
    scope::Right,
};
use keelson_planner::{
    Plan, Value, drift::Tolerance, kind::Fields, plan, state::Observations, step::Step,
};
use keelson_store::{Error, Result};
use sqlx::PgConnection;

use super::release;
use crate::{
    claims, definition,
    planning::Basis,
    row::{Hold, Row},
};

/// What applying a definition would do if nothing had drifted.
pub struct Preview {
    pub(super) basis: Basis,
    pub(super) plan: Plan,
}

/// A resource as the definition wants it.
pub struct Foreseen<'a> {
    /// Its logical name.
    pub logical_name: &'a str,
    /// Its kind.
    pub kind: &'a str,
    /// Whether it is on a connection, rather than in state alone.
    pub is_outside: bool,
    /// Its spec, as far as that is known before the apply.
    pub spec: &'a Value,
    /// What may change about it without being drift.
    pub tolerance: Tolerance,
}

fn plan_of(basis: &Basis) -> Result<Plan> {
    let (label, unseen) = (basis.blueprint.label(), Observations::new());
    plan::normal(&label, basis.expansion()?, &basis.secret_values, &basis.state, &unseen)
        .map_err(|faults| definition::invalid(faults).into())
}

pub(super) fn require_unblocked(blockers: &[Blocker]) -> Result<()> {
    let Some(first) = blockers.first() else { return Ok(()) };
    let problem =
        Problem::new(Code::PlanBlocked, format!("the plan is blocked: {}", first.message));
    Err(problem.detail("blockers", blockers).into())
}

fn is_outside(step: &Step) -> bool {
    step.before().is_some_and(|before| before.connection.is_some())
        || step.desired().is_some_and(|desired| desired.connection.is_some())
}

impl Preview {
    /// Plans one of the blueprint's definitions, and keeps applies out until the write ends.
    pub async fn new(
        write: &mut Write<'_>,
        id: BlueprintId,
        definition: (RevisionId, &Fields),
    ) -> Result<Self> {
        let blueprint =
            Row::find(&mut write.tx, &write.request.reach(), id, Hold::Exclusive).await?;
        let basis = Basis::load(&mut write.tx, write.vault, blueprint, Some(definition)).await?;
        Ok(Self { plan: plan_of(&basis)?, basis })
    }

    /// Maps again those of `detached` that the definition would keep, in an empty state.
    pub async fn take_back(&mut self, write: &mut Write<'_>, detached: &[Detached]) -> Result<()> {
        release::reattach(&mut write.tx, &self.basis.blueprint, detached).await?;
        self.replan(write).await?;
        // What was left alone by a removal must not be deleted by the apply that follows it.
        let doomed = (self.plan.changes.iter())
            .filter(|change| matches!(change.action, Action::Delete | Action::Replace));
        let doomed: Vec<_> = doomed.map(|change| change.logical_name.as_str()).collect();
        release::unmap(&mut write.tx, self.basis.blueprint.id, &doomed).await?;
        self.replan(write).await
    }

    async fn replan(&mut self, write: &mut Write<'_>) -> Result<()> {
        self.basis.state.resources.clear();
        self.basis.load_state(&mut write.tx, write.vault).await?;
        self.plan = plan_of(&self.basis)?;
        Ok(())
    }

    /// The changes, with sensitive values hidden.
    pub fn changes(&self) -> &[Change] {
        &self.plan.changes
    }

    /// The connections that the definition or the state uses.
    pub fn connections(&self) -> Vec<ConnectionId> {
        self.basis.connection_ids.values().copied().collect()
    }

    /// The ID and the name of each secret that the definition uses.
    pub fn secrets(&self) -> Vec<(SecretId, String)> {
        self.basis.secrets.iter().map(|(id, secret)| (*id, secret.name.clone())).collect()
    }

    /// Whether anything in the definition or in state is on a connection.
    pub fn reaches_outside(&self) -> bool {
        !self.basis.connection_ids.is_empty()
    }

    /// The first outside resource that it deletes or replaces, or that a plugin might.
    pub fn first_loss(&self) -> Option<&str> {
        let mut steps = self.plan.steps.iter().filter(|step| is_outside(step));
        let loss = steps.find(|step| step.may_delete());
        loss.map(|step| step.logical_name.as_str())
    }

    /// All that it deletes or replaces, or that a plugin may decide to.
    pub fn possible_losses(&self) -> Vec<&str> {
        let steps = self.plan.steps.iter().filter(|step| step.may_delete());
        steps.map(|step| step.logical_name.as_str()).collect()
    }

    /// Whether all that lives in state alone is as the definition wants it.
    pub fn is_settled(&self) -> bool {
        self.plan.steps.iter().all(is_outside)
    }

    /// Whether the definition asks for drift to be repaired.
    pub fn repairs_drift(&self) -> Result<bool> {
        Ok(self.basis.expansion()?.definition().repairs_drift())
    }

    /// Every resource of the definition.
    pub fn resources(&self) -> Result<Vec<Foreseen<'_>>> {
        let expansion = self.basis.expansion()?;
        let changed: HashMap<_, _> =
            self.plan.targets.iter().map(|target| (&*target.logical_name, target)).collect();
        let foresee = |logical_name| {
            let (kind, connection, spec) = match changed.get(logical_name) {
                Some(target) => (&target.kind, &target.connection, &target.spec),
                None => {
                    let mapped = self.basis.state.resources.get(logical_name)?;
                    (&mapped.kind, &mapped.connection, &mapped.spec)
                }
            };
            let tolerance = expansion.tolerance(logical_name);
            Some(Foreseen { logical_name, kind, is_outside: connection.is_some(), spec, tolerance })
        };
        Ok(expansion.logical_names().filter_map(foresee).collect())
    }

    /// `error`, with each fault that points into a resource's spec placed in the definition.
    pub fn locate(&self, logical_name: &str, error: Error) -> Error {
        match (error, self.basis.expansion()) {
            (Error::Refused(problem), Ok(expansion)) if !problem.errors.is_empty() => {
                let place = |fault: Fault| expansion.locate(logical_name, fault);
                let located = definition::invalid(problem.errors.into_iter().map(place).collect());
                Problem { details: problem.details, ..located }.into()
            }
            (error, _) => error,
        }
    }

    /// Refuses what would block the real plan, as far as that shows without an outside call.
    pub async fn check(&self, conn: &mut PgConnection, caller: &Caller) -> Result<()> {
        let Basis { blueprint, named, secrets: used, .. } = &self.basis;
        for change in &self.plan.changes {
            caller.require(Right::ResourcesWrite, &change.kind)?;
        }
        named.keys().try_for_each(|name| caller.require(Right::ConnectionsUse, name))?;
        for (id, secret) in used {
            secrets::require(caller, Right::SecretsUse, *id, &secret.name)?;
        }
        require_unblocked(&self.plan.blockers)?;

        let wanted = self.plan.targets.iter().filter_map(|target| {
            let realm = named.get(target.connection.as_ref()?)?.realm.clone();
            Some((realm, claims::key(target.identity.as_ref()?)))
        });
        let held = BTreeMap::from_iter(claims::find(conn, wanted.collect()).await?);
        // Another account's claim is left to the plan, which asks first whether the name is this
        // account's to know about.
        let account = blueprint.account();
        let mut ours = held.values().filter(|claim| claim.account_id == account);
        match ours.find(|claim| claim.blueprint_id != blueprint.id) {
            Some(claim) => Err(claim.refusal(claim.describe(account)).into()),
            None => Ok(()),
        }
    }
}
