//! Starts runs.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_access::{Batchable, Change, Command, Request, Write};
use keelson_asl::{Failure, Thread};
use keelson_engine::{Draft, NewOperation, Origin, Work};
use keelson_model::{
    Code, Problem,
    id::{AccountId, OperationId, RunId, WorkflowId},
    name,
    scope::Right,
    workflow::WorkflowType,
    workflow_run::{NewRun, Run, StateTrial},
};
use keelson_operations::Backlog;
use keelson_store::{Error, Result, Tx, new_id, to_json};
use serde_json::Value;

use super::{KIND, Row};
use crate::{
    Machines, SERVICE, definitions,
    host::Host,
    machines::{Form, Parsed, TRIAL_STATE},
    thread::{self, Pending, same},
};

/// A state that is tried out has this long.
const TRIAL_SECONDS: u64 = 300;

/// A run that has passed its checks.
pub struct Checked {
    row: Row,
    account: AccountId,
    name_is_own: bool,
    state: String,
    first_step: OperationId,
    draft: Draft,
}

/// What a run begins with.
struct Beginning<'a> {
    input: &'a Value,
    thread: Result<Thread, Failure>,
    timeout_seconds: Option<u64>,
}

impl Checked {
    fn new(
        request: &Request,
        account: AccountId,
        row: Row,
        beginning: Beginning<'_>,
    ) -> Result<Self> {
        let too_large =
            |failure: Failure| Problem::fault("/input", failure.cause.unwrap_or_default());
        let thread = beginning.thread.map_err(too_large)?;
        let (first_step, step) = thread::step(same(row.id), thread.state());
        let operation = NewOperation {
            id: Some(same(row.id)),
            name: Some(row.workflow_name.clone()),
            input: Some(to_json(beginning.input)?),
            follower: request.follower,
            timeout_seconds: beginning.timeout_seconds.map(|seconds| seconds as f64),
            children: vec![step],
            ..NewOperation::new(KIND, Work::Open)
        };
        let origin = Origin { account, actor: request.caller.id, request: request.id };
        let (state, draft) = (to_json(&thread)?, Draft::new(origin, operation)?);
        Ok(Self { row, account, name_is_own: false, state, first_step, draft })
    }
}

fn new_row(workflow: (WorkflowId, String), version: i32, name: Option<String>) -> Row {
    let (workflow_id, workflow_name) = workflow;
    let (redrives, redriven_at, abort, failure) = Default::default();
    Row {
        id: new_id(),
        workflow_id,
        workflow_name,
        version,
        name,
        redrives,
        redriven_at,
        abort,
        failure,
    }
}

fn check_name(text: &str) -> Result<()> {
    let forbidden =
        |c: char| c.is_whitespace() || c.is_control() || "<>{}[]?*\"#%\\^|~`$&,;:/".contains(c);
    if (1..=80).contains(&text.chars().count())
        && !text.contains(forbidden)
        && text.parse::<RunId>().is_err()
    {
        return Ok(());
    }
    let rule = "use 1 to 80 letters, digits, - _ and ., that do not look like an ID";
    Err(Problem::fault("/name", format!("`{}` is not a valid name: {rule}", name::excerpt(text)))
        .into())
}

/// Starts a run.
pub struct StartRun(pub NewRun, pub Machines, pub Arc<Backlog>);

#[async_trait]
impl Command for StartRun {
    type Output = Run;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_run.start";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Run>> {
        let checked = self.check(&mut write.tx, write.request).await?;
        let taken = || {
            let name = self.0.name.as_deref().unwrap_or_default();
            Problem::new(Code::AlreadyExists, format!("the workflow has a run called {name}"))
        };
        let stored = store_one(&mut write.tx, checked).await;
        stored.map_err(|error| error.when_violating("workflow_runs_name_unique", taken))
    }
}

async fn store_one(tx: &mut Tx, checked: Checked) -> Result<Change<Run>> {
    let stored = StartRun::store(tx, vec![checked]).await?.pop();
    stored.ok_or_else(|| Error::Internal("a run was not stored".into()))
}

#[async_trait]
impl Batchable for StartRun {
    type Checked = Checked;

    /// A name that is taken fails its batch, whose members then go on alone.
    fn is_quick(&self) -> bool {
        true
    }

    async fn check(&self, tx: &mut Tx, request: &Request) -> Result<Checked> {
        let Self(new, machines, backlog) = self;
        let wanted = (new.workflow_id, Right::WorkflowsWrite);
        let workflow = definitions::Row::authorized(tx, request, wanted).await?;
        new.name.as_deref().map_or(Ok(()), check_name)?;
        let (account, version) =
            (workflow.record.account_id, new.version.unwrap_or(workflow.version));
        let machine = machines.get(tx, workflow.id, version).await?;
        backlog.admit(tx, account).await?;
        let beginning = Beginning {
            input: &new.input,
            thread: machine.start(new.input.clone(), &rand::random()),
            timeout_seconds: machine.timeout_seconds(),
        };
        let row = new_row((workflow.id, workflow.name), version, new.name.clone());
        let name_is_own = new.name.is_some() && workflow.workflow_type == WorkflowType::Standard;
        Ok(Checked { name_is_own, ..Checked::new(request, account, row, beginning)? })
    }

    async fn store(tx: &mut Tx, checked: Vec<Checked>) -> Result<Vec<Change<Run>>> {
        let runs = || checked.iter();
        sqlx::query(
            "WITH runs AS (
                 INSERT INTO workflow_runs
                     (id, account_id, workflow_id, version, name, name_is_own, created_at)
                 SELECT unnest($1), unnest($2), unnest($3), unnest($4), unnest($5), unnest($6), now()
             )
             INSERT INTO workflow_threads (run_id, id, history_id, operation_id, state, pending, status)
             SELECT id, id, id, step, state::json, $9::json, 'running'
             FROM unnest($1, $7, $8) AS run (id, step, state)",
        )
        .bind(Vec::from_iter(runs().map(|run| run.row.id)))
        .bind(Vec::from_iter(runs().map(|run| run.account)))
        .bind(Vec::from_iter(runs().map(|run| run.row.workflow_id)))
        .bind(Vec::from_iter(runs().map(|run| run.row.version)))
        .bind(Vec::from_iter(runs().map(|run| run.row.name.as_deref())))
        .bind(Vec::from_iter(runs().map(|run| run.name_is_own)))
        .bind(Vec::from_iter(runs().map(|run| run.first_step)))
        .bind(Vec::from_iter(runs().map(|run| run.state.as_str())))
        .bind(to_json(&Pending::Advance)?)
        .execute(&mut **tx)
        .await?;
        let (rows, drafts): (Vec<_>, _) =
            checked.into_iter().map(|run| (run.row, run.draft)).unzip();
        let started = rows.into_iter().zip(keelson_engine::submit_all(tx, drafts).await?);
        let change = |run: Run| Change::new(run.record.account_id, run.id, run);
        Ok(started.map(|(row, operation)| change(row.with(operation).shown)).collect())
    }
}

/// Runs one state for real, as a run of its own that no list shows. Its output is a report.
pub struct TryState(pub StateTrial, pub Arc<Backlog>, pub Host);

#[async_trait]
impl Command for TryState {
    type Output = Run;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_state.test";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Run>> {
        let (Self(trial, backlog, host), account) = (self, write.request.account()?);
        write.caller.require(Right::WorkflowsWrite, TRIAL_STATE)?;
        let parsed = Parsed::new(trial.definition.clone(), Form::OneState).await?;
        definitions::check_resources(&mut write.tx, account, &parsed, *host).await?;
        backlog.admit(&mut write.tx, account).await?;
        let workflow = definitions::insert_trial(&mut write.tx, account, &trial.definition).await?;
        let (input, variables) = (trial.input.clone(), trial.variables.clone());
        let beginning = Beginning {
            input: &trial.input,
            thread: parsed.machine.start_state(TRIAL_STATE, input, variables, &rand::random()),
            timeout_seconds: Some(TRIAL_SECONDS),
        };
        let row = new_row((workflow, TRIAL_STATE.into()), 1, None);
        store_one(&mut write.tx, Checked::new(write.request, account, row, beginning)?).await
    }
}
