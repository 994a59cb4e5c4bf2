//! Real providers beside the rest of the blueprint language.

use std::fs;

use keelson_testkit::unique;
use serde_json::json;
use tempfile::TempDir;

use super::{assert_has, connect_real, failure, real_mirror, resource, with_mirror};
use crate::harness::{Blueprint, Stack, actions, text};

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
