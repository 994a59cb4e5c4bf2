//! Makes a plan, on a worker: reads the world, asks the pure planner, and vets its answer.

mod adoption;
mod basis;
mod import;
mod inquire;
mod observe;
mod outcome;
mod vet;
mod world;

use async_trait::async_trait;
use keelson_access::Access;
use keelson_engine::{Failure, Handler, Output, Step};
use keelson_model::{plan::PlanMode, record::Blocker};
use keelson_planner::{Plan, plan};
use keelson_providers::Clients;
use keelson_store::{Result, Tx};
use serde_json::value::to_raw_value;

pub(crate) use self::basis::{Basis, resolve_connections};
use self::{outcome::Made, world::World};
use crate::{
    definition,
    plans::{PlanningTask, steps::STEPS},
};

pub(crate) struct Planner {
    access: Access,
    clients: Clients,
}

impl Planner {
    pub fn new(access: &Access, clients: &Clients) -> Self {
        Self { access: access.clone(), clients: clients.clone() }
    }
}

#[async_trait]
impl Handler for Planner {
    type Record = Made;
    const KIND: &'static str = "blueprint.plan";

    async fn run(&self, step: &Step, records: &mut Vec<Made>) -> Result<Output, Failure> {
        let task: PlanningTask = self.access.vault.unseal(STEPS, step.account, &step.sealed)?;
        let actor = self.access.actor(step.actor).await?;
        let mut world =
            World::load(&self.access, &self.clients, actor, step.account, &task).await?;
        for opened in world.connections.values_mut() {
            opened.pin(&self.access.db, &self.clients).await?;
        }
        let mut plan = decide(&mut world, &task).await?;

        let needs = world.needs(&plan);
        let lacking = needs.lacking(&world.actor).map(|refusal| refusal.to_string());
        let lacking: std::collections::BTreeSet<_> = lacking.chain(world.unreadable()).collect();
        plan.blockers
            .extend(lacking.into_iter().map(|why| Blocker::new("missing_permission", why)));
        plan.blockers.extend(vet::blockers(&world, &plan.targets).await?);
        if let Some(operation) = world.active_operation {
            let message = format!("the apply {operation} has not ended; plan again once it has");
            plan.blockers.insert(0, Blocker::new("unresolved_operation", message).by(operation));
        }
        let summary = to_raw_value(&plan.summary)?;
        records.push(Made::new(&world, &task, plan, &needs)?);
        Ok(summary)
    }

    async fn commit(&self, tx: &mut Tx, plans: &[&Made]) -> Result<()> {
        for plan in plans {
            plan.store(tx).await?;
        }
        Ok(())
    }
}

async fn decide(world: &mut World<'_>, task: &PlanningTask) -> Result<Plan, Failure> {
    let request = &task.request;
    fn given(argument: &Option<String>) -> &str {
        argument.as_deref().unwrap_or_default()
    }
    let label = world.blueprint.label();
    Ok(match task.mode {
        PlanMode::Normal => {
            let observations = observe::mapped_resources(world).await?;
            world.reclaims = observe::moved(world, &observations).await?;
            inquire::plan(world, &observations).await?
        }
        PlanMode::Destroy => {
            let observations = observe::mapped_resources(world).await?;
            plan::destroy(&label, &keelson_providers::catalog(), &world.state, &observations)
        }
        PlanMode::Import if !request.terraform_instances.is_empty() => {
            adoption::plan(world, &request.terraform_instances).await?
        }
        PlanMode::Import => {
            import::plan(world, given(&request.logical_name), given(&request.resource_id)).await?
        }
        PlanMode::Rename => plan::rename(
            &world.state,
            given(&request.old_logical_name),
            given(&request.new_logical_name),
        ),
        PlanMode::Detach => plan::detach(&world.state, &request.logical_names),
    })
}

fn invalid_definition(faults: Vec<keelson_model::Fault>) -> Failure {
    keelson_store::Error::from(definition::invalid(faults)).into()
}
