//! Accounts, tokens and scopes.

use keelson_testkit::eventually;
use serde_json::json;

use crate::{
    engine::echo,
    harness::{Api, Blueprint, Stack, text},
};

#[tokio::test]
async fn another_accounts_resource_answers_exactly_as_a_missing_one() {
    let stack = Stack::with("api", &[]).await;
    let (_, other) = stack.tenant("other").await;
    let path = text(&stack.api.secret("a", "b").await["import_path"]).to_owned();
    let mut hidden = other.get(&path).await.refused(404, "not_found");
    assert_eq!(other.all("/v1/secrets").await.len(), 0);

    stack.api.delete(&path).await.expect(204);
    let missing = other.get(&path).await.refused(404, "not_found");
    hidden["request_id"] = missing["request_id"].clone();
    assert_eq!(hidden, missing);
}

#[tokio::test]
async fn an_operator_acts_on_the_account_that_it_names() {
    let stack = Stack::with("api", &[]).await;
    let ((account, tenant), operator) = (stack.tenant("tenant").await, stack.operator().await);
    let made = operator
        .post("/v1/operations", json!({"kind": "echo", "account_id": account}))
        .await
        .expect(202);
    assert_eq!(tenant.refresh(&made).await["account_id"], account);
    assert_eq!(operator.all(&format!("/v1/operations?account_id={account}")).await.len(), 1);
    assert_eq!(operator.all("/v1/operations").await.len(), 0);

    let events = operator.all("/v1/audit-events?installation=true").await;
    assert_eq!(
        (&events[0]["action"], &events[0]["actor"]),
        (&json!("token.create"), &json!("keelson admin"))
    );
    tenant.get("/v1/audit-events?installation=true").await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_scopes_glob_confines_reads_writes_and_lists() {
    let stack = Stack::with("api", &[]).await;
    let production = Blueprint::new(&stack.api, "production", "resources: {}").await;
    let ci = stack.caller("ci", &["blueprints:write:pr_views/*"]).await;
    let new = |namespace: &str| json!({"name": "pr-1", "namespace": namespace, "definition": "resources: {}"});
    ci.post("/v1/blueprints", new("pr_views")).await.expect(201);
    // In SQL's `LIKE`, `_` would match any character.
    stack.api.post("/v1/blueprints", new("previews")).await.expect(201);

    let refusal = ci.post("/v1/blueprints", new("default")).await.refused(403, "forbidden");
    assert_eq!(refusal["message"], "the token ci lacks the scope `blueprints:write:default/pr-1`");
    ci.get(&production.path).await.refused(403, "forbidden");
    assert_eq!(
        ci.all("/v1/blueprints")
            .await
            .iter()
            .map(|item| text(&item["namespace"]))
            .collect::<Vec<_>>(),
        ["pr_views"]
    );
}

#[tokio::test]
async fn only_a_tokens_hash_is_stored_and_revocation_takes_effect() {
    let stack = Stack::with("api", &[]).await;
    stack.api.submit(echo("x")).await;
    assert!(!(stack.dump(&[]).await + &stack.server.log()).contains(&stack.api.token));
    stack.revoke(&stack.api).await;
    eventually("the refusal", async || {
        (stack.api.get("/v1/operations").await.status == 401).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_connection_hides_its_credentials_and_needs_them_again_to_move() {
    let stack = Stack::with("api", &[]).await;
    let secret = stack.api.secret("key", "header-in-clear").await;
    let config = json!({"url": "postgres://admin:url-in-clear@db.example/postgres"});
    let stored = stack.api.connection("db", "postgres", config).await;
    let config = json!({"base_url": "https://api.example", "headers": {"a": {"secret": "key"}, "b": "literal-in-clear"}});
    let api = stack.api.connection("api", "http", config).await;
    assert_eq!(
        api["config"]["headers"],
        json!({"a": {"secret": secret["id"]}, "b": "(sensitive)"})
    );
    assert!(
        !format!("{stored}{}{}", stack.dump(&[]).await, stack.server.log()).contains("in-clear")
    );
    stack.api.delete(text(&secret["import_path"])).await.refused(409, "in_use");

    let manager = stack.caller("manager", &["connections:write"]).await;
    for headers in [json!({"a": {"secret": "key"}}), json!({"b": "(sensitive)"})] {
        let moved =
            json!({"config": {"base_url": "https://elsewhere.example", "headers": headers}});
        let request = manager
            .request(reqwest::Method::PUT, text(&api["import_path"]))
            .header("if-match", "\"1\"");
        crate::harness::Reply::to(request.json(&moved)).await.refused(422, "validation_failed");
    }
}

#[tokio::test]
async fn a_refusal_is_audited_in_the_account_that_it_concerns_whatever_its_text() {
    let stack = Stack::with("api", &[]).await;
    let (_, tenant) = stack.tenant("tenant").await;
    let secret = tenant.secret("key", "value").await;
    let weak = Api::new(&stack.server.url, stack.token("weak", None, &["blueprints:write"]).await);
    weak.get(text(&secret["import_path"])).await.refused(403, "forbidden");
    assert_eq!(tenant.all("/v1/audit-events").await.pop().unwrap()["actor"], "weak");

    stack.api.secret("key", "value").await;
    let resources =
        json!({"v": {"kind": "core.value", "spec": {"input": {"\0": {"secret": "key"}}}}});
    weak.post("/v1/blueprints", json!({"name": "a", "definition": {"resources": resources}}))
        .await
        .expect(422);
    assert_eq!(stack.api.all("/v1/audit-events").await.pop().unwrap()["outcome"], "denied");
}
