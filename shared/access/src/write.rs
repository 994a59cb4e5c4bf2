//! The one write path.
//!
//! Authorize, begin, claim the idempotency key or replay, run the command, write the audit event
//! and the stored reply, and commit; or roll back, for a dry run.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use keelson_model::{
    Code, Problem,
    id::{AccountId, AuditEventId},
    record::etag,
    scope::Right,
};
use keelson_store::{Error, Result, Tx, new_id, to_json};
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
    /// Whether a prepare-only token may send it. `run` must then start no outside effect for one,
    /// and change nothing that another token's work would act on unreviewed.
    const PREPARES: bool = false;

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

    /// The reply alone, for a command that is run as part of a larger change.
    pub fn into_result(self) -> T {
        self.result
    }

    /// This change with its reply converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Change<U> {
        let Self { result, account, target, detail } = self;
        Change { result: convert(result), account, target, detail }
    }

    /// The reply, and the audit event if anything changed.
    pub(crate) fn conclude(
        self,
        service: &'static str,
        action: &'static str,
    ) -> (Written<T>, Option<audit::Entry>) {
        let Self { result, account, target, detail } = self;
        let entry = target.map(|target| audit::Entry {
            id: new_id(),
            account,
            service,
            action,
            target,
            detail,
            denied: false,
        });
        let audit_event_id = entry.as_ref().map(|entry| entry.id);
        (Written { result, audit_event_id, replayed: false }, entry)
    }
}

/// The conventions that a caller may use on any write.
#[derive(Clone, Default)]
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

impl<T> Written<T> {
    /// This write with its reply converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Written<U> {
        let Self { result, audit_event_id, replayed } = self;
        Written { result: convert(result), audit_event_id, replayed }
    }

    /// Whether this very request made the change: it is no dry run, and no replay.
    pub fn is_first(&self) -> bool {
        self.audit_event_id.is_some() && !self.replayed
    }
}

impl Access {
    /// Runs `command` for `request`.
    pub async fn write<C: Command>(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &C,
    ) -> Result<Written<C::Output>> {
        let mut typed = Typed { command, written: None };
        self.write_any(request, options, &mut typed).await?;
        typed.written.ok_or_else(|| Error::Internal("a write ended without a reply".into()))
    }

    // Boxed and not generic, so that it is compiled here once and not again for every command.
    fn write_any<'a>(
        &'a self,
        request: &'a Request,
        options: &'a WriteOptions,
        command: &'a mut dyn AnyCommand,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let Traits { service, action, .. } = command.traits();
            let result = self.write_unaudited(request, options, command).await;
            self.audit_refusal(request, (service, action), result).await
        })
    }

    async fn write_unaudited(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &mut dyn AnyCommand,
    ) -> Result<()> {
        let Traits { action, right, prepares, .. } = command.traits();
        request.caller.admit(action, prepares)?;
        if let Some(right) = right {
            request.caller.patterns(right)?;
        }
        let mut tries = 1..TRIES;
        let (tx, changed) = loop {
            match self.prepare(request, options, command).await {
                Err(error) if is_worth_another_try(&error) && tries.next().is_some() => {}
                prepared => break prepared?,
            }
        };
        if changed { tx.commit().await } else { tx.rollback().await }
    }

    /// Everything short of the commit, so that a failure here has certainly changed nothing.
    /// Returns whether there is anything to commit.
    async fn prepare(
        &self,
        request: &Request,
        options: &WriteOptions,
        command: &mut dyn AnyCommand,
    ) -> Result<(Tx, bool)> {
        let mut tx = self.db.begin().await?;
        let caller = &*request.caller;
        let mut replayed = false;
        if let Some(key) = &options.idempotency {
            match idempotency::claim(&mut tx, &self.vault, caller.id, key).await? {
                Claim::Answered(reply) if !options.dry_run => {
                    command.replay(&reply)?;
                    return Ok((tx, false));
                }
                Claim::Unanswered => replayed = !options.dry_run,
                Claim::Answered(_) | Claim::Fresh => {}
            }
        }

        let mut write = Write { tx, request, caller, vault: &self.vault, options };
        let entry = command.run(&mut write, replayed).await?;
        let mut tx = write.tx;
        let Some(entry) = entry else { return Ok((tx, false)) };
        audit::record(&mut tx, &[(request, entry)]).await?;
        if let Some(key) = &options.idempotency
            && !command.traits().reply_is_secret
        {
            idempotency::answer(&mut tx, &[(caller.id, key, command.reply()?)]).await?;
        }
        Ok((tx, true))
    }
}

struct Traits {
    service: &'static str,
    action: &'static str,
    right: Option<Right>,
    reply_is_secret: bool,
    prepares: bool,
}

/// A [`Command`] with the type of its reply erased. It keeps the reply itself.
#[async_trait]
trait AnyCommand: Send + Sync {
    fn traits(&self) -> Traits;

    /// Returns the audit event, unless nothing is to be stored.
    async fn run(&mut self, write: &mut Write<'_>, replayed: bool) -> Result<Option<audit::Entry>>;

    /// The reply, as it is stored.
    fn reply(&self) -> Result<String>;

    fn replay(&mut self, reply: &str) -> Result<()>;
}

struct Typed<'a, C: Command> {
    command: &'a C,
    written: Option<Written<C::Output>>,
}

#[async_trait]
impl<C: Command> AnyCommand for Typed<'_, C> {
    fn traits(&self) -> Traits {
        Traits {
            service: C::SERVICE,
            action: C::ACTION,
            right: C::RIGHT,
            reply_is_secret: C::REPLY_IS_SECRET,
            prepares: C::PREPARES,
        }
    }

    async fn run(&mut self, write: &mut Write<'_>, replayed: bool) -> Result<Option<audit::Entry>> {
        let mut change = self.command.run(write).await?;
        change.target.take_if(|_| write.options.dry_run);
        let (written, entry) = change.conclude(C::SERVICE, C::ACTION);
        self.written = Some(Written { replayed, ..written });
        Ok(entry)
    }

    fn reply(&self) -> Result<String> {
        to_json(&self.written)
    }

    fn replay(&mut self, reply: &str) -> Result<()> {
        self.written = Some(Written { replayed: true, ..serde_json::from_str(reply)? });
        Ok(())
    }
}

fn is_worth_another_try(error: &Error) -> bool {
    error.is_contention() || (error.is_outage() && !error.is_timeout())
}
