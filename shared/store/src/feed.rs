//! The sequencer, which numbers a feed's rows after they commit.
//!
//! A number given at insert can commit late, behind a reader's cursor. So writers insert at
//! position 0, which readers never see, and a reader first numbers whatever has committed. Writers
//! never wait for one another, and a feed that nobody reads costs nothing more.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::{Db, Result, Turn};

/// A table whose primary key is (`key_column`, `position`, `id`).
pub struct Feed {
    /// The table.
    pub table: &'static str,
    /// The column that divides it into separate feeds.
    pub key_column: &'static str,
}

const ROWS_PER_COMMIT: u64 = 5_000;

impl Feed {
    /// Numbers every row of the feed `key` that has committed by now.
    pub async fn number(&self, db: &Db, key: Uuid) -> Result<()> {
        let Self { table, key_column } = self;
        let unnumbered = format!("FROM {table} WHERE {key_column} = $1 AND position = 0");
        let any: bool =
            sqlx::query_scalar(AssertSqlSafe(format!("SELECT EXISTS (SELECT {unnumbered})")))
                .bind(key)
                .fetch_one(&mut *db.read().await?)
                .await?;
        if !any {
            return Ok(());
        }
        let update = format!(
            "UPDATE {table} AS feed
             SET position = fresh.offset_from_last
                 + (SELECT max(position) FROM {table} WHERE {key_column} = $1)
             FROM (SELECT ctid, row_number() OVER (ORDER BY id) AS offset_from_last
                   {unnumbered}
                   ORDER BY id
                   LIMIT {ROWS_PER_COMMIT}) AS fresh
             WHERE feed.ctid = fresh.ctid"
        );
        loop {
            let mut tx = db.begin().await?;
            tx.take_turn(Turn::Feed, &[key]).await?;
            let numbered =
                sqlx::query(AssertSqlSafe(update.as_str())).bind(key).execute(&mut *tx).await?;
            tx.commit().await?;
            if numbered.rows_affected() < ROWS_PER_COMMIT {
                return Ok(());
            }
        }
    }
}
