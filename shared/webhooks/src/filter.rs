//! The globs with which a listener chooses its events.

use keelson_model::{Fault, name, operation::Status, scope::glob_matches};

const LONGEST_GLOB: usize = 100;
/// The statuses that a top-level operation settles in.
const SETTLED: [Status; 4] =
    [Status::Succeeded, Status::Failed, Status::Cancelled, Status::NeedsAttention];

/// The type of the event for an operation that has settled in `status`.
pub(crate) fn settlement_type(status: Status) -> String {
    format!("operation.{status}")
}

/// Globs of event types.
#[derive(Clone, Copy)]
pub struct Filter<'a>(pub &'a [String]);

impl Filter<'_> {
    /// A fault for each glob that no event type could match.
    pub fn faults(self) -> Vec<Fault> {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_.*".contains(c);
        let well_formed = |glob: &str| {
            glob.len() <= LONGEST_GLOB && glob.chars().all(allowed) && glob.contains(['.', '*'])
        };
        let fault = |(index, glob): (usize, &String)| {
            let message = format!(
                "`{}` is not an event type; write one such as `operation.failed` or `blueprint.*`, \
                 in up to {LONGEST_GLOB} of a-z, 0-9, _, . and *",
                name::excerpt(glob)
            );
            Fault::new(format!("/event_types/{index}"), message)
        };
        self.0.iter().enumerate().filter(|(_, glob)| !well_formed(glob)).map(fault).collect()
    }

    /// The statuses of operations that it asks to hear of.
    pub fn statuses(self) -> Vec<Status> {
        let wanted = |status: &Status| self.0.iter().any(|glob| matches_status(glob, *status));
        SETTLED.into_iter().filter(wanted).collect()
    }

    /// Whether it may match an action in the audit log.
    pub fn may_match_audit(self) -> bool {
        self.0.iter().any(|glob| !SETTLED.iter().any(|status| *glob == settlement_type(*status)))
    }

    /// Whether one of its globs can match nothing but actions in the audit log.
    pub fn needs_audit(self) -> bool {
        self.0.iter().any(|glob| !SETTLED.iter().any(|status| matches_status(glob, *status)))
    }

    /// The globs as patterns for `LIKE`.
    pub fn patterns(self) -> Vec<String> {
        self.0.iter().map(|glob| glob.replace('_', r"\_").replace('*', "%")).collect()
    }
}

fn matches_status(glob: &str, status: Status) -> bool {
    glob_matches(glob, &settlement_type(status))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_reaches_only_the_outboxes_that_it_can_match() {
        for (glob, statuses, may_match_audit, needs_audit) in [
            ("*", 4, true, false),
            ("operation.*", 4, true, false),
            ("*.failed", 1, true, false),
            ("operation.failed", 1, false, false),
            ("operation.cancel", 0, true, true),
        ] {
            let globs = [glob.to_owned()];
            let filter = Filter(&globs);
            let found = (filter.statuses().len(), filter.may_match_audit(), filter.needs_audit());
            assert_eq!(found, (statuses, may_match_audit, needs_audit), "{glob}");
        }
    }
}
