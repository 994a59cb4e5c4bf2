//! Shows that each of the checker's other checks can fail, by spoiling a history that passes.

use serde_json::json;

use self::Forgery::{Stored, Told};
use super::{
    caller::Caller,
    checker::{self, Decision, Ledger, Promise, Report},
    crew::{CONCURRENCY, Crew},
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

/// Makes it seem that the task `summons` was claimed so many `times` more, before all else.
fn early_claims(times: i64) -> String {
    format!(
        "INSERT INTO witnessed OVERRIDING SYSTEM VALUE
         SELECT -n, 0, 'api', id, 'queued', 'leased'
         FROM operations, generate_series(1, {times}) AS n
         WHERE name = 'summons'"
    )
}

/// Makes it seem that the API accepted one more report on a task, under its first lease.
fn accept_report(ledger: &mut Ledger, action: &'static str) {
    let completed = ledger.reports.iter().find(|report| report.action == "complete").unwrap();
    ledger.reports.push(Report { claim: 1, action, output: json!("forged"), ..completed.clone() });
}

fn accept_decision(ledger: &mut Ledger) {
    let approval = ledger.decisions[0].approval;
    ledger.decisions.push(Decision { approval, comment: "forged".into() });
}

/// A change to what the database holds, or to what the callers were told.
enum Forgery {
    Stored(String),
    Told(fn(&mut Ledger)),
}

#[tokio::test]
async fn the_checker_notices_each_way_of_spoiling_a_history() {
    let database = Database::new().await;
    witness::install(&database).await;
    let server = witness::spawn(&database, "serve", &[]).await;
    let api = Api::new(&server.url, database.token("tester", Some("default"), &["*"]).await);
    let (world, caller) = (World::start(&api).await, Caller::new(&api));

    let locked = |name| with(echo(name), json!({"locks": ["door"]}));
    let mut children =
        vec![echo("first"), after(echo("second"), &["first"]), locked("a"), locked("b")];
    children.extend(["fail", "silent", "twice"].map(|manner| graphs::task(manner, manner)));
    children.push(graphs::gate("prompt"));
    let graph = with(group(children), json!({"name": "graph"}));
    let crew = Crew::hire(&caller).await;
    let accepted = graphs::submit(&caller, &graph).await;
    crew.during(caller.ended(&caller.get(&format!("/v1/operations/{}", accepted.id)).await)).await;
    let items = [Item { name: "item".into(), idempotent: false, collection: FIRST_HOME, size: 1 }];
    Blueprint::new(&api, "one", definition(&items)).await.converge().await;
    drop(server);
    let (reports, decisions) = (crew.reports.take(), crew.decisions.take());
    let mut ledger = Ledger {
        seen: Vec::new(),
        graphs: vec![accepted],
        items: items.into(),
        reports,
        decisions,
        runs: Vec::new(),
    };

    let second_result = "INSERT INTO witnessed (process, operation_id, before, after)
                         SELECT 'worker', id, 'succeeded', 'succeeded' FROM operations LIMIT 1";
    let stray_lock = "INSERT INTO lock_requests (scope, name, ticket, operation_id, root_id)
                      SELECT id, 'door', 1, id, id FROM operations";
    let overwrite =
        |kind| Stored(format!("UPDATE operations SET output = '7' WHERE kind = '{kind}'"));
    let sql = |sql: &str| Stored(sql.into());
    let forgeries = [
        (Stored(early_start("second")), Promise::DependenciesFirst, "began before"),
        (Stored(early_start("first")), Promise::DependenciesFirst, "outside its parent"),
        (Stored(early_start("a") + ";" + &early_start("b")), Promise::LocksExclude, "took door"),
        (sql(second_result), Promise::RecordedOnce, "has 2 results"),
        (sql("DELETE FROM operation_events"), Promise::RecordedOnce, "the feed says 0"),
        (overwrite("echo"), Promise::RecordedOnce, "echoed"),
        (Told(|told| accept_report(told, "complete")), Promise::RecordedOnce, "not a result"),
        (overwrite("task"), Promise::RecordedOnce, "a result but not accepted"),
        (Told(|told| accept_report(told, "heartbeat")), Promise::OneOwner, "heartbeat"),
        (Stored(early_claims(1)), Promise::OneOwner, "the end of a lease but not accepted"),
        (Stored(early_claims(CONCURRENCY)), Promise::LimitHolds, "at once"),
        (Told(accept_decision), Promise::DecidedOnce, "accepted but not standing"),
        (overwrite("approval"), Promise::DecidedOnce, "standing but not accepted"),
        (sql("DELETE FROM operations WHERE name = 'a'"), Promise::AcceptedOnce, "not stored"),
        (sql("DELETE FROM resources"), Promise::StateIsTrue, "outside but not in state"),
        (sql(stray_lock), Promise::ComesToRest, "left in lock_requests"),
    ];
    let mut known = checker::check(&database, &world, &ledger).await;
    assert_eq!(known, []);
    for (forgery, promise, words) in forgeries {
        match forgery {
            Stored(sql) => database.execute(&sql).await,
            Told(forge) => forge(&mut ledger),
        }
        let found = checker::check(&database, &world, &ledger).await;
        let mut new = found.iter().filter(|violation| !known.contains(violation));
        let noticed = new.any(|(broken, line)| *broken == promise && line.contains(words));
        assert!(noticed, "no new {promise:?} says `{words}`: {found:?}");
        known = found;
    }
}
