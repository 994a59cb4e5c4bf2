//! The one write path.
//!
//! Authorize, begin, claim the idempotency key or replay, run the command, write the audit event
//! and the stored reply, and commit; or roll back, for a dry run.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_model::{
    Code, Problem,
    id::{AccountId, AuditEventId},
    record::etag,
    scope::Right,
};
use keelson_store::{Error, Result, Tx, new_id};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Access, Caller, Request, Vault, audit,
    idempotency::{self, Claim, Idempotency},
};

/// How often a write is run when it loses a race or meets a dead connection.
const TRIES: usize = 3;

/// One kind of change.
#[async_trait]
pub trait Command: Send + Sync {
    /// The reply.
    type Output: Serialize + DeserializeOwned + Send + Sync;

    /// The part of Keelson that it belongs to, for the audit log.
    const SERVICE: &'static str;
    /// Its name in the audit log, such as `secret.create`.
    const ACTION: &'static str;
    /// The right that a caller must hold on something, checked before anything is read. `run`
    /// checks it on the very thing. `None` leaves all to `run`.
    const RIGHT: Option<Right>;
    /// Whether the reply holds a secret. Such a reply is never stored, and a replay runs again.
    const REPLY_IS_SECRET: bool = false;

    /// Makes the change in `write.tx`, with no network call. It may be run more than once.
    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Self::Output>>;
}

/// What a command did.
pub struct Change<T> {
    result: T,
    account: Option<AccountId>,
    /// `None` if nothing changed.
    target: Option<String>,
    detail: Option<String>,
}

impl<T> Change<T> {
    /// A change to `target` in `account`, or in the whole installation, that replies `result`.
    pub fn new(account: impl Into<Option<AccountId>>, target: impl ToString, result: T) -> Self {
        Self { result, account: account.into(), target: Some(target.to_string()), detail: None }
    }

    /// No change: there was nothing to do. No audit event is written and no key is used up.
    pub fn nothing(result: T) -> Self {
        Self { result, account: None, target: None, detail: None }
    }

    /// This change, with a few words more for the audit log.
    pub fn noting(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }
}

/// The conventions that a caller may use on any write.
#[derive(Default)]
pub struct WriteOptions {
    /// Run every check and store nothing.
    pub dry_run: bool,
    /// The caller's key, and the request that it stands for.
    pub idempotency: Option<Idempotency>,
    /// The `If-Match` header.
    pub if_match: Option<String>,
}

/// What a command works with.
pub struct Write<'a> {
    /// The transaction.
    pub tx: Tx,
    /// The request.
    pub request: &'a Request,
    /// Who made it.
    pub caller: &'a Caller,
    /// The keys.
    pub vault: &'a Arc<Vault>,
    /// The conventions in use.
    pub options: &'a WriteOptions,
}

impl Write<'_> {
    /// Whether `If-Match` names `revision`. Refuses if the header is missing.
    pub fn if_match_names(&self, revision: i64) -> Result<bool> {
        let missing = || Problem::new(Code::PreconditionRequired, "this request needs `If-Match`");
        let header = self.options.if_match.as_deref().ok_or_else(missing)?;
        // Proxies that compress make a tag weak, and shells eat its quotes.
        let names = |tag: &str| {
            tag == "*" || tag.trim_start_matches("W/").trim_matches('"') == revision.to_string()
        };
        Ok(header.split(',').map(str::trim).any(names))
    }

    /// Refuses unless `If-Match` is there and names `revision`.
    pub fn require_if_match(&self, revision: i64) -> Result<()> {
        if self.if_match_names(revision)? {
            return Ok(());
        }
        let message = format!("`If-Match` is out of date; the ETag is now {}", etag(revision));
        Err(Problem::new(Code::PreconditionFailed, message).into())
    }

    /// Refuses if `If-Match` is there and does not name `revision`.
    pub fn honour_if_match(&self, revision: i64) -> Result<()> {
        self.options.if_match.as_ref().map_or(Ok(()), |_| self.require_if_match(revision))
    }
}

/// The result of a write. It is also the stored reply.
#[derive(Serialize, Deserialize)]
pub struct Written<T> {
    /// The command's reply.
    pub result: T,
    /// The audit event; `None` for a dry run, or if nothing changed.
    pub audit_event_id: Option<AuditEventId>,
    /// Whether the key had been used for the same request before.
    #[serde(skip)]
    pub replayed: bool,
}

impl Access {
    /// Runs `command` for `request`.
    pub async fn write<C: Command>(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &C,
    ) -> Result<Written<C::Output>> {
        let result = self.write_unaudited(request, options, command).await;
        self.audit_refusal(request, (C::SERVICE, C::ACTION), result).await
    }

    async fn write_unaudited<C: Command>(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &C,
    ) -> Result<Written<C::Output>> {
        if let Some(right) = C::RIGHT {
            request.caller.patterns(right)?;
        }
        let mut tries = 1..TRIES;
        let (tx, written) = loop {
            match self.prepare(request, options, command).await {
                Err(error) if is_worth_another_try(&error) && tries.next().is_some() => {}
                prepared => break prepared?,
            }
        };
        if written.audit_event_id.is_some() {
            tx.commit().await?
        } else {
            tx.rollback().await?
        }
        Ok(written)
    }

    /// Everything short of the commit, so that a failure here has certainly changed nothing.
    async fn prepare<C: Command>(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &C,
    ) -> Result<(Tx, Written<C::Output>)> {
        let mut tx = self.db.begin().await?;
        let caller = &*request.caller;
        let mut replayed = false;
        if let Some(key) = &options.idempotency {
            match idempotency::claim(&mut tx, &self.vault, caller.id, key).await? {
                Claim::Answered(reply) if !options.dry_run => {
                    return Ok((tx, Written { replayed: true, ..serde_json::from_str(&reply)? }));
                }
                Claim::Unanswered => replayed = !options.dry_run,
                Claim::Answered(_) | Claim::Fresh => {}
            }
        }

        let mut write = Write { tx, request, caller, vault: &self.vault, options };
        let Change { result, account, target, detail } = command.run(&mut write).await?;
        let mut tx = write.tx;
        let Some(target) = target.filter(|_| !options.dry_run) else {
            return Ok((tx, Written { result, audit_event_id: None, replayed }));
        };

        let id = new_id();
        let (service, action) = (C::SERVICE, C::ACTION);
        let entry = audit::Entry { id, account, service, action, target, detail, denied: false };
        audit::record(&mut tx, request, entry).await?;
        let written = Written { result, audit_event_id: Some(id), replayed };
        if let Some(key) = options.idempotency.as_ref().filter(|_| !C::REPLY_IS_SECRET) {
            idempotency::answer(&mut tx, caller.id, key, &written).await?;
        }
        Ok((tx, written))
    }
}

fn is_worth_another_try(error: &Error) -> bool {
    let waited_long_enough = matches!(error, Error::Database(sqlx::Error::PoolTimedOut));
    error.is_contention() || (error.is_outage() && !waited_long_enough)
}
