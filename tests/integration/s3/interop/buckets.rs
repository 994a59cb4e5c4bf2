//! `s3.bucket`.

use serde_json::{Value, json};

use super::{minio::Minio, relay::Loss, store};
use crate::{
    harness::{Blueprint, Stack, actions, blockers, text},
    s3::{SECRET, bucket, config},
};

/// Spelled as people write it, which is not how MinIO gives it back.
fn full_spec() -> Value {
    json!({
        "name": "photos",
        "versioning": true,
        "lifecycle": [
            {"id": "z <old> & é", "expire_old_versions_after_days": 30, "prefix": ""},
            {"id": "a", "prefix": "tmp/", "expire_after_days": 7, "disabled": true},
        ],
        "policy": {
            "Version": "2012-10-17",
            "Id": "site",
            "Statement": {
                "Effect": "Allow",
                "Principal": "*",
                "Action": ["s3:PutObject", "s3:GetObject"],
                "Resource": "arn:aws:s3:::photos/public/*",
                "Condition": {"Bool": {"aws:SecureTransport": true}},
            },
        },
    })
}

async fn declared(stack: &Stack, spec: Value) -> Blueprint {
    Blueprint::new(&stack.api, "site", json!({"resources": bucket(spec)})).await
}

/// The error of the bucket's step, in an apply of `plan` that fails.
async fn failure(site: &Blueprint, plan: &Value) -> Value {
    let apply = site.api.ends(&site.try_apply(plan).await.expect(202), "failed").await;
    step(site, &apply).await["error"].clone()
}

async fn step(site: &Blueprint, apply: &Value) -> Value {
    site.api.children(apply).await.remove(0)
}

async fn assert_set_up(minio: &mut Minio) {
    assert_eq!(minio.on("photos", "get_bucket_versioning", json!({})).await["Status"], "Enabled");
    let rules = json!([
        {"ID": "a", "Status": "Disabled", "Filter": {"Prefix": "tmp/"}, "Expiration": {"Days": 7}},
        {
            "ID": "z <old> & é",
            "Status": "Enabled",
            "Filter": {"Prefix": ""},
            "NoncurrentVersionExpiration": {"NoncurrentDays": 30},
        },
    ]);
    let lifecycle = minio.on("photos", "get_bucket_lifecycle_configuration", json!({})).await;
    assert_eq!(lifecycle["Rules"], rules);
    let policy = minio.on("photos", "get_bucket_policy", json!({})).await;
    assert!(text(&policy["Policy"]).contains("arn:aws:s3:::photos/public/*"));
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_bucket_is_made_put_right_changed_and_replaced() {
    let stack = Stack::start().await;
    let (mut minio, _relay) = store(&stack).await;
    let site = Blueprint::applied(&stack.api, "site", bucket(full_spec())).await;
    assert_set_up(&mut minio).await;

    // The rule differs only in what a spec cannot say.
    let mut rules = minio.on("photos", "get_bucket_lifecycle_configuration", json!({})).await;
    rules["Rules"][1]["NoncurrentVersionExpiration"]["NewerNoncurrentVersions"] = 2.into();
    let lifecycle = json!({"LifecycleConfiguration": {"Rules": rules["Rules"]}});
    let suspended = json!({"VersioningConfiguration": {"Status": "Suspended"}});
    for (action, arguments) in [
        ("put_bucket_lifecycle_configuration", lifecycle),
        ("put_bucket_versioning", suspended),
        ("delete_bucket_policy", json!({})),
        ("delete_bucket", json!({})),
    ] {
        minio.on("photos", action, arguments).await;
        assert_eq!(site.converge().await["changes"][0]["drift"], true, "{action}");
        assert_set_up(&mut minio).await;
    }

    site.revise(bucket(json!({"name": "photos"}))).await;
    site.converge().await;
    assert_set_up(&mut minio).await;

    let cleared = json!({"name": "photos", "versioning": false, "lifecycle": [], "policy": {}});
    site.revise(bucket(cleared)).await;
    assert_eq!(actions(&site.converge().await), ["update files"]);
    assert_eq!(minio.on("photos", "get_bucket_versioning", json!({})).await["Status"], "Suspended");
    for action in ["get_bucket_policy", "get_bucket_lifecycle_configuration"] {
        let answer = minio.ask(action, json!({"Bucket": "photos"})).await;
        assert!(text(&answer["Error"]["Code"]).starts_with("NoSuch"));
    }

    site.revise(bucket(json!({"name": "photos.example"}))).await;
    assert_eq!(actions(&site.converge().await), ["replace files"]);
    assert_eq!(minio.buckets().await, ["photos.example"]);
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn objects_and_their_old_versions_go_only_with_force_destroy() {
    let stack = Stack::start().await;
    let (mut minio, _relay) = store(&stack).await;
    let spec =
        |force| bucket(json!({"name": "photos", "versioning": true, "force_destroy": force}));
    let site = Blueprint::applied(&stack.api, "site", spec(false)).await;
    minio.on("photos", "put_object", json!({"Key": "deleted", "Body": "x"})).await;
    minio.on("photos", "delete_object", json!({"Key": "deleted"})).await;

    let destroy = async || site.plan_with(json!({"mode": "destroy"})).await;
    let error = failure(&site, &destroy().await).await;
    assert!(error["code"] == "has_dependents" && text(&error["message"]).contains("force_destroy"));
    assert_eq!(minio.buckets().await, ["photos"]);

    // More than one page of a listing.
    let awkward = ["a b+c%20", "<&>\"é", "bell\u{7}", "line\r\nend", "folder/"].map(String::from);
    for key in (0..1_001).map(|n| format!("many/{n}")).chain(awkward) {
        minio.on("photos", "put_object", json!({"Key": key, "Body": ""})).await;
    }
    site.revise(spec(true)).await;
    site.converge().await;
    site.apply(&destroy().await).await;
    assert!(minio.buckets().await.is_empty());
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn somebody_elses_bucket_is_taken_only_by_an_import() {
    let stack = Stack::start().await;
    let (mut minio, _relay) = store(&stack).await;
    let site = declared(&stack, full_spec()).await;
    let plan = site.plan().await;
    minio.on("photos", "create_bucket", json!({})).await;
    assert_eq!(failure(&site, &plan).await["code"], "already_exists");
    assert_eq!(blockers(&site.plan().await), ["already_exists"]);

    let import = |id| json!({"mode": "import", "logical_name": "files", "resource_id": id});
    assert_eq!(blockers(&site.plan_with(import("absent")).await), ["not_found"]);
    site.apply(&site.plan_with(import("photos")).await).await;
    assert!(minio.on("photos", "get_bucket_versioning", json!({})).await.get("Status").is_none());
    assert_eq!(actions(&site.converge().await), ["update files"]);
    assert_set_up(&mut minio).await;
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_create_that_is_killed_after_its_mark_is_finished_by_another_worker() {
    let (stack, _scheduler, mut worker) = Stack::fleet().await;
    let (mut minio, relay) = store(&stack).await;
    let site = declared(&stack, full_spec()).await;
    let caught = relay.lose(Loss::Request, "PUT /photos?policy");
    let apply = site.start().await;
    caught.await.unwrap();
    worker.kill().await;

    let _worker = stack.spawn("worker", &[]).await;
    stack.api.ends(&apply, "succeeded").await;
    assert_set_up(&mut minio).await;
    site.assert_converged().await;
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_create_that_is_cut_off_before_its_mark_asks_a_person() {
    let stack = Stack::start().await;
    let (mut minio, relay) = store(&stack).await;
    let site = declared(&stack, full_spec()).await;
    let _caught = relay.lose(Loss::Answer, "PUT /photos ");
    let apply = site.start().await;
    let step = step(&site, &apply).await;
    let stopped = stack.api.ends(&step, "needs_attention").await;
    assert!(text(&stopped["error"]["message"]).contains("`photos` exists without"), "{stopped}");

    let adopt = format!("ops recover {} adopt --external-id photos", text(&step["id"]));
    stack.api.command(&adopt, 0).await;
    stack.api.until(&apply, "the apply to succeed", |now| now["status"] == "succeeded").await;
    site.converge().await;
    assert_set_up(&mut minio).await;
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_create_whose_settings_are_refused_or_dropped_leaves_no_bucket() {
    let stack = Stack::start().await;
    let (mut minio, _relay) = store(&stack).await;
    let mut foreign = full_spec();
    foreign["policy"]["Statement"]["Resource"] = "arn:aws:s3:::other/*".into();
    let site = declared(&stack, foreign).await;
    let error = failure(&site, &site.plan().await).await;
    assert!(text(&error["message"]).contains("MalformedPolicy"), "{error}");
    assert!(minio.buckets().await.is_empty());

    let rule = json!({"id": "a", "expire_after_days": 1, "abort_uploads_after_days": 1});
    site.revise(bucket(json!({"name": "photos", "lifecycle": [rule]}))).await;
    assert_eq!(failure(&site, &site.plan().await).await["code"], "not_supported");
    assert!(minio.buckets().await.is_empty());
}

#[tokio::test]
#[ignore = "needs MinIO and boto3"]
async fn a_wrong_key_or_region_is_named() {
    let stack = Stack::start().await;
    let (minio, _relay) = store(&stack).await;
    let site = declared(&stack, full_spec()).await;
    for (field, value, words) in [
        ("secret_access_key", "wrong", "check the connection's access key"),
        ("access_key_id", "nobody", "check the connection's access key"),
        ("region", "us-west-2", "in the region `eu-west-1`"),
    ] {
        let mut config = config(&minio.url());
        config[field] = value.into();
        stack.api.reconnect("store", config).await;
        let plan = site.plan().await;
        assert!(text(&plan["error"]["message"]).contains(words), "{plan:#}");
    }
    assert!(!stack.server.log().contains(SECRET));
}
