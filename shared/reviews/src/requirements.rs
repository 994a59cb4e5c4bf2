//! What one caller must send to decide one packet. Pure: reading and deciding share it.

use keelson_access::{Caller, fingerprint};
use keelson_model::{
    Code,
    record::Blocker,
    review::{
        Approval, IdempotencyNeeds, NewDecision, PacketStatus, Readiness, Requirements, Templates,
        TransitionPreview, Verdict, WorkStatus,
    },
    scope::Right,
};
use serde_json::json;

use crate::{Subject, packet::Row};

const REQUIRED_FIELDS: [&str; 4] = [
    "decision",
    "decision_requirements_fingerprint",
    "external_effects_acknowledged",
    "blocked_external_actions_acknowledged",
];
const OPTIONAL_FIELDS: [&str; 2] = ["reviewer_user_id", "operator_notes"];

/// The rules of review that hold for `caller`.
pub fn guardrails(caller: &Caller) -> Vec<String> {
    let separation = if caller.dev_default { "self_review_waived" } else { "no_self_review" };
    let rules = [
        "decision_has_no_outside_effect",
        "exact_acknowledgements",
        "fingerprint_binds_actor_and_content",
        separation,
        "separate_execution",
    ];
    rules.map(Into::into).into()
}

pub(crate) fn readiness(subject: Option<&Subject>) -> Readiness {
    let gone = || vec![Blocker::new("linked_resource_missing", "the linked resource is gone")];
    let blockers = subject.map_or_else(gone, |subject| subject.blockers.clone());
    Readiness {
        exists: subject.is_some(),
        ready: blockers.is_empty(),
        revision: subject.map(|subject| subject.revision),
        blockers,
    }
}

pub(crate) fn fingerprint_for(caller: &Caller, packet: &Row, subject: Option<&Subject>) -> String {
    let blockers = readiness(subject).blockers;
    fingerprint(&json!([
        packet.id,
        packet.progress.packet_status,
        caller.binding_fingerprint(),
        Vec::from_iter(blockers.iter().map(|blocker| &blocker.code)),
        packet.blocked_actions,
        subject.map(Subject::digest),
    ]))
}

pub(crate) fn of(
    caller: &Caller,
    packet: Row,
    subject: Option<Subject>,
    decision: Option<Approval>,
) -> Requirements {
    let (progress, readiness) = (&packet.progress, readiness(subject.as_ref()));
    let fingerprint = fingerprint_for(caller, &packet, subject.as_ref());
    let is_pending = progress.packet_status == PacketStatus::PendingReview;
    let (obstacle, may_reject) = if decision.is_some() {
        (Some(Code::ReviewPacketAlreadyDecided.as_str()), false)
    } else if !is_pending {
        (Some("review_packet_voided"), false)
    } else if !caller.may(Right::ReviewsDecide, progress.packet_type.as_str()) {
        (Some("missing_scope"), false)
    } else if caller.prepare_only {
        (Some("prepare_only"), false)
    } else if !readiness.exists {
        (Some("linked_resource_missing"), false)
    } else if packet.is_own_work_of(caller) {
        (Some("self_review"), true)
    } else {
        ((!readiness.ready).then_some(Code::ReviewNotReady.as_str()), true)
    };
    let template = |decision| NewDecision {
        decision,
        decision_requirements_fingerprint: fingerprint.clone(),
        external_effects_acknowledged: true,
        blocked_external_actions_acknowledged: packet.blocked_actions.clone(),
        reviewer_user_id: None,
        operator_notes: None,
    };
    let fields =
        |names: &[&str]| names.iter().filter(|_| is_pending).map(|name| (*name).into()).collect();
    Requirements {
        review_packet_id: packet.id,
        status: progress.packet_status,
        decision_allowed: obstacle.is_none(),
        decision_blocked_reason: obstacle.map(Into::into),
        decision_templates: Templates {
            approve_local_only: obstacle.is_none().then(|| template(Verdict::ApproveLocalOnly)),
            reject: may_reject.then(|| template(Verdict::Reject)),
        },
        actor_binding_fingerprint: caller.binding_fingerprint(),
        required_body_fields: fields(&REQUIRED_FIELDS),
        optional_body_fields: fields(&OPTIONAL_FIELDS),
        idempotency: IdempotencyNeeds {
            header: "Idempotency-Key".into(),
            required: false,
            replay:
                "The same key and body get the first reply; any other second decision gets 409."
                    .into(),
        },
        guardrails: guardrails(caller),
        readiness,
        details: subject.map(|subject| subject.content).unwrap_or_default(),
        transition_preview: TransitionPreview {
            resource_path: packet.resource_path.clone(),
            status_if_approved: progress.status_if_approved(),
            status_if_rejected: WorkStatus::Rejected,
            next_operator_action: progress.execute_action(),
            effects_that_stay_off: packet.blocked_actions.clone(),
        },
        decision_requirements_fingerprint: fingerprint,
        blocked_external_actions: packet.blocked_actions,
        terminal_decision: decision,
    }
}
