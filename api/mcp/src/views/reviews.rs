//! Review packets, and the subscriptions that some are about.

use keelson_model::{
    provisioning::ProvisioningRun,
    review::{Packet, PacketStatus},
    service::AccountService,
};
use serde_json::{Value, json};

use super::{Window, blockers, present, some};

/// A packet, without what is under review: whoever prepared it knows that.
pub(crate) fn packet(packet: &Packet) -> Value {
    let next = match packet.status {
        PacketStatus::PendingReview | PacketStatus::ApprovedLocalOnly => format!(
            "Nothing has happened outside. Ask the user to have a reviewer run `keelson review {}`.",
            packet.id
        ),
        PacketStatus::Executed => "Call `inspect` with `execution_operation_id`.".into(),
        PacketStatus::Rejected | PacketStatus::Voided => "It will not run.".into(),
    };
    // `next` says that it waits for its reviewer.
    let mut obstacles = packet.blockers.clone();
    obstacles.retain(|blocker| !["review", "execution"].contains(&&*blocker.code));
    present(json!({
        "held_for_review": packet.status.is_open().then_some(true),
        "id": packet.id,
        "type": packet.packet_type,
        "status": packet.status,
        "summary": packet.summary,
        "reviewer_notes": packet.operator_evidence.as_ref().map(|said| &said.operator_notes),
        "blockers": blockers(&obstacles),
        "execution_operation_id": packet.execution_operation_id,
        "execution_status": packet.execution_status,
        "next": next,
    }))
}

/// An account's subscription to a service.
pub(crate) fn subscription(subscription: &AccountService, window: Window) -> Value {
    present(json!({
        "id": subscription.id,
        "name": subscription.name,
        "service": subscription.service,
        "plan": subscription.plan,
        "status": subscription.status,
        "outputs": window.cut(json!(subscription.outputs)),
        "blockers": blockers(&subscription.blockers),
    }))
}

/// A provisioning run, such as a rehearsal.
pub(crate) fn provisioning(run: &ProvisioningRun, window: Window) -> Value {
    present(json!({
        "id": run.id,
        "mode": run.mode,
        "status": run.status,
        "would": some(&run.skipped_external_actions).map(|skipped| window.cut(json!(skipped))),
        "error": run.error,
        "blockers": blockers(&run.blockers),
    }))
}
