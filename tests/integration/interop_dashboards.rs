//! The dashboard and the alert rules in `deploy/`, on a real Prometheus.

use std::collections::BTreeSet;

use keelson_testkit::{RecordingServer, Reply};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::{
    engine::call,
    harness::{Process, Prometheus, Stack, text},
    live::{Live, connect, item},
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/prometheus");
const CONFIG: &str = include_str!("../../deploy/prometheus/prometheus.yml");
const RULES: &str = Prometheus::RULES;
const CASES: &str = include_str!("../../deploy/prometheus/alerts.test.yml");
const DASHBOARD: &str = include_str!("../../deploy/grafana/keelson.json");

fn panels() -> Vec<Value> {
    serde_json::from_str::<Value>(DASHBOARD).unwrap()["panels"].as_array().unwrap().clone()
}

fn targets(panel: &Value) -> impl Iterator<Item = &Value> {
    panel["targets"].as_array().into_iter().flatten()
}

/// What follows `prefix` on each line that starts with it.
fn values_of<'a>(file: &'a str, prefix: &str) -> Vec<&'a str> {
    file.lines().filter_map(|line| line.trim_start().strip_prefix(prefix)).collect()
}

fn metrics_in(file: &str) -> BTreeSet<&str> {
    let words = file.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with("keelson_")).collect()
}

/// Runs the shipped configuration, faster and with these targets.
async fn scraping(processes: &[&Process]) -> Prometheus {
    let addresses: Vec<_> =
        processes.iter().map(|process| process.url.trim_start_matches("http://")).collect();
    let default = r#"["127.0.0.1:7070"]"#;
    assert!(CONFIG.contains(default));
    Prometheus::start(&CONFIG.replace(default, &json!(addresses).to_string()).replace("15s", "1s"))
        .await
}

/// A success after a retry, a failure, and a request to a route that cannot wait.
async fn work(stack: &Stack, server: &RecordingServer) {
    server.on("POST", "/flaky").reply(Reply::status(503));
    server.on("POST", "/refused").reply(Reply::status(400));
    assert_eq!(stack.api.run(call(server, "flaky")).await["status"], "succeeded");
    assert_eq!(stack.api.run(call(server, "refused")).await["status"], "failed");
    stack.api.get("/v1/secrets").await.expect(200);
}

#[tokio::test]
#[ignore = "needs prometheus"]
async fn every_panel_has_data_from_a_fleet_that_has_seen_trouble() {
    let (stack, scheduler, mut doomed) = Stack::fleet().await;
    let server = RecordingServer::start().await;
    let gate = server.on("POST", "/step").hold_before();
    let step = stack.api.submit(call(&server, "step")).await;
    gate.wait_for(1).await;
    doomed.kill().await;
    let worker = stack.spawn("worker", &[crate::live::QUICK]).await;
    stack.api.ends(&step, "succeeded").await;
    let prometheus = scraping(&[&stack.server, &scheduler, &worker]).await;

    // A missing table makes both the API and the scheduler fail.
    stack.execute("ALTER TABLE operations RENAME TO mislaid").await;
    assert!(stack.api.get("/v1/operations").await.status >= 500);
    prometheus.until("keelson_scheduler_errors_total").await;
    stack.execute("ALTER TABLE mislaid RENAME TO operations").await;

    // A rate needs a sample from before the work that it measures.
    work(&stack, &server).await;
    prometheus.until(r#"keelson_operations_ended_total{status="failed"}"#).await;
    prometheus.until(r#"keelson_http_requests_total{route="/v1/secrets"}"#).await;
    work(&stack, &server).await;

    for panel in panels() {
        for target in targets(&panel) {
            let query = text(&target["expr"]).replace("$__rate_interval", "5m");
            prometheus.until(&query).await;
            // The fallback has data even when the rest of the query is wrong.
            prometheus.until(&query.replace(" or vector(0)", "")).await;
        }
    }
    let receiver = json!({"url": format!("{}/api/v1/write", prometheus.url)});
    let _outside = connect(&stack.api).await;
    Live::start(&stack.api, "watched", json!({"made": item(json!({}))})).await;
    stack.api.connection("prometheus", "remote_write", receiver).await;
    for metric in metrics_in(RULES) {
        prometheus.until(metric).await;
    }
    drop(worker);
    prometheus.until(r#"ALERTS{alertname="KeelsonProcessDown"}"#).await;
    prometheus.until(r#"ALERTS{alertname="KeelsonNoWorkers"}"#).await;
}

#[tokio::test]
#[ignore = "needs prometheus"]
async fn promtool_accepts_the_configuration_and_the_rules_pass_their_cases() {
    for arguments in [["check", "config", "prometheus.yml"], ["test", "rules", "alerts.test.yml"]] {
        let run = Command::new("promtool").args(arguments).current_dir(FOLDER).output().await;
        let run = run.expect("promtool is needed");
        let said = String::from_utf8_lossy(&run.stdout) + String::from_utf8_lossy(&run.stderr);
        assert!(run.status.success(), "{said}");
    }
}

#[test]
fn every_alert_has_a_runbook_entry_a_firing_case_and_a_quiet_case() {
    let alerts = values_of(RULES, "- alert: ");
    assert!(!alerts.is_empty());
    assert_eq!(values_of(include_str!("../../docs/runbook.md"), "### "), alerts);
    let link = |alert: &&str| format!("docs/runbook.md#{}", alert.to_lowercase());
    assert_eq!(values_of(RULES, "runbook: "), alerts.iter().map(link).collect::<Vec<_>>());
    for alert in alerts {
        let cases = CASES.split("- alertname: ").filter(|case| case.lines().next() == Some(alert));
        let quiet: BTreeSet<_> = cases.map(|case| case.contains("exp_alerts: []")).collect();
        assert_eq!(quiet.len(), 2, "{alert} needs a firing case and a quiet case");
    }
}

#[test]
fn every_metric_in_a_rule_or_a_panel_is_documented() {
    for metric in metrics_in(RULES).union(&metrics_in(DASHBOARD)) {
        let name = format!("`{}`", metric.trim_end_matches("_bucket"));
        assert!(include_str!("../../docs/telemetry.md").contains(&name), "{name} is undocumented");
    }
}

#[test]
fn the_panels_do_not_overlap_and_all_use_the_chosen_data_source() {
    let variable = &serde_json::from_str::<Value>(DASHBOARD).unwrap()["templating"]["list"][0];
    assert_eq!(variable["type"], "datasource");
    let source = json!({"type": "prometheus", "uid": format!("${{{}}}", text(&variable["name"]))});
    let (mut ids, mut cells) = (BTreeSet::new(), BTreeSet::new());
    for panel in panels() {
        let title = text(&panel["title"]);
        assert!(ids.insert(panel["id"].as_u64().unwrap()), "{title} repeats an ID");
        let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| panel["gridPos"][key].as_u64().unwrap());
        for cell in (x..x + w).flat_map(|x| (y..y + h).map(move |y| (x, y))) {
            assert!(cell.0 < 24 && cells.insert(cell), "{title} is out of place");
        }
        if panel["type"] != "row" {
            assert_eq!(panel["datasource"], source, "{title}");
            assert!(targets(&panel).next().is_some(), "{title} has no query");
            assert!(targets(&panel).all(|target| target["datasource"] == source), "{title}");
        }
    }
}
