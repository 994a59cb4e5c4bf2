//! Modules and forced replacement, through the API.

use serde_json::json;

use super::{fault, value};
use crate::{
    blueprints::rest_api,
    harness::{Blueprint, Stack, actions, text},
};

const ALERT: &str = "
variables: {target: , token: {sensitive: true}, paged: {type: bool}}
resources:
  alert:
    kind: http.resource
    connection: api
    spec: {path: /alerts, body: {target: '${var.target}', token: '${var.token}', key: {secret: key}}}
  page:
    kind: http.resource
    connection: api
    when: ${var.paged}
    spec: {path: /pages, body: {alert: '${alert.id}'}}
outputs: {page: '${page.id}'}
";

const SITE: &str = "
variables: {paged: {default: {a: true, b: false}}}
resources:
  site: {kind: http.resource, connection: api, spec: {path: /sites, body: {}}}
  alerts:
    module: ./lib/alert.yaml
    for_each: ${var.paged}
    inputs: {target: '${site.id}', token: {secret: token}, paged: '${each.value}'}
outputs: {pages: ['${alerts[a].page}', '${alerts[b].page}']}
";

#[tokio::test]
async fn a_module_file_gets_ids_and_secrets_as_inputs_and_its_conditions_follow_the_variables() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    stack.api.secret("token", "hush-token").await;
    stack.api.secret("key", "hush-key").await;
    let definition = json!({"source": SITE, "files": {"lib/alert.yaml": ALERT}});
    let blueprint = Blueprint::new(&stack.api, "site", definition).await;
    let plan = blueprint.converge().await;
    let made = ["alerts[a].alert", "alerts[a].page", "alerts[b].alert", "site"];
    assert_eq!(actions(&plan), made.map(|name| format!("create {name}")));
    let alert = &server.objects("/alerts")[0];
    assert_eq!(alert["target"], server.objects("/sites")[0]["id"]);
    assert_eq!((text(&alert["token"]), text(&alert["key"])), ("hush-token", "hush-key"));
    let pages = &blueprint.state().await["outputs"]["pages"];
    assert_eq!(pages, &json!([server.objects("/pages")[0]["id"], null]));
    assert!(!stack.dump(&[]).await.contains("hush-"));

    let plan = blueprint.plan_with(json!({"variables": {"paged": {"a": false, "b": true}}})).await;
    assert_eq!(actions(&plan), ["create alerts[b].page", "delete alerts[a].page"]);
    blueprint.apply(&plan).await;
    assert_eq!(server.objects("/pages").len(), 1);
}

#[tokio::test]
async fn a_fault_in_a_module_file_has_that_files_path_and_line() {
    let stack = Stack::with("api", &[]).await;
    stack.api.secret("token", "t").await;
    let definition = json!({"source": SITE, "files": {"lib/alert.yaml": ALERT}});
    let refused =
        stack.api.post("/v1/blueprints", json!({"name": "a", "definition": definition})).await;
    let problem = refused.refused(422, "validation_failed");
    let pointer = "/definition/files/lib~1alert.yaml/resources/alert/spec/body/key/secret";
    assert_eq!((text(&fault(&problem)["pointer"]), &fault(&problem)["line"]), (pointer, &json!(7)));
}

#[tokio::test]
async fn a_forced_replacement_draws_a_new_password_for_what_uses_it_and_touches_nothing_else() {
    let stack = Stack::start().await;
    let password = json!({"kind": "core.password"});
    let resources = json!({"a": password, "b": password, "copy": value("${a.value}")});
    let definition = json!({"resources": resources, "outputs": {"copy": "${copy.output}"}});
    let blueprint = Blueprint::new(&stack.api, "a", definition).await;
    blueprint.converge().await;
    let before = blueprint.reveal("copy").await.expect(200);
    let plan = blueprint.plan_with(json!({"replace": ["a"]})).await;
    assert_eq!(actions(&plan), ["replace a", "update copy"]);
    blueprint.apply(&plan).await;
    assert_ne!(blueprint.reveal("copy").await.expect(200)["value"], before["value"]);
    blueprint.assert_converged().await;

    for (request, pointer) in [
        (json!({"replace": ["a", "cop"]}), "/replace/1"),
        (json!({"replace": ["a"], "mode": "destroy"}), "/replace"),
    ] {
        let problem = blueprint.post("plans", request).await.refused(422, "validation_failed");
        assert_eq!(fault(&problem)["pointer"], pointer);
    }
}
