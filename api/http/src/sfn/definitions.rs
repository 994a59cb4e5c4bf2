//! Checks a definition, or tries one state, without storing a state machine.

use keelson_model::{Code, Fault, operation::Status, workflow_run::StateTrial};
use keelson_store::Error;
use keelson_workflows::{definitions, runs::TryState};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    Answer, Exception, Signed, executions,
    wire::{self, MachineType, present},
};

const MOST_DIAGNOSTICS: usize = 100;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Validate {
    definition: String,
    #[serde(default, rename = "type")]
    machine_type: MachineType,
    #[schema(maximum = 100)]
    max_results: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TestState {
    definition: String,
    input: Option<String>,
    variables: Option<String>,
    #[expect(dead_code, reason = "the state runs as the key's token")]
    role_arn: Option<String>,
}

fn diagnostic(fault: &Fault) -> Value {
    let location = fault.pointer.strip_prefix("/definition").filter(|rest| !rest.is_empty());
    let message = if fault.line.is_some() { fault.to_string() } else { fault.message.clone() };
    present(json!({
        "severity": "ERROR",
        "code": "SCHEMA_VALIDATION_FAILED",
        "message": message,
        "location": location,
    }))
}

/// `ValidateStateMachineDefinition`.
pub async fn validate(call: &Signed, given: Validate) -> Answer {
    let (definition, rules) = (given.definition.into(), given.machine_type.into());
    let checked =
        definitions::validate(call.db(), &call.request, definition, rules, call.api.host).await;
    let faults = match call.audited("workflows", checked).await {
        Ok(()) => Vec::new(),
        Err(Error::Refused(problem)) if problem.is(Code::ValidationFailed) => problem.errors,
        Err(error) => return Err(error.into()),
    };
    let most = given.max_results.filter(|most| *most > 0).unwrap_or(MOST_DIAGNOSTICS);
    Ok(json!({
        "result": if faults.is_empty() { "OK" } else { "FAIL" },
        "diagnostics": faults.iter().take(most).map(diagnostic).collect::<Vec<_>>(),
        "truncated": faults.len() > most,
    }))
}

/// `TestState`.
pub async fn test_state(call: &Signed, given: TestState) -> Answer {
    let input = wire::payload(given.input, "InvalidExecutionInput").await?;
    let Value::Object(variables) = wire::payload(given.variables, "ValidationException").await?
    else {
        return Err(Exception::invalid("`variables` must hold a JSON object"));
    };
    let trial = StateTrial { definition: given.definition.into(), input, variables };
    let run = call.write(TryState(trial, call.api.backlog.clone(), call.api.host)).await?;
    let run = executions::ended(call, run).await?;
    if run.status != Status::Succeeded {
        let error = run.error.unwrap_or_default();
        return Ok(present(
            json!({"status": "FAILED", "error": error.code, "cause": error.message}),
        ));
    }
    let report = run.output;
    let outcome = report["outcome"].as_str().unwrap_or_default();
    Ok(present(json!({
        "status": outcome.to_ascii_uppercase(),
        "nextState": report["next"],
        "output": (outcome != "retriable").then(|| report["output"].to_string()),
        "error": report["error"],
        "cause": report["cause"],
    })))
}
