//! The audit log: every change, and every refusal for lack of permission.

use futures_util::future::BoxFuture;
use keelson_model::{
    Code, Problem,
    audit::{AuditEvent, AuditOutcome},
    id::{AccountId, AuditEventId},
    page::Page,
    scope::Right,
    storable,
};
use keelson_store::{Error, Result, Tx, feed::Feed, new_id, paging::Paging};
use uuid::Uuid;

use crate::{Access, Request, caller::MISSING_SCOPE};

const FEED: Feed = Feed { table: "audit_events", key_column: "account_id" };

pub(crate) struct Entry {
    pub id: AuditEventId,
    pub account: Option<AccountId>,
    pub service: &'static str,
    pub action: &'static str,
    pub target: String,
    pub detail: Option<String>,
    pub denied: bool,
}

pub(crate) async fn record(tx: &mut Tx, events: &[(&Request, Entry)]) -> Result<()> {
    let (requests, entries) =
        (events.iter().map(|event| event.0), events.iter().map(|event| &event.1));
    let actor = |request: &Request| Some(request.caller.id).filter(|id| !Uuid::from(*id).is_nil());
    let outcome =
        |entry: &Entry| if entry.denied { AuditOutcome::Denied } else { AuditOutcome::Allowed };
    let detail = |entry: &Entry| entry.detail.as_deref().map(storable::text);
    let account = |entry: &Entry| entry.account.map_or(Uuid::nil(), Into::into);
    sqlx::query(
        "INSERT INTO audit_events
             (account_id, id, actor_id, actor, service, action, target, outcome, detail, request_id)
         SELECT unnest($1), unnest($2), unnest($3), unnest($4), unnest($5), unnest($6), unnest($7),
             unnest($8), unnest($9), unnest($10)",
    )
    .bind(Vec::from_iter(entries.clone().map(account)))
    .bind(Vec::from_iter(entries.clone().map(|entry| entry.id)))
    .bind(Vec::from_iter(requests.clone().map(actor)))
    .bind(Vec::from_iter(requests.clone().map(|request| request.caller.name.as_str())))
    .bind(Vec::from_iter(entries.clone().map(|entry| entry.service)))
    .bind(Vec::from_iter(entries.clone().map(|entry| entry.action)))
    .bind(Vec::from_iter(entries.clone().map(|entry| entry.target.as_str())))
    .bind(Vec::from_iter(entries.clone().map(outcome)))
    .bind(Vec::from_iter(entries.map(detail)))
    .bind(Vec::from_iter(requests.map(|request| request.id)))
    .execute(&mut **tx)
    .await?;
    Ok(())
}

impl Access {
    /// Passes `result` on, having audited it if it is a refusal for lack of permission. Writes do
    /// this for themselves.
    pub async fn audit_refusal<T>(
        &self,
        request: &Request,
        (service, action): (&'static str, &'static str),
        mut result: Result<T>,
    ) -> Result<T> {
        if let Err(Error::Refused(problem)) = &mut result {
            self.record_refusal(request, (service, action), problem).await?;
        }
        result
    }

    // Boxed, so that it is compiled here once and not again for every route.
    fn record_refusal<'a>(
        &'a self,
        request: &'a Request,
        (service, action): (&'static str, &'static str),
        problem: &'a mut Problem,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if !problem.is(Code::Forbidden) && !problem.details.contains_key(MISSING_SCOPE) {
                return Ok(());
            }
            let entry = Entry {
                id: new_id(),
                account: problem.account.or_else(|| request.account().ok()),
                service,
                action,
                target: request.route.clone(),
                detail: Some(problem.message.clone()),
                denied: true,
            };
            problem.details.insert("audit_event_id".into(), entry.id.to_string().into());
            let mut tx = self.db.begin().await?;
            record(&mut tx, &[(request, entry)]).await?;
            tx.commit().await
        })
    }
}

/// An account's `most` latest changes to any of `targets`, each as its ID, action and actor.
pub async fn cite(
    tx: &mut Tx,
    account: AccountId,
    targets: &[String],
    most: u32,
) -> Result<Vec<String>> {
    // Targets have no index, so only the newest part of a long log is searched.
    let events: Vec<(AuditEventId, String, String)> = sqlx::query_as(
        "SELECT id, action, actor
         FROM ((SELECT * FROM audit_events WHERE account_id = $1 AND position = 0
                ORDER BY id DESC LIMIT 10000)
               UNION ALL
               (SELECT * FROM audit_events WHERE account_id = $1 AND position > 0
                ORDER BY position DESC LIMIT 10000)) AS recent
         WHERE target = ANY($2) AND outcome = 'allowed'
         ORDER BY id DESC
         LIMIT $3",
    )
    .bind(account)
    .bind(targets)
    .bind(i64::from(most))
    .fetch_all(&mut **tx)
    .await?;
    Ok(events.iter().map(|(id, action, actor)| format!("{id}: {action} by {actor}")).collect())
}

/// Which events a list holds.
#[derive(Default)]
pub struct Filter {
    /// With this action.
    pub action: Option<String>,
    /// On this target.
    pub target: Option<String>,
    /// Those of the whole installation, in place of an account's. For operators.
    pub installation: bool,
    /// Newest first.
    pub reverse: bool,
}

/// The audit log, oldest first. A reader that follows its cursor misses nothing.
pub async fn list(
    access: &Access,
    request: &Request,
    filter: &Filter,
    paging: &Paging,
) -> Result<Page<AuditEvent>> {
    let services = request.caller.patterns(Right::AuditRead)?;
    let feed = if filter.installation {
        request.caller.require_operator("read the installation's audit log")?;
        Uuid::nil()
    } else {
        request.account()?.into()
    };
    macro_rules! select_events {
        ($beyond:literal, $order:literal) => {
            concat!(
                "SELECT position::text AS cursor, id, nullif(account_id, $7) AS account_id,
                     actor_id, actor, service, action, target, outcome, detail, request_id,
                     created_at
                 FROM audit_events
                 WHERE account_id = $1 AND service LIKE ANY($3)
                   AND ($4::text IS NULL OR action = $4)
                   AND ($5::text IS NULL OR target = $5)
                   AND ",
                $beyond,
                " ORDER BY ",
                $order,
                " LIMIT $6"
            )
        };
    }
    let (select, start) = match filter.reverse {
        false => (select_events!("position > $2", "position"), 0),
        true => (select_events!("position > 0 AND position < $2", "position DESC"), i64::MAX),
    };
    let from: i64 = paging.key()?.unwrap_or(start);
    FEED.number(&access.db, feed).await?;
    let events = sqlx::query_as(select)
        .bind(feed)
        .bind(from.max(0))
        .bind(services)
        .bind(&filter.action)
        .bind(&filter.target)
        .bind(paging.fetch())
        .bind(Uuid::nil())
        .fetch_all(&mut *access.db.read().await?)
        .await?;
    Ok(paging.page(events, |event: &AuditEvent| event.cursor.clone()))
}
