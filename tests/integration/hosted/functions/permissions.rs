//! Scopes, the licence, limits and metering, by every way in.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{
    ECHO, FUNCTIONS, deploy, deploy_with, invocations, invoke, subscribe, subscribed, switch, used,
    workflows::{lambda, run},
};
use crate::{
    engine::{after, group, with},
    harness::{Stack, blockers, text},
    tenancy::{Platform, path_of},
};

pub(super) fn call(function: &Value) -> Value {
    json!({"kind": "function", "input": {"function": function["name"]}})
}

#[tokio::test]
async fn every_way_in_needs_the_scope_for_that_function() {
    let (stack, _) = subscribed().await;
    let own = deploy_with(&stack.api, ECHO, json!({"name": "own"})).await;
    let other =
        deploy_with(&stack.api, "export default () => { throw 1 }", json!({"name": "other"})).await;
    let scopes = [
        "functions:invoke:own",
        "functions:write",
        "operations:write",
        "workflows:write",
        "schedules:write",
    ];
    let narrow = stack.caller("narrow", &scopes).await;
    assert_eq!(invoke(&narrow, &own, json!(1)).await["output"], 1);
    assert_eq!(narrow.run(call(&own)).await["output"], json!({}));

    narrow.steer(&other, "invocations", json!({})).await.refused(403, "forbidden");
    narrow
        .post("/v1/operations", group([call(&own), call(&other)]))
        .await
        .refused(403, "forbidden");
    let schedule = json!({"name": "s", "cron": "@daily", "target": {"operation": call(&other)}});
    narrow.post("/v1/schedules", schedule).await.refused(403, "forbidden");
    let listen = json!({"event_types": ["operation.failed"]});
    narrow.put(path_of(&other), listen).await.refused(403, "forbidden");
    narrow.put(path_of(&own), json!({"event_types": ["secret.*"]})).await.refused(403, "forbidden");
    assert_eq!(
        run(&narrow, lambda("other"), json!({})).await["error"]["code"],
        "States.Permissions"
    );

    // Whoever retries an operation is its actor from then on.
    let failed = stack.api.run(call(&other)).await;
    let retried = narrow.steer(&failed, "retry?wait=60", json!({})).await;
    assert_eq!(retried["error"]["code"], "forbidden", "{retried:?}");

    let (_, stranger) = stack.tenant("stranger").await;
    let by_id = json!({"kind": "function", "input": {"function": own["id"]}});
    let refused = stranger.post("/v1/operations", by_id).await.refused(422, "validation_failed");
    assert_eq!(refused["errors"][0]["pointer"], "/input/function");

    let agent = stack.preparer().await;
    assert_eq!(invoke(&agent, &own, json!(2)).await["output"], 2);
    agent.put(path_of(&own), json!({"source": ECHO})).await.refused(403, "forbidden");
}

#[tokio::test]
async fn without_an_active_subscription_nothing_runs_and_nothing_is_lost() {
    let stack = Stack::start().await;
    let (api, new) = (&stack.api, json!({"name": "f", "source": ECHO}));
    api.post(FUNCTIONS, new).await.refused(409, "not_entitled");
    let subscription = subscribe(&stack).await;
    let (function, spare) = (deploy(api, ECHO).await, deploy(api, ECHO).await);
    let listener = deploy_with(api, ECHO, json!({"event_types": ["secret.create"]})).await;
    let steps = [json!({"kind": "approval", "name": "gate"}), after(call(&function), &["gate"])];
    let graph = api.submit(group(steps)).await;

    switch(&stack, &subscription, "suspend").await;
    api.secret("meanwhile", "value").await;
    api.steer(&function, "invocations", json!({})).await.refused(409, "not_entitled");
    api.post("/v1/operations", call(&function)).await.refused(409, "not_entitled");
    api.put(path_of(&function), json!({"memory_mb": 8})).await.refused(409, "not_entitled");
    api.steer(&api.child(&graph, "gate").await, "approve", json!({})).await.expect(200);
    api.ends(&graph, "failed").await;
    assert_eq!(invocations(api, &function).await[0]["error"]["code"], "not_entitled");
    assert_eq!(blockers(&api.refresh(&function).await), ["not_entitled"]);
    api.delete(path_of(&spare)).await.expect(204);
    assert_eq!(
        (invocations(api, &listener).await.len(), used(api, &subscription, "invocations").await),
        (0, 0)
    );

    switch(&stack, &subscription, "resume").await;
    assert_eq!(invoke(api, &function, json!(1)).await["output"], 1);
    assert_eq!(super::triggers::heard(api, &listener, 1).await[0]["type"], "secret.create");
}

#[tokio::test]
async fn an_invocation_is_metered_once_and_racing_ones_cannot_pass_the_plans_limits() {
    let platform = Platform::start().await;
    let (api, subscription) = (&platform.tenant, platform.active("functions").await);
    let flaky =
        "export default (_, { attempt }) => { if (attempt < 3) throw Error(); return attempt }";
    let retry = json!({"retry": {"max_attempts": 3, "initial_seconds": 0}});
    let flaky = deploy(api, flaky).await;
    assert_eq!(api.run(with(call(&flaky), retry)).await["output"], 3);
    assert_eq!(used(api, &subscription, "invocations").await, 1);
    let last_run = invocations(api, &flaky).await[0]["duration_ms"].as_i64().unwrap();
    assert!(used(api, &subscription, "function_milliseconds").await >= last_run + 2);

    // This leaves three of the starter plan's.
    let usage = json!({"meter": "invocations", "quantity": 99_996});
    platform.reviewer.steer(&subscription, "usage", usage).await.expect(201);
    let echo = deploy(api, ECHO).await;
    api.run(group(vec![call(&echo); 8])).await;
    let ends = invocations(api, &echo).await;
    let mut codes = Vec::from_iter(ends.iter().map(|end| end["error"]["code"].as_str()));
    codes.sort();
    assert_eq!(codes, [vec![None; 3], vec![Some("quota_exceeded"); 5]].concat());
    assert_eq!(used(api, &subscription, "invocations").await, 100_000);
    api.steer(&echo, "invocations", json!({})).await.refused(409, "quota_exceeded");
    let throttled = run(api, lambda(text(&echo["name"])), json!({})).await;
    assert_eq!(throttled["error"]["code"], "Lambda.TooManyRequestsException");

    let create = |n| api.post(FUNCTIONS, json!({"name": format!("f{n}"), "source": ECHO}));
    let replies = join_all((0..10).map(create)).await;
    assert_eq!(crate::tenancy::tally(&replies), [(201, 8), (409, 2)]);
}
