//! Gathers changes to many objects' privileges into few statements.

use std::collections::BTreeMap;

use super::{holdings::Holding, target::Target};
use crate::{ProviderError, postgres::names::identifier};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edit {
    Revoke,
    RevokeOption,
    Grant,
    GrantWithOption,
}

/// For each edit of each set of privileges, the objects that need it.
#[derive(Default)]
pub(super) struct Edits<'a>(BTreeMap<(Edit, Vec<&'static str>), Vec<&'a Holding>>);

impl<'a> Edits<'a> {
    pub(super) fn add(
        &mut self,
        edit: Edit,
        privileges: Vec<&'static str>,
        holding: &'a Holding,
    ) -> Result<(), ProviderError> {
        if privileges.is_empty() {
            return Ok(());
        }
        // PostgreSQL would only warn, and grant nothing.
        if !holding.manageable {
            let owner = identifier(&holding.owner);
            let message = format!(
                "the connection's role cannot change privileges on {}, since it does not act for \
                 the owner {owner}; GRANT {owner} to that role",
                holding.object.as_deref().unwrap_or("future objects")
            );
            return Err(ProviderError::fatal("permission_denied", message));
        }
        self.0.entry((edit, privileges)).or_default().push(holding);
        Ok(())
    }

    pub(super) fn statements(&self, target: Target<'_>) -> Vec<String> {
        let role = identifier(target.role);
        let mut statements = Vec::new();
        for ((edit, privileges), holdings) in &self.0 {
            let privileges = privileges.join(", ");
            // What the role passed on has to go too, or PostgreSQL refuses the revoke.
            let on = |objects: &str| match edit {
                Edit::Revoke => format!("REVOKE {privileges} ON {objects} FROM {role} CASCADE"),
                Edit::RevokeOption => {
                    format!("REVOKE GRANT OPTION FOR {privileges} ON {objects} FROM {role} CASCADE")
                }
                Edit::Grant => format!("GRANT {privileges} ON {objects} TO {role}"),
                Edit::GrantWithOption => {
                    format!("GRANT {privileges} ON {objects} TO {role} WITH GRANT OPTION")
                }
            };
            let existing: Vec<_> = holdings.iter().filter_map(|h| h.object.as_deref()).collect();
            if !existing.is_empty() {
                statements.push(on(&format!("{} {}", target.on.keyword(), existing.join(", "))));
            }
            if let Some(future) = holdings.iter().find(|holding| holding.object.is_none()) {
                statements.push(format!(
                    "ALTER DEFAULT PRIVILEGES FOR ROLE {} IN SCHEMA {} {}",
                    identifier(&future.owner),
                    identifier(target.schema),
                    on(target.on.word())
                ));
            }
        }
        statements
    }
}
