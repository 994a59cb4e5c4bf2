//! `keelson functions`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{PRICE, subscribed};

#[tokio::test]
async fn a_file_is_deployed_invoked_broken_and_rolled_back() {
    let ((stack, _), folder) = (subscribed().await, TempDir::new().unwrap());
    let file = folder.path().join("price.mjs");
    let says = async |line: &str, code: i32, parts: &[&str]| {
        let said = stack.api.command(&format!("functions {line}"), code).await;
        parts.iter().for_each(|part| assert!(said.contains(part), "no `{part}` in:\n{said}"));
        said
    };
    let (deploy, order) = (
        format!("deploy {}", file.display()),
        r#"invoke price --event {"items":[{"sku":"tea","quantity":3}]}"#,
    );

    fs::write(&file, PRICE).unwrap();
    says(&format!("{deploy} --on operation.failed"), 0, &["price (fn_", "is at version 1."]).await;
    says(order, 0, &[r#"{"cents":1350}"#, "3 of tea"]).await;

    fs::write(&file, "export default () => {\n  return 1 +;\n}").unwrap();
    says(&deploy, 1, &["price.mjs:2:", "return 1 +;"]).await;
    fs::write(&file, "export default () => {\n  console.warn('\\x1b[2J');\n  null.x;\n}").unwrap();
    says(&deploy, 0, &["is at version 2."]).await;
    says(order, 1, &["failed", r"\u{1b}[2J", "TypeError: ", "function.js:3:"]).await;

    says("rollback price", 0, &["is at version 1."]).await;
    assert_eq!(says("source price", 0, &[]).await, PRICE);
    says("logs price", 0, &["3 of tea", "TypeError: "]).await;
    says("versions price", 0, &["tester"]).await;
    says("list", 0, &["price", "operation.failed"]).await;
    let failed = says("invocations price --status failed --json", 0, &[]).await;
    let failed: Value = serde_json::from_str(&failed).unwrap();
    assert_eq!(failed["items"].as_array().unwrap().len(), 1);
    says("delete price", 0, &["Removed fn_"]).await;
    says("show price", 1, &["has no function `price`"]).await;
}
