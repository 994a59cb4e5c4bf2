//! `kill -9` amid 200 creates, of which none can be looked up.

use std::{collections::BTreeSet, fs};

use keelson_testkit::{Gate, RecordingServer, eventually};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{connect_real, real_mirror, resource, starts};
use crate::harness::{Blueprint, Process, Stack, text};

const COUNT: usize = 200;

struct Scene {
    stack: Stack,
    server: RecordingServer,
    blueprint: Blueprint,
    apply: Value,
    worker: Process,
    held: Gate,
    _scheduler: Process,
}

async fn worker(stack: &Stack) -> Process {
    stack.spawn("worker", &[("KEELSON_PLUGIN_DIR", real_mirror().to_str().unwrap())]).await
}

fn plugin(worker: &Process) -> i32 {
    starts(worker)[0]["process"].as_i64().unwrap() as i32
}

/// Whether the process has ended, whether or not anybody has collected it.
fn has_ended(process: i32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

impl Scene {
    /// An apply that is half done, with three creates made and not yet answered.
    async fn new() -> Self {
        let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
        let (_scheduler, worker) = (stack.spawn("scheduler", &[]).await, worker(&stack).await);
        let settings = json!({"uri": server.url(), "write_returns_object": true});
        connect_real(&stack, "restapi", settings).await;
        server.on("POST", "/items").times(COUNT / 2).hold_after().release();
        let held = server.on("POST", "/items").times(3).hold_after();

        let data = r#"{"name": "items[${each.key}]"}"#;
        let spec = json!({"path": "/items", "data": data, "ignore_server_additions": true});
        let mut items = resource("restapi_object", spec);
        items["for_each"] = (0..COUNT).collect();
        let definition = json!({"resources": {"items": items}});
        let blueprint = Blueprint::new(&stack.api, "items", definition).await;
        let apply = blueprint.start().await;
        held.wait_for(3).await;
        Self { stack, server, blueprint, apply, worker, held, _scheduler }
    }

    /// Checks that nothing is unaccounted for, and then settles each doubt as a person would.
    async fn account_for_everything(&self) {
        let Self { stack, server, blueprint, apply, .. } = self;
        self.held.release();
        let open = "operations WHERE parent_id IS NOT NULL
                    AND status NOT IN ('succeeded', 'needs_attention')";
        eventually("every step to end or to need attention", async || {
            (stack.count(open).await == 0).then_some(())
        })
        .await;
        let mut doubtful = stack.api.children(apply).await;
        doubtful.retain(|child| child["status"] == "needs_attention");
        assert!((3..=8).contains(&doubtful.len()), "{} are in doubt", doubtful.len());
        let (objects, state) = (server.objects("/items"), blueprint.state().await);
        for object in &objects {
            let mapped = state["resources"][text(&object["name"])]["external_id"] == object["id"];
            let named = doubtful.iter().any(|child| child["name"] == object["name"]);
            assert!(mapped != named, "{object}");
        }

        for child in &doubtful {
            assert_eq!(child["error"]["code"], "outcome_unknown");
            let recovery = match objects.iter().find(|object| object["name"] == child["name"]) {
                Some(made) => {
                    json!({"action": "adopt", "external_id": format!("/items/{}", text(&made["id"]))})
                }
                None => json!({"action": "confirm_absent"}),
            };
            stack.api.steer(child, "recover", recovery).await.expect(202);
        }
        stack.api.ends(apply, "succeeded").await;
        let plan = blueprint.converge().await;
        assert_eq!(
            (&plan["summary"]["create"], &plan["summary"]["replace"]),
            (&json!(0), &json!(0))
        );
        let objects = server.objects("/items");
        let names: BTreeSet<_> = objects.iter().map(|object| text(&object["name"])).collect();
        assert_eq!([objects.len(), names.len(), blueprint.mapped().await.len()], [COUNT; 3]);
        stack.assert_at_rest().await;
    }
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_killed_worker_leaves_no_resource_unaccounted_for_and_no_plugin_running() {
    let mut scene = Scene::new().await;
    let plugin = plugin(&scene.worker);
    assert!(!has_ended(plugin));
    scene.worker.kill().await;
    eventually("the plugin to end", async || has_ended(plugin).then_some(())).await;
    let _heir = worker(&scene.stack).await;
    scene.account_for_everything().await;
}

#[tokio::test]
#[ignore = "needs Terraform providers"]
async fn a_killed_plugin_leaves_no_resource_unaccounted_for_and_is_started_again_once() {
    let scene = Scene::new().await;
    kill_process(Pid::from_raw(plugin(&scene.worker)).unwrap(), Signal::KILL).unwrap();
    scene.account_for_everything().await;
    assert_eq!(starts(&scene.worker).len(), 2);
}
