//! Promotion and rollback.

use std::cell::Cell;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{Hosting, deploy, promote};
use crate::{
    harness::{Api, text},
    tenancy::{approve, decide, execute, packet, pass, path_of},
};

async fn roll_back(by: &Api, site: &Value, to: &Value) -> crate::harness::Reply {
    by.steer(site, "rollback", json!({"deployment_id": to["id"]})).await
}

#[tokio::test]
async fn only_an_executed_promotion_publishes_and_rollbacks_walk_back() {
    let hosting = Hosting::start().await;
    let (tenant, reviewer) = (&hosting.tenant, &hosting.reviewer);
    let site = hosting.new_site("docs").await;
    let url = &site["url"];
    tenant.steer(&site, "rollback", json!({})).await.refused(409, "invalid_state");
    let one = hosting.release(&site, "one").await;
    assert_eq!(hosting.visit(url, "/").await.header("x-robots-tag"), None);

    let uploader = hosting.colleague("uploader", &["*"]).await;
    let files = json!({"site_id": site["id"], "files": {"index.html": "two", "new.css": ""}});
    let two = uploader.post("/v1/deployments", files).await.expect(201);
    roll_back(tenant, &site, &two).await.refused(409, "invalid_state");
    let asked = promote(tenant, &two).await;
    let details = &reviewer.get(&packet(&asked)).await.expect(200)["details"];
    assert_eq!((&details["preview_url"], &details["replaces"]), (&two["preview_url"], &one["id"]));
    let changes = json!([
        {"change": "added", "files": 1, "first_paths": ["new.css"]},
        {"change": "changed", "files": 1, "first_paths": ["index.html"]},
    ]);
    assert_eq!(details["changes"], changes);
    for involved in [tenant, &uploader] {
        decide(involved, &asked, "approve_local_only").await.refused(403, "forbidden");
    }
    approve(reviewer, &asked).await;
    assert_eq!(hosting.front(url).await, "one");
    execute(reviewer, &asked).await.expect(202);
    assert_eq!(hosting.front(url).await, "two");
    assert_eq!(hosting.front(&one["preview_url"]).await, "one");
    assert_eq!(tenant.refresh(&one).await["status"], "superseded");
    tenant.delete(path_of(&two)).await.refused(409, "in_use");

    hosting.release(&site, "bad").await;
    tenant.steer(&site, "rollback", json!({})).await.expect(200);
    hosting.release(&site, "three").await;
    for page in ["two", "one"] {
        tenant.steer(&site, "rollback", json!({})).await.expect(200);
        assert_eq!(hosting.front(url).await, page);
    }
    let foreign = hosting.release(&hosting.new_site("other").await, "foreign").await;
    roll_back(tenant, &site, &foreign).await.refused(422, "validation_failed");
    hosting.assert_at_rest().await;
}

#[tokio::test]
async fn no_visitor_sees_a_mixture_while_production_changes() {
    let hosting = Hosting::start().await;
    let site = hosting.new_site("docs").await;
    let mut versions = Vec::new();
    for version in ["a", "b"] {
        // The larger file takes several statements to send.
        let files = json!({"index.html": version, "app.js": version.repeat(600_000)});
        let made =
            hosting.upload(&site, json!({"files": files, "promote": true})).await.expect(201);
        pass(&hosting.reviewer, &made).await;
        versions.push((version, made));
    }
    let (is_over, visits) = (Cell::new(false), Cell::new(0));
    let visitor = async |path: &str| {
        while !is_over.get() {
            let got = hosting.visit(&site["url"], path).await;
            let from = got.header("keelson-deployment").unwrap();
            let (version, _) = versions.iter().find(|(_, made)| made["id"] == from).unwrap();
            assert!(got.text == version.repeat(if path == "/" { 1 } else { 600_000 }));
            visits.set(visits.get() + 1);
        }
    };
    let switcher = async {
        for (turn, (version, made)) in versions.iter().cycle().enumerate() {
            if turn >= 20 && visits.get() >= 40 {
                break;
            }
            roll_back(&hosting.tenant, &site, made).await.expect(200);
            assert_eq!(hosting.front(&site["url"]).await, *version);
        }
        is_over.set(true);
    };
    tokio::join!(join_all(["/", "/app.js", "/app.js"].map(visitor)), switcher);
}

#[tokio::test]
async fn a_promotion_never_undoes_what_happened_after_it_was_asked_for() {
    let hosting = Hosting::start().await;
    let (tenant, reviewer) = (&hosting.tenant, &hosting.reviewer);
    let site = hosting.new_site("docs").await;
    let one = hosting.release(&site, "one").await;
    let slow = promote(tenant, &deploy(tenant, &site, "slow").await).await;
    approve(reviewer, &slow).await;
    hosting.release(&site, "two").await;
    execute(reviewer, &slow).await.refused(409, "review_not_ready");
    assert_eq!(tenant.refresh(&slow).await["blockers"][0]["code"], "production_changed");

    // Executed, but a rollback comes before a worker does.
    let again = promote(tenant, &slow).await;
    approve(reviewer, &again).await;
    tenant.put("/v1/queues/default", json!({})).await.expect(200);
    tenant.post("/v1/queues/default/pause", json!({})).await.expect(200);
    reviewer.post(&format!("{}/execution", packet(&again)), json!({})).await.expect(202);
    tenant.steer(&slow, "promotion", json!({})).await.refused(409, "invalid_state");
    roll_back(tenant, &site, &one).await.expect(200);
    tenant.post("/v1/queues/default/resume", json!({})).await.expect(200);
    let ended = reviewer.get(&format!("{}?wait=60", packet(&again))).await.expect(200);
    assert_eq!(ended["execution_status"], "failed");
    assert_eq!(hosting.front(&site["url"]).await, "one");

    let withdrawn = promote(tenant, &slow).await;
    tenant.put(path_of(&slow), json!({"promote": false})).await.expect(200);
    let deleted = tenant.put(path_of(&slow), json!({"promote": true})).await.expect(200);
    tenant.delete(path_of(&site)).await.expect(204);
    for work in [withdrawn, deleted] {
        assert_eq!(reviewer.get(&packet(&work)).await["status"], "voided");
    }
}

#[tokio::test]
async fn a_rollback_is_held_for_an_agent_and_where_review_is_required() {
    let hosting = Hosting::start().await;
    let (site, agent) = (hosting.new_site("docs").await, hosting.agent().await);
    for page in ["one", "two", "three"] {
        hosting.release(&site, page).await;
    }
    for (by, before, after) in [(&agent, "three", "two"), (&hosting.tenant, "two", "one")] {
        let held = by.steer(&site, "rollback", json!({})).await.expect(201);
        assert!(text(&held["summary"]).starts_with("Roll the site docs back"));
        assert_eq!(hosting.front(&site["url"]).await, before);
        pass(&hosting.reviewer, &held).await;
        assert_eq!(hosting.front(&site["url"]).await, after);
        hosting.require_review().await;
    }
}

#[tokio::test]
async fn only_a_person_withdraws_anothers_promotion_and_no_retry_revives_it() {
    let hosting = Hosting::start().await;
    let (tenant, reviewer) = (&hosting.tenant, &hosting.reviewer);
    let site = hosting.new_site("docs").await;
    let asked = promote(tenant, &deploy(tenant, &site, "draft").await).await;
    approve(reviewer, &asked).await;
    hosting.agent().await.steer(&asked, "promotion", json!({})).await.refused(403, "forbidden");

    tenant.put("/v1/queues/default", json!({})).await.expect(200);
    tenant.post("/v1/queues/default/pause", json!({})).await.expect(200);
    let started = reviewer.post(&format!("{}/execution", packet(&asked)), json!({})).await;
    let operation = format!("/v1/operations/{}", text(&started["execution_operation_id"]));
    reviewer.post(&format!("{operation}/cancel"), json!({})).await;
    tenant.put(path_of(&asked), json!({"promote": false})).await.expect(200);
    tenant.post("/v1/queues/default/resume", json!({})).await.expect(200);
    reviewer.post(&format!("{operation}/retry"), json!({})).await;
    assert_eq!(reviewer.get(&format!("{operation}?wait=60")).await["error"]["code"], "superseded");
    assert_eq!(hosting.front(&site["url"]).await, "404");
}
