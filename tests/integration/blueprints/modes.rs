//! Import, rename, detach and destroy, and the blockers that suggest them.

use keelson_testkit::{RecordingServer, unique};
use serde_json::json;

use super::{item, local, rest_api, value};
use crate::harness::{Blueprint, Stack, actions, blockers, text};

#[tokio::test]
async fn a_changed_logical_name_is_blocked_and_a_rename_keeps_the_database() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let name = unique("db");
    let database = local("database", json!({"name": name}));
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"old": database, "uses": value("${old.name}")}))
            .await;
    let id = blueprint.state().await["resources"]["old"]["resource_id"].clone();

    blueprint.revise(json!({"new": database, "uses": value("${new.name}")})).await;
    let plan = blueprint.plan().await;
    assert_eq!(
        (blockers(&plan), actions(&plan)),
        (vec!["rename_suggested"], vec!["create new".into(), "delete old".into()])
    );
    assert!(text(&plan["blockers"][0]["message"]).contains("keelson rename default/a old new"));
    blueprint.try_apply(&plan).await.refused(409, "plan_blocked");

    let rename = blueprint
        .plan_with(json!({"mode": "rename", "old_logical_name": "old", "new_logical_name": "new"}))
        .await;
    blueprint.apply(&rename).await;
    assert_eq!(blueprint.state().await["resources"]["new"]["resource_id"], id);
    assert_eq!(
        (stack.count("claims").await, stack.count("claims WHERE logical_name = 'new'").await),
        (1, 1)
    );
    assert_eq!(stack.count(&format!("pg_database WHERE datname = '{name}'")).await, 1);
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn a_protected_resource_removed_from_the_file_is_still_protected() {
    let stack = Stack::start().await;
    let mut precious = value(1);
    precious["protect"] = json!(true);
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"precious": precious})).await;
    blueprint.revise(json!({"other": value(2)})).await;
    let plan = blueprint.plan().await;
    assert_eq!((text(&plan["status"]), blockers(&plan)), ("blocked", vec!["protected"]));
    assert_eq!(actions(&plan), ["create other", "delete precious"]);
    assert_eq!(blockers(&blueprint.plan_with(json!({"mode": "destroy"})).await), ["protected"]);

    blueprint.revise(json!({"precious": value(1)})).await;
    blueprint.converge().await;
    blueprint.revise(json!({})).await;
    assert_eq!(actions(&blueprint.converge().await), ["delete precious"]);
}

#[tokio::test]
async fn a_target_that_exists_is_imported_not_overwritten_and_then_has_one_owner() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let name = unique("role");
    stack.execute(&format!("CREATE ROLE {name} LOGIN")).await;
    let definition = json!({"resources": {"role": local("role", json!({"name": name}))}});
    let (first, second) = tokio::join!(
        Blueprint::new(&stack.api, "first", definition.clone()),
        Blueprint::new(&stack.api, "second", definition.clone()),
    );
    let plan = first.plan().await;
    assert!(
        blockers(&plan) == ["already_exists"]
            && text(&plan["blockers"][0]["message"]).contains("import")
    );

    let import = |id: &str| json!({"mode": "import", "logical_name": "role", "resource_id": id});
    assert_eq!(blockers(&first.plan_with(import("nobody")).await), ["not_found"]);
    let (winner, loser) =
        (first.plan_with(import(&name)).await, second.plan_with(import(&name)).await);
    first.apply(&winner).await;
    assert_eq!(stack.count(&format!("pg_roles WHERE rolname = '{name}' AND rolcanlogin")).await, 1);
    assert_eq!(actions(&first.plan().await), ["update role"]);

    let raced = stack.api.ends(&second.try_apply(&loser).await.expect(202), "failed").await;
    assert_eq!(stack.api.child(&raced, "role").await["error"]["code"], "claim_conflict");
    let plan = second.plan().await;
    assert_eq!(blockers(&plan), ["claim_conflict"]);
    assert!(
        text(&plan["blockers"][0]["message"])
            .ends_with("is owned by `role` in the blueprint default/first")
    );

    let (_, other) = stack.tenant("other").await;
    other
        .connection("local", "postgres", json!({"url": stack.database.server.url("postgres")}))
        .await;
    let plan = Blueprint::new(&other, "theirs", definition).await.plan().await;
    assert!(text(&plan["blockers"][0]["message"]).ends_with("is owned by another account"));
}

#[tokio::test]
async fn of_two_blueprints_that_planned_the_same_create_one_makes_it() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let definition = json!({"resources": {"role": local("role", json!({"name": unique("role")}))}});
    let (a, b) = (
        Blueprint::new(&stack.api, "a", definition.clone()).await,
        Blueprint::new(&stack.api, "b", definition).await,
    );
    let (plan_a, plan_b) = (a.plan().await, b.plan().await);
    let (apply_a, apply_b) = tokio::join!(a.try_apply(&plan_a), b.try_apply(&plan_b));
    let mut errors = Vec::new();
    for apply in [apply_a.expect(202), apply_b.expect(202)] {
        errors.push(
            stack.api.child(&stack.api.settled(&apply).await, "role").await["error"]["code"]
                .to_string(),
        );
    }
    errors.sort();
    assert_eq!(errors, ["\"claim_conflict\"", "null"]);
    assert_eq!((stack.count("resources").await, stack.count("claims").await), (1, 1));
}

#[tokio::test]
async fn a_detached_resource_stays_and_can_be_imported_elsewhere_by_its_id() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let resources = json!({"a": item("a", json!({"size": 1}))});
    let old = Blueprint::applied(&stack.api, "old", resources.clone()).await;
    let id = old.state().await["resources"]["a"]["resource_id"].clone();
    let new = Blueprint::new(&stack.api, "new", json!({"resources": resources})).await;
    let import = json!({"mode": "import", "logical_name": "a", "resource_id": id});
    assert_eq!(new.plan_with(import.clone()).await["status"], "blocked");

    old.apply(&old.plan_with(json!({"mode": "detach", "logical_names": ["a"]})).await).await;
    assert_eq!(stack.api.all("/v1/resources?unmanaged=true").await[0]["id"], id);
    stack.api.delete(&old.path).await.expect(204);
    new.apply(&new.plan_with(import).await).await;
    assert_eq!(new.state().await["resources"]["a"]["resource_id"], id);
    new.assert_converged().await;
    assert_eq!(server.requests().iter().filter(|request| request.method != "GET").count(), 1);
}

#[tokio::test]
async fn destroy_deletes_dependants_first_and_only_then_may_the_blueprint_go() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let resources =
        json!({"base": item("base", json!({})), "top": item("top", json!({"on": "${base.id}"}))});
    let blueprint = Blueprint::applied(&stack.api, "a", resources).await;
    let connection = text(&stack.api.all("/v1/connections").await[0]["import_path"]).to_owned();
    assert_eq!(
        stack.api.delete(&blueprint.path).await.refused(409, "blueprint_not_empty")["message"],
        "default/a still has: base, top"
    );
    stack.api.delete(&connection).await.refused(409, "in_use");

    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
    let deleted: Vec<_> = server
        .requests_to("DELETE", "/")
        .iter()
        .map(|sent| sent.path.split('/').nth(1).unwrap().to_owned())
        .collect();
    assert_eq!(deleted, ["top", "base"]);
    stack.api.delete(&blueprint.path).await.expect(204);
    stack.api.get(&blueprint.path).await.refused(404, "not_found");
    stack.api.delete(&connection).await.expect(204);
}

#[tokio::test]
async fn an_import_by_outside_id_does_not_take_a_detached_item_of_another_collection() {
    let stack = Stack::start().await;
    let server = rest_api(&stack).await;
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"a": item("widgets", json!({}))})).await;
    blueprint
        .apply(&blueprint.plan_with(json!({"mode": "detach", "logical_names": ["a"]})).await)
        .await;
    blueprint.revise(json!({"a": item("gadgets", json!({}))})).await;
    let import = json!({"mode": "import", "logical_name": "a", "resource_id": server.objects("/widgets")[0]["id"]});
    assert_eq!(blockers(&blueprint.plan_with(import).await), ["not_found"]);
}

#[tokio::test]
async fn a_claim_follows_its_connection_only_once_the_resource_is_found_there() {
    let stack = Stack::start().await;
    let (old, new) = (rest_api(&stack).await, RecordingServer::start().await);
    let blueprint = Blueprint::applied(&stack.api, "a", json!({"a": item("a", json!({}))})).await;
    let at_new = format!("claims WHERE realm LIKE '%:{}'", new.url().rsplit(':').next().unwrap());
    stack.api.reconnect("api", json!({"base_url": new.url()})).await;
    assert_eq!(stack.count(&at_new).await, 0);

    assert_eq!(new.insert("/a", json!({})), old.objects("/a")[0]["id"]);
    blueprint.converge().await;
    assert_eq!((stack.count(&at_new).await, stack.count("claims").await), (1, 1));
}
