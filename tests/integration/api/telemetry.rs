//! Metrics, probes and logs.

use keelson_testkit::{RecordingServer, Reply, eventually};
use serde_json::json;

use crate::{
    engine::{call, echo, with},
    harness::{Api, Stack, text},
};

async fn scraped(api: &Api, wanted: &[&str]) -> String {
    eventually(&format!("{wanted:?}"), async || {
        let metrics = api.get("/metrics").await.text;
        wanted.iter().all(|line| metrics.lines().any(|found| found == *line)).then_some(metrics)
    })
    .await
}

#[tokio::test]
async fn each_role_serves_its_metrics_and_none_holds_a_tenants_names() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    let scheduler = stack.spawn("scheduler", &[]).await;
    server.on("POST", "/tenant-name").reply(Reply::status(503));
    let names =
        json!({"queue": "tenant-name", "locks": ["tenant-name"], "labels": {"tenant-name": "x"}});
    stack.api.submit(with(call(&server, "tenant-name"), names.clone())).await;
    let waiter = stack.api.submit(with(echo("tenant-name"), names)).await;
    stack.api.get("/v1/tenant-name").await;
    let gauges = [
        "keelson_queue_depth 1",
        "keelson_locks_held 1",
        "keelson_lock_waiters 1",
        "keelson_workers 0",
    ];
    let mut all = scraped(&stack.api.at(&scheduler.url), &gauges).await;

    let worker = stack.spawn("worker", &[]).await;
    stack.api.ends(&waiter, "succeeded").await;
    let outcomes = [
        r#"keelson_operation_retries_total{kind="http"} 1"#,
        r#"keelson_operations_ended_total{kind="echo",status="succeeded"} 1"#,
        r#"keelson_operation_duration_seconds_count{kind="http"} 1"#,
    ];
    all += &scraped(&stack.api.at(&worker.url), &outcomes).await;
    all += &scraped(
        &stack.api,
        &[r#"keelson_http_requests_total{method="POST",route="/v1/operations",status="202"} 2"#],
    )
    .await;
    assert!(!all.contains("tenant-name"));
    for name in all.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
        assert!(
            include_str!("../../../docs/telemetry.md").contains(&format!("`{name}`")),
            "{name} is undocumented"
        );
        assert!(all.contains(&format!("# HELP {name} ")), "{name} has no help");
    }
    for role in [&stack.server, &scheduler, &worker] {
        assert_eq!(stack.api.at(&role.url).get("/readyz").await.text, "ready\n");
    }
}

#[tokio::test]
async fn metrics_leave_the_apis_port_when_they_have_their_own() {
    let stack = Stack::with("api", &[("KEELSON_METRICS_LISTEN", "127.0.0.1:0")]).await;
    assert_eq!(
        (stack.api.get("/metrics").await.status, stack.api.get("/healthz").await.status),
        (404, 200)
    );
    let own = stack
        .server
        .entries()
        .into_iter()
        .find(|entry| entry["message"] == "serving metrics and probes")
        .unwrap();
    assert_eq!(
        stack.api.at(&format!("http://{}", text(&own["address"]))).get("/metrics").await.status,
        200
    );
}

#[tokio::test]
async fn a_log_line_ties_an_attempt_to_its_operation_and_its_request() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("POST", "/step").reply(Reply::status(400));
    let reply = stack.api.post("/v1/operations?wait=60", call(&server, "step")).await;
    let entries = stack.server.entries();
    let span = |message: &str| {
        entries.iter().find(|entry| entry["message"] == message).unwrap()["span"].clone()
    };
    assert_eq!(span("attempt failed")["operation_id"], reply["id"]);
    assert_eq!(span("attempt failed")["request_id"].as_str(), reply.header("request-id"));
    assert_eq!(span("answered")["request_id"].as_str(), reply.header("request-id"));
}

#[tokio::test]
async fn a_trace_follows_a_request_into_its_operations_on_another_process() {
    let collector = RecordingServer::start().await;
    collector.on("POST", "/").times(usize::MAX).reply(Reply::status(200));
    let endpoint = |role: &str| format!("{}/{role}", collector.url());
    let quickly = ("OTEL_BSP_SCHEDULE_DELAY", "50");
    let stack = Stack::with("api", &[("KEELSON_OTLP_ENDPOINT", &endpoint("api")), quickly]).await;
    let _worker =
        stack.spawn("worker", &[("KEELSON_OTLP_ENDPOINT", &endpoint("worker")), quickly]).await;
    let traceparent = format!("00-{}-{}-01", "ab".repeat(16), "cd".repeat(8));
    stack
        .api
        .post_with("/v1/operations?wait=60", &[("traceparent", &traceparent)], echo("x"))
        .await
        .expect(202);

    // In OTLP's protobuf, a span starts with its trace ID (field 1), its own ID (2) and its parent's (4).
    let span_from = async |role: &str| {
        let sent = collector
            .wait_for_requests("POST", &format!("/{role}/v1/traces"), 1)
            .await
            .remove(0)
            .body;
        let trace = sent
            .windows(16)
            .position(|window| window == [0xab; 16])
            .expect("the caller's trace ID");
        let ids = &sent[trace + 16..trace + 36];
        assert_eq!((&ids[..2], &ids[10..12]), (&[0x12, 8][..], &[0x22, 8][..]));
        (ids[2..10].to_vec(), ids[12..].to_vec())
    };
    let ((request, caller), (_, attempts_parent)) =
        (span_from("api").await, span_from("worker").await);
    assert_eq!((caller, attempts_parent), (vec![0xcd; 8], request));
}
