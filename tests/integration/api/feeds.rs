//! The audit log and live events.

use keelson_testkit::RecordingServer;
use reqwest::Method;
use serde_json::Value;

use crate::{
    engine::{after, call, echo, group},
    harness::{Reply, Stack, text},
};

#[tokio::test]
async fn a_feed_reader_gets_a_row_that_commits_late() {
    let stack = Stack::with("api", &[]).await;
    let mut late = stack.connect().await;
    let insert = "BEGIN;
        INSERT INTO audit_events (account_id, id, actor, service, action, target, outcome, request_id)
        SELECT id, '00000000-0000-0000-0000-000000000001', 'a', 's', 'late', 't', 'allowed', id FROM accounts";
    sqlx::raw_sql(insert).execute(&mut late).await.unwrap();
    stack.api.secret("overtakes", "it").await;
    let seen = stack.api.all("/v1/audit-events").await.pop().unwrap();
    assert_eq!(seen["action"], "secret.create");

    sqlx::raw_sql("COMMIT").execute(&mut late).await.unwrap();
    let page = stack.api.get(&format!("/v1/audit-events?cursor={}", text(&seen["cursor"]))).await;
    assert_eq!(
        page["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|event| text(&event["action"]))
            .collect::<Vec<_>>(),
        ["late"]
    );
}

fn streamed(body: &str) -> Vec<Value> {
    body.lines()
        .filter_map(|line| line.strip_prefix("data: "))
        .map(|json| serde_json::from_str(json).unwrap())
        .collect()
}

#[tokio::test]
async fn events_stream_as_they_happen_resume_by_id_and_match_the_pages() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/first").hold_before();
    let parent =
        stack.api.submit(group([call(&server, "first"), after(echo("second"), &["first"])])).await;
    let path = format!("{}/events", text(&parent["import_path"]));
    let stream = || stack.api.request(Method::GET, &path).header("accept", "text/event-stream");

    let (mut response, mut body) = (stream().send().await.unwrap(), String::new());
    while let Some(chunk) = response.chunk().await.unwrap() {
        body += str::from_utf8(&chunk).unwrap();
        // The step ends only once its start has arrived, which shows that the stream is live.
        if body.contains(r#""name":"first""#) {
            gate.release();
        }
    }
    let events = streamed(&body);
    let lines: Vec<_> = events
        .iter()
        .map(|e| format!("{} {}", e["name"].as_str().unwrap_or("-"), text(&e["type"])))
        .collect();
    assert_eq!(
        lines,
        [
            "- submitted",
            "- started",
            "first started",
            "first succeeded",
            "second started",
            "second succeeded",
            "- succeeded"
        ]
    );
    assert_eq!(stack.api.all(&format!("{path}?limit=2")).await, events);
    let resumed = Reply::to(stream().header("last-event-id", text(&events[3]["cursor"]))).await;
    assert_eq!(streamed(&resumed.text), events[4..]);
    assert_eq!(stack.api.events(&stack.api.child(&parent, "second").await).await, events[4..6]);
}
