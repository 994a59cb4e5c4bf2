//! A dump taken during an apply, which then went on, is restored by the steps of the guide.

use std::path::Path;

use keelson_testkit::{RecordingServer, eventually, postgres, unique};
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{item, local, rest_api};
use crate::harness::{Api, Blueprint, Database, Process, Stack, guide, text};

/// An item whose create is safe to repeat.
fn keyed(collection: &str, body: Value) -> Value {
    let mut resource = item(collection, body);
    resource["spec"]["idempotent"] = json!(true);
    resource
}

/// Runs one block of the guide on the database at `url`.
async fn follow((heading, block): (&str, usize), url: &str, folder: &TempDir) {
    let bin = Path::new(env!("CARGO_BIN_EXE_keelson")).parent().unwrap();
    let mut shell = guide::shell(&guide::blocks(heading, "sh")[block], bin, folder.path());
    guide::stdout(shell.env("KEELSON_DATABASE_URL", url)).await;
}

/// A system whose blueprint will be applied twice: by itself, and by its restored copy.
struct Original {
    stack: Stack,
    server: RecordingServer,
}

/// The copy, which starts paused.
struct Restored {
    _process: Process,
    api: Api,
    blueprint: Blueprint,
    apply: Value,
    url: String,
}

impl Original {
    async fn start() -> Self {
        let stack = Stack::with("serve", &[("KEELSON_DATABASE_CONNECTIONS", "4")]).await;
        stack.connect_postgres().await;
        let server = rest_api(&stack).await;
        server.honour_idempotency_keys();
        Self { stack, server }
    }

    /// Applies `blueprint` to its end, with a dump while a request to `/slow` is unanswered. Then
    /// loses the system, and restores the dump.
    async fn lose_after_dump(&mut self, blueprint: &Blueprint, method: &str) -> Restored {
        let folder = TempDir::new().unwrap();
        let gate = self.server.on(method, "/slow").hold_after();
        let apply = blueprint.start().await;
        gate.wait_for(1).await;
        follow(("Backup", 0), &self.stack.url(), &folder).await;
        gate.release();
        self.stack.api.ends(&apply, "succeeded").await;
        self.stack.server.kill().await;

        let url = postgres().url(&postgres().create_database(None).await);
        follow(("Restore", 0), &url, &folder).await;
        let calls = self.server.requests().len();
        let process = Process::start("serve", &url, &[("KEELSON_DATABASE_CONNECTIONS", "4")]).await;
        let api = self.stack.api.at(&process.url);
        eventually("the lost worker's steps to be queued", async || {
            let children = api.children(&apply).await;
            children.iter().all(|child| child["status"] != "running").then_some(())
        })
        .await;
        assert_eq!(self.server.requests().len(), calls, "it acted while paused");
        Restored { _process: process, blueprint: blueprint.by(&api), api, apply, url }
    }
}

impl Restored {
    async fn resume(self) -> Self {
        follow(("Restore", 1), &self.url, &TempDir::new().unwrap()).await;
        self
    }

    /// Recovers the step `name`, once it has asked.
    async fn recover(&self, name: &str, recovery: Value) {
        let step = self.api.child(&self.apply, name).await;
        let step = self.api.ends(&step, "needs_attention").await;
        assert_eq!(step["error"]["code"], "outcome_unknown");
        self.api.steer(&step, "recover", recovery).await.expect(202);
    }

    async fn converges(&self) {
        self.api.until(&self.apply, "the apply to end", |now| !now["finished_at"].is_null()).await;
        self.api.ends(&self.apply, "succeeded").await;
        self.blueprint.assert_converged().await;
    }
}

/// The object ID of the role `name`, which a role that is made again does not keep.
async fn role_oid(database: &Database, name: &str) -> i64 {
    let oid = sqlx::query_scalar("SELECT oid::bigint FROM pg_roles WHERE rolname = $1").bind(name);
    oid.fetch_one(&mut database.connect().await).await.unwrap()
}

#[tokio::test]
async fn a_restored_apply_carries_on_and_makes_nothing_twice() {
    let mut original = Original::start().await;
    let name = unique("shop");
    let role = json!({"name": name, "login": true, "password": "${password.value}"});
    let grant =
        json!({"role": "${early.name}", "database": "${db.name}", "privileges": ["connect"]});
    let definition = json!({
        "resources": {
            "early": local("role", json!({"name": format!("{name}_early")})),
            "slow": keyed("slow", json!({"after": "${early.name}"})),
            // None of these has begun at the dump, and all are made before the loss.
            "password": {"kind": "core.password", "depends_on": ["slow"]},
            "owner": local("role", role),
            "db": local("database", json!({"name": name, "owner": "${owner.name}"})),
            "schema": local("schema", json!({"database": "${db.name}", "name": "billing"})),
            "grant": local("grant", grant),
            "keyed": keyed("keyed", json!({"of": "${slow.id}"})),
        },
        "outputs": {"url": "postgres://${owner.name}:${password.value}@${db.host}:${db.port}/${db.name}"},
    });
    let blueprint = Blueprint::new(&original.stack.api, "shop", definition).await;

    let restored = original.lose_after_dump(&blueprint, "POST").await.resume().await;
    restored.converges().await;
    assert_eq!(restored.blueprint.mapped().await.len(), 8);
    for collection in ["/slow", "/keyed"] {
        assert_eq!(original.server.objects(collection).len(), 1);
    }
    assert_eq!(original.server.requests_to("POST", "/keyed").len(), 2);
    // The role has the password that the first system made, and so must the restored state.
    let url = restored.blueprint.reveal("url").await.expect(200);
    PgConnection::connect(text(&url["value"])).await.unwrap();
}

#[tokio::test]
async fn a_restored_create_that_cannot_be_looked_up_is_not_sent_again() {
    let mut original = Original::start().await;
    let resources = json!({"slow": keyed("slow", json!({})), "late": item("late", json!({"of": "${slow.id}"}))});
    let blueprint = Blueprint::new(&original.stack.api, "a", json!({"resources": resources})).await;

    let restored = original.lose_after_dump(&blueprint, "POST").await.resume().await;
    restored.api.settled(&restored.apply).await;
    let made = original.server.objects("/late").remove(0);
    restored.recover("late", json!({"action": "adopt", "external_id": made["id"]})).await;
    restored.converges().await;
    assert_eq!(original.server.requests_to("POST", "/late").len(), 1);
}

#[tokio::test]
async fn a_restored_replace_or_delete_spares_a_successor_and_makes_no_second_one() {
    let mut original = Original::start().await;
    let (stack, prefix) = (&original.stack, unique("r"));
    let name = |suffix: &str| format!("{prefix}_{suffix}");
    let role = |suffix: &str| local("role", json!({"name": name(suffix)}));
    let late = |mut resource: Value| {
        resource["depends_on"] = json!(["slow"]);
        resource
    };
    // `heir` takes the name that `moved` gives up, so the restored `moved` finds that name in use.
    let resources = |version: u8, moved: &str, heir: &str, collection: &str| {
        json!({
            "slow": item("slow", json!({"version": version})),
            "moved": late(role(moved)),
            "heir": late(role(heir)),
            "item": late(item(collection, json!({}))),
        })
    };
    let blueprint = Blueprint::applied(&stack.api, "a", resources(1, "b", "a", "old")).await;
    blueprint.revise(resources(2, "c", "b", "new")).await;

    let paused = original.lose_after_dump(&blueprint, "PUT").await;
    let successor = role_oid(&original.stack, &name("b")).await;
    let restored = paused.resume().await;
    restored.api.settled(&restored.apply).await;
    let made = original.server.objects("/new").remove(0);
    restored.recover("item", json!({"action": "adopt", "external_id": made["id"]})).await;
    restored.recover("moved", json!({"action": "adopt", "external_id": name("c")})).await;
    restored.converges().await;
    assert_eq!(role_oid(&original.stack, &name("b")).await, successor);
    assert_eq!(original.server.requests_to("POST", "/new").len(), 1);
}

#[tokio::test]
async fn a_restored_delete_asks_before_it_deletes_what_it_finds() {
    let mut original = Original::start().await;
    let prefix = unique("r");
    let role = |name: &str| local("role", json!({"name": format!("{prefix}_{name}")}));
    let mut slow = item("slow", json!({}));
    slow["depends_on"] = json!(["gone", "kept", "unwanted"]);
    let resources = json!({
        "gone": role("gone"), "kept": role("kept"), "unwanted": role("unwanted"), "slow": slow,
    });
    let blueprint = Blueprint::applied(&original.stack.api, "a", resources).await;
    blueprint.revise(json!({})).await;

    let paused = original.lose_after_dump(&blueprint, "DELETE").await;
    let remake = format!("CREATE ROLE {prefix}_kept; CREATE ROLE {prefix}_unwanted");
    original.stack.execute(&remake).await;
    let restored = paused.resume().await;
    restored.recover("kept", json!({"action": "adopt", "external_id": "kept"})).await;
    restored.recover("unwanted", json!({"action": "confirm_absent"})).await;
    restored.converges().await;
    let roles = format!("pg_roles WHERE starts_with(rolname, '{prefix}')");
    assert_eq!(original.stack.count(&roles).await, 1);
    role_oid(&original.stack, &format!("{prefix}_kept")).await;
}
