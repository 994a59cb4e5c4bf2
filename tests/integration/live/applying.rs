//! Apply, replace, disable and remove are each all or nothing.

use serde_json::{Value, json};

use super::{
    Live, QUICK, page, probe, running_set, scrape, signal, stack, substrate, ticks, until,
};
use crate::harness::{Blueprint, Stack, text};
use keelson_testkit::RecordingServer;

#[tokio::test]
async fn a_blueprint_emits_without_a_restart_and_is_listed_with_its_owner_and_its_lanes() {
    let (stack, server) = (stack().await, RecordingServer::start().await);
    let body = json!({
        "definition": include_str!("../../../examples/live/edge.yaml"),
        "owner": "web <team>",
        "variables": {"site": server.url() + &page(&server)},
    });
    let live = Live::named(&stack.api, "edge");
    let applied = stack.api.put(&live.path(), body).await;
    assert_eq!(
        (applied.header("etag"), applied.header("location")),
        (Some("\"1\""), Some(&*live.path()))
    );
    assert_eq!(applied.expect(201)["operation_id"], Value::Null);

    until(&stack.api, r#"cluster_nodes{cluster="edge-1"}"#, |nodes| nodes == 3.0).await;
    until(&stack.api, &live.series("edge_requests_total", r#",region="eu""#), |sum| sum >= 40.0)
        .await;
    until(&stack.api, &live.series("edge_latency_seconds_count", ""), |count| count >= 2.0).await;
    until(&stack.api, &live.series("keelson_probe_success", r#",resource="site""#), |up| up == 1.0)
        .await;
    until(&stack.api, &live.series("keelson_schedule_up", r#",resource="nightly""#), |up| {
        up == 1.0
    })
    .await;

    let inventory = stack.api.get("/control/inventory").await.expect(200);
    let [item] = &inventory["items"].as_array().unwrap()[..] else { panic!("{inventory:#}") };
    assert_eq!(
        json!([item["namespace"], item["name"], item["owner"], item["source"], item["enabled"]]),
        json!(["default", "edge", "web <team>", "api", true])
    );
    let lane = |lane: &Value| {
        assert!(text(&lane["id"]).starts_with("lane_") && lane["last_tick_at"].is_string());
        format!("{} {} {}", text(&lane["logical_name"]), text(&lane["class"]), text(&lane["scope"]))
    };
    assert_eq!(
        Vec::from_iter(item["lanes"].as_array().unwrap().iter().map(lane)),
        [
            "latency construct blueprint",
            "nightly workload blueprint",
            "nodes construct substrate",
            "requests[eu] construct blueprint",
            "requests[us] construct blueprint",
            "site workload blueprint",
        ]
    );
}

#[tokio::test]
async fn what_is_refused_leaves_everything_as_it_was() {
    // With no worker, nothing else changes what is stored.
    let stack = Stack::with("api", &[]).await;
    let first = Live::start(&stack.api, "first", json!({"nodes": substrate("a")})).await;
    let other = Live::start(&stack.api, "other", json!({"nodes": substrate("b")})).await;
    let second = Live::named(&stack.api, "second");
    let before = stack.dump(&[]).await;

    let colliding = json!({"fine": ticks(), "free": substrate("0"), "mine": substrate("a")});
    for refusal in [second.apply(colliding.clone()).await, other.replace(colliding).await] {
        let problem = refusal.refused(409, "claim_conflict");
        assert_eq!(
            problem["message"],
            r#"the substrate series nodes{cluster="a"} is claimed by `nodes` in the blueprint default/first"#
        );
    }
    let again = first.apply(json!({"ticks": ticks()})).await.refused(409, "already_exists");
    assert!(text(&again["remediation"]).contains("If-Match: \"1\""));
    first
        .put_if("\"7\"", json!({"definition": {"resources": {}}}))
        .await
        .refused(412, "precondition_failed");
    second.replace(json!({})).await.refused(412, "precondition_failed");

    let fault = async |definition: Value| {
        let reply = stack.api.put(&second.path(), json!({"definition": definition})).await;
        reply.refused(422, "validation_failed")["errors"][0].clone()
    };
    assert_eq!(fault(json!("resources:\n  a: [\n")).await["pointer"], "/definition");
    let bad_cron = "resources:\n  fine: {kind: core.value, spec: {input: 1}}\n  s:\n    kind: schedule\n    spec:\n      cron: 61 * * * *\n      target: {operation: {kind: echo}}\n";
    let located = fault(json!(bad_cron)).await;
    assert_eq!(
        json!([located["pointer"], located["line"]]),
        json!(["/definition/resources/s/spec/cron", 6])
    );
    let twins = json!({"a": signal("x", "histogram", 1), "b": signal("x_sum", "gauge", 1)});
    assert!(text(&fault(json!({"resources": twins})).await["message"]).contains("both emit x_sum"));
    assert!(text(&fault(Value::Null).await["message"]).contains("nothing is staged"));
    for (path, pointer) in
        [("default/Bad%20Name", "/name"), ("-x/fine", "/namespace"), ("a/%00", "/name")]
    {
        let body = json!({"definition": {"resources": {}}});
        let reply = stack.api.put(&format!("/v1/live-blueprints/{path}"), body).await;
        assert_eq!(reply.refused(422, "validation_failed")["errors"][0]["pointer"], pointer);
    }
    assert!(before == stack.dump(&[]).await, "a refusal stored something");
}

#[tokio::test]
async fn a_wrong_series_is_refused_with_the_field_and_the_fix() {
    let stack = Stack::with("api", &[]).await;
    for (change, pointer, words) in [
        (json!({"name": "1st"}), "name", "not led by a digit"),
        (json!({"name": "keelson_resource_drifted"}), "name", "Keelson's own"),
        (json!({"labels": {"blueprint": "other/one"}}), "labels/blueprint", "sets this label"),
        (json!({"labels": {"__name__": "up"}}), "labels/__name__", "`__`"),
        (json!({"labels": {"zone": ""}}), "labels/zone", "remove it"),
        (json!({"value": -1}), "value", "cannot fall"),
        (json!({"buckets": [1]}), "buckets", "only a histogram"),
        (json!({"type": "histogram", "buckets": [2, 1]}), "buckets", "above the one before"),
        (json!({"scope": "substrat"}), "scope", "did you mean `substrate`"),
    ] {
        let mut series = ticks();
        series["spec"].as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let refusal = Live::named(&stack.api, "a").apply(json!({"s": series})).await;
        let fault = refusal.refused(422, "validation_failed")["errors"][0].clone();
        assert_eq!(fault["pointer"], format!("/definition/resources/s/spec/{pointer}"));
        assert!(text(&fault["message"]).contains(words), "{fault}");
    }
}

#[tokio::test]
async fn a_replacement_keeps_the_lanes_that_stay_and_frees_the_claims_that_go() {
    let stack = stack().await;
    let before =
        json!({"ticks": ticks(), "gone": signal("gone", "gauge", 1), "nodes": substrate("a")});
    let live = Live::start(&stack.api, "a", before).await;
    let (counted, ids) = (live.tick(3).await, live.lanes("id").await);

    let mut faster = ticks();
    faster["spec"]["value"] = 1000.into();
    let body = json!({"definition": {"resources": {"ticks": faster, "nodes": substrate("b")}}});
    assert_eq!(live.put_if("\"1\"", body).await.expect(200)["revision"], 2);
    assert_eq!(live.lanes("id").await, ids[1..]);
    let now = scrape(&stack.api).await;
    assert!(
        !now.keys().any(|series| series.starts_with("gone") || series.contains("\"a\"")),
        "{now:?}"
    );
    let total = until(&stack.api, &live.series("ticks_total", ""), |total| total > 1000.0).await;
    assert!(total % 1000.0 >= counted, "{total} lost the first {counted}");
    Live::start(&stack.api, "heir", json!({"nodes": substrate("a")})).await;
}

#[tokio::test]
async fn a_disabled_blueprint_is_silent_and_keeps_its_claims_and_its_counters() {
    let (stack, server) = (stack().await, RecordingServer::start().await);
    let resources =
        json!({"ticks": ticks(), "nodes": substrate("a"), "site": probe(&server, "/items")});
    let live = Live::start(&stack.api, "a", resources).await;
    let clock = Live::start(&stack.api, "clock", json!({"ticks": ticks()})).await;
    let counted = live.tick(5).await;

    assert_eq!(live.post("disable").await.expect(200)["enabled"], false);
    let paused_at = live.lanes("last_tick_at").await;
    assert_eq!(
        Vec::from_iter(scrape(&stack.api).await.into_keys()),
        [clock.series("ticks_total", "")]
    );
    clock.tick(5).await;
    assert_eq!(live.lanes("last_tick_at").await, paused_at);
    Live::named(&stack.api, "b")
        .apply(json!({"n": substrate("a")}))
        .await
        .refused(409, "claim_conflict");
    assert_eq!(live.post("disable").await.expect(200)["audit_event_id"], Value::Null);

    live.post("enable").await.expect(200);
    assert!(until(&stack.api, &live.series("ticks_total", ""), |_| true).await > counted);
}

#[tokio::test]
async fn the_running_set_and_its_counters_outlive_a_restart() {
    let Stack { database, mut server, api } = stack().await;
    let kept = Live::named(&api, "kept");
    let body = json!({"definition": {"resources": {"ticks": ticks()}}, "owner": "ada's team"});
    api.put(&kept.path(), body).await.expect(201);
    Live::start(&api, "paused", json!({"ticks": ticks()})).await.post("disable").await.expect(200);
    Live::start(&api, "removed", json!({"ticks": ticks()})).await.remove().await;
    let counted = kept.tick(10).await;
    server.kill().await;

    let server = database.spawn("serve", &[QUICK]).await;
    let api = api.at(&server.url);
    let kept = Live::named(&api, "kept");
    assert_eq!(running_set(&api).await, ["kept=running/api", "paused=disabled/api"]);
    assert_eq!(kept.get().await["owner"], "ada's team");
    assert!(until(&api, &kept.series("ticks_total", ""), |_| true).await >= counted);
    kept.tick(2).await;
}

#[tokio::test]
async fn it_is_an_ordinary_blueprint_underneath_that_only_a_live_apply_can_move() {
    let stack = stack().await;
    let definition = json!({
        "resources": {
            "password": {"kind": "core.password"},
            "zone": {"kind": "core.value", "spec": {"input": "eu"}},
            "ticks": {"kind": "signal.series", "spec": {"name": "${zone.output}_total", "type": "counter", "value": 1}},
        },
        "outputs": {"password": "${password.value}", "metric": "${ticks.name}"},
    });
    let ordinary = Blueprint::new(&stack.api, "a", definition.clone()).await;
    ordinary.converge().await;
    let password = ordinary.reveal("password").await.expect(200)["value"].clone();
    assert!(running_set(&stack.api).await.is_empty());

    let live = Live::named(&stack.api, "a");
    let mut moved = definition;
    moved["resources"]["zone"]["spec"]["input"] = "us".into();
    stack.api.put(&live.path(), json!({"definition": moved})).await.expect(201);
    until(&stack.api, &live.series("us_total", ""), |_| true).await;
    let labels = r#",kind="core.password",resource="password""#;
    until(&stack.api, &live.series("keelson_resource_up", labels), |up| up == 1.0).await;
    assert_eq!(ordinary.state().await["outputs"]["metric"], "us_total");
    assert_eq!(ordinary.reveal("password").await.expect(200)["value"], password);
    ordinary.assert_converged().await;

    // Not even the definition that runs, which other variables could make something else of.
    let refusal = ordinary.try_apply(&ordinary.plan().await).await.refused(409, "invalid_state");
    assert!(text(&refusal["remediation"]).contains("keelson live apply"));
    stack.api.delete(&ordinary.path).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn the_inventory_comes_in_pages_by_namespace_and_name() {
    let stack = Stack::with("api", &[]).await;
    let names = ["a/z", "a-b/a", "a_b/a", "b/a-1", "b/a1"];
    for name in names.iter().rev() {
        let body = json!({"definition": {"resources": {}}});
        stack.api.put(&format!("/v1/live-blueprints/{name}"), body).await.expect(201);
    }
    let label = |item: &Value| format!("{}/{}", text(&item["namespace"]), text(&item["name"]));
    assert_eq!(
        Vec::from_iter(stack.api.all("/v1/inventory?limit=2").await.iter().map(label)),
        names
    );
    stack.api.get("/v1/inventory?cursor=x").await.refused(422, "validation_failed");
}

#[tokio::test]
async fn a_spec_that_ignored_changes_would_make_invalid_is_refused() {
    let stack = stack().await;
    let walk = |min: u32, max: u32| {
        let mut walk =
            signal("g", "gauge", json!({"shape": "random_walk", "min": min, "max": max}));
        walk["ignore_changes"] = json!(["value.min"]);
        json!({"walk": walk, "ticks": ticks()})
    };
    let live = Live::start(&stack.api, "a", walk(50, 100)).await;
    let refusal = live.replace(walk(0, 10)).await.refused(422, "validation_failed");
    assert!(refusal.to_string().contains("must not be above `max`"), "{refusal}");
    live.tick(2).await;
}
