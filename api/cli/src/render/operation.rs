//! Operations as a list and as a tree.

use keelson_model::Timestamp;
use keelson_model::operation::{Operation, Progress, Status};

use super::table::{columns, table};
use super::text::{
    self, ago, clean, clean_lines, cyan, dim, duration, green, red, shorten, yellow,
};
use crate::tree::{Tree, count};

const LONGEST_NOTE: usize = 80;

fn in_colour_of(status: Status, text: &str) -> String {
    match status {
        Status::Succeeded => green(text),
        Status::Failed => red(text),
        Status::NeedsAttention => yellow(text),
        Status::Running => cyan(text),
        Status::Waiting | Status::Queued | Status::Cancelled | Status::Skipped => dim(text),
    }
}

pub(crate) fn mark(status: Status) -> String {
    let mark = match status {
        Status::Succeeded => "✓",
        Status::Failed => "✗",
        Status::NeedsAttention => "!",
        Status::Running => "●",
        Status::Waiting | Status::Queued => "○",
        Status::Cancelled | Status::Skipped => "-",
    };
    in_colour_of(status, mark)
}

pub(crate) fn status(status: Status) -> String {
    in_colour_of(status, status.as_str())
}

/// Its name, or its kind if it has none.
pub(crate) fn label(operation: &Operation) -> String {
    clean(operation.name.as_ref().unwrap_or(&operation.kind))
}

/// `3 succeeded, 1 failed`.
pub(crate) fn tally(progress: &Progress) -> String {
    use Status::*;
    let parts = [Succeeded, Failed, NeedsAttention, Running, Queued, Waiting, Cancelled, Skipped]
        .map(|status| (count(progress, status), status));
    let word = |count, status: Status| match status {
        NeedsAttention if count == 1 => "needs attention",
        NeedsAttention => "need attention",
        _ => status.as_str(),
    };
    let present = parts.into_iter().filter(|(count, _)| *count > 0);
    present
        .map(|(count, status)| format!("{count} {}", word(count, status)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// How long it ran, or has been running.
pub(crate) fn elapsed(operation: &Operation, now: Timestamp) -> Option<String> {
    Some(duration(operation.finished_at.unwrap_or(now).seconds_since(operation.started_at?)))
}

pub(crate) fn list(operations: &[Operation], now: Timestamp) -> String {
    let row = |operation: &Operation| {
        let progress = operation.progress;
        let children =
            (progress.total > 0).then(|| format!("{}/{}", progress.ended(), progress.total));
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        [
            operation.id.to_string(),
            clean(&operation.kind),
            or_dash(operation.name.as_deref().map(|name| shorten(&clean(name), 40))),
            status(operation.status),
            or_dash(children),
            or_dash(elapsed(operation, now)),
            ago(operation.record.created_at, now),
        ]
    };
    table(["ID", "KIND", "NAME", "STATUS", "ENDED", "TIME", "CREATED"], operations.iter().map(row))
}

/// The tree, followed by the details of its top.
pub(crate) fn show(tree: &Tree, now: Timestamp) -> String {
    let mut rows = Vec::new();
    add_rows(tree, "", "", now, &mut rows);
    format!("{}\n\n{}", columns(rows), details(&tree.operation))
}

fn add_rows(tree: &Tree, branch: &str, trunk: &str, now: Timestamp, rows: &mut Vec<[String; 5]>) {
    let operation = &tree.operation;
    rows.push([
        format!("{branch}{} {}", mark(operation.status), label(operation)),
        status(operation.status),
        dim(operation.id),
        elapsed(operation, now).unwrap_or_default(),
        shorten(&note(operation), LONGEST_NOTE),
    ]);
    let left_out = (operation.progress.total as usize).saturating_sub(tree.children.len());
    for (index, child) in tree.children.iter().enumerate() {
        let is_last = index + 1 == tree.children.len() && left_out == 0;
        let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        add_rows(child, &format!("{trunk}{branch}"), &format!("{trunk}{below}"), now, rows);
    }
    if left_out > 0 {
        let mut row: [String; 5] = Default::default();
        row[0] = format!("{trunk}└─ {}", dim(format!("{left_out} more (--all)")));
        rows.push(row);
    }
}

fn note(operation: &Operation) -> String {
    match (&operation.error, operation.blockers.first()) {
        _ if operation.progress.total > 0 => tally(&operation.progress),
        (Some(error), _) if operation.status != Status::Succeeded => clean(&error.message),
        (_, Some(blocker)) => clean(&blocker.message),
        _ => String::new(),
    }
}

fn details(operation: &Operation) -> String {
    const INDENT: &str = "          ";
    let listed = |items: Vec<String>| (!items.is_empty()).then(|| clean(&items.join(", ")));
    let payload =
        |value: &serde_json::Value| (!value.is_null()).then(|| text::value(value, INDENT));
    let labels = operation.labels.iter().map(|(key, value)| format!("{key}={value}"));
    let attempt = format!("{} of {}", operation.attempt, operation.retry.max_attempts);
    let error = operation.error.as_ref().map(|error| format!("{}: {}", error.code, error.message));
    let facts = [
        ("kind", Some(clean(&operation.kind))),
        ("parent", operation.parent_id.map(|id| id.to_string())),
        ("created", Some(format!("{:.0}", operation.record.created_at.0))),
        ("queue", Some(clean(&operation.queue))),
        ("attempt", (operation.attempt > 1).then_some(attempt)),
        ("worker", operation.worker_name.as_deref().map(clean)),
        ("labels", listed(labels.collect())),
        ("locks", listed(operation.locks.clone())),
        ("input", payload(&operation.input)),
        ("output", payload(&operation.output)),
        ("error", error.map(|error| clean_lines(&error, INDENT))),
    ];
    let line = |(name, fact): (&str, Option<String>)| {
        Some(format!("{}{}", dim(format!("{name:<10}")), fact?))
    };
    facts.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{assert_text, at, failed, leaf, operation};

    #[test]
    fn a_tree_shows_each_status_and_what_was_left_out() {
        let mut group = operation(2, "load", Status::Failed);
        group.progress = Progress { total: 1, failed: 1, ..Progress::default() };
        let mut root = operation(1, "etl", Status::Running);
        root.progress = Progress { total: 3, failed: 1, queued: 2, ..Progress::default() };
        root.started_at = Some(at(0));
        root.labels.insert("team".into(), "data".into());
        let group = Tree { operation: group, children: vec![leaf(failed(3, "copy", "HTTP 400"))] };
        assert_text(
            &show(&Tree { operation: root, children: vec![group] }, at(12)),
            &[
                "● etl              running  op_00000000000000000000000001  12s  1 failed, 2 queued",
                "├─ ✗ load          failed   op_00000000000000000000000002       1 failed",
                "│  └─ ✗ copy       failed   op_00000000000000000000000003       HTTP 400",
                "└─ 2 more (--all)",
                "",
                "kind      echo",
                "created   2027-01-01T00:00:00Z",
                "queue     default",
                "labels    team=data",
            ],
        );
    }

    #[test]
    fn a_list_has_no_empty_cells() {
        assert_text(
            &list(&[operation(1, "", Status::Queued)], at(130)),
            &[
                "ID                             KIND  NAME  STATUS  ENDED  TIME  CREATED",
                "op_00000000000000000000000001  echo  -     queued  -      -     2m ago",
            ],
        );
    }
}
