//! Reads the history of a run that has come to rest, and lists the promises that were broken.

use std::collections::HashMap;

use keelson_model::id::OperationId;
use serde_json::Value;
use sqlx::PgConnection;

use super::{
    crew::{CONCURRENCY, QUEUE},
    world::{Item, STEPS, World},
};
use crate::harness::{Database, text};

/// A graph for which a caller got a 202.
pub struct Accepted {
    pub id: OperationId,
    pub name: String,
    /// How many operations it has.
    pub size: i64,
}

/// A report on a task, for which its worker got a 200.
#[derive(Clone)]
pub struct Report {
    pub task: OperationId,
    /// Which claim of the task its lease token came from, from 1.
    pub claim: i64,
    pub action: &'static str,
    pub output: Value,
}

/// A decision for which a person got a 200.
#[derive(Debug, PartialEq)]
pub struct Decision {
    pub approval: OperationId,
    pub comment: String,
}

/// What the callers were told, and asked for.
#[derive(Default)]
pub struct Ledger {
    pub graphs: Vec<Accepted>,
    /// The operations of workflow runs.
    pub runs: Vec<OperationId>,
    pub items: Vec<Item>,
    pub reports: Vec<Report>,
    pub decisions: Vec<Decision>,
    /// What callers saw for themselves.
    pub seen: Vec<Violation>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    AcceptedOnce,
    Succeeds,
    RecordedOnce,
    DecidedOnce,
    OneOwner,
    DependenciesFirst,
    LocksExclude,
    LimitHolds,
    StateIsTrue,
    LanesAreWhole,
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
          WHERE after IN ('queued', 'leased', 'children', 'sleeping', 'approval')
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
        // A lease is ended by the process that took it, or else taken back by a scheduler. A
        // task's belongs to no process, and `check_tasks` follows its token instead.
        Promise::OneOwner,
        "SELECT format('%s held %s, and %s made it %s', holder, operation_id, process, after)
         FROM (SELECT *, lag(process) OVER (PARTITION BY operation_id ORDER BY tick) AS holder
               FROM witnessed) AS moves
         WHERE before = 'leased'
           AND operation_id NOT IN (SELECT id FROM operations WHERE kind = 'task')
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
         FROM (SELECT logical_name, 1 AS claim FROM claims WHERE connection_id IS NOT NULL
               UNION ALL
               SELECT logical_name, 0 FROM resources WHERE kind = 'http.resource') AS rows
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
    violations.extend(check_tasks(conn, &ledger.reports).await);
    violations.extend(check_decisions(conn, &ledger.decisions).await);
    violations.extend(check_limit(conn).await);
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
         WHERE root.parent_id IS NULL AND root.kind !~ '^(blueprint|workflow)[.]'
             AND root.labels ->> 'schedule_id' IS NULL
         GROUP BY root.id",
    );
    let stored: Vec<(OperationId, String, i64)> = stored.fetch_all(conn).await.unwrap();
    let told: Vec<_> =
        accepted.iter().map(|graph| (graph.id, graph.name.clone(), graph.size)).collect();
    differences(Promise::AcceptedOnce, ("accepted", &told), ("stored", &stored))
}

/// Each accepted report ended the very lease that it named, no other lease ended but by being taken
/// back, and each task's result is that of its one accepted completion.
async fn check_tasks(conn: &mut PgConnection, reports: &[Report]) -> Vec<Violation> {
    // Claims are counted here, since the engine's epoch is what is being checked.
    let endings = sqlx::query_as(
        "SELECT operation_id, claim,
             CASE after WHEN 'succeeded' THEN 'complete' WHEN 'backoff' THEN 'fail' ELSE after END
         FROM (SELECT operation_id, before, after,
                   count(*) FILTER (WHERE after = 'leased')
                       OVER (PARTITION BY operation_id ORDER BY tick) AS claim
               FROM witnessed
               JOIN operations ON id = operation_id AND kind = 'task') AS moves
         WHERE before = 'leased' AND after NOT IN ('queued', 'attention')",
    );
    let endings: Vec<(OperationId, i64, String)> = endings.fetch_all(&mut *conn).await.unwrap();
    let accepted: Vec<_> =
        reports.iter().map(|report| (report.task, report.claim, report.action.into())).collect();
    let mut violations =
        differences(Promise::OneOwner, ("accepted", &accepted), ("the end of a lease", &endings));

    let results = sqlx::query_as(
        "SELECT id, coalesce(output, 'null')
         FROM operations
         WHERE kind = 'task' AND stage = 'succeeded'",
    );
    let results: Vec<(OperationId, Value)> = results.fetch_all(conn).await.unwrap();
    let completions = reports.iter().filter(|report| report.action == "complete");
    let completions: Vec<_> =
        completions.map(|report| (report.task, report.output.clone())).collect();
    let promise = Promise::RecordedOnce;
    violations.extend(differences(promise, ("accepted", &completions), ("a result", &results)));
    violations
}

/// The decisions that were accepted are exactly those that stand, so one for each approval.
async fn check_decisions(conn: &mut PgConnection, accepted: &[Decision]) -> Vec<Violation> {
    let standing = sqlx::query_as(
        "SELECT id, coalesce(output->>'comment', '')
         FROM operations
         WHERE kind = 'approval' AND finished_at IS NOT NULL",
    );
    let standing: Vec<(OperationId, String)> = standing.fetch_all(conn).await.unwrap();
    let standing: Vec<_> =
        standing.into_iter().map(|(approval, comment)| Decision { approval, comment }).collect();
    differences(Promise::DecidedOnce, ("accepted", accepted), ("standing", &standing))
}

/// Each start on the limited queue, with how many were then running, itself included.
///
/// A claim can only have been given a place whose release had committed, and so has an earlier tick.
pub async fn limited_starts(conn: &mut PgConnection) -> Vec<(OperationId, i64)> {
    let starts = sqlx::query_as(
        "SELECT id, running
         FROM (SELECT id, after,
                   count(*) FILTER (WHERE after = 'leased') OVER history
                       - count(*) FILTER (WHERE before = 'leased') OVER history AS running
               FROM witnessed
               JOIN operations ON id = operation_id AND queue = $1
               WINDOW history AS (ORDER BY tick)) AS moves
         WHERE after = 'leased'",
    );
    starts.bind(QUEUE).fetch_all(conn).await.unwrap()
}

async fn check_limit(conn: &mut PgConnection) -> Vec<Violation> {
    let mut starts = limited_starts(conn).await;
    starts.retain(|(_, running)| *running > CONCURRENCY);
    let line = |(id, running)| format!("{id} made {running} at once, over {CONCURRENCY}");
    starts.into_iter().map(|start| (Promise::LimitHolds, line(start))).collect()
}

/// Each `http` step had one effect, which is its output, and came after those that it depends on.
async fn check_calls(conn: &mut PgConnection, world: &World) -> Vec<Violation> {
    let steps = sqlx::query_as(
        "SELECT id, name, coalesce(output->'body', 'null'), coalesce(depends_on, '{}')
         FROM operations
         WHERE kind = 'http' AND root_id NOT IN (SELECT id FROM workflow_runs)",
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
        "SELECT logical_name, external_id, shown_attributes->'body'->>'size'
         FROM resources
         WHERE kind = 'http.resource'",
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
