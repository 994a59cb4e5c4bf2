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

/// Connects and migrates, waiting for a database that is not up yet.
pub async fn wait_for(options: &DbOptions) -> Result<Db> {
    for attempt in 0u32.. {
        match Db::connect(options).await {
            Err(error) if error.is_outage() && !error.is_wrong_url() => {
                if attempt % 20 == 0 {
                    tracing::warn!(%error, "waiting for the database in KEELSON_DATABASE_URL");
                }
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            _ => break,
        }
    }
    let (db, applied) = open(options).await?;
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
