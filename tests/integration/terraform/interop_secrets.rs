//! Where secrets go, and where they do not.

use keelson_testkit::RecordingServer;
use serde_json::json;

use super::{EVERYTHING, Module, SECOND, assert_has};
use crate::{
    harness::{Stack, text},
    tenancy::with_catalog,
};

const WRITE_ONLY: &str = r#"
variable "password" {
  ephemeral = true
  default   = "unstored-1"
}
variable "edition" { default = 1 }
resource "keelson_secret" "it" {
  name             = "password"
  value_wo         = var.password
  value_wo_version = var.edition
}"#;

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn secrets_are_in_no_output_and_no_log() {
    let (stack, _catalog) = with_catalog("api", &[]).await;
    let api = stack.operator().await;
    let module = Module::new(&api, EVERYTHING).await;
    let mut shown = module.apply(&[SECOND]).await + &module.ok(&["show"]).await;
    shown += &module.apply(&["-destroy", "-target=keelson_connection.it", SECOND]).await;
    let (state, log) = (module.state(), module.read("log"));
    assert_has(&shown, &["(sensitive value)"]);
    assert_has(&log, &["create keelson_secret", text(&state["secret"]["request_id"])]);

    let made = ["access_key", "webhook_endpoint"].map(|name| text(&state[name]["secret"]));
    for secret in [made[0], made[1], &api.token, "hush-"] {
        assert!(!shown.contains(secret), "{secret} is shown");
        assert!(
            !log.contains(secret) && !stack.server.log().contains(secret),
            "{secret} is logged"
        );
    }
    assert!(!module.read("terraform.tfstate").contains(&api.token));

    module.write("leak.tf", r#"output "leak" { value = keelson_webhook_endpoint.it.secret }"#);
    assert_has(&module.refused(&["plan", SECOND]).await, &["Output refers to sensitive values"]);
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_write_only_value_reaches_the_server_and_not_the_state() {
    let stack = Stack::start().await;
    let server = RecordingServer::start().await;
    let module = Module::new(&stack.api, WRITE_ONLY).await;
    module.apply(&[]).await;
    // In a file, since OpenTofu logs its own arguments.
    module.write("terraform.tfvars", r#"password = "unstored-2""#);
    module.assert_settled(&[]).await;
    module.apply(&["-var=edition=2"]).await;
    assert!(!(module.read("terraform.tfstate") + &module.read("log")).contains("unstored-"));

    let input = json!({"url": server.url(), "headers": {"x-key": {"secret": "password"}}});
    stack.api.run(json!({"kind": "http", "input": input, "retry": {"max_attempts": 1}})).await;
    assert_eq!(server.requests()[0].headers["x-key"], "unstored-2");
}
