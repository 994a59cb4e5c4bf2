//! A prepare-only token, in an account that requires no review. `api/every_route.rs` checks which
//! writes it may send at all.

use keelson_testkit::eventually;
use serde_json::{Value, json};

use super::{Platform, approve, decide, packet, pass, requirements};
use crate::harness::{Blueprint, Stack, text};

fn value(input: u32) -> Value {
    json!({"v": {"kind": "core.value", "spec": {"input": input}}})
}

#[tokio::test]
async fn what_it_wrote_or_planned_is_held_whoever_applies_it() {
    let stack = Stack::start().await;
    let (agent, reviewer) = (stack.preparer().await, stack.operator().await);
    let nightly = Blueprint::applied(&stack.api, "a", value(1)).await;
    let mine = nightly.by(&agent);
    mine.try_apply(&nightly.plan().await).await.expect(201);
    nightly.try_apply(&mine.plan_with(json!({"mode": "destroy"})).await).await.expect(201);

    mine.revise(value(2)).await;
    let held = nightly.try_apply(&nightly.plan().await).await.expect(201);
    assert_eq!(requirements(&agent, &held).await["decision_blocked_reason"], "prepare_only");
    decide(&agent, &held, "reject").await.refused(403, "forbidden");
    assert_eq!(nightly.state().await["resources"]["v"]["attributes"]["output"], 1);
    pass(&reviewer, &held).await;
    assert_eq!(nightly.state().await["resources"]["v"]["attributes"]["output"], 2);

    nightly.revise(value(3)).await;
    nightly.converge().await;
}

#[tokio::test]
async fn its_workflow_hands_a_worker_nothing_until_that_is_reviewed() {
    let stack = Stack::start().await;
    let (agent, person) = (stack.preparer().await, &stack.api);
    let activity = "arn:aws:states:us-east-1:123456789012:activity:mail";
    let task = json!({"Type": "Task", "Resource": activity, "HeartbeatSeconds": 600, "End": true});
    let new = json!({"name": "w", "definition": {"StartAt": "A", "States": {"A": task}}});
    let workflow = agent.post("/v1/workflows", new).await.expect(201);
    let run = agent
        .post("/v1/workflows/runs", json!({"workflow_id": workflow["id"], "input": "\0"}))
        .await;
    let held = eventually("a packet", async || person.all("/v1/review-packets").await.pop()).await;
    assert_eq!(held["blocked_external_actions"], json!(["hand_tasks_to_workers"]));
    let says = |run: &Value| run["blockers"].to_string().contains(text(&held["id"]));
    agent.until(&run.body, "the run to name its packet", says).await;
    assert_eq!(stack.count("operations WHERE kind = 'task'").await, 0);

    approve(person, &held).await;
    person.post(&format!("{}/execution", packet(&held)), json!({})).await.expect(202);
    let claimed = person.claim("mail", 1, 60).await;
    person.report(&claimed[0], "complete", json!({"output": "sent"})).await.expect(200);
    assert_eq!(agent.settled(&run.expect(202)).await["output"], "sent");
}

#[tokio::test]
async fn it_cancels_its_own_work_and_nobody_elses() {
    let stack = Stack::with("api", &[]).await;
    let agent = stack.preparer().await;
    let (mine, theirs) =
        (agent.submit(json!({"kind": "echo"})), stack.api.submit(json!({"kind": "echo"})));
    agent.steer(&theirs.await, "cancel", json!({})).await.refused(403, "forbidden");
    agent.steer(&mine.await, "cancel", json!({})).await.expect(202);
}

#[tokio::test]
async fn one_is_requested_like_any_token_and_can_rehearse_but_not_provision() {
    let platform = Platform::start().await;
    let request = json!({"name": "agent", "scopes": ["*"], "prepare_only": true});
    let agent = platform.issue(&platform.tenant, request).await;
    assert_eq!(agent.get("/v1/auth/diagnostics").await["prepare_only"], true);

    let subscription = platform.active("qr").await;
    let run = |mode| json!({"account_service_id": subscription["id"], "mode": mode});
    agent.post("/v1/provisioning-runs", run("rehearsal")).await.expect(202);
    let refusal = agent.post("/v1/provisioning-runs", run("real")).await.refused(403, "forbidden");
    assert!(text(&refusal["message"]).contains("is prepare-only"));

    let rotate = format!("{}/service-tokens/{}/rotate", platform.account, agent.token_id);
    assert_eq!(agent.post(&rotate, json!({})).await.expect(200)["prepare_only"], true);
}
