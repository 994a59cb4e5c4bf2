//! Invokes a function for each event that it listens to.

use async_trait::async_trait;
use keelson_access::Write;
use keelson_engine::Origin;
use keelson_model::{
    Problem,
    id::{AccountId, FunctionId},
    scope::Right,
};
use keelson_store::{Result, Turn, Tx};
use keelson_webhooks::{
    Filter,
    outboxes::{Listener, Occurrence, listen, stop_listening},
};
use serde_json::json;
use uuid::Uuid;

use crate::{
    definitions::Row,
    invocations::{kind::KIND, start},
};

/// Each one multiplies the work that one of the account's events makes.
const MOST_LISTENERS: i64 = 50;

/// The functions that listen to events.
///
/// They cannot feed themselves or each other: they hear of no invocation's end, and an invocation
/// that an event starts writes nothing to the audit log.
pub struct Triggers;

#[async_trait]
impl Listener for Triggers {
    const TABLE: &'static str = "function_triggers";
    // While the subscription is suspended, events wait.
    const IS_SERVED: &'static str = "EXISTS (
        SELECT FROM account_services
        WHERE account_id = listener.account_id AND service = 'functions' AND status = 'active'
    )";
    const OWN_KIND: &'static str = KIND;

    async fn hear(tx: &mut Tx, id: Uuid, origin: Origin, occurrence: Occurrence) -> Result<()> {
        let function = Row::find(tx, &origin.account.into(), id.into()).await?;
        start(tx, origin, &function, &json!(occurrence.event), None).await.map(drop)
    }
}

/// Has a function listen to `event_types` from now on, as the caller.
pub(crate) async fn set(
    write: &mut Write<'_>,
    (account, id, name): (AccountId, FunctionId, &str),
    event_types: &[String],
) -> Result<()> {
    if event_types.is_empty() {
        return clear(&mut write.tx, id).await;
    }
    let filter = Filter(event_types);
    let faults = filter.faults();
    if !faults.is_empty() {
        return Err(Problem::invalid(faults).into());
    }
    write.caller.require_in(account, Right::FunctionsInvoke, name)?;
    if filter.needs_audit() {
        write.caller.patterns(Right::AuditRead).map_err(|refusal| refusal.within(account))?;
    }
    check_room(&mut write.tx, account, id).await?;
    sqlx::query(
        "INSERT INTO function_triggers (id, account_id, actor_id, event_types)
         VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE SET actor_id = $3, event_types = $4",
    )
    .bind(id)
    .bind(account)
    .bind(write.caller.id)
    .bind(event_types)
    .execute(&mut *write.tx)
    .await?;
    listen::<Triggers>(&mut write.tx, (account, id.into()), filter).await
}

/// Has it listen to nothing.
pub(crate) async fn clear(tx: &mut Tx, id: FunctionId) -> Result<()> {
    // The row goes first, since whoever is taking its events has locked that first.
    sqlx::query("DELETE FROM function_triggers WHERE id = $1").bind(id).execute(&mut **tx).await?;
    stop_listening::<Triggers>(tx, id.into()).await
}

async fn check_room(tx: &mut Tx, account: AccountId, id: FunctionId) -> Result<()> {
    tx.take_turn(Turn::Quota, &[account.into()]).await?;
    let others = "SELECT count(*) FROM function_triggers WHERE account_id = $1 AND id <> $2";
    let others: i64 =
        sqlx::query_scalar(others).bind(account).bind(id).fetch_one(&mut **tx).await?;
    if others < MOST_LISTENERS {
        return Ok(());
    }
    let message = format!(
        "{others} of this account's functions listen to events, which is the limit; have one of \
         them take these too"
    );
    Err(Problem::fault("/event_types", message).into())
}
