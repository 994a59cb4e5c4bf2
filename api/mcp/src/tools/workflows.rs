//! `run_workflow`.

use keelson_model::{
    workflow::{self, NewWorkflow, Workflow, WorkflowUpdate},
    workflow_run::NewRun,
};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{
    call::{Call, would, written},
    failure::{Failure, Outcome},
    tool::{Effect, Tool},
    views::{self, Window},
};

/// The workflow `name` with `definition` as its latest, or `None` if a dry run would have stored that.
pub(super) async fn store(
    call: &Call,
    name: &str,
    definition: Option<String>,
) -> Outcome<Option<Workflow>> {
    let client = &call.client;
    let request = match (client.find_workflow(name).await?, definition.map(Value::from)) {
        (None, None) => return Err(Failure::missing("workflow", name, "Give its `definition`.")),
        (Some(found), None) => return Ok(Some(found)),
        (None, Some(definition)) => {
            let new = NewWorkflow { name: name.into(), definition, ..NewWorkflow::default() };
            client.post("/v1/workflows").json(&new)
        }
        (Some(found), Some(definition)) => {
            // A list leaves the definition out.
            let found: Workflow = client.get(workflow::path(found.id)).send().await?;
            if found.definition == definition {
                return Ok(Some(found));
            }
            let update = WorkflowUpdate { definition, ..WorkflowUpdate::default() };
            client.put(workflow::path(found.id)).json(&update)
        }
    };
    let stored = call.write("store", request).send().await?;
    Ok(Some(stored).filter(|_| !call.is_dry_run()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunWorkflow {
    /// The workflow's name.
    name: String,
    /// Its text in YAML or JSON, to store first. Leave it out to run what is stored. A
    /// prepare-only token cannot change a stored workflow, so it needs a new name for new text.
    definition: Option<String>,
    /// The run's input.
    #[serde(default)]
    #[schema(value_type = Object)]
    input: Map<String, Value>,
}

impl Tool for RunWorkflow {
    const NAME: &str = "run_workflow";
    const TITLE: &str = "Run a workflow";
    const DESCRIPTION: &str = "Starts a durable run of a workflow in Amazon States Language, and \
        returns its status and output. A Task's `Resource` can be `arn:aws:states:::http:invoke`, \
        an activity's ARN, `keelson:blueprint:plan` (Blueprint, Variables), \
        `keelson:blueprint:apply` (PlanId), `keelson:approval` (Summary) or `keelson:echo`. Where \
        review is required, the run waits at a review packet before each outside effect.";
    const EFFECT: Effect = Effect::Acts;

    async fn run(self, call: Call) -> Outcome {
        let Some(stored) = store(&call, &self.name, self.definition).await? else {
            return Ok(would("store this definition, which is valid, and then run it"));
        };
        let (workflow_id, version) = (stored.id, Some(stored.version));
        let new = NewRun { workflow_id, input: self.input.into(), name: None, version };
        let request = call.client.post("/v1/workflows/runs").wait(call.wait()).json(&new);
        let reply = call.write("run", request).send_audited().await?;
        Ok(written(&reply, views::work::run(&reply.result, Window::default())))
    }
}
