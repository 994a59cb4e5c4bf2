//! The children that run the code, as Linux shows them.

use std::{fs, path::Path};

use keelson_testkit::eventually;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::{ECHO, deploy, deploy_with, invoke, subscribe, used};
use crate::{
    engine::echo,
    harness::{MASTER_KEY, Process, Stack},
    tenancy::path_of,
};

/// It takes no processor time, so no limit of the kernel ends it.
const STUCK: &str = "export default () => new Promise((go) => setTimeout(go, 1e9))";

/// A stack that is subscribed, and whose own worker runs no functions.
async fn without_slots() -> (Stack, Value) {
    let stack = Stack::with("serve", &[("KEELSON_FUNCTION_SLOTS", "0")]).await;
    let subscription = subscribe(&stack).await;
    (stack, subscription)
}

fn about(process: &str, file: &str) -> String {
    fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default()
}

fn children(worker: &Process) -> Vec<String> {
    let parent = format!("PPid:\t{}\n", worker.id());
    let all = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    all.filter(|process| about(process, "status").contains(&parent)).collect()
}

/// The worker's children, once `count` of them have given up opening files.
async fn confined(worker: &Process, count: usize) -> Vec<String> {
    let is_confined = |child: &String| {
        let limits = about(child, "limits").split_whitespace().collect::<Vec<_>>().join(" ");
        limits.contains("Max open files 0 0")
    };
    let ready = |all: &Vec<String>| all.len() >= count && all.iter().all(is_confined);
    eventually("children", async || Some(children(worker)).filter(ready)).await
}

async fn gone(child: &str) {
    let has_ended = async || about(child, "cmdline").is_empty().then_some(());
    eventually("the child to end", has_ended).await;
}

#[tokio::test]
async fn a_child_holds_nothing_and_ends_with_its_invocation_or_its_worker() {
    let (stack, subscription) = without_slots().await;
    let api = &stack.api;
    let function = deploy_with(api, STUCK, json!({"timeout_seconds": 60})).await;
    let mut started = Vec::new();
    for _ in 0..2 {
        started.push(api.steer(&function, "invocations", json!({})).await.expect(202));
    }
    let mut worker = stack.spawn("worker", &[("KEELSON_FUNCTION_SLOTS", "1")]).await;
    let [child] = &confined(&worker, 1).await[..] else { panic!("the worker has one slot") };
    assert_eq!(about(child, "environ"), "");
    // Beside its standard streams, it has at most what this test was itself started with.
    for open in fs::read_dir(format!("/proc/{child}/fd")).unwrap().map(Result::unwrap) {
        let number: u32 = open.file_name().to_str().unwrap().parse().unwrap();
        let own = fs::read_link(format!("/proc/self/fd/{number}")).ok();
        assert!(number < 3 || fs::read_link(open.path()).ok() == own, "{open:?}");
    }

    let has_begun = api.refresh(&started[0]).await["version"] == 1;
    let first = started.remove(usize::from(!has_begun));
    api.post(&format!("/v1/operations/{}/cancel", first["id"].as_str().unwrap()), json!({})).await;
    gone(child).await;
    assert_eq!(api.settled(&first).await["status"], "cancelled");

    let [child] = &confined(&worker, 1).await[..] else { panic!("the worker has one slot") };
    worker.kill().await;
    gone(child).await;
    api.put(path_of(&function), json!({"source": "export default () => 'again'"}))
        .await
        .expect(200);
    let _next = stack.spawn("worker", &[]).await;
    assert_eq!(api.settled(&started[0]).await["output"], "again");
    assert_eq!(used(api, &subscription, "invocations").await, 2);
}

#[tokio::test]
async fn invocations_that_wait_for_a_process_leave_the_worker_to_other_work() {
    let slots = [("KEELSON_FUNCTION_SLOTS", "1"), ("KEELSON_WORKER_SLOTS", "3")];
    let stack = Stack::with("serve", &slots).await;
    subscribe(&stack).await;
    let api = &stack.api;
    let function = deploy_with(api, STUCK, json!({"timeout_seconds": 60})).await;
    for _ in 0..4 {
        api.steer(&function, "invocations", json!({})).await.expect(202);
    }
    assert_eq!(api.run(echo("other")).await["status"], "succeeded");
    assert_eq!(stack.count("function_invocations WHERE version IS NOT NULL").await, 1);
}

#[tokio::test]
async fn a_worker_runs_functions_after_an_upgrade_has_replaced_its_file() {
    let (stack, _) = without_slots().await;
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let installed = folder.path().join("keelson");
    fs::hard_link(Path::new(env!("CARGO_BIN_EXE_keelson")), &installed).unwrap();
    let mut command = Command::new(&installed);
    command.arg("worker").env_clear().env("HOME", folder.path()).kill_on_drop(true);
    command.envs([("KEELSON_DATABASE_URL", &*stack.url()), ("KEELSON_MASTER_KEY", MASTER_KEY)]);
    let worker = Process::of(&mut command);
    worker.logged("worker started").await;

    fs::remove_file(&installed).unwrap();
    fs::write(&installed, "another release").unwrap();
    let function = deploy(&stack.api, ECHO).await;
    assert_eq!(invoke(&stack.api, &function, json!(1)).await["output"], 1);
}
