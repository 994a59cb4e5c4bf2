//! Who may choose a plugin, where it comes from, and what it is given.

use std::fs;

use keelson_testkit::TestRegistry;
use reqwest::Method;
use serde_json::json;

use super::{
    acme::{Acme, SOURCE},
    assert_has, connect, failure, resource, with_mirror,
};
use crate::harness::{Api, Blueprint, Reply, Stack, text};

async fn plugin_kinds(api: &Api) -> Vec<serde_json::Value> {
    let mut kinds = api.all("/v1/resource-kinds?limit=2").await;
    kinds.retain(|kind| text(&kind["name"]).starts_with("terraform."));
    kinds
}

async fn blueprint(stack: &Stack) -> Blueprint {
    let resources = json!({"a": resource("acme_thing", json!({}))});
    Blueprint::new(&stack.api, "a", json!({"resources": resources})).await
}

#[tokio::test]
async fn only_an_operator_chooses_a_plugin_and_only_its_account_sees_its_kinds() {
    let acme = Acme::start();
    let stack = with_mirror(&acme.install(1, &acme.script(1))).await;
    let config = json!({"source": SOURCE, "config": {"key": "hunter2"}});
    let body = json!({"name": "acme", "type": "terraform", "config": config});
    assert_eq!(stack.api.post("/v1/connections", body).await.status, 403);

    let connection = connect(&stack, "acme", config.clone()).await;
    assert_eq!(connection["config"], json!({"source": SOURCE, "config": {"key": "(sensitive)"}}));
    assert_has(text(&connection["plugin"]["checksums"][0]), &["h1:"]);
    let path = text(&connection["import_path"]);
    let update = stack.api.request(Method::PUT, path).header("if-match", "*");
    assert_eq!(Reply::to(update.json(&json!({"config": config}))).await.status, 403);
    assert_has(&stack.api.command("connections show acme", 0).await, &["acme/acme 1.0.0"]);

    let kinds = plugin_kinds(&stack.api).await;
    assert_eq!((kinds.len(), &kinds[0]["name"]), (1, &json!("terraform.acme_thing")));
    assert_eq!(kinds[0]["schema"]["properties"]["size"]["type"], "string");
    assert_eq!(kinds[0]["attributes"][3]["sensitive"], true);
    assert!(plugin_kinds(&stack.tenant("other").await.1).await.is_empty());

    stack.api.delete(path).await.expect(204);
    assert!(plugin_kinds(&stack.api).await.is_empty());
}

#[tokio::test]
async fn a_plugin_inherits_no_variable() {
    let acme = Acme::start();
    let stack = with_mirror(&acme.install(1, &acme.script(1))).await;
    connect(&stack, "acme", json!({"source": SOURCE})).await;
    let variables = fs::read_to_string(acme.path("env")).unwrap();
    assert_has(&variables, &["PLUGIN_PROTOCOL_VERSIONS=5,6", "TF_PLUGIN_MAGIC_COOKIE="]);
    let shells_own = ["PWD=", "OLDPWD=", "SHLVL=", "_="];
    let given = ["TF_", "PLUGIN_", "PATH=/usr/local/bin:", "HOME=", "TMPDIR="];
    for line in variables.lines() {
        assert!(given.iter().chain(&shells_own).any(|start| line.starts_with(start)), "{line}");
    }
}

#[tokio::test]
async fn a_plugin_that_is_missing_or_broken_says_so_and_a_plan_finds_it_once_it_is_there() {
    let acme = Acme::start();
    let stack = with_mirror(&acme.install(1, "#!/bin/sh\necho 'panic: oh no' >&2\nexit 2\n")).await;
    let broken = connect(&stack, "broken", json!({"source": SOURCE})).await;
    assert_has(text(&broken["plugin"]["error"]), &["did not start", "panic: oh no"]);
    acme.install(1, "#!/bin/sh\necho '1|4|unix|/nowhere|netrpc|'\n");
    let old = connect(&stack, "old", json!({"source": SOURCE})).await;
    assert_has(text(&old["plugin"]["error"]), &["protocol 5 or 6"]);

    let missing = connect(&stack, "acme", json!({"source": SOURCE, "version": ">= 2"})).await;
    assert_has(text(&missing["plugin"]["error"]), &[">= 2"]);
    let blueprint = blueprint(&stack).await;
    assert_eq!(blueprint.plan().await["error"]["code"], "plugin_not_found");
    acme.install(2, &acme.script(2));
    blueprint.converge().await;

    let typo = connect(&stack, "typo", json!({"source": SOURCE, "config": {"kee": "k"}})).await;
    assert_has(text(&typo["plugin"]["error"]), &["did you mean `key`"]);
}

#[tokio::test]
async fn a_download_is_pinned_and_another_worker_refuses_a_package_that_has_changed() {
    let (acme, registry) = (Acme::start(), TestRegistry::start().await);
    registry.publish("acme/acme", "1.0.0", acme.script(1).as_bytes());
    let stack = Stack::with("api", &[]).await;
    let _scheduler = stack.spawn("scheduler", &[]).await;
    let worker = async |cache: &str| {
        let cache = acme.path(cache);
        stack.spawn("worker", &[("KEELSON_PLUGIN_CACHE_DIR", cache.to_str().unwrap())]).await
    };
    let mut first = worker("first").await;
    let connection = connect(&stack, "acme", json!({"source": registry.source("acme/acme")})).await;
    assert_has(&connection["plugin"]["checksums"].to_string(), &["h1:", "zh:"]);
    let blueprint = blueprint(&stack).await;
    blueprint.converge().await;
    first.kill().await;

    registry.publish("acme/acme", "2.0.0", acme.script(2).as_bytes());
    registry.publish("acme/acme", "1.0.0", (acme.script(1) + "# changed\n").as_bytes());
    let _second = worker("second").await;
    let plan = blueprint.plan().await;
    assert_has(failure(&plan), &["1.0.0", "not the package that was pinned"]);
    assert_eq!(plan["error"]["code"], "checksum_mismatch");

    registry.publish("acme/acme", "1.0.0", acme.script(1).as_bytes());
    blueprint.assert_converged().await;
}
