use keelson_providers::Confinement;
use keelson_testkit::{TestPostgres, postgres, unique};
use serde_json::{Value, json};

use crate::rig::{OWN, Rig, refused, sql};

async fn assert_not_permitted(rig: &Rig, kind: &str, spec: Value) {
    let mut resource = rig.resource(&format!("postgres.{kind}"), spec);
    refused(resource.permit().await, "not_permitted");
    refused(resource.create().await, "not_permitted");
}

#[tokio::test]
async fn keelsons_own_database_and_role_are_out_of_reach_under_any_address() {
    let rig = Rig::new(json!({"url": postgres().url(OWN).replace("127.0.0.1", "localhost")})).await;
    let (member, name) = (unique("member"), unique("new"));
    sql("postgres", &format!("CREATE ROLE {member} IN ROLE {OWN}")).await;
    for (kind, spec) in [
        ("role", json!({"name": OWN})),
        ("role", json!({"name": member})),
        ("role", json!({"name": name, "member_of": [OWN]})),
        ("role", json!({"name": name, "member_of": [member]})),
        ("database", json!({"name": OWN})),
        ("database", json!({"name": name, "owner": OWN})),
        ("schema", json!({"database": OWN, "name": name})),
        ("extension", json!({"database": OWN, "name": "citext"})),
        ("grant", json!({"role": name, "database": OWN, "privileges": ["connect"]})),
        ("grant", json!({"role": OWN, "database": name, "privileges": ["connect"]})),
    ] {
        assert_not_permitted(&rig, kind, spec).await;
    }
    // The URL names Keelson's database, which is no reason to refuse other work.
    let role = rig.made("postgres.role", json!({"name": name})).await;
    refused(role.fetch(OWN).await, "not_permitted");
}

#[tokio::test]
async fn the_same_names_are_free_on_another_server() {
    let other = TestPostgres::private().await;
    let rig = Rig::new(json!({"url": other.url("postgres")})).await;
    rig.made("postgres.role", json!({"name": OWN})).await;
    rig.made("postgres.database", json!({"name": OWN, "owner": OWN})).await;
}

#[tokio::test]
async fn a_connection_cannot_manage_the_role_or_database_that_it_logs_in_with() {
    let rig = Rig::superuser().await;
    let login = sql("postgres", "SELECT session_user").await.remove(0);
    assert_not_permitted(&rig, "role", json!({"name": login})).await;
    assert_not_permitted(&rig, "database", json!({"name": "postgres"})).await;
}

#[tokio::test]
async fn a_confined_caller_is_held_to_its_prefix_and_to_what_is_listed() {
    let prefix = unique("team");
    let rig = Rig::superuser().await.confined(Confinement {
        prefix: prefix.clone(),
        role_attributes: vec!["login".into()],
        memberships: vec!["pg_monitor".into()],
        extensions: vec!["citext".into()],
    });
    let mine = format!("{prefix}_app");
    let spec = json!({"name": mine, "login": true, "member_of": ["pg_monitor"]});
    let mut role = rig.made("postgres.role", spec).await;
    rig.made("postgres.database", json!({"name": mine, "owner": mine})).await;
    rig.made("postgres.extension", json!({"database": mine, "name": "citext"})).await;

    let defaults = json!({
        "role": mine, "database": mine, "on": "tables", "privileges": ["select"],
        "future_objects_of": "theirs",
    });
    for (kind, spec) in [
        ("role", json!({"name": "theirs"})),
        ("role", json!({"name": mine, "superuser": true})),
        ("role", json!({"name": mine, "member_of": ["pg_read_all_data"]})),
        ("database", json!({"name": "theirs"})),
        ("database", json!({"name": mine, "owner": "theirs"})),
        ("schema", json!({"database": "postgres", "name": mine})),
        ("schema", json!({"database": mine, "name": "s", "owner": "theirs"})),
        ("extension", json!({"database": mine, "name": "file_fdw"})),
        ("grant", json!({"role": "theirs", "database": mine, "privileges": ["connect"]})),
        ("grant", json!({"role": mine, "database": "postgres", "privileges": ["connect"]})),
        ("grant", defaults),
    ] {
        assert_not_permitted(&rig, kind, spec).await;
    }
    refused(role.fetch("theirs").await, "not_permitted");
    refused(role.update(json!({"create_role": true})).await, "not_permitted");

    // A role that has drifted out of bounds can still be read and put right.
    sql("postgres", &format!("ALTER ROLE {mine} CREATEDB")).await;
    role.update(json!({})).await.unwrap();
}

#[tokio::test]
async fn a_databases_own_settings_do_not_steer_our_statements() {
    let (rig, database) = (Rig::superuser().await, postgres().create_database(None).await);
    let settings = format!(
        "CREATE TABLE public.pg_namespace ();
         ALTER DATABASE {database} SET search_path = public, pg_catalog;
         ALTER DATABASE {database} SET role = pg_monitor"
    );
    sql(&database, &settings).await;
    rig.made("postgres.schema", json!({"database": database, "name": "s"})).await;
}
