//! The states that applies leave, and going back to one.

use std::time::Duration;

use keelson_blueprints::retention::expire_states;
use keelson_engine::retention::Horizon;
use serde_json::{Value, json};

use super::{fault, value};
use crate::{
    blueprints::{item, rest_api},
    harness::{Blueprint, Stack, actions},
};

async fn history(blueprint: &Blueprint) -> Vec<Value> {
    blueprint.api.all(&format!("{}/state/history", blueprint.path)).await
}

/// Checks that the history has `state` as it was read at the time.
async fn assert_kept(blueprint: &Blueprint, state: &Value) {
    let path = format!("{}/state/history/{}", blueprint.path, state["revision"]);
    let contents = &blueprint.api.get(&path).await.expect(200)["contents"];
    for field in ["resources", "outputs", "sensitive_outputs"] {
        assert_eq!(contents[field], state[field], "{field} at {}", state["revision"]);
    }
}

#[tokio::test]
async fn each_apply_that_changed_something_can_be_read_as_it_left_the_state() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let definition = json!({
        "variables": {"n": {"default": 1}},
        "resources": {
            "pw": {"kind": "core.password"},
            "n": value("${var.n}"),
            "after": value("${n.output}"),
            "item": item("items", json!({})),
        },
        "outputs": {"n": "${after.output}", "pw": "${pw.value}"},
    });
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    let mut states = Vec::new();
    for request in [
        json!({}),
        json!({"variables": {"n": 2}, "replace": ["pw"]}),
        json!({"mode": "rename", "old_logical_name": "n", "new_logical_name": "m"}),
        json!({"mode": "detach", "logical_names": ["m"]}),
        json!({}),
        json!({"mode": "destroy"}),
    ] {
        if states.len() == 4 {
            // The next apply records this as bookkeeping, with no revision of its own.
            let id = server.objects("/items")[0]["id"].as_str().unwrap().to_owned();
            server.edit("/items", &id, |item| item["seen"] = json!(true));
        }
        blueprint.apply(&blueprint.plan_with(request).await).await;
        states.push(blueprint.state().await);
    }
    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;

    let versions = history(&blueprint).await;
    let modes = Vec::from_iter(versions.iter().rev().map(|version| &version["mode"]));
    assert_eq!(modes, ["normal", "normal", "rename", "detach", "normal", "destroy"]);
    assert_eq!(versions[0]["actor_id"], stack.api.token_id);
    assert_ne!(states[3]["resources"]["item"], states[4]["resources"]["item"]);
    for state in &states {
        assert_kept(&blueprint, state).await;
    }
    for missing in ["0", "99999", "latest"] {
        let path = format!("{}/state/history/{missing}", blueprint.path);
        stack.api.get(&path).await.refused(404, "not_found");
    }
}

#[tokio::test]
async fn an_apply_that_was_cancelled_part_of_the_way_is_in_the_history() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/a").hold_after();
    let resources = json!({"a": item("a", json!({})), "b": value("${a.id}")});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let apply = blueprint.start().await;
    gate.wait_for(1).await;
    stack.api.steer(&apply, "cancel", json!({})).await.expect(202);
    gate.release();
    stack.api.ends(&apply, "cancelled").await;
    let state = blueprint.state().await;
    assert_eq!(actions(&blueprint.converge().await), ["create b"]);
    assert_eq!(history(&blueprint).await[1]["operation_id"], apply["id"]);
    assert_kept(&blueprint, &state).await;
}

#[tokio::test]
async fn a_rollback_plans_the_old_definition_with_its_variables_but_for_the_sensitive_ones() {
    let stack = Stack::start().await;
    let definition = json!({
        "variables": {"size": {}, "token": {"sensitive": true}},
        "resources": {"size": value("${var.size}"), "token": value("${var.token}")},
    });
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    let first = blueprint.plan_with(json!({"variables": {"size": 7, "token": "hush-1"}})).await;
    blueprint.apply(&first).await;
    let good = blueprint.state().await["revision"].clone();
    blueprint.revise(json!({"size": value(8), "extra": value(0)})).await;
    blueprint.converge().await;
    assert!(!stack.dump(&[]).await.contains("hush-1"));

    let problem = blueprint.post("plans", json!({"rollback_to": good})).await.expect(422);
    assert_eq!(fault(&problem)["pointer"], "/variables/token");
    let plan =
        blueprint.plan_with(json!({"rollback_to": good, "variables": {"token": "hush-2"}})).await;
    assert_eq!(actions(&plan), ["create token", "delete extra", "update size"]);
    blueprint.apply(&plan).await;
    assert_eq!(blueprint.state().await["resources"]["size"]["attributes"]["output"], 7);
    let old = &first["source_revisions"]["definition"];
    assert_eq!(&history(&blueprint).await[0]["definition_revision_id"], old);

    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
    for request in [
        json!({"rollback_to": blueprint.state().await["revision"]}),
        json!({"rollback_to": 9999}),
        json!({"rollback_to": good, "definition_revision_id": old}),
        json!({"rollback_to": good, "mode": "destroy"}),
    ] {
        let problem = blueprint.post("plans", request).await.refused(422, "validation_failed");
        assert_eq!(fault(&problem)["pointer"], "/rollback_to");
    }
}

#[tokio::test]
async fn a_state_is_kept_for_as_long_as_history_is_after_the_next_one_replaced_it() {
    let stack = Stack::start().await;
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"a": value(1)})).await;
    blueprint.revise(json!({"a": value(2)})).await;
    blueprint.converge().await;
    let (second, horizon) =
        (blueprint.state().await, Horizon::ago(&stack.db, Duration::ZERO).await.unwrap());
    blueprint.revise(json!({"a": value(3)})).await;
    blueprint.converge().await;
    assert_eq!(expire_states(&stack.db, horizon).await.unwrap(), 1);
    assert_eq!(history(&blueprint).await.len(), 2);
    assert_kept(&blueprint, &second).await;

    // The latest state keeps its definition, although that is no longer the latest.
    blueprint.revise(json!({"a": value(4)})).await;
    let mut scheduler = stack.spawn("scheduler", &[("KEELSON_RETENTION_DAYS", "0.00001")]).await;
    keelson_testkit::eventually("the old rows to go", async || {
        let left = (stack.count("plans").await, stack.count("blueprint_revisions").await);
        (left == (0, 2)).then_some(())
    })
    .await;
    scheduler.kill().await;
    let versions = history(&blueprint).await;
    assert_eq!(versions.len(), 1);
    let plan = blueprint.plan_with(json!({"rollback_to": versions[0]["revision"]})).await;
    assert_eq!((&plan["status"], &plan["changes"]), (&json!("ready"), &json!([])));
}
