//! The last words of an apply.

use keelson_model::operation::Status;
use keelson_model::plan::Plan;

use super::operation::tally;
use super::plan::{counts, past_tense};
use super::state::{Outputs, outputs_block};
use super::text::{bold, clean, duration, green, red, yellow};
use super::why::trouble;
use crate::tree::Tree;

/// Starts with an empty line, unless there is nothing to say.
pub(crate) fn report(plan: &Plan, tree: &Tree, outputs: &Outputs, blueprint: &str) -> String {
    let name = clean(blueprint);
    let operation = &tree.operation;
    let mut blocks = Vec::new();
    if operation.status == Status::Succeeded {
        blocks.extend(success(plan, tree, &name));
        blocks.extend(outputs_block(outputs, blueprint));
    } else {
        let heading = match operation.status {
            Status::NeedsAttention => yellow(format!("The apply of {name} needs attention")),
            Status::Cancelled => yellow(format!("The apply of {name} was cancelled")),
            _ => red(format!("The apply of {name} failed")),
        };
        let counts = Some(tally(&operation.progress)).filter(|counts| !counts.is_empty());
        let counts = counts.map(|counts| format!(": {counts}")).unwrap_or_default();
        blocks.push(format!("{}{counts}.\n{}", bold(heading), trouble(tree)));
        blocks.push(match operation.status {
            Status::NeedsAttention => "It holds the blueprint until that is resolved.".to_owned(),
            _ => "What succeeded is recorded, so running this command again does only the rest."
                .to_owned(),
        });
    }
    blocks.iter().map(|block| format!("\n{}", block.trim_end())).collect::<Vec<_>>().join("\n")
}

fn success(plan: &Plan, tree: &Tree, name: &str) -> Option<String> {
    let done =
        counts(plan.summary).map(|(action, count)| format!("{count} {}", past_tense(action)));
    let done = match done.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() && plan.output_changes.is_empty() => return None,
        none if none.is_empty() => "outputs updated".to_owned(),
        some => some,
    };
    let record = &tree.operation.record;
    let ended = tree.operation.finished_at.unwrap_or(record.updated_at);
    let took = duration(ended.seconds_since(record.created_at));
    Some(format!("{} {done}.", bold(green(format!("Applied {name} in {took}:")))))
}

#[cfg(test)]
mod tests {
    use keelson_model::operation::{Operation, Progress};
    use keelson_model::plan::Action;
    use keelson_model::record::NextAction;

    use super::*;
    use crate::fixtures::{self, assert_text, at, change, failed, leaf, operation};
    use crate::render::state::outputs_of;

    fn shown(tree: &Tree) -> String {
        let changes =
            vec![change("a", Action::Create, vec![]), change("b", Action::Delete, vec![])];
        report(&fixtures::plan(changes), tree, &outputs_of(&fixtures::state()), "shop")
    }

    #[test]
    fn success_counts_the_changes_and_shows_the_outputs() {
        let ended = Operation { finished_at: Some(at(2)), ..operation(1, "", Status::Succeeded) };
        assert_text(
            &shown(&leaf(ended)),
            &[
                "",
                "Applied shop in 2.0s: 1 created, 1 deleted.",
                "",
                "Outputs:",
                r#"  database = "shop_dev""#,
                "  pw       = (sensitive)",
                "To see a sensitive one: keelson output shop pw --reveal",
            ],
        );
    }

    #[test]
    fn failure_lists_each_error_and_the_next_command() {
        let mut root = operation(1, "", Status::Failed);
        root.progress = Progress { total: 2, succeeded: 1, failed: 1, ..Progress::default() };
        root.next_allowed_actions = vec![NextAction::post("retry", String::new())];
        assert_text(
            &shown(&Tree { operation: root, children: vec![leaf(failed(2, "b", "it is in use"))] }),
            &[
                "",
                "The apply of shop failed: 1 succeeded, 1 failed.",
                "  ✗ b (op_00000000000000000000000002)",
                "    it is in use",
                "",
                "Next:",
                "  keelson ops retry op_00000000000000000000000001  # run again what did not succeed",
                "",
                "What succeeded is recorded, so running this command again does only the rest.",
            ],
        );
    }
}
