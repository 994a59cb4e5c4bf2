//! Shows that the checker notices when fencing is gone.

use keelson_testkit::eventually;
use rustix::process::Signal;

use super::{
    caller::Caller,
    checker::{self, Ledger, Promise, Violation},
    graphs, witness,
    world::{STEPS, World},
};
use crate::harness::{Api, Database};

/// Every claim then has the same epoch, so a worker that lost its lease still seems to hold it.
const STOP_THE_EPOCH: &str = "
    CREATE FUNCTION stop_the_epoch() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        NEW.epoch := OLD.epoch;
        RETURN NEW;
    END $$;
    CREATE TRIGGER stop_the_epoch BEFORE UPDATE ON operations FOR EACH ROW
        EXECUTE FUNCTION stop_the_epoch()";

/// Freezes a worker in a call, lets another take the step over, and wakes the first.
async fn wake_a_worker_whose_step_was_taken_over(database: Database) -> Vec<Violation> {
    witness::install(&database).await;
    let spawn = |role| witness::spawn(&database, role, &[]);
    let (server, _scheduler, frozen) =
        tokio::join!(spawn("api"), spawn("scheduler"), spawn("worker"));
    let api = Api::new(&server.url, database.token("tester", Some("default"), &["*"]).await);
    let world = World::start(&api).await;

    let gate = world.keyed.on("POST", STEPS).times(usize::MAX).hold_after();
    let step = graphs::submit(&Caller::new(&api), &graphs::call(&world, "step")).await;
    gate.wait_for(1).await;
    frozen.signal(Signal::STOP);
    let _heir = spawn("worker").await;
    gate.wait_for(2).await;

    frozen.signal(Signal::CONT);
    let ended_by_a_worker = "witnessed WHERE before = 'leased' AND process ^@ 'worker'";
    eventually("the woken worker to report", async || {
        let refused = frozen.log().contains("dropped a result whose lease had ended");
        (refused || database.count(ended_by_a_worker).await > 0).then_some(())
    })
    .await;
    gate.release();
    api.settled(&api.get(&format!("/v1/operations/{}", step.id)).await.expect(200)).await;
    checker::check(&database, &world, &Ledger { graphs: vec![step], ..Ledger::default() }).await
}

#[tokio::test]
async fn with_fencing_a_woken_worker_breaks_no_promise() {
    assert_eq!(wake_a_worker_whose_step_was_taken_over(Database::new().await).await, []);
}

#[tokio::test]
async fn without_fencing_the_checker_catches_the_woken_worker() {
    let database = Database::new().await;
    database.execute(STOP_THE_EPOCH).await;
    let violations = wake_a_worker_whose_step_was_taken_over(database).await;
    assert!(violations.iter().any(|(promise, _)| *promise == Promise::OneOwner), "{violations:?}");
}
