//! Hands events to their listeners. Any number of schedulers may do so at once.

use std::{marker::PhantomData, time::Duration};

use async_trait::async_trait;
use keelson_access::Access;
use keelson_engine::{Handler, Origin};
use keelson_model::id::{AccountId, TokenId};
use keelson_store::{Db, Error, Result, Tx, feed::Feed, to_json};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::{
    deliveries::{Message, enqueue},
    filter::Filter,
    outboxes::{Listener, Occurrence, take_changes, take_settlements},
    sender::{RETRY, Sender},
};

const AUDIT_LOG: Feed = Feed { table: "audit_events", key_column: "account_id" };

/// Webhook endpoints, which make a delivery of each event.
pub struct Endpoints;

#[async_trait]
impl Listener for Endpoints {
    const TABLE: &'static str = "webhook_endpoints";
    const IS_SERVED: &'static str = "disabled_by IS NULL";
    const OWN_KIND: &'static str = Sender::KIND;

    async fn hear(tx: &mut Tx, id: Uuid, origin: Origin, occurrence: Occurrence) -> Result<()> {
        let Occurrence { event, audience, .. } = occurrence;
        let message =
            Message { event_id: event.id, body: to_json(&event)?, audience, replay_of: None };
        enqueue(tx, origin, id.into(), message, RETRY).await.map(drop)
    }
}

/// A listener that has events waiting.
pub struct Due<L> {
    id: Uuid,
    account_id: AccountId,
    actor_id: TokenId,
    reads_audit_log: bool,
    listener: PhantomData<fn() -> L>,
}

/// The listeners that have events waiting.
pub async fn due<L: Listener>(db: &Db) -> Result<Vec<Due<L>>> {
    // Subqueries with a limit stay one probe for each listener, whatever the statistics say.
    let due = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT id, account_id, actor_id, audit_position IS NOT NULL
         FROM {} AS listener
         WHERE {}
             AND ((SELECT 1 FROM settlements WHERE subscriber_id = listener.id LIMIT 1) IS NOT NULL
                 OR (SELECT min(position) = 0 OR max(position) > audit_position
                     FROM audit_events
                     WHERE account_id = listener.account_id AND audit_position IS NOT NULL))
             AND (SELECT revoked_at FROM tokens WHERE id = actor_id) IS NULL",
        L::TABLE,
        L::IS_SERVED,
    )));
    let one = |(id, account_id, actor_id, reads_audit_log)| Due {
        id,
        account_id,
        actor_id,
        reads_audit_log,
        listener: PhantomData,
    };
    Ok(due.fetch_all(&mut *db.read().await?).await?.into_iter().map(one).collect())
}

impl<L: Listener> Due<L> {
    /// Hands it a batch of its events, and returns whether it took any. The server
    /// ends the transaction if this process is silent for `idle_limit`.
    pub async fn serve(&self, access: &Access, idle_limit: Duration) -> Result<bool> {
        let (account, id) = (self.account_id, self.id);
        let actor = match access.actor(self.actor_id).await {
            // The events wait for whoever takes the listener over.
            Err(Error::Refused(_)) => return Ok(false),
            actor => actor?,
        };
        if self.reads_audit_log {
            AUDIT_LOG.number(&access.db, account.into()).await?;
        }

        let mut tx = access.db.begin_within(idle_limit).await?;
        let event_types: Option<Vec<String>> = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT event_types
             FROM {} AS listener
             WHERE id = $1 AND actor_id = $2 AND {}
             FOR NO KEY UPDATE SKIP LOCKED",
            L::TABLE,
            L::IS_SERVED,
        )))
        .bind(id)
        .bind(actor.id)
        .fetch_optional(&mut *tx)
        .await?;
        let Some(event_types) = event_types else { return Ok(false) };
        let changes = take_changes::<L>(&mut tx, (account, id), Filter(&event_types)).await?;
        let settlements = take_settlements(&mut tx, id).await?;
        let took_any = changes.is_some() || settlements.is_some();

        let mut taken = changes.unwrap_or_default();
        taken.extend(settlements.unwrap_or_default());
        taken.retain(|occurrence| occurrence.audience.includes(&actor, account));
        taken.sort_by_key(|occurrence| occurrence.event.timestamp);
        for occurrence in taken {
            let origin = Origin { account, actor: actor.id, request: occurrence.request };
            L::hear(&mut tx, id, origin, occurrence).await?;
        }
        tx.commit().await?;
        Ok(took_any)
    }
}
