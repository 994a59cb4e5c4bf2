//! One owner at a time, and what becomes of a dead worker's work.

use keelson_testkit::{RecordingServer, Reply, eventually};
use rustix::process::Signal;
use serde_json::json;

use super::{call, echo, with};
use crate::harness::{LEASE_SECONDS, Stack, text};

#[tokio::test]
async fn a_healthy_step_runs_once_however_many_leases_it_lasts() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let _rival = stack.spawn("worker", &[]).await;
    let gate = server.on("POST", "/slow").hold_before();
    let slow = stack.api.submit(call(&server, "slow")).await;
    gate.wait_for(1).await;
    stack.api.run(json!({"kind": "sleep", "input": {"seconds": LEASE_SECONDS * 3}})).await;

    gate.release();
    stack.api.ends(&slow, "succeeded").await;
    assert_eq!(stack.api.event_types(&slow).await, ["submitted", "started", "succeeded"]);
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn a_dead_workers_step_runs_elsewhere_with_the_same_key_and_no_attempt_lost() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = RecordingServer::start().await;
    let gate = server.on("POST", "/step").hold_before();
    let patient = json!({"timeout_seconds": 3600, "retry": {"max_attempts": 1}});
    let step = stack.api.submit(with(call(&server, "step"), patient)).await;
    gate.wait_for(1).await;
    worker.kill().await;

    let _heir = stack.spawn("worker", &[]).await;
    assert_eq!(stack.api.ends(&step, "succeeded").await["attempt"], 1);
    let keys: Vec<_> = server
        .requests()
        .iter()
        .map(|sent| sent.header("idempotency-key").unwrap().to_owned())
        .collect();
    assert_eq!(keys, [text(&step["id"]); 2]);
    assert_eq!(
        stack.api.event_types(&step).await,
        ["submitted", "started", "requeued", "started", "succeeded"]
    );
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_frozen_worker_that_wakes_changes_nothing() {
    let (stack, _scheduler, frozen) = Stack::fleet().await;
    let server = RecordingServer::start().await;
    let first = server.on("POST", "/step").hold_before();
    let step = stack.api.submit(call(&server, "step")).await;
    first.wait_for(1).await;
    frozen.signal(Signal::STOP);

    // It wakes, with an answer in its socket, while its heir is still at work.
    let second = server.on("POST", "/step").hold_before();
    let _heir = stack.spawn("worker", &[]).await;
    second.wait_for(1).await;
    first.release();
    eventually("the first call to be done", async || server.objects("/step").pop()).await;
    let before = stack.api.refresh(&step).await;
    frozen.signal(Signal::CONT);
    frozen.logged("dropped a result whose lease had ended").await;
    assert_eq!(stack.api.refresh(&step).await, before);

    second.release();
    let ended = stack.api.ends(&step, "succeeded").await;
    assert_eq!(ended["output"]["body"], server.objects("/step")[1]);
    eventually("the woken worker to rejoin", async || {
        (stack.count("workers").await == 2).then_some(())
    })
    .await;
}

#[tokio::test]
async fn sigterm_lets_quick_steps_finish_and_hands_back_the_rest() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    let mut worker = stack.spawn("worker", &[("KEELSON_DRAIN_SECONDS", "4")]).await;
    let (quick_gate, slow_gate) =
        (server.on("POST", "/quick").hold_before(), server.on("POST", "/slow").hold_before());
    let (quick, slow) = (
        stack.api.submit(call(&server, "quick")).await,
        stack.api.submit(call(&server, "slow")).await,
    );
    tokio::join!(quick_gate.wait_for(1), slow_gate.wait_for(1));

    worker.signal(Signal::TERM);
    worker.logged("stopping").await;
    quick_gate.release();
    stack.api.ends(&quick, "succeeded").await;
    let late = stack.api.submit(echo("late")).await;
    assert!(worker.exit().await.success());

    for left in [&slow, &late] {
        let left = stack.api.refresh(left).await;
        assert_eq!((&left["status"], &left["attempt"]), (&json!("queued"), &json!(0)));
    }
    assert_eq!(stack.count("workers").await, 0);
}

#[tokio::test]
async fn an_operation_that_keeps_losing_workers_needs_attention_and_its_neighbour_does_not() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let server = RecordingServer::start().await;
    let poison_gate = server.on("POST", "/poison").times(5).hold_before();
    let neighbour_gate = server.on("POST", "/neighbour").times(3).hold_before();
    let poison = stack.api.submit(call(&server, "poison")).await;
    let neighbour = stack.api.submit(call(&server, "neighbour")).await;
    for crash in 1..=5 {
        tokio::join!(poison_gate.wait_for(crash), neighbour_gate.wait_for(crash.min(3)));
        worker.kill().await;
        // Spares the test a lease's wait for each crash.
        stack.execute("DELETE FROM workers").await;
        worker = stack.spawn("worker", &[]).await;
    }
    assert_eq!(stack.api.ends(&poison, "needs_attention").await["error"]["code"], "crash_loop");
    stack.api.ends(&neighbour, "succeeded").await;

    let adopt = json!({"action": "adopt", "external_id": "x"});
    stack.api.steer(&poison, "recover", adopt).await.refused(422, "validation_failed");
    server.on("POST", "/poison").reply(Reply::status(200));
    stack.api.steer(&poison, "recover", json!({"action": "confirm_absent"})).await.expect(202);
    stack.api.ends(&poison, "succeeded").await;
}
