//! Who holds each outside identity before the apply, and who will afterwards.

use std::collections::HashMap;

use super::decide::Decision;

/// An identity, and the connection that it is on.
pub(super) type Claim<'a> = (Option<&'a str>, &'a str);

/// For each decision, the one whose record holds the identity that it will have.
pub(super) struct Handovers(Vec<Option<usize>>);

impl Handovers {
    pub fn find(decisions: &[Decision<'_>]) -> Self {
        let holders: HashMap<_, _> = (decisions.iter().enumerate())
            .filter_map(|(index, decision)| Some((held(decision)?, index)))
            .collect();
        Self(decisions.iter().map(|decision| holders.get(&wanted(decision)?).copied()).collect())
    }

    /// The holder of the identity that `decision` will have, which may be itself.
    pub fn holder(&self, decision: usize) -> Option<usize> {
        self.0[decision]
    }

    /// Each decision that takes another's identity, with that other.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs =
            self.0.iter().enumerate().filter_map(|(taker, holder)| Some((taker, (*holder)?)));
        pairs.filter(|(taker, holder)| taker != holder)
    }
}

fn held<'a>(decision: &Decision<'a>) -> Option<Claim<'a>> {
    let prior = decision.prior?;
    Some((prior.connection.as_deref(), prior.identity.as_deref()?))
}

/// What the resource will claim after the apply.
pub(super) fn wanted<'a>(decision: &'a Decision<'_>) -> Option<Claim<'a>> {
    let outcome = decision.outcome.as_ref()?;
    Some((outcome.connection.as_deref(), outcome.identity.as_deref()?))
}
