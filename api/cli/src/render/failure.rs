//! Errors, and faults shown in the lines of their file.

use console::measure_text_width;
use keelson_model::{Code, Fault, Problem};

use super::text::{bold, clean, clean_lines, counted, cyan, dim, red};
use crate::failure::Failure;
use crate::source::Source;

/// How many characters of a long line are shown before and after the fault.
const BEFORE: usize = 50;
const AFTER: usize = 50;

pub(crate) fn failure(failure: &Failure) -> String {
    let problem = &failure.problem;
    if problem.errors.is_empty() {
        return refusal(problem);
    }
    let file = failure.file.as_ref().map(|(source, pointer)| (source, *pointer));
    let mut blocks: Vec<String> =
        problem.errors.iter().map(|fault| fault_block(fault, file, &problem.errors)).collect();
    if blocks.len() > 1 {
        blocks.push(format!("{} to correct.", counted(blocks.len(), "fault")));
    }
    blocks.join("\n\n")
}

fn headline(message: &str) -> String {
    format!("{} {}", bold(red("error:")), clean_lines(message, "       "))
}

fn refusal(problem: &Problem) -> String {
    let mut lines = vec![match problem.code.as_str() {
        // The user chose this, so it is no error of theirs.
        "interrupted" | "declined" => format!("{} {}", bold("note:"), clean(&problem.message)),
        _ => headline(&problem.message),
    }];
    let advice = advice(problem);
    if !advice.is_empty() {
        lines.push(format!("  {}", clean_lines(&advice, "  ")));
    }
    if let Some(request) = problem.request_id {
        lines.push(dim(format!("  ({}, request {request})", clean(&problem.code))));
    }
    lines.join("\n")
}

/// The server's advice speaks of headers and routes. Where a command does the job, name that.
fn advice(problem: &Problem) -> String {
    let operation = problem.details.get("operation_id").and_then(|id| id.as_str());
    match operation {
        Some(id) if problem.is(Code::BlueprintLocked) => {
            format!("Wait for it with --lock-timeout 10m, or look at it: keelson ops why {id}")
        }
        _ if problem.is(Code::Unauthenticated) => {
            "Check KEELSON_TOKEN. `keelson admin create-token` makes a token.".to_owned()
        }
        _ if problem.remediation == Problem::new(Code::InvalidState, "").remediation => {
            "`keelson ops why ID` says what can be done with an operation.".to_owned()
        }
        _ if problem.is(Code::Unavailable) || problem.is(Code::RateLimited) => {
            "Try again in a moment.".to_owned()
        }
        _ => problem.remediation.clone(),
    }
}

fn fault_block(fault: &Fault, file: Option<(&Source, &str)>, all: &[Fault]) -> String {
    let mut lines = vec![headline(&fault.message)];
    let in_file = file.and_then(|(source, sent_at)| {
        let pointer = fault.pointer.strip_prefix(sent_at)?;
        (pointer.is_empty() || pointer.starts_with('/')).then(|| source.file_at(pointer))
    });
    let place = |text: String| format!("  {} {}", cyan("-->"), clean(&text));
    match (in_file, fault.line) {
        (Some((source, _)), Some(line)) => {
            let column = fault.column.unwrap_or(1);
            lines.push(place(format!("{}:{line}:{column}", source.name)));
            lines.extend(snippet(source, line, column, all));
        }
        (Some((source, "")), None) => lines.push(place(source.name.clone())),
        (Some((source, pointer)), None) => {
            lines.push(place(format!("{}, at {pointer}", source.name)))
        }
        (None, _) => match fault.pointer.strip_prefix("/variables/") {
            Some(variable) => lines.push(place(format!("--var {variable}"))),
            None if fault.pointer.is_empty() => {}
            None if fault.pointer.starts_with("/replace/") => lines.push(place("--replace".into())),
            None => lines.push(place(fault.pointer.clone())),
        },
    }
    lines.join("\n")
}

/// Whether the text that `fault` points at may be a credential.
fn exposes_secret(fault: &Fault) -> bool {
    // Faults have no codes, so this goes by the planner's wording. A test of `validate` holds it.
    ["is a secret field", "`secret` takes the name"]
        .iter()
        .any(|words| fault.message.contains(words))
}

fn snippet(source: &Source, line: u32, column: u32, all: &[Fault]) -> Option<String> {
    let index = |position: u32| position.saturating_sub(1) as usize;
    // YAML also ends a line at a lone carriage return.
    let mut lines = source.text.lines().flat_map(|line| line.split('\r'));
    let mut text: Vec<char> = lines.nth(index(line))?.chars().collect();
    // Another fault on the same line must not show the credential either.
    let secrets = all.iter().filter(|fault| fault.line == Some(line) && exposes_secret(fault));
    let mut caret = index(column).min(text.len());
    if let Some(start) = secrets.map(|fault| index(fault.column.unwrap_or(1))).min() {
        text.truncate(start);
        caret = caret.min(text.len());
        text.extend("(hidden)".chars());
    }

    let fits = text.len() <= BEFORE + AFTER;
    let start = if fits { 0 } else { caret.saturating_sub(BEFORE) };
    let end = if fits { text.len() } else { text.len().min(caret + AFTER) };
    let show = |part: &[char]| clean(&String::from_iter(part).replace('\t', "    "));
    let ellipsis = |cut| if cut { "…" } else { "" };
    let before = format!("{}{}", ellipsis(start > 0), show(&text[start..caret]));
    let after = format!("{}{}", show(&text[caret..end]), ellipsis(end < text.len()));

    let number = format!("{line:>3}");
    let gutter = " ".repeat(number.len());
    let padding = " ".repeat(measure_text_width(&before));
    Some(format!(
        "{} {before}{after}\n{} {padding}{}",
        cyan(format!("{number} |")),
        cyan(format!("{gutter} |")),
        bold(red("^"))
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::assert_text;

    fn shown(text: &str, faults: Vec<Fault>) -> String {
        failure(&Failure::faults(&Source::from_flag("shop.yaml", text), faults))
    }

    #[test]
    fn the_caret_allows_for_tabs_wide_characters_and_escapes() {
        assert_text(
            &shown("a: 1\r\n\t日本\u{7}: oops\r\n", vec![Fault::new("/b", "wrong").at(2, 7)]),
            &[
                "error: wrong",
                "  --> shop.yaml:2:7",
                r"  2 |     日本\u{7}: oops",
                "    |                ^",
            ],
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let line = format!("{}X{}", "a".repeat(5000), "b".repeat(5000));
        assert_text(
            &shown(&line, vec![Fault::new("", "wrong").at(1, 5001)]),
            &[
                "error: wrong",
                "  --> shop.yaml:1:5001",
                &format!("  1 | …{}X{}…", "a".repeat(50), "b".repeat(49)),
                &format!("    | {}^", " ".repeat(51)),
            ],
        );
    }

    #[test]
    fn a_position_past_the_end_still_shows() {
        let faults = vec![Fault::new("", "x").at(1, 99), Fault::new("", "y").at(9, 1)];
        assert_text(
            &shown("ab", faults),
            &[
                "error: x",
                "  --> shop.yaml:1:99",
                "  1 | ab",
                "    |   ^",
                "",
                "error: y",
                "  --> shop.yaml:9:1",
                "",
                "2 faults to correct.",
            ],
        );
    }

    #[test]
    fn a_servers_faults_are_placed_in_the_file_or_on_a_flag() {
        let faults = vec![Fault::new("/definition/a", "x"), Fault::new("/variables/env", "y")];
        let source = Source::from_flag("shop.yaml", "a: 1");
        assert_text(
            &failure(&Failure::from(Problem::invalid(faults)).in_file(&source, "/definition")),
            &[
                "error: x",
                "  --> shop.yaml, at /a",
                "",
                "error: y",
                "  --> --var env",
                "",
                "2 faults to correct.",
            ],
        );
    }

    #[test]
    fn a_lock_names_the_commands_that_help() {
        let problem = Problem::new(Code::BlueprintLocked, "held").detail("operation_id", "op_1");
        assert_text(
            &failure(&problem.into()),
            &[
                "error: held",
                "  Wait for it with --lock-timeout 10m, or look at it: keelson ops why op_1",
            ],
        );
    }
}
