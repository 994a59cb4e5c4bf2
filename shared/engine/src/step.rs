//! One claimed attempt at an operation, as its handler sees it.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use keelson_model::id::{AccountId, OperationId, RequestId, TokenId};
use keelson_store::{Db, Tx};
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use crate::{Failure, Intent, fleet::Member};

/// A worker's title to one operation. Every write names it, and a later claim voids it.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Lease {
    /// The operation.
    pub id: OperationId,
    /// The claim.
    pub epoch: i32,
    /// The top of its graph.
    pub root_id: OperationId,
    // Known from the claim, so that completion can lock all that it will touch in one query.
    #[sqlx(default)]
    pub(crate) parent_id: Option<OperationId>,
    #[sqlx(default)]
    pub(crate) dependants: Vec<OperationId>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Claimed {
    #[sqlx(flatten)]
    pub lease: Lease,
    pub account_id: AccountId,
    actor_id: TokenId,
    request_id: RequestId,
    trace_parent: Option<String>,
    kind: String,
    pub name: Option<String>,
    pub queue: String,
    pub attempt: i32,
    timeout_seconds: Option<f64>,
    pub input: Option<String>,
    pub reported: Option<String>,
    sealed: Option<Vec<u8>>,
    intent: Option<Intent>,
    adopted_id: Option<String>,
    stopping: bool,
}

/// What a handler is given.
pub struct Step {
    /// The worker's title to it.
    pub lease: Lease,
    /// The account that it belongs to.
    pub account: AccountId,
    /// The token whose permissions it runs with.
    pub actor: TokenId,
    /// The request that submitted it.
    pub request: RequestId,
    /// That request's W3C trace context.
    pub trace_parent: Option<String>,
    /// Its kind.
    pub kind: String,
    /// This attempt's number, from 1.
    pub attempt: i32,
    /// The longest that this attempt may take.
    pub timeout_seconds: Option<f64>,
    /// Its input, as JSON text.
    pub input: String,
    /// What its submitter sealed for the handler.
    pub sealed: Vec<u8>,
    /// What an earlier attempt was about to do outside. If there is one, look before acting.
    pub earlier_intent: Option<Intent>,
    /// The outside ID that a person said to adopt.
    pub adopted_id: Option<String>,
    /// Cancelled once the operation has been asked to stop.
    pub stop: CancellationToken,
    db: Db,
    idle_limit: Duration,
    intent_settled: AtomicBool,
}

impl Step {
    pub(crate) fn new(claimed: Claimed, member: &Member) -> Self {
        let stop = CancellationToken::new();
        if claimed.stopping {
            stop.cancel();
        }
        Self {
            lease: claimed.lease,
            account: claimed.account_id,
            actor: claimed.actor_id,
            request: claimed.request_id,
            trace_parent: claimed.trace_parent,
            kind: claimed.kind,
            attempt: claimed.attempt,
            timeout_seconds: claimed.timeout_seconds,
            input: claimed.input.unwrap_or_else(|| "null".into()),
            sealed: claimed.sealed.unwrap_or_default(),
            earlier_intent: claimed.intent,
            adopted_id: claimed.adopted_id,
            stop,

            db: member.shared_db.clone(),
            idle_limit: member.idle_limit(),
            intent_settled: AtomicBool::new(false),
        }
    }

    /// The input, as the kind's own type.
    pub fn parse_input<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(&self.input).map_err(|error| {
            Failure::fatal("invalid_input", format!("the input does not fit its kind: {error}"))
        })
    }

    /// Begins a transaction that records `intent`. Commit it before the outside call.
    ///
    /// Fails if the lease is lost, so a worker that was given up for dead starts no new call.
    pub async fn intend(&self, intent: Intent) -> Result<Tx, Failure> {
        let mut tx = self.db.begin_within(self.idle_limit).await?;
        let recorded = sqlx::query(
            "UPDATE operations SET intent = $3 WHERE id = $1 AND epoch = $2 AND stage = 'leased'",
        )
        .bind(self.lease.id)
        .bind(self.lease.epoch)
        .bind(intent)
        .execute(&mut *tx)
        .await
        .map_err(keelson_store::Error::from)?;
        if recorded.rows_affected() == 0 {
            return Err(Failure::interrupted("lease_lost", "another worker has taken it over"));
        }
        self.intent_settled.store(false, Ordering::Relaxed);
        Ok(tx)
    }

    /// Declares that the intent had no effect outside, so that the operation is free to fail.
    pub fn settle_intent(&self) {
        self.intent_settled.store(true, Ordering::Relaxed);
    }

    /// Whether the handler has declared so since it last recorded an intent.
    pub fn intent_settled(&self) -> bool {
        self.intent_settled.load(Ordering::Relaxed)
    }
}
