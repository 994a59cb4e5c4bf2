//! Who gets in, and what a connection needs.

use std::process::Stdio;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use super::{Agent, Returned, message};
use crate::harness::{Reply, Stack, keelson, text};

#[tokio::test]
async fn every_message_needs_a_valid_token_and_no_foreign_origin() {
    let stack = Stack::with("api", &[("KEELSON_MCP_ORIGINS", "https://app.example")]).await;
    let api = &stack.api;
    let list = || message(api, "/mcp", "tools/list", json!({}));
    let anonymous = Reply::to(list()).await;
    assert_eq!(anonymous.header("www-authenticate"), Some("Bearer"));
    anonymous.refused(401, "unauthenticated");
    Reply::to(list().bearer_auth("klsn_wrong")).await.refused(401, "unauthenticated");

    let from = |origin| Reply::to(list().bearer_auth(&api.token).header("origin", origin));
    // Its own address is foreign too, as it is to a page whose name has been rebound.
    for origin in ["https://other.example", "https://app.example:8443", "null", &api.url] {
        from(origin).await.refused(403, "forbidden");
    }
    assert!(from("https://app.example").await.expect(200)["result"]["tools"].is_array());
    assert_eq!(Reply::to(api.request(Method::GET, "/mcp")).await.status, 405);

    stack.revoke(api).await;
    let is_refused = async || Reply::to(list().bearer_auth(&api.token)).await.status == 401;
    keelson_testkit::eventually("a refusal", async || is_refused().await.then_some(())).await;
}

#[tokio::test]
async fn any_process_answers_any_message_and_none_logs_its_arguments() {
    let stack = Stack::with("serve", &[("KEELSON_LOG", "trace")]).await;
    let second = stack.spawn("api", &[]).await;
    let hello = json!({
        "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"},
    });
    let opening = message(&stack.api, "/mcp", "initialize", hello).bearer_auth(&stack.api.token);
    let opened = Reply::to(opening).await;
    assert_eq!(opened.header("mcp-session-id"), None);
    assert_eq!(opened.expect(200)["result"]["serverInfo"]["name"], "keelson");

    let definition = "variables: {key: {sensitive: true}}
resources: {v: {kind: core.value, spec: {input: '${var.key}'}}}";
    let arguments = json!({"name": "a", "definition": definition, "variables": {"key": "hunter2"}});
    let plan = stack.api.plan(arguments).await;
    let other = stack.api.at(&second.url);
    let apply = other.call("apply_plan", json!({"plan_id": plan["id"]})).await.ok();
    stack.api.watch(&apply, "succeeded").await;
    let state = other.call("inspect", json!({"id": plan["blueprint_id"]})).await.ok();
    for seen in [stack.server.log(), plan.to_string(), state.to_string()] {
        assert!(!seen.contains("hunter2") && !seen.contains(&stack.api.token));
    }
}

#[tokio::test]
async fn a_caller_has_its_own_scopes_and_accounts_and_no_more() {
    let stack = Stack::with("api", &[]).await;
    let ((account, stranger), operator) = (stack.tenant("other").await, stack.operator().await);
    let echo = json!({"kind": "echo", "wait_seconds": 0});
    let reader = stack.caller("reader", &["operations:read"]).await;
    reader.call("submit_operation", echo.clone()).await.refused("forbidden");
    let mine = stack.api.call("submit_operation", echo).await.ok();
    reader.call("inspect", json!({"id": mine["id"]})).await.ok();
    stranger.call("inspect", json!({"id": mine["id"]})).await.refused("not_found");

    let path = format!("/mcp?account_id={account}");
    let whoami = || message(&operator, &path, "tools/call", json!({"name": "whoami"}));
    let there = Reply::to(whoami().bearer_auth(&operator.token)).await.expect(200);
    assert_eq!(Returned(there["result"].clone()).ok()["account_id"], account);
    Reply::to(whoami().bearer_auth(&stack.api.token)).await.refused(404, "not_found");
}

#[tokio::test]
async fn on_stdio_a_server_that_is_down_is_a_tools_error_and_closing_stdin_ends_the_command() {
    // Bound and not listening, so that it refuses connections and nobody else can take it.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    let mut command = keelson();
    command.args(["mcp", "--url", &url, "--token", "any"]);
    let streams = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = streams.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let mut call = async |tool: &str| -> Value {
        let params = json!({"name": tool, "_meta": meta});
        let call = json!({"jsonrpc": "2.0", "id": tool, "method": "tools/call", "params": params});
        stdin.write_all(format!("{call}\n").as_bytes()).await.unwrap();
        serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap()
    };
    Returned(call("whoami").await["result"].take()).refused("unreachable");
    assert!(text(&call("whoamI").await["error"]["message"]).contains("did you mean `whoami`?"));
    drop(stdin);
    assert!(child.wait().await.unwrap().success());
    assert_eq!(lines.next_line().await.unwrap(), None);
}
