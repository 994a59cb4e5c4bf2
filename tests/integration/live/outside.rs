//! Live blueprints that manage outside resources.

use keelson_testkit::{Reply, eventually};
use serde_json::{Value, json};

use super::{Live, QUICK, connect, item, running_set, scrape, stack, substrate, ticks, until};
use crate::harness::{Blueprint, Stack, blockers, text};

#[tokio::test]
async fn lanes_start_together_once_the_operation_has_made_the_resources_whoever_dies() {
    let stack = Stack::with("api", &[]).await;
    let _scheduler = stack.spawn("scheduler", &[]).await;
    let mut doomed = stack.spawn("worker", &[QUICK]).await;
    let server = connect(&stack.api).await;
    server.honour_idempotency_keys();
    let gate = server.on("POST", "/items").hold_after();
    let mut made = item(json!({"size": 1}));
    made["spec"]["idempotent"] = true.into();
    let url = format!("{}/items/${{made.id}}", server.url());
    let resources = json!({"made": made, "nodes": substrate("a"), "site": {"kind": "probe.http", "spec": {"url": url}}});
    let live = Live::named(&stack.api, "a");
    let reply = live.apply(resources.clone()).await.expect(201);
    gate.wait_for(1).await;

    let waiting = live.get().await;
    assert_eq!(json!([waiting["status"], waiting["lanes"]]), json!(["applying", []]));
    assert!(scrape(&stack.api).await.is_empty());
    live.apply(resources.clone()).await.refused(409, "already_exists");
    live.replace(resources).await.refused(409, "blueprint_locked");
    stack.api.delete(&live.path()).await.refused(409, "blueprint_locked");
    Live::named(&stack.api, "b")
        .apply(json!({"n": substrate("a")}))
        .await
        .refused(409, "claim_conflict");

    doomed.kill().await;
    gate.release();
    let _heir = stack.spawn("worker", &[QUICK]).await;
    live.rolled_out(reply, "succeeded").await;
    assert_eq!(live.lanes("logical_name").await, ["made", "nodes", "site"]);
    live.lane("site", |lane| lane["up"] == true).await;
    assert_eq!(server.objects("/items").len(), 1);
}

#[tokio::test]
async fn a_failed_apply_starts_no_lane_frees_its_claims_and_leaves_the_last_good_one_running() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let running =
        Live::start(&stack.api, "running", json!({"ticks": ticks(), "nodes": substrate("old")}))
            .await;
    let lanes = running.lanes("id").await;
    server.on("POST", "/items").times(usize::MAX).reply(Reply::status(400));
    let wanted = |cluster| json!({"made": item(json!({})), "nodes": substrate(cluster)});
    let fresh = Live::named(&stack.api, "fresh");
    let replies = [
        fresh.apply(wanted("a")).await.expect(201),
        running.replace(wanted("b")).await.expect(200),
    ];
    for reply in replies {
        fresh.rolled_out(reply, "failed").await;
    }
    assert_eq!(running_set(&stack.api).await, ["fresh=failed/api", "running=running/api"]);
    assert_eq!(stack.api.all("/v1/inventory?troubled=true").await[0]["name"], "fresh");
    assert_eq!((fresh.lanes("id").await, running.lanes("id").await), (vec![], lanes));
    assert_eq!(blockers(&running.get().await), ["apply_failed"]);
    running.tick(2).await;
    let heir =
        Live::start(&stack.api, "heir", json!({"a": substrate("a"), "b": substrate("b")})).await;
    heir.replace(json!({"old": substrate("old")})).await.refused(409, "claim_conflict");

    server.clear_faults();
    fresh.rolled_out(fresh.apply(wanted("c")).await.expect(201), "succeeded").await;
    assert!(blockers(&fresh.get().await).is_empty());
}

#[tokio::test]
async fn a_cancelled_apply_frees_its_claims_and_one_that_is_removed_makes_nothing() {
    let stack = Stack::with("api", &[]).await;
    let server = connect(&stack.api).await;
    let resources = json!({"made": item(json!({})), "nodes": substrate("a")});
    let (first, second) = (Live::named(&stack.api, "first"), Live::named(&stack.api, "second"));
    let cancel = format!(
        "/v1/operations/{}/cancel",
        text(&first.apply(resources.clone()).await["operation_id"])
    );
    assert!(stack.api.post(&cancel, json!({})).await.status < 300);
    let reply = second.apply(resources).await.expect(201);
    second.remove().await;

    let _worker = stack.spawn("worker", &[]).await;
    assert_eq!(second.rolled_out(reply, "failed").await["error"]["code"], "superseded");
    assert_eq!(
        (running_set(&stack.api).await, server.requests().len()),
        (vec!["first=failed/api".into()], 0)
    );
    assert_eq!(stack.count("claims").await, 0);
}

#[tokio::test]
async fn a_removal_detaches_and_the_next_apply_takes_back_only_what_it_would_keep() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let resources = json!({
        "key": {"kind": "core.password"},
        "kept": item(json!({"key": "${key.value}"})),
        "moved": item(json!({})),
        "dropped": item(json!({})),
        "ticks": ticks(),
    });
    let live = Live::start(&stack.api, "a", resources.clone()).await;
    let (removal, made) = (live.remove().await, server.objects("/items"));
    let names =
        removal["detached"].as_array().unwrap().iter().map(|one| text(&one["logical_name"]));
    assert_eq!(Vec::from_iter(names), ["dropped", "kept", "key", "moved"]);
    assert_eq!((stack.count("claims").await, stack.count("blueprints").await), (0, 0));

    let mut again = resources;
    again.as_object_mut().unwrap().remove("dropped");
    again["moved"]["spec"]["path"] = "/others".into();
    Live::start(&stack.api, "a", again).await;
    assert_eq!((server.objects("/items"), server.objects("/others").len()), (made, 1));
    assert_eq!(stack.count("claims").await, 2);
}

#[tokio::test]
async fn a_destroy_deletes_the_resources_and_the_blueprint_unless_one_is_protected() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let mut protected = item(json!({}));
    protected["protect"] = true.into();
    let live = Live::start(&stack.api, "a", json!({"made": protected, "ticks": ticks()})).await;
    let destroy = format!("{}?destroy=true", live.path());
    stack.api.delete(&destroy).await.refused(409, "plan_blocked");
    live.replace(json!({})).await.refused(409, "plan_blocked");
    live.tick(1).await;

    live.rolled_out(live.replace(json!({"made": item(json!({}))})).await.expect(200), "succeeded")
        .await;
    let removal = stack.api.delete(&destroy).await.expect(200);
    assert!(running_set(&stack.api).await.is_empty() && scrape(&stack.api).await.is_empty());
    live.rolled_out(removal, "succeeded").await;
    assert_eq!(
        (server.objects("/items"), stack.count("blueprints").await),
        (Vec::<Value>::new(), 0)
    );
}

#[tokio::test]
async fn what_an_ordinary_blueprint_owns_is_neither_claimed_nor_deleted_by_a_live_apply() {
    let stack = stack().await;
    stack.connect_postgres().await;
    let name = keelson_testkit::unique("r");
    let role =
        json!({"role": {"kind": "postgres.role", "connection": "local", "spec": {"name": name}}});
    Blueprint::applied(&stack.api, "shop", role.clone()).await;
    let refusal =
        Live::named(&stack.api, "other").apply(role.clone()).await.refused(409, "claim_conflict");
    assert!(
        text(&refusal["message"]).contains(&name)
            && text(&refusal["message"]).contains("default/shop")
    );

    let live = Live::named(&stack.api, "shop");
    let refusal = live.apply(json!({"ticks": ticks()})).await.refused(409, "already_exists");
    assert!(text(&refusal["message"]).contains("would delete its `role`"));
    Live::start(&stack.api, "shop", role).await;
    let labels = r#",kind="postgres.role",resource="role""#;
    until(&stack.api, &live.series("keelson_resource_up", labels), |up| up == 1.0).await;
}

#[tokio::test]
async fn a_cancel_stops_the_apply_and_a_removal_then_gives_an_ordinary_blueprint_back() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let mut resources = json!({"old": item(json!({}))});
    let ordinary = Blueprint::applied(&stack.api, "a", resources.clone()).await;
    resources["slow"] = item(json!({}));
    resources["after"] = item(json!({"of": "${slow.id}"}));
    let (live, gate) = (Live::named(&stack.api, "a"), server.on("POST", "/items").hold_after());
    let reply = live.apply(resources).await.expect(201);
    gate.wait_for(1).await;
    let cancel = format!("/v1/operations/{}/cancel", text(&reply["operation_id"]));
    assert!(stack.api.post(&cancel, json!({})).await.status < 300);
    gate.release();
    let unfinished = async || stack.count("operations WHERE finished_at IS NULL").await;
    eventually("the apply to end", async || (unfinished().await == 0).then_some(())).await;
    assert_eq!(ordinary.mapped().await, ["old", "slow"]);

    assert_eq!(live.remove().await["detached"], json!([]));
    ordinary.converge().await;
    assert_eq!(server.objects("/items").len(), 3);
}
