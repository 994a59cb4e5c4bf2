//! Transactions.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use keelson_model::Timestamp;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Hint, Result, hints::Hub, pool::Loan};

/// Things that transactions take turns at. The numbers are advisory lock classes.
#[derive(Clone, Copy)]
pub enum Turn {
    /// Migrating the schema.
    Migrate = 0x4b4c_0001,
    /// Joining or leaving the lines for an account's locks.
    Locks = 0x4b4c_0002,
    /// Numbering a feed.
    Feed = 0x4b4c_0003,
    /// Editing, deciding or executing one reviewed resource.
    Review = 0x4b4c_0010,
    /// Counting toward an account's quotas.
    Quota = 0x4b4c_0011,
    /// Changing what runs under one live blueprint's name.
    Live = 0x4b4c_0012,
}

/// A transaction, and what should follow if it commits. Dropping it rolls back.
pub struct Tx {
    inner: Loan,
    hub: Arc<Hub>,
    hints: Vec<Hint>,
    after_commit: Vec<Box<dyn FnOnce() + Send + Sync>>,
}

/// A point in a transaction that it can go back to, until it makes another.
pub struct Savepoint {
    hints: usize,
    actions: usize,
}

impl Tx {
    pub(crate) fn new(inner: Loan, hub: Arc<Hub>) -> Self {
        Self { inner, hub, hints: Vec::new(), after_commit: Vec::new() }
    }

    /// Wakes whoever watches `hint`, once this commits.
    pub fn hint(&mut self, hint: Hint) {
        self.hints.push(hint);
    }

    /// Runs `action` once this commits, so that metrics count only what happened.
    pub fn after_commit(&mut self, action: impl FnOnce() + Send + Sync + 'static) {
        self.after_commit.push(Box::new(action));
    }

    /// The database's clock.
    pub async fn now(&mut self) -> Result<Timestamp> {
        Ok(sqlx::query_scalar("SELECT clock_timestamp()").fetch_one(&mut **self).await?)
    }

    /// Waits for other transactions to finish with `turn` on any of `keys`, and keeps it until
    /// this one ends.
    pub async fn take_turn(&mut self, turn: Turn, keys: &[Uuid]) -> Result<()> {
        sqlx::query(
            "SELECT pg_advisory_xact_lock($1, hash)
             FROM (SELECT DISTINCT hashtext(key::text) AS hash
                   FROM unnest($2::uuid[]) AS key
                   ORDER BY hash) AS ordered",
        )
        .bind(turn as i32)
        .bind(keys)
        .execute(&mut **self)
        .await?;
        Ok(())
    }

    /// Marks the point to which [`roll_back_to`](Self::roll_back_to) returns.
    pub async fn savepoint(&mut self) -> Result<Savepoint> {
        sqlx::raw_sql("SAVEPOINT mark").execute(&mut *self.inner).await?;
        Ok(Savepoint { hints: self.hints.len(), actions: self.after_commit.len() })
    }

    /// Undoes all that followed `savepoint`, a failed statement included.
    pub async fn roll_back_to(&mut self, savepoint: Savepoint) -> Result<()> {
        sqlx::raw_sql("ROLLBACK TO mark; RELEASE mark").execute(&mut *self.inner).await?;
        self.hints.truncate(savepoint.hints);
        self.after_commit.truncate(savepoint.actions);
        Ok(())
    }

    /// Commits, then sends the hints.
    pub async fn commit(mut self) -> Result<()> {
        sqlx::raw_sql("COMMIT").execute(&mut *self.inner).await?;
        self.inner.give_back();
        self.after_commit.into_iter().for_each(|action| action());
        self.hub.publish(&self.hints);
        Ok(())
    }

    /// Rolls back, and waits until the locks are free.
    pub async fn rollback(mut self) -> Result<()> {
        sqlx::raw_sql("ROLLBACK").execute(&mut *self.inner).await?;
        self.inner.give_back();
        Ok(())
    }
}

impl Deref for Tx {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.inner
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.inner
    }
}
