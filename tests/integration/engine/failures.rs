//! Failures have kinds.

use keelson_model::Timestamp;
use keelson_testkit::{RecordingServer, Reply};
use serde_json::{Value, json};

use super::{call, echo, group, with};
use crate::harness::{Stack, blockers, text};

fn outcome(operation: &Value) -> (&str, &str, i64) {
    let code = operation["error"]["code"].as_str().unwrap_or_default();
    (text(&operation["status"]), code, operation["attempt"].as_i64().unwrap())
}

#[tokio::test]
async fn only_408_429_5xx_and_network_errors_are_retried() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    for status in [408, 429, 500, 503] {
        server.on("POST", "/step").reply(Reply::status(status));
        assert_eq!(
            outcome(&stack.api.run(call(&server, "step")).await),
            ("succeeded", "", 2),
            "{status}"
        );
    }
    server.on("POST", "/step").drop_before();
    assert_eq!(outcome(&stack.api.run(call(&server, "step")).await), ("succeeded", "", 2));
    for status in [400, 404, 409] {
        server.on("POST", "/step").reply(Reply::status(status));
        assert_eq!(
            outcome(&stack.api.run(call(&server, "step")).await),
            ("failed", "http_status", 1)
        );
    }
}

#[tokio::test]
async fn attempts_run_out_and_a_retry_gives_a_fresh_set() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("POST", "/step").times(5).reply(Reply::status(502).body(&b"bad \0 \xff gateway"[..]));
    let step =
        with(call(&server, "step"), json!({"retry": {"max_attempts": 3, "initial_seconds": 0.01}}));
    let failed = stack.api.run(step).await;
    assert_eq!(outcome(&failed), ("failed", "http_status", 3));
    assert_eq!(failed["error"]["message"], "the server answered 502: bad \\u0000 \u{fffd} gateway");

    stack.api.steer(&failed, "retry", json!({})).await.expect(202);
    assert_eq!(outcome(&stack.api.settled(&failed).await), ("succeeded", "", 6));
}

#[tokio::test]
async fn retry_after_is_honoured() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("POST", "/step").reply(Reply::status(429).header("retry-after", "3600"));
    let step = stack.api.submit(call(&server, "step")).await;
    let waiting =
        stack.api.until(&step, "the backoff", |now| blockers(now) == ["retry_backoff"]).await;
    let next: Timestamp =
        text(&waiting["blockers"][0]["message"]).rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(next.seconds_since(text(&waiting["updated_at"]).parse().unwrap()), 3600.0);
}

#[tokio::test]
async fn a_timeout_fails_an_attempt_or_a_whole_group() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let _gate = server.on("POST", "/hangs").times(usize::MAX).hold_before();
    let brief = json!({"timeout_seconds": 0.1, "retry": {"max_attempts": 2, "initial_seconds": 0}});
    assert_eq!(
        outcome(&stack.api.run(with(call(&server, "hangs"), brief)).await),
        ("failed", "timeout", 2)
    );

    let parent =
        stack.api.run(with(group([call(&server, "hangs")]), json!({"timeout_seconds": 0.3}))).await;
    assert_eq!(outcome(&parent), ("failed", "timeout", 1));
    assert_eq!(stack.api.statuses(&parent).await, ["hangs=cancelled"]);
    let in_time =
        stack.api.run(with(group([echo("quick")]), json!({"timeout_seconds": 3600}))).await;
    assert_eq!((text(&in_time["status"]), stack.count("timers").await), ("succeeded", 0));
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn an_output_over_the_limit_fails_at_once_and_names_the_limit() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    // The first is too large as it arrives, and the second once it is escaped.
    for body in [vec![b'x'; 2 << 20], vec![b'"'; 600 << 10]] {
        server.on("POST", "/large").reply(Reply::status(200).body(body));
        let failed = stack.api.run(call(&server, "large")).await;
        assert_eq!(outcome(&failed), ("failed", "output_too_large", 1));
        assert!(text(&failed["error"]["message"]).contains("1 MiB"));
    }
}

#[tokio::test]
async fn the_outbound_guard_stops_a_step_before_it_connects() {
    let (stack, server) = (
        Stack::with("serve", &[("KEELSON_EGRESS_ALLOW", "")]).await,
        RecordingServer::start().await,
    );
    let refused = stack.api.run(call(&server, "step")).await;
    assert_eq!(outcome(&refused), ("failed", "egress_refused", 1));
    assert!(text(&refused["error"]["message"]).contains("KEELSON_EGRESS_ALLOW"));
    assert_eq!(server.requests().len(), 0);
}

#[tokio::test]
async fn a_secret_header_is_sent_and_never_shown() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    stack.api.secret("key", "Bearer s3cr3t-value").await;
    let step = json!({"kind": "http", "input": {"url": server.url() + "/x", "headers": {"authorization": {"secret": "key"}}}});
    for status in [200, 401] {
        server
            .on("GET", "/x")
            .reply(Reply::status(status).header("x-seen", "s3cr3t-value").body("got s3cr3t-value"));
        assert!(stack.api.run(step.clone()).await.to_string().contains("got (sensitive)"));
    }
    assert_eq!(server.requests()[0].header("authorization"), Some("Bearer s3cr3t-value"));
    assert!(!(stack.dump(&[]).await + &stack.server.log()).contains("s3cr3t"));

    let unentitled = stack.caller("unentitled", &["operations:write"]).await;
    let refusal = unentitled.post("/v1/operations", step).await.refused(422, "validation_failed");
    assert!(text(&refusal["message"]).contains("secrets:use:sec_"));
}
