//! What the tools take and return.

use keelson_testkit::{RecordingServer, Reply as Canned};
use serde_json::{Value, json};

use super::Agent;
use crate::{
    engine::{call, echo, group, with},
    harness::{Stack, text},
    tenancy::{Platform, pass},
};

const VALUE: &str = "resources: {v: {kind: core.value, spec: {input: 1}}}";
const PASS: &str = "{StartAt: A, States: {A: {Type: Pass, End: true}}}";

#[tokio::test]
async fn a_fault_in_the_arguments_or_in_a_definition_says_where_it_is() {
    let stack = Stack::with("api", &[]).await;
    let api = &stack.api;
    for (tool, arguments, expected) in [
        ("apply_plan", json!({"plan_id": "x", "dryrun": true}), "did you mean `dry_run`?"),
        ("apply_plan", json!({"plan_id": "../secrets"}), "/plan_id: not a valid plan ID"),
        ("inspect", json!({"id": "op_1", "wait_seconds": 51}), "/wait_seconds: must be at most 50"),
        ("inspect", json!({"id": "shop"}), "/id: not the ID of anything"),
        ("list", json!({"what": "blueprint"}), "did you mean `blueprints`?"),
        ("describe_kinds", json!({"kinds": ["postgres.rol"]}), "did you mean `postgres.role`?"),
        ("submit_operation", group(vec![json!({"knd": "echo"})]), "/children/0/knd: unknown"),
        ("prepare_review", json!({"service": "qr", "activation": null}), "exactly one of"),
        ("plan_blueprint", json!({"name": "a".repeat(100_000)}), "too long"),
    ] {
        let problem = api.call(tool, arguments).await.refused("validation_failed");
        assert!(text(&problem["message"]).contains(expected), "{problem}");
    }
    for (what, definition) in [
        ("blueprint", "resources:\n  v: {kind: core.valeu}"),
        ("workflow", "StartAt: A\nStates: {A: {Type: Pass, Next: B}}"),
    ] {
        let arguments = json!({"what": what, "name": "a", "definition": definition});
        let problem = api.call("validate", arguments).await.refused("validation_failed");
        assert_eq!(problem["errors"][0]["line"], 2, "{problem}");
    }
    let example = api.call("describe_kinds", json!({})).await.ok()["example_blueprint"].take();
    let arguments = json!({"what": "blueprint", "name": "a", "definition": example});
    assert_eq!(api.call("validate", arguments).await.ok(), json!({"valid": true}));
    assert_eq!(stack.count("blueprints").await, 0);
}

#[tokio::test]
async fn each_write_stores_nothing_in_a_dry_run_and_happens_once_under_a_key() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let (api, agent) = (&stack.api, &stack.preparer().await);
    let plan = api.plan(json!({"name": "planned", "definition": VALUE})).await;
    let asleep = api.submit(json!({"kind": "sleep", "input": {"seconds": 86_400}})).await;
    let calls = [
        (api, "plan_blueprint", json!({"name": "team/new", "definition": VALUE})),
        (api, "plan_blueprint", json!({"name": "team/new", "definition": "resources: {}"})),
        (api, "plan_blueprint", json!({"name": "team/new", "destroy": true})),
        (api, "apply_plan", json!({"plan_id": plan["id"]})),
        (api, "run_workflow", json!({"name": "w", "definition": PASS})),
        (
            api,
            "run_workflow",
            json!({"name": "w", "definition": PASS.replace("Pass,", "Pass, Result: 1,")}),
        ),
        (api, "submit_operation", echo("a")),
        (agent, "submit_operation", call(&server, "out")),
        (api, "steer", json!({"id": asleep["id"], "action": "cancel"})),
        (agent, "prepare_review", json!({"service": "qr", "activation": {}})),
        (agent, "prepare_review", json!({"service": "qr", "support_case": {"subject": "Help"}})),
        (agent, "prepare_review", json!({"service": "qr", "billing_export": {}})),
    ];
    // Every write commits with an audit event.
    let writes = async || stack.count("audit_events").await;
    for (number, (by, tool, arguments)) in calls.into_iter().enumerate() {
        let key = json!({"idempotency_key": format!("clé {number}"), "wait_seconds": 50});
        let (arguments, before) = (with(arguments, key), writes().await);
        let dry = by.call(tool, with(arguments.clone(), json!({"dry_run": true}))).await.ok();
        assert!(dry["dry_run"] == true && dry["id"].is_null(), "{tool}: {dry}");
        assert_eq!(writes().await, before, "{tool}");

        let (first, after) = (by.call(tool, arguments.clone()).await.ok(), writes().await);
        assert!(after > before && first["audit_event_id"].is_string(), "{tool}: {first}");
        assert_eq!(by.call(tool, arguments).await.ok()["id"], first["id"], "{tool}");
        assert_eq!(writes().await, after, "{tool}");
    }
    let other = json!({"name": "team/new", "definition": VALUE, "idempotency_key": "clé 1"});
    api.call("plan_blueprint", other).await.refused("idempotency_key_reused");
}

#[tokio::test]
async fn a_large_plan_comes_in_small_pages_that_leave_nothing_out() {
    let stack = Stack::start().await;
    let definition = "variables: {keys: {type: list}, text: {}}
resources: {v: {kind: core.value, for_each: '${var.keys}', spec: {input: '${var.text}'}}}";
    let variables = json!({"keys": Vec::from_iter(0..40), "text": "x".repeat(5000)});
    let arguments = json!({"name": "a", "definition": definition, "variables": variables});
    let mut page = stack.api.plan(arguments).await;
    let (id, mut names) = (page["id"].clone(), std::collections::BTreeSet::new());
    assert_eq!(page["summary"], json!({"create": 40}));
    assert!(page["changes"][0]["fields"]["cut_from_bytes"].is_number());
    loop {
        assert!(page.to_string().len() < 16_000);
        for change in page["changes"].as_array().unwrap() {
            assert!(names.insert(change["name"].to_string()));
        }
        let Some(offset) = page["next_offset"].as_u64() else { break };
        page = stack.api.call("inspect", json!({"id": id, "offset": offset})).await.ok();
    }
    assert_eq!(names.len(), 40);
    let whole = stack.api.call("inspect", json!({"id": id, "whole": true})).await.ok();
    assert_eq!(whole["changes"][0]["fields"]["input"]["to"], variables["text"]);
}

#[tokio::test]
async fn a_payload_comes_back_as_it_was_sent() {
    let stack = Stack::start().await;
    let input: Value = serde_json::from_str(
        r#"{"z": 1.10, "a": null, "n": 123456789012345678901234567890, "e": []}"#,
    )
    .unwrap();
    let echo = json!({"kind": "echo", "input": input, "timeout_seconds": 90.5});
    let started = stack.api.call("submit_operation", echo).await.ok();
    let output = stack.api.watch(&started, "succeeded").await["output"].take();
    assert_eq!(output.to_string(), input.to_string());
}

#[tokio::test]
async fn a_failure_names_the_child_that_caused_it_and_can_be_found_and_retried() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let api = &stack.api;
    server.on("POST", "/out").times(1).reply(Canned::status(400));
    let graph = group(vec![echo("fine"), call(&server, "out")]);
    let failed = api.watch(&api.call("submit_operation", graph).await.ok(), "failed").await;
    assert_eq!(failed["children"], json!({"total": 2, "succeeded": 1, "failed": 1}));
    let child = &failed["troubled_children"][0];
    assert_eq!((text(&child["name"]), text(&child["error"]["code"])), ("out", "http_status"));

    let listed = api.call("list", json!({"what": "operations", "status": "failed"})).await.ok();
    assert_eq!(listed["items"].as_array().unwrap().len(), 1);
    api.call("steer", json!({"id": listed["items"][0]["id"], "action": "retry"})).await.ok();
    api.watch(&failed, "succeeded").await;
}

#[tokio::test]
async fn an_activation_is_rehearsed_and_provisions_nothing_until_it_is_reviewed() {
    let platform = Platform::start().await;
    let (site, tenant) = (platform.site().await, &platform.tenant);
    let catalog = tenant.call("list", json!({"what": "services"})).await.ok();
    assert!(catalog["items"].as_array().unwrap().iter().any(|service| service["name"] == "site"));
    let ask = async |plan: &str| {
        let arguments = json!({"service": "site", "activation": {"plan": plan}});
        let packet = tenant.call("prepare_review", arguments).await.ok();
        let rehearsal = tenant.watch(&packet["rehearsal"], "succeeded").await;
        assert_eq!(rehearsal["would"], json!(["create site (http.resource)"]));
        packet
    };
    let (small, large) = (ask("small").await, ask("large").await);
    tenant.watch(&small, "voided").await;
    assert_eq!(site.requests().len(), 0);

    pass(&platform.reviewer, &json!({"review_packet_id": large["id"]})).await;
    tenant.watch(&json!({"id": large["subscription_id"]}), "active").await;
    assert_eq!(site.objects("/sites")[0]["size"], 2);
}
