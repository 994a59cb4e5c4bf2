//! Approves or rejects a packet. Nothing happens outside.

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Write};
use keelson_model::{
    Code, Fault, Problem,
    id::PacketId,
    name,
    review::{
        Actor, GuardrailEvidence, NewDecision, OperatorEvidence, Packet, PacketStatus, Transition,
        Verdict, WorkStatus,
    },
    scope::Right,
};
use keelson_store::{Error, Result};

use crate::{Reviews, SERVICE, Subject, approvals, packet::Row, requirements};

/// Decides a packet.
pub struct Decide<'a>(pub PacketId, pub NewDecision, pub &'a Reviews);

#[async_trait]
impl Command for Decide<'_> {
    type Output = Packet;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "review.decide";
    const RIGHT: Option<Right> = Some(Right::ReviewsDecide);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Packet>> {
        let (Self(id, given, reviews), caller) = (self, write.caller);
        let mut packet =
            Row::take(&mut write.tx, write.request, (*id, Right::ReviewsDecide)).await?;
        require_pending(&packet)?;
        write.honour_if_match(packet.record.revision)?;
        let subject = packet.inspect(&mut write.tx, reviews).await?;
        let fingerprint = requirements::fingerprint_for(caller, &packet, subject.as_ref());
        if given.decision_requirements_fingerprint != fingerprint {
            let message = "the fingerprint is another token's, or the packet has changed since";
            return Err(Problem::new(Code::DecisionRequirementsStale, message).into());
        }
        check_acknowledgements(
            given.external_effects_acknowledged,
            &given.blocked_external_actions_acknowledged,
            &packet.blocked_actions,
        )?;
        let subject = subject.ok_or_else(|| not_ready(None))?;

        let (packet_status, resource_status) = match given.decision {
            Verdict::ApproveLocalOnly => {
                require_other_hands(caller, &packet, "approve")?;
                if !subject.blockers.is_empty() {
                    return Err(not_ready(Some(&subject)));
                }
                (PacketStatus::ApprovedLocalOnly, packet.progress.status_if_approved())
            }
            Verdict::Reject => {
                reviews
                    .of(packet.progress.packet_type)?
                    .release(&mut write.tx, packet.link())
                    .await?;
                keelson_engine::nudge(&mut write.tx, packet.follower.as_slice()).await?;
                (PacketStatus::Rejected, WorkStatus::Rejected)
            }
        };
        // A change to its subscription withdraws an activation without waiting for the turn.
        let decided = sqlx::query(
            "UPDATE review_packets
             SET status = $2, approved_digest = $3, revision = revision + 1, updated_at = now()
             WHERE id = $1 AND status = 'pending_review'",
        )
        .bind(id)
        .bind(packet_status)
        .bind((given.decision == Verdict::ApproveLocalOnly).then(|| subject.digest()))
        .execute(&mut *write.tx)
        .await?;
        if decided.rows_affected() == 0 {
            return Err(Problem::new(Code::InvalidState, "the packet has just been voided").into());
        }

        let trimmed = |text: &Option<String>| {
            text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(Into::into)
        };
        let guardrails = GuardrailEvidence {
            guardrails: requirements::guardrails(caller),
            actor_binding_fingerprint: caller.binding_fingerprint(),
            external_effects_acknowledged: true,
            blocked_external_actions_acknowledged: packet.blocked_actions.clone(),
            resource_revision: subject.revision,
        };
        let resource_path = packet.resource_path.clone();
        let operator = OperatorEvidence {
            reviewer: Actor { id: caller.id, name: caller.name.clone() },
            reviewer_user_id: trimmed(&given.reviewer_user_id),
            operator_notes: trimmed(&given.operator_notes),
            transition: Transition { resource_path, packet_status, resource_status },
        };
        let evidence =
            approvals::record(&mut write.tx, &packet, given, guardrails, operator).await?;
        let decided = Row::find(&mut write.tx, &packet.account().into(), *id).await?;
        Ok(Change::new(packet.account(), id, decided.into_packet(Some(subject))).noting(evidence))
    }
}

fn require_pending(packet: &Row) -> Result<()> {
    let (id, status) = (packet.id, packet.progress.packet_status);
    let code = match (status, packet.approval_id) {
        (PacketStatus::PendingReview, _) => return Ok(()),
        (_, Some(_)) => Code::ReviewPacketAlreadyDecided,
        (_, None) => Code::InvalidState,
    };
    Err(Problem::new(code, format!("the packet {id} is {status}, and takes no decision")).into())
}

/// Refuses unless `effects` are acknowledged, and `listed` is exactly the `blocked` actions.
pub fn check_acknowledgements(effects: bool, listed: &[String], blocked: &[String]) -> Result<()> {
    const FIELD: &str = "/blocked_external_actions_acknowledged";
    let mut faults = Vec::new();
    if !effects {
        faults.push(Fault::new("/external_effects_acknowledged", "must be true"));
    }
    for missing in blocked.iter().filter(|action| !listed.contains(action)) {
        faults.push(Fault::new(FIELD, format!("lacks `{missing}`; list every blocked action")));
    }
    for (index, action) in listed.iter().enumerate() {
        let message = if !blocked.contains(action) {
            format!("`{}` is not one of this packet's actions; remove it", name::excerpt(action))
        } else if listed[..index].contains(action) {
            format!("`{action}` is listed twice; keep one")
        } else {
            continue;
        };
        faults.push(Fault::new(format!("{FIELD}/{index}"), message));
    }
    if faults.is_empty() { Ok(()) } else { Err(Problem::invalid(faults).into()) }
}

/// Refuses a caller whose own work the packet is.
pub(crate) fn require_other_hands(caller: &Caller, packet: &Row, deed: &str) -> Result<()> {
    if !packet.is_own_work_of(caller) {
        return Ok(());
    }
    let message = format!(
        "{} may not {deed} this packet: it prepared the work, or comes from a token or member that did",
        caller.name
    );
    let problem = Problem::new(Code::Forbidden, message).detail("reason", "self_review");
    Err(Error::from(problem.remedy("Ask somebody else to review it.")).within(packet.account()))
}

pub(crate) fn not_ready(subject: Option<&Subject>) -> Error {
    let blockers = requirements::readiness(subject).blockers;
    let message = blockers.first().map(|first| first.message.clone()).unwrap_or_default();
    Problem::new(Code::ReviewNotReady, message).detail("blockers", blockers).into()
}
