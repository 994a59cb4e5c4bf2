//! Versions, rollback, refusals and retention.

use futures_util::future::join_all;
use keelson_testkit::eventually;
use serde_json::{Value, json};

use super::{ECHO, FUNCTIONS, deploy, invoke, subscribed};
use crate::{harness::text, tenancy::path_of};

fn returning(value: impl ToString) -> Value {
    json!({"source": format!("export default () => {}", value.to_string())})
}

#[tokio::test]
async fn a_change_deploys_a_version_and_a_rollback_brings_back_its_code_and_limits() {
    let (stack, _) = subscribed().await;
    let api = &stack.api;
    let function = deploy(api, "export default () => 'one'").await;
    let put = async |update: Value| api.put(path_of(&function), update).await.expect(200);
    let live = async || invoke(api, &function, json!({})).await["output"].clone();
    let roll_back = async |body: Value| api.steer(&function, "rollback", body).await;
    roll_back(json!({})).await.refused(422, "validation_failed");

    assert_eq!(put(returning("'two'")).await["version"], 2);
    assert_eq!(put(returning("'two'")).await["version"], 2);
    assert_eq!(put(json!({"description": "Counts"})).await["version"], 2);
    assert_eq!(put(json!({"memory_mb": 16})).await["version"], 3);
    assert_eq!(live().await, "two");
    let pinned = api.steer(&function, "invocations?wait=60", json!({"version": 1})).await;
    assert_eq!((&pinned["output"], &pinned["version"]), (&json!("one"), &json!(1)));

    assert_eq!(roll_back(json!({})).await.expect(200)["memory_mb"], 64);
    assert_eq!(roll_back(json!({})).await.expect(200)["latest_version"], 3);
    assert_eq!(live().await, "one");
    let missing = roll_back(json!({"version": 4})).await.refused(422, "validation_failed");
    assert!(text(&missing["message"]).ends_with("no version 4; it has 1 to 3"), "{missing}");

    // Deploys that race each get a number of their own.
    let raced = join_all((4..8).map(|n| put(returning(n)))).await;
    let versions = format!("{}/versions", path_of(&function));
    let listed = api.all(&format!("{versions}?limit=2")).await;
    let numbers: Value = listed.iter().map(|one| one["version"].clone()).collect();
    assert_eq!((numbers, &listed[0]["live"]), (json!([7, 6, 5, 4, 3, 2, 1]), &json!(true)));
    for deployed in raced {
        let stored = api.get(&format!("{versions}/{}", deployed["version"])).await;
        assert_eq!(stored["source"], deployed["source"]);
    }

    for n in 8..=101 {
        put(json!({"memory_mb": n})).await;
    }
    api.get(&format!("{versions}/1")).await.refused(404, "not_found");
    assert_eq!(
        roll_back(json!({"version": 2})).await.expect(200)["source"],
        returning("'two'")["source"]
    );

    api.delete(path_of(&function)).await.expect(204);
    api.get(&format!("{}/invocations", path_of(&function))).await.refused(404, "not_found");
    for table in ["functions", "function_versions"] {
        assert_eq!(stack.count(table).await, 0);
    }
}

#[tokio::test]
async fn source_that_cannot_run_is_refused_with_its_place_and_none_of_it_runs() {
    let (stack, _) = subscribed().await;
    let function = deploy(&stack.api, "for (;;);\nexports.handler = () => 1").await;
    for (source, line, words) in [
        ("export default () => {\r\n\r\n  return 1 +;\r\n}".into(), json!(3), "unexpected token"),
        (
            "with (Math) PI;\nexports.handler = () => {\n  1 +;\n}".into(),
            json!(3),
            "unexpected token",
        ),
        ("export default (event: Event) => 1".into(), json!(1), ""),
        ("import fs from 'node:fs';\nexport default () => 1".into(), json!(null), "bundle it in"),
        ("function handler() {}".into(), json!(null), "exports nothing"),
        (format!("export default {}", "(".repeat(100_000)), json!(null), "stack"),
        (format!("{ECHO} //{}", "x".repeat(1 << 20)), json!(null), "the limit is 1 MiB"),
    ] {
        let refused = stack.api.put(path_of(&function), json!({"source": source})).await;
        let fault = &refused.refused(422, "validation_failed")["errors"][0];
        assert_eq!((text(&fault["pointer"]), &fault["line"]), ("/source", &line), "{fault}");
        assert!(text(&fault["message"]).contains(words), "{fault}");
    }
    assert_eq!(stack.api.refresh(&function).await["latest_version"], 1);

    let twin = json!({"name": function["name"], "source": ECHO});
    stack.api.post(FUNCTIONS, twin).await.refused(409, "already_exists");
    let large = stack.api.steer(&function, "invocations", json!({"event": "x".repeat(1 << 20)}));
    assert_eq!(large.await.refused(422, "validation_failed")["errors"][0]["pointer"], "/event");
}

#[tokio::test]
async fn logs_go_when_their_operations_do() {
    let (stack, _) = subscribed().await;
    let function = deploy(&stack.api, ECHO).await;
    invoke(&stack.api, &function, json!({})).await;
    assert_eq!(stack.count("function_invocations").await, 1);
    let _scheduler = stack.spawn("scheduler", &[("KEELSON_RETENTION_DAYS", "0.00001")]).await;
    let is_empty = async || (stack.count("function_invocations").await == 0).then_some(());
    eventually("the log to go", is_empty).await;
    assert_eq!(stack.api.refresh(&function).await["source"], ECHO);
}
