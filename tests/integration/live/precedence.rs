//! The folder, uploads and the boot list, and why a caller's word outlasts them.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Live, QUICK, running_set, signal, substrate, ticks, until};
use crate::harness::{Api, Blueprint, Stack, keelson, text};

/// A server on a folder, which can be started again with another boot list.
struct Booted {
    stack: Stack,
    folder: TempDir,
}

fn gauge(value: u32) -> Value {
    json!({"resources": {"g": signal("g", "gauge", value)}})
}

impl Booted {
    async fn new() -> Self {
        Self { stack: Stack::with("api", &[]).await, folder: TempDir::new().unwrap() }
    }

    fn write(&self, file: &str, content: impl ToString) {
        fs::write(self.folder.path().join(file), content.to_string()).unwrap();
    }

    async fn restart(&mut self, names: &str) -> Api {
        self.stack.server.kill().await;
        let folder = ("KEELSON_BLUEPRINT_DIR", self.folder.path().to_str().unwrap());
        let settings = [QUICK, folder, ("KEELSON_BLUEPRINT_NAMES", names)];
        self.stack.server = self.stack.spawn("serve", &settings).await;
        self.stack.api.at(&self.stack.server.url)
    }
}

async fn shows(api: &Api, name: &str, value: f64) {
    until(api, &Live::named(api, name).series("g", ""), |now| now == value).await;
}

async fn why(api: &Api, name: &str) -> String {
    let items = api.all("/v1/inventory").await;
    text(&items.iter().find(|item| item["name"] == name).unwrap()["blockers"][0]["message"]).into()
}

#[tokio::test]
async fn what_was_done_live_wins_over_the_boot_list_at_every_start() {
    let mut booted = Booted::new().await;
    for name in ["applied", "listed", "removed", "unlisted"] {
        booted.write(&format!("{name}.json"), gauge(1));
    }
    let names = "applied, listed,removed";
    let api = booted.restart(names).await;
    let from_folder = ["applied=running/folder", "listed=running/folder", "removed=running/folder"];
    assert_eq!(running_set(&api).await, from_folder);
    Live::named(&api, "applied")
        .put_if("*", json!({"definition": gauge(7), "owner": "me"}))
        .await
        .expect(200);
    Live::named(&api, "listed").post("disable").await.expect(200);
    Live::named(&api, "removed").remove().await;

    for name in ["applied", "listed", "removed"] {
        booted.write(&format!("{name}.json"), gauge(2));
    }
    let api = booted.restart(names).await;
    assert_eq!(running_set(&api).await, ["applied=running/api", "listed=disabled/folder"]);
    assert_eq!(
        why(&api, "applied").await,
        "its folder entry was skipped: a live apply of this name takes precedence"
    );
    shows(&api, "applied", 7.0).await;
    Live::named(&api, "listed").post("enable").await.expect(200);
    shows(&api, "listed", 2.0).await;

    // Applied again without a definition, it follows the folder whatever the list says.
    api.put(&Live::named(&api, "removed").path(), json!({})).await.expect(201);
    booted.write("removed.json", gauge(3));
    let api = booted.restart("unlisted").await;
    assert_eq!(
        running_set(&api).await,
        ["applied=running/api", "removed=running/folder", "unlisted=running/folder"]
    );
    shows(&api, "removed", 3.0).await;
    // One that only fell off the list comes back with it.
    assert_eq!(running_set(&booted.restart("*").await).await.len(), 4);
}

#[tokio::test]
async fn an_entry_that_collides_or_is_broken_is_skipped_with_its_reason_and_the_rest_run() {
    let mut booted = Booted::new().await;
    Live::start(&booted.stack.api, "holder", json!({"nodes": substrate("a")})).await;
    booted
        .write("collides.yaml", json!({"resources": {"ticks": ticks(), "nodes": substrate("a")}}));
    booted.write("broken.yml", "resources:\n  a: {kind: signal.seris}\n");
    booted.write(
        "Fine.YAML",
        format!("\u{feff}name: good\r\nresources: {}\r\n", gauge(1)["resources"]),
    );
    booted.write("notes.txt", "not a blueprint");
    booted.write(".hidden.yaml", "nor this");
    let api = booted.restart("*").await;
    assert_eq!(
        running_set(&api).await,
        [
            "broken=skipped/folder",
            "collides=skipped/folder",
            "good=running/folder",
            "holder=running/api"
        ]
    );
    assert!(
        why(&api, "collides").await.contains(
            r#"nodes{cluster="a"} is claimed by `nodes` in the blueprint default/holder"#
        )
    );
    assert_eq!(api.all("/v1/inventory?troubled=true").await.len(), 2);
    let broken = why(&api, "broken").await;
    assert!(broken.contains("broken.yml") && broken.contains("signal.series"), "{broken}");
    assert_eq!(booted.stack.count("lanes").await, 2);

    // A file that breaks leaves its last good definition running.
    booted.write("Fine.YAML", "name: good\nresources: [");
    fs::remove_file(booted.folder.path().join("broken.yml")).unwrap();
    Live::named(&api, "holder").remove().await;
    let api = booted.restart("*").await;
    assert_eq!(running_set(&api).await, ["collides=running/folder", "good=running/folder"]);
    assert!(why(&api, "good").await.contains("Fine.YAML"));
    shows(&api, "good", 1.0).await;
}

#[tokio::test]
async fn an_upload_runs_only_when_it_is_started_or_listed_and_comes_before_the_folder() {
    let mut booted = Booted::new().await;
    booted.write("listed.json", gauge(1));
    let api = booted.restart("").await;
    let upload = async |name: &str, definition: Value| {
        api.post(
            "/v1/staged-blueprints",
            json!({"name": name, "owner": "ci", "definition": definition}),
        )
        .await
    };
    upload("broken", json!("resources: [")).await.refused(422, "validation_failed");
    let listed = upload("listed", gauge(5)).await.expect(201);
    upload("started", gauge(6)).await.expect(201);
    assert!(running_set(&api).await.is_empty());
    assert_eq!(
        api.put(&Live::named(&api, "started").path(), json!({})).await.expect(201)["owner"],
        "ci"
    );

    let api = booted.restart("listed").await;
    assert_eq!(running_set(&api).await, ["listed=running/upload", "started=running/upload"]);
    assert!(why(&api, "listed").await.ends_with("the upload entry takes precedence"));
    shows(&api, "listed", 5.0).await;
    let staged = api.all("/v1/staged-blueprints").await;
    assert_eq!(Vec::from_iter(staged.iter().map(|one| &one["running"])), [false, true, true]);
    api.delete(text(&staged[0]["import_path"])).await.refused(409, "invalid_state");
    assert_eq!(api.delete(text(&listed["import_path"])).await.status, 204);
    shows(&booted.restart("listed").await, "listed", 1.0).await;
}

#[tokio::test]
async fn a_folder_that_cannot_be_read_stops_the_start_and_nothing_else() {
    let mut booted = Booted::new().await;
    booted.write("a.json", gauge(1));
    let api = booted.restart("a").await;
    let mut scheduler = keelson();
    scheduler.args(["scheduler", "--blueprint-dir", "/nonexistent", "--blueprint-names", "a"]);
    scheduler
        .env("KEELSON_DATABASE_URL", booted.stack.url())
        .env("KEELSON_MASTER_KEY", crate::harness::MASTER_KEY);
    let output = scheduler.output().await.unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read /nonexistent"));
    assert_eq!(running_set(&api).await, ["a=running/folder"]);
}

#[tokio::test]
async fn a_source_takes_neither_an_ordinary_blueprint_nor_the_variables_of_another_token() {
    let mut booted = Booted::new().await;
    let api = booted.restart("").await;
    let ordinary =
        Blueprint::applied(&api, "owned", json!({"key": {"kind": "core.password"}})).await;
    booted.write("owned.json", gauge(1));
    let upload = |factor: u32| {
        let mut definition = gauge(factor);
        definition["variables"] = json!({"key": {"type": "string", "sensitive": true}});
        json!({"name": "given", "definition": definition})
    };
    api.post("/v1/staged-blueprints", upload(1)).await.expect(201);
    let start = json!({"variables": {"key": "hunter2"}});
    api.put(&Live::named(&api, "given").path(), start).await.expect(201);
    let other = Api::new(&api.url, booted.stack.token("other", Some("default"), &["*"]).await);
    other.post("/v1/staged-blueprints", upload(2)).await.expect(201);

    let api = booted.restart("owned").await;
    assert_eq!(running_set(&api).await, ["given=running/upload", "owned=skipped/folder"]);
    assert!(why(&api, "given").await.contains("another token gave it variables"));
    assert!(why(&api, "owned").await.contains("exists and is not live"));
    shows(&api, "given", 1.0).await;
    assert_eq!(ordinary.by(&api).mapped().await, ["key"]);
}
