//! Rotating the master key moves all data to a new data key, under a running server.

use keelson_testkit::eventually;
use serde_json::{Value, json};
use sqlx::Connection;
use tokio::process::Command;

use crate::{
    engine::echo,
    harness::{Blueprint, MASTER_KEY, Process, Stack, keelson, text},
    hosted::storage,
    live::{Live, ticks},
    tenancy,
};

const NEW_KEY: &str = "the new master key which is as long as the old";

fn both_keys() -> String {
    format!("{NEW_KEY},{MASTER_KEY}")
}

/// A server on a database that is under the old key, restarted with both.
async fn ready_to_rotate() -> Stack {
    let Stack { database, server, api } = Stack::with("api", &[]).await;
    drop(server);
    let keys = both_keys();
    // Nothing listens there, so an invite keeps its code.
    let settings =
        [("KEELSON_MASTER_KEY", keys.as_str()), ("KEELSON_SMTP_URL", "smtp://127.0.0.1:0")];
    let server = database.spawn("serve", &settings).await;
    Stack { api: api.at(&server.url), database, server }
}

fn rotation(stack: &Stack) -> Command {
    let mut command = keelson();
    command.args(["admin", "rotate-key", "--json"]);
    command.envs([("KEELSON_DATABASE_URL", stack.url()), ("KEELSON_MASTER_KEY", both_keys())]);
    command
}

async fn rotate(stack: &Stack) -> Value {
    let output = rotation(stack).output().await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Each sealed column of the schema, with how many of its values are under the first data key.
async fn under_first_key(stack: &Stack) -> Vec<(String, i64)> {
    let columns: Vec<(String, String)> = sqlx::query_as(
        "SELECT table_name::text, column_name::text
         FROM information_schema.columns
         WHERE table_schema = 'public' AND table_name <> 'data_keys'
             AND column_name LIKE 'sealed%' AND data_type = 'bytea'",
    )
    .fetch_all(&mut stack.connect().await)
    .await
    .unwrap();
    let mut counts = Vec::new();
    for (table, column) in columns {
        let count = stack.count(&format!("{table} WHERE get_byte({column}, 0) = 1")).await;
        counts.push((format!("{table}.{column}"), count));
    }
    counts
}

#[tokio::test]
async fn every_sealed_column_moves_to_the_new_key_and_an_earlier_plan_still_applies() {
    let stack = ready_to_rotate().await;
    let secret = stack.api.secret("password", "hunter2").await;
    stack.connect_postgres().await;
    stack.api.post("/v1/access-keys", json!({})).await.expect(201);
    let _store = storage::agreeable_store(&stack.api).await;
    storage::subscribe(&stack, &stack.api).await;
    let bucket = storage::make(&stack.api, "photos").await;
    let endpoint = json!({"url": "http://127.0.0.1/", "event_types": ["operation.cancelled"]});
    stack.api.post("/v1/webhook-endpoints", endpoint).await.expect(201);
    let invites = format!("/v1/accounts/{}/invites", text(&secret["account_id"]));
    let invite = json!({"email": "ada@example.com", "role": "viewer"});
    let (invite, reviewer) =
        (stack.api.post(&invites, invite).await.expect(201), stack.operator().await);
    tenancy::approve(&reviewer, &invite).await;
    reviewer.post(&format!("{}/execution", tenancy::packet(&invite)), json!({})).await.expect(202);
    reviewer.until(&invite, "an attempt", |now| now["blockers"] != json!([])).await;
    let definition = |input: Value| {
        json!({
            "resources": {
                "made": {"kind": "core.password"},
                "kept": {"kind": "core.value", "spec": {"input": input}},
            },
            "outputs": {"made": "${made.value}"},
        })
    };
    let blueprint = Blueprint::new(&stack.api, "a", definition(json!("first"))).await;
    blueprint.converge().await;
    let sized = json!({"variables": {"size": {"type": "integer"}}, "resources": {}});
    let sized = stack.api.get(&Blueprint::new(&stack.api, "sized", sized).await.path).await;
    let target = json!({"drift": sized["id"], "variables": {"size": 1}});
    let schedule = json!({"name": "drift", "cron": "@yearly", "target": target});
    stack.api.post("/v1/schedules", schedule).await.expect(201);
    let live = Live::start(&stack.api, "live", json!({"ticks": ticks()})).await;
    let (_, gated) = stack.tenant("gated").await;
    stack.execute("UPDATE accounts SET require_review = true WHERE name = 'gated'").await;
    let held = Live::named(&gated, "held").apply(json!({})).await.expect(202);
    tenancy::pass(&reviewer, &held).await;
    let revised = json!({"definition": definition(json!({"secret": "password"}))});
    blueprint.post("revisions", revised).await.expect(201);
    let (plan, made) = (blueprint.plan().await, blueprint.reveal("made").await.expect(200));
    let submit = async || {
        let key = [("idempotency-key", "once")];
        stack.api.post_with("/v1/operations", &key, echo("a")).await.expect(202)["id"].clone()
    };
    let submitted = submit().await;
    for (column, values) in under_first_key(&stack).await {
        assert!(values > 0, "this test must put a value in {column}");
    }

    assert_eq!(rotate(&stack).await["data_key"], 2);
    assert_eq!(stack.api.refresh(&secret).await["revision"], secret["revision"]);
    assert_eq!(submit().await, submitted);
    for (column, values) in under_first_key(&stack).await {
        assert_eq!(values, 0, "{column} is in no crate's `SEALED`");
    }
    blueprint.apply(&plan).await;
    storage::presign(&stack.api, &bucket, "get").await.expect(200);
    live.replace(json!({"ticks": ticks()})).await.expect(200);
    stack.api.secret("later", "sealed by a server that was never restarted").await;
    assert_eq!(stack.count("secrets WHERE get_byte(sealed_value, 0) = 2").await, 2);

    let renewed = stack.spawn("api", &[("KEELSON_MASTER_KEY", NEW_KEY)]).await;
    let blueprint = blueprint.by(&stack.api.at(&renewed.url));
    assert_eq!(blueprint.reveal("made").await["value"], made["value"]);
}

#[tokio::test]
async fn a_rotation_passes_a_locked_row_and_resumes_after_a_kill() {
    let stack = ready_to_rotate().await;
    stack.api.secret("held", "one").await;
    stack.api.secret("free", "two").await;
    let mut holder = stack.connect().await;
    let hold = sqlx::raw_sql("BEGIN; SELECT FROM secrets WHERE name = 'held' FOR UPDATE");
    hold.execute(&mut holder).await.unwrap();

    let mut first = Process::of(&mut rotation(&stack));
    let moved = "secrets WHERE get_byte(sealed_value, 0) = 2";
    eventually("the free row to move", async || (stack.count(moved).await == 1).then_some(()))
        .await;
    first.kill().await;
    holder.close().await.unwrap();
    assert_eq!(rotate(&stack).await, json!({"rotated": true, "data_key": 2, "resealed": 1}));
    assert_eq!(stack.count("data_keys WHERE resealed_at IS NULL").await, 0);
}

#[tokio::test]
async fn a_damaged_value_is_named_and_does_not_hold_up_the_rest() {
    let stack = ready_to_rotate().await;
    stack.api.secret("damaged", "one").await;
    stack.api.secret("sound", "two").await;
    stack.execute(r"UPDATE secrets SET sealed_value = '\x0100' WHERE name = 'damaged'").await;
    let output = rotation(&stack).output().await.unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("cannot be decrypted"), "{said}");
    assert_eq!(stack.count("secrets WHERE get_byte(sealed_value, 0) = 2").await, 1);
}
