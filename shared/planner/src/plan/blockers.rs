//! The blockers that need no I/O to find.

use std::collections::HashMap;

use keelson_model::{plan::Action, record::Blocker};

use super::{
    decide::Decision,
    handovers::{self, Handovers},
};
use crate::{logical_name, step::Work};

pub(super) fn find(
    blueprint: &str,
    decisions: &[Decision<'_>],
    handovers: &Handovers,
) -> Vec<Blocker> {
    let renames = (handovers.pairs())
        .filter_map(|(taker, holder)| rename(blueprint, &decisions[holder], &decisions[taker]));
    let protected = decisions.iter().filter_map(|decision| protected(blueprint, decision));
    renames.chain(protected).chain(duplicates(decisions)).collect()
}

/// A command line, with each word quoted if a shell would need that.
pub(super) fn command(words: &[&str]) -> String {
    let quoted = |word: &&str| {
        if word.chars().all(|c| c.is_ascii_alphanumeric() || "_-/".contains(c)) {
            word.to_string()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    format!("keelson {}", words.iter().map(quoted).collect::<Vec<_>>().join(" "))
}

fn protected(blueprint: &str, decision: &Decision<'_>) -> Option<Blocker> {
    let verb = match decision.action()? {
        Action::Delete => "delete",
        Action::Replace => "replace",
        _ => return None,
    };
    let in_definition = decision.outcome.as_ref().is_some_and(|outcome| outcome.protect);
    if !decision.prior?.protect && !in_definition {
        return None;
    }
    let name = decision.logical_name;
    let message = format!(
        "`{name}` is protected, and this plan would {verb} it. To allow that, first apply \
         `protect: false` with the resource otherwise as it was. To keep it without managing it, \
         run `{}`",
        command(&["detach", blueprint, name])
    );
    Some(Blocker::new("protected", message).about(name))
}

fn rename(blueprint: &str, holder: &Decision<'_>, taker: &Decision<'_>) -> Option<Blocker> {
    let Some(Work::Delete { before, gone: false }) = &holder.work else { return None };
    if taker.prior.is_some() || taker.outcome.as_ref()?.kind != before.kind {
        return None;
    }
    let (old, new) = (holder.logical_name, taker.logical_name);
    // No file ever had this name, and the plan that retired it showed its delete.
    if logical_name::before_retirement(old).is_some() {
        return None;
    }
    let message = format!(
        "this plan would delete `{old}` and create `{new}`, which are both {}. If only the name in \
         the file changed, run `{}`",
        before.identity.as_ref()?,
        command(&["rename", blueprint, old, new])
    );
    Some(Blocker::new("rename_suggested", message).about(new))
}

fn duplicates(decisions: &[Decision<'_>]) -> Vec<Blocker> {
    let mut claimants = HashMap::new();
    let mut blockers = Vec::new();
    for decision in decisions {
        let Some(claim) = handovers::wanted(decision) else { continue };
        let name = decision.logical_name;
        let first = *claimants.entry(claim).or_insert(name);
        if first != name {
            let message = format!(
                "`{first}` and `{name}` are both {}; keep one, or rename the other",
                claim.1
            );
            blockers.push(Blocker::new("duplicate_identity", message).about(name));
        }
    }
    blockers
}
