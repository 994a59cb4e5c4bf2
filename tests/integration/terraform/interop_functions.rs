//! `keelson_function`, which needs an active subscription.

use serde_json::json;

use super::{Module, SECOND, assert_has};
use crate::{
    harness::{Stack, text},
    hosted::functions::subscribe,
};

const FUNCTION: &str = r#"
variable "second" {
  type    = bool
  default = false
}

resource "keelson_function" "it" {
  name        = "edition"
  source      = file("index.js")
  memory_mb   = var.second ? 32 : null
  event_types = var.second ? null : ["secret.create", "operation.failed"]
  description = var.second ? "Says its edition" : null
}"#;
const FIRST_SOURCE: &str = "export default () => 1";
const SECOND_SOURCE: &str = "\u{feff}exports.handler = () =>\r\n  2;\r\n";

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_function_is_created_updated_imported_and_destroyed() {
    let stack = Stack::start().await;
    subscribe(&stack).await;
    let (api, module) = (&stack.api, Module::new(&stack.api, FUNCTION).await);
    module.write("index.js", "export default (");
    assert_has(&module.refused(&["plan"]).await, &["line 1"]);

    module.write("index.js", FIRST_SOURCE);
    module.apply(&[]).await;
    module.assert_settled(&[]).await;
    let function = module.state().remove("function").unwrap();
    let answer =
        async || api.steer(&function, "invocations?wait=60", json!({})).await["output"].clone();
    assert_eq!(answer().await, 1);

    module.write("index.js", SECOND_SOURCE);
    module.apply(&[SECOND]).await;
    assert_eq!((answer().await, stack.count("function_triggers").await), (json!(2), 0));

    let adopter = Module::new(api, FUNCTION).await;
    adopter.write("index.js", SECOND_SOURCE);
    adopter.ok(&["import", SECOND, "keelson_function.it", text(&function["id"])]).await;
    adopter.assert_settled(&[SECOND]).await;
    api.steer(&function, "rollback", json!({})).await.expect(200);
    assert_eq!(adopter.plan(&[SECOND]).await, ["update function"]);
    adopter.apply(&["-destroy", SECOND]).await;
    assert_eq!(stack.count("functions").await, 0);
}
