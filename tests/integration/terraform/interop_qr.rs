//! The QR service's types, which need an active subscription and a reviewer.

use serde_json::Value;

use super::{Module, SECOND, assert_has};
use crate::{
    harness::text,
    hosted::qr::{DINNER, MENU, Shop},
    tenancy::pass,
};

const RESOURCES: &str = r##"
variable "second" {
  type    = bool
  default = false
}

resource "keelson_qr_workspace" "it" {
  name        = var.second ? "bistro" : "cafe"
  description = var.second ? null : "Tables"
}

resource "keelson_qr_campaign" "it" {
  workspace_id = keelson_qr_workspace.it.id
  name         = var.second ? "summer" : "spring"
}

resource "keelson_qr_code" "it" {
  workspace_id = keelson_qr_workspace.it.id
  campaign_id  = keelson_qr_campaign.it.id
  slug         = "Menu"
  aliases      = ["speisekarte", "carte"]
  destination  = "https://example.com/menu"
  label        = var.second ? "Menu" : null
  foreground   = var.second ? "#1a237e" : null

  lifecycle {
    ignore_changes = [destination]
  }
}

resource "keelson_qr_mutation_request" "it" {
  count        = var.second ? 1 : 0
  workspace_id = keelson_qr_workspace.it.id
  code_id      = keelson_qr_code.it.id
  destination  = "https://example.com/dinner"
}
"##;

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_code_is_created_updated_while_live_imported_moved_and_destroyed() {
    let shop = Shop::start().await;
    let module = Module::new(&shop.api, RESOURCES).await;
    assert_has(&module.apply(&[]).await, &["This keelson_qr_code waits for review"]);
    let first = module.state();
    assert_eq!(shop.scan("menu").await, None);
    pass(&shop.reviewer, &first["qr_code"]).await;
    module.assert_settled(&[]).await;

    let output = module.apply(&[SECOND]).await;
    assert_has(&output, &["1 added, 3 changed, 0 destroyed"]);
    assert!(!output.contains("keelson_qr_code waits"), "{output}");
    module.assert_settled(&[SECOND]).await;
    let second = module.state();
    assert_eq!(shop.api.refresh(&second["qr_code"]).await["style"]["foreground"], "#1a237e");
    assert_eq!(shop.scan("carte").await.unwrap(), MENU);

    let adopter = Module::new(&shop.api, RESOURCES).await;
    let import = |(name, resource): (&String, &Value)| {
        let parent = resource["workspace_id"].as_str().map_or(String::new(), |id| format!("{id}/"));
        let index = if name == "qr_mutation_request" { "[0]" } else { "" };
        let id = text(&resource["id"]);
        format!("import {{\n  to = keelson_{name}.it{index}\n  id = \"{parent}{id}\"\n}}\n")
    };
    adopter.write("imports.tf", &second.iter().map(import).collect::<String>());
    assert_has(&adopter.apply(&[SECOND]).await, &["4 imported, 0 added, 0 changed"]);

    pass(&shop.reviewer, &second["qr_mutation_request"]).await;
    assert_eq!(shop.scan("menu").await.unwrap(), DINNER);
    adopter.assert_settled(&[SECOND]).await;
    adopter.apply(&["-destroy", SECOND]).await;
    assert_eq!((shop.scan("menu").await, shop.count("qr_workspaces").await), (None, 1));
}
