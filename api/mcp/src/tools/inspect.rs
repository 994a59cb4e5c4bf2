//! `inspect`.

use std::time::Duration;

use keelson_client::Client;
use keelson_model::{
    Problem,
    id::{AccountServiceId, WorkflowId},
    operation::{Operation, Status},
    workflow::{self, Workflow},
};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::{
    call::Call,
    failure::{Failure, Outcome},
    tool::{Effect, Tool},
    views::{self, Window},
};

/// How many children are named for each sort of trouble.
const MOST_TROUBLED: usize = 5;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Inspect {
    /// An ID that starts with op_, run_, plan_, rpk_, bp_, wf_, asvc_ or prun_.
    id: String,
    /// How long to wait for work that is under way to end; 0 if left out.
    #[serde(default)]
    #[schema(maximum = 50)]
    wait_seconds: u64,
    /// The `next_offset` of an earlier result, for more of a plan's changes or of a blueprint's
    /// resources.
    #[serde(default)]
    offset: usize,
    /// Show up to 100,000 bytes of each value that has `cut_from_bytes`, instead of 2,000.
    #[serde(default)]
    whole: bool,
}

impl Tool for Inspect {
    const NAME: &str = "inspect";
    const TITLE: &str = "Inspect or watch";
    const DESCRIPTION: &str = "Shows one thing by its ID, and can wait for it to end: an operation \
        or a workflow run with its output, errors and what it waits for; a plan's changes; a review \
        packet's decision; a blueprint's definition, resources and outputs; a workflow's \
        definition; a subscription or its rehearsal. Sensitive values stay hidden.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, Call { client, .. }: Call) -> Outcome {
        let window = Window { offset: self.offset, whole: self.whole };
        let (id, wait) = (self.id.as_str(), Duration::from_secs(self.wait_seconds));
        Ok(match id.split('_').next().unwrap_or_default() {
            "op" => operation(&client, &client.wait_for(parse(id)?, wait).await?, window).await?,
            "run" => views::work::run(&client.workflow_run(parse(id)?, wait).await?, window),
            "plan" => views::blueprints::plan(&client.plan(parse(id)?, wait).await?, window),
            "rpk" => views::reviews::packet(&client.packet(parse(id)?, wait).await?),
            "prun" => views::reviews::provisioning(&client.run(parse(id)?, wait).await?, window),
            "bp" => {
                let found = client.blueprint(parse(id)?).await?;
                let latest = client.revision(found.id, found.definition_revision_id).await?;
                views::blueprints::blueprint(&found, latest.definition.unwrap_or_default(), window)
            }
            "wf" => {
                let path = workflow::path(parse::<WorkflowId>(id)?);
                let Workflow { id, name, version, definition, .. } =
                    client.get(path).send().await?;
                let definition = window.cut(definition);
                json!({"id": id, "name": name, "version": version, "definition": definition})
            }
            "asvc" => {
                let id: AccountServiceId = parse(id)?;
                let path = format!("{}/services/{id}", client.account_path().await?);
                views::reviews::subscription(&client.get(path).send().await?, window)
            }
            _ => {
                let fault = Problem::fault("/id", "not the ID of anything that can be inspected");
                return Err(fault.remedy("`list` gives the ID for a name.").into());
            }
        })
    }
}

/// Reads the argument `id`.
pub(super) fn parse<I: keelson_model::id::Id>(id: &str) -> Outcome<I> {
    id.parse().map_err(|why: String| Failure::from(Problem::fault("/id", why)))
}

/// The view of `operation`, with the children that explain its failure.
pub(super) async fn operation(client: &Client, operation: &Operation, window: Window) -> Outcome {
    let (progress, mut troubled) = (operation.progress, Vec::new());
    for (status, count) in
        [(Status::NeedsAttention, progress.needs_attention), (Status::Failed, progress.failed)]
    {
        if count > 0 {
            troubled
                .extend(client.children(operation.id, Some(status), MOST_TROUBLED).await?.items);
        }
    }
    Ok(views::work::operation(operation, &troubled, window))
}
