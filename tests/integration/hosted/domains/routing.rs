//! What a name serves.

use serde_json::json;

use super::{claim, fresh_name, publish_record, verified};
use crate::{
    harness::text,
    hosted::sites::{Hosting, deploy},
    tenancy::{approve, decide, execute, packet, pass, path_of},
};

#[tokio::test]
async fn a_domain_follows_its_site_or_stays_on_a_deployment_and_keeps_either_from_deletion() {
    let hosting = Hosting::start().await;
    let subscription = hosting.active("domains").await;
    let (tenant, site) = (&hosting.tenant, hosting.new_site("docs").await);
    let one = hosting.release(&site, "one").await;
    let following = verified(tenant, json!({"site_id": site["id"]})).await;
    let pinned = verified(tenant, json!({"deployment_id": one["id"]})).await;
    hosting.release(&site, "two").await;
    let shouted = json!(format!("{}.:8443", text(&following["name"]).to_uppercase()));
    assert_eq!(hosting.front(&shouted).await, "two");
    assert_eq!(hosting.front(&pinned["url"]).await, "one");

    for suspended in [&subscription, &hosting.subscription] {
        hosting.operate(suspended, "suspend").await;
        assert_eq!(hosting.front(&following["url"]).await, "404");
        hosting.operate(suspended, "resume").await;
        assert_eq!(hosting.front(&following["url"]).await, "two");
    }

    let both = json!({"site_id": site["id"], "deployment_id": one["id"]});
    tenant.put(path_of(&pinned), both).await.refused(422, "validation_failed");
    let narrow = hosting.colleague("narrow", &["domains:write"]).await;
    narrow.put(path_of(&pinned), json!({"site_id": site["id"]})).await.refused(403, "forbidden");
    tenant.delete(path_of(&one)).await.refused(409, "in_use");
    assert_eq!(tenant.put(path_of(&pinned), json!({})).await.expect(200)["status"], "verified");
    assert_eq!(hosting.front(&pinned["url"]).await, "404");
    tenant.delete(path_of(&site)).await.refused(409, "in_use");
    assert_eq!(hosting.front(&following["url"]).await, "two");
}

#[tokio::test]
async fn routing_is_no_way_to_publish_what_nobody_has_reviewed() {
    let hosting = Hosting::start().await;
    hosting.active("domains").await;
    let (tenant, reviewer, agent) = (&hosting.tenant, &hosting.reviewer, hosting.agent().await);
    let site = hosting.new_site("docs").await;
    hosting.release(&site, "reviewed").await;
    let to_site = json!({"site_id": site["id"]});
    let domain = verified(tenant, to_site.clone()).await;
    let (path, url) = (path_of(&domain), &domain["url"]);

    let uploader = hosting.colleague("uploader", &["*"]).await;
    let mut held = Vec::new();
    for page in ["bait", "switch"] {
        let target = json!({"deployment_id": deploy(&uploader, &site, page).await["id"]});
        let asked = tenant.put(path, target.clone()).await.expect(200);
        assert_eq!(tenant.put(path, target).await["review_packet_id"], asked["review_packet_id"]);
        assert_eq!(asked["routed_to"]["site_id"], site["id"]);
        decide(&uploader, &asked, "approve_local_only").await.refused(403, "forbidden");
        approve(reviewer, &asked).await;
        held.push(asked);
    }
    agent.put(path, to_site.clone()).await.refused(403, "forbidden");
    execute(reviewer, &held[0]).await.refused(409, "approval_void");
    assert_eq!(hosting.front(url).await, "reviewed");
    execute(reviewer, &held[1]).await.expect(202);
    assert_eq!(hosting.front(url).await, "switch");

    for (target, before, after) in
        [(&to_site, "switch", "reviewed"), (&json!({}), "reviewed", "404")]
    {
        let asked = agent.put(path, target.clone()).await.expect(200);
        assert_eq!(hosting.front(url).await, before);
        pass(reviewer, &asked).await;
        assert_eq!(hosting.front(url).await, after);
    }
    let looking = json!({"name": fresh_name(), "verify": true});
    agent.post("/v1/domains", looking).await.refused(403, "forbidden");

    hosting.require_review().await;
    let asked = tenant.put(path, to_site.clone()).await.expect(200);
    assert_eq!(hosting.front(url).await, "404");
    pass(reviewer, &asked).await;
    assert_eq!(hosting.front(url).await, "reviewed");
    let given_up = claim(tenant, to_site).await;
    tenant.delete(path_of(&given_up)).await.expect(204);
    assert_eq!(reviewer.get(&packet(&given_up)).await["status"], "voided");
}

#[tokio::test]
async fn a_domain_on_a_qr_workspace_redirects_for_its_codes_alone() {
    let hosting = Hosting::start().await;
    for service in ["domains", "qr"] {
        hosting.active(service).await;
    }
    let (tenant, mut workspaces) = (&hosting.tenant, Vec::new());
    for name in ["menu", "poster"] {
        let workspace = tenant.post("/v1/qr/workspaces", json!({"name": name})).await.expect(201);
        let code = json!({"slug": name, "destination": format!("https://example.com/{name}")});
        pass(&hosting.reviewer, &tenant.steer(&workspace, "codes", code).await.expect(201)).await;
        workspaces.push(workspace);
    }
    let domain = verified(tenant, json!({"qr_workspace_id": workspaces[0]["id"]})).await;
    let menu = Some("https://example.com/menu");
    for (path, to) in [("/menu", menu), ("/r/menu", menu), ("/poster", None), ("/", None)] {
        let got = hosting.visit(&domain["url"], path).await;
        assert_eq!((got.status, got.header("location")), (to.map_or(404, |_| 302), to), "{path}");
    }
    let name = text(&domain["name"]);
    tenant.command(&format!("domains route {name} --qr-workspace poster"), 0).await;
    assert_eq!(hosting.visit(&domain["url"], "/poster").await.status, 302);

    let empty = tenant.post("/v1/qr/workspaces", json!({"name": "empty"})).await.expect(201);
    tenant.put(path_of(&domain), json!({"qr_workspace_id": empty["id"]})).await.expect(200);
    assert_eq!(tenant.delete(path_of(&empty)).await.expect(409)["code"], "in_use");
    tenant.put(path_of(&domain), json!({})).await.expect(200);
    tenant.delete(path_of(&empty)).await.expect(204);
}

#[tokio::test]
async fn the_commands_claim_verify_and_route() {
    let hosting = Hosting::start().await;
    hosting.active("domains").await;
    hosting.release(&hosting.new_site("docs").await, "home").await;
    let (tenant, name) = (&hosting.tenant, fresh_name());
    let added = tenant.command(&format!("domains add {name}"), 0).await;
    let domain = tenant.all("/v1/domains").await.remove(0);
    let record = format!("_keelson-challenge.{name}. TXT \"{}\"", text(&domain["txt_value"]));
    assert!(added.contains(&record), "{added}");
    let verify = format!("domains verify {name}");
    assert!(tenant.command(&verify, 1).await.contains("has no TXT record"));
    publish_record(&domain);
    tenant.command(&verify, 0).await;

    tenant.command(&format!("domains route {name}"), 2).await;
    tenant.command(&format!("domains route {name} --site docs"), 0).await;
    assert_eq!(hosting.front(&domain["url"]).await, "home");
    assert!(tenant.command("domains list", 0).await.contains("active"));
    tenant.command(&format!("domains unroute {name}"), 0).await;
    assert_eq!(hosting.front(&domain["url"]).await, "404");
    tenant.command(&format!("domains delete {name}"), 0).await;
    assert_eq!(hosting.count("domains").await, 0);
}
