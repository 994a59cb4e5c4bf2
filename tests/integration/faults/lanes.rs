//! Live blueprints: one runs throughout, while others come and go and contend for one claim.

use std::time::Duration;

use futures_util::future::join_all;
use keelson_testkit::eventually;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{
    caller::Caller,
    checker::{Promise, Violation},
    world::World,
};
use crate::{
    harness::{Database, text},
    live::{every_second, probe, signal, substrate, ticks},
};

const STEADY: &str = "/v1/live-blueprints/storm/steady";
const RIVALS: [&str; 2] = ["red", "green"];
const LANES_EACH: usize = 4;
const PAUSE: Duration = Duration::from_millis(300);

/// Logs each lease of a lane, and each tick that is recorded.
pub const TRIGGERS: &str = "
    CREATE TABLE witnessed_ticks (
        process   text NOT NULL DEFAULT current_setting('witness.process'),
        lane_id   uuid NOT NULL,
        epoch     bigint NOT NULL,
        is_lease  boolean NOT NULL,
        too_early boolean NOT NULL
    );
    CREATE FUNCTION witness_tick() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO witnessed_ticks (lane_id, epoch, is_lease, too_early)
        VALUES (NEW.id, NEW.epoch, NEW.epoch <> OLD.epoch, OLD.look_at > clock_timestamp());
        RETURN NULL;
    END $$;
    CREATE TRIGGER witness_tick AFTER UPDATE ON lanes FOR EACH ROW
        WHEN ((OLD.epoch, OLD.last_tick_at) IS DISTINCT FROM (NEW.epoch, NEW.last_tick_at))
        EXECUTE FUNCTION witness_tick()";

fn definition(world: &World, third: Value, fourth: Value) -> Value {
    let site = probe(&world.keyed, "/probed");
    json!({"definition": {"resources": {"ticks": ticks(), "site": site, "third": third, "fourth": fourth}}})
}

/// Applies and removes until `calm`, and returns what the inventory was seen to have wrong.
pub async fn churn(caller: &Caller, world: &World, calm: &CancellationToken) -> Vec<Violation> {
    let chore = every_second(json!({"kind": "echo", "name": "scheduled"}));
    let steady = definition(world, substrate("steady"), chore);
    caller.send(Method::PUT, STEADY, None, &steady).await.unwrap();
    let rival = async |name: &str| {
        let path = format!("/v1/live-blueprints/storm/{name}");
        let with = |value| definition(world, substrate("shared"), signal("level", "gauge", value));
        while !calm.is_cancelled() {
            sleep(PAUSE).await;
            match caller.send(Method::PUT, &path, None, &with(1)).await {
                Err(problem) => assert_eq!(problem["code"], "claim_conflict", "{problem:#}"),
                Ok(live) => {
                    sleep(PAUSE).await;
                    caller.send(Method::PUT, &path, Some(&live), &with(2)).await.unwrap();
                    sleep(PAUSE).await;
                    caller.send(Method::DELETE, &path, None, &json!({})).await.unwrap();
                }
            }
        }
    };
    let watch = async {
        let mut violations = Vec::new();
        while !calm.is_cancelled() {
            let items = caller.get("/v1/inventory").await["items"].as_array().unwrap().clone();
            let is_whole = |item: &Value| item["lanes"].as_array().unwrap().len() == LANES_EACH;
            if !matches!(items.len(), 1 | 2) || !items.iter().all(is_whole) {
                violations.push((Promise::LanesAreWhole, json!(items).to_string()));
            }
            sleep(PAUSE).await;
        }
        violations
    };
    let (_, violations) = tokio::join!(join_all(RIVALS.map(rival)), watch);

    // Every lane that is left finds a worker again.
    let last_ticks = async || -> Vec<String> {
        let lanes = caller.get(STEADY).await["lanes"].as_array().unwrap().clone();
        lanes.iter().map(|lane| lane["last_tick_at"].to_string()).collect()
    };
    let before = last_ticks().await;
    let all_moved = async || last_ticks().await.iter().zip(&before).all(|(now, then)| now != then);
    eventually("every lane to tick", async || all_moved().await.then_some(())).await;
    assert_eq!(
        text(&caller.post(&format!("{STEADY}/disable"), None, &json!({})).await["status"]),
        "disabled"
    );
    violations
}

pub async fn check(database: &Database) -> Vec<Violation> {
    let mut violations = Vec::new();
    for (promise, what, rows) in [
        (Promise::OneOwner, "lanes taken while on lease", "witnessed_ticks WHERE is_lease AND too_early"),
        (
            Promise::OneOwner,
            "ticks recorded without their lease",
            "(SELECT lane_id, epoch, process FROM witnessed_ticks WHERE NOT is_lease
              EXCEPT ALL
              SELECT lane_id, epoch, process FROM witnessed_ticks WHERE is_lease) AS stray",
        ),
        (
            Promise::RecordedOnce,
            "counters that differ from their ticks",
            "lanes WHERE logical_name = 'ticks'
                 AND (emission #>> '{series, 0, value, counter}')::numeric IS DISTINCT FROM
                     (SELECT count(*) FROM witnessed_ticks WHERE lane_id = id AND NOT is_lease)",
        ),
        (
            Promise::RecordedOnce,
            "due times that fired twice",
            "(SELECT FROM operations WHERE name = 'scheduled'
              GROUP BY labels ->> 'scheduled_at' HAVING count(*) > 1) AS twice",
        ),
        (
            Promise::LanesAreWhole,
            "kinds of row that are not the steady blueprint's alone",
            "(VALUES ((SELECT count(*) FROM lanes), 4),
                     ((SELECT count(*) FROM claims WHERE connection_id IS NULL), 1),
                     ((SELECT count(*) FROM schedules), 1),
                     ((SELECT count(*) FROM blueprints WHERE namespace = 'storm'), 1)) AS counts (found, due)
             WHERE found <> due",
        ),
    ] {
        let count = database.count(rows).await;
        violations.extend((count > 0).then(|| (promise, format!("{count} {what}"))));
    }
    violations
}
