//! Sessions: how a browser presents a token without holding it.
//!
//! A session has two secrets, and every request needs both. The cookie is out of scripts' reach,
//! but browsers attach it unasked, and to every port of its host. The proof is kept by the
//! console's own origin, which alone can send it.
//!
//! Like an access key, a session stands for the very secret that began it, so that rotating the
//! token ends it too.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use keelson_model::{Code, Problem, id::TokenId, scope::Right};
use keelson_store::Result;
use sha2::{Digest, Sha256};
use sqlx::PgConnection;

use crate::{Access, Caller, Change, Command, Write, tokens::Hash};

/// How long a session lasts.
pub const LIFETIME: Duration = Duration::from_secs(12 * 3600);
/// How long a link waits to be used.
pub const LINK_LIFETIME: Duration = Duration::from_secs(3600);
/// Signing in takes no scope, so something else must bound it. The oldest make way.
const MOST_PER_TOKEN: i64 = 100;
const SERVICE: &str = "tokens";

/// The two secrets of a session.
pub struct Session {
    /// The one in the cookie.
    pub cookie: String,
    /// The one that the console sends in a header.
    pub proof: String,
}

impl Session {
    /// New secrets, which stand for nothing until [`SignIn`] stores them.
    pub fn generate() -> Self {
        Self { cookie: random(), proof: random() }
    }

    fn hash(&self) -> Hash {
        hash(&format!("{} {}", self.cookie, self.proof))
    }
}

fn random() -> String {
    URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

fn hash(secret: &str) -> Hash {
    Sha256::digest(secret).into()
}

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "lowercase")]
enum Kind {
    Session,
    Link,
}

impl Kind {
    fn lifetime(self) -> Duration {
        match self {
            Self::Session => LIFETIME,
            Self::Link => LINK_LIFETIME,
        }
    }

    fn refusal(self) -> Problem {
        let (message, remedy) = match self {
            Self::Session => ("the session has ended", "Sign in again."),
            Self::Link => (
                "the link has been used, or has expired",
                "Sign in with a token, or restart `keelson dev` for a new link.",
            ),
        };
        Problem::new(Code::Unauthenticated, message).remedy(remedy)
    }

    /// Stores a row for a token, and clears away those that have expired or are too many.
    async fn store(self, conn: &mut PgConnection, own: Hash, token: (TokenId, Hash)) -> Result<()> {
        sqlx::query(
            "WITH cleared AS (
                 DELETE FROM console_sessions
                 WHERE hash IN (
                     SELECT hash
                     FROM console_sessions
                     WHERE expires_at < now()
                        OR hash = ANY(ARRAY(SELECT hash
                                            FROM console_sessions
                                            WHERE token_id = $3
                                            ORDER BY created_at DESC
                                            OFFSET $6))
                     FOR UPDATE SKIP LOCKED
                 )
             )
             INSERT INTO console_sessions (hash, kind, token_id, token_hash, expires_at)
             VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5))",
        )
        .bind(own)
        .bind(self)
        .bind(token.0)
        .bind(token.1)
        .bind(self.lifetime().as_secs_f64())
        .bind(MOST_PER_TOKEN - 1)
        .execute(conn)
        .await?;
        Ok(())
    }

    /// Removes a row, and refuses if another request has done so first.
    async fn remove(self, conn: &mut PgConnection, own: Hash) -> Result<()> {
        let delete = sqlx::query("DELETE FROM console_sessions WHERE hash = $1").bind(own);
        match delete.execute(conn).await?.rows_affected() {
            0 => Err(self.refusal().into()),
            _ => Ok(()),
        }
    }
}

/// Somebody who has shown that they may begin a session.
pub struct Entrant {
    /// The token that the session will stand for.
    pub caller: Arc<Caller>,
    token_hash: Hash,
    link: Option<Hash>,
}

impl Access {
    /// The caller that `session` stands for.
    pub async fn resume(&self, session: &Session) -> Result<Arc<Caller>> {
        Ok(self.behind(Kind::Session, session.hash()).await?.0)
    }

    /// Whoever holds the token `bearer`.
    pub async fn admit_token(&self, bearer: &str) -> Result<Entrant> {
        let unknown = || {
            Problem::new(Code::Unauthenticated, "the token is unknown, revoked or expired")
                .remedy("Paste a whole token, which begins with `klsn_`.")
        };
        let caller = self.holder(hash(bearer)).await?.ok_or_else(unknown)?;
        Ok(Entrant { caller, token_hash: hash(bearer), link: None })
    }

    /// Whoever holds a link's `code`.
    pub async fn admit_link(&self, code: &str) -> Result<Entrant> {
        let (caller, token_hash) = self.behind(Kind::Link, hash(code)).await?;
        Ok(Entrant { caller, token_hash, link: Some(hash(code)) })
    }

    /// The code of a new link, which begins one session for the token `bearer`.
    pub async fn offer_link(&self, bearer: &str) -> Result<String> {
        let (caller, code) = (self.authenticate(bearer).await?, random());
        let mut tx = self.db.begin().await?;
        Kind::Link.store(&mut tx, hash(&code), (caller.id, hash(bearer))).await?;
        tx.commit().await?;
        Ok(code)
    }

    async fn behind(&self, kind: Kind, own: Hash) -> Result<(Arc<Caller>, Hash)> {
        let query = sqlx::query_scalar(
            "SELECT token_hash
             FROM console_sessions
             WHERE hash = $1 AND kind = $2 AND expires_at > now()",
        );
        let found = query.bind(own).bind(kind).fetch_optional(&mut *self.db.read().await?).await?;
        let token_hash: Hash = found.ok_or_else(|| kind.refusal())?;
        Ok((self.holder(token_hash).await?.ok_or_else(|| kind.refusal())?, token_hash))
    }
}

/// Begins a session, and uses up the link that led to it.
pub struct SignIn<'a>(pub &'a Entrant, pub &'a Session);

#[async_trait]
impl Command for SignIn<'_> {
    type Output = ();
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "session.begin";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<()>> {
        let Self(Entrant { caller, token_hash, link }, session) = self;
        if let Some(link) = link {
            Kind::Link.remove(&mut write.tx, *link).await?;
        }
        Kind::Session.store(&mut write.tx, session.hash(), (caller.id, *token_hash)).await?;
        let means = if link.is_some() { "with a one-time link" } else { "with the token" };
        Ok(Change::new(caller.home, caller.id, ()).noting(means))
    }
}

/// Ends a session. Its token goes on working.
pub struct SignOut<'a>(pub &'a Session);

#[async_trait]
impl Command for SignOut<'_> {
    type Output = ();
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "session.end";
    const RIGHT: Option<Right> = None;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<()>> {
        Kind::Session.remove(&mut write.tx, self.0.hash()).await?;
        Ok(Change::new(write.caller.home, write.caller.id, ()))
    }
}
