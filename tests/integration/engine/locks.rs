//! Locks belong to operations.

use keelson_testkit::{RecordingServer, Reply};
use serde_json::{Value, json};

use super::{call, echo, group, paths, with};
use crate::harness::{Stack, blockers, text};

fn locking(operation: Value, locks: &[&str]) -> Value {
    with(operation, json!({"locks": locks}))
}

#[tokio::test]
async fn locks_are_granted_whole_and_in_order_of_arrival() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/holder").hold_before();
    let holder = stack.api.submit(locking(call(&server, "holder"), &["a"])).await;
    let both = stack.api.submit(locking(call(&server, "both"), &["b", "a"])).await;
    let quitter = stack.api.submit(locking(call(&server, "quitter"), &["b"])).await;
    let last = stack.api.submit(locking(call(&server, "last"), &["b"])).await;
    assert_eq!(
        (blockers(&both), &both["blockers"][0]["operation_id"]),
        (vec!["lock"], &holder["id"])
    );
    assert_eq!(last["blockers"][0]["operation_id"], both["id"]);

    let (_, other) = stack.tenant("other").await;
    assert_eq!(other.run(locking(echo("elsewhere"), &["a"])).await["status"], "succeeded");
    stack.api.steer(&quitter, "cancel", json!({})).await.expect(202);
    gate.release();
    stack.api.ends(&last, "succeeded").await;
    assert_eq!(paths(&server), ["/holder", "/both", "/last"]);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_lock_is_kept_across_retries_and_a_lost_worker() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = RecordingServer::start().await;
    server.on("POST", "/holder").reply(Reply::status(503));
    let gate = server.on("POST", "/holder").hold_before();
    stack.api.submit(locking(call(&server, "holder"), &["a"])).await;
    let waiter = stack.api.submit(locking(call(&server, "waiter"), &["a"])).await;
    gate.wait_for(1).await;
    worker.kill().await;

    let _heir = stack.spawn("worker", &[]).await;
    stack.api.ends(&waiter, "succeeded").await;
    assert_eq!(paths(&server), ["/holder", "/holder", "/holder", "/waiter"]);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn descendants_of_a_holder_take_turns_at_its_locks_and_may_name_no_others() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/first").hold_before();
    let children = ["first", "second"].map(|name| locking(call(&server, name), &["a"]));
    let parent = stack.api.submit(locking(group(children), &["a"])).await;
    gate.wait_for(1).await;
    assert_eq!(stack.api.statuses(&parent).await, ["first=running", "second=waiting"]);
    gate.release();
    stack.api.ends(&parent, "succeeded").await;

    let greedy = locking(group([group([locking(echo("x"), &["b"])])]), &["a"]);
    let refusal = stack.api.post("/v1/operations", greedy).await.refused(422, "validation_failed");
    assert_eq!(refusal["errors"][0]["pointer"], "/children/0/children/0/locks/0");
    stack
        .api
        .post("/v1/operations", locking(echo("x"), &["keelson:bp"]))
        .await
        .refused(422, "validation_failed");
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn racing_submissions_with_crossed_locks_never_overlap() {
    let stack = Stack::start().await;
    let _second = stack.spawn("worker", &[]).await;
    let sets: [&[&str]; 4] = [&["a", "b"], &["b", "c"], &["c", "a"], &["b"]];
    let runs = (0..60).map(|index| stack.api.run(locking(echo("x"), sets[index % 4])));
    for ended in futures_util::future::join_all(runs).await {
        assert_eq!(text(&ended["status"]), "succeeded");
    }
    let overlaps = "operations AS a, operations AS b
        WHERE a.id < b.id AND a.locks && b.locks AND a.started_at < b.finished_at AND b.started_at < a.finished_at";
    assert_eq!(stack.count(overlaps).await, 0);
    stack.assert_at_rest().await;
}
