//! Chooses and words the lines that are printed while an operation runs.

use std::collections::HashMap;

use keelson_model::Timestamp;
use keelson_model::id::OperationId;
use keelson_model::operation::{Event, EventType, Operation};
use keelson_model::plan::Action;

use super::operation::mark;
use super::plan::past_tense;
use super::text::{clean, dim, duration, shorten, yellow};

/// The most lines for successes, and for setbacks. Past that the counts tell the story.
const MOST_LINES: usize = 50;
const LONGEST_ERROR: usize = 160;

pub(crate) struct EventLog {
    root: OperationId,
    actions: HashMap<String, Action>,
    since: Option<Timestamp>,
    started: HashMap<OperationId, Timestamp>,
    routine_lines_left: usize,
    setbacks: usize,
}

impl EventLog {
    pub fn new(
        root: &Operation,
        actions: HashMap<String, Action>,
        since: Option<Timestamp>,
    ) -> Self {
        let is_small = root.progress.total as usize <= MOST_LINES;
        let routine_lines_left = if is_small { MOST_LINES } else { 0 };
        Self {
            root: root.id,
            actions,
            since,
            started: HashMap::new(),
            routine_lines_left,
            setbacks: 0,
        }
    }

    /// The line for `event`, if it deserves one.
    pub fn line(&mut self, event: &Event) -> Option<String> {
        if self.since.is_some_and(|since| event.created_at < since) {
            return None;
        }
        match event.event_type {
            EventType::Submitted | EventType::Reopened | EventType::CancelRequested => None,
            EventType::Started => {
                if self.routine_lines_left > 0 {
                    self.started.entry(event.operation_id).or_insert(event.created_at);
                }
                None
            }
            EventType::Retrying => self.setback(
                event,
                yellow("↻"),
                &format!("will retry after attempt {}", event.attempt),
            ),
            EventType::Requeued => self.setback(event, yellow("↻"), "is back in the queue"),
            // The command reports the end of the whole.
            _ if event.operation_id == self.root => None,
            EventType::Failed => self.setback(event, mark(event.status), "failed"),
            EventType::NeedsAttention => self.setback(event, mark(event.status), "needs attention"),
            EventType::Succeeded | EventType::Cancelled | EventType::Skipped => self.routine(event),
        }
    }

    fn routine(&mut self, event: &Event) -> Option<String> {
        self.routine_lines_left = self.routine_lines_left.checked_sub(1)?;
        let action = event.name.as_ref().and_then(|name| self.actions.get(name));
        let verb = match action {
            Some(action) if event.event_type == EventType::Succeeded => past_tense(*action),
            _ => event.status.as_str(),
        };
        let line = format!("  {} {} {verb}", mark(event.status), name(event));
        Some(match self.started.remove(&event.operation_id) {
            Some(start) => {
                let took = duration(event.created_at.seconds_since(start));
                format!("{line} {}", dim(format!("({took})")))
            }
            None => line,
        })
    }

    fn setback(&mut self, event: &Event, mark: String, what: &str) -> Option<String> {
        self.setbacks += 1;
        if self.setbacks > MOST_LINES {
            let is_first_left_out = self.setbacks == MOST_LINES + 1;
            return is_first_left_out.then(|| dim("  … further errors are only counted"));
        }
        let line = format!("  {mark} {} {what}", name(event));
        Some(match &event.error {
            Some(error) => format!("{line}: {}", shorten(&clean(&error.message), LONGEST_ERROR)),
            None => line,
        })
    }
}

fn name(event: &Event) -> String {
    event.name.as_deref().map_or_else(|| event.operation_id.to_string(), clean)
}

#[cfg(test)]
mod tests {
    use keelson_model::operation::{OperationError, Status};

    use super::*;
    use crate::fixtures::{assert_text, at, event, operation};

    #[test]
    fn each_child_of_a_small_apply_gets_a_line_in_the_words_of_the_plan() {
        let actions = [("db".to_owned(), Action::Create)].into();
        let mut log = EventLog::new(&operation(1, "", Status::Running), actions, Some(at(1)));
        let error = Some(OperationError::new("x", "no\nroute"));
        let events = [
            event(2, "db", EventType::Failed, 0),
            event(2, "db", EventType::Started, 1),
            Event { error, ..event(2, "db", EventType::Retrying, 2) },
            event(2, "db", EventType::Succeeded, 4),
            event(3, "grant", EventType::Skipped, 4),
            event(1, "", EventType::Failed, 4),
        ];
        let lines: Vec<String> = events.iter().filter_map(|event| log.line(event)).collect();
        assert_text(
            &lines.join("\n"),
            &[
                r"  ↻ db will retry after attempt 1: no\nroute",
                "  ✓ db created (3.0s)",
                "  - grant skipped",
            ],
        );
    }

    #[test]
    fn ten_thousand_children_print_a_bounded_number_of_lines() {
        let mut root = operation(1, "", Status::Running);
        root.progress.total = 10_000;
        let mut log = EventLog::new(&root, HashMap::new(), None);
        let mut lines_for = |event_type| {
            (2..5002).filter_map(|id| log.line(&event(id, "child", event_type, 0))).count()
        };
        assert_eq!(lines_for(EventType::Succeeded), 0);
        assert_eq!(lines_for(EventType::Failed), MOST_LINES + 1);
    }
}
