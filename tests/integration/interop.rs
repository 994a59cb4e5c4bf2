//! Keelson beside other people's programs. A missing program fails its test.

use std::{fs, net::TcpListener, os::unix::fs::PermissionsExt};

use keelson_testkit::eventually;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::{
    engine::{echo, group, with},
    harness::{Api, Blueprint, Database, Process, keelson},
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

async fn passes(program: &str, arguments: &[&str]) -> bool {
    let output = Command::new(program).args(arguments).current_dir(ROOT).output().await;
    let output = output.unwrap_or_else(|error| panic!("{program} is needed: {error}"));
    eprintln!(
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    output.status.success()
}

#[tokio::test]
#[ignore = "needs pgbouncer"]
async fn everything_works_through_a_transaction_mode_pooler() {
    let database = Database::new().await;
    let (server, folder) = (database.server, TempDir::new().unwrap());
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let (name, password) = (server.create_database(None).await, server.password());
    let config = format!(
        "[databases]
{name} = host=127.0.0.1 port={} user=postgres password={password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
",
        server.port()
    );
    let file = folder.path().join("pgbouncer.ini");
    fs::write(&file, config).unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
    let as_nobody = if rustix::process::geteuid().is_root() { &["-u", "nobody"][..] } else { &[] };
    let pooler =
        Process::of(Command::new("pgbouncer").args(as_nobody).arg(&file).kill_on_drop(true));
    eventually("pgbouncer", async || pooler.log().contains("process up").then_some(())).await;

    // The migrations go through the pooler too.
    let url = format!("postgres://postgres@127.0.0.1:{port}/{name}");
    let (serve, _worker) =
        tokio::join!(Process::start("serve", &url, &[]), Process::start("worker", &url, &[]));
    let database = Database::on(server, name).await;
    let api = Api::new(&serve.url, database.token("tester", Some("default"), &["*"]).await);
    let locking = || with(group(vec![json!({"kind": "echo"}); 20]), json!({"locks": ["a"]}));
    for ended in futures_util::future::join_all((0..10).map(|_| api.run(locking()))).await {
        assert_eq!(api.events(&ended).await.len(), 43);
    }
    Blueprint::applied(&api, "a", json!({"v": {"kind": "core.value", "spec": {"input": 1}}})).await;
    assert_eq!(api.post("/v1/operations?wait=60", echo("x")).await["status"], "succeeded");
    database.assert_at_rest().await;
    assert!(!serve.log().contains(r#""level":"ERROR""#), "{}", serve.log());
}

#[tokio::test]
#[ignore = "needs openapi-spec-validator"]
async fn the_openapi_document_is_valid() {
    assert!(passes("openapi-spec-validator", &["--schema", "3.1", "docs/openapi.json"]).await);
}

#[tokio::test]
#[ignore = "needs check-jsonschema"]
async fn the_editor_schema_accepts_the_example_and_refuses_a_misspelt_field() {
    let folder = TempDir::new().unwrap();
    let [schema, misspelt] =
        ["schema.json", "misspelt.yaml"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&schema, keelson().arg("schema").output().await.unwrap().stdout).unwrap();
    fs::write(&misspelt, include_str!("../../examples/shop.yaml").replace("login:", "logn:"))
        .unwrap();
    assert!(passes("check-jsonschema", &["--check-metaschema", &schema]).await);
    assert!(passes("check-jsonschema", &["--schemafile", &schema, "examples/shop.yaml"]).await);
    assert!(!passes("check-jsonschema", &["--schemafile", &schema, &misspelt]).await);
}
