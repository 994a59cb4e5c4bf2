use futures_util::future::join_all;
use keelson_testkit::{eventually, unique};
use serde_json::{Value, json};
use sqlx::Executor;

use crate::rig::{Rig, awkward, connect, quoted, refused, sql};

const GRANT: &str = "postgres.grant";

/// A database with the schema `s`, their owner, and a role to give privileges to.
struct Scene {
    database: String,
    owner: String,
    reader: String,
}

impl Scene {
    async fn new(rig: &Rig) -> Self {
        let (database, owner, reader) = (unique("db"), unique("owner"), unique("reader"));
        rig.made("postgres.role", json!({"name": owner})).await;
        rig.made("postgres.role", json!({"name": reader})).await;
        rig.made("postgres.database", json!({"name": database, "owner": owner})).await;
        rig.made("postgres.schema", json!({"database": database, "name": "s", "owner": owner}))
            .await;
        Self { database, owner, reader }
    }

    fn grant(&self, mut spec: Value) -> Value {
        spec.as_object_mut().unwrap().entry("role").or_insert(self.reader.as_str().into());
        spec["database"] = self.database.as_str().into();
        spec
    }

    async fn as_owner(&self, statements: &str) {
        sql(&self.database, &format!("SET ROLE {}; {statements}", self.owner)).await;
    }

    async fn reader_may(&self, privilege: &str, table: &str) -> bool {
        let ask =
            format!("SELECT has_table_privilege('{}', '{table}', '{privilege}')", self.reader);
        sql(&self.database, &ask).await == ["t"]
    }
}

#[tokio::test]
async fn each_kind_of_grant_is_made_repeated_imported_narrowed_and_revoked() {
    for rig in [Rig::superuser().await, Rig::administrator().await] {
        let (scene, role, table) = (Scene::new(&rig).await, awkward(), awkward());
        let grantee = rig.made("postgres.role", json!({"name": role})).await;
        let objects = format!(
            "CREATE TABLE s.{} (id serial); CREATE PROCEDURE s.p(int) LANGUAGE sql AS ''",
            quoted(&table)
        );
        scene.as_owner(&objects).await;
        for (mut spec, narrower) in [
            (json!({}), "TEMP"),
            (json!({"schema": "s"}), "usage"),
            (json!({"schema": "s", "table": table}), "select"),
            (json!({"schema": "s", "on": "tables", "future_objects_of": scene.owner}), "select"),
            (json!({"schema": "s", "on": "sequences", "future_objects_of": scene.owner}), "usage"),
            (
                json!({"schema": "s", "on": "functions", "future_objects_of": scene.owner}),
                "execute",
            ),
        ] {
            spec["role"] = role.as_str().into();
            spec["privileges"] = json!(["ALL"]);
            spec["with_grant_option"] = true.into();
            let mut grant = rig.made(GRANT, scene.grant(spec)).await;
            assert_eq!(grant.look_up().await, "free");
            grant.create().await.unwrap();
            let imported = grant.fetch(&grant.known().external_id).await.unwrap();
            assert_eq!(imported.as_ref(), Some(&grant.spec));
            grant
                .update(json!({"privileges": [narrower], "with_grant_option": false}))
                .await
                .unwrap();
            grant.delete().await.unwrap();
            assert_eq!(grant.drift().await, "gone");
        }
        // This fails if any privilege is left.
        grantee.delete().await.unwrap();
    }
}

#[tokio::test]
async fn an_empty_schema_is_not_drift_but_a_new_table_without_the_privilege_is() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    let spec = json!({"schema": "s", "on": "tables", "privileges": ["select", "insert"]});
    let mut grant = rig.made(GRANT, scene.grant(spec)).await;
    scene.as_owner("CREATE TABLE s.a ()").await;
    assert_eq!(grant.drift().await, "gone");
    grant.create().await.unwrap();

    scene.as_owner("CREATE TABLE s.b ()").await;
    assert_eq!(
        grant.drift().await,
        json!({"privileges": ["insert (on some)", "select (on some)"]})
    );
    grant.update(json!({"privileges": ["select"]})).await.unwrap();
    assert!(scene.reader_may("select", "s.b").await && !scene.reader_may("insert", "s.a").await);
}

#[tokio::test]
async fn future_tables_are_covered_without_another_apply() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    let spec = json!({"on": "tables", "privileges": ["select"], "future_objects_of": scene.owner});
    let grant = rig.made(GRANT, scene.grant(spec)).await;
    scene.as_owner("CREATE TABLE public.later ()").await;
    assert!(scene.reader_may("select", "public.later").await);
    assert_eq!(grant.drift().await, json!({}));
}

#[tokio::test]
async fn a_grant_on_one_table_and_one_on_all_leave_each_other_alone() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    scene.as_owner("CREATE TABLE public.t ()").await;
    let all = rig.made(GRANT, scene.grant(json!({"on": "tables", "privileges": ["select"]}))).await;
    let one = rig.made(GRANT, scene.grant(json!({"table": "t", "privileges": ["insert"]}))).await;
    assert_eq!(all.drift().await, json!({}));
    one.delete().await.unwrap();
    assert!(scene.reader_may("select", "t").await && !scene.reader_may("insert", "t").await);
}

#[tokio::test]
async fn an_extra_privilege_on_a_schema_is_drift_and_is_taken_back() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    let mut grant =
        rig.made(GRANT, scene.grant(json!({"schema": "s", "privileges": ["usage"]}))).await;
    scene.as_owner(&format!("GRANT CREATE ON SCHEMA s TO {}", scene.reader)).await;
    assert_eq!(grant.drift().await, json!({"privileges": ["create", "usage"]}));
    grant.update(json!({})).await.unwrap();
}

#[tokio::test]
async fn an_owner_never_loses_its_own_privileges() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    let spec = json!({"role": scene.owner, "schema": "s", "privileges": ["usage"]});
    rig.made(GRANT, scene.grant(spec)).await.delete().await.unwrap();
    scene.as_owner("CREATE TABLE s.t (); SELECT FROM s.t").await;
}

#[tokio::test]
async fn parallel_grants_on_one_object_from_several_workers_all_succeed() {
    let workers = [Rig::superuser().await, Rig::superuser().await, Rig::superuser().await];
    let scene = Scene::new(&workers[0]).await;
    let grant = async |n: usize| {
        let (rig, role) = (&workers[n % workers.len()], unique("role"));
        rig.made("postgres.role", json!({"name": role})).await;
        rig.made(GRANT, scene.grant(json!({"role": role, "privileges": ["connect"]}))).await;
        rig.made(
            GRANT,
            scene.grant(json!({"role": role, "on": "schema", "privileges": ["usage"]})),
        )
        .await;
    };
    join_all((0..30).map(grant)).await;
}

#[tokio::test]
async fn a_grant_that_loses_a_race_with_somebody_elses_is_tried_again() {
    let rig = Rig::superuser().await;
    let scene = Scene::new(&rig).await;
    let mut rival = connect(&scene.database).await;
    rival.execute("BEGIN; GRANT USAGE ON SCHEMA s TO pg_monitor").await.unwrap();
    let waiting = format!(
        "SELECT pid FROM pg_stat_activity WHERE datname = '{}' AND wait_event_type = 'Lock'",
        scene.database
    );
    let commit = async {
        eventually("the grant to wait", async || sql("postgres", &waiting).await.pop()).await;
        rival.execute("COMMIT").await.unwrap();
    };
    let spec = scene.grant(json!({"schema": "s", "privileges": ["usage"]}));
    tokio::join!(rig.made(GRANT, spec), commit);
}

#[tokio::test]
async fn a_grant_that_cannot_take_effect_fails_and_says_why() {
    let rig = Rig::administrator().await;
    let scene = Scene::new(&rig).await;
    sql(&scene.database, "CREATE TABLE s.superusers ()").await;
    for (spec, code, words) in [
        (
            json!({"schema": "s", "on": "tables", "privileges": ["select"]}),
            "permission_denied",
            "superusers",
        ),
        (
            json!({"schema": "absent", "on": "tables", "privileges": ["select"]}),
            "not_found",
            "absent",
        ),
        (json!({"role": "nobody", "privileges": ["connect"]}), "not_found", "nobody"),
        (json!({"schema": "s", "privileges": ["select"]}), "invalid_spec", "set `on`"),
        (json!({"on": "table", "privileges": ["select"]}), "invalid_spec", "`table`"),
    ] {
        let message = refused(rig.resource(GRANT, scene.grant(spec)).create().await, code);
        assert!(message.contains(words), "{message}");
    }
}
