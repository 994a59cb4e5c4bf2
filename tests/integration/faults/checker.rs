//! Reads the history of a run that has come to rest, and lists the promises that were broken.

use std::collections::HashMap;

use keelson_model::id::OperationId;
use serde_json::Value;
use sqlx::PgConnection;

use super::world::{Item, STEPS, World};
use crate::harness::{Database, text};

/// A graph for which a caller got a 202.
pub struct Accepted {
    pub id: OperationId,
    pub name: String,
    /// How many operations it has.
    pub size: i64,
}

/// What the callers were told, and asked for.
#[derive(Default)]
pub struct Ledger {
    pub graphs: Vec<Accepted>,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    AcceptedOnce,
    Succeeds,
    RecordedOnce,
    OneOwner,
    DependenciesFirst,
    LocksExclude,
    StateIsTrue,
    ComesToRest,
    ProcessesCarryOn,
}

pub type Violation = (Promise, String);

/// When each operation was let go and when it ended, by the witness.
const SPANS: &str = "
    ANALYZE witnessed, operations;
    CREATE TEMPORARY TABLE spans AS
    SELECT id, parent_id, depends_on, locks, coalesce(lock_scope, account_id) AS scope,
        began.tick AS began, began.commit AS began_in, ended.tick AS ended, ended.commit AS ended_in
    FROM operations
    JOIN (SELECT DISTINCT ON (operation_id) operation_id AS id, tick, commit
          FROM witnessed
          WHERE after IN ('queued', 'leased', 'children', 'sleeping')
          ORDER BY operation_id, tick) AS began USING (id)
    LEFT JOIN (SELECT DISTINCT ON (operation_id) operation_id AS id, tick, commit
               FROM witnessed
               WHERE after = 'succeeded'
               ORDER BY operation_id, tick) AS ended USING (id);
    ANALYZE spans";

/// Each query returns one line for each violation.
const QUERIES: &[(Promise, &str)] = &[
    (
        Promise::Succeeds,
        "SELECT format('%s %s %s is %s: %s', kind, name, id, stage, error_message)
         FROM operations
         WHERE stage <> 'succeeded'",
    ),
    (
        Promise::RecordedOnce,
        "SELECT format('%s has %s results', id, count(tick))
         FROM operations
         LEFT JOIN witnessed ON operation_id = id AND 'succeeded' IN (before, after)
         WHERE stage = 'succeeded'
         GROUP BY id
         HAVING count(tick) <> 1",
    ),
    (
        Promise::RecordedOnce,
        "SELECT format('the feed says %s times that %s succeeded', coalesce(times, 0), id)
         FROM operations
         LEFT JOIN (SELECT event.id, count(*) AS times
                    FROM operation_events,
                    ROWS FROM (unnest(operation_ids), json_array_elements(entries))
                        AS event (id, entry)
                    WHERE entry->>'type' = 'succeeded'
                    GROUP BY event.id) AS feed USING (id)
         WHERE coalesce(times, 0) <> (stage = 'succeeded')::integer",
    ),
    (
        Promise::RecordedOnce,
        "SELECT format('%s echoed %s as %s', id, input, output)
         FROM operations
         WHERE kind = 'echo'
           AND stage = 'succeeded'
           AND output::text IS DISTINCT FROM coalesce(input::text, 'null')",
    ),
    (
        // A lease is ended by the process that took it, or else taken back by a scheduler.
        Promise::OneOwner,
        "SELECT format('%s held %s, and %s made it %s', holder, operation_id, process, after)
         FROM (SELECT *, lag(process) OVER (PARTITION BY operation_id ORDER BY tick) AS holder
               FROM witnessed) AS moves
         WHERE before = 'leased'
           AND (process <> holder OR after = 'leased')
           AND NOT (starts_with(process, 'scheduler') AND after IN ('queued', 'attention'))",
    ),
    (
        Promise::DependenciesFirst,
        "SELECT format('%s began before %s succeeded', later.id, edge.id)
         FROM spans AS later
         CROSS JOIN unnest(later.depends_on) AS edge (id)
         LEFT JOIN spans AS earlier ON earlier.id = edge.id
         WHERE earlier.ended IS NULL
            OR (later.began < earlier.ended AND later.began_in <> earlier.ended_in)",
    ),
    (
        Promise::DependenciesFirst,
        "SELECT format('%s ran outside its parent %s', child.id, parent.id)
         FROM spans AS child
         JOIN spans AS parent ON parent.id = child.parent_id
         WHERE (child.began < parent.began AND child.began_in <> parent.began_in)
            OR (child.ended > parent.ended AND child.ended_in <> parent.ended_in)",
    ),
    (
        Promise::LocksExclude,
        "SELECT format('%s took %s while %s held it', id, name, previous)
         FROM (SELECT id, name, began, began_in, lag(id) OVER line AS previous,
                   lag(ended) OVER line AS freed, lag(ended_in) OVER line AS freed_in
               FROM spans, unnest(locks) AS name
               WINDOW line AS (PARTITION BY scope, name ORDER BY began)) AS turns
         WHERE previous IS NOT NULL
           AND (freed IS NULL OR (began < freed AND began_in <> freed_in))",
    ),
    (
        Promise::StateIsTrue,
        "SELECT format('%s has %s claims and %s resources', logical_name, sum(claim), sum(1 - claim))
         FROM (SELECT logical_name, 1 AS claim FROM claims
               UNION ALL
               SELECT logical_name, 0 FROM resources) AS rows
         GROUP BY logical_name
         HAVING sum(claim) <> 1 OR count(*) <> 2",
    ),
    (
        Promise::ComesToRest,
        "SELECT format('%s is left in queue', operation_id) FROM queue
         UNION ALL
         SELECT format('%s is left in leases', operation_id) FROM leases
         UNION ALL
         SELECT format('%s is left in lock_requests', operation_id) FROM lock_requests",
    ),
];

pub async fn check(database: &Database, world: &World, ledger: &Ledger) -> Vec<Violation> {
    let conn = &mut database.connect().await;
    sqlx::raw_sql(SPANS).execute(&mut *conn).await.unwrap();
    let mut violations = Vec::new();
    for &(promise, query) in QUERIES {
        let lines: Vec<String> = sqlx::query_scalar(query).fetch_all(&mut *conn).await.unwrap();
        violations.extend(lines.into_iter().map(|line| (promise, line)));
    }
    violations.extend(check_acceptance(conn, &ledger.graphs).await);
    violations.extend(check_calls(conn, world).await);
    violations.extend(check_state(conn, world, &ledger.items).await);
    violations
}

/// The stored graphs are exactly those that callers were told of, each of them whole.
async fn check_acceptance(conn: &mut PgConnection, accepted: &[Accepted]) -> Vec<Violation> {
    let stored = sqlx::query_as(
        "SELECT root.id, root.name, count(*)
         FROM operations AS root
         JOIN operations AS member ON member.root_id = root.id
         WHERE root.parent_id IS NULL AND NOT starts_with(root.kind, 'blueprint.')
         GROUP BY root.id",
    );
    let stored: Vec<(OperationId, String, i64)> = stored.fetch_all(conn).await.unwrap();
    let told: Vec<_> =
        accepted.iter().map(|graph| (graph.id, graph.name.clone(), graph.size)).collect();
    differences(Promise::AcceptedOnce, ("accepted", &told), ("stored", &stored))
}

/// Each `http` step had one effect, which is its output, and came after those that it depends on.
async fn check_calls(conn: &mut PgConnection, world: &World) -> Vec<Violation> {
    let steps = sqlx::query_as(
        "SELECT id, name, coalesce(output->'body', 'null'), coalesce(depends_on, '{}')
         FROM operations
         WHERE kind = 'http'",
    );
    let steps: Vec<(OperationId, String, Value, Vec<OperationId>)> =
        steps.fetch_all(conn).await.unwrap();
    let effects = world.keyed.objects(STEPS);
    let outputs: Vec<_> = steps.iter().map(|(_, _, output, _)| output.clone()).collect();
    let mut violations =
        differences(Promise::RecordedOnce, ("an output", &outputs), ("an effect", &effects));

    let arrival: HashMap<_, _> =
        effects.iter().zip(0..).map(|(effect, place)| (text(&effect["name"]), place)).collect();
    let arrival: HashMap<_, u32> =
        steps.iter().filter_map(|(id, name, ..)| Some((id, *arrival.get(&**name)?))).collect();
    for (id, name, _, dependencies) in &steps {
        let latest = dependencies.iter().filter_map(|earlier| arrival.get(earlier)).max();
        if arrival.get(id).is_some_and(|own| Some(own) < latest) {
            let line = format!("{name} reached the server before one of its dependencies");
            violations.push((Promise::DependenciesFirst, line));
        }
    }
    violations
}

/// The definitions, the outside world and state all list the same items.
async fn check_state(conn: &mut PgConnection, world: &World, wanted: &[Item]) -> Vec<Violation> {
    let state = sqlx::query_as(
        "SELECT logical_name, external_id, shown_attributes->'body'->>'size' FROM resources",
    );
    let state: Vec<(String, String, String)> = state.fetch_all(conn).await.unwrap();
    let (mut items, mut records) = (Vec::new(), Vec::new());
    for (item, id) in world.items() {
        records.push((item.name.clone(), id, item.size.to_string()));
        items.push(item);
    }
    let promise = Promise::StateIsTrue;
    let mut violations = differences(promise, ("defined", wanted), ("outside", &items));
    violations.extend(differences(promise, ("in state", &state), ("outside", &records)));
    violations
}

/// What each list has that the other lacks. A second copy counts.
fn differences<T: PartialEq + std::fmt::Debug>(
    promise: Promise,
    (left_name, left): (&str, &[T]),
    (right_name, right): (&str, &[T]),
) -> Vec<Violation> {
    let mut unmatched = Vec::from_iter(right);
    let mut lines = Vec::new();
    for entry in left {
        match unmatched.iter().position(|other| *other == entry) {
            Some(index) => _ = unmatched.remove(index),
            None => lines.push(format!("{entry:?} is {left_name} but not {right_name}")),
        }
    }
    let surplus = |entry| format!("{entry:?} is {right_name} but not {left_name}");
    lines.extend(unmatched.into_iter().map(surplus));
    lines.into_iter().map(|line| (promise, line)).collect()
}
