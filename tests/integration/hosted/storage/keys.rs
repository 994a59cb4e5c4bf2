//! The keys that URLs are signed with, and what is metered.

use futures_util::future::join_all;
use keelson_testkit::eventually;
use serde_json::json;

use super::{SESSION_SECRET, agreeable_store, delete, make, presign, refuse_once, subscribe};
use crate::{
    harness::{Stack, text},
    s3::{KEY_ID, SECRET, config},
    tenancy::path_of,
};

#[tokio::test]
async fn a_url_is_never_stored_and_never_signed_with_the_platforms_key() {
    let stack = Stack::start().await;
    let (api, store) = (&stack.api, agreeable_store(&stack.api).await);
    subscribe(&stack, api).await;
    let bucket = make(api, "photos").await;
    let (path, body) =
        (format!("{}/presigned-urls", path_of(&bucket)), json!({"action": "get", "key": "k"}));
    let dry = api.post(&format!("{path}?dry_run=true"), body.clone()).await.expect(200);
    assert!(dry["url"].is_null());
    let signed = api.post_with(&path, &[("idempotency-key", "once")], body).await.expect(200);
    let url = text(&signed["url"]);
    assert!(url.contains("Credential=temporary") && !url.contains(KEY_ID), "{url}");
    let kept = stack.dump(&[]).await + &stack.server.log();
    for secret in [url.rsplit('=').next().unwrap(), SESSION_SECRET, SECRET] {
        assert!(!kept.contains(secret));
    }

    // An edit of the connection ends the keys. A store that gives no more gets no URL.
    let (mut edited, role) = (config(&store.url()), "arn:aws:iam::123456789012:role/tenants");
    edited["role_arn"] = role.into();
    api.reconnect("storage", edited).await;
    refuse_once(&store, "POST", (403, "AccessDenied"));
    let refusal = presign(api, &bucket, "get").await.refused(503, "store_unavailable");
    assert!(text(&refusal["message"]).contains("AccessDenied"), "{refusal:#}");
    for reply in join_all((0..8).map(|_| presign(api, &bucket, "put"))).await {
        reply.expect(200);
    }
    let asked = store.requests_to("POST", "/").pop().unwrap();
    let form = Vec::from_iter(url::form_urlencoded::parse(&asked.body));
    assert!(form.contains(&("RoleArn".into(), role.into())), "{form:?}");
    assert_eq!(api.refresh(&bucket).await["revision"], bucket["revision"]);
    assert_eq!(stack.count("audit_events WHERE action = 'bucket.presign'").await, 9);
}

#[tokio::test]
async fn whole_hours_are_metered_once_and_a_delete_settles_the_rest() {
    let stack = Stack::with("api", &[]).await;
    let (api, _worker) = (&stack.api, stack.spawn("worker", &[]).await);
    let (_store, subscription) = (agreeable_store(api).await, subscribe(&stack, api).await);
    let buckets = [make(api, "a").await, make(api, "b").await, make(api, "c").await];
    stack.execute("UPDATE buckets SET metered_until = now() - interval '150 minutes'").await;
    assert_eq!(delete(api, &buckets[0], "").await["status"], "deleted");
    let _schedulers = join_all([0, 1].map(|_| stack.spawn("scheduler", &[]))).await;
    let due = "buckets WHERE metered_until < now() - interval '1 hour'";
    eventually("the hours", async || (stack.count(due).await == 0).then_some(())).await;
    let billed = api.steer(&subscription, "billing-export-requests", json!({})).await.expect(201);
    assert_eq!(billed["totals"], json!({"bucket_hours": 6}));
}
