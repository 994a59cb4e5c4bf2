//! Storing definitions, and asking for plans.

use serde_json::json;

use super::value;
use crate::harness::{Blueprint, Stack, actions, text};

#[tokio::test]
async fn every_fault_of_a_definition_is_listed_at_once_with_its_position() {
    let stack = Stack::with("api", &[]).await;
    let yaml = "\
resources:
  a:
    kind: postgres.rol
  b:
    kind: postgres.role
    connection: local
    spec:
      name: ${nothing.name}
      logn: true
      password: {secret: absent}
  c: {kind: postgres.role, connection: local, spec: {name: c, password: typed-in-clear}}
  d: {kind: core.value, spec: {input: '${e.output}'}}
  e: {kind: core.value, spec: {input: '${d.output}'}}
";
    let reply =
        stack.api.post("/v1/blueprints", json!({"name": "Bad Name", "definition": yaml})).await;
    assert!(!reply.text.contains("typed-in-clear"));
    let problem = reply.refused(422, "validation_failed");
    let faults = problem["errors"].as_array().unwrap();
    let expected = [
        (None, "not a valid name"),
        (Some(3), "did you mean `postgres.role`"),
        (Some(8), "nothing"),
        (Some(9), "did you mean `login`"),
        (Some(10), "no secret has this name"),
        (Some(11), "secret"),
        (Some(12), "d -> e -> d"),
    ];
    assert_eq!(faults.len(), expected.len(), "{problem:#}");
    for (fault, (line, words)) in faults.iter().zip(expected) {
        assert!(
            fault["line"].as_u64() == line && text(&fault["message"]).contains(words),
            "{words}: {fault}"
        );
    }
    assert_eq!(
        (&faults[3]["pointer"], &faults[3]["column"]),
        (&json!("/definition/resources/b/spec/logn"), &json!(7))
    );
    assert_eq!(stack.count("blueprints").await, 0);
}

#[tokio::test]
async fn storing_provisions_nothing_and_a_name_is_unique_in_its_namespace() {
    let stack = Stack::start().await;
    let body =
        json!({"name": "a", "owner": "data team", "definition": {"resources": {"v": value(1)}}});
    let stored = stack.api.post("/v1/blueprints", body.clone()).await.expect(201);
    assert_eq!(
        (&stored["state"]["resources"], &stored["state"]["owner"]),
        (&json!({}), &json!("data team"))
    );
    assert_eq!(stack.count("operations").await, 0);
    stack.api.post("/v1/blueprints", body).await.refused(409, "already_exists");
}

#[tokio::test]
async fn a_plan_takes_variables_or_an_earlier_revision_and_refuses_wrong_arguments() {
    let stack = Stack::start().await;
    let yaml = "
        variables: {names: {type: list}}
        resources: {v: {kind: core.value, for_each: '${var.names}', spec: {input: '${each.key}'}}}";
    let blueprint = Blueprint::new(&stack.api, "a", yaml).await;
    let first = stack.api.get(&blueprint.path).await["definition_revision_id"].clone();
    for (request, pointer) in [
        (json!({}), "/variables/names"),
        (json!({"variables": {"names": [], "nmes": []}}), "/variables/nmes"),
        (json!({"mode": "rename", "new_logical_name": "b"}), "/old_logical_name"),
        (json!({"logical_names": ["a"]}), "/logical_names"),
        (json!({"definition_revision_id": "latest"}), "/definition_revision_id"),
    ] {
        assert_eq!(
            blueprint.post("plans", request).await.refused(422, "validation_failed")["errors"][0]["pointer"],
            pointer
        );
    }

    blueprint.revise(json!({"role": super::local("role", json!({"name": "x"}))})).await;
    let refusal = blueprint.post("plans", json!({})).await.refused(422, "validation_failed");
    assert!(text(&refusal["message"]).contains("there is no connection `local`"));
    let plan = blueprint
        .plan_with(json!({"definition_revision_id": first, "variables": {"names": "[x, y]"}}))
        .await;
    assert_eq!(actions(&plan), ["create v[x]", "create v[y]"]);
    assert_eq!(stack.api.all(&format!("{}/revisions?limit=1", blueprint.path)).await.len(), 2);
}

#[tokio::test]
async fn a_plan_that_is_not_ready_in_time_is_answered_anyway_and_cannot_be_applied_yet() {
    let stack = Stack::with("api", &[]).await;
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": {"v": value(1)}})).await;
    let pending = blueprint.post("plans?wait=0", json!({})).await.expect(201);
    assert_eq!(pending["status"], "planning");
    blueprint.try_apply(&pending).await.refused(409, "plan_blocked");

    let _worker = stack.spawn("worker", &[]).await;
    let ready =
        stack.api.get(&format!("{}?wait=60", text(&pending["import_path"]))).await.expect(200);
    assert_eq!(
        (text(&ready["status"]), &ready["next_allowed_actions"][0]["action"]),
        ("ready", &json!("apply"))
    );
    blueprint.try_apply(&pending).await.refused(412, "plan_stale");
    blueprint.apply(&ready).await;
}
