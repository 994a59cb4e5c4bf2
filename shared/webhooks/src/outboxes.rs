//! The two places that events come from: the audit log, and the engine's settlements.
//!
//! Both are written with the change. Every function here needs the listener's row locked.

use std::collections::BTreeMap;

use async_trait::async_trait;
use keelson_access::Command;
use keelson_engine::{Handler, Origin};
use keelson_model::{
    Timestamp,
    audit::AuditEvent,
    id::{AccountId, OperationId, RequestId, TokenId, WebhookEventId},
    operation::{OperationError, Status},
    webhook::WebhookEvent,
};
use keelson_store::{JsonText, Result, Tx};
use serde_json::json;
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::{
    audience::Audience,
    deliveries::{Replay, SendTest},
    filter::{Filter, settlement_type},
    sender::Sender,
};

/// The most events that one transaction takes from each outbox.
const BATCH: i64 = 100;
/// The most audit events that one transaction looks through for them.
const WINDOW: i64 = 5_000;

/// A subject whose rows each hear of events, as one token.
#[async_trait]
pub trait Listener {
    /// Its table, with the columns `id`, `account_id`, `actor_id`, `event_types`, `audit_position`
    /// and `audit_since`.
    const TABLE: &'static str;
    /// The SQL condition under which the row `listener` is handed its events.
    const IS_SERVED: &'static str;
    /// The kind of operation that it makes of an event. It never hears of those.
    const OWN_KIND: &'static str;

    /// Acts on an event, in the transaction that takes it from its outbox.
    async fn hear(tx: &mut Tx, id: Uuid, origin: Origin, occurrence: Occurrence) -> Result<()>;
}

/// Something that happened.
pub struct Occurrence {
    /// What a listener is told.
    pub event: WebhookEvent,
    /// Who may be told.
    pub audience: Audience,
    /// The request that led to it.
    pub request: RequestId,
}

/// Has the listener hear what `filter` asks for from now on. It keeps its place if it has one.
pub async fn listen<L: Listener>(
    tx: &mut Tx,
    (account, id): (AccountId, Uuid),
    filter: Filter<'_>,
) -> Result<()> {
    sqlx::query(AssertSqlSafe(format!(
        "WITH subscribed AS (
             INSERT INTO settlement_subscribers (id, account_id, statuses, except_kind)
             VALUES ($1, $2, $3, $4)
             ON CONFLICT (id) DO UPDATE SET statuses = $3
         ), unwanted AS (
             DELETE FROM settlements WHERE subscriber_id = $1 AND status <> ALL($3)
         )
         UPDATE {}
         SET audit_since = CASE WHEN audit_position IS NULL THEN now() ELSE audit_since END,
             audit_position = CASE WHEN $5 THEN coalesce(
                 audit_position,
                 (SELECT max(position) FROM audit_events WHERE account_id = $2),
                 0
             ) END
         WHERE id = $1",
        L::TABLE,
    )))
    .bind(id)
    .bind(account)
    .bind(filter.statuses())
    .bind(L::OWN_KIND)
    .bind(filter.may_match_audit())
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Has the listener hear nothing, and forgets what it has not taken yet.
pub async fn stop_listening<L: Listener>(tx: &mut Tx, id: Uuid) -> Result<()> {
    sqlx::query(AssertSqlSafe(format!(
        "WITH unsubscribed AS (
             DELETE FROM settlement_subscribers WHERE id = $1
         ), forgotten AS (
             DELETE FROM settlements WHERE subscriber_id = $1
         )
         UPDATE {} SET audit_position = NULL WHERE id = $1",
        L::TABLE,
    )))
    .bind(id)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Moves the listener's cursor over a batch of the audit log, and returns the changes that it
/// passed. `None` if it was at the end.
pub(crate) async fn take_changes<L: Listener>(
    tx: &mut Tx,
    (account, id): (AccountId, Uuid),
    filter: Filter<'_>,
) -> Result<Option<Vec<Occurrence>>> {
    let unread: Option<(i64, i64, Timestamp)> = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT audit_position, least(head, audit_position + $3), audit_since
         FROM {},
              (SELECT max(position) AS head FROM audit_events WHERE account_id = $2) AS feed
         WHERE id = $1 AND audit_position < head",
        L::TABLE,
    )))
    .bind(id)
    .bind(account)
    .bind(WINDOW)
    .fetch_optional(&mut **tx)
    .await?;
    let Some((after, end, since)) = unread else { return Ok(None) };

    #[derive(sqlx::FromRow)]
    struct Row {
        position: i64,
        #[sqlx(flatten)]
        change: AuditEvent,
    }
    let rows: Vec<Row> = sqlx::query_as(
        "SELECT position, position::text AS cursor, id, account_id, actor_id, actor, service,
             action, target, outcome, detail, request_id, created_at
         FROM audit_events
         WHERE account_id = $1 AND position > $2 AND position <= $3 AND created_at > $4
             AND outcome = 'allowed' AND action LIKE ANY($5) AND action <> ALL($6)
         ORDER BY position
         LIMIT $7",
    )
    .bind(account)
    .bind(after)
    .bind(end)
    .bind(since)
    .bind(filter.patterns())
    // Asking for one delivery must not cause others.
    .bind([SendTest::ACTION, Replay::ACTION])
    .bind(BATCH)
    .fetch_all(&mut **tx)
    .await?;
    let reached = rows.get(BATCH as usize - 1).map_or(end, |last| last.position);
    let advance = format!("UPDATE {} SET audit_position = $2 WHERE id = $1", L::TABLE);
    sqlx::query(AssertSqlSafe(advance)).bind(id).bind(reached).execute(&mut **tx).await?;

    let occurrence = |Row { change, .. }| Occurrence {
        event: WebhookEvent {
            id: Uuid::from(change.id).into(),
            event_type: change.action.clone(),
            timestamp: change.created_at,
            data: json!(change),
        },
        audience: Audience::Audit { service: change.service },
        request: change.request_id,
    };
    Ok(Some(rows.into_iter().map(occurrence).collect()))
}

#[derive(sqlx::FromRow)]
struct Settlement {
    id: WebhookEventId,
    operation_id: OperationId,
    created_at: Timestamp,
    attempt: i32,
    status: Status,
    error_code: Option<String>,
    error_message: Option<String>,
    account_id: AccountId,
    actor_id: TokenId,
    request_id: RequestId,
    kind: String,
    name: Option<String>,
    labels: Option<JsonText<BTreeMap<String, String>>>,
}

/// Removes a batch of the listener's settlements, and returns them. `None` if it had none.
pub(crate) async fn take_settlements(tx: &mut Tx, id: Uuid) -> Result<Option<Vec<Occurrence>>> {
    let settlements: Vec<Settlement> = sqlx::query_as(
        "WITH taken AS (
             DELETE FROM settlements
             WHERE ctid = ANY(ARRAY(
                 SELECT ctid FROM settlements WHERE subscriber_id = $1 ORDER BY id LIMIT $2
             ))
             RETURNING *
         )
         SELECT taken.*, operation.*
         FROM taken,
              LATERAL (SELECT account_id, actor_id, request_id, kind, name, labels::json
                       FROM operations
                       WHERE id = taken.operation_id
                       OFFSET 0) AS operation
         ORDER BY taken.id",
    )
    .bind(id)
    .bind(BATCH)
    .fetch_all(&mut **tx)
    .await?;
    if settlements.is_empty() {
        return Ok(None);
    }
    // A delivery is an event for nobody, or an endpoint and another listener would feed each other.
    let events = settlements.into_iter().filter(|settled| settled.kind != Sender::KIND);
    Ok(Some(events.map(Occurrence::from).collect()))
}

impl From<Settlement> for Occurrence {
    fn from(settled: Settlement) -> Self {
        let error = (settled.error_code.zip(settled.error_message))
            .map(|(code, message)| OperationError { code, message });
        let data = json!({
            "id": settled.operation_id,
            "account_id": settled.account_id,
            "kind": settled.kind,
            "name": settled.name,
            "status": settled.status,
            "attempt": settled.attempt,
            "error": error,
            "labels": settled.labels.map(|labels| labels.0).unwrap_or_default(),
        });
        Self {
            event: WebhookEvent {
                id: settled.id,
                event_type: settlement_type(settled.status),
                timestamp: settled.created_at,
                data,
            },
            audience: Audience::Operation { kind: settled.kind, actor: settled.actor_id },
            request: settled.request_id,
        }
    }
}
