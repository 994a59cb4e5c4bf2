//! Idempotency, preconditions, cursors and waiting.

use futures_util::future::join_all;
use serde_json::json;

use crate::{
    engine::{echo, group, with},
    harness::{Blueprint, Stack, text},
};

const KEY: &[(&str, &str)] = &[("idempotency-key", "one")];

#[tokio::test]
async fn twenty_requests_with_one_key_at_once_make_one_operation() {
    let stack = Stack::with("api", &[]).await;
    let replies =
        join_all((0..20).map(|_| stack.api.post_with("/v1/operations", KEY, echo("x")))).await;
    assert!(replies.iter().all(|reply| reply.status == 202 && reply.body == replies[0].body));
    assert_eq!(
        replies.iter().filter(|reply| reply.header("idempotent-replayed").is_none()).count(),
        1
    );
    assert_eq!(
        (
            stack.count("operations").await,
            stack.count("audit_events WHERE service = 'operations'").await
        ),
        (1, 1)
    );
}

#[tokio::test]
async fn a_key_stands_for_one_request_of_one_token() {
    let stack = Stack::with("api", &[]).await;
    stack
        .api
        .post_with("/v1/operations", KEY, json!({"kind": "nope"}))
        .await
        .refused(422, "validation_failed");
    let first = stack
        .api
        .post_with("/v1/operations", KEY, json!({"kind": "echo", "input": 1}))
        .await
        .expect(202);
    let reordered =
        stack.api.post_with("/v1/operations", KEY, json!({"input": 1, "kind": "echo"})).await;
    assert_eq!(reordered.expect(202), first);

    let different =
        stack.api.post_with("/v1/operations", KEY, json!({"kind": "echo", "input": 2})).await;
    different.refused(422, "idempotency_key_reused");
    let secret = json!({"name": "a", "value": "b"});
    stack
        .api
        .post_with("/v1/secrets", KEY, secret.clone())
        .await
        .refused(422, "idempotency_key_reused");
    stack.caller("other", &["*"]).await.post_with("/v1/secrets", KEY, secret).await.expect(201);
}

#[tokio::test]
async fn keys_last_a_day_and_are_then_forgotten() {
    let stack = Stack::with("api", &[]).await;
    for (key, hours) in [("young", 24), ("old", 26)] {
        stack
            .api
            .post_with("/v1/operations", &[("idempotency-key", key)], echo("x"))
            .await
            .expect(202);
        stack.execute(&format!("UPDATE idempotency_keys SET created_at = now() - interval '{hours} h' WHERE key = '{key}'")).await;
    }
    let _scheduler = stack.spawn("scheduler", &[]).await;
    keelson_testkit::eventually("expiry", async || {
        (stack.count("idempotency_keys").await < 2).then_some(())
    })
    .await;
    assert_eq!(stack.count("idempotency_keys WHERE key = 'young'").await, 1);
}

#[tokio::test]
async fn if_match_is_required_and_checked_but_a_replay_comes_first() {
    let stack = Stack::with("api", &[]).await;
    let blueprint = Blueprint::new(&stack.api, "a", "resources: {}").await;
    let (path, body) =
        (format!("{}/revisions", blueprint.path), json!({"definition": "resources: {} # two"}));
    let revise =
        async |headers: &[(&str, &str)]| stack.api.post_with(&path, headers, body.clone()).await;

    revise(&[]).await.refused(428, "precondition_required");
    let made = revise(&[("if-match", "\"1\""), KEY[0]]).await;
    assert_eq!((made.status, made.header("etag")), (201, Some("\"2\"")));
    assert_eq!(revise(&[("if-match", "\"1\""), KEY[0]]).await.expect(201), made.body);
    revise(&[("if-match", "\"1\"")]).await.refused(412, "precondition_failed");
    revise(&[("if-match", "W/\"2\"")]).await.expect(201);
    assert_eq!(stack.api.refresh(&made.body).await["definition"], body["definition"]);
}

#[tokio::test]
async fn lists_are_paged_by_key_and_filtered() {
    let stack = Stack::start().await;
    let children = (0..120).map(|index| {
        with(echo(&format!("n{index}")), json!({"labels": {"odd": (index % 2).to_string()}}))
    });
    let parent = stack.api.run(group(children)).await;
    let path = format!("{}/children", text(&parent["import_path"]));

    assert_eq!(stack.api.get(&path).await["items"].as_array().unwrap().len(), 50);
    let names: Vec<_> = stack
        .api
        .all(&format!("{path}?limit=7"))
        .await
        .iter()
        .map(|child| child["name"].clone())
        .collect();
    assert_eq!(names, Vec::from_iter((0..120).map(|index| json!(format!("n{index}")))));
    for (filter, count) in [
        ("kind=group", 1),
        ("top_level=true", 1),
        ("label=odd=1", 60),
        ("label=odd&status=succeeded", 120),
        ("status=failed", 0),
        (&format!("parent_id={}", text(&parent["id"])), 120),
    ] {
        assert_eq!(
            stack.api.all(&format!("/v1/operations?{filter}")).await.len(),
            count,
            "{filter}"
        );
    }
    for bad in [
        "limit=501",
        "limit=0",
        "cursor=nonsense",
        "status=done",
        "parent_id=1",
        "kind=%00",
        "limit=1&limit=2",
    ] {
        stack.api.get(&format!("/v1/operations?{bad}")).await.refused(422, "validation_failed");
    }
}

#[tokio::test]
async fn a_wait_answers_with_the_result_or_with_how_things_stand() {
    let stack = Stack::with("api", &[]).await;
    let queued = stack.api.post("/v1/operations?wait=0.2", echo("x")).await.expect(202);
    assert_eq!(queued["status"], "queued");
    stack.api.post("/v1/operations?wait=61", echo("x")).await.refused(422, "validation_failed");
    assert_eq!(stack.count("operations").await, 1);

    // There are more waiters than the pool has connections.
    let path = format!("{}?wait=60", text(&queued["import_path"]));
    let (waiters, _worker) =
        tokio::join!(join_all((0..30).map(|_| stack.api.get(&path))), stack.spawn("worker", &[]));
    assert!(waiters.iter().all(|reply| reply["status"] == "succeeded"));
}
