//! Review packets, their decisions, and what reviewed resources have in common.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    id::{ApprovalId, OperationId, PacketId, TokenId},
    operation::Status,
    record::{Blocker, NextAction, Record},
    words,
};

words! {
    /// What a packet asks for.
    PacketType {
        /// Sending an invite.
        Invite = "invite",
        /// Making a service token's secret.
        ServiceToken = "service_token",
        /// Activating and provisioning an account service.
        Activation = "activation",
        /// Writing a billing export.
        BillingExport = "billing_export",
        /// Handing a support case over.
        SupportCase = "support_case",
        /// Applying a plan, in an account that requires review.
        BlueprintApply = "blueprint_apply",
        /// Starting or replacing a live blueprint, in an account that requires review.
        LiveApply = "live_apply",
        /// Running operations that call outside, in an account that requires review.
        Operation = "operation",
        /// Letting a workflow run go past an approval.
        WorkflowApproval = "workflow_approval",
        /// Making a QR code's link redirect.
        QrCode = "qr_code",
        /// Importing QR links.
        QrImport = "qr_import",
        /// Changing where a live QR code leads.
        QrMutation = "qr_mutation",
        /// Making, changing or deleting a bucket, in an account that requires review.
        Bucket = "bucket",
        /// Putting a deployment into production.
        SitePromotion = "site_promotion",
        /// Routing a domain.
        Domain = "domain",
    }
}

impl PacketType {
    /// Whether its resource belongs to a subscription.
    pub fn concerns_a_service(self) -> bool {
        matches!(self, Self::Activation | Self::BillingExport | Self::SupportCase)
    }

    /// The one catalog service that it is about, if it is about one.
    pub fn service(self) -> Option<&'static str> {
        match self {
            Self::Bucket => Some("storage"),
            Self::Domain => Some("domains"),
            Self::QrCode | Self::QrImport | Self::QrMutation => Some("qr"),
            Self::SitePromotion => Some("sites"),
            _ => None,
        }
    }
}

words! {
    /// Where a packet is in its life.
    PacketStatus {
        /// It waits for a decision.
        PendingReview = "pending_review",
        /// It was approved, and nothing has happened outside.
        ApprovedLocalOnly = "approved_local_only",
        /// It was rejected.
        Rejected = "rejected",
        /// Its operation was started.
        Executed = "executed",
        /// Its resource was withdrawn, or edited after the approval.
        Voided = "voided",
    }
}

impl PacketStatus {
    /// Whether its work waits for a decision or an execution.
    pub fn is_open(self) -> bool {
        matches!(self, Self::PendingReview | Self::ApprovedLocalOnly)
    }
}

words! {
    /// What a reviewer decides.
    Verdict {
        /// Allow an execution. This does nothing outside.
        ApproveLocalOnly = "approve_local_only",
        /// Refuse the work.
        Reject = "reject",
    }
}

words! {
    /// Where a reviewed resource is in its life.
    WorkStatus {
        /// Its packet waits for a decision.
        Draft = "draft",
        /// Its packet is approved, and waits to be executed.
        ReadyForReview = "ready_for_review",
        /// The same, for a support case.
        OpenLocalOnly = "open_local_only",
        /// Its packet was rejected.
        Rejected = "rejected",
        /// Its operation is under way.
        Executing = "executing",
        /// Its operation failed or was cancelled.
        Failed = "failed",
        /// An invite has been mailed.
        Sent = "sent",
        /// An invite has been accepted.
        Accepted = "accepted",
        /// A token's secret can be collected.
        Collectable = "collectable",
        /// A token is in use, or a QR code is published.
        Active = "active",
        /// A published QR code is turned off.
        Paused = "paused",
        /// A support case has been handed over.
        Open = "open",
        /// An activation or a billing export is done.
        Completed = "completed",
        /// A support case is over.
        Closed = "closed",
        /// It was revoked or withdrawn.
        Revoked = "revoked",
        /// Its time has run out.
        Expired = "expired",
    }
}

/// The fields of every resource that goes through review.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Reviewed {
    /// Where it is in its life.
    pub status: WorkStatus,
    /// Its current packet.
    pub review_packet_id: PacketId,
    /// The operation that executes it.
    pub execution_operation_id: Option<OperationId>,
    /// What it waits for.
    pub blockers: Vec<Blocker>,
    /// What a caller can do now.
    pub next_allowed_actions: Vec<NextAction>,
}

/// Work that somebody prepared, for somebody else to decide.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Packet {
    /// Its ID.
    pub id: PacketId,
    /// The same, under the name that every reply to preparing work has.
    pub review_packet_id: PacketId,
    /// What it asks for.
    #[serde(rename = "type")]
    pub packet_type: PacketType,
    /// Where it is in its life.
    pub status: PacketStatus,
    /// What it asks for, in one line.
    pub summary: String,
    /// The URL path of the linked resource.
    pub resource_path: String,
    /// The tokens that prepared or edited it.
    pub prepared_by: Vec<Actor>,
    /// What does not happen until it is executed.
    pub blocked_external_actions: Vec<String>,
    /// What is under review, such as the plan. Null in lists, and once the resource is gone.
    pub details: Value,
    /// The fingerprint that its decision named.
    pub decision_requirements_fingerprint: Option<String>,
    /// The record of its decision.
    pub operator_approval_id: Option<ApprovalId>,
    /// The guardrails that its decision passed.
    pub guardrail_evidence: Option<GuardrailEvidence>,
    /// Who decided, and what followed.
    pub operator_evidence: Option<OperatorEvidence>,
    /// The operation that executes it.
    pub execution_operation_id: Option<OperationId>,
    /// That operation's status, for as long as it is kept.
    pub execution_status: Option<Status>,
    /// What stands in its way.
    pub blockers: Vec<Blocker>,
    /// What a caller can do now.
    pub next_allowed_actions: Vec<NextAction>,
    /// The usual fields.
    #[serde(flatten)]
    pub record: Record,
}

/// The URL path of a packet.
pub fn path(id: PacketId) -> String {
    format!("/v1/review-packets/{id}")
}

/// A token, as records name it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Actor {
    /// Its ID.
    pub id: TokenId,
    /// Its name.
    pub name: String,
}

/// What this caller must send to decide a packet as it is now.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Requirements {
    /// The packet.
    pub review_packet_id: PacketId,
    /// Its status.
    pub status: PacketStatus,
    /// Whether this caller may approve it now. Where only a rejection is open, that has a template.
    pub decision_allowed: bool,
    /// Why not, as a stable word.
    pub decision_blocked_reason: Option<String>,
    /// The actions that a decision must acknowledge, all and no others.
    pub blocked_external_actions: Vec<String>,
    /// Covers the packet's status, the caller, the readiness, the actions and the resource.
    pub decision_requirements_fingerprint: String,
    /// Covers who the caller is and what it may do.
    pub actor_binding_fingerprint: String,
    /// The fields that a decision needs.
    pub required_body_fields: Vec<String>,
    /// The fields that it may also have.
    pub optional_body_fields: Vec<String>,
    /// How to repeat a decision safely.
    pub idempotency: IdempotencyNeeds,
    /// The rules that a decision is held to.
    pub guardrails: Vec<String>,
    /// Whether the linked resource can go ahead.
    pub readiness: Readiness,
    /// What is under review: the very content that the fingerprint covers.
    pub details: Value,
    /// What each decision would lead to.
    pub transition_preview: TransitionPreview,
    /// A ready body for each decision that is open.
    pub decision_templates: Templates,
    /// The record of the decision, once there is one.
    pub terminal_decision: Option<Approval>,
}

/// How to repeat a decision safely.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct IdempotencyNeeds {
    /// The header to send.
    pub header: String,
    /// Whether a decision without it is refused.
    pub required: bool,
    /// What a repeat gets.
    pub replay: String,
}

/// Whether a linked resource can go ahead.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Readiness {
    /// Whether it still exists.
    pub exists: bool,
    /// Whether it exists and has no blocker.
    pub ready: bool,
    /// Its revision.
    pub revision: Option<i64>,
    /// What stands in its way.
    pub blockers: Vec<Blocker>,
}

/// What each decision would lead to.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct TransitionPreview {
    /// The URL path of the linked resource.
    pub resource_path: String,
    /// Its status after an approval.
    pub status_if_approved: WorkStatus,
    /// Its status after a rejection.
    pub status_if_rejected: WorkStatus,
    /// What makes an approved packet happen.
    pub next_operator_action: NextAction,
    /// What stays off after either decision.
    pub effects_that_stay_off: Vec<String>,
}

/// A ready body for each decision that is open.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Templates {
    /// To approve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approve_local_only: Option<NewDecision>,
    /// To reject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reject: Option<NewDecision>,
}

/// A decision on a packet.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDecision {
    /// What is decided.
    pub decision: Verdict,
    /// From the requirements that this caller read.
    #[schema(max_length = 100)]
    pub decision_requirements_fingerprint: String,
    /// Must be true.
    pub external_effects_acknowledged: bool,
    /// Every blocked action, and no other.
    #[schema(max_items = 100)]
    pub blocked_external_actions_acknowledged: Vec<String>,
    /// The person behind the token. It is recorded as given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 255)]
    pub reviewer_user_id: Option<String>,
    /// Why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 4000)]
    pub operator_notes: Option<String>,
}

/// The record of one decision.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Approval {
    /// Its ID.
    pub id: ApprovalId,
    /// Its packet.
    pub review_packet_id: PacketId,
    /// What was decided.
    pub decision: Verdict,
    /// The fingerprint that it named.
    pub decision_requirements_fingerprint: String,
    /// The guardrails that it passed.
    pub guardrail_evidence: GuardrailEvidence,
    /// Who decided, and what followed.
    pub operator_evidence: OperatorEvidence,
    /// The usual fields.
    #[serde(flatten)]
    pub record: Record,
}

/// The guardrails that a decision passed.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct GuardrailEvidence {
    /// The rules that it was held to.
    pub guardrails: Vec<String>,
    /// The decider's binding at the time.
    pub actor_binding_fingerprint: String,
    /// Always true.
    pub external_effects_acknowledged: bool,
    /// The actions that it acknowledged.
    pub blocked_external_actions_acknowledged: Vec<String>,
    /// The revision of the resource that was reviewed.
    pub resource_revision: i64,
}

/// Who decided, and what followed.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct OperatorEvidence {
    /// The token that decided.
    pub reviewer: Actor,
    /// The person that it named.
    pub reviewer_user_id: Option<String>,
    /// Its notes, trimmed.
    pub operator_notes: Option<String>,
    /// What changed.
    pub transition: Transition,
}

/// What a decision changed.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Transition {
    /// The URL path of the linked resource.
    pub resource_path: String,
    /// The packet's new status.
    pub packet_status: PacketStatus,
    /// The resource's new status.
    pub resource_status: WorkStatus,
}

/// Work that either started, or waits for review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Gated<T> {
    /// It started.
    Started(T),
    /// Its account requires review.
    Held(Box<Packet>),
}
