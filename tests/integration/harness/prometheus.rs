//! A real Prometheus, with the shipped alert rules.

use std::{fs, net::TcpListener};

use keelson_testkit::eventually;
use reqwest::Method;
use serde_json::Value;
use tempfile::TempDir;
use tokio::process::Command;

use super::{Api, Process, Reply};

/// It also takes remote writes.
pub struct Prometheus {
    pub url: String,
    _process: Process,
    _folder: TempDir,
}

impl Prometheus {
    pub const RULES: &str = include_str!("../../../deploy/prometheus/alerts.yml");

    pub async fn start(config: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("prometheus.yml"), config).unwrap();
        fs::write(folder.path().join("alerts.yml"), Self::RULES).unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let process = Process::of(
            Command::new("prometheus")
                .args(["--config.file=prometheus.yml", "--storage.tsdb.path=data"])
                .arg("--web.enable-remote-write-receiver")
                .arg(format!("--web.listen-address={address}"))
                .current_dir(folder.path())
                .kill_on_drop(true),
        );
        process.logged("Server is ready").await;
        Self { url: format!("http://{address}"), _process: process, _folder: folder }
    }

    pub async fn query(&self, query: &str) -> Vec<Value> {
        let request =
            Api::new(&self.url, Default::default()).anonymous(Method::GET, "/api/v1/query");
        let answer = Reply::to(request.query(&[("query", query)])).await.expect(200);
        answer["data"]["result"].as_array().unwrap().clone()
    }

    /// Waits until `query` gives a number. A quantile of no samples gives NaN, which is not one.
    pub async fn until(&self, query: &str) {
        let has = async || self.query(query).await.iter().any(|row| row["value"][1] != "NaN");
        eventually(query, async || has().await.then_some(())).await;
    }
}
