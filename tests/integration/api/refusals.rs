//! Bad input gets a clear error, and stores nothing.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    engine::{after, echo, group},
    harness::{Reply, Stack, text},
};

fn faults(problem: &Value) -> Vec<String> {
    let line = |fault: &Value| format!("{}: {}", text(&fault["pointer"]), text(&fault["message"]));
    problem["errors"].as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn every_error_is_a_whole_problem_document() {
    let stack = Stack::with("api", &[]).await;
    let replies = [
        (stack.api.get("/v1/nothing").await, 404),
        (stack.api.get("/v1/operations/not-an-id").await, 404),
        (stack.api.get("/v1/operations/%ff").await, 404),
        (stack.api.delete("/v1/operations").await, 405),
        (stack.api.post_text("/v1/operations", "{").await, 400),
        (stack.api.post_text("/v1/operations", &b"\xff\xfe"[..]).await, 400),
        (stack.api.post_text("/v1/operations", "[]").await, 422),
        (
            Reply::to(stack.api.anonymous(Method::GET, "/v1/operations").bearer_auth("wrong"))
                .await,
            401,
        ),
    ];
    for (reply, status) in replies {
        assert_eq!((reply.status, &reply["status"]), (status, &json!(status)), "{}", reply.text);
        assert_eq!(reply.header("content-type"), Some("application/problem+json"));
        assert_eq!(reply["request_id"].as_str(), reply.header("request-id"));
        assert!(
            ["type", "title", "code", "message", "remediation"]
                .iter()
                .all(|field| !text(&reply[field]).is_empty())
        );
    }
}

#[tokio::test]
async fn validation_lists_every_fault_with_the_nearest_name() {
    let stack = Stack::with("api", &[]).await;
    let shape = json!({"kind": "group", "lables": {}, "children": [{"kind": 1, "retry": {"max_attempts": 0}}]});
    assert_eq!(
        faults(&stack.api.post("/v1/operations", shape).await.refused(422, "validation_failed")),
        [
            "/lables: unknown field `lables`; did you mean `labels`?",
            "/children/0/kind: expected a string, found a number",
            "/children/0/retry/max_attempts: must be at least 1",
        ]
    );
    let meaning = group([
        after(echo("a"), &["b"]),
        after(echo("b"), &["a", "extrct"]),
        json!({"kind": "slep", "name": "extract"}),
        json!({"kind": "sleep", "input": {"second": 1}}),
    ]);
    assert_eq!(
        faults(&stack.api.post("/v1/operations", meaning).await.refused(422, "validation_failed")),
        [
            "/children/1/depends_on/1: unknown sibling `extrct`; did you mean `extract`?",
            "/children/2/kind: unknown kind `slep`; did you mean `sleep`?",
            "/children/3/input/second: unknown field `second`; did you mean `seconds`?",
            "/children/3/input/seconds: missing field `seconds`",
            "/children/0/depends_on: the dependencies form a cycle: a -> b -> a",
        ]
    );
    stack
        .api
        .post("/v1/operations", json!({"kind": "blueprint.apply"}))
        .await
        .refused(422, "validation_failed");
}

#[tokio::test]
async fn input_past_a_limit_is_refused_by_name_and_stores_nothing() {
    let stack = Stack::with("api", &[]).await;
    let before = stack.dump(&[]).await;
    let operation =
        |input: String| ("/v1/operations", format!(r#"{{"kind":"echo","input":{input}}}"#));
    let blueprint =
        |yaml: String| ("/v1/blueprints", json!({"name": "a", "definition": yaml}).to_string());
    let layer =
        |n: usize| format!("x-{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    let bomb = format!("x-0: &a0 [lol]\n{}resources: {{}}", String::from_iter((1..12).map(layer)));
    let many = Vec::from_iter((0..50_001).map(|n| n.to_string())).join(",");
    let far = json!({"base_url": format!("https://api.example/{}", "x".repeat(4000))});
    let cases = [
        (operation(format!("\"{}\"", "x".repeat(17 << 20))), 413, "16 MiB"),
        (operation(format!("\"{}\"", "x".repeat(1 << 20))), 422, "1 MiB"),
        (operation("[".repeat(100_000) + &"]".repeat(100_000)), 422, "64 levels"),
        (operation(r#"{"a":1,"a":2}"#.into()), 422, "duplicate key"),
        (
            ("/v1/operations", group(vec![json!({"kind": "echo"}); 50_001]).to_string()),
            422,
            "50000",
        ),
        (blueprint(bomb), 422, "alias"),
        (
            ("/v1/connections", json!({"name": "a", "type": "http", "config": far}).to_string()),
            422,
            "1000 bytes",
        ),
        (blueprint(format!("resources: {}", "[".repeat(100_000))), 422, "64"),
        (
            blueprint(format!(
                "resources: {{a: {{kind: core.value, spec: {{input: 1}}, for_each: [{many}]}}}}"
            )),
            422,
            "50",
        ),
    ];
    for ((path, body), status, cause) in cases {
        let problem = stack.api.post_text(path, body).await.expect(status);
        assert!(text(&problem["message"]).contains(cause), "{cause}: {problem}");
    }
    assert!(stack.dump(&[]).await == before);
}

#[tokio::test]
async fn an_account_over_its_request_rate_is_told_when_to_return_and_others_are_not() {
    let stack = Stack::with("api", &[("KEELSON_RATE_LIMIT", "1")]).await;
    let (_, other) = stack.tenant("other").await;
    let burst = futures_util::future::join_all((0..30).map(|_| stack.api.get("/v1/secrets"))).await;
    let limited = burst.into_iter().find(|reply| reply.status != 200).unwrap();
    assert_eq!(limited.header("retry-after"), Some("1"));
    limited.refused(429, "rate_limited");
    other.get("/v1/secrets").await.expect(200);
}
