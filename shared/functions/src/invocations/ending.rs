//! Turns how a run ended into its operation's result.

use keelson_engine::{Failure, Output};
use keelson_model::{
    function::{FunctionVersion, Thrown},
    json::{self, JsonError},
};
use keelson_sandbox::Failure as Ended;
use serde_json::value::RawValue;

/// The error of a run that could not be started.
pub(crate) const UNAVAILABLE: &str = "sandbox_unavailable";
const THREW: &str = "function_error";

/// The result, and what was thrown if the code is to blame. Names that are not the code's own are
/// the ones that Lambda has.
pub(super) fn conclude(
    result: Result<String, Ended>,
    version: &FunctionVersion,
) -> (Result<Output, Failure>, Option<Thrown>) {
    let named =
        |name: &str, message: String| Thrown { name: name.into(), message, trace: Vec::new() };
    let (code, thrown) = match result.map(output) {
        Ok(Ok(output)) => return (Ok(output), None),
        Ok(Err(why)) => {
            (THREW, named("Runtime.MarshalError", format!("its result cannot be stored: {why}")))
        }
        Err(Ended::Threw(keelson_sandbox::Thrown { name, message, trace })) => {
            (THREW, Thrown { name, message, trace })
        }
        Err(Ended::Syntax { message, .. }) => {
            (THREW, named("Runtime.UserCodeSyntaxError", message))
        }
        Err(Ended::TimedOut) => {
            let seconds = version.timeout_seconds;
            let message = format!("it was stopped after its `timeout_seconds`, {seconds}");
            ("function_timeout", named("Sandbox.Timedout", message))
        }
        Err(Ended::OutOfMemory) => {
            let message = format!("it needed more than its `memory_mb`, {}", version.memory_mb);
            ("function_out_of_memory", named("Runtime.OutOfMemory", message))
        }
        Err(Ended::OutputTooLarge) => {
            let message = "its result is over the limit of 1 MiB".into();
            ("output_too_large", named("Function.ResponseSizeTooLarge", message))
        }
        Err(Ended::Crashed(how)) => (
            "function_crashed",
            named("Runtime.ExitError", format!("its process ended with {how}")),
        ),
        Err(Ended::Unavailable(error)) => {
            tracing::error!(%error, "no process could be started to run a function");
            let message = "the worker could not start a process; its log says why";
            return (Err(Failure::retryable(UNAVAILABLE, message, None)), None);
        }
    };
    let message = format!("{}: {}", thrown.name, thrown.message);
    (Err(Failure::retryable(code, message, None)), Some(thrown))
}

/// The code chose this text, so it is held to the rules for a request's body.
fn output(text: String) -> Result<Output, String> {
    json::parse(text.as_bytes())
        .map_err(|(JsonError::Syntax(fault) | JsonError::Refused(fault))| fault.message)?;
    RawValue::from_string(text).map_err(|error| error.to_string())
}
