//! Reads an operation that has ended as the result of a task, in the shape that AWS gives it.

use keelson_asl::{
    Failure, Task,
    failure::{DATA_LIMIT_EXCEEDED, TASK_FAILED, TIMEOUT},
};
use keelson_blueprints::driven;
use keelson_model::{
    Timestamp, export,
    operation::{Operation, Status},
    plan::PlanStatus,
};
use keelson_store::Result;
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::integration::Integration;
use crate::{host::Answer, runs::Found, thread::same};

type Ending = Result<Value, Failure>;

/// The failure of an operation that did not succeed.
pub(super) fn failure(operation: &Operation) -> Failure {
    let (code, cause) =
        operation.error.as_ref().map_or(("", ""), |error| (&error.code, &error.message));
    let name = match (operation.kind.as_str(), code) {
        _ if operation.status == Status::Cancelled => TASK_FAILED,
        (_, "task_failed") => TASK_FAILED,
        // A caller's worker names its own errors.
        ("task", name) => name,
        (_, "timeout") => TIMEOUT,
        (_, "output_too_large") => DATA_LIMIT_EXCEEDED,
        (_, "forbidden") => "States.Permissions",
        ("http", _) => "States.Http.Socket",
        _ => TASK_FAILED,
    };
    Failure::new(name, cause)
}

pub(super) async fn result(
    conn: &mut PgConnection,
    integration: Integration,
    task: &Task,
    operation: Operation,
) -> Result<Ending> {
    let account = operation.record.account_id;
    if integration == Integration::ChildRun {
        return child_run(conn, task, operation).await;
    }
    if operation.status != Status::Succeeded {
        let mut failure = failure(&operation);
        if matches!(integration, Integration::Function | Integration::Invoke)
            && failure.is("States.Http.Socket")
        {
            failure.error = Some("Lambda.ServiceException".into());
        }
        return Ok(Err(failure));
    }
    let given = |field: &str| operation.input[field].clone();
    Ok(match integration {
        Integration::Http => http(operation.output),
        Integration::Function | Integration::Invoke | Integration::Mapped => {
            let result = if operation.kind == "http" {
                function(operation.output)
            } else {
                Ok(operation.output)
            };
            result
                .map(|payload| returned(integration, Answer { payload, version: "$LATEST".into() }))
        }
        Integration::Plan => {
            let plan =
                driven::find_plan(conn, account, serde_json::from_value(given("plan_id"))?).await?;
            match plan.blockers.first().filter(|_| plan.status == PlanStatus::Blocked) {
                Some(blocker) => Err(Failure::new("Keelson.PlanBlocked", &blocker.message)),
                None => Ok(json!({
                    "PlanId": plan.id,
                    "HasChanges": !plan.changes.is_empty() || !plan.output_changes.is_empty(),
                    "Summary": plan.summary,
                    "Changes": plan.changes.iter().take(LISTED_CHANGES).map(|change| {
                        format!("{} {} ({})", change.action, change.logical_name, change.kind)
                    }).collect::<Vec<_>>(),
                })),
            }
        }
        Integration::Apply => {
            let state =
                driven::state(conn, account, serde_json::from_value(given("blueprint_id"))?)
                    .await?;
            Ok(json!({"OperationId": operation.id, "Outputs": state.outputs}))
        }
        Integration::Export => {
            let id = serde_json::from_value(given("export_id"))?;
            let made = keelson_exports::read::find(conn, &account.into(), id).await?;
            let download = export::download_path(id);
            Ok(
                json!({"ExportId": id, "RowCount": made.row_count, "Sha256": made.sha256, "Download": download}),
            )
        }
        _ => Ok(operation.output),
    })
}

/// The result of a task whose function has returned.
pub(super) fn returned(integration: Integration, Answer { payload, version }: Answer) -> Value {
    match integration {
        Integration::Invoke => {
            json!({"ExecutedVersion": version, "Payload": payload, "StatusCode": 200})
        }
        _ => payload,
    }
}

/// The most changes that the result of a plan names.
const LISTED_CHANGES: usize = 500;

fn cause(body: &Value) -> String {
    body.as_str().map_or_else(|| body.to_string(), Into::into)
}

fn http(mut answer: Value) -> Ending {
    let status = answer["status"].as_u64().unwrap_or_default();
    if status >= 400 {
        return Err(Failure::new(
            format!("States.Http.StatusCode.{status}"),
            cause(&answer["body"]),
        ));
    }
    let headers = answer["headers"].as_object().into_iter().flatten();
    let headers: Value = headers.map(|(name, value)| (name.clone(), json!([value]))).collect();
    Ok(json!({"Headers": headers, "ResponseBody": answer["body"].take(), "StatusCode": status}))
}

/// An endpoint fails as a function does: with `errorType` in its body, and an error status or
/// the header `X-Amz-Function-Error`.
fn function(mut answer: Value) -> Ending {
    let (status, body) = (answer["status"].as_u64().unwrap_or_default(), answer["body"].take());
    if status < 400 && answer["headers"].get("x-amz-function-error").is_none() {
        return Ok(if body == "" { Value::Null } else { body });
    }
    let name = body["errorType"].as_str().unwrap_or(match status {
        429 => "Lambda.TooManyRequestsException",
        500.. => "Lambda.ServiceException",
        _ => "Lambda.Unknown",
    });
    Err(Failure::new(name, cause(&body)))
}

async fn child_run(conn: &mut PgConnection, task: &Task, operation: Operation) -> Result<Ending> {
    let run =
        Found::find(conn, &operation.record.account_id.into(), same(operation.id)).await?.shown;
    // `.sync:2` gives payloads as JSON, and `.sync` as text.
    let payload = |value: Value| {
        if task.resource.0.ends_with(":2") { value } else { json!(value.to_string()) }
    };
    let millis = |time: Timestamp| time.0.as_millisecond();
    let mut described = json!({
        "ExecutionArn": run.arn,
        "RunId": run.id,
        "Name": run.name,
        "StateMachineArn": task.parameters["StateMachineArn"],
        "Status": match run.status {
            Status::Succeeded => "SUCCEEDED",
            Status::Cancelled => "ABORTED",
            _ if run.timed_out => "TIMED_OUT",
            _ => "FAILED",
        },
        "StartDate": millis(run.record.created_at),
        "StopDate": run.finished_at.map(millis),
    });
    let Some(error) = run.error else {
        (described["Input"], described["Output"]) = (payload(run.input), payload(run.output));
        return Ok(Ok(described));
    };
    (described["Error"], described["Cause"]) = (json!(error.code), json!(error.message));
    Ok(Err(Failure::new(TASK_FAILED, described.to_string())))
}
