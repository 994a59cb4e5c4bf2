//! Replies for tests to render and to serve.

use keelson_model::Timestamp;
use keelson_model::blueprint::{Blueprint, Revision, State};
use keelson_model::id::OperationId;
use keelson_model::operation::{Event, EventType, Operation, OperationError, Progress, Status};
use keelson_model::plan::{Action, Change, FieldChange, Plan, Summary};
use keelson_model::resource::KindInfo;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::tree::Tree;

#[track_caller]
pub fn assert_text(rendered: &str, expected: &[&str]) {
    let plain = console::strip_ansi_codes(rendered);
    assert_eq!(plain.split('\n').collect::<Vec<_>>(), expected, "rendered:\n{plain}");
}

pub fn id(prefix: &str, number: u32) -> String {
    format!("{prefix}_{number:026}")
}

pub fn operation_id(number: u32) -> OperationId {
    id("op", number).parse().unwrap()
}

pub fn at(seconds: u32) -> Timestamp {
    "2027-01-01T00:00:00Z".parse::<Timestamp>().unwrap().plus_seconds(seconds.into())
}

fn resource<T: DeserializeOwned>(revision: u32, mut fields: Value) -> T {
    fields["account_id"] = json!(id("acct", 1));
    fields["import_path"] = json!("");
    fields["revision"] = json!(revision);
    fields["created_at"] = json!(at(0));
    fields["updated_at"] = json!(at(0));
    serde_json::from_str(&fields.to_string()).unwrap()
}

/// An empty `name` is none.
pub fn operation(number: u32, name: &str, status: Status) -> Operation {
    let fields = json!({
        "id": id("op", number), "root_id": id("op", 1), "actor_id": id("stok", 1), "kind": "echo",
        "name": (!name.is_empty()).then_some(name), "status": status, "attempt": 0,
        "depends_on": [], "input": null, "output": null, "progress": Progress::default(),
        "blockers": [], "next_allowed_actions": [], "cancel_requested": false, "labels": {},
        "locks": [], "queue": "default", "priority": 0, "retry": {},
    });
    resource(1, fields)
}

pub fn failed(number: u32, name: &str, message: &str) -> Operation {
    let error = Some(OperationError::new("refused", message));
    Operation { error, ..operation(number, name, Status::Failed) }
}

pub fn leaf(operation: Operation) -> Tree {
    Tree { operation, children: Vec::new() }
}

pub fn event(number: u32, name: &str, event_type: EventType, seconds: u32) -> Event {
    Event {
        cursor: seconds.to_string(),
        event_type,
        operation_id: operation_id(number),
        name: Some(name.to_owned()),
        status: event_type.as_str().parse().unwrap_or(Status::Running),
        attempt: 1,
        error: None,
        worker_id: None,
        created_at: at(seconds),
    }
}

pub fn field(name: &str, before: Value, after: Value) -> FieldChange {
    let field = name.to_owned();
    FieldChange {
        field,
        before,
        after,
        sensitive: false,
        unknown: false,
        forces_replacement: false,
    }
}

pub fn change(name: &str, action: Action, fields: Vec<FieldChange>) -> Change {
    let (logical_name, kind) = (name.to_owned(), "core.value".to_owned());
    Change {
        logical_name,
        kind,
        action,
        reason: String::new(),
        drift: false,
        create_before_destroy: false,
        fields,
    }
}

pub fn plan(changes: Vec<Change>) -> Plan {
    let mut summary = Summary::default();
    for change in &changes {
        *summary.count_mut(change.action) += 1;
    }
    let fields = json!({
        "id": id("plan", 1), "blueprint_id": id("bp", 1), "status": "ready", "mode": "normal",
        "source_revisions": {"definition": id("rev", 1), "connections": {}, "secrets": {}, "resources": {}},
        "state_revision": 0, "summary": summary, "changes": changes, "output_changes": [],
        "blockers": [], "next_allowed_actions": [], "planning_operation_id": id("op", 8),
    });
    resource(1, fields)
}

pub fn blueprint(revision: u32) -> Blueprint {
    let fields = json!({
        "id": id("bp", 1), "name": "shop", "namespace": "default",
        "definition_revision_id": id("rev", revision),
    });
    resource(revision, fields)
}

pub fn revision(revision: u32, definition: &str) -> Revision {
    let fields = json!({
        "id": id("rev", revision), "blueprint_id": id("bp", 1), "definition": definition,
        "secrets": {},
    });
    resource(revision, fields)
}

pub fn state() -> State {
    let db = json!({
        "resource_id": id("res", 1), "kind": "postgres.database", "external_id": "shop_dev",
        "revision": 1, "protect": true, "attributes": {},
    });
    let fields = json!({
        "resources": {"db": db}, "outputs": {"database": "shop_dev", "pw": "(sensitive)"},
        "sensitive_outputs": ["pw"], "possible_orphans": [],
    });
    resource(2, fields)
}

pub fn role_kind() -> KindInfo {
    let properties = json!({
        "name": {"type": "string", "description": "Its\nname."},
        "password": {"type": "string"},
    });
    KindInfo {
        name: "test.role".into(),
        description: "A role.".into(),
        connection_type: None,
        schema: json!({
            "type": "object", "properties": properties, "required": ["name"],
            "additionalProperties": false,
        }),
        replace_on: vec!["name".into()],
        secret_fields: vec!["password".into()],
        identity_fields: vec!["name".into()],
        attributes: Vec::new(),
    }
}
