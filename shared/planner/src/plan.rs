//! Planning: one pure function for each mode.
//!
//! `blueprint` is always the blueprint's name as the command line takes it, for the commands that
//! blockers suggest.

mod adoption;
mod blockers;
pub(crate) mod decide;
pub(crate) mod diff;
mod evaluate;
mod handovers;
mod import;
mod inquiry;
mod mappings;
mod order;
mod succession;

use std::collections::HashMap;

pub use adoption::{adoption, adoption_targets};
pub use import::{Found, import, import_target};
pub use inquiry::{Answer, Foresight, Inquiry, Question, Verdict};
use keelson_model::{
    Fault,
    plan::{Action, Change, FieldChange, Summary},
    record::Blocker,
    secret::SecretText,
};
pub use mappings::{detach, rename};

use self::{
    decide::Decision, evaluate::Evaluator, handovers::Handovers, order::Half,
    succession::Succession,
};
use crate::{
    Expansion, State, Value,
    kind::Catalog,
    outputs::Outputs,
    state::{Mapped, Observations},
    step::{Step, Work},
};

/// The value of each secret, by the name or ID that the definition uses for it.
pub type Secrets = HashMap<String, SecretText>;

/// What an apply would do.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The changes, in the order of their steps. Safe to show.
    pub changes: Vec<Change>,
    /// How many there are of each action.
    pub summary: Summary,
    /// The outputs that will change. Safe to show.
    pub output_changes: Vec<FieldChange>,
    /// What stands in the way, as far as that can be told without I/O.
    pub blockers: Vec<Blocker>,
    /// One step for each change, and one more for each replace that comes in two halves.
    pub steps: Vec<Step>,
    /// Each resource that a step makes, imports or changes outside.
    pub targets: Vec<Target>,
    /// Records that differ only in bookkeeping, by logical name. The apply writes them as they
    /// are, before any step.
    pub refreshes: Vec<(String, Mapped)>,
    /// What replaces the stored outputs after the apply. `None` leaves them alone.
    pub outputs: Option<Outputs>,
}

/// What lookups, permission checks and claims need to know about a resource.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its logical name.
    pub logical_name: String,
    /// `create`, `update`, `replace` or `import`.
    pub action: Action,
    /// Its kind.
    pub kind: String,
    /// The name of its connection.
    pub connection: Option<String>,
    /// Its spec as far as it is known. [`Value::known_fields`] gives what a kind takes.
    pub spec: Value,
    /// What it will claim, if that can be told yet.
    pub identity: Option<String>,
    /// Whether a resource in this blueprint's state holds that identity now, so that finding it
    /// outside is no surprise.
    pub held: bool,
}

/// Plans to make reality match the definition. Faults are those that show only once secrets and
/// attributes are filled in. To hear the kinds that plan for themselves, use an [`Inquiry`].
pub fn normal(
    blueprint: &str,
    expansion: &Expansion,
    secrets: &Secrets,
    state: &State,
    observations: &Observations,
) -> Result<Plan, Vec<Fault>> {
    Inquiry::new(expansion, secrets, state, observations).finish(blueprint)
}

/// Finishes a normal plan, given the decisions about the resources of the definition.
fn conclude<'a>(
    blueprint: &str,
    (expansion, state, observations): (&Expansion, &'a State, &Observations),
    evaluator: Evaluator<'_>,
    mut decisions: Vec<Decision<'a>>,
) -> Result<Plan, Vec<Fault>> {
    let catalog = &expansion.definition.catalog;
    let outputs = evaluator.outputs()?;
    for (name, prior) in &state.resources {
        if !expansion.instances.contains_key(name.as_str()) {
            let current = decide::observed(catalog, prior, observations.get(name));
            decisions.push(decide::unwanted(name, prior, current, &expansion.absence(name)));
        }
    }
    Ok(Plan {
        output_changes: diff::outputs(&state.outputs, &outputs),
        outputs: Some(Outputs(expansion.outputs.clone())),
        ..assemble(blueprint, decisions)
    })
}

/// Plans to delete all that is mapped, and to clear the outputs.
pub fn destroy(
    blueprint: &str,
    catalog: &Catalog,
    state: &State,
    observations: &Observations,
) -> Plan {
    let decisions = state.resources.iter().map(|(name, prior)| {
        let current = decide::observed(catalog, prior, observations.get(name));
        decide::unwanted(name, prior, current, "the blueprint is being destroyed")
    });
    Plan {
        output_changes: diff::outputs(&state.outputs, &Default::default()),
        outputs: Some(Outputs::default()),
        ..assemble(blueprint, decisions.collect())
    }
}

fn assemble(blueprint: &str, mut decisions: Vec<Decision<'_>>) -> Plan {
    let handovers = Handovers::find(&decisions);
    let mut plan =
        Plan { blockers: blockers::find(blueprint, &decisions, &handovers), ..Plan::default() };
    let succession = Succession::spread(&mut decisions);
    let (slots, knots) = order::slots(&decisions, &handovers, &succession);
    plan.blockers.extend(succession.blockers(&decisions, &handovers, &knots));
    for slot in slots {
        let decision = &mut decisions[slot.decision];
        let step = match slot.half {
            Some(half @ (Half::Succeed | Half::Retire)) => {
                decision.take_succession(half, slot.after)
            }
            half => decision.take_step(half, slot.after),
        };
        let Some(step) = step else { continue };
        if step.desired().is_some() {
            plan.targets.extend(decision.take_target(handovers.holder(slot.decision).is_some()));
        }
        if slot.half != Some(Half::Delete) {
            plan.list(decision.change.take());
        }
        plan.steps.push(step);
    }
    plan.summary.unchanged = (decisions.len() - plan.changes.len()) as u32;
    plan.refreshes = (decisions.into_iter())
        .filter_map(|decision| Some((decision.logical_name.to_owned(), decision.refresh?)))
        .collect();
    plan
}

impl Plan {
    fn list(&mut self, change: Option<Change>) {
        if let Some(change) = change {
            *self.summary.count_mut(change.action) += 1;
            self.changes.push(change);
        }
    }

    /// Adds a change that concerns state alone, and its step.
    fn record(&mut self, change: Change, work: Work) {
        self.steps.push(Step {
            logical_name: change.logical_name.clone(),
            action: change.action,
            after: Vec::new(),
            work,
            retired_as: None,
            ignored: Default::default(),
        });
        self.list(Some(change));
    }
}
