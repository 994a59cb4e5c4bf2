use std::time::Duration;

use keelson_testkit::{RecordingServer, Reply};
use serde_json::{Value, json};

use crate::rig::{Rig, refused};

const KIND: &str = "http.resource";
const WIDGETS: &str = "/v1/widgets";

async fn start() -> (RecordingServer, Rig) {
    let server = RecordingServer::start().await;
    let headers = json!({"Authorization": "Bearer token\n"});
    let rig = Rig::new(json!({"base_url": format!("{}/v1/", server.url()), "headers": headers}));
    (server, rig.await)
}

fn widget() -> Value {
    json!({"path": "widgets", "body": {"size": 1, "rules": [{"port": 80}]}})
}

#[tokio::test]
async fn an_item_is_made_changed_and_deleted_under_the_base_url() {
    let (server, rig) = start().await;
    let mut item = rig.made(KIND, widget()).await;
    let post = &server.requests_to("POST", WIDGETS)[0];
    assert_eq!(post.header("idempotency-key"), Some(item.id().to_string().as_str()));
    assert_eq!(post.header("authorization"), Some("Bearer token"));
    assert_eq!(item.known().attributes["id"], "obj-1");

    item.update(json!({"update_method": "PATCH"})).await.unwrap();
    assert!(server.requests_to("PATCH", WIDGETS).is_empty(), "the body did not change");
    item.update(json!({"body": {"size": 2}})).await.unwrap();
    assert_eq!(server.requests_to("PATCH", WIDGETS)[0].json(), json!({"size": 2}));

    item.delete().await.unwrap();
    assert_eq!(item.drift().await, "gone");
    item.delete().await.unwrap();
}

#[tokio::test]
async fn only_a_change_to_what_was_sent_is_drift() {
    let (server, rig) = start().await;
    let mut item = rig.made(KIND, widget()).await;
    server.edit(WIDGETS, "obj-1", |stored| stored["rules"][0]["hits"] = 7.into());
    assert_eq!(item.drift().await, json!({}));
    server.edit(WIDGETS, "obj-1", |stored| stored["size"] = 5.into());
    assert_eq!(item.drift().await, json!({"body": {"size": 5, "rules": [{"port": 80}]}}));
    item.update(json!({})).await.unwrap();
    assert_eq!(server.object(WIDGETS, "obj-1").unwrap()["size"], 1);
}

#[tokio::test]
async fn a_write_only_field_is_not_drift_and_is_left_out_of_an_import() {
    let (server, rig) = start().await;
    let id = server.insert(WIDGETS, json!({"size": 1}));
    server.on("POST", WIDGETS).reply(Reply::status(201).json(&json!({"id": id})));
    let item =
        rig.made(KIND, json!({"path": "/widgets", "body": {"size": 1, "pin": "0000"}})).await;
    server.edit(WIDGETS, &id, |stored| stored["server_version"] = 2.into());
    assert_eq!(item.drift().await, json!({}));
    assert_eq!(item.fetch(&id).await.unwrap().unwrap()["body"], json!({"size": 1}));
    refused(item.fetch("../other").await, "invalid_external_id");
}

#[tokio::test]
async fn an_id_is_kept_exactly_and_sent_as_one_segment() {
    let digits = "123456789012345678901234567890";
    let created = || Reply::status(201);
    for (reply, id, segment) in [
        (created().body(format!(r#"{{"data": {{"key": {digits}}}}}"#)), digits, digits),
        (created().json(&json!({"data": {"key": "a/b c?"}})), "\"a/b c?\"", "a%2Fb%20c%3F"),
        (Reply::status(204).header("location", "/v1/widgets/x%20y"), "\"x y\"", "x%20y"),
    ] {
        let (server, rig) = start().await;
        server.on("POST", WIDGETS).reply(reply);
        let mut item =
            rig.resource(KIND, json!({"path": "/widgets", "body": {}, "id_field": "/data/key"}));
        item.send_create().await.unwrap();
        assert_eq!(item.known().attributes["id"].to_string(), id);
        item.delete().await.unwrap();
        assert_eq!(server.requests_to("DELETE", "/")[0].path, format!("{WIDGETS}/{segment}"));
    }
}

#[tokio::test]
async fn a_failed_create_says_whether_to_retry_and_whether_it_may_have_worked() {
    let (server, rig) = start().await;
    let mut item = rig.resource(KIND, widget());
    assert_eq!(item.look_up().await, "unknowable");
    for (reply, expected) in [
        (Reply::status(400), ("http_status", false, false)),
        (Reply::status(408), ("http_status", true, false)),
        (Reply::status(409), ("already_exists", false, false)),
        (Reply::status(429), ("http_status", true, false)),
        (Reply::status(502), ("http_status", true, true)),
        (Reply::status(201), ("id_not_found", false, true)),
        (Reply::status(303).header("location", "/missing"), ("not_found", false, true)),
    ] {
        server.on("POST", WIDGETS).reply(reply);
        let error = item.create().await.unwrap_err();
        assert_eq!((error.code, error.retryable, error.in_doubt), expected, "{error}");
    }
    server
        .on("POST", WIDGETS)
        .reply(Reply::status(429).header("retry-after", "7").body("slow down"));
    let error = item.create().await.unwrap_err();
    assert_eq!(error.retry_after, Some(Duration::from_secs(7)));
    assert_eq!(error.message, "POST /widgets was answered with status 429: slow down");
}

#[tokio::test]
async fn a_lost_answer_is_in_doubt_and_an_idempotent_repeat_makes_no_second_copy() {
    let (server, rig) = start().await;
    server.honour_idempotency_keys();
    server.on("POST", WIDGETS).drop_after();
    let mut item = rig.resource(KIND, json!({"path": "/widgets", "body": {}, "idempotent": true}));
    let error = item.create().await.unwrap_err();
    assert!(error.retryable && error.in_doubt, "{error:?}");
    assert_eq!(item.look_up().await, "free");
    item.create().await.unwrap();
    assert_eq!(server.objects(WIDGETS).len(), 1);
}

#[tokio::test]
async fn a_failed_or_unreadable_read_is_never_taken_for_a_deleted_item() {
    let (server, rig) = start().await;
    let item = rig.made(KIND, widget()).await;
    server.on("GET", WIDGETS).reply(Reply::status(403));
    refused(item.read().await, "permission_denied");
    server.on("GET", WIDGETS).reply(Reply::status(200).body("<html>"));
    refused(item.read().await, "invalid_response");
    server.on("GET", WIDGETS).reply(Reply::status(204));
    assert_eq!(item.drift().await, json!({}));
    server.on("GET", WIDGETS).reply(Reply::status(410));
    assert_eq!(item.drift().await, "gone");
}
