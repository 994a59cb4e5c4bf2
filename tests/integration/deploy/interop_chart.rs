//! The Helm chart.

use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{Settings, starts, tool};
use crate::harness::{
    Database,
    guide::{self, stdout},
    keelson, text,
};

const CHART: &str = "deploy/helm/keelson";
const OTHER_VALUES: &[&str] = &["--values", "tests/integration/deploy/values.yaml"];
/// kubernetes-validate has no schemas for these, which belong to operators.
const CUSTOM_KINDS: [&str; 3] = ["PodMonitor", "PrometheusRule", "ScaledObject"];
const YAML_TO_JSON: &str = "import json, sys, yaml
print(json.dumps([each for each in yaml.safe_load_all(open(sys.argv[1])) if each]))";

fn file_of(contents: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

/// The objects that `values` give, once the linter and the schemas have passed them.
async fn render(values: &[&str]) -> Vec<Value> {
    stdout(tool("helm", &["lint", "--strict", CHART]).args(values)).await;
    let template = ["template", "keelson", CHART, "--namespace", "platform"];
    let rendered = file_of(&stdout(tool("helm", &template).args(values)).await);
    let objects = stdout(tool("python3", &["-c", YAML_TO_JSON]).arg(rendered.path())).await;
    let objects: Vec<Value> = serde_json::from_str(&objects).unwrap();

    let built_in = objects.iter().filter(|object| !CUSTOM_KINDS.contains(&text(&object["kind"])));
    let built_in = Vec::from_iter(built_in.map(Value::to_string));
    let file = file_of(&built_in.join("\n---\n"));
    let report = stdout(tool("kubernetes-validate", &["--strict"]).arg(file.path())).await;
    assert_eq!(report.matches(" passed for ").count(), built_in.len(), "{report}");
    objects
}

fn of_kind<'a>(objects: &'a [Value], kind: &str) -> Vec<&'a Value> {
    objects.iter().filter(|object| object["kind"] == kind).collect()
}

fn container(workload: &Value) -> &Value {
    &workload["spec"]["template"]["spec"]["containers"][0]
}

fn settings(workload: &Value) -> Settings {
    let variables = container(workload)["env"].as_array().unwrap().iter();
    let literal = |each: &Value| Some((text(&each["name"]).into(), each["value"].as_str()?.into()));
    variables.filter_map(literal).collect()
}

/// Runs what the migration's container and then each role's would.
async fn pods_start(objects: &[Value]) {
    let database = Database::new().await;
    let job = of_kind(objects, "Job")[0];
    let mut migrate = keelson();
    migrate.arg(text(&container(job)["args"][0])).envs(settings(job));
    stdout(migrate.env("KEELSON_DATABASE_URL", database.url())).await;

    let deployments = of_kind(objects, "Deployment");
    let role = |deployment| text(&container(deployment)["args"][0]);
    assert_eq!(
        Vec::from_iter(deployments.iter().map(|it| role(it))),
        ["api", "worker", "scheduler"]
    );
    for deployment in deployments.iter().copied() {
        let (container, settings) = (container(deployment), settings(deployment));
        let port = &container["ports"][0];
        assert_eq!(
            settings["KEELSON_METRICS_LISTEN"],
            format!("0.0.0.0:{}", port["containerPort"])
        );
        let probes = ["startupProbe", "livenessProbe", "readinessProbe"].map(|probe| {
            assert_eq!(container[probe]["httpGet"]["port"], port["name"]);
            text(&container[probe]["httpGet"]["path"])
        });
        starts(&database, role(deployment), settings, &probes).await;
    }
}

#[tokio::test]
#[ignore = "needs helm and kubernetes-validate"]
async fn the_default_chart_is_valid_and_its_pods_start() {
    let objects = render(&[]).await;
    assert_eq!(of_kind(&objects, "PodDisruptionBudget").len(), 3);
    pods_start(&objects).await;
}

#[tokio::test]
#[ignore = "needs helm and kubernetes-validate"]
async fn other_values_are_valid_and_reach_only_their_own_role() {
    let objects = render(OTHER_VALUES).await;
    let [api, worker, scheduler] = of_kind(&objects, "Deployment")[..] else { panic!() };
    let rate = |role| settings(role)["KEELSON_RATE_LIMIT"].clone();
    assert_eq!([rate(api), rate(worker)], ["0", "100"]);
    assert_eq!(settings(api)["KEELSON_MAX_QUEUED"], "2000000");
    assert_eq!(settings(worker)["KEELSON_PUBLIC_URL"], "https://keelson.example.com");
    let mounts = |role| container(role)["volumeMounts"].as_array().unwrap().len();
    assert_eq!([mounts(api), mounts(scheduler), mounts(of_kind(&objects, "Job")[0])], [2, 3, 2]);

    // The autoscaler owns the count, and a worker has longer than its drain of 120.5 s.
    let scaler = &of_kind(&objects, "HorizontalPodAutoscaler")[0]["spec"];
    assert_eq!(scaler["scaleTargetRef"]["name"], worker["metadata"]["name"]);
    assert_eq!(worker["spec"]["replicas"], Value::Null);
    assert_eq!(worker["spec"]["template"]["spec"]["terminationGracePeriodSeconds"], 136);
    pods_start(&objects).await;
}

#[tokio::test]
#[ignore = "needs helm, kubernetes-validate and promtool"]
async fn the_values_in_the_guide_give_rules_and_a_scaling_query_that_prometheus_accepts() {
    let values = file_of(&guide::blocks("With Helm", "yaml")[0]);
    let objects = render(&[
        &format!("--values={}", values.path().display()),
        "--set-file=monitoring.rules=deploy/prometheus/alerts.yml",
        "--set-file=monitoring.dashboard=deploy/grafana/keelson.json",
    ])
    .await;
    let dashboard = &of_kind(&objects, "ConfigMap")[0]["data"]["keelson.json"];
    assert_eq!(dashboard, include_str!("../../../deploy/grafana/keelson.json"));
    let job_label = text(&of_kind(&objects, "PodMonitor")[0]["spec"]["jobLabel"]);
    let pod = &of_kind(&objects, "Deployment")[0]["spec"]["template"];
    assert_eq!(pod["metadata"]["labels"][job_label], "keelson");

    let rules = file_of(&of_kind(&objects, "PrometheusRule")[0]["spec"].to_string());
    let query = &of_kind(&objects, "ScaledObject")[0]["spec"]["triggers"][0]["metadata"]["query"];
    let series = |name: &str, values: &str| json!({"series": format!("keelson_{name}{{namespace=\"platform\"}}"), "values": values});
    let gives = |time: &str, value: u8| json!({"expr": query, "eval_time": time, "exp_samples": [{"labels": "{}", "value": value}]});
    let cases = json!({"rule_files": [rules.path()], "tests": [{
        "interval": "1m",
        "input_series": [series("queue_oldest_age_seconds", "40 100"), series("paused", "0 1")],
        "promql_expr_test": [gives("0m", 40), gives("1m", 0)],
    }]});
    let cases = file_of(&cases.to_string());
    stdout(tool("promtool", &["test", "rules"]).arg(cases.path())).await;
}

#[tokio::test]
#[ignore = "needs helm"]
async fn wrong_values_are_refused_by_name() {
    for (values, cause) in [
        ("worker.replica=3", "replica"),
        ("api.replicas=-1", "replicas"),
        ("settings.worker_slots=3", "worker_slots"),
        ("settings.KEELSON_MASTER_KEY=x", "put it in the Secret keelson"),
        ("api.settings.KEELSON_LISTEN=x", "service.port"),
        ("ingress.enabled=true", "ingress.host"),
        ("autoscaling.enabled=true", "autoscaling.prometheusUrl"),
        ("autoscaling.enabled=true,autoscaling.minReplicas=9", "autoscaling.maxReplicas"),
        ("monitoring.rules=alerts.yml", "--set-file"),
    ] {
        let output = tool("helm", &["template", CHART, "--set", values]).output().await.unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{values}: {said}");
    }
}
