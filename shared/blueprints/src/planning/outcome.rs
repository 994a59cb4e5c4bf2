//! A finished plan, in the forms that are stored.

use keelson_model::{
    id::{PlanId, RevisionId},
    limits,
    plan::{PlanMode, PlanStatus, SourceRevisions},
    record::Blocker,
};
use keelson_planner::{
    Plan,
    step::{Step, Work},
};
use keelson_store::{Result, Tx, new_id, to_json};

use super::world::World;
use crate::plans::{
    PlanningTask,
    steps::{Located, Needs, STEPS, Steps},
};

pub(crate) struct Made {
    id: PlanId,
    status: PlanStatus,
    state_revision: i64,
    source_revisions: String,
    summary: String,
    changes: String,
    output_changes: String,
    blockers: String,
    needs: String,
    sealed_steps: Option<Vec<u8>>,
    applies: Option<RevisionId>,
    variables: String,
}

impl Made {
    pub(super) fn new(
        world: &World<'_>,
        task: &PlanningTask,
        mut plan: Plan,
        needs: &Needs,
    ) -> Result<Self> {
        let refresh = |(name, mapped): (String, keelson_planner::state::Mapped)| {
            let connection = world.connection_id(&mapped.connection);
            (name, mapped, connection)
        };
        let steps = Steps {
            steps: plan.steps.into_iter().map(|step| locate(world, step)).collect(),
            refreshes: plan.refreshes.into_iter().map(refresh).collect(),
            reclaims: world.reclaims.clone(),
            outputs: plan.outputs,
        };
        let ready = plan.blockers.is_empty();
        if let Some(more) = plan.blockers.len().checked_sub(limits::FAULTS).filter(|more| *more > 0)
        {
            plan.blockers.truncate(limits::FAULTS);
            plan.blockers.push(Blocker::new("more", format!("and {more} more")));
        }
        let (vault, account) = (&world.access.vault, world.blueprint.account());
        let applied = world.expansion().ok().filter(|_| task.mode == PlanMode::Normal);
        let variables = applied.map(|expansion| expansion.plain_variables(&task.request.variables));
        Ok(Self {
            applies: applied.map(|_| task.definition),
            variables: to_json(&variables.unwrap_or_default())?,
            id: task.plan,
            status: if ready { PlanStatus::Ready } else { PlanStatus::Blocked },
            state_revision: world.blueprint.state_revision,
            source_revisions: to_json(&sources(world, task, &steps))?,
            summary: to_json(&plan.summary)?,
            changes: to_json(&plan.changes)?,
            output_changes: to_json(&plan.output_changes)?,
            blockers: to_json(&plan.blockers)?,
            needs: to_json(needs)?,
            sealed_steps: ready.then(|| vault.seal(STEPS, account, &steps)).transpose()?,
        })
    }

    pub(super) async fn store(&self, tx: &mut Tx) -> Result<()> {
        sqlx::query(
            "UPDATE plans
             SET status = $2, state_revision = $3, source_revisions = $4::json, summary = $5::json,
                 changes = $6::json, output_changes = $7::json, blockers = $8::json,
                 needs = $9::json, sealed_steps = $10, applies_revision_id = $11,
                 variables = $12::json, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(self.id)
        .bind(self.status)
        .bind(self.state_revision)
        .bind(&self.source_revisions)
        .bind(&self.summary)
        .bind(&self.changes)
        .bind(&self.output_changes)
        .bind(&self.blockers)
        .bind(&self.needs)
        .bind(&self.sealed_steps)
        .bind(self.applies)
        .bind(&self.variables)
        .execute(&mut **tx)
        .await?;
        Ok(())
    }
}

fn locate(world: &World<'_>, step: Step) -> Located {
    let mapped_as = match &step.work {
        Work::Rename { from } => from,
        _ => &step.logical_name,
    };
    let old = world.state.resources.get(mapped_as);
    let new = match &step.work {
        Work::Record(mapped) => Some((&mapped.kind, &mapped.connection)),
        _ => step.desired().map(|desired| (&desired.kind, &desired.connection)),
    };
    let used =
        old.map(|old| &old.connection).into_iter().chain(new.map(|(_, connection)| connection));
    let used = used.filter_map(|name| world.connection(name));
    Located {
        realms: used.map(|opened| (opened.endpoint.id, opened.realm.clone())).collect(),
        kind: new.map(|(kind, _)| kind).or(old.map(|old| &old.kind)).cloned().unwrap_or_default(),
        old: old.map(|old| (old.resource_id, world.connection_id(&old.connection))),
        connection: new.and_then(|(_, connection)| world.connection_id(connection)),
        new_id: new_id(),
        step,
    }
}

fn sources(world: &World<'_>, task: &PlanningTask, steps: &Steps) -> SourceRevisions {
    let touched = steps.steps.iter().filter_map(|located| match &located.step.work {
        Work::Record(mapped) => Some(mapped.resource_id),
        _ => located.old.map(|(id, _)| id),
    });
    SourceRevisions {
        definition: task.definition,
        blueprints: world.borrowed.revisions.clone(),
        connections: world
            .connections
            .values()
            .map(|opened| (opened.endpoint.id, opened.revision))
            .collect(),
        secrets: world.secrets.iter().map(|(id, secret)| (*id, secret.revision)).collect(),
        resources: touched
            .filter_map(|id| Some((id, *world.resource_revisions.get(&id)?)))
            .collect(),
    }
}
