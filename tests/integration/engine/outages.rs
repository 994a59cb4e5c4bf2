//! Outages pass.

use keelson_testkit::{RecordingServer, TestPostgres, eventually, postgres};
use serde_json::json;

use super::{call, echo, with};
use crate::harness::{Database, MASTER_KEY, Process, Stack, keelson};

#[tokio::test]
async fn every_role_carries_on_after_a_crash_of_postgresql_and_no_attempt_is_lost() {
    let own = Box::leak(Box::new(TestPostgres::private().await));
    let stack =
        Stack::on(Database::on(own, own.create_database(None).await).await, "api", &[]).await;
    let (scheduler, worker) =
        (stack.spawn("scheduler", &[]).await, stack.spawn("worker", &[]).await);
    let server = RecordingServer::start().await;
    let gate = server.on("POST", "/step").hold_before();
    let step =
        stack.api.submit(with(call(&server, "step"), json!({"retry": {"max_attempts": 1}}))).await;
    gate.wait_for(1).await;

    own.crash().await;
    // A worker that cannot renew its lease stops its handlers by itself.
    worker.logged("attempt handed back").await;
    let refused = stack.api.post("/v1/operations", echo("x")).await;
    assert_eq!(refused.header("retry-after"), Some("1"));
    refused.refused(503, "unavailable");
    assert_eq!(
        (stack.api.get("/healthz").await.status, stack.api.get("/readyz").await.status),
        (200, 503)
    );

    own.restart().await;
    assert_eq!(stack.api.ends(&step, "succeeded").await["attempt"], 1);
    assert!(!scheduler.log().contains("stopped heartbeating"), "a living worker was declared dead");
    assert_eq!(stack.api.run(echo("after")).await["status"], "succeeded");
    stack.assert_at_rest().await;
    own.stop().await;
}

#[tokio::test]
async fn a_result_outlasts_dropped_connections_and_a_read_only_spell() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let gate = server.on("POST", "/step").hold_before();
    let step = stack.api.submit(call(&server, "step")).await;
    gate.wait_for(1).await;
    let mut admin = postgres().connect("postgres").await;
    let mut set_read_only = async |on: bool| {
        let name = &stack.name;
        let alter = format!("ALTER DATABASE {name} SET default_transaction_read_only = {on}");
        sqlx::raw_sql(sqlx::AssertSqlSafe(alter)).execute(&mut admin).await.unwrap();
    };
    set_read_only(true).await;
    let drop_all = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                    WHERE datname = current_database() AND pid <> pg_backend_pid()";
    stack.execute(drop_all).await;
    gate.release();
    stack.server.logged("attempt succeeded").await;
    stack.api.post("/v1/operations", echo("x")).await.refused(503, "unavailable");

    // Sessions keep the setting that they began with, so these must be let go of by Keelson.
    set_read_only(false).await;
    stack.api.ends(&step, "succeeded").await;
    assert_eq!(server.requests().len(), 1);
    let accepted = eventually("a write", async || {
        Some(stack.api.post("/v1/operations", echo("x")).await).filter(|reply| reply.status == 202)
    });
    stack.api.ends(&accepted.await.body, "succeeded").await;
}

#[tokio::test]
async fn a_role_that_loses_its_connection_while_starting_still_comes_up() {
    let database = Database::new().await;
    for table in ["keelson_migrations", "data_keys"] {
        let mut holder = database.connect().await;
        let lock = sqlx::AssertSqlSafe(format!("BEGIN; LOCK TABLE {table}"));
        sqlx::raw_sql(lock).execute(&mut holder).await.unwrap();
        let (worker, ()) = tokio::join!(database.spawn("worker", &[]), async {
            let cut = "(SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                        WHERE datname = current_database() AND wait_event_type = 'Lock') AS cut";
            eventually("its query", async || (database.count(cut).await > 0).then_some(())).await;
            drop(holder);
        });
        assert!(worker.log().contains("waiting for the database"), "{table}");
    }
}

#[tokio::test]
async fn five_replicas_start_on_an_empty_database_and_one_migrates() {
    let url = postgres().url(&postgres().create_database(None).await);
    let replicas =
        futures_util::future::join_all((0..5).map(|_| Process::start("serve", &url, &[]))).await;
    assert_eq!(
        replicas.iter().filter(|replica| replica.log().contains("migrated the database")).count(),
        1
    );
}

#[tokio::test]
async fn a_wrong_master_key_refuses_to_start_and_a_rotated_one_opens_old_secrets() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    stack.api.secret("key", "from before the rotation").await;
    let new_key = "the new master key which is as long as the old";
    let run = async |arguments: &[&str], key: &str| {
        let settings = [("KEELSON_DATABASE_URL", &*stack.url()), ("KEELSON_MASTER_KEY", key)];
        let output = keelson().args(arguments).envs(settings).output().await.unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (code, said) = run(&["worker"], new_key).await;
    assert!(
        code == Some(1) && said.contains("KEELSON_MASTER_KEY does not open this database"),
        "{said}"
    );
    assert_eq!(run(&["admin", "rotate-key"], &format!("{new_key},{MASTER_KEY}")).await.0, Some(0));
    assert_eq!(run(&["worker"], MASTER_KEY).await.0, Some(1));

    let Stack { database, server: old, api } = stack;
    drop(old);
    let renewed = database.spawn("serve", &[("KEELSON_MASTER_KEY", new_key)]).await;
    let input =
        json!({"url": server.url() + "/x", "body": {}, "headers": {"x-key": {"secret": "key"}}});
    api.at(&renewed.url).run(json!({"kind": "http", "input": input})).await;
    assert_eq!(server.requests()[0].header("x-key"), Some("from before the rotation"));
}
