//! Graphs, queues, priorities and timers.

use std::collections::HashMap;

use keelson_model::Timestamp;
use keelson_operations::SetPaused;
use keelson_testkit::{RecordingServer, Reply};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::{after, call, echo, group, paths, with};
use crate::harness::{Stack, blockers, text};

fn time(value: &Value) -> Timestamp {
    text(value).parse().unwrap()
}

#[tokio::test]
async fn what_was_accepted_runs_even_if_the_api_is_killed_at_once() {
    let mut stack = Stack::with("api", &[]).await;
    let accepted = stack.api.submit(json!({"kind": "echo", "input": {"a": 1}})).await;
    assert_eq!(accepted["status"], "queued");
    stack.server.kill().await;

    let server = stack.spawn("serve", &[]).await;
    let ended = stack.api.at(&server.url).ends(&accepted, "succeeded").await;
    assert_eq!((&ended["output"], &ended["attempt"]), (&json!({"a": 1}), &json!(1)));
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn children_run_in_dependency_order_and_are_listed_as_submitted() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/first").hold_before();
    let pause = json!({"kind": "sleep", "name": "pause", "input": {"seconds": 0.2}});
    let children = [
        after(call(&server, "last"), &["pause"]),
        after(pause, &["first"]),
        call(&server, "first"),
    ];
    let parent = stack.api.submit(group(children)).await;

    gate.wait_for(1).await;
    let running = stack.api.refresh(&parent).await;
    assert_eq!(running["status"], "running");
    assert_eq!(
        (&running["progress"]["running"], &running["progress"]["waiting"]),
        (&json!(1), &json!(2))
    );
    let pause = stack.api.child(&parent, "pause").await;
    assert_eq!(pause["blockers"][0]["message"], "waits for first (running)");

    gate.release();
    assert_eq!(stack.api.ends(&parent, "succeeded").await["progress"]["succeeded"], 3);
    assert_eq!(
        stack.api.statuses(&parent).await,
        ["last=succeeded", "pause=succeeded", "first=succeeded"]
    );
    assert_eq!(paths(&server), ["/first", "/last"]);
    let pause = stack.api.refresh(&pause).await;
    assert!(time(&pause["finished_at"]).seconds_since(time(&pause["started_at"])) >= 0.2);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_failure_skips_only_what_depends_on_it_and_a_retry_reruns_only_that() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("POST", "/bad").reply(Reply::status(400));
    let inner = with(group([call(&server, "inner")]), json!({"name": "nested"}));
    let children = [
        call(&server, "good"),
        call(&server, "bad"),
        after(inner, &["bad", "good"]),
        after(echo("further"), &["nested"]),
    ];
    let parent = stack.api.run(group(children)).await;
    assert_eq!(
        parent["error"],
        json!({"code": "child_failed", "message": "1 of 4 children failed"})
    );
    assert_eq!(
        stack.api.statuses(&parent).await,
        ["good=succeeded", "bad=failed", "nested=skipped", "further=skipped"]
    );
    let nested = stack.api.child(&parent, "nested").await;
    assert_eq!(stack.api.statuses(&nested).await, ["inner=skipped"]);
    stack.assert_at_rest().await;

    stack.api.steer(&nested, "retry", json!({})).await.refused(409, "invalid_state");
    stack.api.steer(&parent, "cancel", json!({})).await.refused(409, "invalid_state");
    stack.api.steer(&parent, "retry", json!({})).await.expect(202);
    stack.api.ends(&parent, "succeeded").await;
    let sent = |path| server.requests_to("POST", path).len();
    assert_eq!((sent("/good"), sent("/bad"), sent("/inner")), (1, 2, 1));
    stack.api.steer(&parent, "retry", json!({})).await.refused(409, "invalid_state");
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn higher_priority_goes_first_and_a_worker_keeps_to_its_queues() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    let elsewhere =
        stack.api.submit(with(call(&server, "elsewhere"), json!({"queue": "gpu"}))).await;
    let children = [("low", -5), ("high", 5), ("usual", 0)]
        .map(|(name, priority)| with(call(&server, name), json!({"priority": priority})));
    let parent = stack.api.submit(group(children)).await;

    let _one = stack
        .spawn("worker", &[("KEELSON_WORKER_SLOTS", "1"), ("KEELSON_QUEUES", "default")])
        .await;
    stack.api.ends(&parent, "succeeded").await;
    assert_eq!(paths(&server), ["/high", "/usual", "/low"]);
    assert_eq!(stack.api.refresh(&elsewhere).await["status"], "queued");

    let _any = stack.spawn("worker", &[]).await;
    stack.api.ends(&elsewhere, "succeeded").await;
}

#[tokio::test]
async fn one_accounts_backlog_does_not_hold_up_anothers_step() {
    let stack = Stack::with("api", &[]).await;
    let (_, other) = stack.tenant("other").await;
    let backlog = stack.api.submit(group(vec![json!({"kind": "echo"}); 300])).await;
    let single = other.submit(echo("single")).await;

    let _worker = stack.spawn("worker", &[("KEELSON_WORKER_SLOTS", "4")]).await;
    stack.api.ends(&backlog, "succeeded").await;
    let started = time(&other.ends(&single, "succeeded").await["started_at"]);
    assert!(started < time(&stack.api.children(&backlog).await[10]["started_at"]));
}

#[tokio::test]
async fn timers_hold_no_worker_and_outlive_the_process_that_set_them() {
    let mut stack = Stack::with("api", &[]).await;
    let now = time(&stack.api.submit(group([])).await["created_at"]);
    let start = now.plus_seconds(1.5);
    let later = stack.api.submit(with(echo("later"), json!({"run_at": start}))).await;
    let asleep = stack.api.submit(json!({"kind": "sleep", "input": {"seconds": 3600}})).await;
    let nap = stack.api.submit(json!({"kind": "sleep", "input": {"seconds": 0.5}})).await;
    assert_eq!(blockers(&asleep), ["timer"]);
    stack.server.kill().await;

    let server = stack.spawn("serve", &[("KEELSON_WORKER_SLOTS", "1")]).await;
    let api = stack.api.at(&server.url);
    api.ends(&nap, "succeeded").await;
    assert!(time(&api.ends(&later, "succeeded").await["started_at"]) >= start);
    assert_eq!(api.refresh(&asleep).await["status"], "waiting");
    api.steer(&asleep, "cancel", json!({})).await.expect(202);
    assert_eq!(stack.count("timers").await, 0);
}

#[tokio::test]
async fn a_pause_stops_dispatch_until_it_is_lifted() {
    let stack = Stack::start().await;
    stack.admin(SetPaused(true)).await;
    let held = stack.api.post("/v1/operations?wait=1", echo("held")).await.expect(202);
    assert_eq!(held["status"], "queued");
    stack.admin(SetPaused(false)).await;
    stack.api.ends(&held, "succeeded").await;
}

#[tokio::test]
async fn payloads_are_kept_exactly_or_refused() {
    let stack = Stack::start().await;
    let input = r#"{"z":"a\u0000b","n":123456789012345678901234567890,"f":1.10,"a":"'\"; --"}"#;
    let echoed = stack
        .api
        .post_text("/v1/operations?wait=60", format!(r#"{{"kind":"echo","input":{input}}}"#))
        .await;
    assert!(echoed.text.contains(&format!(r#""output":{input}"#)), "{}", echoed.text);

    let lone = stack.api.post_text("/v1/operations", r#"{"kind":"echo","input":"\ud800"}"#).await;
    assert!(text(&lone.refused(422, "validation_failed")["message"]).contains("surrogate"));
    for field in [json!({"name": "a\0"}), json!({"labels": {"a\0": "b"}}), json!({"locks": ["\0"]})]
    {
        stack
            .api
            .post("/v1/operations", with(echo("x"), field))
            .await
            .refused(422, "validation_failed");
    }
    let odd = json!({"locks": ["a\"b\\,{}", "NULL"], "labels": {"k'": "v\""}});
    let ended = stack.api.run(with(echo("'; --"), odd)).await;
    assert_eq!(
        (&ended["status"], &ended["locks"]),
        (&json!("succeeded"), &json!(["NULL", "a\"b\\,{}"]))
    );
}

/// A random graph whose leaves named `bad…` fail.
fn random_graph(rng: &mut StdRng, server: &RecordingServer, prefix: &str, depth: u32) -> Value {
    let mut children: Vec<Value> = Vec::new();
    for index in 0..rng.random_range(0..7) {
        let name = format!("{prefix}-{index}");
        let child = match rng.random_range(0..12) {
            0..3 if depth > 0 => {
                with(random_graph(rng, server, &name, depth - 1), json!({"name": name}))
            }
            3 => call(server, &format!("bad{name}")),
            4 => json!({"kind": "sleep", "name": name, "input": {"seconds": 0.01}}),
            5 | 6 => with(echo(&name), json!({"locks": ["shared"]})),
            _ => echo(&name),
        };
        let earlier =
            children.iter().filter(|_| rng.random_bool(0.3)).map(|sibling| text(&sibling["name"]));
        let child = after(child, &earlier.collect::<Vec<_>>());
        children.push(child);
    }
    group(children)
}

/// The status that `operation` must end with, which is also noted for each descendant.
fn predict(
    operation: &Value,
    may_start: bool,
    noted: &mut HashMap<String, &'static str>,
) -> &'static str {
    let mut failed = operation["kind"] == "http";
    for child in operation["children"].as_array().into_iter().flatten() {
        let met = child["depends_on"]
            .as_array()
            .unwrap()
            .iter()
            .all(|name| noted[text(name)] == "succeeded");
        let status = predict(child, may_start && met, noted);
        failed |= status == "failed";
        noted.insert(text(&child["name"]).into(), status);
    }
    match (may_start, failed) {
        (false, _) => "skipped",
        (true, true) => "failed",
        (true, false) => "succeeded",
    }
}

#[tokio::test]
async fn random_graphs_end_as_predicted_and_nothing_starts_early() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let _second = stack.spawn("worker", &[("KEELSON_WORKER_SLOTS", "3")]).await;
    server.on("POST", "/bad").times(usize::MAX).reply(Reply::status(400));
    let mut submitted = Vec::new();
    for seed in 0..40 {
        let graph = random_graph(&mut StdRng::seed_from_u64(seed), &server, "n", 3);
        submitted.push((seed, stack.api.submit(graph.clone()).await, graph));
    }
    let mut failed = Vec::new();
    for (seed, root, graph) in &submitted {
        let mut expected = HashMap::new();
        let status = predict(graph, true, &mut expected);
        assert_eq!(stack.api.settled(root).await["status"], status, "seed {seed}");
        let all =
            stack.api.all(&format!("/v1/operations?limit=500&root_id={}", text(&root["id"]))).await;
        assert_eq!(all.len(), expected.len() + 1);
        for operation in all.iter().filter(|operation| operation["name"].is_string()) {
            assert_eq!(
                operation["status"],
                expected[text(&operation["name"])],
                "seed {seed}: {operation}"
            );
            let needed = all
                .iter()
                .filter(|other| operation["depends_on"].as_array().unwrap().contains(&other["id"]));
            for dependency in needed.filter(|_| operation["started_at"].is_string()) {
                assert!(
                    time(&dependency["finished_at"]) <= time(&operation["started_at"]),
                    "seed {seed}"
                );
            }
        }
        failed.extend((status == "failed").then_some(root));
    }

    assert!(failed.len() > 5, "the seeds give too few failures to test a retry");
    server.clear_faults();
    for root in failed {
        stack.api.steer(root, "retry", json!({})).await.expect(202);
        stack.api.ends(root, "succeeded").await;
    }
    assert_eq!(
        stack
            .count("operations WHERE status <> 'succeeded' OR (kind = 'echo' AND attempt <> 1)")
            .await,
        0
    );
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn one_accounts_slow_steps_cannot_fill_every_slot() {
    let (stack, server) = (
        Stack::with("serve", &[("KEELSON_WORKER_SLOTS", "8")]).await,
        RecordingServer::start().await,
    );
    let gate = server.on("POST", "/slow").times(usize::MAX).hold_before();
    stack.api.submit(group((0..20).map(|n| call(&server, &format!("slow{n}"))))).await;
    gate.wait_for(7).await;
    assert_eq!(stack.tenant("other").await.1.run(echo("single")).await["status"], "succeeded");
}

#[tokio::test]
async fn a_graph_that_somebody_holds_locked_does_not_stop_a_workers_other_work() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/held").hold_before();
    let held = stack.api.submit(call(&server, "held")).await;
    gate.wait_for(1).await;
    let mut holder = stack.connect().await;
    sqlx::raw_sql("BEGIN; SELECT FROM operations FOR UPDATE").execute(&mut holder).await.unwrap();
    gate.release();
    stack.server.logged("attempt succeeded").await;

    assert_eq!(stack.api.run(echo("other")).await["status"], "succeeded");
    drop(holder);
    stack.api.ends(&held, "succeeded").await;
    assert_eq!(server.requests().len(), 1);
}
