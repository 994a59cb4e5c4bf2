//! Checks that this build and this master key fit the database.

use keelson_access::{KeyFit, Keyring};
use keelson_migrations::Standing;
use keelson_store::{Db, Result};

use super::Finding;
use crate::settings::KeyArgs;

pub async fn migrations(db: &Db) -> Result<Finding> {
    let Standing { pending, altered, newer } = keelson_migrations::standing(db).await?;
    Ok(if !altered.is_empty() {
        Finding::fail(
            format!("applied with other contents: {}", altered.join(", ")),
            "Use the build that made this database, or start from an empty one.",
        )
    } else if !pending.is_empty() {
        Finding::fail(format!("not applied: {}", pending.join(", ")), "Run `keelson migrate`.")
    } else if !newer.is_empty() {
        Finding::warn(
            format!("applied by a newer build: {}", newer.join(", ")),
            "Upgrade this one. It runs on the next release's schema, but no further.",
        )
    } else {
        Finding::ok("up to date")
    })
}

pub async fn master_key(db: &Db, key: &KeyArgs) -> Result<Finding> {
    const SET_IT: &str = "Set KEELSON_MASTER_KEY to the key that the servers run with.";
    let keyring = match key.master_key.as_deref().map(str::parse::<Keyring>) {
        None => return Ok(Finding::warn("not set, so not checked", SET_IT)),
        Some(Err(why)) => return Ok(Finding::fail(why, SET_IT)),
        Some(Ok(keyring)) => keyring,
    };
    Ok(match KeyFit::of(db, &keyring).await? {
        KeyFit::Unused => Finding::ok("the database has none yet, and takes its first server's"),
        KeyFit::Current => Finding::ok("it opens the database"),
        KeyFit::Wrong => Finding::fail(
            "it does not open the database",
            "Set KEELSON_MASTER_KEY to the key it was first started with or last rotated to.",
        ),
        KeyFit::NotRotated => Finding::warn(
            "the database is still under an older key of the keyring",
            "Once every process has this keyring, run `keelson admin rotate-key`.",
        ),
        KeyFit::Rotating => Finding::warn(
            "a rotation has not finished",
            "Unless it is still running, run `keelson admin rotate-key` again.",
        ),
    })
}
