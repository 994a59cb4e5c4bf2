//! Never a second copy, and never an orphan.

use keelson_testkit::{RecordingServer, eventually, unique};
use serde_json::{Value, json};

use super::{item, local, rest_api};
use crate::harness::{Blueprint, Stack, actions, blockers, text};

#[tokio::test]
async fn a_worker_killed_amid_200_roles_leaves_200_in_postgresql_200_in_state_and_no_lock() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    stack.connect_postgres().await;
    let prefix = unique("r");
    let mut roles = local("role", json!({"name": format!("{prefix}_${{each.key}}")}));
    roles["for_each"] = (0..200).collect();
    let blueprint =
        Blueprint::new(&stack.api, "roles", json!({"resources": {"roles": roles}})).await;
    let plan = blueprint.plan().await;

    // From 120 on, results cannot commit, so the worker dies with roles made that state lacks.
    stack.execute(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$
         BEGIN
             IF (SELECT count(*) FROM resources) > 120 THEN PERFORM pg_advisory_xact_lock(1); END IF;
             RETURN NULL;
         END $$;
         CREATE TRIGGER stall AFTER INSERT ON resources EXECUTE FUNCTION stall()",
    )
    .await;
    let mut stall = stack.connect().await;
    sqlx::raw_sql("SELECT pg_advisory_lock(1)").execute(&mut stall).await.unwrap();
    let apply = blueprint.try_apply(&plan).await.expect(202);
    let made = format!("pg_roles WHERE starts_with(rolname, '{prefix}')");
    eventually("more than 120 roles", async || (stack.count(&made).await > 120).then_some(()))
        .await;
    worker.kill().await;
    drop(stall);
    assert!(stack.count("resources").await <= 120);

    let _heir = stack.spawn("worker", &[]).await;
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(
        (stack.count(&made).await, blueprint.mapped().await.len(), stack.count("claims").await),
        (200, 200, 200)
    );
    blueprint.assert_converged().await;
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_lost_answer_is_repeated_under_the_same_key_if_the_server_honours_it() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = rest_api(&stack).await;
    server.honour_idempotency_keys();
    server.on("POST", "/a").drop_after();
    let gate = server.on("POST", "/a").hold_after();
    let mut resource = item("a", json!({}));
    resource["spec"]["idempotent"] = json!(true);
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": {"a": resource}})).await;
    let apply = blueprint.start().await;
    gate.wait_for(1).await;
    worker.kill().await;

    // Even a cancel must not leave behind what the dead worker made.
    stack.api.steer(&apply, "cancel", json!({})).await.expect(202);
    let _heir = stack.spawn("worker", &[]).await;
    stack.api.settled(&apply).await;
    assert_eq!((server.requests_to("POST", "/a").len(), server.objects("/a").len()), (3, 1));
    assert_eq!(
        blueprint.state().await["resources"]["a"]["external_id"],
        server.objects("/a")[0]["id"]
    );
    stack.assert_at_rest().await;
}

/// An apply whose one create cannot be looked up and lost its answer, and that child.
async fn in_doubt(
    stack: &Stack,
    server: &RecordingServer,
    was_made: bool,
) -> (Blueprint, Value, Value) {
    let fault = server.on("POST", "/a");
    if was_made {
        fault.drop_after()
    } else {
        fault.drop_before()
    }
    let resources =
        json!({"a": item("a", json!({"size": 1})), "next": item("next", json!({"of": "${a.id}"}))});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    let apply = stack.api.ends(&blueprint.start().await, "needs_attention").await;
    let child = stack.api.child(&apply, "a").await;
    (blueprint, apply, child)
}

#[tokio::test]
async fn a_create_that_cannot_be_looked_up_keeps_the_lock_until_it_is_adopted() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let (blueprint, apply, child) = in_doubt(&stack, &server, true).await;
    assert_eq!(
        (blockers(&apply), &apply["blockers"][0]["operation_id"]),
        (vec!["child_needs_attention"], &child["id"])
    );
    let offered: Vec<_> = child["next_allowed_actions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|next| text(&next["action"]))
        .collect();
    assert_eq!(offered, ["adopt", "confirm_absent", "abandon"]);
    blueprint.try_apply(&blueprint.plan().await).await.refused(409, "blueprint_locked");

    let adopt = |id: &Value| json!({"action": "adopt", "external_id": id});
    stack.api.steer(&child, "recover", adopt(&json!("wrong"))).await.expect(202);
    assert_eq!(stack.api.ends(&child, "needs_attention").await["error"]["code"], "not_found");
    stack.api.steer(&child, "recover", adopt(&server.objects("/a")[0]["id"])).await.expect(202);
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(server.requests_to("POST", "/a").len(), 1);
    assert_eq!(server.objects("/next")[0]["of"], server.objects("/a")[0]["id"]);
    blueprint.assert_converged().await;
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_create_confirmed_absent_is_sent_again() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let (blueprint, apply, child) = in_doubt(&stack, &server, false).await;
    stack.api.steer(&child, "recover", json!({"action": "confirm_absent"})).await.expect(202);
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(server.objects("/a").len(), 1);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn abandoning_frees_the_lock_and_records_a_possible_orphan_that_a_retry_does_not_copy() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let (blueprint, apply, child) = in_doubt(&stack, &server, true).await;
    stack.api.steer(&child, "recover", json!({"action": "abandon"})).await.expect(202);
    stack.api.ends(&apply, "failed").await;
    assert_eq!(blueprint.state().await["possible_orphans"][0]["operation_id"], child["id"]);
    assert_eq!(actions(&blueprint.plan().await), ["create a", "create next"]);
    stack.assert_at_rest().await;

    stack.api.steer(&apply, "retry", json!({})).await.expect(202);
    stack.api.ends(&apply, "needs_attention").await;
    let adopt = json!({"action": "adopt", "external_id": server.objects("/a")[0]["id"]});
    stack.api.steer(&child, "recover", adopt).await.expect(202);
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(
        (server.objects("/a").len(), &blueprint.state().await["possible_orphans"]),
        (1, &json!([]))
    );
}

#[tokio::test]
async fn a_worker_killed_in_a_create_that_cannot_be_looked_up_does_not_cause_a_second() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/a").hold_after();
    let blueprint =
        Blueprint::new(&stack.api, "a", json!({"resources": {"a": item("a", json!({}))}})).await;
    let apply = blueprint.start().await;
    gate.wait_for(1).await;
    worker.kill().await;

    let _heir = stack.spawn("worker", &[]).await;
    stack.api.ends(&apply, "needs_attention").await;
    assert_eq!(stack.api.child(&apply, "a").await["error"]["code"], "outcome_unknown");
    assert_eq!(
        stack.api.steer(&apply, "cancel", json!({})).await.expect(202)["status"],
        "needs_attention"
    );
    assert_eq!(server.requests_to("POST", "/a").len(), 1);
}

#[tokio::test]
async fn a_worker_killed_in_an_update_or_a_delete_is_followed_by_one_that_finds_it_done() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = rest_api(&stack).await;
    let resources =
        json!({"kept": item("kept", json!({"size": 1})), "gone": item("gone", json!({}))});
    let blueprint = Blueprint::applied(&stack.api, "a", resources).await;
    blueprint.revise(json!({"kept": item("kept", json!({"size": 2}))})).await;
    let (update, delete) =
        (server.on("PUT", "/kept").hold_after(), server.on("DELETE", "/gone").hold_after());
    let apply = blueprint.start().await;
    tokio::join!(update.wait_for(1), delete.wait_for(1));
    worker.kill().await;

    let _heir = stack.spawn("worker", &[]).await;
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(
        (server.requests_to("PUT", "/").len(), server.requests_to("DELETE", "/").len()),
        (1, 1)
    );
    assert_eq!(blueprint.mapped().await, ["kept"]);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn a_cancelled_create_confirmed_absent_is_not_made_and_until_then_keeps_its_connection() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let (_, apply, child) = in_doubt(&stack, &server, false).await;
    let connection = text(&stack.api.all("/v1/connections").await[0]["import_path"]).to_owned();
    stack.api.delete(&connection).await.refused(409, "in_use");
    stack.api.steer(&apply, "cancel", json!({})).await.expect(202);
    stack.api.steer(&child, "recover", json!({"action": "confirm_absent"})).await.expect(202);
    stack.api.ends(&apply, "cancelled").await;
    assert_eq!(server.objects("/a").len(), 0);
    stack.api.delete(&connection).await.expect(204);
}

#[tokio::test]
async fn a_stopping_worker_finishes_the_creates_in_flight_and_begins_no_more() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/a").times(usize::MAX).hold_before();
    let mut items = item("a", json!({"n": "${each.key}"}));
    items["for_each"] = (0..30).collect();
    let apply =
        Blueprint::new(&stack.api, "a", json!({"resources": {"a": items}})).await.start().await;
    gate.wait_for(8).await;
    worker.signal(rustix::process::Signal::TERM);
    stack
        .api
        .until(&apply, "the rest to be handed back", |now| now["progress"]["queued"] == 22)
        .await;
    gate.release();
    assert!(worker.exit().await.success());
    assert_eq!((server.objects("/a").len(), stack.count("resources").await), (8, 8));

    let _heir = stack.spawn("worker", &[]).await;
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(server.objects("/a").len(), 30);
}
