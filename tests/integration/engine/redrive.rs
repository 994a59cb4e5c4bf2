//! Running a queue's dead letters again.

use serde_json::{Value, json};

use super::group;
use crate::harness::{Api, Stack, text};

fn task(name: &str, queue: &str) -> Value {
    json!({"kind": "task", "name": name, "queue": queue, "retry": {"max_attempts": 1}})
}

async fn fail_all(api: &Api, queue: &str) {
    for claimed in api.claim(queue, 100, 60).await {
        api.report(&claimed, "fail", json!({})).await.expect(200);
    }
}

#[tokio::test]
async fn a_redrive_revives_what_failed_or_is_stuck_and_says_why_the_rest_stays() {
    let stack = Stack::start().await;
    let api = &stack.api;
    api.put("/v1/queues/q", json!({"lease_seconds": 1})).await.expect(200);
    let stuck = api.submit(task("stuck", "q")).await;
    stack.execute("UPDATE operations SET crashes = 4").await;
    api.claim("q", 1, 60).await;
    api.ends(&stuck, "needs_attention").await;
    api.put("/v1/queues/q", json!({"lease_seconds": 3600})).await.expect(200);

    let lone = api.submit(task("lone", "q")).await;
    let pair = api.submit(group([task("a", "q"), task("b", "q")])).await;
    let open = api.submit(group([task("c", "q"), task("waits", "idle")])).await;
    let elsewhere = api.submit(task("elsewhere", "other")).await;
    fail_all(api, "q").await;
    fail_all(api, "other").await;
    api.ends(&pair, "failed").await;
    let dead = async || api.get("/v1/queues/q").await["dead_letters"].clone();
    assert_eq!(dead().await, 5);

    let redrive = "/v1/queues/q/redrive";
    let keeper = stack.caller("keeper", &["queues:write"]).await;
    keeper.post(redrive, json!({})).await.refused(403, "forbidden");
    let newest = api.post(redrive, json!({"limit": 1})).await.expect(200);
    assert!(text(&newest["skipped"][0]["message"]).contains("is running"), "{newest:#}");
    assert!(newest["next_cursor"].is_string() && dead().await == 5);

    // Whoever cancelled a graph did not want it to go on.
    api.steer(&open, "cancel", json!({})).await.expect(202);
    api.ends(&open, "cancelled").await;
    let said = api.command("queues redrive q", 1).await;
    assert!(said.contains("4 redriven, 1 skipped") && said.contains("is cancelled"), "{said}");
    for claimed in api.claim("q", 100, 60).await {
        api.report(&claimed, "complete", json!({})).await.expect(200);
    }
    for revived in [stuck, lone, pair] {
        api.ends(&revived, "succeeded").await;
    }
    assert!(dead().await == 1 && api.refresh(&elsewhere).await["status"] == "failed");
}

#[tokio::test]
async fn the_command_goes_through_more_than_one_page() {
    let stack = Stack::start().await;
    for _ in 0..101 {
        stack.api.submit(task("t", "q")).await;
    }
    fail_all(&stack.api, "q").await;
    fail_all(&stack.api, "q").await;
    assert!(stack.api.command("queues redrive q", 0).await.contains("101 redriven"));
    assert_eq!(stack.api.get("/v1/queues/q").await["depth"], 101);
}
