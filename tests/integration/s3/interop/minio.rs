//! A MinIO of a test's own, and boto3 to see and change it behind Keelson's back.

use std::{net::TcpListener, process::Stdio};

use keelson_testkit::eventually;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
};

use crate::{
    harness::Process,
    s3::{KEY_ID, REGION, SECRET},
};

pub struct Minio {
    pub address: String,
    boto: Child,
    _server: Process,
    _home: TempDir,
}

impl Minio {
    pub async fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let mut server = Command::new("minio");
        server.args(["server", "--address", &address]).arg(home.path().join("data"));
        server.env("HOME", home.path()).kill_on_drop(true).envs([
            ("MINIO_UPDATE", "off"),
            ("MINIO_BROWSER", "off"),
            ("MINIO_ROOT_USER", KEY_ID),
            ("MINIO_ROOT_PASSWORD", SECRET),
            ("MINIO_SITE_REGION", REGION),
        ]);
        let server = Process::of(&mut server);
        server.logged("API:").await;

        let url = format!("http://{address}");
        let mut boto = Command::new("python3");
        boto.args(["-c", include_str!("boto.py"), &url, REGION, KEY_ID, SECRET]);
        let boto = boto.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn();
        let mut minio = Self { address, boto: boto.unwrap(), _server: server, _home: home };
        eventually("MinIO to serve", async || {
            minio.ask("list_buckets", json!({})).await.get("Buckets").map(drop)
        })
        .await;
        minio
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// boto3's answer or error. An object's `Body` is given as its SHA-256.
    pub async fn ask(&mut self, action: &str, arguments: Value) -> Value {
        let (question, mut answer) = (format!("{}\n", json!([action, arguments])), String::new());
        self.boto.stdin.as_mut().unwrap().write_all(question.as_bytes()).await.unwrap();
        BufReader::new(self.boto.stdout.as_mut().unwrap()).read_line(&mut answer).await.unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    /// The answer to an action on `bucket`, which must succeed.
    pub async fn on(&mut self, bucket: &str, action: &str, mut arguments: Value) -> Value {
        arguments["Bucket"] = bucket.into();
        let answer = self.ask(action, arguments).await;
        assert!(answer.get("Error").is_none(), "{action}: {answer}");
        answer
    }

    pub async fn buckets(&mut self) -> Vec<Value> {
        let listed = self.ask("list_buckets", json!({})).await;
        listed["Buckets"].as_array().unwrap().iter().map(|bucket| bucket["Name"].clone()).collect()
    }
}
