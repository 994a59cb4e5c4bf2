//! Operations and workflow runs.

use keelson_model::{
    operation::{Operation, Status},
    workflow_run::Run,
};
use serde_json::{Value, json};

use super::{Window, blockers, nonzero, present, some};

fn next(status: Status) -> Option<&'static str> {
    match status {
        Status::NeedsAttention => {
            Some("A person must look at the outside system, and run `keelson ops recover`.")
        }
        status if status.has_ended() => None,
        _ => Some("It has not ended. Call `inspect` with this ID and `wait_seconds`."),
    }
}

/// An operation, with those of its children that are in trouble.
pub(crate) fn operation(operation: &Operation, troubled: &[Operation], window: Window) -> Value {
    let child = |child: &Operation| {
        let error = window.cut(json!(child.error));
        present(json!({"id": child.id, "name": child.name, "status": child.status, "error": error}))
    };
    let troubled: Vec<_> = troubled.iter().map(child).collect();
    present(json!({
        "id": operation.id,
        "kind": operation.kind,
        "name": operation.name,
        "status": operation.status,
        "parent_id": operation.parent_id,
        "attempt": (operation.attempt > 1).then_some(operation.attempt),
        "input": window.cut(operation.input.clone()),
        "output": window.cut(operation.output.clone()),
        "error": operation.error,
        "children": nonzero(operation.progress),
        "troubled_children": some(&troubled),
        "blockers": blockers(&operation.blockers),
        "next": next(operation.status),
    }))
}

/// A workflow's run.
pub(crate) fn run(run: &Run, window: Window) -> Value {
    let is_held = run.blockers.iter().any(|blocker| blocker.code == "review");
    let held =
        "Ask the user to have a reviewer run the command in `blockers`. The run then goes on.";
    let error = run.error.as_ref().filter(|error| error.code.is_some() || error.message.is_some());
    present(json!({
        "held_for_review": is_held.then_some(true),
        "id": run.id,
        "workflow": run.workflow_name,
        "version": run.version,
        "status": run.status,
        "output": window.cut(run.output.clone()),
        "error": window.cut(json!(error)),
        "blockers": blockers(&run.blockers),
        "operation_id": run.operation_id,
        "next": if is_held { Some(held) } else { next(run.status) },
    }))
}
