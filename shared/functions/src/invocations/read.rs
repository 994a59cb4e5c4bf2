//! Reads invocations on behalf of a caller.

use std::time::Duration;

use keelson_access::Request;
use keelson_engine::read::Finder;
use keelson_model::{
    Code, Problem, Timestamp,
    function::{Invocation, LogLine, Thrown, invocation_path, no_event},
    id::{FunctionId, OperationId},
    operation::{OperationError, Status},
    page::Page,
    record::Record,
    scope::Right,
};
use keelson_store::{Db, JsonText, Result, paging::Paging};
use serde_json::Value;
use sqlx::PgConnection;

use crate::definitions;

/// Selects the [`Row`]s of the function `$1`, with `$payloads` for their large columns.
macro_rules! select_invocations {
    ($payloads:literal, $rest:literal) => {
        concat!(
            "SELECT invocation.id, function_id, version, duration_ms, thrown, account_id, status,
                 attempt, error_code, error_message, revision, created_at, updated_at, finished_at, ",
            $payloads,
            " FROM function_invocations AS invocation,
                  LATERAL (SELECT * FROM operations WHERE id = invocation.id OFFSET 0) AS operation
             WHERE function_id = $1 AND ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Row {
    id: OperationId,
    function_id: FunctionId,
    version: Option<i32>,
    duration_ms: Option<i32>,
    thrown: Option<JsonText<Thrown>>,
    status: Status,
    attempt: i32,
    error_code: Option<String>,
    error_message: Option<String>,
    finished_at: Option<Timestamp>,
    output: Option<JsonText<Value>>,
    logs: Option<JsonText<Vec<LogLine>>>,
    #[sqlx(flatten)]
    record: Record,
}

impl From<Row> for Invocation {
    fn from(row: Row) -> Self {
        let error = row.error_code.zip(row.error_message);
        Self {
            id: row.id,
            function_id: row.function_id,
            version: row.version,
            status: row.status,
            attempt: row.attempt,
            event: Value::Null,
            output: row.output.map(|json| json.0).unwrap_or_default(),
            error: error.map(|(code, message)| OperationError { code, message }),
            thrown: row.thrown.map(|json| json.0),
            logs: row.logs.map(|json| json.0).unwrap_or_default(),
            duration_ms: row.duration_ms,
            blockers: Vec::new(),
            next_allowed_actions: Vec::new(),
            finished_at: row.finished_at,
            record: row.record.at(invocation_path(row.function_id, row.id)),
        }
    }
}

pub(super) async fn find(
    conn: &mut PgConnection,
    function: FunctionId,
    id: OperationId,
) -> Result<Invocation> {
    let query = sqlx::query_as(select_invocations!("output, logs", "invocation.id = $2"));
    let row: Option<Row> = query.bind(function).bind(id).fetch_optional(&mut *conn).await?;
    let missing = || Problem::new(Code::NotFound, format!("{function} has no invocation {id}"));
    let row = row.ok_or_else(missing)?;
    let mut operation = keelson_engine::read::find(conn, &row.record.account_id.into(), id).await?;
    Ok(Invocation {
        event: operation.input.get_mut("event").map_or_else(no_event, Value::take),
        blockers: operation.blockers,
        next_allowed_actions: operation.next_allowed_actions,
        ..row.into()
    })
}

/// One invocation, with its log.
pub async fn get(
    db: &Db,
    request: &Request,
    (function, id): (FunctionId, OperationId),
) -> Result<Invocation> {
    let mut conn = db.read().await?;
    definitions::Row::authorized(&mut conn, request, (function, Right::FunctionsRead)).await?;
    find(&mut conn, function, id).await
}

/// `invocation` once it has ended, or as it is when `longest` has passed or `give_up` completes.
pub async fn settled(
    db: &Db,
    finder: &Finder,
    invocation: Invocation,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Result<Invocation> {
    if longest.is_zero() || invocation.status.is_settled() {
        return Ok(invocation);
    }
    let later = async {
        let operation = finder.find(invocation.record.account_id, invocation.id).await?;
        keelson_operations::read::settled(db, finder, operation, longest, give_up).await?;
        find(&mut *db.read().await?, invocation.function_id, invocation.id).await
    };
    match later.await {
        // It was accepted, and an outage since then must not read as a refusal.
        Err(error) if error.is_outage() => Ok(invocation),
        later => later,
    }
}

/// A function's invocations, newest first, perhaps only those with one status.
pub async fn list(
    db: &Db,
    request: &Request,
    (function, status): (FunctionId, Option<Status>),
    paging: &Paging,
) -> Result<Page<Invocation>> {
    let mut conn = db.read().await?;
    definitions::Row::authorized(&mut conn, request, (function, Right::FunctionsRead)).await?;
    let rows = sqlx::query_as(select_invocations!(
        "NULL::json AS output, NULL::json AS logs",
        "invocation.id < $2 AND ($3::text IS NULL OR status = $3)
         ORDER BY invocation.id DESC
         LIMIT $4"
    ))
    .bind(function)
    .bind(paging.before::<OperationId>()?)
    .bind(status)
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(Into::into))
}
