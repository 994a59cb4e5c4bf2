//! `history`, `revisions` and `rollback`: looking back, and going back.

use keelson_model::blueprint::Revision;
use keelson_model::id::RevisionId;
use keelson_model::plan::NewPlan;

use super::apply::show_plan;
use super::{Context, Run, now};
use crate::definition_file::Named;
use crate::failure::{Failure, Outcome};
use crate::planning::PlanSource;
use crate::render;
use crate::render::table::table;
use crate::render::text::{ago, dim};
use crate::rollout::{Consent, Rollout};
use crate::terminal::note;
use crate::variables::Variables;

#[derive(clap::Args)]
pub struct History {
    #[command(flatten)]
    blueprint: Named,
    /// Show what the state held at this revision
    revision: Option<i64>,
}

impl Run for History {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let (address, terminal) = (self.blueprint.address()?, context.terminal);
        let client = context.settings.client().await?;
        let id = address.require(&client).await?.id;
        match self.revision {
            Some(revision) => {
                let version = client.state_version(id, revision).await?;
                let name = address.to_string();
                terminal.result(&version, || render::history::version(&version, &name, now()))?;
            }
            None => {
                let versions = client.state_history(id).await?;
                terminal.list(&versions, || render::history::list(&versions, now()))?;
            }
        }
        Ok(Outcome::Done)
    }
}

#[derive(clap::Args)]
pub struct Revisions {
    #[command(flatten)]
    blueprint: Named,
}

impl Run for Revisions {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let address = self.blueprint.address()?;
        let client = context.settings.client().await?;
        let items = client.revisions(address.require(&client).await?.id).await?;
        let row = |Revision { id, record, .. }: &Revision| {
            [record.revision.to_string(), id.to_string(), ago(record.created_at, now())]
        };
        context
            .terminal
            .list(&items, || table(["NUMBER", "ID", "STORED"], items.iter().map(row)))?;
        Ok(Outcome::Done)
    }
}

#[derive(clap::Args)]
pub struct Rollback {
    #[command(flatten)]
    blueprint: Named,
    /// Go back to the definition and variables behind this revision in `keelson history`
    #[arg(long, value_name = "REVISION", required_unless_present = "definition")]
    to: Option<i64>,
    /// Go back to this rev_… from `keelson revisions`, with only the variables given here
    #[arg(long, value_name = "ID", conflicts_with = "to")]
    definition: Option<RevisionId>,
    /// Show the plan, and apply nothing
    #[arg(long, conflicts_with = "yes")]
    plan_only: bool,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    consent: Consent,
}

impl Run for Rollback {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let request = NewPlan {
            rollback_to: self.to,
            definition_revision_id: self.definition,
            variables: self.variables.read()?,
            ..NewPlan::default()
        };
        let source = PlanSource::Stored(self.blueprint.address()?, request);
        if self.plan_only {
            return show_plan(context, &source).await;
        }
        let client = context.settings.client().await?;
        let outcome = Rollout::new(&client, context.terminal, self.consent).run(&source).await?;
        if outcome == Outcome::Done && !context.terminal.json {
            note(&dim(
                "The latest definition is unchanged. Revert its file, or the next apply undoes this.",
            ));
        }
        Ok(outcome)
    }
}
