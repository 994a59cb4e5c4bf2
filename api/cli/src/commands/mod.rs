//! Each command's arguments and steps.

mod access_keys;
mod accounts;
mod apply;
mod billing;
mod blueprints;
mod buckets;
mod connections;
mod domains;
mod exports;
mod functions;
mod history;
mod language;
mod live;
mod mappings;
mod mcp;
mod members;
mod ops;
mod qr;
mod queues;
mod remote;
mod review;
mod schedule;
mod secrets;
mod services;
mod sites;
mod support;
mod tfstate;
mod tokens;
mod webhooks;
mod workers;
mod workflow;

use std::path::Path;
use std::process::ExitCode;

use keelson_client::Client;
use keelson_model::Timestamp;
use keelson_planner::kind::Catalog;

use crate::failure::{Failure, Outcome};
use crate::settings::Settings;
use crate::terminal::Terminal;

/// A client command, with its arguments.
#[derive(clap::Subcommand)]
#[command(about = None, long_about = None)]
pub enum Command {
    /// Check a blueprint file, without a server
    Validate(Invocation<language::Validate>),
    /// Show what applying a blueprint file would change
    Plan(Invocation<apply::Plan>),
    /// Make the real resources match a blueprint file
    Apply(Invocation<apply::Apply>),
    /// Delete every resource that a blueprint manages
    Destroy(Invocation<mappings::Destroy>),
    /// Show what a blueprint manages
    State(Invocation<blueprints::State>),
    /// List the states that applies have left, or show one
    History(Invocation<history::History>),
    /// List a blueprint's stored definitions
    Revisions(Invocation<history::Revisions>),
    /// Make the real resources match an earlier definition
    Rollback(Invocation<history::Rollback>),
    /// Print a blueprint's outputs, or one of them
    Output(Invocation<blueprints::Output>),
    /// Bring an existing resource under a blueprint, without changing it
    Import(Invocation<mappings::Import>),
    /// Give a managed resource another logical name, without changing it
    Rename(Invocation<mappings::Rename>),
    /// Stop managing resources, without deleting them
    Detach(Invocation<mappings::Detach>),
    /// List the stored blueprints
    Blueprints(Invocation<blueprints::List>),
    /// Start, pause and remove blueprints that keep running
    Live(Box<Invocation<live::Live>>),
    /// List the live blueprints, or one's lanes
    Inventory(Invocation<live::Inventory>),
    /// Store, list and delete secrets
    Secrets(Invocation<secrets::Secrets>),
    /// Manage the connections that blueprints reach outside systems through
    Connections(Invocation<connections::Connections>),
    /// List the resource kinds, or describe one
    Kinds(Invocation<language::Kinds>),
    /// Print the JSON Schema of blueprint files, for editors
    Schema(Invocation<language::Schema>),
    /// Submit, inspect and steer operations
    Ops(Invocation<ops::Ops>),
    /// Watch, limit and pause queues
    Queues(Invocation<queues::Queues>),
    /// Store and run workflows in Amazon States Language
    #[command(alias = "workflows")]
    Workflow(Invocation<workflow::Workflow>),
    /// Start operations, workflows and drift plans at set times
    #[command(alias = "schedules")]
    Schedule(Box<Invocation<schedule::Schedules>>),
    /// Deploy, invoke and roll back hosted JavaScript
    #[command(alias = "function")]
    Functions(Invocation<functions::Functions>),
    /// Show what the token is, and what it may do
    Whoami(Invocation<accounts::Whoami>),
    /// Draft, list and change accounts
    Accounts(Invocation<accounts::Accounts>),
    /// Manage the account's users and agents
    Members(Invocation<members::Members>),
    /// Invite people by mail, or accept an invite
    Invites(Invocation<members::Invites>),
    /// Request, collect, rotate and revoke service tokens
    Tokens(Invocation<tokens::Tokens>),
    /// Make, list and delete the keys that AWS's clients sign with
    AccessKeys(Invocation<access_keys::AccessKeys>),
    /// List the services on offer, or describe one
    Catalog(Invocation<services::Catalog>),
    /// Subscribe to services, and have them provisioned
    Services(Invocation<services::Services>),
    /// Make hosted buckets, and get presigned URLs for their objects
    Buckets(Box<Invocation<buckets::Buckets>>),
    /// See usage, and have it exported for billing
    Billing(Invocation<billing::Billing>),
    /// Open and close support cases
    Support(Invocation<support::Support>),
    /// Make QR codes and short links, change where they lead, and see their scans
    Qr(Box<Invocation<qr::Qr>>),
    /// Deploy, promote and roll back static sites
    Sites(Invocation<sites::Sites>),
    /// Claim, verify and route your own host names
    Domains(Invocation<domains::Domains>),
    /// Show a review packet and ask for the decision, or list those that wait
    Review(Invocation<review::Review>),
    /// List the decisions on review packets
    Approvals(Invocation<review::Approvals>),
    /// List the account's audit events, oldest first
    Audit(Invocation<accounts::Audit>),
    /// Export audit events, operations or state to a file
    Exports(Invocation<exports::Exports>),
    /// Have events posted to your own URLs, signed
    Webhooks(Invocation<webhooks::Webhooks>),
    /// Serve the Model Context Protocol to an AI agent, on stdin and stdout
    Mcp(Invocation<mcp::Mcp>),
    /// List and drain Keelson's workers, as an operator
    Workers(Invocation<workers::Workers>),
}

/// A command's own arguments, and the flags that all commands take.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Invocation<A: clap::Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    settings: Settings,
}

/// What a command runs with.
struct Context<'a> {
    settings: Settings,
    terminal: Terminal,
    catalog: &'a Catalog,
}

/// The steps of one command.
trait Run: clap::Args {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure>;
}

/// Runs a command, and prints its result or its error. `catalog` holds the built-in kinds, for
/// the commands that need no server.
pub async fn run(command: Command, catalog: &Catalog) -> ExitCode {
    match command {
        Command::Validate(invocation) => invoke(invocation, catalog).await,
        Command::Plan(invocation) => invoke(invocation, catalog).await,
        Command::Apply(invocation) => invoke(invocation, catalog).await,
        Command::Destroy(invocation) => invoke(invocation, catalog).await,
        Command::State(invocation) => invoke(invocation, catalog).await,
        Command::History(invocation) => invoke(invocation, catalog).await,
        Command::Revisions(invocation) => invoke(invocation, catalog).await,
        Command::Rollback(invocation) => invoke(invocation, catalog).await,
        Command::Output(invocation) => invoke(invocation, catalog).await,
        Command::Import(invocation) => invoke(invocation, catalog).await,
        Command::Rename(invocation) => invoke(invocation, catalog).await,
        Command::Detach(invocation) => invoke(invocation, catalog).await,
        Command::Blueprints(invocation) => invoke(invocation, catalog).await,
        Command::Live(invocation) => invoke(*invocation, catalog).await,
        Command::Inventory(invocation) => invoke(invocation, catalog).await,
        Command::Secrets(invocation) => invoke(invocation, catalog).await,
        Command::Connections(invocation) => invoke(invocation, catalog).await,
        Command::Kinds(invocation) => invoke(invocation, catalog).await,
        Command::Schema(invocation) => invoke(invocation, catalog).await,
        Command::Ops(invocation) => invoke(invocation, catalog).await,
        Command::Queues(invocation) => invoke(invocation, catalog).await,
        Command::Schedule(invocation) => invoke(*invocation, catalog).await,
        Command::Functions(invocation) => invoke(invocation, catalog).await,
        Command::Whoami(invocation) => invoke(invocation, catalog).await,
        Command::Accounts(invocation) => invoke(invocation, catalog).await,
        Command::Members(invocation) => invoke(invocation, catalog).await,
        Command::Invites(invocation) => invoke(invocation, catalog).await,
        Command::Tokens(invocation) => invoke(invocation, catalog).await,
        Command::AccessKeys(invocation) => invoke(invocation, catalog).await,
        Command::Catalog(invocation) => invoke(invocation, catalog).await,
        Command::Services(invocation) => invoke(invocation, catalog).await,
        Command::Buckets(invocation) => invoke(*invocation, catalog).await,
        Command::Billing(invocation) => invoke(invocation, catalog).await,
        Command::Support(invocation) => invoke(invocation, catalog).await,
        Command::Qr(invocation) => invoke(*invocation, catalog).await,
        Command::Sites(invocation) => invoke(invocation, catalog).await,
        Command::Domains(invocation) => invoke(invocation, catalog).await,
        Command::Review(invocation) => invoke(invocation, catalog).await,
        Command::Approvals(invocation) => invoke(invocation, catalog).await,
        Command::Audit(invocation) => invoke(invocation, catalog).await,
        Command::Exports(invocation) => invoke(invocation, catalog).await,
        Command::Webhooks(invocation) => invoke(invocation, catalog).await,
        Command::Workflow(invocation) => invoke(invocation, catalog).await,
        Command::Mcp(invocation) => invoke(invocation, catalog).await,
        Command::Workers(invocation) => invoke(invocation, catalog).await,
    }
}

async fn invoke<A: Run>(invocation: Invocation<A>, catalog: &Catalog) -> ExitCode {
    let Invocation { arguments, settings } = invocation;
    let terminal = Terminal { json: settings.json };
    match arguments.run(&Context { settings, terminal, catalog }).await {
        Ok(outcome) => outcome.exit_code(),
        Err(failure) => {
            terminal.report(&failure);
            failure.exit_code()
        }
    }
}

/// Plans and applies `file` without asking, and says whether that succeeded. Each of `vars` is
/// `KEY=VALUE`. It first waits out an apply that an earlier process left running, and it leaves
/// signals to the caller.
pub async fn apply_file(client: &Client, file: &Path, vars: &[String]) -> bool {
    let terminal = Terminal { json: false };
    let outcome = apply::unattended(client, terminal, file, vars).await;
    outcome.inspect_err(|failure| terminal.report(failure)).is_ok_and(|end| end == Outcome::Done)
}

fn now() -> Timestamp {
    Timestamp(jiff::Timestamp::now())
}

#[cfg(test)]
mod tests;
