//! Kills the worker at each commit of a change in turn, just before it and just after it.

use keelson_testkit::eventually;
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::{
    caller::Caller,
    checker::{self, Ledger},
    operator, witness,
    world::{FIRST_HOME, Item, SECOND_HOME, World, definition},
};
use crate::harness::{Api, Blueprint, Database, Process};

// Each of a handler's commits updates its operation, and a deferred trigger runs inside `COMMIT`.
// A backend that waits there has the worker's whole transaction: ending the backend is a crash just
// before the commit, and letting it go on once the worker is dead is a crash just after.
const TRAP: &str = "
    CREATE TABLE commits (place bigint GENERATED ALWAYS AS IDENTITY, what text NOT NULL);
    CREATE TABLE trap (place bigint NOT NULL);
    CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS $$
    BEGIN
        INSERT INTO commits (what) VALUES (CASE
            WHEN OLD.stage <> 'leased' THEN 'claim'
            WHEN NEW.stage <> 'leased' THEN 'result'
            ELSE NEW.intent
        END);
        IF (SELECT count(*) FROM commits) = (SELECT place FROM trap) THEN
            PERFORM pg_advisory_xact_lock(1);
        END IF;
        RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER trap AFTER UPDATE ON operations INITIALLY DEFERRED FOR EACH ROW
        WHEN (NEW.kind = 'blueprint.change' AND 'leased' IN (OLD.stage, NEW.stage))
        EXECUTE FUNCTION trap()";
const TRAPPED: &str = "
    SELECT pid FROM pg_stat_activity WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))";
/// Long, so that a slow machine does not add commits by making a lease lapse.
const WORKER: &[(&str, &str)] = &[("KEELSON_LEASE_SECONDS", "20")];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moment {
    Before,
    After,
}

/// One blueprint, and a worker to kill.
struct Rig {
    database: Database,
    world: World,
    blueprint: Blueprint,
    worker: Process,
    _others: [Process; 2],
}

impl Rig {
    async fn start() -> Self {
        let database = Database::new().await;
        witness::install(&database).await;
        database.execute(TRAP).await;
        let (server, scheduler, worker) = tokio::join!(
            witness::spawn(&database, "api", &[]),
            witness::spawn(&database, "scheduler", &[]),
            witness::spawn(&database, "worker", WORKER),
        );
        let api = Api::new(&server.url, database.token("tester", Some("default"), &["*"]).await);
        let world = World::start(&api).await;
        let blueprint = Blueprint::new(&api, "trapped", definition(&[])).await;
        Self { database, world, blueprint, worker, _others: [server, scheduler] }
    }

    async fn plan(&self, items: &[Item]) -> Value {
        self.blueprint
            .post("revisions", json!({"definition": definition(items)}))
            .await
            .expect(201);
        self.blueprint.plan().await
    }

    /// Applies `items` undisturbed.
    async fn reach(&self, items: &[Item]) {
        if items.is_empty() && self.world.items().is_empty() {
            return;
        }
        self.blueprint.apply(&self.plan(items).await).await;
    }

    async fn commits(&self, conn: &mut PgConnection) -> Vec<String> {
        let query = sqlx::query_scalar("SELECT what FROM commits ORDER BY place");
        query.fetch_all(conn).await.unwrap()
    }

    /// Applies `items`, kills the worker at the last of `commits`, and lets another finish.
    async fn crash(&mut self, items: &[Item], commits: &[&str], moment: Moment) {
        let plan = self.plan(items).await;
        let conn = &mut self.database.connect().await;
        let set = format!("DELETE FROM commits; INSERT INTO trap VALUES ({})", commits.len());
        self.database.execute(&set).await;
        sqlx::raw_sql("SELECT pg_advisory_lock(1)").execute(&mut *conn).await.unwrap();
        let apply = self.blueprint.try_apply(&plan).await.expect(202);
        let backend: i32 = eventually("the worker to reach the commit", async || {
            sqlx::query_scalar(TRAPPED).fetch_optional(&mut *conn).await.unwrap()
        })
        .await;

        self.worker.kill().await;
        if moment == Moment::Before {
            self.database.execute(&format!("SELECT pg_terminate_backend({backend}, 60000)")).await;
        }
        sqlx::raw_sql("SELECT pg_advisory_unlock(1)").execute(&mut *conn).await.unwrap();
        let alive = format!("pg_stat_activity WHERE pid = {backend}");
        eventually("the backend to end", async || {
            (self.database.count(&alive).await == 0).then_some(())
        })
        .await;
        let committed = commits.len() - usize::from(moment == Moment::Before);
        assert_eq!(self.commits(conn).await, commits[..committed], "{moment:?}");

        // Deleting the dead worker's row spares the wait for its lease.
        self.database.execute("DELETE FROM trap; DELETE FROM workers").await;
        self.worker = witness::spawn(&self.database, "worker", WORKER).await;
        let caller = Caller::new(&self.blueprint.api);
        tokio::select! {
            _ = caller.ended(&apply) => {}
            // The worker died waiting for PostgreSQL, so it had no request in flight.
            () = operator::attend(&caller, &self.world, async || ()) => unreachable!(),
        }
    }
}

/// Takes the blueprint from `before` to `after` once for each moment of each of `commits`.
async fn crash_at_each(commits: &[&str], before: &[Item], after: &[Item]) {
    let mut rig = Rig::start().await;
    let ledger = Ledger { items: after.to_vec(), ..Ledger::default() };
    for reached in 1..=commits.len() {
        for moment in [Moment::Before, Moment::After] {
            rig.reach(before).await;
            rig.crash(after, &commits[..reached], moment).await;
            let violations = checker::check(&rig.database, &rig.world, &ledger).await;
            assert_eq!(violations, [], "{moment:?} the last of {:?}", &commits[..reached]);
        }
    }
    rig.blueprint.assert_converged().await;
}

fn item(idempotent: bool, collection: &'static str, size: u64) -> [Item; 1] {
    [Item { name: "item".into(), idempotent, collection, size }]
}

const CREATE: &[&str] = &["claim", "must_resolve", "result"];
const UPDATE_OR_DELETE: &[&str] = &["claim", "repeatable", "result"];
/// The second `repeatable` is the commit that takes the old item out of state.
const REPLACE: &[&str] = &["claim", "repeatable", "repeatable", "must_resolve", "result"];

#[tokio::test]
async fn a_create_makes_one_item_wherever_it_crashes() {
    crash_at_each(CREATE, &[], &item(false, FIRST_HOME, 1)).await;
}

#[tokio::test]
async fn an_idempotent_create_makes_one_item_wherever_it_crashes() {
    crash_at_each(CREATE, &[], &item(true, FIRST_HOME, 1)).await;
}

#[tokio::test]
async fn an_update_reaches_both_the_item_and_state_wherever_it_crashes() {
    crash_at_each(UPDATE_OR_DELETE, &item(false, FIRST_HOME, 1), &item(false, FIRST_HOME, 2)).await;
}

#[tokio::test]
async fn a_replace_leaves_only_the_new_item_wherever_it_crashes() {
    crash_at_each(REPLACE, &item(false, FIRST_HOME, 1), &item(false, SECOND_HOME, 1)).await;
}

#[tokio::test]
async fn a_delete_leaves_nothing_wherever_it_crashes() {
    crash_at_each(UPDATE_OR_DELETE, &item(false, FIRST_HOME, 1), &[]).await;
}
