//! Connects to Keelson's own database and migrates it.

use std::time::Duration;

use anyhow::{Context, Result};
use keelson_store::{Db, DbOptions};

use crate::settings::DatabaseArgs;

const UNREACHABLE: &str = "cannot use the database in KEELSON_DATABASE_URL";

/// Connects and migrates, or fails at once. Returns the names of the migrations applied.
pub async fn open(options: &DbOptions) -> Result<(Db, Vec<&'static str>)> {
    let db = Db::connect(options).await.context(UNREACHABLE)?;
    let applied = keelson_migrations::run(&db).await.context("cannot migrate the database")?;
    Ok((db, applied))
}

/// Repeats one step of a server's start for as long as it fails through an outage.
pub async fn patiently<T, F: Future<Output = Result<T>>>(step: impl Fn() -> F) -> Result<T> {
    let mut attempts = 0u64;
    loop {
        match step().await {
            Err(error) if will_pass(&error) => {
                if attempts.is_multiple_of(20) {
                    tracing::warn!("waiting for the database: {error:#}");
                }
                attempts += 1;
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            done => return done,
        }
    }
}

fn will_pass(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(keelson_migrations::Error::Store(cause)) => Some(cause),
        _ => error.downcast_ref::<keelson_store::Error>(),
    };
    cause.is_some_and(|cause| cause.is_passing() && !cause.is_wrong_url())
}

/// Connects and migrates, waiting out an outage.
pub async fn wait_for(options: &DbOptions) -> Result<Db> {
    let (db, applied) = patiently(|| open(options)).await?;
    if !applied.is_empty() {
        tracing::info!(?applied, "migrated the database");
    }
    if db.is_behind_pooler() {
        tracing::info!(
            "assuming a transaction-mode pooler; KEELSON_DATABASE_POOLER=none is faster if there is none"
        );
    }
    Ok(db)
}

/// `keelson migrate`.
pub async fn migrate(args: DatabaseArgs) -> Result<()> {
    let (_, applied) = open(&args.options()).await?;
    applied.iter().for_each(|name| println!("Applied {name}."));
    println!("The schema is up to date.");
    Ok(())
}
