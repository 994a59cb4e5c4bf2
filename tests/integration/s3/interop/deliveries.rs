//! Exports that are put in a bucket.

use serde_json::{Value, json};

use super::{minio::Minio, relay::Loss, store};
use crate::{
    exports::{MANY, seed_state},
    harness::{Stack, text},
    s3::{KEY_ID, REGION, SECRET, export_to},
};

async fn versioned_bucket(minio: &mut Minio) {
    minio.on("archive", "create_bucket", json!({})).await;
    let enabled = json!({"VersioningConfiguration": {"Status": "Enabled"}});
    minio.on("archive", "put_bucket_versioning", enabled).await;
}

/// The bucket must hold the export's file, once, and nothing else. Returns the object.
async fn delivered(minio: &mut Minio, export: &Value) -> Value {
    assert_eq!(export["status"], "succeeded", "{export:#}");
    let object = minio.on("archive", "get_object", json!({"Key": export["delivery"]["key"]})).await;
    assert_eq!(object["Body"], export["sha256"]);
    assert_eq!(object["Metadata"]["sha256"], export["sha256"]);
    let listed = minio.on("archive", "list_object_versions", json!({})).await;
    assert_eq!(listed["Versions"].as_array().unwrap().len(), 1);
    let uploads = minio.on("archive", "list_multipart_uploads", json!({})).await;
    assert_eq!(uploads.get("Uploads"), None);
    object
}

fn large_export() -> Value {
    let mut export = export_to("archive");
    export["dataset"] = "state".into();
    export["destination"]["prefix"] = "a b+é/".into();
    export
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn the_command_line_delivers_a_file_and_a_retry_finds_a_bucket_that_was_missing() {
    let (stack, mut minio) = (Stack::start().await, Minio::start().await);
    stack.api.secret("key", &format!("{SECRET}\n")).await;
    let flags = format!("--region {REGION} --access-key-id {KEY_ID} --password-secret key");
    let connect = format!("connections create store --address {} {flags}", minio.url());
    stack.api.command(&connect, 0).await;

    let create = "exports create audit_events --to s3://archive/2027/q1 --connection store";
    let said = stack.api.command(create, 1).await;
    assert!(said.contains("NoSuchBucket") && said.contains("s3://archive/2027/q1/"), "{said}");

    versioned_bucket(&mut minio).await;
    let export = stack.api.all("/v1/exports").await.remove(0);
    stack.api.command(&format!("ops retry {}", text(&export["operation_id"])), 0).await;
    let object = delivered(&mut minio, &stack.api.settled(&export).await).await;
    assert_eq!(object["ContentType"], "text/csv; charset=utf-8");
    assert_eq!(export["delivery"]["key"], format!("2027/q1/{}.csv", text(&export["id"])));
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_large_file_arrives_whole_and_leaves_no_parts_although_its_worker_is_killed() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let (mut minio, relay) = store(&stack).await;
    versioned_bucket(&mut minio).await;
    seed_state(&stack, MANY).await;
    let caught = relay.lose(Loss::Request, "partNumber=3");
    let export = stack.api.post("/v1/exports", large_export()).await.expect(202);
    caught.await.unwrap();
    worker.kill().await;
    let unfinished = minio.on("archive", "list_multipart_uploads", json!({})).await;
    assert_eq!(unfinished["Uploads"].as_array().unwrap().len(), 1);

    let _worker = stack.spawn("worker", &[]).await;
    let object = delivered(&mut minio, &stack.api.settled(&export).await).await;
    assert!(text(&object["ETag"]).ends_with("-4\""), "it came in four parts: {object}");
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_lost_answer_makes_no_second_version() {
    let stack = Stack::start().await;
    let (mut minio, relay) = store(&stack).await;
    versioned_bucket(&mut minio).await;
    let mut caught = relay.lose(Loss::Answer, "PUT /archive/audit/");
    let export = stack.api.post("/v1/exports", export_to("archive")).await.expect(202);
    delivered(&mut minio, &stack.api.settled(&export).await).await;
    caught.try_recv().unwrap();
}
