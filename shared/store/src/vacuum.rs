//! What keeps PostgreSQL from clearing dead rows away.

use crate::{Db, Result};

/// An open transaction that holds back vacuum.
#[derive(sqlx::FromRow)]
pub struct Snapshot {
    /// Its server process.
    pub pid: i32,
    /// Its client's `application_name`.
    pub application: String,
    /// How long it has been open.
    pub seconds: f64,
}

/// The oldest such transaction in this database. Those of other roles are seen only with
/// `pg_read_all_stats`.
pub async fn oldest_snapshot(db: &Db) -> Result<Option<Snapshot>> {
    let oldest = sqlx::query_as(
        "SELECT pid, application_name AS application,
             extract(epoch FROM clock_timestamp() - xact_start)::float8 AS seconds
         FROM pg_stat_activity
         WHERE datname = current_database()
             AND (backend_xmin IS NOT NULL OR backend_xid IS NOT NULL)
             AND xact_start IS NOT NULL
             AND pid <> pg_backend_pid()
             -- One vacuum does not hold back another.
             AND pid NOT IN (SELECT pid FROM pg_stat_progress_vacuum)
         ORDER BY xact_start
         LIMIT 1",
    );
    Ok(oldest.fetch_optional(&mut *db.read().await?).await?)
}
