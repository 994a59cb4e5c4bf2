//! Reviewed work, the data sources that follow it, and the example.

use serde_json::{Value, json};

use super::{Module, address, assert_has};
use crate::{
    harness::text,
    tenancy::{Platform, pass},
};

const DATA: &str = r#"
locals {
  acme = keelson_account.acme.id
}
data "keelson_diagnostics" "it" {}
data "keelson_catalog" "it" {}
data "keelson_token_policy" "it" { account_id = local.acme }
data "keelson_review_packets" "it" { status = "executed" }
data "keelson_operator_approvals" "it" { account_id = local.acme }
data "keelson_provisioning_runs" "it" {
  account_id         = local.acme
  account_service_id = keelson_account_service.database.id
}
data "keelson_audit_events" "first" {
  account_id = local.acme
  limit      = 1
}
data "keelson_audit_events" "rest" {
  account_id = local.acme
  cursor     = data.keelson_audit_events.first.next_cursor
}"#;

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn the_example_provisions_only_after_review_and_the_data_sources_show_it() {
    let platform = Platform::start().await;
    platform.connect_postgres().await;
    let api = platform.operator().await;
    // The platform has an `acme` already.
    let example = include_str!("../../../examples/terraform/main.tf");
    let module = Module::whole(&api, &example.replace(r#"= "acme""#, r#"= "shop""#)).await;
    let output = module.apply(&[]).await;
    let activation = module.state()["activation_packet"].clone();
    let ids = ["review_packet_id", "request_id", "audit_event_id"].map(|id| text(&activation[id]));
    let advice = format!("keelson review {}", ids[0]);
    assert_has(&output, &["waits for review", &advice, ids[1], ids[2]]);
    assert_eq!(platform.count("provisioning_runs").await, 0);
    module.assert_settled(&[]).await;

    pass(&platform.reviewer, &activation).await;
    module.write("data.tf", DATA);
    assert_has(&module.apply(&[]).await, &["0 added, 0 changed, 0 destroyed"]);
    let state = module.state();
    let first = |name: &str| &state[name]["items"][0];
    assert_eq!(state["account_service"]["status"], "active");
    assert_eq!(state["activation_packet"]["status"], "completed");
    assert_eq!(state["diagnostics"]["actor"]["id"], api.token_id);
    assert_eq!(state["token_policy"]["account_requires_review"], false);
    assert_eq!(state["entitlements"]["limits"]["memberships"]["used"], 1);
    let is_site = |one: &&Value| one["name"] == "site";
    let site = state["catalog"]["items"].as_array().unwrap().iter().find(is_site).unwrap();
    assert_eq!(site["plans"][1]["limits"], json!({"memberships": 6}));
    assert_eq!(first("review_packets")["id"], ids[0]);
    let reviewer = &first("operator_approvals")["operator_evidence"]["reviewer"];
    assert_eq!(reviewer["id"], platform.reviewer.token_id);
    assert_eq!(first("provisioning_runs")["status"], "succeeded");
    let audit = format!("/v1/audit-events?account_id={}", text(&activation["account_id"]));
    assert_eq!(first("audit_events")["id"], api.all(&audit).await[1]["id"]);

    // A destroy never takes a tenant's data with it.
    let output = module.refused(&["destroy", "-auto-approve"]).await;
    assert_has(&output, &["It is completed", "An operator removes it with a provisioning run"]);
    assert_eq!(api.get(&address(&state["account_service"], "")).await["status"], "active");
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_token_is_edited_until_it_is_executed_and_then_replaced() {
    let platform = Platform::start().await;
    let token = r#"
        variable "scope" { default = "queues:read" }
        resource "keelson_service_token" "it" {
          name   = "ci"
          scopes = [var.scope]
        }"#;
    let module = Module::new(&platform.tenant, token).await;
    module.apply(&[]).await;
    let wider = ["-var=scope=queues:write"];
    assert_eq!(module.plan(&wider).await, ["update service_token"]);

    let first = module.state()["service_token"].clone();
    pass(&platform.reviewer, &first).await;
    platform.tenant.post(&address(&first, "/collect"), json!({})).await.expect(200);
    module.assert_settled(&[]).await;
    assert_eq!(module.plan(&wider).await, ["replace service_token"]);
    module.ok(&["apply", "plan"]).await;
    assert_eq!(platform.tenant.refresh(&first).await["status"], "revoked");
    assert_eq!(module.state()["service_token"]["status"], "draft");
}
