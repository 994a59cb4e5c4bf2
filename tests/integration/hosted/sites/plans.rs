//! Entitlements, metering and retention.

use futures_util::future::join_all;
use keelson_testkit::eventually;
use serde_json::json;

use super::{Hosting, deploy, promote};
use crate::tenancy::{path_of, tally};

#[tokio::test]
async fn sites_need_an_active_subscription_and_a_suspension_loses_nothing() {
    let hosting = Hosting::start().await;
    hosting.api.post("/v1/sites", json!({"name": "docs"})).await.refused(409, "not_entitled");
    let (tenant, site) = (&hosting.tenant, hosting.new_site("docs").await);
    tenant.post("/v1/sites", json!({"name": "docs"})).await.refused(409, "already_exists");
    let (live, spare) = (hosting.release(&site, "home").await, deploy(tenant, &site, "x").await);
    let upload = json!({"site_id": site["id"], "files": {"index.html": "x"}});
    hosting.api.post("/v1/deployments", upload.clone()).await.refused(404, "not_found");
    let narrow = hosting.colleague("narrow", &["sites:write:blog"]).await;
    narrow.post("/v1/deployments", upload.clone()).await.refused(403, "forbidden");
    assert!(narrow.all("/v1/deployments").await.is_empty());

    hosting.operate(&hosting.subscription, "suspend").await;
    for origin in [&site["url"], &live["preview_url"]] {
        assert_eq!(hosting.front(origin).await, "404");
    }
    assert_eq!(tenant.refresh(&site).await["blockers"][0]["code"], "not_entitled");
    tenant.post("/v1/deployments", upload).await.refused(409, "not_entitled");
    tenant.delete(path_of(&spare)).await.expect(204);
    hosting.operate(&hosting.subscription, "resume").await;
    assert_eq!(hosting.front(&site["url"]).await, "home");
}

#[tokio::test]
async fn limits_hold_under_racing_requests_and_traffic_is_metered() {
    let hosting = Hosting::start().await;
    let (tenant, subscription) = (&hosting.tenant, &hosting.subscription);
    let racing = (0..6).map(|n| tenant.post("/v1/sites", json!({"name": format!("s{n}")})));
    assert_eq!(tally(&join_all(racing).await), [(201, 3), (409, 3)]);

    hosting.execute("UPDATE quotas SET most = 250 WHERE name = 'site_bytes'").await;
    let site = tenant.all("/v1/sites").await.remove(0);
    let upload = |n: usize| {
        hosting.upload(&site, json!({"files": {"index.html": n.to_string().repeat(100)}}))
    };
    let replies = join_all((0..5).map(upload)).await;
    assert_eq!(tally(&replies), [(201, 2), (409, 3)]);
    let stored = replies.iter().position(|reply| reply.status == 201).unwrap();
    let twin = upload(stored).await.expect(201);
    tenant.delete(path_of(&replies[stored].body)).await.expect(204);
    assert_eq!(hosting.used(subscription, "deployments").await, 3);

    for _ in 0..5 {
        assert_eq!(hosting.front(&twin["preview_url"]).await.len(), 100);
    }
    eventually("the traffic to be metered", async || {
        (hosting.used(subscription, "bytes_served").await == 500).then_some(())
    })
    .await;
    hosting
        .execute("UPDATE usage_records SET quantity = 2 ^ 40 WHERE meter = 'bytes_served'")
        .await;
    eventually("the limit to hold", async || {
        (hosting.front(&twin["preview_url"]).await == "429").then_some(())
    })
    .await;
}

#[tokio::test]
async fn retention_removes_only_the_deployments_that_nothing_needs() {
    let hosting = Hosting::start().await;
    let (tenant, site) = (&hosting.tenant, hosting.new_site("docs").await);
    hosting.active("domains").await;
    for page in ["oldest", "routed", "previous", "production"] {
        let released = hosting.release(&site, page).await;
        if page == "routed" {
            let claim = json!({"name": "old.example.com", "deployment_id": released["id"]});
            tenant.post("/v1/domains", claim).await.expect(201);
        }
    }
    promote(tenant, &deploy(tenant, &site, "asked").await).await;
    hosting
        .upload(&site, json!({"name": "v1", "files": {"index.html": "named"}}))
        .await
        .expect(201);
    deploy(tenant, &site, "forgotten").await;

    let _scheduler = hosting.spawn("scheduler", &[("KEELSON_RETENTION_DAYS", "0.00001")]).await;
    // The oldest goes first, so all the others have been passed over by then.
    eventually("the newest to expire", async || {
        (hosting.count("site_blobs WHERE content = 'forgotten'").await == 0).then_some(())
    })
    .await;
    let mut left = Vec::new();
    for deployment in tenant.all("/v1/deployments").await {
        left.push(hosting.front(&deployment["preview_url"]).await);
    }
    assert_eq!(left, ["named", "asked", "production", "previous", "routed"]);
}
