//! Every resource type, from its creation to its end.

use std::collections::BTreeMap;

use reqwest::Method;
use serde_json::{Value, json};

use super::{EVERYTHING, Module, SECOND, address, assert_has};
use crate::{
    harness::{Api, Reply, text},
    tenancy::with_catalog,
};

/// Nothing in these can change in place.
const REPLACED: [&str; 3] = ["access_key", "activation_packet", "billing_export_request"];

/// These need an active subscription, and have tests of their own.
const HOSTED: &[&str] = &[
    "keelson_qr_",
    "keelson_function",
    "keelson_bucket",
    "keelson_site",
    "keelson_deployment",
    "keelson_domain",
];

/// Checks that the server has each argument as the state does.
async fn assert_stored(api: &Api, state: &BTreeMap<String, Value>, schemas: &Value) {
    let plain = |value: &Value| match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::String(text) => match text.parse::<jiff::Timestamp>() {
            Ok(instant) => json!(instant),
            Err(_) => serde_json::from_str(text).unwrap_or_else(|_| value.clone()),
        },
        Value::Array(words) => {
            let words: std::collections::BTreeSet<_> = words.iter().map(text).collect();
            if words.is_empty() { Value::Null } else { json!(words) }
        }
        _ if *value == json!({}) => Value::Null,
        _ => value.clone(),
    };
    for (name, resource) in state {
        let mut stored = api.get(&address(resource, "")).await.expect(200);
        if let Some(revision) = stored["definition_revision_id"].as_str() {
            let revision = api.get(&address(resource, &format!("/revisions/{revision}"))).await;
            stored["definition"] = revision["definition"].clone();
        }
        let attributes = &schemas[format!("keelson_{name}")]["block"]["attributes"];
        for (key, attribute) in attributes.as_object().unwrap() {
            let is_argument = attribute["required"] == true || attribute["optional"] == true;
            if is_argument && attribute["sensitive"] != true {
                let found = stored.get(key).unwrap_or(&stored["target"][key]);
                let found = if found == "" { &Value::Null } else { found };
                assert_eq!(plain(found), plain(&resource[key]), "{name}.{key}");
            }
        }
    }
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn every_type_is_created_updated_imported_and_destroyed() {
    let (stack, _catalog) = with_catalog("api", &[]).await;
    let api = stack.operator().await;
    let module = Module::new(&api, EVERYTHING).await;
    let schemas = module.ok(&["providers", "schema", "-json"]).await;
    let schemas: Value = serde_json::from_str(&schemas).unwrap();
    let schemas = &schemas["provider_schemas"]["keelson.internal/keelson/keelson"];
    let schemas = &schemas["resource_schemas"];

    module.apply(&[]).await;
    module.assert_settled(&[]).await;
    let first = module.state();
    let types = schemas.as_object().unwrap().keys();
    let types = types.filter(|name| !HOSTED.iter().any(|prefix| name.starts_with(prefix)));
    assert_eq!(first.len(), types.count(), "everything.tf lacks a type");
    for (name, resource) in &first {
        let audit = format!("/v1/audit-events?account_id={}", text(&resource["account_id"]));
        let events = api.all(&audit).await;
        let event = events.iter().find(|event| event["id"] == resource["audit_event_id"]);
        assert_eq!(event.expect(name)["request_id"], resource["request_id"]);
    }

    module.apply(&[SECOND]).await;
    module.assert_settled(&[SECOND]).await;
    let second = module.state();
    assert_stored(&api, &second, schemas).await;
    for (name, resource) in &second {
        assert_eq!(
            resource["id"] != first[name]["id"],
            REPLACED.contains(&name.as_str()),
            "{name}"
        );
        assert_ne!(resource["audit_event_id"], first[name]["audit_event_id"], "{name}");
    }
    assert_eq!(second["membership"]["service_scope"], Value::Null);
    assert_eq!(second["queue"]["rate_per_second"], 0.1);

    let adopter = Module::new(&api, EVERYTHING).await;
    let import = |(name, resource): (&String, &Value)| {
        let abroad = resource["account_id"] == second["account"]["id"] && name != "account";
        let account = resource["account_id"].as_str().filter(|_| abroad);
        let ids = [account, resource["account_service_id"].as_str(), resource["id"].as_str()];
        let id = ids.into_iter().flatten().collect::<Vec<_>>().join("/");
        format!("import {{\n  to = keelson_{name}.it\n  id = \"{id}\"\n}}\n")
    };
    adopter.write("imports.tf", &second.iter().map(import).collect::<String>());
    let mut changes = adopter.plan(&[SECOND]).await;
    changes.retain(|change| !change.starts_with("import "));
    // These hold what the server never returns.
    assert_eq!(changes, ["update connection", "update schedule", "update secret"]);
    adopter.ok(&["apply", "plan"]).await;
    adopter.assert_settled(&[SECOND]).await;
    let ids =
        |state: &BTreeMap<_, Value>| Vec::from_iter(state.values().map(|one| one["id"].clone()));
    assert_eq!(ids(&adopter.state()), ids(&second));

    let output = adopter.apply(&["-destroy", SECOND]).await;
    assert_has(&output, &["has left the state, but not Keelson"]);
    assert!(adopter.state().is_empty());
    for (name, resource) in first.iter().chain(&second).filter(|(name, _)| *name != "account") {
        let now = api.get(&address(resource, "")).await;
        let ended = matches!(now["status"].as_str(), Some("revoked" | "removed" | "closed"));
        assert!(now.status == 404 || ended, "{name}: {}", now.text);
    }
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn what_is_changed_or_deleted_outside_is_planned_again() {
    let (stack, _catalog) = with_catalog("api", &[]).await;
    let api = stack.operator().await;
    let module = Module::new(&api, EVERYTHING).await;
    module.apply(&[]).await;
    let state = module.state();

    for (method, name, below, body) in [
        (Method::PUT, "membership", "", json!({"role": "operator"})),
        (Method::PUT, "webhook_endpoint", "", json!({"description": ""})),
        (Method::POST, "secret", "/rotate", json!({"value": "another"})),
        (Method::POST, "blueprint", "/revisions", json!({"definition": {"resources": {}}})),
        (Method::POST, "queue", "/pause", json!({})),
    ] {
        let request = api.request(method, &address(&state[name], below)).header("if-match", "*");
        let reply = Reply::to(request.json(&body)).await;
        assert!(reply.status < 300, "{}", reply.text);
    }
    let drifted = ["blueprint", "membership", "secret", "webhook_endpoint"];
    assert_eq!(module.plan(&[]).await, drifted.map(|name| format!("update {name}")));
    module.ok(&["apply", "plan"]).await;
    assert_eq!(api.get(&address(&state["membership"], "")).await["role"], "viewer");
    assert_eq!(api.get(&address(&state["queue"], "")).await["paused"], true);

    // In the reverse order of their names, the secret would go before what cites it.
    for (name, resource) in state.iter().filter(|(name, _)| *name != "secret").rev() {
        let reply = match name.as_str() {
            "account" => continue,
            "invite" | "service_token" => api.post(&address(resource, "/revoke"), json!({})).await,
            "support_case" => api.post(&address(resource, "/close"), json!({})).await,
            "activation_packet" | "billing_export_request" => {
                api.post(&address(resource, "/withdraw"), json!({})).await
            }
            _ => api.delete(&address(resource, "")).await,
        };
        assert!(reply.status < 300, "{name}: {}", reply.text);
    }
    api.delete(&address(&state["secret"], "")).await.expect(204);
    let deleted = state.keys().filter(|name| !["account", "support_case"].contains(&name.as_str()));
    let mut expected: Vec<_> = deleted.map(|name| format!("create {name}")).collect();
    // A closed case is not gone, but it follows its subscription.
    expected.push("replace support_case".into());
    assert_eq!(module.plan(&[]).await, expected);
    module.ok(&["apply", "plan"]).await;
    module.assert_settled(&[]).await;
}
