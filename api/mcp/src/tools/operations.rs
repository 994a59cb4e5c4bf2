//! `submit_operation` and `steer`.

use keelson_client::Request;
use keelson_model::{operation, review::Gated, submission::Submission, workflow_run};
use serde::Deserialize;
use utoipa::ToSchema;

use super::inspect::{self, parse};
use crate::{
    call::{Call, written},
    failure::Outcome,
    tool::{Effect, Tool},
    views::{self, Window},
};

/// Sends a write that starts or steers an operation, and waits for that; or has it held for review.
pub(super) async fn started_or_held(call: &Call, request: Request<'_>) -> Outcome {
    let reply = request.wait(call.wait()).send_gated().await?;
    let view = match &reply.result {
        Gated::Held(packet) => views::reviews::packet(packet),
        Gated::Started(started) => {
            inspect::operation(&call.client, started, Window::default()).await?
        }
    };
    Ok(written(&reply, view))
}

impl Tool for Submission {
    const NAME: &str = "submit_operation";
    const TITLE: &str = "Submit an operation";
    const DESCRIPTION: &str = "Runs one durable step with retries, or a `group` whose `children` \
        have these same fields. The `input` of `http` is {url, method?, headers?, body?}, with a \
        credential as {\"secret\": NAME} in `headers`; of `sleep`, {seconds}; of `approval`, \
        {message?}; of `echo`, and of a `task` for the worker on `queue`, anything. Returns the \
        operation or, where review is required, a review packet.";
    const EFFECT: Effect = Effect::Acts;

    async fn run(self, call: Call) -> Outcome {
        let request = call.client.post("/v1/operations").json(&self);
        started_or_held(&call, call.write("submit", request)).await
    }
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Cancel,
    Retry,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Steer {
    /// An operation (op_…) or a workflow run (run_…).
    id: String,
    /// What to do with it.
    action: Action,
}

impl Tool for Steer {
    const NAME: &str = "steer";
    const TITLE: &str = "Cancel or retry";
    const DESCRIPTION: &str = "Cancels an operation, an apply or a workflow run, which undoes \
        nothing that it has done; or retries one that failed or was cancelled, from where it \
        stopped. A prepare-only token can only cancel, and only its own work.";
    const EFFECT: Effect = Effect::Acts;

    async fn run(self, call: Call) -> Outcome {
        let is_run = self.id.starts_with("run_");
        let verb = match self.action {
            Action::Cancel => "cancel",
            Action::Retry if is_run => "redrive",
            Action::Retry => "retry",
        };
        let post = |path: String| call.write(verb, call.client.post(format!("{path}/{verb}")));
        if !is_run {
            return started_or_held(&call, post(operation::path(parse(&self.id)?))).await;
        }
        let request = post(workflow_run::path(parse(&self.id)?));
        let reply = request.wait(call.wait()).send_audited().await?;
        Ok(written(&reply, views::work::run(&reply.result, Window::default())))
    }
}
