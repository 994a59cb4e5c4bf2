//! Accounts, members, tokens, the catalog, provisioning, billing and support.
//!
//! Invariants:
//! - No command gives anybody more than its caller has: not a role, a scope or a lifetime.
//! - Commands make no outside call. Each outside effect is the operation of an executed packet,
//!   or a provisioning run of the terms that such a packet fixed.
//! - What a service provisions is a blueprint in the hosting account, out of the tenant's reach.
//! - A token's secret is never in a command's reply, so that reply can be stored for a replay.

pub mod accounts;
pub mod activations;
pub mod auth;
pub mod billing;
pub mod catalog;
mod delegation;
pub mod entitlements;
pub mod invites;
mod license;
pub mod mail;
pub mod memberships;
pub mod provisioning;
pub mod subscriptions;
pub mod support;
pub mod tokens;
pub mod usage;

use std::sync::Arc;

use keelson_access::{Access, SealedColumn, Write};
use keelson_engine::{Handler, Handlers, NewOperation, Origin, Work};
use keelson_model::{id::OperationId, submission::RetryPolicy};
use keelson_reviews::{Link, Reviewable};
use keelson_store::Result;

pub use crate::license::License;
use crate::{catalog::Catalog, mail::Mailer, support::Desk};

/// Where this crate seals.
pub const SEALED: &[SealedColumn] =
    &[SealedColumn { table: "invites", column: "sealed_code", purposes: &[invites::CODE] }];

/// Adds the handlers that execute this crate's packets.
pub fn register(handlers: &mut Handlers, access: &Access, mailer: Mailer, desk: Option<Desk>) {
    handlers.add(invites::Sender { access: access.clone(), mailer });
    handlers.add(provisioning::Driver { access: access.clone() });
    handlers.add(support::Poster { db: access.db.clone(), desk });
    handlers.add(tokens::Releaser);
}

/// This crate's types of packet.
pub fn reviewables(catalog: &Arc<Catalog>) -> Vec<Arc<dyn Reviewable>> {
    vec![
        Arc::new(activations::Review(catalog.clone())),
        Arc::new(billing::Review),
        Arc::new(invites::Review),
        Arc::new(support::Review),
        Arc::new(tokens::Review),
    ]
}

/// Submits the one step that executes a packet. Its input is the resource's ID.
async fn execute_by<H: Handler>(
    write: &mut Write<'_>,
    link: Link,
    resource: impl serde::Serialize,
) -> Result<OperationId> {
    // About an hour in all, which outlasts a mail server's restart and its greylisting.
    const RETRY: RetryPolicy =
        RetryPolicy { max_attempts: 16, initial_seconds: 1.0, max_seconds: 600.0 };
    let operation = NewOperation {
        input: Some(keelson_store::to_json(&resource)?),
        retry: RETRY,
        timeout_seconds: Some(60.0),
        ..NewOperation::new(H::KIND, Work::Step)
    };
    let origin =
        Origin { account: link.account, actor: write.caller.id, request: write.request.id };
    keelson_engine::submit(&mut write.tx, origin, operation).await
}
