use keelson_testkit::{eventually, postgres, unique};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, Executor};

use crate::rig::{Resource, Rig, awkward, connect, refused, sql};

const DATABASE: &str = "postgres.database";

fn draft(database: &Resource<'_>) -> String {
    format!("keelson_draft_{}", database.id())
}

async fn oid(name: &str) -> Vec<String> {
    sql("postgres", &format!("SELECT oid FROM pg_database WHERE datname = '{name}'")).await
}

/// Waits until one of Keelson's statements that mentions `name` is waiting for a lock.
async fn blocked_on(name: &str) {
    let waiting = format!(
        "SELECT pid FROM pg_stat_activity
         WHERE wait_event_type = 'Lock' AND strpos(query, '{name}') > 0"
    );
    eventually("a blocked statement", async || sql("postgres", &waiting).await.pop()).await;
}

#[tokio::test]
async fn a_database_is_made_for_its_owner_while_the_usual_template_is_in_use() {
    let _busy = connect("template1").await;
    for rig in [Rig::superuser().await, Rig::administrator().await] {
        let (first, second) = (awkward(), awkward());
        rig.made("postgres.role", json!({"name": first})).await;
        rig.made("postgres.role", json!({"name": second})).await;
        let spec =
            json!({"name": awkward(), "owner": first, "encoding": "latin-1", "locale": "POSIX"});
        let mut database = rig.made(DATABASE, spec).await;
        let attributes = &database.known().attributes;
        assert_eq!(attributes["host"], "127.0.0.1");
        assert_eq!(attributes["port"], postgres().port());
        assert_eq!(database.look_up().await, "ours");

        database.update(json!({"owner": second, "connection_limit": 9})).await.unwrap();
        database.delete().await.unwrap();
        assert_eq!(database.drift().await, "gone");
        database.delete().await.unwrap();
    }
}

#[tokio::test]
async fn an_encoding_can_be_spelled_out_later_but_not_changed() {
    let (rig, name) = (Rig::superuser().await, unique("db"));
    let mut database = rig.made(DATABASE, json!({"name": name})).await;
    let encoding = sql(&name, "SHOW server_encoding").await.remove(0);
    database.update(json!({"encoding": encoding})).await.unwrap();
    let changed = rig.resource(DATABASE, json!({"name": name, "encoding": "LATIN9"}));
    assert!(refused(changed.permit().await, "immutable_field").contains(&encoding));
}

#[tokio::test]
async fn a_create_that_outlives_its_worker_is_waited_for_and_finished() {
    let (owner, name) = (unique("role"), unique("db"));
    sql("postgres", &format!("CREATE ROLE {owner}")).await;
    // An uncommitted drop of the owner stalls CREATE DATABASE on the server.
    let mut stall = connect("postgres").await;
    stall.execute(AssertSqlSafe(format!("BEGIN; DROP ROLE {owner}"))).await.unwrap();

    let rig = Rig::superuser().await;
    let mut database = rig.resource(DATABASE, json!({"name": name, "owner": owner}));
    let draft = draft(&database);
    tokio::select! {
        outcome = database.create() => panic!("not stalled: {outcome:?}"),
        () = blocked_on(&draft) => {}
    }
    assert_eq!(database.look_up().await, "free");
    let release = async {
        blocked_on("pg_advisory_lock").await;
        stall.close().await.unwrap();
    };
    tokio::join!(database.create(), release).0.unwrap();
    assert_eq!((oid(&name).await.len(), oid(&draft).await.len()), (1, 0));
}

#[tokio::test]
async fn a_half_made_database_is_removed_if_somebody_took_its_name() {
    let rig = Rig::superuser().await;
    let taken = postgres().create_database(None).await;
    let mut database = rig.resource(DATABASE, json!({"name": taken}));
    let draft = draft(&database);
    sql("postgres", &format!("CREATE DATABASE {draft} TEMPLATE template0")).await;
    refused(database.create().await, "already_exists");
    assert_eq!(oid(&draft).await, [""; 0]);
}

#[tokio::test]
async fn a_drop_ends_the_sessions_of_other_workers() {
    let (rig, name) = (Rig::superuser().await, unique("db"));
    let database = rig.made(DATABASE, json!({"name": name})).await;
    let mut other_worker = connect(&name).await;
    other_worker.execute("SET application_name = 'keelson-provider'").await.unwrap();
    database.delete().await.unwrap();
}

#[tokio::test]
async fn a_drop_ends_other_peoples_sessions_only_with_force_destroy() {
    let (rig, name) = (Rig::superuser().await, unique("db"));
    let mut database = rig.made(DATABASE, json!({"name": name})).await;
    let mut application = connect(&name).await;
    assert!(refused(database.delete().await, "in_use").contains("force_destroy"));
    application.ping().await.unwrap();

    database.update(json!({"force_destroy": true})).await.unwrap();
    database.delete().await.unwrap();
    assert_eq!(oid(&name).await, [""; 0]);
}
