use std::{env, process::Command};

use keelson_testkit::{TestPostgres, eventually, postgres, unique};
use serde_json::json;
use sqlx::Executor;

use crate::rig::{Rig, connect, refused, sql};

const ROLE: &str = "postgres.role";

#[tokio::test]
async fn a_server_that_the_egress_policy_does_not_list_is_not_dialled() {
    let rig = Rig::with_policy(json!({"url": postgres().url("postgres")}), "").await;
    refused(rig.resource(ROLE, json!({"name": "r"})).permit().await, "egress_refused");
}

#[tokio::test]
async fn a_changed_config_never_reuses_the_old_ones_sessions() {
    let mut rig = Rig::superuser().await;
    rig.resource(ROLE, json!({"name": "r"})).permit().await.unwrap();
    rig.endpoint.config["password"] = "wrong".into();
    refused(rig.resource(ROLE, json!({"name": "r"})).permit().await, "authentication_failed");
}

#[tokio::test]
async fn a_connection_without_a_password_does_not_borrow_the_workers() {
    const URL: &str = "KEELSON_TEST_URL_WITHOUT_PASSWORD";
    if let Ok(url) = env::var(URL) {
        let rig = Rig::new(json!({"url": url})).await;
        refused(rig.resource(ROLE, json!({"name": "r"})).permit().await, "authentication_failed");
        return;
    }
    // A process cannot safely change its own environment, so this test runs again in a child.
    let (url, password) = (postgres().url("postgres"), postgres().password());
    let child = Command::new(env::current_exe().unwrap())
        .arg("a_connection_without_a_password_does_not_borrow_the_workers")
        .env(URL, url.replace(&format!(":{password}"), ""))
        .env("PGPASSWORD", password)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&child.stdout);
    assert!(report.contains("1 passed"), "{report}");
}

#[tokio::test]
async fn a_server_that_is_down_is_worth_another_attempt_and_works_once_it_is_back() {
    let server = TestPostgres::private().await;
    let rig = Rig::new(json!({"url": server.url("postgres")})).await;
    rig.made(ROLE, json!({"name": "before"})).await;
    server.stop().await;
    let mut role = rig.resource(ROLE, json!({"name": "after"}));
    let error = role.create().await.unwrap_err();
    assert_eq!((error.code, error.retryable, error.in_doubt), ("connect_failed", true, false));
    server.restart().await;
    role.create().await.unwrap();
}

#[tokio::test]
async fn a_blocked_change_gives_up_and_one_that_is_cut_off_is_in_doubt() {
    let database = postgres().create_database(None).await;
    let mut blocker = connect(&database).await;
    blocker.execute("BEGIN; CREATE SCHEMA s").await.unwrap();
    let spec = json!({"database": database, "name": "s"});

    let rig = Rig::new(json!({"url": postgres().url("postgres"), "lock_timeout_seconds": 1})).await;
    let error = rig.resource("postgres.schema", spec.clone()).create().await.unwrap_err();
    assert_eq!((error.code, error.retryable, error.in_doubt), ("lock_timeout", true, false));

    let rig =
        Rig::new(json!({"url": postgres().url("postgres"), "lock_timeout_seconds": 600})).await;
    let cut = format!(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE datname = '{database}' AND wait_event_type = 'Lock'"
    );
    let cut = eventually("a blocked statement", async || sql("postgres", &cut).await.pop());
    let mut schema = rig.resource("postgres.schema", spec);
    let error = tokio::join!(schema.create(), cut).0.unwrap_err();
    assert_eq!((error.code, error.retryable, error.in_doubt), ("connection_lost", true, true));
}

#[tokio::test]
async fn idle_sessions_are_closed() {
    let (rig, database) = (Rig::superuser().await, postgres().create_database(None).await);
    rig.made("postgres.schema", json!({"database": database, "name": unique("s")})).await;
    let open = format!("SELECT pid FROM pg_stat_activity WHERE datname = '{database}'");
    eventually("no session", async || sql("postgres", &open).await.is_empty().then_some(())).await;
}
