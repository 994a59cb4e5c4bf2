//! `create_before_destroy`: replaces in which the old resource and the new exist side by side.
//!
//! The create retires the old resource to another name in state, in the commit that maps the new
//! one. If its delete never comes, the next plan finds a name that no definition has.

use keelson_model::{plan::Action, record::Blocker};

use super::{
    decide::Decision,
    handovers::{self, Handovers},
    order::Half,
};
use crate::{
    logical_name,
    step::{Step, Work},
};

/// For each decision, a replace that creates first and depends on it, however indirectly.
pub(super) struct Succession(Vec<Option<usize>>);

impl Succession {
    /// Has each replace create first if one that depends on it does. Otherwise the old dependant,
    /// which goes last, would outlive what it rests on.
    pub fn spread(decisions: &mut [Decision<'_>]) -> Self {
        let mut above = vec![None; decisions.len()];
        for (index, decision) in decisions.iter_mut().enumerate().rev() {
            let is_outside = decision.prior.is_some_and(|prior| prior.connection.is_some());
            if let Some(change) = &mut decision.change {
                change.create_before_destroy |=
                    change.action == Action::Replace && is_outside && above[index].is_some();
            }
            if let Some(origin) = above[index].or(decision.creates_first().then_some(index)) {
                decision.depends_on.iter().for_each(|below| above[*below] = Some(origin));
            }
        }
        Self(above)
    }

    /// Whether a replace that creates first depends on `decision`.
    pub fn rests_on(&self, decision: usize) -> bool {
        self.0[decision].is_some()
    }

    /// A blocker for each create that needs an identity which a resource keeps until after it.
    /// `knots` are the handovers that no order allows, each as taker and holder.
    pub fn blockers(
        &self,
        decisions: &[Decision<'_>],
        handovers: &Handovers,
        knots: &[(usize, usize)],
    ) -> Vec<Blocker> {
        let own = (0..decisions.len()).filter(|index| handovers.holder(*index) == Some(*index));
        let clashes = own.map(|index| (index, index)).chain(knots.iter().copied());
        let blocker = |(taker, holder): (usize, usize)| {
            let (new, old) = (decisions[taker].logical_name, decisions[holder].logical_name);
            let (_, identity) = handovers::wanted(&decisions[taker])?;
            let flagged = self.0[holder].map_or(old, |origin| decisions[origin].logical_name);
            let why = match flagged == old {
                true => String::new(),
                false => format!(", because `{flagged}` depends on it"),
            };
            let message = format!(
                "the old `{old}` is deleted only after its successor is made{why}, but it and the \
                 new `{new}` would both be {identity}. Give the new one another name, or remove \
                 `create_before_destroy` from `{flagged}`"
            );
            Some(Blocker::new("identity_in_use", message).about(new))
        };
        clashes
            .filter(|(_, holder)| decisions[*holder].creates_first())
            .filter_map(blocker)
            .collect()
    }
}

impl Decision<'_> {
    pub(super) fn creates_first(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.create_before_destroy)
    }

    /// Gives up one half of a replace that creates first, as a step. The create is taken first.
    pub(super) fn take_succession(&mut self, half: Half, after: Vec<usize>) -> Option<Step> {
        let work = match (self.work.take()?, half) {
            (Work::Replace { before, desired }, Half::Succeed) => {
                self.work = Some(Work::Delete { before, gone: false });
                Work::Create { desired }
            }
            (work, _) => work,
        };
        Some(Step {
            logical_name: self.logical_name.into(),
            action: Action::Replace,
            after,
            work,
            retired_as: Some(logical_name::retired(self.logical_name, self.prior?.resource_id)),
            ignored: self.ignored.clone(),
        })
    }
}
