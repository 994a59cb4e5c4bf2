//! Who may plan and apply what.

use keelson_testkit::unique;
use serde_json::json;

use super::{item, local, rest_api, value};
use crate::harness::{Blueprint, Stack, actions, blockers, text};

#[tokio::test]
async fn a_missing_permission_blocks_the_plan_and_refuses_anothers_plan() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let blueprint = Blueprint::new(
        &stack.api,
        "a",
        json!({"resources": {"a": item("a", json!({})), "v": value(1)}}),
    )
    .await;
    let weak =
        blueprint.by(&stack.caller("weak", &["blueprints:write", "resources:write:core.*"]).await);
    let plan = weak.plan().await;
    assert_eq!((blockers(&plan), actions(&plan).len()), (vec!["missing_permission"; 2], 2));
    assert!(
        ["resources:write:http.resource", "connections:use:api"]
            .iter()
            .all(|scope| plan.to_string().contains(scope))
    );
    weak.try_apply(&blueprint.plan().await).await.refused(403, "forbidden");
    assert_eq!(server.requests().len(), 0);

    // Whoever may apply may watch that apply, with no scope on operations.
    blueprint
        .by(&stack
            .caller("enough", &["blueprints:write", "resources:write", "connections:use:api"])
            .await)
        .converge()
        .await;
    let reads = server.requests().len();
    assert_eq!(weak.plan().await["status"], "blocked");
    assert_eq!(server.requests().len(), reads);
}

#[tokio::test]
async fn revoking_the_token_stops_the_rest_of_its_apply() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let gate = server.on("POST", "/first").hold_before();
    let resources = json!({"first": item("first", json!({})), "second": item("second", json!({"of": "${first.id}"}))});
    let leaver = stack.caller("leaver", &["*"]).await;
    let apply = Blueprint::new(&leaver, "a", json!({"resources": resources})).await.start().await;
    gate.wait_for(1).await;
    stack.revoke(&leaver).await;
    gate.release();

    stack.api.ends(&apply, "failed").await;
    assert_eq!(stack.api.statuses(&apply).await, ["first=succeeded", "second=failed"]);
    assert_eq!(stack.api.child(&apply, "second").await["error"]["code"], "forbidden");
    assert_eq!(server.objects("/second").len(), 0);
    stack.assert_at_rest().await;
}

#[tokio::test]
async fn a_shared_connection_confines_each_account_to_its_prefix() {
    let stack = Stack::start().await;
    let ((account, tenant), (rival, _)) =
        (stack.tenant("tenant").await, stack.tenant("rival").await);
    let prefix = unique("t") + "_";
    let shared = json!({
        "name": "local", "type": "postgres", "config": {"url": stack.database.server.url("postgres")},
        "sharing": {
            "accounts": [{"account_id": account, "prefix": prefix}, {"account_id": rival, "prefix": "rival_"}],
            "role_attributes": ["login"],
        },
    });
    stack.api.post("/v1/connections", shared.clone()).await.refused(403, "forbidden");
    let stored = stack.operator().await.post("/v1/connections", shared).await.expect(201);
    assert_eq!(
        tenant.refresh(&stored).await["sharing"]["accounts"],
        json!([{"account_id": account, "prefix": prefix}])
    );
    tenant.delete(text(&stored["import_path"])).await.refused(403, "forbidden");

    let own = json!({"name": format!("{prefix}app"), "login": true});
    let blueprint = Blueprint::applied(&tenant, "a", json!({"role": local("role", own)})).await;
    for spec in [
        json!({"name": "rival_app"}),
        json!({"name": format!("{prefix}root"), "superuser": true}),
        json!({"name": format!("{prefix}spy"), "member_of": ["pg_read_all_data"]}),
    ] {
        blueprint.revise(json!({"other": local("role", spec)})).await;
        assert_eq!(blockers(&blueprint.plan().await), ["not_permitted"]);
    }
}

#[tokio::test]
async fn no_connection_may_touch_keelsons_own_database() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let resources = json!({"db": local("database", json!({"name": stack.name})), "schema": local("schema", json!({"database": stack.name, "name": "x"}))});
    let blueprint = Blueprint::new(&stack.api, "a", json!({"resources": resources})).await;
    assert_eq!(blockers(&blueprint.plan().await), ["not_permitted"; 2]);
    let import = json!({"mode": "import", "logical_name": "db", "resource_id": stack.name});
    assert_eq!(blockers(&blueprint.plan_with(import).await), ["not_permitted"]);
}
