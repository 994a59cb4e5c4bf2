//! Errors and warnings, as the host shows them.

use keelson_client::Error;
use keelson_model::{Code, Problem};
use keelson_tfplugin::messages::{AttributePath, Diagnostic, Severity};
use serde_json::Value as Json;

use crate::{field::Field, schema::Schema};

pub type Result<T> = std::result::Result<T, Diagnostic>;

pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
    let (summary, detail) = (summary.into(), detail.into());
    Diagnostic { severity: Severity::Error.into(), summary, detail, attribute: None }
}

pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
    Diagnostic { severity: Severity::Warning.into(), ..error(summary, detail) }
}

/// An argument that cannot be sent.
pub fn invalid(field: &Field, why: &str) -> Diagnostic {
    let diagnostic = error(format!("Invalid {}", field.name), format!("{}: {why}.", field.name));
    Diagnostic { attribute: pointing_at(field), ..diagnostic }
}

/// The host prints the line that a diagnostic points at, so none points at a secret.
fn pointing_at(field: &Field) -> Option<AttributePath> {
    (!field.sensitive).then(|| AttributePath::to(field.name))
}

/// A value that is not of its schema's type.
pub fn misfit(why: keelson_tfplugin::Error) -> Diagnostic {
    error("A value does not fit the provider's schema", why.to_string())
}

/// The lines that lead to a request in the server's log and in the audit log.
pub fn trace(request: Option<&str>, audit_event: Option<&str>) -> String {
    let ids = [("Request ID", request), ("Audit event ID", audit_event)];
    let lines = ids.into_iter().filter_map(|(label, id)| Some(format!("{label}: {}", id?)));
    lines.collect::<Vec<_>>().join("\n")
}

/// The IDs of the write that `reply` answers.
pub fn trace_of(reply: &Json) -> String {
    trace(reply["request_id"].as_str(), reply["audit_event_id"].as_str())
}

/// Why `deed`, such as "create keelson_queue", failed. It points at the first faulty argument.
pub fn failed(deed: &str, schema: &Schema, failure: &Error) -> Diagnostic {
    let Some(problem) = failure.problem() else {
        return error(format!("Cannot {deed}"), format!("{failure}\n\n{}", failure.remediation()));
    };
    let attribute = problem.errors.iter().find_map(|fault| {
        let within = format!("{}/", fault.pointer);
        let field =
            schema.arguments().find(|field| within.starts_with(&(field.pointer() + "/")))?;
        pointing_at(field)
    });
    Diagnostic { attribute, ..error(format!("Cannot {deed}: {}", problem.code), explain(problem)) }
}

/// A problem's faults, its remediation and its IDs.
pub fn explain(problem: &Problem) -> String {
    let what = match problem.errors.as_slice() {
        [] => problem.message.clone(),
        faults => faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
    };
    let here = if problem.is(Code::PreconditionFailed) {
        "It has changed since this plan was made, so plan again."
    } else if problem.is(Code::AlreadyExists) {
        "To manage the existing one from here, import it by its ID."
    } else if problem.is(Code::Unauthenticated) {
        "The provider sends its `token`, or KEELSON_TOKEN."
    } else {
        ""
    };
    let request = problem.request_id.map(|id| id.to_string());
    let audit_event = problem.details.get("audit_event_id").and_then(Json::as_str);
    let ids = trace(request.as_deref(), audit_event);
    let advice = format!("{} {here}", problem.remediation);
    format!("{what}\n\n{}\n\n{ids}", advice.trim_end()).trim_end().into()
}
