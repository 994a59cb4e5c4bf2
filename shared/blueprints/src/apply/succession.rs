//! The two steps of a replace that creates first.
//!
//! The old resource never leaves state before it is deleted: the commit that maps its successor
//! moves it to its retired name, with its claim.

use keelson_engine::Failure;
use keelson_planner::state::Mapped;

use super::change::Carrying;
use crate::state::{self, Edit, Stored};

impl Carrying<'_> {
    /// The record that a create is to retire, if it is to retire one.
    pub(super) async fn predecessor(&self) -> Result<Option<Stored>, Failure> {
        let step = &self.task.located.step;
        if step.retired_as.is_none() {
            return Ok(None);
        }
        let (name, whose) = (&*step.logical_name, (self.step.account, self.task.owner.blueprint));
        let mut conn = self.access.db.read().await?;
        let mut found = state::records(&mut conn, &self.access.vault, whose, Some(&[name])).await?;
        Ok(found.remove(name))
    }

    /// Frees the step's logical name for `successor`, which has just been made.
    pub(super) fn retire(&mut self, retired_as: &str, old: &Stored, successor: &Mapped) {
        let located = &self.task.located;
        let realm = |connection| located.realms.get(&connection);
        // A create may turn out to overwrite, and then deleting the old one would delete the new.
        let is_the_same = successor.is_twin_of(&old.mapped)
            && located.connection.and_then(realm) == old.connection_id.and_then(realm);
        match is_the_same {
            true => self.edit(Edit::Remove),
            false => self.edit_of(retired_as, Edit::RenameFrom(located.step.logical_name.clone())),
        }
    }

    /// Deletes the resource that [`retire`](Self::retire) kept, if it kept one.
    pub(super) async fn delete_retired(
        &mut self,
        retired_as: &str,
        before: &Mapped,
    ) -> Result<(), Failure> {
        let (blueprint, id) = (self.task.owner.blueprint, Some(before.resource_id));
        if !state::is_mapped(&mut *self.access.db.read().await?, blueprint, id).await? {
            return Ok(());
        }
        if self.step.adopted_id.is_none() {
            self.delete(before).await?;
        }
        self.edit_of(retired_as, Edit::Remove);
        Ok(())
    }
}
