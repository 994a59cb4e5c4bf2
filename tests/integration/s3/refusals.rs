//! What is refused before any store is asked, and answers that MinIO cannot be made to give.

use keelson_testkit::{RecordingServer, Reply};
use serde_json::{Value, json};

use super::{SECRET, bucket, config, export_to};
use crate::harness::{Blueprint, Stack, blockers, text};

fn pointers(problem: &Value) -> Vec<&str> {
    problem["errors"].as_array().unwrap().iter().map(|fault| text(&fault["pointer"])).collect()
}

#[tokio::test]
async fn a_connection_is_checked_and_never_shows_its_key() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    let shown = stack.api.connection("store", "s3", config(&server.url())).await;
    assert!(!shown.to_string().contains(SECRET) && !stack.dump(&[]).await.contains(SECRET));

    for (field, value) in [
        ("endpoint", json!(format!("{}/photos", server.url()))),
        ("region", json!("EU (Ireland)")),
        ("path_style", json!(false)),
        ("secret_access_key", json!(" ")),
    ] {
        let mut config = config(&server.url());
        config[field] = value;
        let new = json!({"name": "other", "type": "s3", "config": config});
        let problem = stack.api.post("/v1/connections", new).await.expect(422);
        assert_eq!(pointers(&problem), [format!("/config/{field}")]);
    }
}

#[tokio::test]
async fn each_fault_of_a_buckets_spec_is_named() {
    let stack = Stack::with("api", &[]).await;
    let spec = json!({
        "name": "My_Bucket",
        "lifecycle": [{"id": "a"}, {"id": "a", "expire_after_days": 1}],
        "policy": {"Statement": [{}]},
    });
    let new = json!({"name": "site", "definition": {"resources": bucket(spec)}});
    let problem = stack.api.post("/v1/blueprints", new).await.expect(422);
    let mut found: Vec<_> =
        pointers(&problem).iter().map(|at| at.split_once("/spec/").unwrap().1).collect();
    found.sort_unstable();
    assert_eq!(found, ["lifecycle/0", "lifecycle/1", "name", "policy"]);
}

#[tokio::test]
async fn a_guest_is_held_to_its_prefix_and_sets_no_policy() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    let (account, guest) = stack.tenant("billing").await;
    let host = stack.account("host").await;
    let operator = stack.operator().await;
    let share = async |prefix: &str| {
        let sharing = json!({"accounts": [{"account_id": account, "prefix": prefix}]});
        let config = config(&server.url());
        let new = json!({"name": "store", "type": "s3", "config": config, "sharing": sharing});
        operator.post(&format!("/v1/connections?account_id={host}"), new).await
    };
    assert_eq!(pointers(&share("billing_").await.expect(422)), ["/sharing/accounts/0/prefix"]);
    share("billing-").await.expect(201);

    let policy = json!({"Version": "2012-10-17", "Statement": [{"Effect": "Allow"}]});
    let specs = [json!({"name": "search-a"}), json!({"name": "billing-a", "policy": policy})];
    for (spec, name) in specs.into_iter().zip(["outside", "open"]) {
        let blueprint = Blueprint::new(&guest, name, json!({"resources": bucket(spec)})).await;
        assert_eq!(blockers(&blueprint.plan().await), ["not_permitted"]);
        let import = json!({"mode": "import", "logical_name": "files", "resource_id": "search-a"});
        assert_eq!(blockers(&blueprint.plan_with(import).await), ["not_permitted"]);
    }
    let export = guest.post("/v1/exports", export_to("search-a")).await.expect(202);
    assert_eq!(guest.settled(&export).await["error"]["code"], "not_permitted");
    assert!(server.requests().is_empty());
}

#[tokio::test]
async fn a_delivery_needs_a_valid_place_and_the_right_to_act_outside() {
    let (stack, server) = (Stack::with("api", &[]).await, RecordingServer::start().await);
    stack.api.connection("store", "s3", config(&server.url())).await;
    stack.api.connection("web", "http", json!({"base_url": server.url()})).await;
    for (field, value) in [("connection", "web"), ("bucket", "a/b"), ("prefix", "../other/")] {
        let mut export = export_to("archive");
        export["destination"][field] = value.into();
        let problem = stack.api.post("/v1/exports", export).await.expect(422);
        assert_eq!(pointers(&problem), [format!("/destination/{field}")]);
    }

    let reader = stack.caller("reader", &["exports:write", "audit:read"]).await;
    assert!(
        reader.post("/v1/exports", export_to("archive")).await.text.contains("connections:use")
    );
    stack.preparer().await.post("/v1/exports", export_to("archive")).await.expect(403);
    stack.execute("UPDATE accounts SET require_review = true").await;
    stack.api.post("/v1/exports", export_to("archive")).await.expect(403);
    assert_eq!(stack.count("exports").await, 0);
}

#[tokio::test]
async fn a_file_does_not_follow_its_connection_to_another_address() {
    let stack = Stack::with("api", &[]).await;
    let (first, second) = (RecordingServer::start().await, RecordingServer::start().await);
    stack.api.connection("store", "s3", config(&first.url())).await;
    let export = stack.api.post("/v1/exports", export_to("archive")).await.expect(202);
    stack.api.reconnect("store", config(&second.url())).await;
    let _worker = stack.spawn("worker", &[]).await;
    assert_eq!(stack.api.settled(&export).await["error"]["code"], "connection_changed");
    assert!(second.requests().is_empty());
}

#[tokio::test]
async fn a_redirect_is_not_followed_and_a_web_servers_404_is_not_a_missing_bucket() {
    let (stack, server) = (Stack::start().await, RecordingServer::start().await);
    stack.api.connection("store", "s3", config(&server.url())).await;
    let resources = json!({"resources": bucket(json!({"name": "photos"}))});
    let blueprint = Blueprint::new(&stack.api, "site", resources).await;
    let moved = Reply::status(301)
        .header("location", &format!("{}/elsewhere", server.url()))
        .header("x-amz-bucket-region", "ap-south-1");
    for (reply, words) in [(moved, "in the region `ap-south-1`"), (Reply::status(404), "404")] {
        server.on("GET", "/photos").reply(reply);
        let plan = blueprint.plan().await;
        assert!(text(&plan["error"]["message"]).contains(words), "{plan:#}");
    }
    assert_eq!(server.requests().len(), 2);
}
