//! Who may read an event: whoever could learn the same from the API.

use keelson_access::Caller;
use keelson_model::{
    id::{AccountId, TokenId},
    scope::Right,
};
use serde::{Deserialize, Serialize};

/// The readers of one event.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// A test event, which says nothing.
    Anyone,
    /// Readers of this service's part of the audit log.
    Audit {
        /// The service.
        service: String,
    },
    /// Readers of operations of this kind, and the token that it runs as.
    Operation {
        /// The kind.
        kind: String,
        /// The token.
        actor: TokenId,
    },
}

impl Audience {
    /// Whether `caller` may read such an event of `account`.
    pub fn includes(&self, caller: &Caller, account: AccountId) -> bool {
        let in_scope = match self {
            Self::Anyone => true,
            Self::Audit { service } => caller.may(Right::AuditRead, service),
            Self::Operation { kind, actor } => {
                caller.id == *actor || caller.may(Right::OperationsRead, kind)
            }
        };
        in_scope && caller.reach.includes(account)
    }
}
