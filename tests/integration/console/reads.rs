//! The parts of `/v1` that the console's pages lean on.

use serde_json::{Value, json};

use crate::harness::{Api, Stack, text};

#[tokio::test]
async fn activity_counts_the_last_hour_and_the_queue_for_what_the_caller_may_read() {
    let stack = Stack::start().await;
    let (api, (_, stranger)) = (&stack.api, stack.tenant("stranger").await);
    api.run(json!({"kind": "echo", "name": "old"})).await;
    stack.execute("UPDATE operations SET finished_at = now() - interval '61 minutes'").await;
    api.run(json!({"kind": "group", "children": [{"kind": "echo"}, {"kind": "echo"}]})).await;
    let approval = api.submit(json!({"kind": "approval"})).await;
    api.steer(&approval, "reject", json!({})).await.expect(200);
    api.post("/v1/queues/held/pause", json!({})).await.expect(200);
    api.submit(json!({"kind": "echo", "queue": "held"})).await;
    stack.execute("UPDATE queue SET queued_at = queued_at - interval '5 minutes'").await;

    let counts = async |caller: &Api| {
        let activity = caller.get("/v1/activity").await.expect(200);
        let minutes = activity["minutes"].as_array().unwrap();
        assert_eq!((minutes.len(), &activity["partial"]), (60, &json!(false)));
        let sum =
            |key: &str| minutes.iter().map(|minute| minute[key].as_i64().unwrap()).sum::<i64>();
        let is_old = activity["oldest_queued_seconds"].as_f64().unwrap() >= 300.0;
        (sum("succeeded"), sum("failed"), activity["queued"].as_i64().unwrap(), is_old)
    };
    assert_eq!(counts(api).await, (3, 1, 1, true));
    assert_eq!(
        counts(&stack.caller("one", &["operations:read:group"]).await).await,
        (1, 0, 0, false)
    );
    assert_eq!(counts(&stranger).await, (0, 0, 0, false));
}

#[tokio::test]
async fn a_search_finds_its_very_text_in_names_and_kinds() {
    let stack = Stack::with("api", &[]).await;
    for (kind, name) in [("echo", "Load-Orders"), ("echo", "load_users"), ("approval", "release")] {
        stack.api.submit(json!({"kind": kind, "name": name})).await;
    }
    for (search, names) in [
        ("LOAD", &["load_users", "Load-Orders"][..]),
        ("load_", &["load_users"]),
        ("approv", &["release"]),
        ("%25", &[]),
    ] {
        let found = stack.api.all(&format!("/v1/operations?search={search}")).await;
        assert_eq!(Vec::from_iter(found.iter().map(|one| text(&one["name"]))), names);
    }
}

#[tokio::test]
async fn the_audit_log_can_be_paged_from_its_end() {
    let stack = Stack::with("api", &[]).await;
    for name in ["a", "b", "c", "d", "e"] {
        stack.api.secret(name, "value").await;
    }
    let mut backwards = stack.api.all("/v1/audit-events?reverse=true&limit=2").await;
    backwards.reverse();
    assert!(backwards.len() >= 5);
    assert_eq!(backwards, stack.api.all("/v1/audit-events").await);
}

#[tokio::test]
async fn a_workflow_that_was_sent_as_yaml_can_be_read_as_an_object() {
    let stack = Stack::with("api", &[]).await;
    let yaml = "StartAt: Done\nStates: {Done: {Type: Succeed}}";
    let stored = stack.api.post("/v1/workflows", json!({"name": "w", "definition": yaml})).await;
    let path = format!("{}/versions/1", text(&stored["import_path"]));
    let version: Value = stack.api.get(&path).await.expect(200);
    assert_eq!(version["definition"], yaml);
    assert_eq!(
        version["document"],
        json!({"StartAt": "Done", "States": {"Done": {"Type": "Succeed"}}})
    );
}
