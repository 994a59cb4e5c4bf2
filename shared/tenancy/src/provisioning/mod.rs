//! Provisioning runs: one operation that plans a subscription's blueprint, and then applies it.

mod drive;
mod outcome;
mod start;

use std::time::Duration;

use keelson_access::Request;
use keelson_engine::read;
use keelson_model::{
    Problem, Timestamp,
    id::{AccountServiceId, OperationId, PlanId, ProvisioningRunId},
    operation::{OperationError, Status},
    page::Page,
    provisioning::{ProvisioningRun, RunAction, RunChange, RunMode, RunPlan},
    record::{NextAction, Record},
    scope::Right,
};
use keelson_store::{Db, JsonText, Reach, Result, paging::Paging};
use sqlx::PgConnection;

pub use self::start::{RunSteward, StartRun, host};
pub(crate) use self::{
    drive::Driver,
    start::{HOST, NAMESPACE, start, unfinished},
};
use crate::catalog::Terms;

macro_rules! select_runs {
    ($rest:literal) => {
        concat!(
            "SELECT run.*, service, operation.status, error_code, error_message
             FROM provisioning_runs AS run
             JOIN account_services ON account_services.id = account_service_id
             LEFT JOIN operation_outlook AS operation ON operation.id = operation_id
             WHERE ($1::uuid[] IS NULL OR run.account_id = ANY($1)) AND ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Row {
    id: ProvisioningRunId,
    account_service_id: AccountServiceId,
    service: String,
    action: RunAction,
    mode: RunMode,
    terms: JsonText<Terms>,
    operation_id: OperationId,
    plan_id: Option<PlanId>,
    apply_operation_id: Option<OperationId>,
    shown_plan: Option<JsonText<RunPlan>>,
    succeeded_at: Option<Timestamp>,
    /// Its operation's, for as long as that is kept.
    status: Option<Status>,
    error_code: Option<String>,
    error_message: Option<String>,
    #[sqlx(flatten)]
    record: Record,
}

impl Row {
    async fn find(conn: &mut PgConnection, reach: &Reach, id: ProvisioningRunId) -> Result<Self> {
        let query = sqlx::query_as(select_runs!("run.id = $2")).bind(reach.accounts()).bind(id);
        Ok(query.fetch_optional(conn).await?.ok_or_else(|| Problem::not_found(id))?)
    }

    async fn shown(self, conn: &mut PgConnection) -> Result<ProvisioningRun> {
        let ended = if self.succeeded_at.is_some() { Status::Succeeded } else { Status::Failed };
        let status = self.status.unwrap_or(ended);
        let blockers = match status.has_ended() {
            true => Vec::new(),
            false => read::find(conn, &Reach::All, self.operation_id).await?.blockers,
        };
        let plan = self.shown_plan.map(|plan| plan.0);
        let skipped = plan.iter().filter(|_| self.mode == RunMode::Rehearsal);
        let again = matches!(status, Status::Failed | Status::Cancelled)
            .then(|| NextAction::post("run_again", "/v1/provisioning-runs".into()));
        let error = self.error_code.zip(self.error_message).filter(|_| status != Status::Succeeded);
        Ok(ProvisioningRun {
            id: self.id,
            account_service_id: self.account_service_id,
            action: self.action,
            mode: self.mode,
            status,
            operation_id: self.operation_id,
            apply_operation_id: self.apply_operation_id,
            skipped_external_actions: skipped
                .flat_map(|plan| &plan.changes)
                .map(RunChange::to_string)
                .collect(),
            plan,
            error: error.map(|(code, message)| OperationError { code, message }),
            blockers,
            next_allowed_actions: Vec::from_iter(again),
            record: self.record.at(format!("/v1/provisioning-runs/{}", self.id)),
        })
    }
}

/// One run.
pub async fn get(db: &Db, request: &Request, id: ProvisioningRunId) -> Result<ProvisioningRun> {
    let mut conn = db.read().await?;
    let row = Row::find(&mut conn, &request.reach(), id).await?;
    request.caller.require_in(row.record.account_id, Right::ServicesRead, &row.service)?;
    row.shown(&mut conn).await
}

/// `run` once it has ended or needs attention, or as it is when `longest` has passed or `give_up`
/// completes.
pub async fn settled(
    db: &Db,
    run: ProvisioningRun,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Result<ProvisioningRun> {
    if longest.is_zero() || run.status.is_settled() {
        return Ok(run);
    }
    let now = async {
        read::wait_for_root(db, run.operation_id, longest, give_up).await?;
        let mut conn = db.read().await?;
        Row::find(&mut conn, &run.record.account_id.into(), run.id).await?.shown(&mut conn).await
    };
    match now.await {
        // The run was accepted, and an outage since then must not read as a refusal.
        Err(error) if error.is_outage() => Ok(run),
        now => now,
    }
}

/// The runs in the caller's accounts, newest first, perhaps only one subscription's.
pub async fn list(
    db: &Db,
    request: &Request,
    subscription: Option<AccountServiceId>,
    paging: &Paging,
) -> Result<Page<ProvisioningRun>> {
    let services = request.caller.patterns(Right::ServicesRead)?;
    page(&mut *db.read().await?, &request.reach(), (services, subscription), paging).await
}

/// A subscription's `most` latest runs.
pub(crate) async fn latest(
    conn: &mut PgConnection,
    subscription: AccountServiceId,
    most: u32,
) -> Result<Vec<ProvisioningRun>> {
    let (filter, first) =
        ((vec!["%".into()], Some(subscription)), Paging { cursor: None, limit: most });
    Ok(page(conn, &Reach::All, filter, &first).await?.items)
}

async fn page(
    conn: &mut PgConnection,
    reach: &Reach,
    (services, subscription): (Vec<String>, Option<AccountServiceId>),
    paging: &Paging,
) -> Result<Page<ProvisioningRun>> {
    let rows = sqlx::query_as(select_runs!(
        "run.id < $2 AND service LIKE ANY($3) AND ($4::uuid IS NULL OR account_service_id = $4)
         ORDER BY run.id DESC
         LIMIT $5"
    ))
    .bind(reach.accounts())
    .bind(paging.before::<ProvisioningRunId>()?)
    .bind(services)
    .bind(subscription)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *conn)
    .await?;
    let Page { items: rows, next_cursor } = paging.page(rows, |row: &Row| row.id);
    let mut items = Vec::with_capacity(rows.len());
    for row in rows {
        items.push(row.shown(conn).await?);
    }
    Ok(Page { items, next_cursor })
}
