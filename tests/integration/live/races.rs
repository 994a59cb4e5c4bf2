//! Applies and removes race each other and the ticks, over several processes.

use futures_util::future::join_all;
use serde_json::json;

use super::{Live, QUICK, running_set, scrape, signal, substrate, ticks};
use crate::{
    harness::{Api, Process, Stack},
    tenancy::tally,
};

async fn fleet() -> (Stack, Api, [Process; 2]) {
    let stack = Stack::with("serve", &[QUICK]).await;
    let others = [stack.spawn("serve", &[QUICK]).await, stack.spawn("worker", &[QUICK]).await];
    let second = stack.api.at(&others[0].url);
    (stack, second, others)
}

#[tokio::test]
async fn of_racing_applies_of_one_name_or_of_one_claim_one_wins() {
    let (stack, second, _others) = fleet().await;
    let apis = [&stack.api, &second].repeat(4);
    let same_name =
        apis.iter().map(async |api| Live::named(api, "a").apply(json!({"ticks": ticks()})).await);
    assert_eq!(tally(&join_all(same_name).await), [(201, 1), (409, 7)]);

    // Half of them want the two claims in the other order.
    let same_claims = apis.iter().enumerate().map(async |(place, api)| {
        let [one, other] = if place % 2 == 0 { ["x", "y"] } else { ["y", "x"] }.map(substrate);
        Live::named(api, &format!("b{place}")).apply(json!({"one": one, "other": other})).await
    });
    assert_eq!(tally(&join_all(same_claims).await), [(201, 1), (409, 7)]);
    assert_eq!((running_set(&second).await.len(), stack.count("lanes").await), (2, 3));

    let replacing = apis.iter().map(async |api| {
        Live::named(api, "a").put_if("\"1\"", json!({"definition": {"resources": {}}})).await
    });
    assert_eq!(tally(&join_all(replacing).await), [(200, 1), (412, 7)]);
}

#[tokio::test]
async fn no_reader_ever_sees_a_part_of_a_blueprint_or_a_series_of_one_that_is_gone() {
    let (stack, second, _others) = fleet().await;
    let steady = Live::start(&stack.api, "steady", json!({"ticks": ticks()})).await;
    let resources = |metric: &str| {
        let mut many = signal(metric, "counter", 1);
        many["for_each"] = (0..9).collect();
        many["spec"]["labels"] = json!({"n": "${each.key}"});
        json!({metric: many, "nodes": substrate("shared")})
    };
    let churn = async |api: &Api, name: &str| {
        let (live, mut rounds) = (Live::named(api, name), 0);
        while rounds < 6 {
            if live.apply(resources("old")).await.status == 409 {
                continue;
            }
            live.lane("nodes", |lane| lane["last_tick_at"].is_string()).await;
            live.replace(resources("new")).await.expect(200);
            assert!(!scrape(api).await.keys().any(|series| series.starts_with("old")));
            live.post("disable").await.expect(200);
            live.post("enable").await.expect(200);
            live.remove().await;
            assert!(!scrape(api).await.keys().any(|series| series.contains(name)));
            rounds += 1;
        }
    };
    let watch = async {
        loop {
            let items = second.all("/v1/inventory").await;
            let sizes =
                Vec::from_iter(items.iter().map(|item| item["lanes"].as_array().unwrap().len()));
            assert!(sizes == [1] || sizes == [10, 1], "{items:#?}");
            scrape(&second).await;
        }
    };
    tokio::select! {
        _ = async { tokio::join!(churn(&stack.api, "red"), churn(&second, "green")) } => {}
        () = watch => {}
    }
    steady.tick(1).await;
    for (rows, left) in [("lanes", 1), ("claims", 0), ("resources", 1), ("blueprints", 1)] {
        assert_eq!(stack.count(rows).await, left, "{rows}");
    }
}
