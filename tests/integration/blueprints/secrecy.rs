//! Sensitive values leave only by an audited reveal.

use keelson_testkit::{RecordingServer, Reply, unique};
use serde_json::json;
use sqlx::{Connection, PgConnection};

use super::{item, local, rest_api, value};
use crate::harness::{Blueprint, Stack, actions, blockers, text};

async fn can_log_in(stack: &Stack, role: &str, password: &str) -> bool {
    let url =
        format!("postgres://{role}:{password}@127.0.0.1:{}/postgres", stack.database.server.port());
    PgConnection::connect(&url).await.is_ok()
}

#[tokio::test]
async fn a_password_is_in_no_plan_state_operation_event_audit_log_or_dump() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    stack.connect_postgres().await;
    let (stored, supplied, role) = (unique("stored"), unique("supplied"), unique("role"));
    let secret = stack.api.secret("password", &stored).await;
    server
        .on("POST", "/a")
        .reply(Reply::status(400).body(format!("rejected {stored} and {supplied}")));
    let definition = json!({
        "variables": {"token": {"type": "string", "sensitive": true}},
        "resources": {
            "role": local("role", json!({"name": role, "login": true, "password": {"secret": "password"}})),
            "made": {"kind": "core.password"},
            "built": value("https://user:${made.value}@host"),
            "sent": item("a", json!({"one": {"secret": "password"}, "two": "${var.token}"})),
        },
        "outputs": {"url": "${built.output}", "made": "${made.value}", "echoed": "${sent.body}"},
    });
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    let variables = json!({"variables": {"token": supplied}});
    let failed =
        blueprint.try_apply(&blueprint.plan_with(variables.clone()).await).await.expect(202);
    let error =
        stack.api.child(&stack.api.ends(&failed, "failed").await, "sent").await["error"].clone();
    assert!(text(&error["message"]).contains("rejected (sensitive) and (sensitive)"), "{error}");
    blueprint.apply(&blueprint.plan_with(variables.clone()).await).await;
    assert!(can_log_in(&stack, &role, &stored).await);

    let reveal = format!("{}/outputs/made/reveal", blueprint.path);
    let made = stack
        .api
        .post_with(&reveal, &[("idempotency-key", "k")], json!({}))
        .await
        .expect(200)["value"]
        .clone();
    assert_eq!(
        blueprint.reveal("url").await["value"],
        format!("https://user:{}@host", text(&made))
    );
    assert_eq!(
        stack.api.post(&format!("{reveal}?dry_run=true"), json!({})).await.expect(200)["value"],
        json!(null)
    );
    assert_eq!(stack.api.all("/v1/audit-events?action=output.reveal").await.len(), 2);
    blueprint
        .by(&stack.caller("writer", &["blueprints:write"]).await)
        .reveal("made")
        .await
        .refused(403, "forbidden");

    let rotated = unique("rotated");
    stack.api.steer(&secret, "rotate", json!({"value": rotated})).await.expect(200);
    let plan = blueprint.plan_with(variables).await;
    assert_eq!(actions(&plan), ["update role", "update sent"]);
    blueprint.apply(&plan).await;
    assert!(can_log_in(&stack, &role, &rotated).await && !can_log_in(&stack, &role, &stored).await);

    let mut seen =
        format!("{plan}{}{}{}", blueprint.state().await, stack.dump(&[]).await, stack.server.log());
    for list in ["/v1/operations", "/v1/resources", "/v1/audit-events", "/v1/secrets"] {
        seen += &json!(stack.api.all(list).await).to_string();
    }
    for password in [&*stored, &supplied, &rotated, text(&made)] {
        let as_bytea = String::from_iter(password.bytes().map(|byte| format!("{byte:02x}")));
        assert!(!seen.contains(password) && !seen.contains(&as_bytea), "{password} is in clear");
    }
}

#[tokio::test]
async fn a_secret_is_pinned_when_stored_and_needs_its_scope() {
    let stack = Stack::start().await;
    let secret = stack.api.secret("key", "value").await;
    let yaml = "resources:\n  v:\n    kind: core.value\n    spec: {input: {secret: key}}";
    let body = json!({"name": "a", "definition": yaml});
    let refusal = stack
        .caller("weak", &["blueprints:write"])
        .await
        .post("/v1/blueprints", body.clone())
        .await;
    assert_eq!(refusal.refused(422, "validation_failed")["errors"][0]["line"], 4);
    assert_eq!(stack.count("audit_events WHERE outcome = 'denied'").await, 1);

    let scope = format!("secrets:use:{}", text(&secret["id"]));
    let stored = stack
        .caller("enough", &["blueprints:write", &scope])
        .await
        .post("/v1/blueprints", body)
        .await
        .expect(201);
    let revisions = stack.api.all(&format!("{}/revisions", text(&stored["import_path"]))).await;
    assert_eq!(revisions[0]["secrets"], json!({"key": secret["id"]}));
    stack.api.delete(text(&secret["import_path"])).await.refused(409, "in_use");
}

#[tokio::test]
async fn detaching_and_importing_is_no_way_to_read_a_secret() {
    let stack = Stack::start().await;
    stack.api.secret("key", "value-in-clear").await;
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"v": value(json!({"secret": "key"}))})).await;
    let id = blueprint.state().await["resources"]["v"]["resource_id"].clone();
    blueprint
        .apply(&blueprint.plan_with(json!({"mode": "detach", "logical_names": ["v"]})).await)
        .await;
    blueprint.revise(json!({"v": value("plain")})).await;
    let plan = blueprint
        .plan_with(json!({"mode": "import", "logical_name": "v", "resource_id": id}))
        .await;
    assert_eq!(blockers(&plan), ["would_expose_secret"]);
    assert!(!plan.to_string().contains("in-clear"));
}

#[tokio::test]
async fn a_server_that_repeats_secrets_back_does_not_make_them_public() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let (credential, key) = (unique("credential"), unique("key"));
    stack
        .api
        .connection(
            "api",
            "http",
            json!({"base_url": server.url(), "headers": {"x-key": credential}}),
        )
        .await;
    stack.api.secret("key", &key).await;
    let mut keyed = item("keyed", json!({"key": {"secret": "key"}}));
    keyed["spec"]["id_field"] = json!("key");
    let mut patched = item("patched", json!({"size": 1, "password": {"secret": "key"}}));
    patched["spec"]["update_method"] = json!("PATCH");
    let blueprint = Blueprint::applied(
        &stack.api,
        "a",
        json!({"patched": patched, "plain": item("plain", json!({}))}),
    )
    .await;

    // The server keeps the password that is no longer sent, and starts to show the caller's key.
    patched["spec"]["body"] = json!({"size": 2});
    server.edit("/plain", text(&server.objects("/plain")[0]["id"]), |object| {
        object["made_by"] = json!(credential)
    });
    blueprint.revise(json!({"patched": patched, "plain": item("plain", json!({}))})).await;
    blueprint.converge().await;
    blueprint.converge().await;
    assert_eq!(server.objects("/patched")[0]["password"], key);
    assert_eq!(
        blueprint.state().await["resources"]["plain"]["attributes"]["body"]["made_by"],
        "(sensitive)"
    );

    let other = Blueprint::new(&stack.api, "b", json!({"resources": {"keyed": keyed}})).await;
    other.apply(&other.plan().await).await;
    let dump = stack.dump(&[]).await;
    assert!(!dump.contains(&credential) && !dump.contains(&key));
}

#[tokio::test]
async fn a_password_inside_a_longer_string_is_scrubbed_from_an_error_too() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let definition = json!({
        "variables": {"password": {"type": "string", "sensitive": true}},
        "resources": {"a": item("a", json!({"dsn": "db://app:${var.password}@host"}))},
    });
    server.on("POST", "/a").reply(Reply::status(400).body("hunter2hunter2 is too weak"));
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    let plan = blueprint.plan_with(json!({"variables": {"password": "hunter2hunter2"}})).await;
    let apply = stack.api.settled(&blueprint.try_apply(&plan).await.expect(202)).await;
    assert!(
        text(&stack.api.child(&apply, "a").await["error"]["message"])
            .contains("(sensitive) is too weak")
    );
}
