//! Replaces that create first: whatever exists is in state, wherever the apply stops.

use keelson_testkit::{RecordingServer, Reply as Canned, unique};
use serde_json::{Value, json};

use crate::{
    blueprints::{item, rest_api},
    harness::{Blueprint, Stack, actions, blockers, text},
};

/// A certificate in `collection`, and a site that uses it.
fn resources(collection: &str) -> Value {
    let mut cert = item(collection, json!({}));
    cert["create_before_destroy"] = json!(true);
    cert["spec"]["idempotent"] = json!(true);
    json!({"cert": cert, "site": item("sites", json!({"cert": "${cert.id}"}))})
}

/// A blueprint whose next plan moves the certificate from `/old` to `/new`, and the old one's
/// retired name.
async fn about_to_move(stack: &Stack) -> (RecordingServer, Blueprint, String) {
    let server = rest_api(stack).await;
    server.honour_idempotency_keys();
    let blueprint = Blueprint::applied(&stack.api, "a", resources("old")).await;
    let id = blueprint.state().await["resources"]["cert"]["resource_id"].clone();
    blueprint.revise(resources("new")).await;
    (server, blueprint, format!("cert~{}", text(&id)))
}

async fn assert_moved(stack: &Stack, server: &RecordingServer, blueprint: &Blueprint) {
    assert_eq!((server.objects("/old").len(), server.objects("/new").len()), (0, 1));
    assert_eq!(server.objects("/sites")[0]["cert"], server.objects("/new")[0]["id"]);
    assert_eq!(blueprint.mapped().await, ["cert", "site"]);
    assert_eq!(stack.count("claims").await, 2);
    blueprint.assert_converged().await;
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn the_new_one_is_made_and_put_to_use_before_the_old_one_is_deleted() {
    let stack = Stack::start().await;
    let (server, blueprint, _) = about_to_move(&stack).await;
    let earlier = server.requests().len();
    assert_eq!(blueprint.converge().await["changes"][0]["create_before_destroy"], true);
    let methods = server.requests().split_off(earlier).into_iter().map(|request| request.method);
    assert_eq!(Vec::from_iter(methods.filter(|method| method != "GET")), ["POST", "PUT", "DELETE"]);
    assert_moved(&stack, &server, &blueprint).await;
}

#[tokio::test]
async fn a_worker_killed_in_any_of_the_three_calls_loses_neither_resource() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let (server, blueprint, retired) = about_to_move(&stack).await;
    let gates = [("POST", "/new"), ("PUT", "/sites"), ("DELETE", "/old")]
        .map(|(method, path)| server.on(method, path).hold_after());
    let both = vec!["cert", &retired, "site"];
    let apply = blueprint.start().await;
    for (gate, mapped) in gates.iter().zip([vec!["cert", "site"], both.clone(), both]) {
        gate.wait_for(1).await;
        worker.kill().await;
        assert_eq!(blueprint.mapped().await, mapped);
        assert_eq!(stack.count("claims WHERE identity LIKE 'item %old/%'").await, 1);
        worker = stack.spawn("worker", &[]).await;
    }
    stack.api.ends(&apply, "succeeded").await;
    assert_moved(&stack, &server, &blueprint).await;
}

#[tokio::test]
async fn a_failure_at_each_step_leaves_the_old_one_standing_and_the_next_plan_goes_on() {
    let stack = Stack::start().await;
    let (server, blueprint, retired) = about_to_move(&stack).await;
    let delete = format!("delete {retired}");
    for (method, path, left) in [
        ("POST", "/new", vec!["replace cert", "update site"]),
        ("PUT", "/sites", vec![&delete, "update site"]),
        ("DELETE", "/old", vec![&delete]),
    ] {
        server.on(method, path).reply(Canned::status(400));
        stack.api.ends(&blueprint.start().await, "failed").await;
        assert_eq!(server.objects("/old").len(), 1, "after a failed {method}");
        assert_eq!(actions(&blueprint.plan().await), left);
    }
    blueprint.converge().await;
    assert_moved(&stack, &server, &blueprint).await;
}

#[tokio::test]
async fn a_retry_deletes_what_the_failed_apply_retired() {
    let stack = Stack::start().await;
    let (server, blueprint, retired) = about_to_move(&stack).await;
    server.on("DELETE", "/old").reply(Canned::status(400));
    let apply = stack.api.ends(&blueprint.start().await, "failed").await;
    assert_eq!(stack.api.child(&apply, &retired).await["status"], "failed");
    stack.api.steer(&apply, "retry", json!({})).await.expect(202);
    stack.api.ends(&apply, "succeeded").await;
    assert_moved(&stack, &server, &blueprint).await;
}

#[tokio::test]
async fn a_create_that_turns_out_to_be_the_old_resource_is_not_followed_by_its_delete() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let blueprint = Blueprint::applied(&stack.api, "a", resources("certs")).await;
    server.on("POST", "/certs").reply(Canned::status(200).json(&server.objects("/certs")[0]));
    blueprint.apply(&blueprint.plan_with(json!({"replace": ["cert"]})).await).await;
    assert_eq!((server.requests_to("DELETE", "/").len(), server.objects("/certs").len()), (0, 1));
    assert_eq!(blueprint.mapped().await, ["cert", "site"]);
    assert_eq!(stack.count("claims").await, 2);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn a_role_cannot_stand_beside_another_of_its_name() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let role = json!({
        "kind": "postgres.role", "connection": "local", "create_before_destroy": true,
        "spec": {"name": unique("r")},
    });
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"role": role})).await;
    let plan = blueprint.plan_with(json!({"replace": ["role"]})).await;
    assert_eq!(blockers(&plan), ["identity_in_use"]);
    blueprint.try_apply(&plan).await.refused(409, "plan_blocked");
}
