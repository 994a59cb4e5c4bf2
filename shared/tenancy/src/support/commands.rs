//! Prepares, edits and closes cases.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    id::{AccountServiceId, SupportCaseId},
    name,
    provisioning::ProvisioningRun,
    review::PacketType,
    scope::Right,
    support::{NewSupportCase, Severity, SupportCase},
};
use keelson_reviews::Proposal;
use keelson_store::{Result, Tx, new_id, to_json};
use serde_json::{Value, json};

use super::{QUOTA, Row, SERVICE, path};
use crate::{provisioning, subscriptions::Subscription};

const RUNS_CITED: u32 = 5;

async fn evidence(tx: &mut Tx, of: &Subscription) -> Result<Value> {
    let cite = |run: ProvisioningRun| {
        json!({
            "id": run.id,
            "action": run.action,
            "mode": run.mode,
            "status": run.status,
            "error": run.error,
            "created_at": run.record.created_at,
        })
    };
    let runs = provisioning::latest(tx, of.id, RUNS_CITED).await?;
    Ok(json!({
        "account": of.account_name,
        "name": of.name,
        "service": of.service,
        "active_plan": of.terms().map(|terms| &terms.plan),
        "status": of.status,
        "provisioning_runs": Vec::from_iter(runs.into_iter().map(cite)),
    }))
}

/// Stores a case, or the next version of one.
async fn store(
    write: &mut Write<'_>,
    of: &Subscription,
    new: &NewSupportCase,
    was: Option<&Row>,
) -> Result<Change<SupportCase>> {
    let (account, id) = (of.account(), was.map_or_else(new_id, |was| was.id));
    let (subject, severity) = (new.subject.trim(), new.severity.unwrap_or(Severity::Normal));
    if subject.is_empty() || subject.contains(char::is_control) {
        let message = "must be one line of text; put the rest in `description`";
        return Err(Problem::fault("/subject", message).into());
    }
    let proposal = Proposal {
        packet_type: PacketType::SupportCase,
        account,
        resource: id.into(),
        resource_path: path(account, of.id, id),
        summary: format!("Hand over a case ({severity}): {}", name::excerpt(subject)),
        blocked_actions: &["post_support_case"],
    };
    let packet = keelson_reviews::propose(write, was.map(|was| &was.progress), proposal).await?;
    let evidence = evidence(&mut write.tx, of).await?;
    sqlx::query(
        "INSERT INTO support_cases AS old (
             id, account_id, account_service_id, review_packet_id, subject, description, severity,
             evidence
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8::json)
         ON CONFLICT (id) DO UPDATE
         SET review_packet_id = $4, subject = $5, description = $6, severity = $7,
             evidence = $8::json, revision = old.revision + 1, updated_at = now()",
    )
    .bind(id)
    .bind(account)
    .bind(of.id)
    .bind(packet)
    .bind(subject)
    .bind(&new.description)
    .bind(severity)
    .bind(to_json(&evidence)?)
    .execute(&mut *write.tx)
    .await?;
    Ok(Change::new(account, id, Row::find(&mut write.tx, account, id).await?.shown()))
}

async fn subscription(write: &mut Write<'_>, id: AccountServiceId) -> Result<Subscription> {
    Subscription::authorized(&mut write.tx, write.request, (id, Right::SupportWrite)).await
}

async fn take(write: &mut Write<'_>, of: &Subscription, id: SupportCaseId) -> Result<Row> {
    keelson_reviews::turn(&mut write.tx, id).await?;
    let row = Row::of(&mut write.tx, of, id).await?;
    write.honour_if_match(row.record.revision)?;
    Ok(row)
}

/// Prepares a case.
pub struct OpenCase(pub AccountServiceId, pub NewSupportCase);

#[async_trait]
impl Command for OpenCase {
    type Output = SupportCase;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "support_case.create";
    const RIGHT: Option<Right> = Some(Right::SupportWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<SupportCase>> {
        let of = subscription(write, self.0).await?;
        QUOTA.reserve(&mut write.tx, of.account()).await?;
        store(write, &of, &self.1, None).await
    }
}

/// Replaces a case that has not been handed over.
pub struct UpdateCase(pub AccountServiceId, pub SupportCaseId, pub NewSupportCase);

#[async_trait]
impl Command for UpdateCase {
    type Output = SupportCase;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "support_case.update";
    const RIGHT: Option<Right> = Some(Right::SupportWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<SupportCase>> {
        let of = subscription(write, self.0).await?;
        let old = take(write, &of, self.1).await?;
        if old.closed_at.is_some() {
            let problem = Problem::new(Code::InvalidState, "the case is closed");
            return Err(problem.remedy("Prepare a new one.").into());
        }
        store(write, &of, &self.2, Some(&old)).await
    }
}

/// Closes a case, whether or not it has been handed over.
pub struct CloseCase(pub AccountServiceId, pub SupportCaseId);

#[async_trait]
impl Command for CloseCase {
    type Output = SupportCase;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "support_case.close";
    const RIGHT: Option<Right> = Some(Right::SupportWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<SupportCase>> {
        let of = subscription(write, self.0).await?;
        let id = take(write, &of, self.1).await?.id;
        sqlx::query(
            "UPDATE support_cases SET closed_at = now(), revision = revision + 1, updated_at = now()
             WHERE id = $1 AND closed_at IS NULL",
        )
        .bind(id)
        .execute(&mut *write.tx)
        .await?;
        keelson_reviews::withdraw(&mut write.tx, id).await?;
        Ok(Change::new(of.account(), id, Row::of(&mut write.tx, &of, id).await?.shown()))
    }
}
