//! Lanes run as their creator, and a live apply is no way round a review.

use keelson_testkit::{RecordingServer, eventually};
use serde_json::{Value, json};

use super::{
    Live, QUICK, connect, every_second, item, page, probe, running_set, scrape, stack, substrate,
    ticks,
};
use crate::{
    harness::{blockers, text},
    tenancy::{Platform, approve, execute, pass, requirements},
};

#[tokio::test]
async fn lanes_stop_with_their_creators_token_and_go_on_when_another_takes_them_over() {
    let stack = stack().await;
    let creator = stack.caller("creator", &["blueprints:write", "resources:write"]).await;
    let counted = Live::start(&creator, "a", json!({"ticks": ticks()})).await.tick(3).await;
    stack.revoke(&creator).await;

    let live = Live::named(&stack.api, "a");
    assert!(
        text(&live.lane("ticks", |lane| lane["up"] == false).await["detail"]).contains("revoked")
    );
    assert!(scrape(&stack.api).await.is_empty());
    live.replace(json!({"ticks": ticks()})).await.expect(200);
    assert!(live.tick(0).await > counted);
}

#[tokio::test]
async fn an_apply_needs_every_scope_that_its_lanes_do_and_a_reader_sees_only_its_own() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let scopes = [
        "blueprints:write:default/mine",
        "resources:write:s*",
        "resources:write:http.*",
        "connections:write",
    ];
    let narrow = stack.caller("narrow", &scopes).await;
    let mine = Live::named(&narrow, "mine");
    for (resource, lacking) in [
        (probe(&server, "/"), "resources:write:probe.http"),
        (item(json!({})), "connections:use:api"),
        (every_second(json!({"kind": "echo"})), "operations:write"),
    ] {
        let refusal = mine.apply(json!({"r": resource})).await.refused(403, "forbidden");
        assert!(text(&refusal["message"]).contains(lacking), "{refusal}");
    }
    let sink = json!({"name": "spy", "type": "remote_write", "config": {"url": server.url()}});
    narrow.post("/v1/connections", sink).await.refused(403, "forbidden");

    Live::start(&stack.api, "other", json!({"ticks": ticks(), "nodes": substrate("a")}))
        .await
        .tick(1)
        .await;
    Live::start(&narrow, "mine", json!({"ticks": ticks()})).await.tick(1).await;
    assert_eq!(running_set(&narrow).await, ["mine=running/api"]);
    assert_eq!(Vec::from_iter(scrape(&narrow).await.into_keys()), [mine.series("ticks_total", "")]);
    narrow.delete("/v1/live-blueprints/default/other").await.refused(403, "forbidden");

    // Another account has its own series, and so its own claims.
    let (_, stranger) = stack.tenant("stranger").await;
    Live::start(&stranger, "other", json!({"nodes": substrate("a")})).await;
}

#[tokio::test]
async fn a_live_apply_is_held_with_its_changes_and_runs_only_on_what_was_reviewed() {
    let (platform, server) =
        (Platform::with("serve", &[QUICK]).await, RecordingServer::start().await);
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    let live = Live::named(tenant, "a");
    let held = live.apply(json!({"site": probe(&server, &page(&server))})).await.expect(202);
    let rival = live.apply(json!({"ticks": ticks()})).await.expect(202);
    let details = requirements(reviewer, &held).await["details"].clone();
    assert_eq!(
        json!([held["type"], details["changes"][0]["logical_name"]]),
        json!(["live_apply", "site"])
    );
    approve(reviewer, &rival).await;
    assert!(running_set(tenant).await.is_empty() && server.requests().is_empty());
    assert_eq!(platform.count("blueprints").await, 0);

    pass(reviewer, &held).await;
    live.lane("site", |lane| lane["up"] == true).await;
    assert_eq!(live.get().await["actor_id"], tenant.token_id);
    execute(reviewer, &rival).await.refused(409, "review_not_ready");

    let sink = json!({"name": "out", "type": "remote_write", "config": {"url": server.url()}});
    tenant.post("/v1/connections", sink).await.refused(403, "forbidden");
    tenant
        .post("/v1/git-sources", json!({"url": "https://127.0.0.1:0/a"}))
        .await
        .refused(403, "forbidden");
}

#[tokio::test]
async fn a_repair_and_a_destroy_wait_for_review_too() {
    let platform = Platform::with("serve", &[QUICK]).await;
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    let (live, server) = (Live::named(tenant, "a"), connect(tenant).await);
    let body = json!({"definition": {"repair_drift": true, "resources": {"made": item(json!({"size": 1}))}}});
    pass(reviewer, &tenant.put(&live.path(), body).await.expect(202)).await;
    let pending = async || -> Value {
        let list = async || tenant.all("/v1/review-packets?status=pending_review").await.pop();
        eventually("a packet", list).await
    };

    let id = server.objects("/items")[0]["id"].to_string().replace('"', "");
    server.edit("/items", &id, |object| object["size"] = 9.into());
    let repair = pending().await;
    live.rolled_out(live.get().await, "failed").await;
    assert_eq!(blockers(&live.get().await), ["review_required"]);
    assert_eq!(server.objects("/items")[0]["size"], 9);
    pass(reviewer, &repair).await;
    live.lane("made", |lane| lane["drifted"] == false).await;
    assert!(blockers(&live.get().await).is_empty());

    tenant.delete(&format!("{}?destroy=true", live.path())).await.expect(200);
    let destroy = pending().await;
    assert_eq!((running_set(tenant).await.len(), server.objects("/items").len()), (0, 1));
    pass(reviewer, &destroy).await;
    assert!(server.objects("/items").is_empty());
}

#[tokio::test]
async fn a_reviewed_apply_does_not_replace_what_its_packet_did_not_show() {
    let platform = Platform::with("serve", &[QUICK]).await;
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    let (live, server) = (Live::named(tenant, "a"), connect(tenant).await);
    let mut resources = json!({"made": item(json!({})), "part": item(json!({}))});
    resources["part"]["spec"]["path"] = "/parts-of-${made.id}".into();
    pass(reviewer, &live.apply(resources.clone()).await.expect(202)).await;

    resources["ticks"] = ticks();
    let held = live.replace(resources).await.expect(202);
    let id = text(&server.objects("/items")[0]["id"]).to_owned();
    server.remove("/items", &id);
    approve(reviewer, &held).await;
    execute(reviewer, &held).await.expect(202);
    let is_refused = |now: &Value| blockers(now) == ["plan_stale"];
    eventually("the refusal", async || Some(live.get().await).filter(is_refused)).await;
    assert_eq!(server.objects(&format!("/parts-of-{id}")).len(), 1);
}
