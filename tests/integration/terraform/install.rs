//! Installing the provider, and its process. These need no OpenTofu.

use std::{fs, path::PathBuf, process::Stdio};

use keelson_testkit::eventually;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};

use super::assert_has;
use crate::harness::keelson;

const COOKIE: (&str, &str) =
    ("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2");

fn plugin(folder: &TempDir) -> PathBuf {
    let file = folder.path().join("terraform-provider-keelson_v1");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_keelson"), &file).unwrap();
    file
}

async fn complaint(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert_eq!(output.status.code(), Some(1));
    // A host shows only stdout.
    let by_host = command.as_std().get_envs().any(|(name, _)| name == COOKIE.0);
    String::from_utf8(if by_host { output.stdout } else { output.stderr }).unwrap()
}

#[tokio::test]
async fn a_mirror_that_cannot_be_written_is_named() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("taken");
    fs::write(&file, "").unwrap();
    let said = complaint(keelson().args(["terraform", "install", "--mirror"]).arg(&file)).await;
    assert_has(&said, &[file.to_str().unwrap(), "--mirror"]);
}

#[tokio::test]
async fn the_plugin_says_why_it_cannot_serve() {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(plugin(&folder));
    assert_has(&complaint(&mut command).await, &["this file is a plugin"]);
    command.envs([COOKIE, ("PLUGIN_PROTOCOL_VERSIONS", "4,5")]);
    assert_has(&complaint(&mut command).await, &["needs plugin protocol 6"]);
    command.envs([("PLUGIN_PROTOCOL_VERSIONS", "5,6"), ("PLUGIN_CLIENT_CERT", "not PEM")]);
    assert_has(&complaint(&mut command).await, &["cannot set up TLS"]);
}

#[tokio::test]
async fn the_plugin_does_not_outlive_its_host() {
    let folder = TempDir::new().unwrap();
    let mut host = Command::new("sh");
    host.args(["-c", r#""$0" & read -r _"#]).arg(plugin(&folder)).kill_on_drop(true);
    host.envs([COOKIE, ("PLUGIN_PROTOCOL_VERSIONS", "6")]);
    let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(host.stdout.take().unwrap()).lines();
    let greeting = lines.next_line().await.unwrap().unwrap();
    let socket = greeting.strip_prefix("1|6|unix|").unwrap().strip_suffix("|grpc|").unwrap();
    assert!(fs::exists(socket).unwrap());

    host.kill().await.unwrap();
    eventually("the socket to go", async || (!fs::exists(socket).unwrap()).then_some(())).await;
    assert_eq!(lines.next_line().await.unwrap(), None);
}
