//! The audit log.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Timestamp,
    id::{AccountId, AuditEventId, RequestId, TokenId},
    words,
};

words! {
    /// Whether the action happened.
    AuditOutcome {
        /// It happened.
        Allowed = "allowed",
        /// It was refused for lack of permission.
        Denied = "denied",
    }
}

/// One change, or one refusal.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(feature = "sql", derive(sqlx::FromRow))]
pub struct AuditEvent {
    /// Its ID.
    pub id: AuditEventId,
    /// Pass as `cursor` to get what follows.
    pub cursor: String,
    /// The account acted on; null for an action on the whole installation.
    pub account_id: Option<AccountId>,
    /// The token that acted; null for `keelson admin`.
    pub actor_id: Option<TokenId>,
    /// The actor's name.
    pub actor: String,
    /// The part of Keelson that was used, such as `blueprints`.
    pub service: String,
    /// What was done, such as `blueprint.create`.
    pub action: String,
    /// The ID of what it was done to, or the path of a refused request.
    pub target: String,
    /// Whether it happened.
    pub outcome: AuditOutcome,
    /// Why it was refused, or which part of the target it concerned.
    pub detail: Option<String>,
    /// The request that caused it.
    pub request_id: RequestId,
    /// When.
    pub created_at: Timestamp,
}

/// The reply to a write: the result, and the audit event that records it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Audited<T> {
    /// The resource as the write left it.
    #[serde(flatten)]
    pub result: T,
    /// The audit event; null for a dry run.
    pub audit_event_id: Option<AuditEventId>,
    /// True when nothing was stored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
}
