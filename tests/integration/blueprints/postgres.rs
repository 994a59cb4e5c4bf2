//! The `postgres.*` kinds, through plans and applies.

use keelson_testkit::{postgres, unique};
use serde_json::json;

use super::local;
use crate::harness::{Blueprint, Stack, actions, blockers, text};

#[tokio::test]
async fn odd_names_reach_postgresql_as_names_and_a_long_one_is_refused() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let name = format!("{} \"Ünï\"; DROP ROLE x; --'\\", unique("n"));
    let resources = json!({
        "role": local("role", json!({"name": name})),
        "db": local("database", json!({"name": name, "owner": "${role.name}"})),
        "schema": local("schema", json!({"database": "${db.name}", "name": name})),
        "grant": local("grant", json!({"role": "${role.name}", "database": "${db.name}", "schema": "${schema.name}", "privileges": ["usage"]})),
    });
    let blueprint = Blueprint::applied(&stack.api, "odd", resources).await;
    let found = async || -> i64 {
        let query = "SELECT count(*) FROM pg_database JOIN pg_roles ON pg_roles.oid = datdba WHERE datname = $1 AND rolname = $1";
        sqlx::query_scalar(query).bind(&name).fetch_one(&mut stack.connect().await).await.unwrap()
    };
    assert_eq!(found().await, 1);
    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
    assert_eq!(found().await, 0);

    // 32 letters, but 64 bytes.
    let long = json!({"definition": {"resources": {"role": local("role", json!({"name": "é".repeat(32)}))}}});
    assert!(
        text(&blueprint.post("revisions", long).await.refused(422, "validation_failed")["message"])
            .contains("63")
    );
}

#[tokio::test]
async fn a_changed_variable_replaces_a_role_its_database_and_its_schemas_in_a_workable_order() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let unprotected =
        include_str!("../../../examples/shop.yaml").replace("protect: true", "protect: false");
    let blueprint = Blueprint::new(&stack.api, "shop", unprotected).await;
    let (old, new) = (unique("old"), unique("new"));
    blueprint.apply(&blueprint.plan_with(json!({"variables": {"env": old}})).await).await;

    let plan = blueprint.plan_with(json!({"variables": {"env": new}})).await;
    assert_eq!(plan["summary"]["replace"], 7, "{:?}", actions(&plan));
    blueprint.apply(&plan).await;
    assert_eq!(stack.count(&format!("pg_roles WHERE rolname LIKE '%{old}%'")).await, 0);
    let mut shop = postgres().connect(&format!("shop_{new}")).await;
    sqlx::raw_sql("CREATE TABLE billing.invoices ()").execute(&mut shop).await.unwrap();
    assert_eq!(actions(&blueprint.plan_with(json!({"variables": {"env": new}})).await), [""; 0]);
    assert_eq!(stack.count("claims").await, 7);
}

#[tokio::test]
async fn a_replace_deletes_nothing_when_its_successors_name_is_taken() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let (old, new) = (unique("old"), unique("new"));
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"role": local("role", json!({"name": old}))}))
            .await;
    blueprint.revise(json!({"role": local("role", json!({"name": new}))})).await;
    let plan = blueprint.plan().await;
    stack.execute(&format!("CREATE ROLE {new}")).await;
    let apply = stack.api.ends(&blueprint.try_apply(&plan).await.expect(202), "failed").await;
    assert_eq!(stack.api.child(&apply, "role").await["error"]["code"], "already_exists");
    assert_eq!(stack.count(&format!("pg_roles WHERE rolname = '{old}'")).await, 1);
}

#[tokio::test]
async fn a_retried_replace_does_not_delete_what_somebody_put_in_the_old_resources_place() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let (old, new, group) = (unique("old"), unique("new"), unique("group"));
    let blueprint =
        Blueprint::applied(&stack.api, "a", json!({"role": local("role", json!({"name": old}))}))
            .await;
    blueprint
        .revise(json!({"role": local("role", json!({"name": new, "member_of": [group]}))}))
        .await;
    let apply = stack.api.ends(&blueprint.start().await, "failed").await;

    stack.execute(&format!("CREATE ROLE {old}; CREATE ROLE {group}")).await;
    stack.api.steer(&apply, "retry", json!({})).await.expect(202);
    stack.api.ends(&apply, "succeeded").await;
    assert_eq!(stack.count(&format!("pg_roles WHERE rolname IN ('{old}', '{new}')")).await, 2);
}

#[tokio::test]
async fn a_new_grant_that_would_revoke_a_privilege_is_blocked() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let (role, database) = (unique("role"), postgres().create_database(None).await);
    stack
        .execute(&format!("CREATE ROLE {role}; GRANT CREATE ON DATABASE {database} TO {role}"))
        .await;
    let grant = |privileges| json!({"g": local("grant", json!({"role": role, "database": database, "privileges": privileges}))});
    let blueprint =
        Blueprint::new(&stack.api, "a", json!({"resources": grant(json!(["connect"]))})).await;
    assert_eq!(blockers(&blueprint.plan().await), ["already_exists"]);
    blueprint.revise(grant(json!(["connect", "create"]))).await;
    blueprint.converge().await;
}
