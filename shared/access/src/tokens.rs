//! Turns bearer tokens into callers.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use keelson_model::{
    Code, Problem, Timestamp,
    account::DEFAULT_ACCOUNT,
    id::{AccountId, MembershipId, TokenId},
    member::Role,
    scope,
};
use keelson_store::{Error, Reach, Result};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;

use crate::{Access, Caller, Member, Request};

/// How long a request may rely on an earlier check of its token.
const TRUSTED_FOR: Duration = Duration::from_millis(500);
/// Past this many tokens the cache starts afresh.
const CACHED_TOKENS: usize = 10_000;

pub(crate) type Hash = [u8; 32];
/// A token's last check, and when that check began.
type Checked = Arc<tokio::sync::Mutex<Option<(Instant, Arc<Caller>)>>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Hash(Hash),
    Id(TokenId),
}

#[derive(Default)]
pub(crate) struct Cache(Mutex<HashMap<Key, Checked>>);

impl Cache {
    fn entries(&self) -> MutexGuard<'_, HashMap<Key, Checked>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn slot(&self, key: Key) -> Checked {
        let mut entries = self.entries();
        if entries.len() > CACHED_TOKENS {
            entries.clear();
        }
        entries.entry(key).or_default().clone()
    }
}

impl Access {
    /// The caller that holds `bearer`.
    pub async fn authenticate(&self, bearer: &str) -> Result<Arc<Caller>> {
        let caller = self.holder(Sha256::digest(bearer).into()).await?;
        Ok(caller.ok_or_else(|| {
            Problem::new(Code::Unauthenticated, "the token is unknown, revoked or expired")
        })?)
    }

    /// The caller whose secret has this hash, if that secret still works.
    pub(crate) async fn holder(&self, hash: Hash) -> Result<Option<Arc<Caller>>> {
        self.check(Key::Hash(hash), TRUSTED_FOR).await
    }

    /// The token that an operation runs as, by a check that begins after this call. Steps that
    /// start together share one query.
    pub async fn actor(&self, token: TokenId) -> Result<Arc<Caller>> {
        let caller = self.check(Key::Id(token), Duration::ZERO).await?;
        let message =
            || format!("the token {token}, which this work runs as, was revoked or has expired");
        Ok(caller.ok_or_else(|| Problem::new(Code::Forbidden, message()))?)
    }

    /// Narrows `request` to one account, which must be the caller's.
    pub async fn choose_account(&self, request: &mut Request, account: AccountId) -> Result<()> {
        let allowed = if request.caller.is_operator() {
            let exists = sqlx::query_scalar("SELECT EXISTS (SELECT FROM accounts WHERE id = $1)");
            exists.bind(account).fetch_one(&mut *self.db.read().await?).await?
        } else {
            request.caller.reach.includes(account)
        };
        if !allowed {
            return Err(Problem::not_found(account).into());
        }
        request.chosen_account = Some(account);
        Ok(())
    }

    async fn check(&self, key: Key, oldest: Duration) -> Result<Option<Arc<Caller>>> {
        let asked_at = Instant::now();
        let slot = self.tokens.slot(key);
        let mut last = slot.lock().await;
        if let Some((_, caller)) = last.as_ref().filter(|(began, _)| *began + oldest >= asked_at) {
            return Ok(Some(caller.clone()));
        }
        // Those that queued behind a failed check do not each wait out the outage in turn.
        if asked_at.elapsed() > Duration::from_secs(4) {
            return Err(Error::timed_out());
        }
        let began = Instant::now();
        let mut conn = self.db.read().await?;
        let caller = load(&mut conn, key).await?.map(Arc::new);
        conn.finish();
        *last = caller.clone().map(|caller| (began, caller));
        if caller.is_none() {
            self.tokens.entries().remove(&key);
        }
        Ok(caller)
    }
}

#[derive(sqlx::FromRow)]
struct Row {
    id: TokenId,
    name: String,
    operator: bool,
    scopes: Vec<String>,
    accounts: Vec<AccountId>,
    default_account: Option<AccountId>,
    makers: Vec<TokenId>,
    expires_at: Option<Timestamp>,
    dev_default: bool,
    prepare_only: bool,
    has_old_secret: bool,
    membership_id: Option<MembershipId>,
    role: Option<Role>,
    service_scope: Option<Vec<String>>,
}

impl From<Row> for Caller {
    fn from(row: Row) -> Self {
        let member = row.membership_id.zip(row.role).map(|(id, role)| Member {
            id,
            role,
            service_scope: row.service_scope.unwrap_or_default(),
        });
        let (mut scopes, mut unknown_scopes) = (Vec::new(), Vec::new());
        for text in row.scopes {
            match text.parse() {
                Ok(scope) => scopes.push(scope),
                Err(_) => unknown_scopes.push(text),
            }
        }
        if let Some(member) = &member {
            scopes = scope::within(&scopes, &member.role.ceiling(&member.service_scope));
        }
        Self {
            id: row.id,
            name: row.name,
            home: if row.operator { row.default_account } else { row.accounts.first().copied() },
            reach: if row.operator { Reach::All } else { Reach::Only(row.accounts) },
            member,
            makers: row.makers,
            expires_at: row.expires_at,
            dev_default: row.dev_default,
            prepare_only: row.prepare_only,
            has_old_secret: row.has_old_secret,
            unknown_scopes,
            scopes,
        }
    }
}

async fn load(conn: &mut PgConnection, key: Key) -> Result<Option<Caller>> {
    macro_rules! select_where {
        ($is_old:literal, $condition:literal) => {
            sqlx::query_as(concat!(
                "SELECT tokens.id, name, operator, scopes, makers, expires_at, dev_default,
                     prepare_only, membership_id, role, service_scope, ",
                $is_old,
                " AS has_old_secret,
                     ARRAY(SELECT account_id
                           FROM token_accounts
                           WHERE token_id = tokens.id
                           ORDER BY position) AS accounts,
                     (SELECT id FROM accounts WHERE name = $2) AS default_account
                 FROM tokens
                 LEFT JOIN memberships ON memberships.id = membership_id
                 WHERE revoked_at IS NULL AND removed_at IS NULL
                   AND (expires_at IS NULL OR expires_at > now())
                   AND tokens.id = ",
                $condition
            ))
        };
    }
    let query = match key {
        Key::Hash(hash) => select_where!(
            "hash <> $1",
            "(SELECT id FROM tokens WHERE hash = $1
              UNION ALL
              SELECT id FROM tokens WHERE old_hash = $1 AND old_until > now()
              LIMIT 1)"
        )
        .bind(hash),
        Key::Id(id) => select_where!("false", "$1").bind(id),
    };
    let row: Option<Row> = query.bind(DEFAULT_ACCOUNT).fetch_optional(conn).await?;
    Ok(row.map(Into::into))
}

/// The token `id` as it is now, unless it is no longer valid.
pub async fn find_caller(conn: &mut PgConnection, id: TokenId) -> Result<Option<Caller>> {
    load(conn, Key::Id(id)).await
}

/// A token's name, whether or not it is still valid.
pub async fn token_name(conn: &mut PgConnection, token: TokenId) -> Result<String> {
    let name = sqlx::query_scalar("SELECT name FROM tokens WHERE id = $1").bind(token);
    Ok(name.fetch_optional(conn).await?.unwrap_or_else(|| token.to_string()))
}
