//! `plan` and `apply`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use keelson_client::Client;
use keelson_model::id::PlanId;
use keelson_model::plan::{NewPlan, PlanStatus};

use super::{Context, Run};
use crate::definition_file::{Address, Naming};
use crate::failure::{Failure, Outcome};
use crate::planning::{PlanSource, Planned};
use crate::progress::Interrupt;
use crate::render::{self, text::dim};
use crate::rollout::{Consent, Rollout};
use crate::terminal::{Terminal, note};
use crate::variables::Variables;

/// How long `keelson dev --apply` waits for an apply that its last run left unfinished.
const UNATTENDED_LOCK_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Plan {
    /// The blueprint file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    naming: Naming,
    #[command(flatten)]
    variables: Variables,
    /// Replace this resource, or all in this block or module, even if nothing differs. Repeatable
    #[arg(long, value_name = "LOGICAL_NAME")]
    replace: Vec<String>,
}

impl Run for Plan {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        show_plan(context, &from_file(self.file, &self.naming, &self.variables, self.replace)?)
            .await
    }
}

/// Makes a plan and prints it, for a later `apply --plan`.
pub(super) async fn show_plan(
    context: &Context<'_>,
    source: &PlanSource,
) -> Result<Outcome, Failure> {
    let Planned { address, plan } = source.plan(&context.settings.client().await?).await?;
    context.terminal.result(&plan, || render::plan::plan(&plan, &address.to_string()))?;
    let is_ready = plan.status == PlanStatus::Ready;
    if is_ready && !render::plan::is_empty(&plan) && !context.terminal.json {
        note(&dim(format!("To apply exactly this: keelson apply --plan {}", plan.id)));
    }
    Ok(Outcome::done_if(is_ready))
}

#[derive(clap::Args)]
pub struct Apply {
    /// The blueprint file, or - for stdin
    #[arg(required_unless_present = "plan")]
    file: Option<PathBuf>,
    #[command(flatten)]
    naming: Naming,
    #[command(flatten)]
    variables: Variables,
    /// Replace this resource, or all in this block or module, even if nothing differs. Repeatable
    #[arg(long, value_name = "LOGICAL_NAME")]
    replace: Vec<String>,
    /// Apply this plan from `keelson plan`, as it is and without asking
    #[arg(long, value_name = "ID", conflicts_with_all = ["vars", "var_files", "replace"])]
    plan: Option<PlanId>,
    #[command(flatten)]
    consent: Consent,
}

impl Run for Apply {
    async fn run(mut self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let from_file =
            self.file.map(|file| from_file(file, &self.naming, &self.variables, self.replace));
        let from_file = from_file.transpose()?;
        let client = context.settings.client().await?;
        let source = match (self.plan, from_file) {
            (Some(plan), from_file) => {
                if let Some(PlanSource::File(file, _)) = &from_file {
                    check_belongs(&client, plan, &file.address).await?;
                }
                self.consent.yes = true;
                PlanSource::Saved(plan)
            }
            (None, Some(source)) => source,
            (None, None) => return Err(Failure::usage("give a file, or --plan", "")),
        };
        Rollout::new(&client, context.terminal, self.consent).run(&source).await
    }
}

async fn check_belongs(client: &Client, plan: PlanId, address: &Address) -> Result<(), Failure> {
    let blueprint = client.plan(plan, Duration::ZERO).await?.blueprint_id;
    let actual = Address::of(&client.blueprint(blueprint).await?);
    if actual == *address {
        return Ok(());
    }
    let message = format!("{plan} is a plan for {actual}, and the file defines {address}");
    Err(Failure::usage(message, "Leave out the file, or pass the --name that it was planned with."))
}

fn from_file(
    file: PathBuf,
    naming: &Naming,
    variables: &Variables,
    replace: Vec<String>,
) -> Result<PlanSource, Failure> {
    let request = NewPlan { variables: variables.read()?, replace, ..NewPlan::default() };
    Ok(PlanSource::File(naming.read(file)?, request))
}

pub(super) async fn unattended(
    client: &Client,
    terminal: Terminal,
    file: &Path,
    vars: &[String],
) -> Result<Outcome, Failure> {
    let variables = Variables { vars: vars.to_vec(), var_files: Vec::new() };
    let source = from_file(file.to_owned(), &Naming::default(), &variables, Vec::new())?;
    let consent = Consent { yes: true, lock_timeout: UNATTENDED_LOCK_TIMEOUT };
    let rollout =
        Rollout { interrupt: Interrupt::leave_alone, ..Rollout::new(client, terminal, consent) };
    rollout.run(&source).await
}
