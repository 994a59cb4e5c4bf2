//! Chromium drives the console. Each test sets the stage, runs the scenario of `scenarios.py` that
//! it names, and then checks through the API what the clicks did.

use std::process::Stdio;

use keelson_testkit::{RecordingServer, Reply as Canned};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::Command,
};

use super::printed_link;
use crate::{
    blueprints::{item, rest_api},
    harness::{Api, Blueprint, Stack, text},
    hosted::{
        domains, functions,
        qr::{MENU, Shop},
        sites, storage,
    },
    live::{self, Live},
    schedules::yearly,
    tenancy::with_catalog,
};

/// What would run, or at least make an element, if a page took it for markup.
const MARKUP: &str = "<img src=x onerror=alert(1)><b>bold</b>";

/// Runs a scenario as `api`. Where it hands over, `meanwhile` runs before it goes on.
async fn browse_with(api: &Api, scenario: &str, given: Value, meanwhile: impl AsyncFn()) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integration/console/scenarios.py");
    let mut command = Command::new("python3");
    command.args([script, scenario, &given.to_string()]).kill_on_drop(true);
    command.envs([("KEELSON_URL", &*api.url), ("KEELSON_TOKEN", &api.token), ("MARKUP", MARKUP)]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let turns = async {
        let mut lines = BufReader::new(output).lines();
        while lines.next_line().await.unwrap().is_some() {
            meanwhile().await;
            input.write_all(b"\n").await.unwrap();
        }
    };
    let ((), ended) = tokio::join!(turns, child.wait_with_output());
    let ended = ended.unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
}

async fn browse(api: &Api, scenario: &str, given: Value) {
    browse_with(api, scenario, given, async || ()).await;
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_signs_in_by_link_or_token_and_is_signed_out_by_a_revocation() {
    let (stack, _folder) = with_catalog("dev", &[]).await;
    let given = json!({"link": printed_link(&stack.server).await});
    browse_with(&stack.api, "signing_in", given, async || stack.revoke(&stack.api).await).await;
    assert_eq!(stack.count("audit_events WHERE action = 'session.end'").await, 1);
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_plans_applies_watches_the_apply_finish_and_finds_drift() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let definition = json!({
        "variables": {"size": {"type": "integer"}},
        "resources": {
            "disk": item("disks", json!({"size": "${var.size}"})),
            "backup": item("backups", json!({"of": "${disk.id}"})),
        },
    });
    let blueprint = Blueprint::new(&stack.api, "storage", definition).await;
    let gate = server.on("POST", "/disks").hold_after();
    browse_with(&stack.api, "applying", json!({}), async || gate.release()).await;
    assert_eq!(blueprint.mapped().await.len(), 2);
    let disk = server.objects("/disks").remove(0);
    assert_eq!(disk["size"], 20);

    server.edit("/disks", text(&disk["id"]), |disk| disk["size"] = json!(5));
    browse(&stack.api, "drifting", json!({})).await;
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_is_led_to_a_lane_that_has_drifted_and_removes_its_blueprint() {
    let stack = live::stack().await;
    let server = live::connect(&stack.api).await;
    Live::start(&stack.api, "storage", json!({"disk": live::item(json!({"size": 1}))})).await;
    server.edit("/items", text(&server.objects("/items")[0]["id"]), |disk| disk["size"] = json!(5));
    browse(&stack.api, "watching", json!({})).await;
    assert_eq!((stack.count("lanes").await, server.objects("/items").len()), (0, 1));
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_recovers_a_stuck_operation_by_keyboard() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    server.on("POST", "/lost").drop_after();
    let resources = json!({"resources": {"lost": item("lost", json!({}))}});
    let apply = Blueprint::new(&stack.api, "stuck", resources).await.start().await;
    stack.api.ends(&apply, "needs_attention").await;

    browse(&stack.api, "recovering", json!({"id": server.objects("/lost")[0]["id"]})).await;
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(server.requests_to("POST", "/lost").len(), 1);
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_decides_and_executes_reviews_but_not_its_own() {
    let stack = Stack::start().await;
    let (server, operator) = (rest_api(&stack).await, stack.operator().await);
    let account = operator.all("/v1/accounts").await.remove(0);
    operator.put(text(&account["import_path"]), json!({"require_review": true})).await.expect(200);
    let mut packets = Vec::new();
    for name in ["wanted", "unwanted"] {
        let resources = json!({"resources": {"note": item(name, json!({"text": MARKUP}))}});
        let blueprint = Blueprint::new(&stack.api, name, resources).await;
        packets.push(blueprint.try_apply(&blueprint.plan().await).await.expect(201));
    }

    let reviewer = stack.caller("reviewer", &["reviews:decide", "reviews:execute"]).await;
    let given = json!({"author": stack.api.token});
    browse_with(&reviewer, "reviewing", given, async || assert!(server.requests().is_empty()))
        .await;
    let approved = stack.api.refresh(&packets[0]).await;
    assert_eq!(approved["operator_evidence"]["operator_notes"], MARKUP);
    assert_eq!(stack.api.refresh(&packets[1]).await["status"], "rejected");
    assert_eq!((server.objects("/wanted").len(), server.objects("/unwanted").len()), (1, 0));
    // The pages asked for nothing that the narrow token lacks.
    assert_eq!(stack.count("audit_events WHERE outcome = 'denied'").await, 0);
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_makes_changes_signs_for_and_deletes_a_bucket_and_redrives_a_queue() {
    let stack = Stack::start().await;
    let (api, store) = (&stack.api, storage::agreeable_store(&stack.api).await);
    storage::subscribe(&stack, api).await;
    api.submit(json!({"kind": "task", "queue": "q", "retry": {"max_attempts": 1}})).await;
    api.report(&api.claim("q", 1, 60).await[0], "fail", json!({})).await.expect(200);
    browse(api, "storing", json!({})).await;
    assert!(store.requests_to("PUT", "/").last().unwrap().path.contains("?versioning"));
    assert_eq!((store.requests_to("DELETE", "/").len(), stack.count("buckets").await), (1, 0));
    assert_eq!(api.get("/v1/queues/q").await["depth"], 1);
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_opens_a_preview_promotes_rolls_back_and_verifies_a_domain() {
    let hosting = sites::Hosting::start().await;
    hosting.active("domains").await;
    let site = hosting.new_site("docs").await;
    for page in ["one", "two"] {
        hosting.release(&site, page).await;
    }
    let files = json!({"index.html": "<script src=app.js></script>", "app.js": "document.write('ran')", "<b>.txt": ""});
    let next = hosting.upload(&site, json!({"name": "next", "files": files})).await.expect(201);
    let domain = domains::claim(&hosting.tenant, json!({"site_id": site["id"]})).await;
    domains::publish_record(&domain);

    browse(&hosting.tenant, "publishing", json!({"domain": domain["name"]})).await;
    assert_eq!(hosting.front(&domain["url"]).await, "one");
    assert_eq!(hosting.tenant.refresh(&next).await["promotion_status"], "draft");
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn markup_in_names_and_errors_shows_as_text() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("GET", "/").reply(Canned::status(400).body(MARKUP));
    let step = json!({"kind": "http", "name": MARKUP, "input": {"url": server.url()}});
    let group =
        json!({"kind": "group", "name": MARKUP, "labels": {"note": MARKUP}, "children": [step]});
    let group = stack.api.run(group).await;
    let fails = json!({"StartAt": MARKUP, "States": {MARKUP: {"Type": "Fail", "Error": MARKUP, "Cause": MARKUP}}});
    let workflow = stack.api.post("/v1/workflows", json!({"name": "w", "definition": fails})).await;
    let run = json!({"workflow_id": workflow.expect(201)["id"]});
    let run = stack.api.post("/v1/workflows/runs?wait=60", run).await.expect(202);
    browse(&stack.api, "markup", json!({"group": group["id"], "run": run["id"]})).await;
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_phone_runs_a_workflow_and_steers_schedules_queues_and_operations() {
    let stack = Stack::start().await;
    let (api, saga) = (&stack.api, include_str!("../../../examples/workflows/saga.yaml"));
    api.post("/v1/workflows", json!({"name": "saga", "definition": saga})).await.expect(201);
    let schedule = api.post("/v1/schedules", yearly("yearly")).await.expect(201);
    let task = api.submit(json!({"kind": "task", "name": "count", "queue": "words"})).await;

    browse(&stack.operator().await, "touring", json!({})).await;
    assert_eq!(api.refresh(&schedule).await["status"], "paused");
    assert_eq!(api.get("/v1/queues/words").await["paused"], true);
    assert_eq!(api.event_types(&task).await.last().unwrap(), "reopened");
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn an_operation_with_50000_children_costs_a_browser_one_page_of_them() {
    let stack = Stack::with("api", &[]).await;
    let step = |n| json!({"kind": if n == 49_999 { "approval" } else { "echo" }, "name": format!("step-{n}")});
    let children: Vec<_> = (0..50_000).map(step).collect();
    let group = stack.api.submit(json!({"kind": "group", "children": children})).await;
    browse(&stack.api, "large", json!({"group": group["id"]})).await;
}

#[tokio::test]
#[ignore = "needs Chromium, the Python package playwright, and zbarimg"]
async fn a_browser_shows_a_qr_code_that_scans_and_asks_to_change_it() {
    let shop = Shop::start().await;
    let code = shop.publish(json!({"slug": "menu", "destination": MENU, "label": MARKUP})).await;
    shop.scan("menu").await.unwrap();
    browse(&shop.api, "scanning", json!({"link": code["short_url"]})).await;
    assert_eq!(shop.scan("menu").await, None);
    assert_eq!((shop.count("qr_codes").await, shop.count("qr_mutations").await), (2, 1));
}

#[tokio::test]
#[ignore = "needs Chromium and the Python package playwright"]
async fn a_browser_invokes_a_function_reads_its_log_and_rolls_it_back() {
    let stack = Stack::start().await;
    functions::subscribe(&stack).await;
    let new = json!({"name": "price", "source": functions::PRICE});
    let function = stack.api.post("/v1/functions", new).await.expect(201);
    let broken = format!("export default () => {{ console.log({}); null.x }}", json!(MARKUP));
    stack.api.put(text(&function["import_path"]), json!({"source": broken})).await.expect(200);
    browse(&stack.api, "invoking", json!({})).await;
    assert_eq!(stack.api.refresh(&function).await["version"], 1);
}
