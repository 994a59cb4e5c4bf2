//! Lanes tick once, apart from one another, and wherever there is a worker.

use keelson_testkit::{RecordingServer, Reply, eventually};
use rustix::process::Signal;
use serde_json::json;

use super::{Live, QUICK, every_second, page, probe, scrape, signal, stack, ticks, until};
use crate::harness::{Stack, text};

#[tokio::test]
async fn a_probe_counts_its_calls_and_says_why_it_is_down() {
    let (stack, server) = (stack().await, RecordingServer::start().await);
    let mut teapot = probe(&server, "/teapot");
    teapot["spec"]["expect_status"] = 418.into();
    server.on("GET", "/teapot").times(usize::MAX).reply(Reply::status(418));
    server.on("GET", "/pages").times(3).reply(Reply::status(503));
    let gate = server.on("GET", "/pages").hold_before();
    let resources = json!({"site": probe(&server, &page(&server)), "teapot": teapot});
    let live = Live::start(&stack.api, "a", resources).await;
    let calls = |result| {
        live.series(
            "keelson_probe_requests_total",
            &format!(r#",resource="site",result="{result}""#),
        )
    };
    gate.wait_for(1).await;
    assert_eq!(live.lane("site", |lane| lane["up"] == false).await["detail"], "it answered 503");
    assert_eq!(scrape(&stack.api).await[&calls("success")], 0.0);
    gate.release();

    until(&stack.api, &calls("success"), |count| count >= 2.0).await;
    let now = scrape(&stack.api).await;
    assert_eq!(now[&calls("failure")], 3.0);
    let timed = now[&live.series("keelson_probe_duration_seconds_count", r#",resource="site""#)];
    assert_eq!(timed, now[&calls("success")] + 3.0);
    live.lane("teapot", |lane| lane["up"] == true).await;
}

#[tokio::test]
async fn a_probe_obeys_the_outbound_guard_and_shows_no_secret() {
    let stack = Stack::with("serve", &[QUICK, ("KEELSON_EGRESS_ALLOW", "")]).await;
    let server = RecordingServer::start().await;
    stack.api.secret("url", &format!("{}/items?key=hunter2", server.url())).await;
    let hidden = json!({"kind": "probe.http", "spec": {"url": {"secret": "url"}}});
    let live = Live::start(&stack.api, "a", json!({"site": hidden})).await;
    let lane = live.lane("site", |lane| lane["up"] == false).await;
    assert!(text(&lane["detail"]).contains("KEELSON_EGRESS_ALLOW"), "{lane}");
    assert!(server.requests().is_empty());
    assert!(!(stack.dump(&[]).await + &stack.server.log()).contains("hunter2"));
}

#[tokio::test]
async fn a_lane_that_hangs_delays_no_other_and_is_not_started_twice() {
    let (stack, server) = (stack().await, RecordingServer::start().await);
    let _second = stack.spawn("worker", &[QUICK]).await;
    let gate = server.on("GET", "/slow").times(usize::MAX).hold_before();
    let resources = json!({"slow": probe(&server, "/slow"), "quick": probe(&server, "/items"), "ticks": ticks()});
    let live = Live::start(&stack.api, "a", resources).await;
    gate.wait_for(1).await;
    live.tick(3).await;
    server.wait_for_requests("GET", "/items", server.requests_to("GET", "/items").len() + 3).await;
    // A second call comes only once the first has been given up, and counted.
    let calls = server.requests_to("GET", "/slow").len() as f64;
    let failed =
        live.series("keelson_probe_requests_total", r#",resource="slow",result="failure""#);
    assert!(calls <= 1.0 + scrape(&stack.api).await.get(&failed).unwrap_or(&0.0));
}

#[tokio::test]
async fn a_lane_moves_when_its_worker_freezes_and_the_late_tick_counts_for_nothing() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    let frozen = stack.spawn("worker", &[QUICK]).await;
    let gate = server.on("GET", "/items").hold_before();
    let live = Live::start(&stack.api, "a", json!({"site": probe(&server, "/items")})).await;
    gate.wait_for(1).await;
    frozen.signal(Signal::STOP);
    gate.release();

    let mut heir = stack.spawn("worker", &[QUICK]).await;
    let count = live.series("keelson_probe_duration_seconds_count", r#",resource="site""#);
    until(&stack.api, &count, |count| count >= 3.0).await;
    heir.signal(Signal::TERM);
    assert!(heir.exit().await.success());
    let (counted, calls) = (scrape(&stack.api).await[&count], server.requests().len());
    assert_eq!(counted, calls as f64 - 1.0);

    // Its next call comes after it has tried to record the first.
    let gate = server.on("GET", "/items").hold_before();
    frozen.signal(Signal::CONT);
    gate.wait_for(1).await;
    Live::start(&stack.api, "clock", json!({"ticks": ticks()})).await.tick(2).await;
    assert_eq!(scrape(&stack.api).await[&count], counted);
}

#[tokio::test]
async fn a_tick_in_flight_when_its_lane_changes_is_void() {
    let (stack, server) = (stack().await, RecordingServer::start().await);
    let old = server.on("GET", "/old").hold_before();
    let live = Live::start(&stack.api, "a", json!({"site": probe(&server, "/old")})).await;
    old.wait_for(1).await;
    let new = server.on("GET", "/new").hold_before();
    live.replace(json!({"site": probe(&server, "/new")})).await.expect(200);
    old.release();
    new.wait_for(1).await;
    assert_eq!(live.lanes("last_tick_at").await, [json!(null)]);
}

#[tokio::test]
async fn a_schedule_fires_while_its_lane_runs_and_goes_with_it() {
    let stack = stack().await;
    let echo =
        |word: &str| every_second(json!({"kind": "echo", "input": [word, "$${scheduled_at}"]}));
    let live = Live::start(&stack.api, "a", json!({"chore": echo("first")})).await;
    let schedule = stack.api.all("/v1/schedules").await.remove(0);
    assert_eq!(schedule["name"], live.lanes("id").await[0]);
    let fired = async |word: &str| {
        let operations = stack.api.all("/v1/operations?kind=echo&status=succeeded").await;
        operations.into_iter().find(|operation| operation["input"][0] == word)
    };
    let first = eventually("a firing", async || fired("first").await).await;
    assert_eq!(first["input"][1], first["labels"]["scheduled_at"]);
    stack.api.steer(&schedule, "pause", json!({})).await.refused(409, "invalid_state");

    live.post("disable").await.expect(200);
    live.replace(json!({"chore": echo("second")})).await.expect(200);
    assert_eq!(stack.api.refresh(&schedule).await["status"], "paused");
    live.post("enable").await.expect(200);
    eventually("a firing", async || fired("second").await).await;
    live.remove().await;
    assert!(stack.api.all("/v1/schedules").await.is_empty());
}

#[tokio::test]
async fn a_name_with_two_types_is_served_untyped_and_a_stopped_lane_is_not_served() {
    let stack = Stack::with("api", &[]).await;
    let mut worker = stack.spawn("worker", &[QUICK]).await;
    let both = |metric_type| json!({"mixed": signal("mixed", metric_type, 1), "ticks": ticks()});
    for (name, metric_type) in [("a", "gauge"), ("b", "counter")] {
        Live::start(&stack.api, name, both(metric_type)).await.tick(1).await;
    }
    let scraped = stack.api.get("/v1/live-metrics").await;
    assert!(scraped.header("content-type").unwrap().starts_with("text/plain; version=0.0.4"));
    let types: Vec<_> = scraped.text.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!((types, scraped.text.lines().count()), (vec!["# TYPE ticks_total counter"], 5));

    worker.kill().await;
    stack.execute("UPDATE lanes SET due_at = now() - interval '6 minutes'").await;
    assert!(scrape(&stack.api).await.is_empty());
}

#[tokio::test]
async fn a_histogram_goes_on_whatever_digits_its_bounds_have() {
    let stack = stack().await;
    let mut sizes = signal("sizes", "histogram", 1);
    sizes["spec"]["buckets"] = json!([11.222_741_464_018_823]);
    let live = Live::start(&stack.api, "a", json!({"sizes": sizes})).await;
    let bucket = live.series("sizes_bucket", r#",le="11.222741464018823""#);
    until(&stack.api, &bucket, |count| count >= 3.0).await;
}
