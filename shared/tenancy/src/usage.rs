//! Meters what subscriptions use.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write, quota};
use keelson_model::{
    Problem, Timestamp,
    billing::{NewUsage, Usage},
    id::{AccountServiceId, BillingRequestId, UsageId},
    name,
    page::Page,
    scope::Right,
    service::{self, AccountServiceStatus as Status},
};
use keelson_store::{Db, Result, Tx, new_id, paging::Paging};
use sqlx::PgConnection;

use crate::{billing::SERVICE, subscriptions::Subscription};

/// The changes that provisioning runs applied.
pub(crate) const OPERATIONS: &str = "operations";
/// Each whole hour of each provisioned resource.
const RESOURCE_HOURS: &str = "resource_hours";
pub(crate) const BUILT_IN_METERS: [&str; 2] = [OPERATIONS, RESOURCE_HOURS];

macro_rules! select_usage {
    ($rest:literal) => {
        concat!(
            "SELECT *, billing_request_id AS billing_export_request_id,
                 CASE WHEN is_tally THEN quantity ELSE 1 END AS revision,
                 greatest(created_at, occurred_at) AS updated_at
             FROM usage_records
             WHERE account_service_id = $1 AND ",
            $rest
        )
    };
}

fn shown(mut usage: Usage) -> Usage {
    let subscription = service::path(usage.record.account_id, usage.account_service_id);
    usage.record.import_path = format!("{subscription}/usage/{}", usage.id);
    usage
}

async fn find(conn: &mut PgConnection, of: &Subscription, id: UsageId) -> Result<Usage> {
    let query = sqlx::query_as(select_usage!("id = $2")).bind(of.id).bind(id);
    Ok(query.fetch_optional(conn).await?.map(shown).ok_or_else(|| Problem::not_found(id))?)
}

/// Stores a `quantity` above zero, as of `at` or else now.
pub(crate) async fn insert(
    tx: &mut Tx,
    subscription: AccountServiceId,
    (meter, quantity): (&str, i64),
    at: Option<Timestamp>,
) -> Result<UsageId> {
    let id = new_id();
    sqlx::query(
        "INSERT INTO usage_records (id, account_id, account_service_id, meter, quantity, occurred_at)
         SELECT $1, account_id, id, $3, $4, coalesce($5, now()) FROM account_services WHERE id = $2",
    )
    .bind(id)
    .bind(subscription)
    .bind(meter)
    .bind(quantity)
    .bind(at)
    .execute(&mut **tx)
    .await?;
    Ok(id)
}

/// Meters a `quantity` above zero that has been used, whatever the plan's limit. An hour's use
/// shares one record until a billing request takes it, so a busy service adds few rows.
pub async fn tally(
    tx: &mut Tx,
    subscription: AccountServiceId,
    meter: &str,
    quantity: i64,
) -> Result<()> {
    sqlx::query(
        "WITH added AS (
             UPDATE usage_records
             SET quantity = quantity + $4, occurred_at = greatest(occurred_at, now())
             WHERE billing_request_id IS NULL AND id = (
                 SELECT id
                 FROM usage_records
                 WHERE account_service_id = $2 AND meter = $3 AND is_tally
                   AND billing_request_id IS NULL
                   AND occurred_at >= date_trunc('hour', now(), 'UTC')
                 LIMIT 1
             )
             RETURNING id
         )
         INSERT INTO usage_records (
             id, account_id, account_service_id, meter, quantity, occurred_at, is_tally
         )
         SELECT $1, account_id, id, $3, $4, now(), true
         FROM account_services
         WHERE id = $2 AND NOT EXISTS (SELECT FROM added)",
    )
    .bind(new_id::<UsageId>())
    .bind(subscription)
    .bind(meter)
    .bind(quantity)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// One meter's total in the calendar month, in UTC, of `at` or else now.
pub(crate) async fn month_total(
    conn: &mut PgConnection,
    subscription: AccountServiceId,
    meter: &str,
    at: Option<Timestamp>,
) -> Result<i64> {
    let totals = month_totals(conn, subscription, at).await?;
    Ok(totals.into_iter().find(|(name, _)| name == meter).map_or(0, |(_, total)| total))
}

/// Each meter's total in the calendar month, in UTC, of `at` or else now.
pub(crate) async fn month_totals(
    conn: &mut PgConnection,
    subscription: AccountServiceId,
    at: Option<Timestamp>,
) -> Result<Vec<(String, i64)>> {
    let totals = sqlx::query_as(
        "SELECT meter, sum(quantity)::bigint
         FROM usage_records, date_trunc('month', coalesce($2, now()) AT TIME ZONE 'UTC') AS month
         WHERE account_service_id = $1
           AND occurred_at >= month AT TIME ZONE 'UTC'
           AND occurred_at < (month + interval '1 month') AT TIME ZONE 'UTC'
         GROUP BY meter",
    );
    Ok(totals.bind(subscription).bind(at).fetch_all(conn).await?)
}

/// Records the whole hours that a locked subscription's resources have had since the last time.
pub(crate) async fn accrue_hours(tx: &mut Tx, subscription: AccountServiceId) -> Result<()> {
    let accrued: Option<(i64, Timestamp)> = sqlx::query_as(
        "UPDATE account_services
         SET metered_until = metered_until + hours * interval '1 hour'
         FROM (SELECT floor(extract(epoch FROM now() - metered_until) / 3600)::bigint AS hours
               FROM account_services
               WHERE id = $1) AS passed
         WHERE id = $1 AND hours > 0
         RETURNING hours * resource_count, metered_until",
    )
    .bind(subscription)
    .fetch_optional(&mut **tx)
    .await?;
    if let Some((quantity @ 1.., until)) = accrued {
        insert(tx, subscription, (RESOURCE_HOURS, quantity), Some(until)).await?;
    }
    Ok(())
}

/// Records the hours of a few subscriptions that are due, and says whether it found any.
pub async fn meter_hours(db: &Db) -> Result<bool> {
    let mut tx = db.begin().await?;
    let due: Vec<AccountServiceId> = sqlx::query_scalar(
        "SELECT id
         FROM account_services
         WHERE metered_until <= now() - interval '1 hour'
         LIMIT 100
         FOR NO KEY UPDATE SKIP LOCKED",
    )
    .fetch_all(&mut *tx)
    .await?;
    for id in &due {
        accrue_hours(&mut tx, *id).await?;
    }
    tx.commit().await?;
    Ok(!due.is_empty())
}

/// Records use that an operator measured outside Keelson.
pub struct RecordUsage(pub AccountServiceId, pub NewUsage);

#[async_trait]
impl Command for RecordUsage {
    type Output = Usage;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "usage.record";
    const RIGHT: Option<Right> = Some(Right::BillingWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Usage>> {
        let Self(id, NewUsage { meter, quantity, occurred_at }) = self;
        let found = Subscription::take(write, (*id, Right::BillingWrite)).await?;
        write.caller.require_operator("record usage")?;
        found.require(&[Status::Activated, Status::Active, Status::Suspended], "metered")?;
        let meters = found.terms().map_or(&[][..], |terms| &terms.meters);
        if !meters.contains(meter) {
            let message = name::unknown("meter", meter, meters.iter().map(String::as_str));
            return Err(Problem::fault("/meter", message).into());
        }
        let lifetime = found.record.created_at..=write.tx.now().await?;
        if occurred_at.is_some_and(|at| !lifetime.contains(&at)) {
            let message =
                format!("must be from {}, when the subscription began, to now", lifetime.start());
            return Err(Problem::fault("/occurred_at", message).into());
        }
        if let Some(&limit) = found.terms().and_then(|terms| terms.limits.get(meter)) {
            let used = month_total(&mut write.tx, *id, meter, *occurred_at).await?;
            if used + quantity > limit {
                return Err(quota::exceeded(meter, limit, used).into());
            }
        }
        let record = insert(&mut write.tx, *id, (meter, *quantity), *occurred_at).await?;
        let usage = find(&mut write.tx, &found, record).await?;
        Ok(Change::new(found.account(), record, usage).noting(format!("{quantity} {meter}")))
    }
}

/// One usage record.
pub async fn get(db: &Db, request: &Request, of: AccountServiceId, id: UsageId) -> Result<Usage> {
    let mut conn = db.read().await?;
    let found = Subscription::authorized(&mut conn, request, (of, Right::BillingRead)).await?;
    find(&mut conn, &found, id).await
}

/// A subscription's usage, newest first, perhaps only what one request bills.
pub async fn list(
    db: &Db,
    request: &Request,
    (of, billed_by): (AccountServiceId, Option<BillingRequestId>),
    paging: &Paging,
) -> Result<Page<Usage>> {
    let mut conn = db.read().await?;
    Subscription::authorized(&mut conn, request, (of, Right::BillingRead)).await?;
    let records = sqlx::query_as(select_usage!(
        "id < $2 AND ($3::uuid IS NULL OR billing_request_id = $3) ORDER BY id DESC LIMIT $4"
    ))
    .bind(of)
    .bind(paging.before::<UsageId>()?)
    .bind(billed_by)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *conn)
    .await?;
    Ok(paging.page(records, |usage: &Usage| usage.id).map(shown))
}
