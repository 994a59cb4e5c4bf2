//! Usage is metered, and never billed twice.

use futures_util::future::join_all;
use keelson_testkit::eventually;
use serde_json::{Value, json};

use super::{Platform, decide, pass, path_of};
use crate::harness::text;

const REQUESTS: &str = "billing-export-requests";

#[tokio::test]
async fn each_record_is_in_one_request_however_they_race() {
    let platform = Platform::start().await;
    let subscription = platform.active("qr").await;
    let scans = json!({"meter": "scans", "quantity": 2});
    platform.tenant.steer(&subscription, "usage", scans.clone()).await.refused(403, "forbidden");
    let rounds = (0..10).map(async |_| {
        platform.reviewer.steer(&subscription, "usage", scans.clone()).await.expect(201);
        platform.prepare(&subscription, REQUESTS, json!({})).await
    });
    let mut requests = join_all(rounds).await;
    let total = |requests: &[Value], meter: &str| -> i64 {
        requests.iter().filter_map(|request| request["totals"][meter].as_i64()).sum()
    };
    assert_eq!(total(&requests, "scans"), 20);

    // A rejection and a withdrawal each give the usage back, and an execution does not.
    for request in requests.drain(..5) {
        decide(&platform.reviewer, &request, "reject").await.expect(200);
    }
    for request in requests {
        platform.tenant.steer(&request, "withdraw", json!({})).await.expect(200);
    }
    let all = platform.prepare(&subscription, REQUESTS, json!({"format": "jsonl"})).await;
    assert_eq!(all["totals"], json!({"scans": 20}));
    pass(&platform.reviewer, &all).await;
    platform.tenant.steer(&all, "withdraw", json!({})).await.refused(409, "invalid_state");
    assert_eq!(platform.prepare(&subscription, REQUESTS, json!({})).await["records"], 0);

    let done = platform.tenant.refresh(&all).await;
    let download = text(&done["next_allowed_actions"][0]["href"]);
    let file = platform.tenant.get(download).await.text;
    let rows =
        Vec::from_iter(file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(rows.iter().map(|row| row["quantity"].as_i64().unwrap()).sum::<i64>(), 20);
    assert!(
        rows.iter()
            .all(|row| row["billing_export_request_id"] == all["id"] && row["service"] == "qr")
    );
    platform.tenant.delete(download.trim_end_matches("/download")).await.refused(403, "forbidden");
    let outsider = platform.colleague("outsider", &["exports:read", "billing:read:postgres"]).await;
    outsider.get(download).await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_period_holds_its_start_and_not_its_end() {
    let platform = Platform::start().await;
    let subscription = platform.active("qr").await;
    platform.execute("UPDATE account_services SET created_at = '2020-01-01Z'").await;
    let record = async |quantity: u32, at: &str| {
        let scans = json!({"meter": "scans", "quantity": quantity, "occurred_at": at});
        platform.reviewer.steer(&subscription, "usage", scans).await.status
    };
    let [january, february] = ["2021-01-01T00:00:00Z", "2021-02-01T00:00:00Z"];
    // The monthly limit is 100,000, and each month has its own.
    assert_eq!([record(100_000, january).await, record(7, february).await], [201, 201]);
    assert_eq!(record(1, "2021-01-31T23:59:59Z").await, 409);
    assert_eq!(
        [record(1, "2019-01-01T00:00:00Z").await, record(1, "2999-01-01T00:00:00Z").await],
        [422, 422]
    );

    let period = json!({"period_start": january, "period_end": february});
    assert_eq!(
        platform.prepare(&subscription, REQUESTS, period).await["totals"],
        json!({"scans": 100_000})
    );
    let backwards = json!({"period_start": february, "period_end": january});
    platform
        .tenant
        .steer(&subscription, REQUESTS, backwards)
        .await
        .refused(422, "validation_failed");
}

#[tokio::test]
async fn whole_hours_are_metered_once_whatever_the_number_of_schedulers() {
    let platform = Platform::with("api", &[]).await;
    let _worker = platform.spawn("worker", &[]).await;
    platform.connect_postgres().await;
    let subscription = platform.active("postgres").await;
    platform
        .execute("UPDATE account_services SET metered_until = now() - interval '150 minutes'")
        .await;
    let _schedulers = join_all([0, 1, 2].map(|_| platform.spawn("scheduler", &[]))).await;
    eventually("the hours", async || (platform.count("usage_records").await > 1).then_some(()))
        .await;

    // Three resources, for two hours.
    let request = platform
        .prepare(&subscription, REQUESTS, json!({"period_start": "2020-01-01T00:00:00Z"}))
        .await;
    assert_eq!(request["totals"], json!({"operations": 3, "resource_hours": 6}));
    let billed = format!(
        "{}/usage?billing_export_request_id={}",
        path_of(&subscription),
        text(&request["id"])
    );
    assert_eq!(platform.tenant.all(&billed).await.len(), 2);
}
