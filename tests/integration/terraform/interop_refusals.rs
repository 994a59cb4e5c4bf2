//! What a user is told when something goes wrong, and what is left behind.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

use super::{Module, address, assert_has};
use crate::harness::{Stack, text};

const QUEUE: &str = r#"
variable "concurrency" { default = 1 }
resource "keelson_queue" "it" {
  name        = "reports"
  concurrency = var.concurrency
}"#;

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_refusal_fails_the_plan_with_its_remediation_and_its_ids() {
    let stack = Stack::with("api", &[]).await;
    let reader = stack.caller("reader", &["queues:read"]).await;
    let problem = reader.post("/v1/queues", json!({"name": "reports"})).await.expect(403);

    let module = Module::new(&reader, QUEUE).await;
    let output = module.refused(&["plan"]).await;
    let event = stack.api.all("/v1/audit-events").await.pop().unwrap();
    assert_eq!(event["outcome"], "denied");
    assert_ne!(event["request_id"], problem["request_id"]);
    let request = format!("Request ID: {}", text(&event["request_id"]));
    let audit = format!("Audit event ID: {}", text(&event["id"]));
    let (message, remediation) = (text(&problem["message"]), text(&problem["remediation"]));
    assert_has(&output, &["Cannot create keelson_queue", message, remediation, &request, &audit]);

    module.write("provider.tf", r#"provider "keelson" { dry_run = false }"#);
    assert_eq!(module.plan(&[]).await, ["create queue"]);
    assert_has(&module.refused(&["apply", "plan"]).await, &[remediation, "Request ID: req_"]);
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_plan_points_at_faults_and_changes_nothing() {
    let stack = Stack::with("api", &[]).await;
    let module = Module::new(&stack.api, QUEUE).await;
    let output = module.refused(&["plan", "-var=concurrency=-1"]).await;
    assert_has(
        &output,
        &["validation_failed", "concurrency = var.concurrency", "Request ID: req_"],
    );
    assert_eq!(module.plan(&[]).await, ["create queue"]);
    stack.api.get("/v1/queues/reports").await.expect(404);

    stack.api.post("/v1/queues", json!({"name": "reports"})).await.expect(201);
    assert_has(&module.ok(&["plan"]).await, &["Warning", "as things stand: already_exists"]);

    let faulty = r#"
        resource "keelson_schedule" "it" {
          name      = "a"
          operation = "{"
          drift     = "../secrets"
        }
        resource "keelson_secret" "it" {
          name     = "a"
          value    = "b"
          value_wo = "hush"
        }"#;
    module.write("faulty.tf", faulty);
    let output = module.refused(&["validate"]).await;
    assert_has(&output, &["operation: not JSON", "not a valid blueprint ID", "not both"]);
    assert!(!output.contains("hush"), "{output}");
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_name_a_stale_plan_and_a_strangers_token_are_refused() {
    let stack = Stack::with("api", &[]).await;
    let queue = stack.api.post("/v1/queues", json!({"name": "reports"})).await.expect(201);
    let mut module = Module::new(&stack.api, QUEUE).await;
    let output = module.refused(&["import", "keelson_queue.it", "reports"]).await;
    assert_has(&output, &["not a valid queue ID", "never names"]);
    module.ok(&["import", "keelson_queue.it", text(&queue["id"])]).await;

    assert_eq!(module.plan(&[]).await, ["update queue"]);
    stack.api.put(&address(&queue, ""), json!({"concurrency": 7})).await.expect(200);
    assert_has(&module.refused(&["apply", "plan"]).await, &["precondition_failed", "plan again"]);
    assert_eq!(stack.api.refresh(&queue).await["concurrency"], 7);

    module.api = stack.tenant("other").await.1;
    let output = module.refused(&["apply", "-refresh-only", "-auto-approve"]).await;
    assert_has(&output, &["Cannot reach the account"]);
    assert_eq!(module.state()["queue"]["id"], queue["id"]);

    module.write("terraform.tfstate", &module.read("terraform.tfstate").replace("/v1/", "/"));
    assert_has(&module.refused(&["plan"]).await, &["`import_path` in the state is damaged"]);
}

/// Relays a connection, but hangs up in place of the first reply to each kind of write.
async fn relay(mut client: TcpStream, server: &str, cut: &Mutex<HashSet<String>>) -> Option<()> {
    let mut server = TcpStream::connect(server).await.ok()?;
    let (mut request, mut reply, mut doomed) = ([0; 4096], [0; 4096], false);
    loop {
        tokio::select! {
            read = client.read(&mut request) => {
                let bytes = &request[..read.ok().filter(|length| *length > 0)?];
                let line = String::from_utf8_lossy(bytes).lines().next()?.to_owned();
                let writes = line.starts_with("POST ") || line.starts_with("PUT ");
                doomed |= writes && !line.contains("dry_run") && cut.lock().unwrap().insert(line);
                server.write_all(bytes).await.ok()?;
            }
            read = server.read(&mut reply) => {
                let length = read.ok().filter(|length| *length > 0 && !doomed)?;
                client.write_all(&reply[..length]).await.ok()?;
            }
        }
    }
}

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn a_write_whose_reply_is_lost_takes_effect_once() {
    let stack = Stack::with("api", &[]).await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let flaky = stack.api.at(&format!("http://{}", listener.local_addr().unwrap()));
    let (server, cut) = (stack.server.url.replace("http://", ""), Arc::new(Mutex::default()));
    let all_cut = cut.clone();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let (server, cut) = (server.clone(), cut.clone());
            tokio::spawn(async move { relay(client, &server, &cut).await });
        }
    });
    let endpoint = r#"
        variable "description" { default = "first" }
        resource "keelson_webhook_endpoint" "it" {
          url         = "http://127.0.0.1:1/hook"
          event_types = ["operation.failed"]
          description = var.description
        }"#;
    let module = Module::new(&flaky, endpoint).await;
    let created = module.apply(&[]).await;
    let audit = module.state()["webhook_endpoint"]["audit_event_id"].clone();
    assert_has(&created, &["The secret of this keelson_webhook_endpoint was lost", text(&audit)]);
    module.apply(&["-var=description=second"]).await;

    assert_eq!(all_cut.lock().unwrap().len(), 2);
    let [only] = &stack.api.all("/v1/webhook-endpoints").await[..] else { panic!("not one") };
    assert_eq!((&only["description"], &only["revision"]), (&json!("second"), &json!(2)));
}
