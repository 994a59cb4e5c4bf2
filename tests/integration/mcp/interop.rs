//! The official Python client, over both transports.

use std::{collections::BTreeSet, process::Stdio};

use keelson_testkit::{RecordingServer, Reply as Canned, eventually, unique};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
    sync::Mutex,
};

use super::{Agent, Returned};
use crate::{
    engine::{call, echo, group},
    harness::{Api, Stack, text},
    tenancy::pass,
};

const STDIO: &[&str] = &["stdio", env!("CARGO_BIN_EXE_keelson")];
const HTTP: &[&str] = &["http"];

struct Python {
    /// The protocol's revision, and the tools.
    greeting: Value,
    process: Mutex<(Child, Lines<BufReader<ChildStdout>>)>,
    called: Mutex<BTreeSet<String>>,
}

async fn next(lines: &mut Lines<BufReader<ChildStdout>>) -> Value {
    serde_json::from_str(&lines.next_line().await.unwrap().expect("the client ended")).unwrap()
}

impl Python {
    async fn connect(api: &Api, transport: &[&str], mode: &str) -> Self {
        let mut command = Command::new("python3");
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integration/mcp/client.py"));
        command.args(transport).arg(mode).kill_on_drop(true);
        command.envs([("KEELSON_URL", &api.url), ("KEELSON_TOKEN", &api.token)]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting = next(&mut lines).await;
        Self { greeting, process: Mutex::new((child, lines)), called: Mutex::default() }
    }

    /// The names of the tools for which `wanted` holds.
    fn tools(&self, wanted: impl Fn(&Value) -> bool) -> BTreeSet<String> {
        let tools = self.greeting["tools"].as_array().unwrap().iter();
        tools.filter(|tool| wanted(tool)).map(|tool| text(&tool["name"]).into()).collect()
    }
}

impl Agent for Python {
    async fn call(&self, tool: &str, arguments: Value) -> Returned {
        self.called.lock().await.insert(tool.into());
        let (child, lines) = &mut *self.process.lock().await;
        let line = format!("{}\n", json!([tool, arguments]));
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).await.unwrap();
        Returned(next(lines).await)
    }
}

/// A role in the real PostgreSQL, and an item on a recording server.
const BLUEPRINT: &str = "
variables: {role: {type: string}}
resources:
  role: {kind: postgres.role, connection: local, spec: {name: '${var.role}'}}
  item: {kind: http.resource, connection: crm, spec: {path: /items, body: {owner: '${role.name}'}}}
outputs: {role: '${role.name}'}
";

async fn world() -> (Stack, RecordingServer) {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    stack.connect_postgres().await;
    stack.api.connection("crm", "http", json!({"base_url": server.url()})).await;
    (stack, server)
}

async fn roles(stack: &Stack, name: &str) -> i64 {
    stack.count(&format!("pg_roles WHERE rolname = '{name}'")).await
}

#[tokio::test]
#[ignore = "needs the Python package mcp"]
async fn the_python_client_plans_applies_and_destroys_a_blueprint_over_both_transports() {
    let (stack, server) = world().await;
    for (mode, revision) in [("auto", "2026-07-28"), ("legacy", "2025-11-25")] {
        for transport in [STDIO, HTTP] {
            let (agent, role) =
                (Python::connect(&stack.api, transport, mode).await, unique("role"));
            assert_eq!(agent.greeting["revision"], revision);
            let arguments =
                json!({"name": "a", "definition": BLUEPRINT, "variables": {"role": role}});
            let plan = agent.plan(arguments.clone()).await;
            assert_eq!((&plan["summary"], roles(&stack, &role).await), (&json!({"create": 2}), 0));

            let apply = agent.call("apply_plan", json!({"plan_id": plan["id"]})).await.ok();
            agent.watch(&apply, "succeeded").await;
            assert_eq!(roles(&stack, &role).await, 1);
            assert_eq!(server.objects("/items")[0]["owner"], role);
            let state = agent.call("inspect", json!({"id": plan["blueprint_id"]})).await.ok();
            assert_eq!(state["outputs"], json!({"role": role}));
            assert_eq!(agent.plan(arguments).await["summary"], json!({"unchanged": 2}));

            let plan = agent.plan(json!({"name": "a", "destroy": true})).await;
            let destroy = agent.call("apply_plan", json!({"plan_id": plan["id"]})).await.ok();
            agent.watch(&destroy, "succeeded").await;
            assert_eq!((roles(&stack, &role).await, server.objects("/items").len()), (0, 0));
        }
    }
}

/// A workflow of one task.
fn one_task(resource: &str, parameters: Value) -> String {
    let task = json!({"Type": "Task", "Resource": resource, "Parameters": parameters, "End": true});
    json!({"StartAt": "A", "States": {"A": task}}).to_string()
}

async fn nothing_happens_until_it_is_reviewed(transport: &[&str]) {
    let ((stack, server), role) = (world().await, unique("role"));
    let person = &stack.api;
    // Work of somebody else's, which would call outside if it were retried.
    server.on("POST", "/earlier").times(1).reply(Canned::status(400));
    let earlier = person.run(call(&server, "earlier")).await;

    let agent = Python::connect(&stack.preparer().await, transport, "auto").await;
    assert_eq!(agent.call("whoami", json!({})).await.ok()["outside_effects"], "held for review");
    agent.call("describe_kinds", json!({"kinds": ["http.resource"]})).await.ok();
    let definition = json!({"what": "blueprint", "name": "a", "definition": BLUEPRINT});
    agent.call("validate", definition).await.ok();
    let plan = async |name: &str, role: &str| {
        agent
            .plan(json!({"name": name, "definition": BLUEPRINT, "variables": {"role": role}}))
            .await
    };
    let (direct, indirect) = (plan("a", &role).await, plan("b", &format!("{role}_b")).await);
    for (tool, arguments) in [
        ("apply_plan", json!({"plan_id": direct["id"]})),
        ("submit_operation", group(vec![echo("a"), group(vec![call(&server, "buried")])])),
        ("submit_operation", json!({"kind": "task", "queue": "mail"})),
        ("prepare_review", json!({"service": "postgres", "activation": {}})),
    ] {
        assert_eq!(agent.call(tool, arguments).await.ok()["held_for_review"], true, "{tool}");
    }
    let request = json!({"ApiEndpoint": format!("{}/flow", server.url()), "Method": "POST", "RequestBody": {}});
    let mut runs = Vec::new();
    for (name, definition) in [
        ("calls", one_task("arn:aws:states:::http:invoke", request)),
        ("applies", one_task("keelson:blueprint:apply", json!({"PlanId": indirect["id"]}))),
    ] {
        let arguments = json!({"name": name, "definition": definition, "wait_seconds": 0});
        runs.push(agent.call("run_workflow", arguments).await.ok());
    }
    agent.call("steer", json!({"id": earlier["id"], "action": "retry"})).await.refused("forbidden");

    let packets = eventually("six packets", async || {
        let waiting = json!({"what": "review_packets", "status": "pending_review"});
        let listed = agent.call("list", waiting).await.ok();
        listed["items"].as_array().filter(|packets| packets.len() == 6).cloned()
    })
    .await;
    for run in &runs {
        eventually("the run to name its packet", async || {
            let now = agent.call("inspect", json!({"id": run["id"]})).await.ok();
            let says = now["blockers"][0]["message"].as_str()?;
            let is_named = packets.iter().any(|packet| says.contains(text(&packet["id"])));
            (is_named && now["held_for_review"] == true).then_some(())
        })
        .await;
    }
    // A tool that is added must be tried here.
    assert_eq!(*agent.called.lock().await, agent.tools(|_| true));
    let destructive = agent.tools(|tool| tool["annotations"]["destructiveHint"] == true);
    assert_eq!(
        Vec::from_iter(destructive),
        ["apply_plan", "run_workflow", "steer", "submit_operation"]
    );

    let busy = "operations WHERE status IN ('queued', 'running') AND stage NOT IN ('following', 'children')";
    eventually("rest", async || (stack.count(busy).await == 0).then_some(())).await;
    let subscription = agent.call("list", json!({"what": "subscriptions"})).await.ok();
    let made = async || {
        let roles =
            [&role, &format!("{role}_b"), text(&subscription["items"][0]["id"])].join("', '");
        let mut sent = Vec::from_iter(server.requests().into_iter().map(|request| request.path));
        sent.retain(|path| !path.starts_with("/items/"));
        sent.sort();
        let tasks = person.claim("mail", 1, 0).await.len();
        (
            stack.count(&format!("pg_roles WHERE rolname IN ('{roles}')")).await,
            sent.join(" "),
            tasks,
        )
    };
    assert_eq!((made().await, server.requests().len()), ((0, "/earlier".into(), 0), 1));

    for packet in &packets {
        let work = json!({"review_packet_id": packet["id"]});
        if text(&packet["summary"]).contains("your workers") {
            // Its execution ends only when a worker has done the task.
            crate::tenancy::approve(person, &work).await;
            let execution = format!("{}/execution", crate::tenancy::packet(&work));
            person.post(&execution, json!({})).await.expect(202);
        } else {
            pass(person, &work).await;
        }
        agent.watch(packet, "executed").await;
    }
    for run in &runs {
        agent.watch(run, "succeeded").await;
    }
    assert_eq!(made().await, (3, "/buried /earlier /flow /items /items".into(), 1));
}

#[tokio::test]
#[ignore = "needs the Python package mcp"]
async fn on_stdio_a_prepare_only_token_causes_nothing_outside_until_somebody_else_reviews() {
    nothing_happens_until_it_is_reviewed(STDIO).await;
}

#[tokio::test]
#[ignore = "needs the Python package mcp"]
async fn over_http_a_prepare_only_token_causes_nothing_outside_until_somebody_else_reviews() {
    nothing_happens_until_it_is_reviewed(HTTP).await;
}
