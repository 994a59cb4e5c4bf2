//! Cancel reaches running work.

use keelson_testkit::RecordingServer;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use super::{after, call, echo, group, with};
use crate::harness::Stack;

#[tokio::test]
async fn cancel_reaches_running_descendants_in_another_process_with_or_without_hints() {
    for pooler in ["none", "transaction"] {
        let settings = [("KEELSON_DATABASE_POOLER", pooler)];
        let (stack, server) = (Stack::with("api", &settings).await, RecordingServer::start().await);
        let _worker = stack.spawn("worker", &settings).await;
        let gate = server.on("POST", "/hangs").hold_before();
        let nested =
            with(group([call(&server, "hangs")]), json!({"name": "nested", "locks": ["held"]}));
        let unserved = json!({"kind": "sleep", "name": "asleep", "input": {"seconds": 3600}});
        let children =
            [echo("done"), after(nested, &["done"]), after(echo("next"), &["nested"]), unserved];
        let parent = stack.api.submit(group(children)).await;
        gate.wait_for(1).await;

        assert_eq!(
            stack.api.steer(&parent, "cancel", json!({})).await.expect(202)["cancel_requested"],
            true
        );
        stack.api.ends(&parent, "cancelled").await;
        assert_eq!(
            stack.api.statuses(&parent).await,
            ["done=succeeded", "nested=cancelled", "next=cancelled", "asleep=cancelled"]
        );
        assert_eq!(
            stack.api.steer(&parent, "cancel", json!({})).await.expect(202)["status"],
            "cancelled"
        );
        stack.assert_at_rest().await;
    }
}

#[tokio::test]
async fn cancelling_a_queued_child_skips_its_dependants_and_spares_its_siblings() {
    let stack = Stack::with("api", &[]).await;
    let parent = stack.api.submit(group([echo("a"), after(echo("b"), &["a"]), echo("c")])).await;
    stack.api.steer(&stack.api.child(&parent, "a").await, "cancel", json!({})).await.expect(202);

    let _worker = stack.spawn("worker", &[]).await;
    stack.api.ends(&parent, "cancelled").await;
    assert_eq!(stack.api.statuses(&parent).await, ["a=cancelled", "b=skipped", "c=succeeded"]);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn cancels_and_retries_that_race_with_workers_leave_each_result_recorded_once() {
    let stack = Stack::start().await;
    let _second = stack.spawn("worker", &[("KEELSON_WORKER_SLOTS", "5")]).await;
    let race = async |seed| {
        let mut rng = StdRng::seed_from_u64(seed);
        let link = |index: usize| after(echo(&format!("n{index}")), &[&format!("n{}", index / 2)]);
        let graph = group([echo("n0")].into_iter().chain((1..60).map(link)));
        let root =
            stack.api.submit(with(graph, json!({"locks": [format!("lock{}", seed % 3)]}))).await;
        for _ in 0..8 {
            let action = if rng.random_bool(0.5) { "cancel" } else { "retry" };
            let status = stack.api.steer(&root, action, json!({})).await.status;
            assert!(status == 202 || status == 409, "{status}");
        }
        if stack.api.settled(&root).await["status"] == "cancelled" {
            stack.api.steer(&root, "retry", json!({})).await.expect(202);
        }
        assert_eq!(stack.api.ends(&root, "succeeded").await["progress"]["succeeded"], 60);
        assert_eq!(
            stack.api.event_types(&root).await.iter().filter(|event| *event == "succeeded").count(),
            61
        );
    };
    futures_util::future::join_all((0..12).map(race)).await;
    stack.assert_at_rest().await;
}
