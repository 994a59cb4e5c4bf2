//! Prepares and withdraws activations.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, audit};
use keelson_model::{
    id::{AccountServiceId, ActivationId},
    operation,
    provisioning::{ProvisioningRun, RunAction, RunMode},
    review::PacketType,
    scope::Right,
    service::{Activation, NewActivation},
};
use keelson_reviews::Proposal;
use keelson_store::{Result, Tx, new_id, to_json};
use serde_json::{Value, json};

use super::{Row, path, review::ACTIVATABLE};
use crate::{
    catalog::Catalog,
    provisioning,
    subscriptions::{SERVICE, Subscription},
};

/// How far back a rehearsal is looked for, and how many audit events are cited.
const RECENT: u32 = 20;

/// Voids the open activations of a locked subscription. Executing one takes that lock too.
pub(crate) async fn withdraw_all(tx: &mut Tx, subscription: AccountServiceId) -> Result<()> {
    let open: Vec<ActivationId> = sqlx::query_scalar(
        "SELECT id
         FROM activations
         JOIN review_progress USING (review_packet_id)
         WHERE account_service_id = $1 AND packet_status IN ('pending_review', 'approved_local_only')",
    )
    .bind(subscription)
    .fetch_all(&mut **tx)
    .await?;
    for id in open {
        keelson_reviews::withdraw(tx, id).await?;
    }
    Ok(())
}

async fn evidence(tx: &mut Tx, of: &Subscription) -> Result<Value> {
    let is_rehearsal = |run: &&ProvisioningRun| {
        (run.action, run.mode, run.status)
            == (RunAction::Provision, RunMode::Rehearsal, operation::Status::Succeeded)
            && run.record.created_at >= of.record.updated_at
    };
    let runs = provisioning::latest(tx, of.id, RECENT).await?;
    let rehearsal = runs.iter().find(is_rehearsal);
    let targets = [of.account().to_string(), of.id.to_string()];
    Ok(json!({
        "rehearsal_id": rehearsal.map(|run| run.id),
        "skipped_external_actions": rehearsal.map_or(&[][..], |run| &run.skipped_external_actions),
        "audit_evidence": audit::cite(tx, of.account(), &targets, RECENT).await?,
    }))
}

/// Prepares an activation of the subscription's plan, in place of any that is under review.
pub struct PrepareActivation<'a>(pub AccountServiceId, pub NewActivation, pub &'a Catalog);

#[async_trait]
impl Command for PrepareActivation<'_> {
    type Output = Activation;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "activation.create";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Activation>> {
        let Self(subscription, new, catalog) = self;
        let of = Subscription::take(write, (*subscription, Right::ServicesWrite)).await?;
        of.require(ACTIVATABLE, "activated")?;
        withdraw_all(&mut write.tx, of.id).await?;
        let (account, id): (_, ActivationId) = (of.account(), new_id());
        let proposal = Proposal {
            packet_type: PacketType::Activation,
            account,
            resource: id.into(),
            resource_path: path(&of, id),
            summary: format!(
                "Activate {} on the plan {} for {}",
                of.service, of.plan, of.account_name
            ),
            blocked_actions: &["activate_account", "provision_resources", "start_billing"],
        };
        let packet = keelson_reviews::open(write, proposal).await?;
        let evidence = evidence(&mut write.tx, &of).await?;
        sqlx::query(
            "INSERT INTO activations
                 (id, account_id, account_service_id, review_packet_id, note, evidence)
             VALUES ($1, $2, $3, $4, $5, $6::json)",
        )
        .bind(id)
        .bind(account)
        .bind(of.id)
        .bind(packet)
        .bind(&new.note)
        .bind(to_json(&evidence)?)
        .execute(&mut *write.tx)
        .await?;
        let row = Row::find(&mut write.tx, account, id).await?;
        Ok(Change::new(account, id, row.shown(&mut write.tx, catalog, &of).await?).noting(of.id))
    }
}

/// Withdraws an activation that has not been executed.
pub struct WithdrawActivation<'a>(pub AccountServiceId, pub ActivationId, pub &'a Catalog);

#[async_trait]
impl Command for WithdrawActivation<'_> {
    type Output = Activation;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "activation.withdraw";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Activation>> {
        let Self(subscription, id, catalog) = *self;
        let wanted = (subscription, Right::ServicesWrite);
        let of = Subscription::authorized(&mut write.tx, write.request, wanted).await?;
        keelson_reviews::turn(&mut write.tx, id).await?;
        let row = Row::of(&mut write.tx, &of, id).await?;
        write.honour_if_match(row.record.revision)?;
        row.progress.require_unexecuted()?;
        keelson_reviews::withdraw(&mut write.tx, id).await?;
        let row = Row::of(&mut write.tx, &of, id).await?;
        Ok(Change::new(of.account(), id, row.shown(&mut write.tx, catalog, &of).await?))
    }
}
