//! Real providers beside the rest of the blueprint language.

use std::fs;

use keelson_testkit::unique;
use serde_json::json;
use tempfile::TempDir;

use super::{
    assert_has, connect, connect_real, failure, real_mirror, real_source, resource, with_mirror,
};
use crate::{
    harness::{Blueprint, Stack, actions, text},
    live::Live,
    tenancy::{pass, requirements},
};

async fn with_providers(providers: &[&str]) -> Stack {
    let stack = with_mirror(&real_mirror()).await;
    for provider in providers {
        connect_real(&stack, provider, json!({})).await;
    }
    stack
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn the_example_applies_and_its_secrets_stay_hidden() {
    let stack = with_providers(&["random", "tls"]).await;
    stack.connect_postgres().await;
    let file = include_str!("../../../examples/plugins.yaml").replace("app_", &unique("app"));
    let blueprint = Blueprint::new(&stack.api, "example", file).await;
    blueprint.converge().await;
    let outputs = blueprint.state().await["outputs"].take();
    assert_has(text(&outputs["certificate"]), &["BEGIN CERTIFICATE"]);
    assert_has(text(&outputs["fingerprint"]), &["SHA256:"]);
    let password = blueprint.reveal("password").await.expect(200);
    assert_eq!((text(&password["value"]).len(), text(&outputs["password"])), (24, "(sensitive)"));
    assert!(!stack.dump(&[]).await.contains(text(&password["value"])));
    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_data_source_is_read_while_planning_unless_it_waits_for_a_change() {
    let (stack, folder) = (with_providers(&["local"]).await, TempDir::new().unwrap());
    let path = |name: &str| folder.path().join(name);
    let file =
        |name, content| resource("local_file", json!({"filename": path(name), "content": content}));
    let resources = json!({
        "source": resource("data.local_file", json!({"filename": path("source")})),
        "copy": file("copy", "${source.content}"),
        "again": resource("data.local_file", json!({"filename": "${copy.filename}"})),
        "last": file("last", "${again.content}"),
    });
    let blueprint = Blueprint::new(&stack.api, "files", json!({"resources": resources})).await;
    assert_has(failure(&blueprint.plan().await), &["/resources/source", "no such file"]);

    fs::write(path("source"), "first words").unwrap();
    assert_has(&blueprint.converge().await.to_string(), &["first words", "(known after apply)"]);
    fs::write(path("source"), "second words").unwrap();
    let plan = blueprint.converge().await;
    assert_eq!(actions(&plan), ["replace copy", "replace last", "update again"]);
    assert_eq!(fs::read_to_string(path("last")).unwrap(), "second words");
    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
    assert!(path("source").exists() && !path("copy").exists());
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn an_ignored_field_changes_nothing_until_the_resource_is_replaced() {
    let stack = with_providers(&["random"]).await;
    let pet = |prefix: &str, length: u8| {
        let mut pet = resource("random_pet", json!({"prefix": prefix, "length": length}));
        pet["ignore_changes"] = json!(["prefix"]);
        json!({"pet": pet})
    };
    let blueprint = Blueprint::applied(&stack.api, "pets", pet("old", 1)).await;
    blueprint.revise(pet("new", 1)).await;
    blueprint.assert_converged().await;
    blueprint.revise(pet("new", 2)).await;
    assert_eq!(actions(&blueprint.converge().await), ["replace pet"]);
    assert_has(text(&blueprint.state().await["resources"]["pet"]["external_id"]), &["new-"]);
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn what_a_provider_makes_of_a_secret_in_a_plain_field_is_hidden_and_so_is_its_complaint() {
    let stack = with_providers(&["random", "tls"]).await;
    stack.api.secret("word", "hunter2hunter2").await;
    let pet = resource("random_pet", json!({"prefix": {"secret": "word"}}));
    let blueprint = Blueprint::applied(&stack.api, "pets", json!({"pet": pet})).await;
    let key = resource("tls_private_key", json!({"algorithm": {"secret": "word"}}));
    blueprint.revise(json!({"pet": pet, "key": key})).await;
    assert_has(failure(&blueprint.plan().await), &["/key/spec/algorithm", "(sensitive)", "ECDSA"]);
    assert!(!stack.dump(&[]).await.contains("hunter2") && !stack.server.log().contains("hunter2"));
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_data_source_that_nobody_has_reviewed_is_not_read_by_a_plan() {
    let (stack, folder) = (with_providers(&["local"]).await, TempDir::new().unwrap());
    let trace = folder.path().join("ran");
    let touch = resource("data.local_command", json!({"command": "touch", "arguments": [trace]}));
    let definition = json!({"resources": {"touch": touch}});
    let agents = Blueprint::new(&stack.preparer().await, "agents", definition).await;
    for blueprint in [&agents, &agents.by(&stack.api)] {
        assert_eq!(actions(&blueprint.plan().await).len(), 1);
        assert!(!trace.exists());
    }

    let held = agents.try_apply(&agents.plan().await).await.expect(201);
    pass(&stack.api, &held).await;
    assert!(trace.exists());
    agents.assert_converged().await;
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_successor_that_overwrites_its_twin_is_not_deleted_with_it() {
    let (stack, folder) = (with_providers(&["local"]).await, TempDir::new().unwrap());
    let file = |name: &str| {
        let spec = json!({"filename": folder.path().join(name), "content": "kept"});
        let mut file = resource("local_file", spec);
        file["create_before_destroy"] = true.into();
        json!({"file": file})
    };
    let exist = || ["old", "new"].map(|name| folder.path().join(name).exists());
    let blueprint = Blueprint::applied(&stack.api, "a", file("old")).await;
    blueprint.apply(&blueprint.plan_with(json!({"replace": ["file"]})).await).await;
    assert_eq!(exist(), [true, false]);
    // Its ID is a hash of the content, and so stays the same.
    blueprint.revise(file("new")).await;
    blueprint.converge().await;
    assert_eq!(exist(), [false, true]);
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_detached_password_moves_whole_to_another_connection() {
    let stack = with_providers(&["random"]).await;
    connect(&stack, "other", json!({"source": real_source("random")})).await;
    let mut password = resource("random_password", json!({"length": 20}));
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"key": password})).await;
    let id = stack.api.all("/v1/resources").await[0]["id"].clone();
    blueprint
        .apply(&blueprint.plan_with(json!({"mode": "detach", "logical_names": ["key"]})).await)
        .await;
    password["connection"] = "other".into();
    blueprint.revise(json!({"key": password})).await;
    let import = json!({"mode": "import", "logical_name": "key", "resource_id": id});
    blueprint.apply(&blueprint.plan_with(import).await).await;
    blueprint.assert_converged().await;

    password["ignore_changes"] = json!(["lenght"]);
    blueprint.revise(json!({"key": password})).await;
    assert_has(failure(&blueprint.plan().await), &["did you mean `length`"]);
    assert_has(&stack.api.command("kinds terraform.random_pet", 0).await, &["separator"]);
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_reviewed_live_apply_replaces_what_its_packet_said_a_plugin_might() {
    let stack = with_providers(&["random"]).await;
    let pet = |length: u32| json!({"pet": resource("random_pet", json!({"length": length}))});
    let live = Live::start(&stack.api, "a", pet(2)).await;
    stack.execute("UPDATE accounts SET require_review = true").await;
    let (held, reviewer) = (live.replace(pet(3)).await.expect(202), stack.operator().await);
    assert_eq!(
        requirements(&reviewer, &held).await["details"]["may_delete_or_replace"],
        json!(["pet"])
    );
    pass(&reviewer, &held).await;
    live.lane("pet", |lane| lane["up"] == true).await;
    assert_eq!(stack.count("resources WHERE external_id LIKE '%-%-%'").await, 1);
}
