//! What a subscription and its plan allow.

use futures_util::future::join_all;
use serde_json::json;
use tempfile::TempDir;

use super::{DINNER, MENU, Shop, WORKSPACES, menu};
use crate::tenancy::{decide, pass, path_of, tally};

/// A shop on a plan with these features and limits.
async fn on_plan(features: &str, limits: &str) -> (Shop, TempDir) {
    let folder = TempDir::new().unwrap();
    let plan = format!("{{name: tiny, features: {features}, limits: {limits}}}");
    let service =
        format!("name: qr\nmeters: [scans]\nplans: [{plan}]\nblueprint: {{resources: {{}}}}");
    std::fs::write(folder.path().join("qr.yaml"), service).unwrap();
    (Shop::with(&[("KEELSON_CATALOG_DIR", folder.path().to_str().unwrap())]).await, folder)
}

#[tokio::test]
async fn a_suspended_subscription_serves_nothing_and_loses_nothing() {
    let shop = Shop::start().await;
    let (_, outsider) = shop.tenant("outsider").await;
    outsider.post(WORKSPACES, json!({"name": "shop"})).await.refused(409, "not_entitled");
    let code = shop.publish(menu()).await;
    let draft = shop.create("codes", json!({"destination": DINNER})).await.expect(201);

    shop.provision("suspend").await;
    assert_eq!(shop.scan("menu").await, None);
    assert_eq!(shop.api.get(&shop.path("route-resolutions/menu")).await["reason"], "not_entitled");
    shop.create("codes", json!({"destination": MENU})).await.refused(409, "not_entitled");
    decide(&shop.reviewer, &draft, "approve_local_only").await.refused(409, "review_not_ready");
    assert_eq!(shop.api.refresh(&code).await, code);
    shop.api.delete(path_of(&draft)).await.expect(204);

    shop.provision("resume").await;
    assert_eq!(shop.scan("menu").await.unwrap(), MENU);
    assert_eq!(shop.metered().await, 1);
}

#[tokio::test]
async fn past_the_limit_on_scans_printed_codes_work_and_no_new_one_is_published() {
    let (shop, _folder) = on_plan("[workspace, mutations]", "{scans: 2}").await;
    let code = shop.publish(menu()).await;
    for _ in 0..3 {
        assert_eq!(shop.scan("menu").await.unwrap(), MENU);
    }
    assert_eq!(shop.metered().await, 3);
    assert_eq!(shop.api.refresh(&shop.workspace).await["blockers"][0]["code"], "quota_exceeded");
    let draft = shop.create("codes", json!({"destination": MENU})).await.expect(201);
    decide(&shop.reviewer, &draft, "approve_local_only").await.refused(409, "review_not_ready");

    let change = json!({"code_id": code["id"], "destination": DINNER});
    pass(&shop.reviewer, &shop.create("mutation-requests", change).await.expect(201)).await;
    assert_eq!(shop.scan("menu").await.unwrap(), DINNER);
    shop.create("import-jobs", json!({"content": {"a": MENU}})).await.refused(409, "not_entitled");
}

#[tokio::test]
async fn neither_a_race_nor_an_import_passes_the_limit_on_codes() {
    let (shop, _folder) = on_plan("[workspace, imports]", "{qr_codes: 3, qr_workspaces: 1}").await;
    shop.api.post(WORKSPACES, json!({"name": "second"})).await.refused(409, "quota_exceeded");
    let code = shop.publish(menu()).await;
    let change = json!({"code_id": code["id"], "destination": DINNER});
    shop.create("mutation-requests", change).await.refused(409, "not_entitled");
    let three = json!({"content": {"a": MENU, "b": MENU, "c": MENU}});
    shop.create("import-jobs", three).await.refused(409, "quota_exceeded");
    let two =
        shop.create("import-jobs", json!({"content": {"a": MENU, "b": MENU}})).await.expect(201);

    let racers = (0..6).map(|_| shop.create("codes", json!({"destination": MENU})));
    assert_eq!(tally(&join_all(racers).await), [(201, 2), (409, 4)]);
    decide(&shop.reviewer, &two, "approve_local_only").await.refused(409, "review_not_ready");
}
