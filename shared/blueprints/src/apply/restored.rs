//! Lets an apply go on from a backup, although the system that it was taken from went further.
//!
//! A create then takes the path of one whose worker died. A password comes out as it did the first
//! time. A delete asks a person, because what it finds may be a successor with data of its own.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{Failure, Handler, Intent, Step, restore};
use keelson_model::{plan::Action, scope::Right};
use keelson_providers::Seed;
use keelson_store::Result;

use super::Changer;
use crate::plans::steps::Located;

/// Puts in doubt each outside create and delete that has not succeeded. Returns how many.
pub struct DoubtApplies;

#[async_trait]
impl Command for DoubtApplies {
    type Output = usize;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "applies.doubt";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<usize>> {
        write.caller.require_operator("declare the database restored")?;
        // An update rereads its resource, and is safe to repeat.
        let actions = [Action::Create, Action::Replace, Action::Delete].map(Action::as_str);
        let steps = restore::doubt(&mut write.tx, Changer::KIND, ("action", &actions)).await?;
        Ok(Change::new(None, "applies", steps).noting(format!("{steps} steps")))
    }
}

/// A seed for a step whose kind makes up secrets. It is drawn as the apply starts, so that a
/// backup which holds the step also fixes the secret that later steps will send outside.
pub(super) fn seed(located: &Located) -> Option<Seed> {
    let kind = keelson_providers::kind(&located.kind)?;
    kind.info().attributes.iter().any(|attribute| attribute.sensitive).then(rand::random)
}

/// Refuses to delete what a step in doubt has found standing.
pub(super) fn check_delete(step: &Step) -> Result<(), Failure> {
    if step.earlier_intent != Some(Intent::MustResolve) {
        return Ok(());
    }
    Err(Failure::fatal(
        "outcome_unknown",
        "since the backup was taken, this may have been deleted and another made in its place; look \
         in the outside system, then confirm_absent to delete what is there, or adopt to keep it",
    ))
}
