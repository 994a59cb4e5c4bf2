//! Sets usage aside for a request, and gives it back.

use std::collections::BTreeMap;

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Problem,
    billing::{BillingRequest, NewBillingRequest},
    export::ExportFormat,
    id::{AccountServiceId, BillingRequestId},
    review::PacketType,
    scope::Right,
};
use keelson_reviews::Proposal;
use keelson_store::{Result, Tx, new_id, to_json};

use super::{Row, SERVICE, path};
use crate::{subscriptions::Subscription, usage};

/// Prepares a request for the usage of a period that no other request holds.
pub struct PrepareBilling(pub AccountServiceId, pub NewBillingRequest);

#[async_trait]
impl Command for PrepareBilling {
    type Output = BillingRequest;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "billing_export_request.create";
    const RIGHT: Option<Right> = Some(Right::BillingWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<BillingRequest>> {
        let Self(subscription, new) = self;
        let of = Subscription::take(write, (*subscription, Right::BillingWrite)).await?;
        let start = new.period_start.unwrap_or(of.record.created_at);
        let end = new.period_end.unwrap_or(write.tx.now().await?);
        if start >= end {
            let message = format!("must be after the period's start, which is {start}");
            return Err(Problem::fault("/period_end", message).into());
        }
        usage::accrue_hours(&mut write.tx, of.id).await?;
        let (account, id): (_, BillingRequestId) = (of.account(), new_id());
        let held: Vec<(String, i64, i64)> = sqlx::query_as(
            "WITH held AS (
                 UPDATE usage_records SET billing_request_id = $1
                 WHERE account_service_id = $2 AND occurred_at >= $3 AND occurred_at < $4
                   AND billing_request_id IS NULL
                 RETURNING meter, quantity
             )
             SELECT meter, sum(quantity)::bigint, count(*) FROM held GROUP BY meter",
        )
        .bind(id)
        .bind(of.id)
        .bind(start)
        .bind(end)
        .fetch_all(&mut *write.tx)
        .await?;
        let records: i64 = held.iter().map(|(_, _, records)| records).sum();
        let totals: BTreeMap<_, _> =
            held.into_iter().map(|(meter, total, _)| (meter, total)).collect();

        let proposal = Proposal {
            packet_type: PacketType::BillingExport,
            account,
            resource: id.into(),
            resource_path: path(account, of.id, id),
            summary: format!("Bill {}/{} from {start:.0} to {end:.0}", of.account_name, of.name),
            blocked_actions: &["write_billing_export", "deliver_billing_export"],
        };
        let packet = keelson_reviews::open(write, proposal).await?;
        sqlx::query(
            "INSERT INTO billing_requests (
                 id, account_id, account_service_id, review_packet_id, period_start, period_end,
                 format, totals, records
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8::json, $9)",
        )
        .bind(id)
        .bind(account)
        .bind(of.id)
        .bind(packet)
        .bind(start)
        .bind(end)
        .bind(new.format.unwrap_or(ExportFormat::Csv))
        .bind(to_json(&totals)?)
        .bind(records)
        .execute(&mut *write.tx)
        .await?;
        let request = Row::find(&mut write.tx, account, id).await?.shown();
        Ok(Change::new(account, id, request).noting(format!("{records} usage records")))
    }
}

/// Frees a request's usage for another.
pub(super) async fn release(tx: &mut Tx, id: BillingRequestId) -> Result<()> {
    let free = "UPDATE usage_records SET billing_request_id = NULL WHERE billing_request_id = $1";
    sqlx::query(free).bind(id).execute(&mut **tx).await?;
    Ok(())
}

/// Withdraws a request that has not been executed.
pub struct WithdrawBilling(pub AccountServiceId, pub BillingRequestId);

#[async_trait]
impl Command for WithdrawBilling {
    type Output = BillingRequest;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "billing_export_request.withdraw";
    const RIGHT: Option<Right> = Some(Right::BillingWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<BillingRequest>> {
        let Self(subscription, id) = *self;
        let wanted = (subscription, Right::BillingWrite);
        let of = Subscription::authorized(&mut write.tx, write.request, wanted).await?;
        keelson_reviews::turn(&mut write.tx, id).await?;
        let row = Row::of(&mut write.tx, &of, id).await?;
        write.honour_if_match(row.record.revision)?;
        row.progress.require_unexecuted()?;
        keelson_reviews::withdraw(&mut write.tx, id).await?;
        release(&mut write.tx, id).await?;
        Ok(Change::new(of.account(), id, Row::of(&mut write.tx, &of, id).await?.shown()))
    }
}
