//! Waits for the operation that follows a write, for a resource that has one.

use std::time::{Duration, Instant};

use keelson_client::{Client, Error};
use keelson_model::{Code, operation::Status};
use keelson_tfplugin::messages::Diagnostic;
use serde_json::Value as Json;

use super::Lifecycle;
use crate::diagnostics;

const PATIENCE: Duration = Duration::from_secs(20 * 60);

fn operation_status(reply: &Json) -> Option<Status> {
    reply["operation_status"].as_str()?.parse().ok()
}

impl Lifecycle {
    /// Brings `reply` up to date until its operation has settled, and says why if that did not
    /// succeed. A resource that is gone by then has the status `deleted`.
    pub(super) async fn settle(
        &self,
        client: &Client,
        verb: &str,
        reply: &mut Json,
    ) -> Option<Diagnostic> {
        if let Err(error) = wait(client, reply).await {
            return Some(self.failed(verb, &error));
        }
        let status = operation_status(reply).filter(|status| *status != Status::Succeeded)?;
        Some(self.unfinished(verb, reply, &format!("Its operation is {status}.")))
    }

    /// The error for a change that was accepted and not made, by its blocker or else `otherwise`.
    pub(super) fn unfinished(&self, verb: &str, reply: &Json, otherwise: &str) -> Diagnostic {
        let blocker = &reply["blockers"][0];
        let code = blocker["code"].as_str().unwrap_or("unfinished");
        let why = blocker["message"].as_str().unwrap_or(otherwise);
        let detail = format!("{why}\n\n{}", diagnostics::trace_of(reply));
        diagnostics::error(format!("Cannot {verb} {}: {code}", self.resource.name), detail)
    }
}

async fn wait(client: &Client, reply: &mut Json) -> Result<(), Error> {
    let path = reply["import_path"].as_str().filter(|path| path.starts_with("/v1/"));
    let Some(path) = path.map(String::from) else { return Ok(()) };
    let deadline = Instant::now() + PATIENCE;
    while operation_status(reply).is_some_and(|now| !now.is_settled()) && Instant::now() < deadline
    {
        match client.get(&path).wait(PATIENCE).send::<serde_json::Map<String, Json>>().await {
            // The IDs of the write stay.
            Ok(now) => now.into_iter().for_each(|(name, value)| reply[name] = value),
            Err(error) if error.is(Code::NotFound) => {
                reply["status"] = "deleted".into();
                reply["operation_status"] = Json::Null;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
