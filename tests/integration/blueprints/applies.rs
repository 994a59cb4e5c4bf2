//! Applies: their lock, their staleness, their failures and their state.

use keelson_testkit::Reply;
use serde_json::json;

use super::{item, rest_api, value};
use crate::harness::{Blueprint, Stack, actions, blockers, text};

#[tokio::test]
async fn a_value_known_only_after_apply_reaches_its_dependant_and_the_outputs() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let resources = json!({"team": item("teams", json!({})), "member": item("members", json!({"team": "${team.id}"}))});
    let blueprint = Blueprint::new(
        &stack.api,
        "a",
        json!({"resources": resources, "outputs": {"id": "${member.id}"}}),
    )
    .await;
    let plan = blueprint.converge().await;
    assert!(plan["changes"][1]["fields"].to_string().contains("(known after apply)"));

    let (member, state) = (server.objects("/members").remove(0), blueprint.state().await);
    assert_eq!(member["team"], server.objects("/teams")[0]["id"]);
    assert_eq!(
        (&state["outputs"]["id"], &state["resources"]["member"]["external_id"]),
        (&member["id"], &member["id"])
    );
    assert_eq!(stack.api.refresh(&plan).await["status"], "applied");
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn of_two_applies_at_once_one_is_told_which_holds_the_lock_whose_and_since_when() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/a").hold_before();
    let blueprint =
        Blueprint::new(&stack.api, "a", json!({"resources": {"a": item("a", json!({}))}})).await;
    let (one, other) = (blueprint.plan().await, blueprint.plan().await);
    let mut replies =
        <[_; 2]>::from(tokio::join!(blueprint.try_apply(&one), blueprint.try_apply(&other)));
    replies.sort_by_key(|reply| reply.status);
    let [winner, loser] = replies;

    let (apply, locked) = (winner.expect(202), loser.refused(409, "blueprint_locked"));
    let since = &text(&apply["started_at"])[..19];
    let expected = format!(
        "default/a is locked by the apply {}, started by tester at {since}Z",
        text(&apply["id"])
    );
    assert_eq!(locked["message"], expected);
    assert_eq!(blueprint.state().await["active_operation_id"], apply["id"]);
    assert_eq!(blockers(&blueprint.plan().await), ["unresolved_operation"]);
    assert_eq!(
        stack.api.delete(&blueprint.path).await.refused(409, "blueprint_not_empty")["details"]["operations"],
        json!([apply["id"]])
    );

    gate.release();
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(
        (server.objects("/a").len(), &blueprint.state().await["active_operation_id"]),
        (1, &json!(null))
    );
}

#[tokio::test]
async fn of_two_plans_from_empty_state_the_other_is_stale_once_one_is_applied() {
    let stack = Stack::start().await;
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": {"v": value(1)}})).await;
    let (one, other) = (blueprint.plan().await, blueprint.plan().await);
    let path = format!("{}/apply", text(&one["import_path"]));
    stack
        .api
        .post_with(&path, &[("if-match", "*")], json!({}))
        .await
        .refused(428, "precondition_required");
    stack
        .api
        .post_with(&path, &[("idempotency-key", "k")], json!({}))
        .await
        .refused(428, "precondition_required");

    blueprint.apply(&one).await;
    assert!(
        text(&blueprint.try_apply(&other).await.refused(412, "plan_stale")["message"])
            .contains("the state moved")
    );
    assert_eq!(stack.api.refresh(&other).await["status"], "stale");
    blueprint.try_apply(&one).await.refused(412, "plan_stale");
}

#[tokio::test]
async fn a_stale_plan_says_whether_the_definition_a_secret_or_a_connection_moved() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let secret = stack.api.secret("key", "one").await;
    let resources = json!({"a": item("a", json!({"key": {"secret": "key"}}))});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let says = async |plan, words: &str| {
        let refusal = blueprint.try_apply(&plan).await.refused(412, "plan_stale");
        assert!(text(&refusal["message"]).contains(words), "{refusal}");
    };

    let plan = blueprint.plan().await;
    blueprint.revise(resources).await;
    says(plan, "the definition").await;
    let plan = blueprint.plan().await;
    stack.api.steer(&secret, "rotate", json!({"value": "two"})).await.expect(200);
    says(plan, "the secret").await;
    let plan = blueprint.plan().await;
    stack.api.reconnect("api", json!({"base_url": server.url()})).await;
    says(plan, "the connection").await;
}

#[tokio::test]
async fn an_apply_that_changes_nothing_leaves_other_plans_valid() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let definition = json!({
        "variables": {"size": {"default": 1}},
        "resources": {"a": item("a", json!({"size": "${var.size}"}))},
        "outputs": {"id": "${a.id}"},
    });
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    blueprint.converge().await;
    let (revision, other) = (
        blueprint.state().await["revision"].clone(),
        blueprint.plan_with(json!({"variables": {"size": 2}})).await,
    );

    server.edit("/a", text(&server.objects("/a")[0]["id"]), |object| {
        object["added_by_the_server"] = json!(1)
    });
    assert_eq!(actions(&blueprint.converge().await), [""; 0]);
    assert_eq!(blueprint.state().await["revision"], revision);
    blueprint.apply(&other).await;
    assert_eq!(server.objects("/a")[0]["size"], 2);
}

#[tokio::test]
async fn after_a_partly_failed_apply_the_next_plan_holds_only_what_is_missing() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    server.on("POST", "/bad").reply(Reply::status(422).body("no room"));
    let resources = json!({"good": item("good", json!({})), "bad": item("bad", json!({})), "next": value("${bad.id}")});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let apply = stack.api.ends(&blueprint.start().await, "failed").await;
    assert_eq!(stack.api.statuses(&apply).await, ["good=succeeded", "bad=failed", "next=skipped"]);
    assert!(text(&stack.api.child(&apply, "bad").await["error"]["message"]).contains("no room"));
    assert_eq!(blueprint.mapped().await, ["good"]);
    stack.assert_at_rest().await;

    assert_eq!(actions(&blueprint.converge().await), ["create bad", "create next"]);
    stack.api.steer(&apply, "retry", json!({})).await.refused(412, "plan_stale");
    assert_eq!((server.objects("/good").len(), server.objects("/bad").len()), (1, 1));
}

#[tokio::test]
async fn a_retry_takes_the_lock_again_and_runs_as_the_retrier() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    server.on("POST", "/bad").reply(Reply::status(400));
    let first = stack.caller("first", &["*"]).await;
    let resources = json!({"good": item("good", json!({})), "bad": item("bad", json!({}))});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let apply = stack.api.ends(&blueprint.by(&first).start().await, "failed").await;
    stack.revoke(&first).await;
    let weak = stack.caller("weak", &["operations:write", "blueprints:write"]).await;
    weak.steer(&apply, "retry", json!({})).await.refused(403, "forbidden");

    let gate = server.on("POST", "/bad").hold_before();
    stack.api.steer(&apply, "retry", json!({})).await.expect(202);
    assert_eq!(blueprint.state().await["active_operation_id"], apply["id"]);
    gate.release();
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(server.requests_to("POST", "/good").len(), 1);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn drift_is_planned_away_but_a_change_since_the_plan_is_not_overwritten() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    server.honour_idempotency_keys();
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"a": item("a", json!({"size": 1}))})).await;
    let id = text(&server.objects("/a")[0]["id"]).to_owned();
    server.edit("/a", &id, |object| object["size"] = json!(2));
    let plan = blueprint.plan().await;
    let field = &plan["changes"][0]["fields"][0];
    assert_eq!(
        (&plan["changes"][0]["drift"], &field["before"], &field["after"]),
        (&json!(true), &json!(2), &json!(1))
    );

    server.edit("/a", &id, |object| object["size"] = json!(3));
    let apply = stack.api.ends(&blueprint.try_apply(&plan).await.expect(202), "failed").await;
    assert_eq!(stack.api.child(&apply, "a").await["error"]["code"], "resource_changed");
    assert_eq!(server.objects("/a")[0]["size"], 3);
    assert_eq!(actions(&blueprint.converge().await), ["update a"]);

    // Made again under the first create's key, it would be answered from memory and stay gone.
    server.remove("/a", &id);
    assert_eq!(actions(&blueprint.converge().await), ["create a"]);
    assert_eq!(
        (server.objects("/a").len(), stack.count("resources").await, stack.count("claims").await),
        (1, 1, 1)
    );
}

#[tokio::test]
async fn a_replace_whose_create_fails_leaves_state_without_what_it_deleted() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"a": item("old", json!({}))})).await;
    blueprint.revise(json!({"a": item("new", json!({}))})).await;
    server.on("POST", "/new").reply(Reply::status(400));
    assert_eq!(actions(&blueprint.plan().await), ["replace a"]);
    stack.api.ends(&blueprint.start().await, "failed").await;
    assert_eq!(
        (server.objects("/old").len(), blueprint.mapped().await.len(), stack.count("claims").await),
        (0, 0, 0)
    );
    assert_eq!(actions(&blueprint.converge().await), ["create a"]);
}

#[tokio::test]
async fn cancelling_lets_a_call_in_flight_finish_and_records_it() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/first").hold_after();
    let resources = json!({"first": item("first", json!({})), "second": item("second", json!({"of": "${first.id}"}))});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let apply = blueprint.start().await;
    gate.wait_for(1).await;
    stack.api.steer(&apply, "cancel", json!({})).await.expect(202);
    assert_eq!(
        stack.api.get(&format!("{}?wait=1", text(&apply["import_path"]))).await["status"],
        "running"
    );

    gate.release();
    stack.api.ends(&apply, "cancelled").await;
    assert_eq!(stack.api.statuses(&apply).await, ["first=succeeded", "second=cancelled"]);
    assert_eq!(actions(&blueprint.plan().await), ["create second"]);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_plan_that_cannot_read_a_resource_fails_and_says_which() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"thing": item("a", json!({}))})).await;
    server.on("GET", "/a").reply(Reply::status(401));
    let plan = blueprint.plan().await;
    assert!(
        plan["status"] == "failed"
            && text(&plan["error"]["message"]).contains("could not read `thing`"),
        "{plan}"
    );
    blueprint.try_apply(&plan).await.refused(409, "plan_blocked");
}

#[tokio::test]
async fn a_failed_destroy_keeps_the_outputs() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let definition =
        json!({"resources": {"a": item("a", json!({}))}, "outputs": {"id": "${a.id}"}});
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    blueprint.converge().await;
    server.on("DELETE", "/a").reply(Reply::status(403));
    let destroy = blueprint
        .try_apply(&blueprint.plan_with(json!({"mode": "destroy"})).await)
        .await
        .expect(202);
    stack.api.ends(&destroy, "failed").await;
    assert_eq!(blueprint.state().await["outputs"]["id"], server.objects("/a")[0]["id"]);

    stack.api.steer(&destroy, "retry", json!({})).await.expect(202);
    stack.api.ends(&destroy, "succeeded").await;
    assert_eq!(blueprint.state().await["outputs"], json!({}));
}

#[tokio::test]
async fn a_retry_does_not_delete_what_a_later_definition_kept_or_act_at_another_address() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let resources = json!({"a": item("a", json!({}))});
    let blueprint = Blueprint::applied(&stack.api, "a", resources.clone()).await;
    blueprint.revise(json!({})).await;
    server.on("DELETE", "/a").reply(Reply::status(403));
    let failed = stack.api.ends(&blueprint.start().await, "failed").await;

    stack.api.reconnect("api", json!({"base_url": server.url() + "/elsewhere"})).await;
    stack.api.steer(&failed, "retry", json!({})).await.expect(202);
    assert_eq!(
        stack.api.child(&stack.api.settled(&failed).await, "a").await["error"]["code"],
        "plan_stale"
    );

    stack.api.reconnect("api", json!({"base_url": server.url()})).await;
    blueprint.revise(resources).await;
    blueprint.converge().await;
    stack.api.steer(&failed, "retry", json!({})).await.refused(412, "plan_stale");
    assert_eq!(server.objects("/a").len(), 1);
}
