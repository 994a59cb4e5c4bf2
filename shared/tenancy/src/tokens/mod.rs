//! Service tokens: requested, reviewed, and only then given a secret.

mod request;
mod review;
mod secret;

use keelson_access::{Request, Write, quota::Quota};
use keelson_model::{
    Problem, Timestamp, account,
    id::{AccountId, MembershipId, TokenId},
    page::Page,
    record::{NextAction, Record},
    review::WorkStatus,
    scope::Right,
    token::ServiceToken,
};
use keelson_reviews::Progress;
use keelson_store::{Db, Result, paging::Paging};
use sqlx::PgConnection;

pub(crate) use self::review::{Releaser, Review};
pub use self::{
    request::{RequestToken, RevokeToken, UpdateToken},
    secret::{CollectToken, RotateToken},
};

const SERVICE: &str = "tokens";

pub(crate) const QUOTA: Quota = Quota {
    name: "service_tokens",
    count: "SELECT count(*)
            FROM service_tokens AS own
            JOIN review_progress USING (review_packet_id)
            LEFT JOIN tokens ON tokens.id = own.id
            LEFT JOIN memberships ON memberships.id = own.membership_id
            WHERE own.account_id = $1 AND packet_status <> 'rejected'
              AND coalesce(own.revoked_at, tokens.revoked_at, removed_at) IS NULL
              AND (own.expires_at IS NULL OR own.expires_at > now())",
};

macro_rules! select_tokens {
    ($rest:literal) => {
        concat!(
            "SELECT *, coalesce(expires_at <= now(), false) AS expired,
                 EXISTS (SELECT FROM tokens WHERE id = own.id) AS collected,
                 revoked_at IS NOT NULL
                     OR EXISTS (SELECT FROM tokens WHERE id = own.id AND revoked_at IS NOT NULL)
                     OR EXISTS (SELECT FROM memberships
                                WHERE id = own.membership_id AND removed_at IS NOT NULL) AS revoked
             FROM service_tokens AS own
             JOIN review_progress USING (review_packet_id)
             WHERE account_id = $1 ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Row {
    id: TokenId,
    name: String,
    scopes: Vec<String>,
    prepare_only: bool,
    membership_id: Option<MembershipId>,
    requested_by: TokenId,
    expires_at: Option<Timestamp>,
    released_at: Option<Timestamp>,
    rotated_at: Option<Timestamp>,
    expired: bool,
    collected: bool,
    revoked: bool,
    #[sqlx(flatten)]
    progress: Progress,
    #[sqlx(flatten)]
    record: Record,
}

fn path(account: AccountId, id: TokenId) -> String {
    format!("{}/service-tokens/{id}", account::path(account))
}

impl Row {
    async fn find(conn: &mut PgConnection, account: AccountId, id: TokenId) -> Result<Self> {
        let query = sqlx::query_as(select_tokens!("AND id = $2")).bind(account).bind(id);
        Ok(query.fetch_optional(conn).await?.ok_or_else(|| Problem::not_found(id))?)
    }

    /// Finds the caller's own token or one that it may change, and keeps others from changing it.
    async fn take(write: &mut Write<'_>, id: TokenId) -> Result<Self> {
        write.caller.require_own_if_preparing(id)?;
        if id != write.caller.id {
            write.caller.patterns(Right::TokensWrite)?;
        }
        keelson_reviews::turn(&mut write.tx, id).await?;
        let row = Self::find(&mut write.tx, write.request.account()?, id).await?;
        if id != write.caller.id {
            write.caller.require(Right::TokensWrite, &row.name)?;
        }
        write.honour_if_match(row.record.revision)?;
        Ok(row)
    }

    /// The status that it has apart from its packet.
    fn own_status(&self) -> Option<WorkStatus> {
        match self {
            Self { revoked: true, .. } => Some(WorkStatus::Revoked),
            Self { expired: true, .. } => Some(WorkStatus::Expired),
            Self { collected: true, .. } => Some(WorkStatus::Active),
            Self { released_at: Some(_), .. } => Some(WorkStatus::Collectable),
            _ => None,
        }
    }

    fn shown(self) -> ServiceToken {
        let path = path(self.record.account_id, self.id);
        let mut review = self.progress.reviewed(self.own_status());
        let actions: &[&str] = match review.status {
            WorkStatus::Revoked | WorkStatus::Expired => &[],
            WorkStatus::Collectable => &["collect", "revoke"],
            WorkStatus::Active => &["rotate", "revoke"],
            _ => &["revoke"],
        };
        let post = |action: &&str| NextAction::post(action, format!("{path}/{action}"));
        review.next_allowed_actions.extend(actions.iter().map(post));
        ServiceToken {
            id: self.id,
            name: self.name,
            scopes: self.scopes,
            prepare_only: self.prepare_only,
            membership_id: self.membership_id,
            requested_by: self.requested_by,
            expires_at: self.expires_at,
            rotated_at: self.rotated_at,
            token: None,
            review,
            record: self.record.at(path),
        }
    }
}

/// One token, without its secret. A token can always read itself.
pub async fn get(db: &Db, request: &Request, id: TokenId) -> Result<ServiceToken> {
    let row = Row::find(&mut *db.read().await?, request.account()?, id).await?;
    if id != request.caller.id {
        request.caller.require(Right::TokensRead, &row.name)?;
    }
    Ok(row.shown())
}

/// The account's tokens, newest first.
pub async fn list(db: &Db, request: &Request, paging: &Paging) -> Result<Page<ServiceToken>> {
    let rows = sqlx::query_as(select_tokens!(
        "AND id < $2 AND name LIKE ANY($3) ORDER BY id DESC LIMIT $4"
    ))
    .bind(request.account()?)
    .bind(paging.before::<TokenId>()?)
    .bind(request.caller.patterns(Right::TokensRead)?)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(Row::shown))
}
