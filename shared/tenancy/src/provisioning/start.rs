//! Accepts a run, and queues its operation in the hosting account.

use async_trait::async_trait;
use keelson_access::{Change, Command, Steward, Write, accounts, issue};
use keelson_engine::{Handler, NewOperation, Origin, RESERVED_LOCK_PREFIX, Work};
use keelson_model::{
    Code, Problem,
    account::DEFAULT_ACCOUNT,
    id::{AccountId, AccountServiceId, OperationId, ProvisioningRunId},
    operation::{self, Operation},
    provisioning::{NewProvisioningRun, ProvisioningRun, RunAction, RunMode},
    scope::Right,
    service::AccountServiceStatus as Status,
    submission::RetryPolicy,
};
use keelson_store::{Reach, Result, new_id, to_json};
use sqlx::PgConnection;

use super::{Driver, Row};
use crate::{
    catalog::{Catalog, Terms},
    subscriptions::{SERVICE, Subscription},
};

/// The account whose connections provision services, and that holds their blueprints.
pub(crate) const HOST: &str = DEFAULT_ACCOUNT;
/// The namespace of those blueprints.
pub(crate) const NAMESPACE: &str = "catalog";
/// Each attempt plans afresh, and its apply's steps have retries of their own.
const RETRY: RetryPolicy = RetryPolicy { max_attempts: 3, initial_seconds: 2.0, max_seconds: 60.0 };
const MOST_UNFINISHED: i64 = 10;

/// The hosting account.
pub async fn host(conn: &mut PgConnection) -> Result<AccountId> {
    let missing = || {
        Problem::new(Code::InvalidState, format!("there is no account `{HOST}` to host services"))
            .remedy(format!("Make it with `keelson admin create-account {HOST}`."))
    };
    Ok(accounts::named(conn, HOST).await?.ok_or_else(missing)?.id)
}

/// How many of a subscription's runs have not ended.
pub(crate) async fn unfinished(conn: &mut PgConnection, id: AccountServiceId) -> Result<i64> {
    let count = sqlx::query_scalar(
        "SELECT count(*)
         FROM provisioning_runs
         JOIN operations ON operations.id = operation_id
         WHERE account_service_id = $1 AND succeeded_at IS NULL AND finished_at IS NULL",
    );
    Ok(count.bind(id).fetch_one(conn).await?)
}

/// Refuses a run that the subscription's status does not allow.
pub(super) fn admit(subscription: &Subscription, action: RunAction, mode: RunMode) -> Result<()> {
    use Status::{Activated, Active, Draft, Suspended};
    if (subscription.status, mode) == (Draft, RunMode::Real) {
        let problem = Problem::new(Code::InvalidState, "a real run needs an executed activation");
        let remedy =
            format!("POST {}/activation-packets, and have it reviewed.", subscription.path());
        return Err(problem.remedy(remedy).into());
    }
    match action {
        RunAction::Provision => subscription.require(&[Draft, Activated, Active], "provisioned"),
        RunAction::Suspend => subscription.require(&[Active, Suspended], "suspended"),
        RunAction::Resume => subscription.require(&[Active, Suspended], "resumed"),
        RunAction::Remove => subscription.require(&[Activated, Active, Suspended], "removed"),
    }
}

/// Stores a run of a locked subscription. It checks no permission.
pub(crate) async fn start(
    write: &mut Write<'_>,
    subscription: &Subscription,
    (action, mode): (RunAction, RunMode),
    terms: &Terms,
) -> Result<(ProvisioningRunId, OperationId)> {
    let id: ProvisioningRunId = new_id();
    let operation = NewOperation {
        name: Some(format!("{action} {}/{}", subscription.account_name, subscription.name)),
        input: Some(to_json(&id)?),
        locks: vec![format!("{RESERVED_LOCK_PREFIX}{}", subscription.id)],
        retry: RETRY,
        ..NewOperation::new(Driver::KIND, Work::Step)
    };
    let account = host(&mut write.tx).await?;
    let origin = Origin { account, actor: issue::provisioner(), request: write.request.id };
    let operation = keelson_engine::submit(&mut write.tx, origin, operation).await?;
    sqlx::query(
        "INSERT INTO provisioning_runs
             (id, account_id, account_service_id, action, mode, terms, operation_id)
         VALUES ($1, $2, $3, $4, $5, $6::json, $7)",
    )
    .bind(id)
    .bind(subscription.account())
    .bind(subscription.id)
    .bind(action)
    .bind(mode)
    .bind(to_json(terms)?)
    .bind(operation)
    .execute(&mut *write.tx)
    .await?;
    Ok((id, operation))
}

/// Starts a run.
pub struct StartRun<'a>(pub NewProvisioningRun, pub &'a Catalog);

#[async_trait]
impl Command for StartRun<'_> {
    type Output = ProvisioningRun;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "provisioning_run.create";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<ProvisioningRun>> {
        let Self(new, catalog) = self;
        let action = new.action.unwrap_or(RunAction::Provision);
        let mode = new.mode.unwrap_or(RunMode::Rehearsal);
        let found =
            Subscription::take(write, (new.account_service_id, Right::ServicesWrite)).await?;
        let account = found.account();
        if mode == RunMode::Real {
            let allowed = write.caller.require_more_than_preparing("start a real run");
            allowed.map_err(|refusal| refusal.within(account))?;
        }
        if mode == RunMode::Real && action != RunAction::Provision {
            let deed = format!("{action} a service");
            write.caller.require_operator(&deed).map_err(|refusal| refusal.within(account))?;
        }
        admit(&found, action, mode)?;
        // An operator must be able to suspend a tenant who keeps the line full.
        if !write.caller.is_operator()
            && unfinished(&mut write.tx, found.id).await? >= MOST_UNFINISHED
        {
            let message = format!("{MOST_UNFINISHED} runs of this subscription have not ended");
            return Err(Problem::new(Code::QueueFull, message).remedy("Wait for them.").into());
        }
        // Only a rehearsal may look at terms that nobody has reviewed.
        let terms = match found.terms() {
            Some(terms) if (action, mode) != (RunAction::Provision, RunMode::Rehearsal) => {
                terms.clone()
            }
            _ => found.offer(catalog)?,
        };
        let (id, _) = start(write, &found, (action, mode), &terms).await?;
        let run = Row::find(&mut write.tx, &account.into(), id).await?.shown(&mut write.tx).await?;
        Ok(Change::new(account, id, run).noting(format!("{action} {}, {mode}", found.id)))
    }
}

/// Keeps a run from being cut off from its apply, or reopened on terms that have been replaced.
pub struct RunSteward;

#[async_trait]
impl Steward for RunSteward {
    fn owns(&self, kind: &str) -> bool {
        kind == Driver::KIND
    }

    async fn before_cancel(&self, write: &mut Write<'_>, operation: &Operation) -> Result<()> {
        let run = serde_json::from_value(operation.input.clone())?;
        let run = Row::find(&mut write.tx, &Reach::All, run).await?;
        if run.plan_id.is_none() && run.status != Some(operation::Status::Running) {
            return Ok(());
        }
        let problem =
            Problem::new(Code::InvalidState, "the run has begun, and must record its end");
        Err(problem
            .remedy("Cancel the operation that it waits for, which its `blockers` name.")
            .into())
    }

    async fn before_retry(&self, _: &mut Write<'_>, _: &Operation) -> Result<()> {
        let problem = Problem::new(Code::InvalidState, "a provisioning run is not reopened");
        Err(problem.remedy("Start another with POST /v1/provisioning-runs.").into())
    }
}
