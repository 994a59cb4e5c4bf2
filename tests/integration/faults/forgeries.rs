//! Shows that each of the checker's other checks can fail, by spoiling a history that passes.

use serde_json::json;

use super::{
    caller::Caller,
    checker::{self, Ledger, Promise},
    graphs, witness,
    world::{FIRST_HOME, Item, World, definition},
};
use crate::{
    engine::{after, echo, group, with},
    harness::{Api, Blueprint, Database},
};

/// Makes an operation seem to have begun before all else, in a commit of its own.
fn early_start(name: &str) -> String {
    format!(
        "INSERT INTO witnessed OVERRIDING SYSTEM VALUE
         SELECT 0, 0, 'worker', id, 'parent', 'queued' FROM operations WHERE name = '{name}'"
    )
}

#[tokio::test]
async fn the_checker_notices_each_way_of_spoiling_a_history() {
    let database = Database::new().await;
    witness::install(&database).await;
    let server = witness::spawn(&database, "serve", &[]).await;
    let api = Api::new(&server.url, database.token("tester", Some("default"), &["*"]).await);
    let (world, caller) = (World::start(&api).await, Caller::new(&api));

    let locked = |name| with(echo(name), json!({"locks": ["door"]}));
    let children = [echo("first"), after(echo("second"), &["first"]), locked("a"), locked("b")];
    let graph = with(group(children), json!({"name": "graph"}));
    let accepted = graphs::submit(&caller, &graph).await;
    caller.ended(&caller.get(&format!("/v1/operations/{}", accepted.id)).await).await;
    let items = [Item { name: "item".into(), idempotent: false, collection: FIRST_HOME, size: 1 }];
    Blueprint::new(&api, "one", definition(&items)).await.converge().await;
    drop(server);
    let ledger = Ledger { graphs: vec![accepted], items: items.into() };

    let second_result = "INSERT INTO witnessed (process, operation_id, before, after)
                         SELECT 'worker', id, 'succeeded', 'succeeded' FROM operations LIMIT 1";
    let stray_lock = "INSERT INTO lock_requests (scope, name, ticket, operation_id, root_id)
                      SELECT id, 'door', 1, id, id FROM operations";
    let forgeries = [
        (early_start("second"), Promise::DependenciesFirst, "began before"),
        (early_start("first"), Promise::DependenciesFirst, "outside its parent"),
        (early_start("a") + ";" + &early_start("b"), Promise::LocksExclude, "took door"),
        (second_result.into(), Promise::RecordedOnce, "has 2 results"),
        ("DELETE FROM operation_events".into(), Promise::RecordedOnce, "the feed says 0"),
        ("UPDATE operations SET output = '7'".into(), Promise::RecordedOnce, "echoed"),
        ("DELETE FROM operations WHERE name = 'a'".into(), Promise::AcceptedOnce, "not stored"),
        ("DELETE FROM resources".into(), Promise::StateIsTrue, "outside but not in state"),
        (stray_lock.into(), Promise::ComesToRest, "left in lock_requests"),
    ];
    let mut known = checker::check(&database, &world, &ledger).await;
    assert_eq!(known, []);
    for (forgery, promise, words) in forgeries {
        database.execute(&forgery).await;
        let found = checker::check(&database, &world, &ledger).await;
        let mut new = found.iter().filter(|violation| !known.contains(violation));
        let noticed = new.any(|(broken, line)| *broken == promise && line.contains(words));
        assert!(noticed, "{forgery}: {found:?}");
        known = found;
    }
}
