//! Drift is found at the next tick, and repaired where that is asked for and safe.

use keelson_testkit::{RecordingServer, Reply, eventually, postgres, unique};
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;

use super::{Live, connect, item, stack, ticks, until};
use crate::{
    harness::{Api, Stack, blockers, text},
    webhooks::Endpoint,
};

async fn events(api: &Api) -> Vec<String> {
    let all = api.all("/v1/audit-events?limit=500").await;
    let line = |event: &Value| format!("{}: {}", text(&event["action"]), text(&event["detail"]));
    all.iter().filter(|event| text(&event["action"]).starts_with("resource.")).map(line).collect()
}

async fn repairing<'a>(stack: &'a Stack, resources: Value) -> Live<'a> {
    let live = Live::named(&stack.api, "a");
    let body = json!({"definition": {"repair_drift": true, "resources": resources}});
    live.rolled_out(stack.api.put(&live.path(), body).await.expect(201), "succeeded").await;
    live
}

fn id_of(object: &Value) -> String {
    object["id"].to_string().trim_matches('"').into()
}

#[tokio::test]
async fn a_database_changed_by_hand_shows_as_a_metric_a_lane_and_one_event() {
    let (stack, hooks, name) = (stack().await, RecordingServer::start().await, unique("d"));
    stack.connect_postgres().await;
    Endpoint::new(&stack.api, &hooks, "hook", &["resource.drifted"]).await;
    let spec = json!({"name": name, "connection_limit": 5});
    let database = json!({"kind": "postgres.database", "connection": "local", "spec": spec});
    let live = Live::start(&stack.api, "a", json!({"db": database, "ticks": ticks()})).await;
    let gauge = async |name: &str, value: f64| {
        let series = live.series(name, r#",kind="postgres.database",resource="db""#);
        until(&stack.api, &series, |now| now == value).await
    };
    let troubled = async || stack.api.all("/v1/inventory?troubled=true").await.len();
    gauge("keelson_resource_drifted", 0.0).await;
    assert_eq!(troubled().await, 0);

    stack.execute(&format!("ALTER DATABASE {name} CONNECTION LIMIT 7")).await;
    gauge("keelson_resource_drifted", 1.0).await;
    assert_eq!(troubled().await, 1);
    let how = "`connection_limit` changed outside Keelson";
    assert_eq!(live.lane("db", |lane| lane["drifted"] == true).await["detail"], how);
    let heard = hooks.wait_for_requests("POST", "/hook", 1).await[0].json();
    assert!(heard["type"] == "resource.drifted" && heard.to_string().contains(how), "{heard}");
    live.tick(8).await;

    stack.execute(&format!("ALTER DATABASE {name} CONNECTION LIMIT 5")).await;
    gauge("keelson_resource_drifted", 0.0).await;
    let drop = AssertSqlSafe(format!("DROP DATABASE {name} WITH (FORCE)"));
    sqlx::raw_sql(drop).execute(&mut postgres().connect("postgres").await).await.unwrap();
    gauge("keelson_resource_drifted", 1.0).await;
    gauge("keelson_resource_up", 0.0).await;
    live.lane("db", |lane| lane["detail"] == "it was deleted outside Keelson").await;
    let [changed, restored, dropped] = &events(&stack.api).await[..] else { panic!("not three") };
    assert_eq!(*changed, format!("resource.drifted: `db` in default/a: {how}"));
    assert_eq!(restored, "resource.restored: `db` in default/a: it is as it was applied");
    // A tick may come while PostgreSQL has only marked the database for dropping.
    assert!(dropped.starts_with("resource.drifted: `db` in default/a"), "{dropped}");
    assert_eq!(stack.count("operations WHERE kind = 'live.rollout'").await, 1);
}

#[tokio::test]
async fn an_ignored_change_an_outage_and_an_apply_under_way_are_not_drift() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let sized = |size: u32| {
        let mut made = item(json!({"size": size, "note": ""}));
        made["ignore_changes"] = json!(["body.note"]);
        json!({"made": made})
    };
    let live = Live::start(&stack.api, "a", sized(1)).await;
    let read_twice = async || {
        let so_far = server.requests_to("GET", "/items").len();
        server.wait_for_requests("GET", "/items", so_far + 3).await;
    };
    let id = id_of(&server.objects("/items")[0]);
    server.edit("/items", &id, |object| object["note"] = "by hand".into());
    read_twice().await;

    server.on("GET", "/items").times(usize::MAX).reply(Reply::status(503));
    assert!(text(&live.lane("made", |lane| lane["up"] == false).await["detail"]).contains("503"));
    server.clear_faults();
    live.lane("made", |lane| lane["up"] == true).await;

    let gate = server.on("PUT", "/items").hold_after();
    let reply = live.replace(sized(2)).await.expect(200);
    gate.wait_for(1).await;
    read_twice().await;
    gate.release();
    live.rolled_out(reply, "succeeded").await;
    read_twice().await;
    assert_eq!(events(&stack.api).await, [""; 0]);
}

#[tokio::test]
async fn a_blueprint_that_asks_for_it_has_a_change_undone_and_a_deletion_made_good() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let url = format!("{}/items/${{made.id}}", server.url());
    let resources = json!({"made": item(json!({"size": 1})), "site": {"kind": "probe.http", "spec": {"url": url}}});
    let live = repairing(&stack, resources).await;
    let id = id_of(&server.objects("/items")[0]);
    let restored = async |times: usize| {
        let done = async || events(&stack.api).await.len() == 2 * times;
        eventually("the repair", async || done().await.then_some(())).await;
        live.rolled_out(live.get().await, "succeeded").await;
    };
    server.edit("/items", &id, |object| object["size"] = 9.into());
    restored(1).await;
    assert_eq!(server.object("/items", &id).unwrap()["size"], 1);

    server.remove("/items", &id);
    restored(2).await;
    assert_eq!(server.objects("/items").len(), 1);
    // The probe now calls the new item.
    live.lane("site", |lane| lane["up"] == true).await;
    assert_eq!(live.get().await["revision"], 1);
}

#[tokio::test]
async fn a_repair_that_would_replace_something_is_refused_and_not_tried_at_every_tick() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let mut part = item(json!({}));
    part["spec"]["path"] = "/parts-of-${made.id}".into();
    let resources = json!({"made": item(json!({})), "part": part, "ticks": ticks()});
    let live = repairing(&stack, resources).await;
    let id = id_of(&server.objects("/items")[0]);
    server.remove("/items", &id);

    let refused = eventually("the refusal", async || {
        Some(live.get().await).filter(|now| blockers(now) == ["repair_refused"])
    })
    .await;
    assert!(text(&refused["blockers"][0]["message"]).contains("would replace `part`"), "{refused}");
    live.tick(12).await;
    assert_eq!(
        (server.objects("/items").len(), server.objects(&format!("/parts-of-{id}")).len()),
        (0, 1)
    );
    assert_eq!(stack.count("operations WHERE kind = 'live.rollout'").await, 2);
}
