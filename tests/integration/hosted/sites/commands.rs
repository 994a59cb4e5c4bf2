//! `keelson sites`.

use std::{fs, os::unix::fs::symlink};

use serde_json::Value;
use tempfile::TempDir;

use super::{Hosting, archives::zip};
use crate::{harness::text, tenancy::pass};

#[tokio::test]
async fn a_folder_and_an_archive_are_deployed_promoted_and_rolled_back() {
    let (hosting, top) = (Hosting::start().await, TempDir::new().unwrap());
    let (tenant, root) = (&hosting.tenant, top.path().to_str().unwrap());
    let json = async |line: &str| {
        let printed = tenant.command(&format!("sites {line} --json"), 0).await;
        let mut values = serde_json::Deserializer::from_str(&printed).into_iter::<Value>();
        (values.next().unwrap().unwrap(), printed.clone())
    };
    fs::create_dir_all(top.path().join("public/guide")).unwrap();
    fs::write(top.path().join("public/guide/index.html"), "guide").unwrap();
    fs::write(top.path().join("public/.env"), "secret").unwrap();
    fs::write(top.path().join("next.zip"), zip(&[("index.html", b"next")])).unwrap();

    let unknown = tenant.command(&format!("sites deploy docs {root}/public"), 1).await;
    assert!(unknown.contains("no site `docs`"), "{unknown}");
    let url = &json("create docs").await.0["url"];
    let (first, printed) = json(&format!("deploy docs {root}/public")).await;
    assert!(printed.contains("Left out, as hidden: .env"), "{printed}");
    assert_eq!((&first["file_count"], &first["skipped"][0]), (&1.into(), &Value::Null));
    let first = text(&first["id"]);
    assert!(tenant.command(&format!("sites files {first}"), 0).await.contains("guide/index.html"));
    pass(&hosting.reviewer, &json(&format!("promote {first}")).await.0).await;
    pass(&hosting.reviewer, &json(&format!("deploy docs {root}/next.zip --promote")).await.0).await;
    assert_eq!(hosting.front(url).await, "next");
    assert!(tenant.command("sites deployments docs", 0).await.contains("superseded"));

    assert_eq!(json("rollback docs").await.0["production_deployment_id"], first);
    assert_eq!(hosting.visit(url, "/guide/").await.text, "guide");

    symlink("../next.zip", top.path().join("public/link")).unwrap();
    let linked = tenant.command(&format!("sites deploy docs {root}/public"), 1).await;
    assert!(linked.contains("public/link is a link"), "{linked}");
    tenant.command("sites delete docs", 0).await;
    assert_eq!(hosting.visit(url, "/guide/").await.status, 404);
}
