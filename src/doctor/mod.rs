//! `keelson doctor`: checks an installation and says what to do. It writes nothing.

mod finding;
mod fleet;
mod postgres;
mod setup;

use std::{io::Write, process::ExitCode, time::Duration};

use clap::Args;
use keelson_cli::{default_data_dir, read_env_file};
use keelson_store::{Db, Result, within};

use self::finding::{Finding, Report};
use crate::settings::{DatabaseArgs, KeyArgs};

/// A check that takes longer is behind a lock, or on a connection that has gone silent.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Doctor {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    database: DatabaseArgs,
}

impl Doctor {
    pub async fn run(mut self) -> ExitCode {
        // The key of a running `dev` says nothing about a database that was named here.
        if self.database.database_url.is_none()
            && let Ok(mut dev) = read_env_file(&default_data_dir())
        {
            self.database.database_url = dev.remove("KEELSON_DATABASE_URL");
            self.key.master_key = self.key.master_key.or(dev.remove("KEELSON_MASTER_KEY"));
        }
        let report = self.examine().await;
        let text = if self.json { format!("{}\n", report.to_json()) } else { report.to_string() };
        // A closed pipe, as under `head`, does not change the verdict.
        let _ = std::io::stdout().write_all(text.as_bytes());
        if report.is_healthy() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    async fn examine(&self) -> Report {
        let mut report = Report::default();
        let options = self.database.options();
        let db = &match within(PATIENCE, Db::connect(&options)).await {
            Ok(db) => db,
            Err(error) => {
                let advice = "Check KEELSON_DATABASE_URL, and that PostgreSQL is up and in reach.";
                report.add("database", Finding::fail(format!("cannot connect: {error}"), advice));
                return report;
            }
        };
        report.add("database", Finding::ok("reachable"));
        report.add("version", check(postgres::version(db)).await);
        report.add("writable", check(postgres::writable(db)).await);
        report.add("durability", check(postgres::durability(db)).await);
        report.add("pooler", postgres::pooler(db, options.pooler));
        report.add("connections", check(postgres::connections(db, options.connections)).await);
        report.add("clock", check(postgres::clock(db)).await);
        report.add("vacuum", check(postgres::vacuum(db)).await);

        let migrations = check(setup::migrations(db)).await;
        let schema_is_usable = migrations.status != finding::Status::Fail;
        report.add("migrations", migrations);
        if schema_is_usable {
            report.add("master_key", check(setup::master_key(db, &self.key)).await);
            report.add("workers", check(fleet::workers(db)).await);
            report.add("scheduler", check(fleet::scheduler(db)).await);
            report.add("dispatch", check(fleet::dispatch(db)).await);
            report.add("attention", check(fleet::attention(db)).await);
            report.add("queues", check(fleet::queues(db)).await);
        }
        report
    }
}

/// A check that cannot be made has failed, and the others still run.
async fn check(finding: impl Future<Output = Result<Finding>>) -> Finding {
    within(PATIENCE, finding).await.unwrap_or_else(|error| {
        let advice = "Look in PostgreSQL's log, and check this role's privileges.";
        Finding::fail(format!("could not be checked: {error}"), advice)
    })
}
