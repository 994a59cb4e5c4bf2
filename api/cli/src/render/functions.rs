//! A function, and the logs of its invocations.

use keelson_model::function::{Function, Invocation, LogLine};
use keelson_model::operation::Status;

use super::text::{clean, clean_lines, dim, green, red, yellow};

/// As wide as what stands before a line's message.
const MARGIN: &str = "                ";

/// Which version is live.
pub(crate) fn live(function: &Function) -> String {
    format!("{} ({}) is at version {}.", clean(&function.name), function.id, function.version)
}

/// Several invocations, one after another.
pub(crate) fn logs(invocations: &[Invocation]) -> String {
    if invocations.is_empty() {
        return "No invocations.".into();
    }
    invocations.iter().map(log).collect::<Vec<_>>().join("\n\n")
}

/// How an invocation stands, what it logged, and why it failed.
pub(crate) fn log(invocation: &Invocation) -> String {
    let status = match invocation.status {
        Status::Succeeded => green(invocation.status),
        Status::Failed => red(invocation.status),
        status => status.to_string(),
    };
    let version = invocation.version.map(|version| format!("version {version}"));
    let took = invocation.duration_ms.map(|milliseconds| format!("{milliseconds} ms"));
    let began = format!("{:.0}", invocation.record.created_at.0);
    let facts = Vec::from_iter(version.into_iter().chain(took).chain([began]));
    let mut lines = vec![format!("{} {status} {}", invocation.id, dim(facts.join(", ")))];
    lines.extend(invocation.logs.iter().map(line));
    let error = invocation.error.iter();
    lines.extend(error.map(|error| format!("  {}", red(clean_lines(&error.message, "  ")))));
    let trace = invocation.thrown.iter().flat_map(|thrown| &thrown.trace);
    lines.extend(trace.map(|call| format!("    {}", clean(call))));
    lines.join("\n")
}

fn line(line: &LogLine) -> String {
    let level = format!("{:<5}", clean(&line.level));
    let level = match line.level.as_str() {
        "error" => red(level),
        "warn" => yellow(level),
        _ => dim(level),
    };
    let time = dim(format!("{:>6}ms", line.elapsed_ms));
    format!("{time} {level}  {}", clean_lines(&line.message, MARGIN))
}
