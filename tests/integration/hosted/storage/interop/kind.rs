//! The blueprint kind.

use serde_json::{Value, json};

use super::{download, store, upload};
use crate::{
    harness::{Blueprint, Stack, actions, text},
    hosted::{
        kinds::{failure, hosted},
        storage::BUCKETS,
    },
};

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_blueprint_deletes_a_bucket_with_objects_only_when_told_to() {
    let stack = Stack::start().await;
    let (api, (mut minio, _relay)) = (&stack.api, store(&stack).await);
    api.connection("hosted", "keelson", json!({})).await;
    let photos = |spec: Value| json!({"photos": hosted("storage.bucket", spec)});
    let wanted = photos(json!({"name": "photos", "versioning": true}));
    let blueprint = Blueprint::applied(api, "album", wanted).await;
    let bucket = api.all(BUCKETS).await.remove(0);
    let name = text(&bucket["store_name"]);
    assert_eq!(minio.on(name, "get_bucket_versioning", json!({})).await["Status"], "Enabled");
    upload(api, &bucket, "k", "kept").await;

    blueprint.revise(json!({})).await;
    assert_eq!(failure(&blueprint, "photos").await["code"], "blocked");
    assert_eq!(download(api, &bucket, "k").await.text, "kept");

    blueprint.revise(photos(json!({"name": "photos", "force_destroy": true}))).await;
    assert_eq!(actions(&blueprint.converge().await), ["update photos"]);
    blueprint.revise(json!({})).await;
    assert_eq!(actions(&blueprint.converge().await), ["delete photos"]);
    assert!(minio.buckets().await.is_empty() && api.all(BUCKETS).await.is_empty());
}
