//! What an account's plan allows.

use keelson_access::quota::{self, Quota};
use keelson_model::{Code, Problem, id::AccountId};
use keelson_store::Result;
use keelson_tenancy::License;
use sqlx::PgConnection;

use crate::NAME;

/// The meter of redirects.
pub const SCANS: &str = "scans";

pub const WORKSPACES: Quota = Quota {
    name: "qr_workspaces",
    count: "SELECT count(*) FROM qr_workspaces WHERE account_id = $1",
};
pub const CAMPAIGNS: Quota = Quota {
    name: "qr_campaigns",
    count: "SELECT count(*) FROM qr_campaigns WHERE account_id = $1",
};
pub const CODES: Quota =
    Quota { name: "qr_codes", count: "SELECT count(*) FROM qr_codes WHERE account_id = $1" };

/// Refuses unless the account's subscription is active.
pub async fn require_service(conn: &mut PgConnection, account: AccountId) -> Result<()> {
    License::to(conn, account, NAME).await.map(drop)
}

/// Refuses unless its plan also has `feature`.
pub async fn require(conn: &mut PgConnection, account: AccountId, feature: &str) -> Result<()> {
    License::to(conn, account, NAME).await?.require(feature)
}

/// Refuses unless new links may be published. This is all that the limit on scans stops, because a
/// code that is in print cannot be told to wait for next month.
pub async fn require_scans_left(conn: &mut PgConnection, account: AccountId) -> Result<()> {
    if License::to(conn, account, NAME).await?.left(conn, SCANS).await? != Some(0) {
        return Ok(());
    }
    let message = "this month's `scans` are used up: published links still redirect and are \
        metered, but no new one is published until next month, or on a larger plan";
    Err(Problem::new(Code::QuotaExceeded, message).detail("quota", SCANS).into())
}

/// Refuses unless there is room for `more` codes.
pub async fn require_room(conn: &mut PgConnection, account: AccountId, more: usize) -> Result<()> {
    let Some(limit) = CODES.limit(conn, account).await? else { return Ok(()) };
    let used = CODES.used(conn, account).await?;
    if more == 0 || used + more as i64 <= limit {
        return Ok(());
    }
    let mut problem = quota::exceeded(CODES.name, limit, used);
    problem.message += &format!(", which leaves no room for {more} more");
    Err(problem.into())
}
