//! Stores, changes and deletes workflows.

use std::collections::BTreeMap;

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_model::{
    Code, Fault, Problem,
    id::{AccountId, WorkflowId},
    name,
    scope::Right,
    workflow::{NewWorkflow, Workflow, WorkflowType, WorkflowUpdate},
};
use keelson_store::{Db, Error, Result, Tx, new_id, to_json};
use serde_json::Value;
use sqlx::PgConnection;

use super::{Row, find_version, select_workflows};
use crate::{
    SERVICE,
    host::Host,
    machines::{Form, Parsed, TRIAL_STATE},
    tasks,
};

const MOST_TAGS: usize = 50;

fn check_name(text: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if (1..=80).contains(&text.len())
        && text.chars().all(allowed)
        && text.parse::<WorkflowId>().is_err()
    {
        return Ok(());
    }
    let rule = "use 1 to 80 letters, digits, - _ and ., that do not look like an ID";
    Err(Problem::fault("/name", format!("`{}` is not a valid name: {rule}", name::excerpt(text)))
        .into())
}

fn check_tags(tags: &BTreeMap<String, String>) -> Result<()> {
    let fits = |(key, value): (&String, &String)| {
        (1..=128).contains(&key.chars().count()) && value.chars().count() <= 256
    };
    if tags.len() <= MOST_TAGS && tags.iter().all(fits) {
        return Ok(());
    }
    let rule =
        format!("give up to {MOST_TAGS}, with keys of 1 to 128 characters and values of up to 256");
    Err(Problem::fault("/tags", rule).into())
}

/// Refuses a definition that names a resource which nothing here stands for.
pub(crate) async fn check_resources(
    conn: &mut PgConnection,
    account: AccountId,
    parsed: &Parsed,
    host: Host,
) -> Result<()> {
    let mut faults = Vec::new();
    for used in parsed.machine.resources() {
        let refusal = tasks::refusal(conn, account, &used.resource, host).await?;
        faults.extend(refusal.map(|message| Fault::new(&used.pointer, message)));
    }
    if faults.is_empty() { Ok(()) } else { Err(parsed.refusal(faults)) }
}

/// Refuses a definition that the request's account could not store. It changes nothing.
pub async fn validate(
    db: &Db,
    request: &Request,
    definition: Value,
    workflow_type: WorkflowType,
    host: Host,
) -> Result<()> {
    request.caller.patterns(Right::WorkflowsRead)?;
    let parsed = Parsed::new(definition, Form::Whole(workflow_type)).await?;
    check_resources(&mut *db.read().await?, request.account()?, &parsed, host).await
}

async fn insert(
    tx: &mut Tx,
    account: AccountId,
    new: &NewWorkflow,
    is_trial: bool,
) -> Result<WorkflowId> {
    let id = new_id();
    let taken = || {
        Problem::new(Code::AlreadyExists, format!("the workflow {} exists", new.name))
            .remedy("Choose another name, or PUT a new version of that workflow.")
    };
    sqlx::query(
        "WITH workflow AS (
             INSERT INTO workflows (id, account_id, name, type, trial, version, role_arn, tags, deleted_at)
             VALUES ($1, $2, $3, $4, $5, 1, $6, $7::json, CASE WHEN $5 THEN now() END)
         )
         INSERT INTO workflow_versions (workflow_id, version, definition) VALUES ($1, 1, $8::json)",
    )
    .bind(id)
    .bind(account)
    .bind(&new.name)
    .bind(new.workflow_type.unwrap_or(WorkflowType::Standard))
    .bind(is_trial)
    .bind(&new.role_arn)
    .bind(to_json(&new.tags)?)
    .bind(to_json(&new.definition)?)
    .execute(&mut **tx)
    .await
    .map_err(|error| Error::from(error).when_violating("workflows_name_unique", taken))?;
    Ok(id)
}

/// Stores one state that has been checked, as a workflow that nobody can find.
pub(crate) async fn insert_trial(
    tx: &mut Tx,
    account: AccountId,
    state: &Value,
) -> Result<WorkflowId> {
    let new = NewWorkflow {
        name: TRIAL_STATE.into(),
        definition: state.clone(),
        ..NewWorkflow::default()
    };
    insert(tx, account, &new, true).await
}

async fn changed(tx: &mut Tx, account: AccountId, id: WorkflowId) -> Result<Change<Workflow>> {
    let workflow = Row::find(tx, &account.into(), id).await?.whole(tx).await?;
    let note = format!("{} at version {}", workflow.name, workflow.version);
    Ok(Change::new(account, id, workflow).noting(note))
}

/// Stores a workflow.
pub struct CreateWorkflow(pub NewWorkflow, pub Host);

#[async_trait]
impl Command for CreateWorkflow {
    type Output = Workflow;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow.create";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Workflow>> {
        let (new, account) = (&self.0, write.request.account()?);
        check_name(&new.name)?;
        write.caller.require(Right::WorkflowsWrite, &new.name)?;
        check_tags(&new.tags)?;
        let form = Form::Whole(new.workflow_type.unwrap_or(WorkflowType::Standard));
        let parsed = Parsed::new(new.definition.clone(), form).await?;
        check_resources(&mut write.tx, account, &parsed, self.1).await?;
        let id = insert(&mut write.tx, account, new, false).await?;
        changed(&mut write.tx, account, id).await
    }
}

async fn take(write: &mut Write<'_>, id: WorkflowId) -> Result<Row> {
    let reach = write.request.reach();
    let query = sqlx::query_as(select_workflows!("id = $2 FOR NO KEY UPDATE"));
    let row: Option<Row> =
        query.bind(reach.accounts()).bind(id).fetch_optional(&mut *write.tx).await?;
    let row = row.ok_or_else(|| Problem::not_found(id))?;
    write.caller.require_in(row.record.account_id, Right::WorkflowsWrite, &row.name)?;
    write.honour_if_match(row.record.revision)?;
    Ok(row)
}

/// Changes a workflow. Runs under way keep the version that they began with.
pub struct UpdateWorkflow(pub WorkflowId, pub WorkflowUpdate, pub Host);

#[async_trait]
impl Command for UpdateWorkflow {
    type Output = Workflow;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow.update";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Workflow>> {
        let Self(id, WorkflowUpdate { definition, role_arn, tags }, host) = self;
        let old = take(write, *id).await?;
        let (tx, account, mut version) = (&mut write.tx, old.record.account_id, old.version);
        tags.as_ref().map_or(Ok(()), check_tags)?;
        if !definition.is_null() && *definition != find_version(tx, *id, version).await?.definition
        {
            let parsed = Parsed::new(definition.clone(), Form::Whole(old.workflow_type)).await?;
            check_resources(tx, account, &parsed, *host).await?;
            version += 1;
            sqlx::query(
                "INSERT INTO workflow_versions (workflow_id, version, definition)
                 VALUES ($1, $2, $3::json)",
            )
            .bind(id)
            .bind(version)
            .bind(to_json(definition)?)
            .execute(&mut **tx)
            .await?;
        }
        sqlx::query(
            "UPDATE workflows
             SET version = $2, role_arn = coalesce($3, role_arn), tags = coalesce($4::json, tags),
                 revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(version)
        .bind(role_arn)
        .bind(tags.as_ref().map(to_json).transpose()?)
        .execute(&mut **tx)
        .await?;
        changed(tx, account, *id).await
    }
}

/// Deletes a workflow. Its runs go on, and can still be read.
pub struct DeleteWorkflow(pub WorkflowId);

#[async_trait]
impl Command for DeleteWorkflow {
    type Output = Workflow;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow.delete";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Workflow>> {
        let row = take(write, self.0).await?;
        let delete = sqlx::query("UPDATE workflows SET deleted_at = now() WHERE id = $1");
        delete.bind(row.id).execute(&mut *write.tx).await?;
        let (account, name) = (row.record.account_id, row.name.clone());
        Ok(Change::new(account, self.0, row.shown(Value::Null)).noting(name))
    }
}
