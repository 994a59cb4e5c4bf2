//! The image and the Compose file.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use serde_json::Value;
use tempfile::TempDir;

use super::{Settings, starts, tool};
use crate::harness::{Database, guide::stdout, text};

const DOCKERFILE: &str = include_str!("../../../deploy/Dockerfile");

/// A copy of `deploy/` in which `init.sh` has run, and the model that Compose makes of it.
async fn initialised() -> (TempDir, Value) {
    let top = TempDir::new().unwrap();
    stdout(tool("cp", &["-R", "deploy"]).arg(top.path())).await;
    let folder = top.path().join("deploy/compose");
    // A developer's checkout may have them.
    stdout(tool("rm", &["-f", ".env", "keelson.env"]).current_dir(&folder)).await;
    stdout(tool("sh", &["init.sh"]).current_dir(&folder)).await;
    let model =
        stdout(tool("docker-compose", &["config", "--format=json"]).current_dir(folder)).await;
    (top, serde_json::from_str(&model).unwrap())
}

#[tokio::test]
#[ignore = "needs docker-compose and hadolint"]
async fn each_service_starts_with_the_settings_of_the_image_and_of_init() {
    stdout(&mut tool("hadolint", &["deploy/Dockerfile"])).await;
    let ((_top, model), database) = (initialised().await, Database::new().await);
    let assignments = DOCKERFILE.split_whitespace().filter(|word| word.starts_with("KEELSON_"));
    let image: Settings = assignments
        .map(|word| word.split_once('=').unwrap())
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let (_, probe) = DOCKERFILE.split_once("http://127.0.0.1:9464").unwrap();
    assert_eq!(image["KEELSON_METRICS_LISTEN"], "0.0.0.0:9464");

    let password = text(&model["services"]["postgres"]["environment"]["DATABASE_PASSWORD"]);
    for name in ["api", "worker", "scheduler"] {
        let service = &model["services"][name];
        let mut settings: Settings =
            serde_json::from_value(service["environment"].clone()).unwrap();
        assert!(settings["KEELSON_DATABASE_URL"].contains(&format!(":{password}@postgres/")));
        settings["KEELSON_MASTER_KEY"].parse::<keelson_access::Keyring>().unwrap();
        settings.extend(image.clone());
        let probes = [probe.split('"').next().unwrap(), "/metrics"];
        starts(&database, text(&service["command"][0]), settings, &probes).await;
    }
}

#[tokio::test]
#[ignore = "needs docker-compose and promtool"]
async fn what_is_mounted_exists_and_what_is_published_is_on_loopback() {
    let (top, model) = initialised().await;
    let root = top.path().join("root");
    for service in model["services"].as_object().unwrap().values() {
        let list = |key: &str| service[key].as_array().cloned().unwrap_or_default();
        list("ports").iter().for_each(|port| assert_eq!(port["host_ip"], "127.0.0.1"));
        for mount in list("volumes").iter().filter(|mount| mount["type"] == "bind") {
            let target = root.join(&text(&mount["target"])[1..]);
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(text(&mount["source"]), target).unwrap_or_else(|_| panic!("{mount}"));
        }
    }
    let config = root.join("etc/prometheus/prometheus.yml");
    let report = stdout(tool("promtool", &["check", "config"]).arg(config)).await;
    assert!(report.contains("1 rule files found"), "{report}");
    let home =
        &model["services"]["grafana"]["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"];
    assert!(root.join(&text(home)[1..]).is_file());
    let provider = fs::read_to_string(root.join("etc/grafana/provisioning/dashboards/keelson.yml"));
    let folder = Path::new(text(home)).parent().unwrap();
    assert!(provider.unwrap().contains(&format!("path: {}\n", folder.display())));
}

#[tokio::test]
#[ignore = "needs docker-compose"]
async fn the_master_key_is_private_and_never_written_over() {
    let (top, _) = initialised().await;
    let file = top.path().join("deploy/compose/keelson.env");
    let first = fs::read_to_string(&file).unwrap();
    stdout(tool("sh", &[]).arg(file.with_file_name("init.sh"))).await;
    assert_eq!(fs::read_to_string(&file).unwrap(), first);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
