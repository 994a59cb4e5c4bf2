//! A client that a stock generator makes from the OpenAPI document.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::{
    harness::guide,
    hosted::qr::{MENU, Shop},
};

/// The manual's example in `language`.
fn documented(language: &str) -> String {
    guide::blocks_of(include_str!("../../docs/api.md"), "Generated clients", language).remove(0)
}

/// Returns what `command` printed.
async fn run(command: &mut Command) -> String {
    let output = command.output().await.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    printed
}

#[tokio::test]
#[ignore = "needs openapi-python-client"]
async fn a_generated_client_has_every_route_and_submits_an_operation_and_waits_for_it() {
    let (stack, folder) = (Shop::start().await, TempDir::new().unwrap());
    stack.publish(json!({"destination": MENU})).await;
    let document = stack.api.get("/v1/openapi.json").await.text;
    fs::write(folder.path().join("openapi.json"), document).unwrap();
    fs::write(folder.path().join("config.yaml"), documented("yaml")).unwrap();
    let mut generate = Command::new("openapi-python-client");
    generate.args(["generate", "--path", "openapi.json", "--meta", "none", "--fail-on-warning"]);
    generate.args(["--config", "config.yaml", "--output-path", "keelson_client"]);
    run(generate.current_dir(&folder)).await;

    let python = async |arguments: &[&str]| {
        let mut python = Command::new("python3");
        python.args(arguments).current_dir(&folder).env("PYTHONPATH", folder.path());
        python.envs([("KEELSON_URL", &stack.api.url), ("KEELSON_TOKEN", &stack.api.token)]);
        run(python.env("no_proxy", "*")).await
    };
    python(&[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integration/generated_client.py")]).await;
    assert_eq!(stack.count("operations WHERE kind = 'group' AND status = 'succeeded'").await, 1);

    assert_eq!(python(&["-c", &documented("python")]).await, "{'n': 1}\n");
}
