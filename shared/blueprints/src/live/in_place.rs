//! Applies a plan that touches nothing outside, inside the caller's transaction.

use std::mem::take;

use keelson_access::Write;
use keelson_model::Problem;
use keelson_planner::{
    state::Mapped,
    step::{Step, Work},
};
use keelson_store::{Error, Result, new_id};

use super::Preview;
use crate::state::{self, Edit, Owner, Put, SealedOutputs, StateEdit};

impl Preview {
    /// Writes the state that the plan leads to. It must not [reach outside](Self::reaches_outside).
    pub async fn apply_in_place(&mut self, write: &mut Write<'_>) -> Result<()> {
        let (plan, blueprint) = (take(&mut self.plan), &self.basis.blueprint);
        let owner = Owner { blueprint: blueprint.id, account: blueprint.account(), plan: new_id() };
        let mut edits = Vec::new();
        let mut edit = |logical_name: &str, edit| {
            edits.push(StateEdit { owner, logical_name: logical_name.into(), edit });
        };
        let put = |mapped: &Mapped| Put::new(write.vault, owner.account, mapped, None);
        for (name, mapped) in plan.refreshes {
            edit(&name, Edit::Put(put(&mapped)?));
            self.basis.state.resources.insert(name, mapped);
        }
        for step in &plan.steps {
            let name = &step.logical_name;
            let made = self.outcome(step).map_err(|error| self.locate(name, error))?;
            if matches!(step.work, Work::Delete { .. } | Work::Replace { .. }) {
                edit(name, Edit::Remove);
                self.basis.state.resources.remove(name);
            }
            if let Some(mapped) = made {
                edit(name, Edit::Put(put(&mapped)?));
                self.basis.state.resources.insert(name.clone(), mapped);
            }
        }
        state::commit(&mut write.tx, &Vec::from_iter(&edits)).await?;

        let state = &self.basis.state;
        let attributes = |name: &str| Some(&state.resources.get(name)?.attributes);
        let outputs = plan.outputs.map(|outputs| outputs.evaluate(attributes));
        if let Some(outputs) = outputs.filter(|outputs| *outputs != state.outputs) {
            let sealed = SealedOutputs::new(write.vault, owner, &outputs)?;
            state::write_outputs(&mut write.tx, &[&sealed]).await?;
        }
        Ok(())
    }

    /// The record that `step` leaves, given those before it.
    fn outcome(&self, step: &Step) -> Result<Option<Mapped>> {
        let (desired, stays) = match &step.work {
            Work::Record(mapped) => return Ok(Some(mapped.clone())),
            Work::Create { desired } | Work::Replace { desired, .. } => (desired, None),
            Work::Update { before, desired } => (desired, Some(before)),
            Work::Delete { .. } | Work::Rename { .. } | Work::Detach => return Ok(None),
        };
        let outside = || Error::Internal(format!("a {} cannot be made in place", desired.kind));
        let kind = keelson_providers::kind(&desired.kind).ok_or_else(outside)?;
        let attributes = |name: &str| Some(&self.basis.state.resources.get(name)?.attributes);
        let mut spec = desired.spec(kind, attributes).map_err(Problem::invalid)?;
        if let Some(before) = stays {
            spec = step.keep_ignored(&spec, &before.spec);
        }
        let (fields, known) = (spec.known_fields(), stays.map(|old| old.attributes.known_fields()));
        let attributes = kind.attributes_in_state(&fields, known.as_ref()).ok_or_else(outside)?;
        let attributes = attributes.map_err(|error| Problem::fault("", error.message))?;
        let id = stays.map_or_else(new_id, |before| before.resource_id);
        Ok(Some(desired.record(kind, id, &spec, &id.to_string(), &fields, &attributes)))
    }
}
