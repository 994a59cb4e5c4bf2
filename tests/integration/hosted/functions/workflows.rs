//! Functions as the tasks of workflows.

use keelson_testkit::{RecordingServer, Reply as Canned};
use serde_json::{Value, json};

use super::{LOOP, PRICE, deploy_with, invocations, subscribed, used};
use crate::{
    engine::with,
    harness::{Api, text},
    tenancy::path_of,
    workflows::{chain, store, task},
};

pub(super) fn lambda(name: &str) -> Value {
    let parameters = json!({"FunctionName": name, "Payload.$": "$"});
    with(task("arn:aws:states:::lambda:invoke"), json!({"Parameters": parameters}))
}

/// A run of one state, once it has ended.
pub(super) async fn run(api: &Api, state: Value, input: Value) -> Value {
    let workflow = store(api, chain([("call", state)])).await;
    let run = json!({"workflow_id": workflow["id"], "input": input});
    api.post("/v1/workflows/runs?wait=60", run).await.expect(202)
}

#[tokio::test]
async fn a_task_gets_a_functions_result_in_the_shape_that_lambda_gives() {
    let (stack, subscription) = subscribed().await;
    let api = &stack.api;
    let early = chain([("call", task("arn:aws:lambda:eu-west-1:123456789012:function:Price"))]);
    let early = json!({"name": "early", "definition": early});
    api.post("/v1/workflows", early.clone()).await.refused(422, "validation_failed");
    let price = deploy_with(api, PRICE, json!({"name": "price"})).await;
    api.post("/v1/workflows", early).await.expect(201);
    api.put(path_of(&price), json!({"source": "export default () => 'free'"})).await.expect(200);

    let (arn, order) = (text(&price["arn"]), json!({"items": [{"sku": "tea", "quantity": 2}]}));
    let wrapped = |version: &str, payload: Value| json!({"ExecutedVersion": version, "Payload": payload, "StatusCode": 200});
    let qualified = json!({"Parameters": {"FunctionName": arn, "Qualifier": "1"}});
    for (state, output) in [
        (lambda("price"), wrapped("2", json!("free"))),
        (lambda(&format!("{arn}:$LATEST")), wrapped("2", json!("free"))),
        (lambda("price:1"), wrapped("1", json!({"cents": 900}))),
        (with(lambda(""), qualified), wrapped("1", json!({"cents": 0}))),
        (task(arn), json!("free")),
        (task(&format!("{arn}:1")), json!({"cents": 900})),
    ] {
        let ended = run(api, state, order.clone()).await;
        assert_eq!(ended["output"], output, "{ended:#}");
    }
    assert_eq!(used(api, &subscription, "invocations").await, 6);

    // Deploying a function cannot take over a name that the account has mapped.
    let server = RecordingServer::start().await;
    server.on("POST", "/").reply(Canned::status(200).body("7"));
    let mapping = json!({"arn": "price", "url": server.url()});
    api.post("/v1/workflows/resources", mapping).await.expect(200);
    assert_eq!(run(api, task(arn), order).await["output"], 7);
}

#[tokio::test]
async fn retry_and_catch_see_the_errors_that_lambda_would_give() {
    let (stack, _) = subscribed().await;
    let api = &stack.api;
    let price = deploy_with(api, PRICE, json!({"name": "price"})).await;
    deploy_with(api, LOOP, json!({"name": "loop", "timeout_seconds": 1})).await;
    let order = json!({"items": [{"sku": "cake", "quantity": 1}]});

    let retry = json!({"Retry": [{"ErrorEquals": ["UnknownProduct"], "MaxAttempts": 1}]});
    let failed = run(api, with(lambda("price"), retry), order.clone()).await;
    assert_eq!(failed["error"]["code"], "UnknownProduct");
    let cause: Value = serde_json::from_str(text(&failed["error"]["message"])).unwrap();
    assert_eq!(cause["errorType"], "UnknownProduct");
    assert_eq!(cause["errorMessage"], "nothing is called cake");
    assert!(cause["trace"].to_string().contains("function.js:16:"), "{cause}");
    assert_eq!(invocations(api, &price).await.len(), 2);

    let quote = store(api, json!(include_str!("../../../../examples/functions/quote.yaml"))).await;
    let caught = json!({"workflow_id": quote["id"], "input": order});
    let caught = api.post("/v1/workflows/runs?wait=60", caught).await;
    assert_eq!(caught["output"], json!({"declined": true}));

    let missing = "Lambda.ResourceNotFoundException";
    for (name, error) in [("loop", "Sandbox.Timedout"), ("none", missing), ("price:2", missing)] {
        assert_eq!(run(api, lambda(name), json!({})).await["error"]["code"], error);
    }
    stack.assert_at_rest().await;
}
