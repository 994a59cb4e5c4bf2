//! Blueprints and plans.

use keelson_model::{
    blueprint::{Blueprint, Mapping},
    plan::{Change, FieldChange, Plan, PlanStatus},
};
use serde_json::{Value, json};

use super::{Window, blockers, nonzero, present, some};

/// A blueprint's name as tools take it.
pub(crate) fn label(blueprint: &Blueprint) -> String {
    format!("{}/{}", blueprint.namespace, blueprint.name)
}

/// A blueprint, with its latest definition and its state.
pub(crate) fn blueprint(blueprint: &Blueprint, definition: Value, window: Window) -> Value {
    let state = blueprint.state.as_ref();
    let resource = |(name, mapping): (&String, &Mapping)| {
        let attributes = window.cut(mapping.attributes.clone());
        json!({"name": name, "kind": mapping.kind, "attributes": attributes})
    };
    let (resources, next_offset) =
        window.page(state.into_iter().flat_map(|state| &state.resources), resource);
    let orphans = state.and_then(|state| some(&state.possible_orphans));
    present(json!({
        "id": blueprint.id,
        "name": label(blueprint),
        "definition": (window.offset == 0).then(|| window.cut(definition)),
        "state_revision": state.map(|state| state.revision),
        "outputs": state.map(|state| window.cut(json!(state.outputs))),
        "resources": resources,
        "next_offset": next_offset,
        "active_operation_id": state.and_then(|state| state.active_operation_id),
        "possible_orphans": orphans.map(|orphans| window.cut(json!(orphans))),
    }))
}

/// A plan, with one page of its changes.
pub(crate) fn plan(plan: &Plan, window: Window) -> Value {
    let (changes, next_offset) = window.page(&plan.changes, |one| change(one, window));
    let is_empty = plan.changes.is_empty() && plan.output_changes.is_empty();
    let next = match plan.status {
        PlanStatus::Planning => "Call `inspect` with this ID and `wait_seconds`.",
        PlanStatus::Ready if is_empty => "Nothing differs, so there is nothing to apply.",
        PlanStatus::Ready if next_offset.is_some() => {
            "Read the other changes with `inspect` and `offset`, then call `apply_plan`."
        }
        PlanStatus::Ready => "Read the changes, then call `apply_plan`.",
        PlanStatus::Blocked | PlanStatus::Failed => "Remove the cause, and plan again.",
        PlanStatus::Stale => "What it was made from has changed. Plan again.",
        PlanStatus::Applied => "Call `inspect` with `apply_operation_id`.",
    };
    present(json!({
        "id": plan.id,
        "blueprint_id": plan.blueprint_id,
        "status": plan.status,
        "summary": nonzero(plan.summary),
        "changes": some(&changes),
        "next_offset": next_offset,
        "output_changes": differences(&plan.output_changes, window),
        "blockers": blockers(&plan.blockers),
        "error": plan.error,
        "apply_operation_id": plan.apply_operation_id,
        "next": next,
    }))
}

fn change(change: &Change, window: Window) -> Value {
    present(json!({
        "action": change.action,
        "name": change.logical_name,
        "kind": change.kind,
        "reason": change.reason,
        "drift": change.drift.then_some(true),
        "create_before_destroy": change.create_before_destroy.then_some(true),
        "fields": differences(&change.fields, window),
    }))
}

fn differences(fields: &[FieldChange], window: Window) -> Option<Value> {
    let difference = |field: &FieldChange| {
        let sides = json!({
            "from": field.before,
            "to": field.after,
            "forces_replacement": field.forces_replacement.then_some(true),
        });
        (field.field.clone(), present(sides))
    };
    Some(window.cut(some(fields)?.iter().map(difference).collect()))
}
