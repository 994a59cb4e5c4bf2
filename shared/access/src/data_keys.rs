//! The stored data keys, each encrypted under a master key.
//!
//! A key is never removed, so a row stays readable however late its writer commits.

use std::time::Duration;

use keelson_store::{Db, Error, Result, Tx};
use sqlx::PgConnection;

use crate::Keyring;

/// How often each process looks for a new key.
pub(crate) const REFRESH: Duration = Duration::from_secs(1);
/// How long a new key only opens, so that every process knows it before any seals with it.
pub(crate) const NOTICE: Duration = Duration::from_secs(3);
pub(crate) const FIRST: i16 = 1;

#[derive(sqlx::FromRow)]
pub(crate) struct Stored {
    pub version: i16,
    pub sealed_key: Vec<u8>,
    /// Whether processes have had their notice.
    pub seals: bool,
    /// Whether the rotation that added it has finished.
    pub resealed: bool,
}

/// Every key, oldest first.
pub(crate) async fn load(conn: &mut PgConnection) -> Result<Vec<Stored>> {
    let keys = sqlx::query_as(
        "SELECT version, sealed_key, resealed_at IS NOT NULL AS resealed,
             resealed_at IS NOT NULL OR created_at + make_interval(secs => $1) <= now() AS seals
         FROM data_keys
         ORDER BY version",
    );
    Ok(keys.bind(NOTICE.as_secs_f64()).fetch_all(conn).await?)
}

/// Makes the first key, unless another process just has.
pub(crate) async fn create_first(db: &Db, keyring: &Keyring) -> Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query(
        "INSERT INTO data_keys (version, sealed_key) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    )
    .bind(FIRST)
    .bind(keyring.wrap(&rand::random::<[u8; 32]>())?)
    .execute(&mut *tx)
    .await?;
    tx.commit().await
}

/// Puts every key under the newest master key and adds one, unless a rotation to that master key
/// is unfinished. Returns the newest version.
pub(crate) async fn rotate(tx: &mut Tx, keyring: &Keyring) -> Result<i16> {
    // Locking apart from reading lets this see the key that a rotation ahead of it adds.
    sqlx::query("SELECT FROM data_keys WHERE version = $1 FOR UPDATE")
        .bind(FIRST)
        .execute(&mut **tx)
        .await?;
    let keys = load(tx).await?;
    let newest = keys.last().ok_or_else(|| Error::Internal("there is no key to rotate".into()))?;
    if !newest.resealed && keyring.newest_opens(&newest.sealed_key) {
        return Ok(newest.version);
    }
    for key in &keys {
        sqlx::query("UPDATE data_keys SET sealed_key = $2 WHERE version = $1")
            .bind(key.version)
            .bind(keyring.wrap(&keyring.unwrap(&key.sealed_key)?)?)
            .execute(&mut **tx)
            .await?;
    }
    let added = sqlx::query_scalar(
        "INSERT INTO data_keys (version, sealed_key, created_at, resealed_at)
         VALUES ($1 + 1, $2, clock_timestamp(), NULL)
         RETURNING version",
    );
    let key = keyring.wrap(&rand::random::<[u8; 32]>())?;
    Ok(added.bind(newest.version).bind(key).fetch_one(&mut **tx).await?)
}

/// Records that nothing is sealed under a key before `version` any more.
pub(crate) async fn finish_rotation(db: &Db, version: i16) -> Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query("UPDATE data_keys SET resealed_at = now() WHERE version = $1")
        .bind(version)
        .execute(&mut *tx)
        .await?;
    tx.commit().await
}

/// How a keyring stands to a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFit {
    /// The database has no data key yet.
    Unused,
    /// None of its keys opens the database.
    Wrong,
    /// One opens it, but not the first.
    NotRotated,
    /// The first opens it, and data is still being moved to the newest data key.
    Rotating,
    /// The first opens it.
    Current,
}

impl KeyFit {
    /// Tries `keyring`, and changes nothing.
    pub async fn of(db: &Db, keyring: &Keyring) -> Result<Self> {
        Ok(match load(&mut *db.read().await?).await?.last() {
            None => Self::Unused,
            Some(key) if keyring.unwrap(&key.sealed_key).is_err() => Self::Wrong,
            Some(key) if !keyring.newest_opens(&key.sealed_key) => Self::NotRotated,
            Some(key) if !key.resealed => Self::Rotating,
            Some(_) => Self::Current,
        })
    }
}
