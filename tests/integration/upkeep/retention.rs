//! Old history goes, and nothing else does.

use std::time::Duration;

use keelson_blueprints::retention::{expire_plans, expire_revisions};
use keelson_engine::retention::{Horizon, accounts_due, clear_remains, expire_roots};
use keelson_testkit::{RecordingServer, Reply, eventually};
use serde_json::{Value, json};

use super::metric;
use crate::{
    engine::{after, call, echo, group, with},
    harness::{Blueprint, Stack, text},
};

/// Under a second.
const BRIEFLY: &[(&str, &str)] = &[("KEELSON_RETENTION_DAYS", "0.00001")];

async fn now(stack: &Stack) -> Horizon {
    Horizon::ago(&stack.db, Duration::ZERO).await.unwrap()
}

/// Removes one batch of roots from each account, and returns how many went.
async fn expire(stack: &Stack, horizon: Horizon) -> usize {
    let mut removed = 0;
    for account in accounts_due(&stack.db, horizon).await.unwrap() {
        removed += expire_roots(&stack.db, horizon, account, None).await.unwrap().len();
    }
    removed
}

async fn until_count(stack: &Stack, rows: &str, wanted: i64) {
    let what = format!("{wanted} rows in {rows}");
    eventually(&what, async || (stack.count(rows).await == wanted).then_some(())).await;
}

fn value(input: &str) -> Value {
    json!({"a": {"kind": "core.value", "spec": {"input": input}}})
}

#[tokio::test]
async fn schedulers_remove_ended_graphs_and_keep_unfinished_ones_and_the_audit_log() {
    let stack = Stack::with("serve", &[("KEELSON_RETENTION_DAYS", "0")]).await;
    let nap = json!({"kind": "sleep", "name": "nap", "input": {"seconds": 3600}});
    let unfinished = stack.api.submit(group([echo("done"), after(nap, &["done"])])).await;
    let inner = with(group([echo("a"), echo("b")]), json!({"name": "inner"}));
    let ended = stack.api.run(group([inner, echo("c")])).await;
    let (_, tenant) = stack.tenant("other").await;
    tenant.run(echo("theirs")).await;
    let audited = stack.count("audit_events").await;

    let schedulers =
        [stack.spawn("scheduler", BRIEFLY).await, stack.spawn("scheduler", BRIEFLY).await];
    until_count(&stack, "operations", 3).await;
    until_count(&stack, "expired_operations", 0).await;
    stack.api.get(text(&ended["import_path"])).await.refused(404, "not_found");
    assert_eq!(stack.api.children(&unfinished).await.len(), 2);
    assert!(!stack.api.events(&unfinished).await.is_empty());
    let strays = "operation_events WHERE root_id NOT IN (SELECT id FROM operations)";
    assert_eq!((stack.count(strays).await, stack.count("audit_events").await), (0, audited));
    eventually("each row to be counted once", async || {
        let mut counted = 0.0;
        for scheduler in &schedulers {
            let series = r#"keelson_retention_deleted_total{table="operations"}"#;
            counted += metric(&stack.api.at(&scheduler.url), series).await.unwrap_or_default();
        }
        (counted == 6.0).then_some(())
    })
    .await;
}

#[tokio::test]
async fn age_counts_from_a_graphs_last_end() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    server.on("POST", "/step").reply(Reply::status(400));
    let failed = stack.api.run(call(&server, "step")).await;
    let horizon = now(&stack).await;
    stack.api.steer(&failed, "retry", json!({})).await.expect(202);
    stack.api.ends(&failed, "succeeded").await;
    assert_eq!(expire(&stack, horizon).await, 0);
    assert_eq!(expire(&stack, now(&stack).await).await, 1);
}

#[tokio::test]
async fn a_half_removed_graph_cannot_be_retried_and_any_scheduler_finishes_it() {
    let stack = Stack::with("api", &[]).await;
    let graph = stack.api.submit(group((0..4_500).map(|n| echo(&format!("n{n}"))))).await;
    stack.api.steer(&graph, "cancel", json!({})).await;
    stack.api.ends(&graph, "cancelled").await;

    assert_eq!(expire(&stack, now(&stack).await).await, 1);
    let cleared = clear_remains(&stack.db).await.unwrap().unwrap();
    assert_eq!((cleared.operations, stack.count("operations").await), (2_000, 2_500));
    stack.api.steer(&graph, "retry", json!({})).await.refused(404, "not_found");

    let _scheduler = stack.spawn("scheduler", &[("KEELSON_RETENTION_DAYS", "0")]).await;
    for table in ["operations", "operation_events", "expired_operations"] {
        until_count(&stack, table, 0).await;
    }
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_blueprint_outlives_its_plans_and_replaced_revisions() {
    let stack = Stack::start().await;
    let blueprint = Blueprint::applied(&stack.api, "a", value("first")).await;
    blueprint.revise(value("second")).await;
    blueprint.converge().await;

    let horizon = now(&stack).await;
    let plans = expire_plans(&stack.db, horizon, horizon.id.into()).await.unwrap();
    let revisions = expire_revisions(&stack.db, horizon, horizon.id.into()).await.unwrap();
    assert!(plans.next.is_some() && revisions.next.is_some());
    assert_eq!((plans.removed, revisions.removed), (0, 0), "operations and plans still need them");

    let mut scheduler = stack.spawn("scheduler", BRIEFLY).await;
    until_count(&stack, "plans", 0).await;
    until_count(&stack, "blueprint_revisions", 1).await;
    scheduler.kill().await;
    assert_eq!(blueprint.mapped().await, ["a"]);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn a_plan_whose_planning_ended_and_was_removed_reads_as_failed() {
    let stack = Stack::with("api", &[]).await;
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": value("x")})).await;
    let plan = blueprint.post("plans", json!({})).await.body;
    let cancel = format!("/v1/operations/{}/cancel", text(&plan["planning_operation_id"]));
    stack.api.post(&cancel, json!({})).await;
    assert_eq!(expire(&stack, now(&stack).await).await, 1);
    let plan = stack.api.refresh(&plan).await;
    assert_eq!((text(&plan["status"]), text(&plan["error"]["code"])), ("failed", "expired"));
}
