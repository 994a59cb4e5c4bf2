//! The test servers behave as the tests that rely on them assume.
#![cfg(test)]

use keelson_testkit::{RecordingServer, Reply, postgres};
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};
use sqlx::Connection;

fn request(server: &RecordingServer, method: Method, path: &str) -> RequestBuilder {
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    client.request(method, format!("{}{path}", server.url()))
}

async fn send(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

#[tokio::test]
async fn a_database_is_a_copy_of_its_template() {
    let template = postgres().create_database(None).await;
    let mut connection = postgres().connect(&template).await;
    sqlx::query("CREATE TABLE t AS SELECT 7 AS n").execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();

    let copy = tokio::spawn(async move { postgres().create_database(Some(&template)).await });
    let mut connection = postgres().connect(&copy.await.unwrap()).await;
    let n: i32 = sqlx::query_scalar("SELECT n FROM t").fetch_one(&mut connection).await.unwrap();
    assert_eq!(n, 7);
}

#[tokio::test]
async fn the_store_creates_reads_updates_and_deletes() {
    let server = RecordingServer::start().await;
    let created = send(request(&server, Method::POST, "/x?q=1").json(&json!({"a": 1}))).await;
    assert_eq!(created, (201, json!({"a": 1, "id": "obj-1", "server_version": 1})));
    assert_eq!(server.requests()[0].path, "/x?q=1");

    let object = |method| request(&server, method, "/x/obj-1");
    let patched = send(object(Method::PATCH).json(&json!({"b": 2}))).await;
    assert_eq!(patched.1, json!({"a": 1, "b": 2, "id": "obj-1", "server_version": 2}));
    let replaced = send(object(Method::PUT).json(&json!({"c": 3}))).await;
    assert_eq!(replaced.1, json!({"c": 3, "id": "obj-1", "server_version": 3}));

    server.edit("/x", "obj-1", |object| object["c"] = json!("drifted"));
    assert_eq!(send(object(Method::GET)).await.1["c"], "drifted");
    assert_eq!(send(object(Method::DELETE)).await.0, 204);
    assert_eq!(send(object(Method::GET)).await.0, 404);
}

#[tokio::test]
async fn idempotency_keys_count_only_once_switched_on() {
    let server = RecordingServer::start().await;
    let create = || send(request(&server, Method::POST, "/x").header("idempotency-key", "k"));
    assert_ne!(create().await, create().await);
    server.honour_idempotency_keys();
    assert_eq!(create().await, create().await);
    assert_eq!(server.objects("/x").len(), 3);
}

#[tokio::test]
async fn faults_are_used_up_in_order() {
    let server = RecordingServer::start().await;
    server.on("POST", "/x").times(2).reply(Reply::status(503));
    server.on("POST", "/x").drop_before();
    server.on("POST", "/x").drop_after();
    let create = || request(&server, Method::POST, "/x");
    assert_eq!((send(create()).await.0, send(create()).await.0), (503, 503));
    assert!(create().send().await.is_err());
    assert_eq!(server.objects("/x").len(), 0);
    assert!(create().send().await.is_err());
    assert_eq!(server.objects("/x").len(), 1);
    assert_eq!(send(create()).await.0, 201);
}

#[tokio::test]
async fn a_gate_holds_a_request_before_or_after_its_effect() {
    let server = RecordingServer::start().await;
    let gates = [
        (server.on("*", "/a").hold_before(), "/a", 0),
        (server.on("*", "/b").hold_after(), "/b", 1),
    ];
    for (gate, path, made_while_held) in gates {
        let pending = tokio::spawn(send(request(&server, Method::POST, path)));
        gate.wait_for(1).await;
        assert_eq!(server.objects(path).len(), made_while_held);
        assert!(!pending.is_finished());
        gate.release();
        assert_eq!(pending.await.unwrap().0, 201);
        assert_eq!(server.objects(path).len(), 1);
    }
}
