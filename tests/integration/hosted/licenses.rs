//! What all hosted services share: licences, limits and tallies. Storage stands for them here.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::storage::{BUCKETS, agreeable_store, ask_for, delete, make, presign};
use crate::{
    harness::text,
    tenancy::{Platform, approve, decide, execute, packet, pass, path_of, tally},
};

const REQUESTS: &str = "billing-export-requests";

/// A subscription to the plan `starter`, in an account that requires no review.
async fn starter(platform: &Platform) -> Value {
    let subscription = platform.active("storage").await;
    platform.reviewer.put(&platform.account, json!({"require_review": false})).await.expect(200);
    subscription
}

async fn run(platform: &Platform, subscription: &Value, action: &str) {
    let run = json!({"account_service_id": subscription["id"], "mode": "real", "action": action});
    let run = platform.reviewer.post("/v1/provisioning-runs?wait=60", run).await.expect(202);
    assert_eq!(run["status"], "succeeded", "{run:#}");
}

#[tokio::test]
async fn only_an_active_subscription_serves_and_an_inactive_one_loses_nothing() {
    let platform = Platform::start().await;
    let (tenant, _store) = (&platform.tenant, agreeable_store(&platform.api).await);
    let refusal = ask_for(tenant, "a").await.refused(409, "not_entitled");
    assert_eq!(refusal["details"]["service"], "storage");
    let draft = platform.subscribe("storage").await;
    let refusal = ask_for(tenant, "a").await.refused(409, "not_entitled");
    assert!(text(&refusal["message"]).contains("is draft"), "{refusal:#}");
    tenant.delete(path_of(&draft)).await.expect(204);

    let subscription = starter(&platform).await;
    let (kept, spare) = (make(tenant, "kept").await, make(tenant, "spare").await);
    let refusal = tenant.put(path_of(&kept), json!({"versioning": true})).await;
    assert_eq!(refusal.refused(409, "not_entitled")["details"]["feature"], "versioning");
    platform.reviewer.put(&platform.account, json!({"require_review": true})).await.expect(200);
    let approved = ask_for(tenant, "approved").await.expect(201);
    approve(&platform.reviewer, &approved).await;
    platform.reviewer.put(&platform.account, json!({"require_review": false})).await.expect(200);

    run(&platform, &subscription, "suspend").await;
    presign(tenant, &kept, "get").await.refused(409, "not_entitled");
    tenant.put(path_of(&kept), json!({})).await.refused(409, "not_entitled");
    execute(&platform.reviewer, &approved).await.refused(409, "review_not_ready");
    assert_eq!(delete(tenant, &spare, "").await["status"], "deleted");
    ask_for(tenant, "new").await.refused(409, "not_entitled");
    run(&platform, &subscription, "resume").await;
    presign(tenant, &kept, "get").await.expect(200);

    run(&platform, &subscription, "remove").await;
    presign(tenant, &kept, "get").await.refused(409, "not_entitled");
    assert_eq!(tenant.refresh(&kept).await["status"], "active");
    starter(&platform).await;
    presign(tenant, &kept, "get").await.expect(200);
}

#[tokio::test]
async fn racing_writes_on_two_processes_fill_a_quota_and_a_monthly_limit_exactly() {
    let platform = Platform::start().await;
    let (_store, subscription) = (agreeable_store(&platform.api).await, starter(&platform).await);
    let second = platform.spawn("api", &[]).await;
    let tenants = [platform.tenant.clone(), platform.tenant.at(&second.url)];
    let create = async |n: usize| ask_for(&tenants[n % 2], &format!("b{n}")).await;
    let made = join_all((0..20).map(create)).await;
    assert_eq!(tally(&made), [(201, 3), (409, 17)]);

    let nearly_all = json!({"meter": "presigned_urls", "quantity": 99_995});
    platform.reviewer.steer(&subscription, "usage", nearly_all).await.expect(201);
    let buckets = platform.tenant.all(BUCKETS).await;
    let signed = join_all((0..20).map(|n| presign(&tenants[n % 2], &buckets[n % 3], "get"))).await;
    assert_eq!(tally(&signed), [(200, 5), (409, 15)]);
    let mut refused = made.iter().chain(&signed).filter(|reply| reply.status == 409);
    assert!(refused.all(|reply| reply["code"] == "quota_exceeded"));

    let entitlements =
        platform.tenant.get(&format!("{}/entitlements", path_of(&subscription))).await;
    let used = |limit: &str| entitlements["limits"][limit]["used"].clone();
    assert_eq!([used("buckets"), used("presigned_urls")], [3, 100_000]);
}

#[tokio::test]
async fn a_tally_that_a_billing_request_has_taken_is_never_added_to() {
    let platform = Platform::start().await;
    let (tenant, _store) = (&platform.tenant, agreeable_store(&platform.api).await);
    // With no monthly limit, nothing but the tally's own statement orders it against billing.
    let subscription = starter(&platform).await;
    tenant.put(path_of(&subscription), json!({"plan": "team"})).await.expect(200);
    let activation = platform.prepare(&subscription, "activation-packets", json!({})).await;
    pass(&platform.reviewer, &activation).await;
    let bucket = make(tenant, "a").await;
    let bill = async || platform.prepare(&subscription, REQUESTS, json!({})).await;

    let rounds = (0..8).map(async |_| {
        for _ in 0..5 {
            presign(tenant, &bucket, "get").await.expect(200);
        }
        bill().await
    });
    let mut requests = join_all(rounds).await;
    requests.push(bill().await);
    presign(tenant, &bucket, "get").await.expect(200);
    let records = tenant.all(&format!("{}/usage", path_of(&subscription))).await;
    let held_by = |request: &Value| -> i64 {
        let own = records.iter().filter(|record| record["billing_export_request_id"] == *request);
        own.map(|record| record["quantity"].as_i64().unwrap()).sum()
    };
    let total = |request: &Value| request["totals"]["presigned_urls"].as_i64().unwrap_or(0);
    for request in &requests {
        assert_eq!(held_by(&request["id"]), total(request));
    }
    assert_eq!((requests.iter().map(total).sum::<i64>(), held_by(&Value::Null)), (40, 1));
    assert!(records.len() < 41, "no two uses shared a record");

    // What a rejection frees is billed with what came since.
    let largest = requests.iter().max_by_key(|request| total(request)).unwrap();
    decide(&platform.reviewer, largest, "reject").await.expect(200);
    presign(tenant, &bucket, "get").await.expect(200);
    assert_eq!(total(&bill().await), total(largest) + 2);
}

#[tokio::test]
async fn a_member_confined_to_another_service_has_none_of_this_ones_rights_or_packets() {
    let platform = Platform::start().await;
    let (_store, _) = (agreeable_store(&platform.api).await, starter(&platform).await);
    let bucket = make(&platform.tenant, "a").await;
    platform.reviewer.put(&platform.account, json!({"require_review": true})).await.expect(200);
    let held = ask_for(&platform.tenant, "held").await.expect(201);

    let new = json!({"principal": "bot", "principal_type": "agent", "role": "operator"});
    let member = platform.create("memberships", new).await.expect(201);
    let scopes = ["buckets:write", "buckets:use", "reviews:read"];
    let request = json!({"name": "bot", "scopes": scopes, "membership_id": member["id"]});
    let bot = platform.issue(&platform.tenant, request.clone()).await;
    for (service, status) in [("storage", 200), ("postgres", 403)] {
        let confined = json!({"service_scope": [service]});
        platform.tenant.put(path_of(&member), confined).await.expect(200);
        let uncached = platform.spawn("api", &[]).await;
        let bot = bot.at(&uncached.url);
        let replies = [
            bot.get(BUCKETS).await,
            bot.get(path_of(&bucket)).await,
            presign(&bot, &bucket, "get").await,
            bot.delete(&format!("{}?dry_run=true", path_of(&bucket))).await,
            bot.get(&packet(&held)).await,
        ];
        assert_eq!(tally(&replies), [(status, 5)], "{service}");
    }
    platform.request_token(&platform.tenant, request).await.refused(422, "validation_failed");
}
