//! `keelson_bucket`, on a real MinIO.

use serde_json::json;

use super::{Module, SECOND, assert_has};
use crate::{
    harness::{Stack, text},
    hosted::storage::interop::{store, upload},
    tenancy::{pass, path_of},
};

const BUCKET: &str = r#"
variable "second" { default = false }
resource "keelson_bucket" "it" {
  name       = "photos"
  versioning = var.second
}"#;

#[tokio::test]
#[ignore = "needs OpenTofu, MinIO and boto3"]
async fn a_bucket_is_created_updated_imported_and_destroyed_once_it_is_empty() {
    let stack = Stack::start().await;
    let (api, (mut minio, _relay)) = (&stack.api, store(&stack).await);
    let module = Module::new(api, BUCKET).await;
    module.apply(&[]).await;
    let bucket = module.state().remove("bucket").unwrap();
    let name = text(&bucket["store_name"]);
    assert!(bucket["status"] == "active" && minio.buckets().await == [name]);
    upload(api, &bucket, "k", "x").await;

    module.apply(&[SECOND]).await;
    module.assert_settled(&[SECOND]).await;
    assert_eq!(minio.on(name, "get_bucket_versioning", json!({})).await["Status"], "Enabled");
    let adopter = Module::new(api, BUCKET).await;
    adopter.ok(&["import", SECOND, "keelson_bucket.it", text(&bucket["id"])]).await;
    adopter.assert_settled(&[SECOND]).await;

    let destroy = ["destroy", "-auto-approve", SECOND];
    assert_has(&module.refused(&destroy).await, &["keelson_bucket: bucket_not_empty"]);
    assert_eq!(module.state().len(), 1);
    minio.on(name, "delete_object", json!({"Key": "k", "VersionId": "null"})).await;
    module.ok(&destroy).await;
    assert!(module.state().is_empty() && minio.buckets().await.is_empty());

    // Where review is required, a destroy that is only prepared forgets nothing.
    let (account, reviewer) = (api.all("/v1/accounts").await.remove(0), stack.operator().await);
    reviewer.put(path_of(&account), json!({"require_review": true})).await.expect(200);
    assert_has(&module.apply(&[SECOND]).await, &["waits for review"]);
    pass(&reviewer, &module.state()["bucket"]).await;
    assert_has(&module.refused(&destroy).await, &["keelson review rpk_"]);
    assert_eq!((module.state().len(), minio.buckets().await.len()), (1, 1));
}
