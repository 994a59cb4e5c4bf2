//! What a visitor gets, and what is recorded of it.

use std::sync::atomic::{AtomicI64, Ordering};

use futures_util::future::join_all;
use keelson_qr::{Redirects, Scan};
use keelson_testkit::eventually;
use reqwest::Method;
use rustix::process::Signal;
use serde_json::json;

use super::{DINNER, MENU, Shop, WORKSPACES, each, menu};
use crate::{
    harness::{Reply, text},
    tenancy::{approve, execute, pass},
};

#[tokio::test]
async fn a_link_redirects_only_after_review_and_execution_and_its_scans_are_billed() {
    let shop = Shop::start().await;
    let new =
        json!({"slug": "Menu", "aliases": ["carte"], "destination": "https://bücher.example/é"});
    let code = shop.create("codes", new).await.expect(201);
    let location = "https://xn--bcher-kva.example/%C3%A9";
    let why = async || {
        let route = shop.api.get(&shop.path("route-resolutions/menu")).await.expect(200);
        (route["live"] == true, text(&route["reason"]).to_owned())
    };
    assert_eq!((shop.scan("menu").await, why().await), (None, (false, "draft".into())));
    assert_eq!(approve(&shop.reviewer, &code).await["details"]["destination"], location);
    assert_eq!((shop.scan("menu").await, why().await), (None, (false, "ready_for_review".into())));
    execute(&shop.reviewer, &code).await.expect(202);
    assert_eq!(why().await, (true, "published".into()));
    assert_eq!(shop.count("qr_scans").await, 0);

    let visit = shop.visit(Method::GET, "MENU?utm=1").header("user-agent", "x".repeat(1000));
    let reply = Reply::to(visit.header("referer", "https://mail.example/inbox?user=ada")).await;
    assert_eq!((reply.status, reply.header("location")), (302, Some(location)));
    assert_eq!(reply.header("cache-control"), Some("no-store"));
    assert_eq!(shop.scan("carte").await.unwrap(), location);
    assert_eq!(
        Reply::to(shop.visit(Method::HEAD, "menu")).await.header("location"),
        Some(location)
    );
    assert_eq!(Reply::to(shop.visit(Method::POST, "menu")).await.status, 405);
    for odd in ["other", "%00", "%ff", "men%C3%BC", &"m".repeat(5000)] {
        assert_eq!(shop.scan(odd).await, None);
    }
    shop.create("scan-events", json!({"slug": "Carte"})).await.expect(201);

    let scans = shop.api.all(&shop.path("scan-events?limit=2")).await;
    assert_eq!(each(&scans, "slug"), json!(["carte", "carte", "menu"]));
    assert_eq!(each(&scans, "billable"), json!([false, true, true]));
    assert_eq!(scans[2]["referrer"], "https://mail.example");
    assert_eq!(text(&scans[2]["user_agent"]).len(), 256);
    assert_eq!(shop.api.refresh(&code).await["scans"], 2);
    let routes = shop.api.all(&shop.path("route-resolutions?limit=1")).await;
    assert_eq!(each(&routes, "slug"), json!(["carte", "Menu"]));
    assert_eq!(each(&routes, "is_alias"), json!([true, false]));

    let bill = shop.api.steer(&shop.subscription, "billing-export-requests", json!({})).await.body;
    pass(&shop.reviewer, &bill).await;
    let done = shop.api.refresh(&bill).await;
    let file = shop.api.get(text(&done["next_allowed_actions"][0]["href"])).await.text;
    let mut table = csv::Reader::from_reader(file.as_bytes());
    let rows =
        table.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
    let billed = rows.filter(|row| row["meter"] == "scans");
    assert_eq!(billed.map(|row| row["quantity"].parse::<i64>().unwrap()).sum::<i64>(), 2, "{file}");
}

#[tokio::test]
async fn no_answered_scan_is_lost_or_billed_twice_when_a_server_is_killed_under_load() {
    let shop = Shop::start().await;
    let (rival, theirs) = shop.rival().await;
    shop.publish(menu()).await;
    let dinner =
        rival.steer(&theirs, "codes", json!({"slug": "dinner", "destination": DINNER})).await;
    pass(&shop.reviewer, &dinner.expect(201)).await;

    let (doomed, answered) = (shop.spawn("api", &[]).await, AtomicI64::new(0));
    let visitors = (0..32).map(async |n| {
        let (slug, destination) = if n % 4 < 2 { ("menu", MENU) } else { ("dinner", DINNER) };
        let server = if n % 2 == 0 { &doomed.url } else { &shop.server.url };
        while answered.load(Ordering::Relaxed) < 600
            && let Ok(reply) = shop.visitor.get(format!("{server}/r/{slug}")).send().await
        {
            assert_eq!(reply.headers()["location"], destination);
            if answered.fetch_add(1, Ordering::Relaxed) == 300 {
                doomed.signal(Signal::KILL);
            }
        }
    });
    join_all(visitors).await;

    // A visitor of the killed server may have been recorded, and not answered.
    let (answered, recorded) = (answered.into_inner(), shop.count("qr_scans").await);
    assert!((answered..=answered + 16).contains(&recorded), "{answered} and {recorded}");
    let agreeing = "qr_codes AS code, LATERAL (SELECT count(*) FROM qr_scans WHERE code_id = code.id) AS own
        WHERE own.count = (SELECT scans FROM qr_scan_totals WHERE code_id = code.id)
          AND own.count = (SELECT sum(quantity) FROM usage_records WHERE account_id = code.account_id)";
    assert_eq!(shop.count(agreeing).await, 2);
}

#[tokio::test]
async fn a_visit_that_is_confined_to_a_workspace_finds_no_others_link() {
    let shop = Shop::start().await;
    shop.publish(menu()).await;
    let other = shop.api.post(WORKSPACES, json!({"name": "other"})).await.expect(201);
    let redirects = Redirects::new(shop.db.clone());
    for (within, expected) in [(&other, None), (&shop.workspace, Some(MENU))] {
        let workspace = Some(text(&within["id"]).parse().unwrap());
        let user_agent = Some("a\0b".into());
        let scan =
            Scan { slug: "menu".into(), workspace, counts: true, user_agent, referrer: None };
        assert_eq!(redirects.follow(scan).await.unwrap().as_deref(), expected);
    }
    assert_eq!(shop.count("qr_scans").await, 1);
}

#[tokio::test]
async fn retention_removes_old_scans_and_imports_but_not_what_they_added_up_to() {
    let shop = Shop::start().await;
    let import =
        async |slug: &str| shop.create("import-jobs", json!({"content": {slug: MENU}})).await.body;
    let (waiting, done) = (import("later").await, import("menu").await);
    pass(&shop.reviewer, &done).await;
    shop.scan("menu").await.unwrap();

    let _brisk = shop.spawn("scheduler", &[("KEELSON_RETENTION_DAYS", "0.00001")]).await;
    let left = async || (shop.count("qr_scans").await, shop.count("qr_imports").await);
    eventually("retention", async || (left().await == (0, 1)).then_some(())).await;
    assert_eq!(shop.api.refresh(&waiting).await["status"], "draft");
    let code = shop.api.all(&shop.path("codes")).await.remove(0);
    assert_eq!([&code["status"], &code["scans"]], [&json!("active"), &json!(1)]);
    assert_eq!(shop.metered().await, 1);
}
