//! A plan as a diff.

use std::collections::{HashMap, HashSet};

use console::{Alignment, measure_text_width, pad_str};
use keelson_model::plan::{
    Action, Change, FieldChange, KNOWN_AFTER_APPLY, Plan, PlanStatus, Summary,
};
use keelson_model::record::Blocker;
use keelson_model::secret::REDACTED;
use serde_json::Value;

use super::text::{
    self, bold, clean, clean_lines, counted, cyan, dim, green, magenta, red, yellow,
};

const FIELD_INDENT: &str = "      ";

pub(crate) fn is_empty(plan: &Plan) -> bool {
    plan.changes.is_empty() && plan.output_changes.is_empty()
}

/// The diff, the blockers and a one-line summary.
pub(crate) fn plan(plan: &Plan, blueprint: &str) -> String {
    let blueprint = clean(blueprint);
    if plan.status == PlanStatus::Failed {
        let cause = plan.error.as_ref().map_or("no cause was recorded", |error| &error.message);
        return format!(
            "{} {}",
            red(format!("Planning {blueprint} failed:")),
            clean_lines(cause, "  ")
        );
    }

    let mut blocks = diff(&plan.changes, &plan.output_changes, &plan.blockers);
    blocks.push(summary(plan, &blueprint));
    blocks.join("\n\n")
}

/// A block of lines for each change, for the outputs, and for each blocker that stands alone.
pub(super) fn diff(
    changes: &[Change],
    outputs: &[FieldChange],
    blockers: &[Blocker],
) -> Vec<String> {
    let changed: HashSet<&str> = changes.iter().map(|c| c.logical_name.as_str()).collect();
    let mut beside: HashMap<Option<&str>, Vec<&Blocker>> = HashMap::new();
    for blocker in blockers {
        let change = blocker.logical_name.as_deref().filter(|name| changed.contains(name));
        beside.entry(change).or_default().push(blocker);
    }

    let mut blocks = Vec::new();
    for change in changes {
        let mut lines = vec![heading(change)];
        lines.extend(fields(&change.fields, change.action));
        let blockers = beside.remove(&Some(change.logical_name.as_str())).unwrap_or_default();
        lines.extend(blockers.iter().map(|each| blocker(each, FIELD_INDENT)));
        blocks.push(lines.join("\n"));
    }
    if !outputs.is_empty() {
        let lines = fields(outputs, Action::Update);
        blocks.push(format!("    {}\n{}", bold("Outputs"), lines.join("\n")));
    }
    blocks.extend(beside.remove(&None).iter().flatten().map(|each| blocker(each, "  ")));
    blocks
}

fn heading(change: &Change) -> String {
    let symbol = match change.action {
        Action::Create => green("  +"),
        Action::Update => yellow("  ~"),
        Action::Replace if change.create_before_destroy => magenta("+/-"),
        Action::Replace => magenta("-/+"),
        Action::Delete => red("  -"),
        Action::Import => cyan(" <-"),
        Action::Rename => cyan(" ->"),
        Action::Detach => cyan("  /"),
    };
    let mut line =
        format!("{symbol} {} ({})", bold(clean(&change.logical_name)), clean(&change.kind));
    if change.drift {
        line = format!("{line} {}", yellow("[drift]"));
    }
    if !change.reason.is_empty() {
        line = format!("{line}  {}", dim(format!("# {}", clean(&change.reason))));
    }
    line
}

fn fields(fields: &[FieldChange], action: Action) -> Vec<String> {
    let names: Vec<String> = fields.iter().map(|field| clean(&field.field)).collect();
    let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or_default();
    let line = |(field, name): (&FieldChange, &String)| {
        let (before, after) = (value(&field.before, field), value(&field.after, field));
        let (symbol, values) = match (&field.before, &field.after) {
            (Value::Null, _) => (green("+"), after),
            (_, Value::Null) => (red("-"), before),
            _ => (yellow("~"), format!("{before} {} {after}", yellow("->"))),
        };
        // Where the whole resource comes or goes, its heading has said so.
        let symbol = match action {
            Action::Create | Action::Delete => " ".to_owned(),
            _ => symbol,
        };
        let name = pad_str(name, width, Alignment::Left, None);
        let mut line = format!("    {symbol} {name} = {values}");
        if field.forces_replacement {
            line = format!("{line}  {}", red("# forces replacement"));
        }
        line
    };
    fields.iter().zip(&names).map(line).collect()
}

/// Placeholders go unquoted, which tells them from strings that merely look like them.
fn value(value: &Value, field: &FieldChange) -> String {
    match value.as_str() {
        Some(REDACTED) if field.sensitive => dim(REDACTED),
        Some(KNOWN_AFTER_APPLY) if field.unknown => dim(KNOWN_AFTER_APPLY),
        _ => text::value(value, FIELD_INDENT),
    }
}

fn blocker(blocker: &Blocker, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let mut text =
        format!("{indent}{} {}", red("! blocked:"), clean_lines(&blocker.message, &deeper));
    if let Some(operation) = blocker.operation_id {
        text = format!("{text}\n{deeper}To see what it is doing: keelson ops why {operation}");
    }
    text
}

/// Each action that occurs, with its count.
pub(crate) fn counts(mut summary: Summary) -> impl Iterator<Item = (Action, u32)> {
    let all = Action::ALL.iter().map(move |action| (*action, *summary.count_mut(*action)));
    all.filter(|(_, count)| *count > 0)
}

pub(crate) fn past_tense(action: Action) -> &'static str {
    match action {
        Action::Create => "created",
        Action::Update => "updated",
        Action::Replace => "replaced",
        Action::Delete => "deleted",
        Action::Import => "imported",
        Action::Rename => "renamed",
        Action::Detach => "detached",
    }
}

fn summary(plan: &Plan, blueprint: &str) -> String {
    let mut parts: Vec<String> =
        counts(plan.summary).map(|(action, count)| format!("{count} to {action}")).collect();
    if parts.is_empty() {
        parts.push(match plan.output_changes.len() {
            0 => "no changes".to_owned(),
            outputs => format!("{} to change", counted(outputs, "output")),
        });
    }
    if plan.summary.unchanged > 0 {
        parts.push(format!("{} unchanged", plan.summary.unchanged));
    }
    let line = format!("{} {}.", bold(format!("Plan for {blueprint}:")), parts.join(", "));
    match (plan.status, plan.blockers.len()) {
        (PlanStatus::Stale, _) => format!("{line} {}", red("It is out of date; plan again.")),
        (_, 0) => line,
        (_, count) => {
            format!("{line} {}", red(format!("Blocked by {}.", counted(count, "problem"))))
        }
    }
}

#[cfg(test)]
mod tests {
    use keelson_model::operation::OperationError;
    use serde_json::json;

    use super::*;
    use crate::fixtures::{self, assert_text, change, field, operation_id};

    #[test]
    fn a_plan_reads_as_a_diff_with_its_blockers_beside_it() {
        let password =
            FieldChange { sensitive: true, ..field("password", json!(null), json!(REDACTED)) };
        let name =
            FieldChange { forces_replacement: true, ..field("name", json!("a"), json!("b\u{1b}")) };
        let mut example = fixtures::plan(vec![
            change(
                "owner",
                Action::Create,
                vec![field("login", json!(null), json!(true)), password],
            ),
            Change {
                drift: true,
                reason: "changed outside".into(),
                ..change("reader", Action::Update, vec![field("limit", json!(5), json!(null))])
            },
            change("db", Action::Replace, vec![name]),
            change("old\n", Action::Delete, vec![]),
        ]);
        example.summary.unchanged = 2;
        example.output_changes = vec![FieldChange {
            unknown: true,
            ..field("id", json!(null), json!(KNOWN_AFTER_APPLY))
        }];
        example.blockers = vec![
            Blocker::new("protected", "db is protected").about("db"),
            Blocker::new("unresolved_operation", "an apply is running").by(operation_id(1)),
        ];
        assert_text(
            &plan(&example, "shop"),
            &[
                "  + owner (core.value)",
                "      login    = true",
                "      password = (sensitive)",
                "",
                "  ~ reader (core.value) [drift]  # changed outside",
                "    - limit = 5",
                "",
                "-/+ db (core.value)",
                r#"    ~ name = "a" -> "b\u001b"  # forces replacement"#,
                "      ! blocked: db is protected",
                "",
                r"  - old\n (core.value)",
                "",
                "    Outputs",
                "    + id = (known after apply)",
                "",
                "  ! blocked: an apply is running",
                "    To see what it is doing: keelson ops why op_00000000000000000000000001",
                "",
                "Plan for shop: 1 to create, 1 to update, 1 to replace, 1 to delete, 2 unchanged. \
                 Blocked by 2 problems.",
            ],
        );
    }

    #[test]
    fn an_empty_or_failed_plan_is_one_line() {
        let mut example = fixtures::plan(Vec::new());
        example.summary.unchanged = 3;
        assert_text(&plan(&example, "shop"), &["Plan for shop: no changes, 3 unchanged."]);
        example.status = PlanStatus::Failed;
        example.error = Some(OperationError::new("unreachable", "cannot connect"));
        assert_text(&plan(&example, "shop"), &["Planning shop failed: cannot connect"]);
    }
}
