//! Changing where a published code leads.

use serde_json::{Value, json};

use super::{DINNER, MENU, Shop, each, menu, rehearsal_needs};
use crate::tenancy::{approve, execute, packet, pass, path_of};

const REQUESTS: &str = "mutation-requests";

#[tokio::test]
async fn a_rehearsal_shows_the_change_and_only_the_execution_makes_it() {
    let shop = Shop::start().await;
    let code =
        shop.publish(json!({"slug": "menu", "aliases": ["lunch"], "destination": MENU})).await;
    let agent = shop.preparer().await;
    let change = json!({"code_id": code["id"], "destination": DINNER, "aliases": ["dinner"]});
    let request = agent.post(&shop.path(REQUESTS), change).await.expect(201);
    let rehearse =
        async |body: &Value| agent.steer(&request, "execution-rehearsal", body.clone()).await;

    let early = rehearsal_needs(&agent, &request).await;
    assert_eq!([&early["approved_local_only"], &early["rehearsal_allowed"]], [false, false]);
    assert_eq!(early["rehearsal_template"], Value::Null);
    let stale = json!({
        "rehearsal_requirements_fingerprint": early["rehearsal_requirements_fingerprint"],
        "external_effects_acknowledged": true,
        "blocked_external_actions_acknowledged": early["blocked_external_actions"],
    });
    rehearse(&stale).await.refused(409, "review_not_ready");
    approve(&shop.reviewer, &request).await;

    let served = [
        "-t",
        "qr_codes",
        "-t",
        "qr_slugs",
        "-t",
        "qr_scan*",
        "-t",
        "usage_records",
        "-t",
        "review_packets",
    ];
    let before = shop.dump(&served).await;
    let template = rehearsal_needs(&agent, &request).await["rehearsal_template"].take();
    let anothers = rehearsal_needs(&shop.api, &request).await["rehearsal_template"].take();
    for wrong in [&stale, &anothers] {
        rehearse(wrong).await.refused(409, "decision_requirements_stale");
    }
    let mut unacknowledged = template.clone();
    unacknowledged["blocked_external_actions_acknowledged"] = json!([]);
    rehearse(&unacknowledged).await.refused(422, "validation_failed");
    let reader = shop.caller("reader", &["qr:read"]).await;
    assert_eq!(rehearsal_needs(&reader, &request).await["blockers"][0]["code"], "forbidden");

    let evidence = rehearse(&template).await.expect(200);
    let routes = json!([
        {"slug": "dinner", "before": null, "after": DINNER},
        {"slug": "lunch", "before": MENU, "after": null},
        {"slug": "menu", "before": MENU, "after": DINNER},
    ]);
    assert_eq!(evidence["routes"], routes);
    assert_eq!(shop.dump(&served).await, before);
    let earlier = rehearsal_needs(&agent, &request).await["earlier_rehearsals"].take();
    assert_eq!(each(earlier.as_array().unwrap(), "routes"), json!([routes]));
    assert_eq!([shop.scan("menu").await, shop.scan("dinner").await], [Some(MENU.into()), None]);

    assert_eq!(execute(&shop.reviewer, &request).await["execution_status"], "succeeded");
    for route in routes.as_array().unwrap() {
        assert_eq!(json!(shop.scan(route["slug"].as_str().unwrap()).await), route["after"]);
    }
    assert_eq!(shop.api.refresh(&request).await["status"], "completed");
    shop.api.delete(path_of(&request)).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn a_request_applies_only_to_the_code_as_it_was_reviewed() {
    let shop = Shop::start().await;
    let draft =
        shop.create("codes", json!({"slug": "draft", "destination": MENU})).await.expect(201);
    let code = shop.publish(menu()).await;
    let ask = async |code: &Value, destination: &str| {
        shop.create(REQUESTS, json!({"code_id": code["id"], "destination": destination})).await
    };
    ask(&draft, DINNER).await.refused(409, "invalid_state");
    for destination in [MENU, "javascript:alert(1)"] {
        ask(&code, destination).await.refused(422, "validation_failed");
    }
    let taken = json!({"code_id": code["id"], "destination": MENU, "aliases": ["draft"]});
    shop.create(REQUESTS, taken).await.refused(409, "already_exists");

    let brunch = "https://example.com/brunch";
    let (first, second) =
        (ask(&code, DINNER).await.expect(201), ask(&code, brunch).await.expect(201));
    approve(&shop.reviewer, &second).await;
    pass(&shop.reviewer, &first).await;
    execute(&shop.reviewer, &second).await.refused(409, "review_not_ready");
    assert_eq!(shop.scan("menu").await.unwrap(), DINNER);

    let again = shop.api.put(path_of(&second), json!({"destination": brunch})).await.expect(200);
    assert_eq!(pass(&shop.reviewer, &again).await["details"]["previous_destination"], DINNER);
    assert_eq!(shop.scan("menu").await.unwrap(), brunch);

    let open = ask(&code, MENU).await.expect(201);
    shop.api.delete(path_of(&code)).await.expect(204);
    assert_eq!(shop.api.get(&packet(&open)).await["status"], "voided");
}

#[tokio::test]
async fn of_two_requests_that_are_executed_together_one_fails_and_changes_nothing() {
    let shop = Shop::start().await;
    let code = shop.publish(menu()).await;
    shop.api.post("/v1/queues/default/pause", json!({})).await.expect(200);
    let mut requests = Vec::new();
    for destination in [DINNER, "https://example.com/brunch"] {
        let change = json!({"code_id": code["id"], "destination": destination});
        let request = shop.create(REQUESTS, change).await.expect(201);
        approve(&shop.reviewer, &request).await;
        shop.reviewer.post(&format!("{}/execution", packet(&request)), json!({})).await.expect(202);
        requests.push(request);
    }
    assert_eq!(shop.scan("menu").await.unwrap(), MENU);
    shop.api.post("/v1/queues/default/resume", json!({})).await.expect(200);

    let mut ended = Vec::new();
    for request in &requests {
        ended.push(shop.api.until(request, "its end", |now| now["status"] != "executing").await);
    }
    ended.sort_by_key(|request| request["status"].to_string());
    assert_eq!(each(&ended, "status"), json!(["completed", "failed"]));
    assert_eq!(shop.scan("menu").await.unwrap(), ended[0]["destination"]);
}
