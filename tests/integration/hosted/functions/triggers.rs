//! Schedules and events.

use keelson_testkit::{RecordingServer, eventually};
use serde_json::{Value, json};

use super::{ECHO, deploy, deploy_with, invocations, invoke, subscribed};
use crate::{
    harness::{Api, blockers, text},
    tenancy::path_of,
    webhooks::Endpoint,
};

/// The outputs of a function's invocations, once at least `count` have begun and those have ended.
pub(super) async fn heard(api: &Api, function: &Value, count: usize) -> Vec<Value> {
    let begun = async || Some(invocations(api, function).await).filter(|all| all.len() >= count);
    let mut outputs = Vec::new();
    for invocation in eventually("invocations", begun).await {
        outputs.push(api.settled(&invocation).await["output"].take());
    }
    outputs
}

#[tokio::test]
async fn a_schedule_invokes_a_function_with_its_due_time() {
    let (stack, _) = subscribed().await;
    let function = deploy(&stack.api, ECHO).await;
    let input = json!({"function": function["name"], "event": {"at": "${scheduled_at}"}});
    let target = json!({"operation": {"kind": "function", "input": input}});
    let schedule = json!({"name": "often", "interval_seconds": 1, "target": target});
    stack.api.post("/v1/schedules", schedule).await.expect(201);
    let outputs = heard(&stack.api, &function, 2).await;
    let due = |n: usize| text(&outputs[n]["at"]).parse::<jiff::Timestamp>().unwrap();
    assert!(due(0) < due(1));
}

#[tokio::test]
async fn each_event_invokes_a_function_once_and_outlasts_its_token() {
    let (stack, _) = subscribed().await;
    let (api, _second) = (&stack.api, stack.spawn("scheduler", &[]).await);
    let deployer = stack
        .caller("deployer", &["functions:write", "functions:invoke", "audit:read:secrets"])
        .await;
    let listen = json!({"event_types": ["*.create"]});
    let function =
        deploy_with(&deployer, "export default (event) => event.data.target", listen.clone()).await;

    // Its token may not read of this one.
    api.post("/v1/queues", json!({"name": "unheard"})).await.expect(201);
    let mut made = Vec::new();
    for n in 0..10 {
        made.push(api.secret(&format!("s{n}"), "value").await["id"].take());
    }
    assert_eq!(heard(api, &function, 10).await, made);

    stack.revoke(&deployer).await;
    made.push(api.secret("meanwhile", "value").await["id"].take());
    assert_eq!(blockers(&api.refresh(&function).await), ["token_revoked"]);
    assert_eq!(api.put(path_of(&function), listen).await.expect(200)["status"], "active");
    assert_eq!(heard(api, &function, 11).await, made);

    api.put(path_of(&function), json!({"event_types": []})).await.expect(200);
    assert_eq!(
        (stack.count("function_triggers").await, stack.count("settlement_subscribers").await),
        (0, 0)
    );
}

#[tokio::test]
async fn functions_and_webhooks_that_listen_to_everything_do_not_feed_each_other() {
    let ((stack, _), server) = (subscribed().await, RecordingServer::start().await);
    let api = &stack.api;
    let (source, all) = ("export default (event) => event.type", json!({"event_types": ["*"]}));
    Endpoint::new(api, &server, "hook", &["operation.succeeded"]).await;
    let (one, other) = (deploy(api, source).await, deploy(api, source).await);
    for function in [&one, &other] {
        api.put(path_of(function), all.clone()).await.expect(200);
    }
    api.run(json!({"kind": "echo"})).await;
    invoke(api, &one, json!({"type": "direct"})).await;

    // Each end makes its events in its own commit, so with a loop there would never be rest.
    let unfinished =
        "(SELECT FROM settlements UNION ALL SELECT FROM operations WHERE finished_at IS NULL
        UNION ALL SELECT FROM function_triggers
        WHERE (SELECT min(position) = 0 OR max(position) > audit_position FROM audit_events
               WHERE account_id = function_triggers.account_id)) AS work";
    eventually("rest", async || (stack.count(unfinished).await == 0).then_some(())).await;
    let mut types = heard(api, &other, 3).await;
    types.retain(|one| one != "function.update");
    types.sort_by_key(Value::to_string);
    assert_eq!(types, ["function.invoke", "operation.submit", "operation.succeeded"]);
    // The endpoint still hears of every invocation, and of the echo.
    let ended = stack.count("operations WHERE kind IN ('function', 'echo')").await;
    assert_eq!(server.requests().len() as i64, ended);
}
