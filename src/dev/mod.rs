//! `keelson dev`: everything in one process, with nothing to set up.

mod bootstrap;
mod folder;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::Args;
use keelson_client::Client;
use keelson_localpg::{LocalPostgres, Options};
use tokio_util::sync::CancellationToken;

use self::folder::Folder;
pub use self::folder::running_database_url;
use crate::{
    roles::{self, Role, Running},
    settings::ServerArgs,
    signals,
    telemetry::{self, LogFormat},
    wrong_usage,
};

#[derive(Args)]
pub struct Dev {
    /// Where the database, the master key and the `env` file live
    #[arg(long, env = "KEELSON_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The roles to run
    #[arg(long, value_delimiter = ',', default_value = "api,worker,scheduler")]
    roles: Vec<Role>,
    /// Plan and apply this blueprint once the server is up
    #[arg(long, value_name = "FILE")]
    apply: Option<PathBuf>,
    /// A variable for that blueprint
    #[arg(long = "var", value_name = "KEY=VALUE", requires = "apply")]
    variables: Vec<String>,
    /// Exit after the apply, or as soon as the server is ready
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    server: ServerArgs,
}

impl Dev {
    pub async fn run(mut self) -> Result<ExitCode> {
        if self.apply.is_some() && !self.roles.contains(&Role::Api) {
            wrong_usage("--apply needs the api role");
        }
        self.use_defaults()?;
        let _traces = telemetry::start_logging(&self.server.log)?;
        let stop = signals::stop_token()?;
        let folder =
            Folder::open(self.data_dir.clone().unwrap_or_else(keelson_cli::default_data_dir))?;

        // A shell that has sourced the `env` file names the very server that is about to start.
        let given = self.server.database.database_url.take_if(|url| !folder.is_own_database(url));
        let postgres = match &given {
            Some(_) => None,
            None => {
                eprintln!("Starting PostgreSQL in {}", folder.path().display());
                Some(LocalPostgres::start(Options::new(folder.path())).await?)
            }
        };
        self.server.database.database_url = given;
        let served = self.serve(&folder, postgres.as_ref(), stop).await;
        if let Some(postgres) = postgres {
            postgres.stop().await?;
        }
        served
    }

    fn use_defaults(&mut self) -> Result<()> {
        let server = &mut self.server;
        server.rate_limit.get_or_insert(0);
        server.public.listen_on_loopback(&server.listen);
        server.tenancy.show_mail = Some(|mail| {
            eprintln!("\nWith no KEELSON_SMTP_URL, this mail is only shown:\n\n{mail}")
        });
        server.tenancy.check();
        server.log.log.get_or_insert_with(|| "warn".into());
        server.log.log_format.get_or_insert(LogFormat::Text);
        if server.worker.egress_allow.is_none() {
            server.worker.egress_allow =
                Some("loopback,private".parse().map_err(anyhow::Error::msg)?);
        }
        Ok(())
    }

    async fn serve(
        &mut self,
        folder: &Folder,
        postgres: Option<&LocalPostgres>,
        stop: CancellationToken,
    ) -> Result<ExitCode> {
        folder.withdraw_env()?;
        if let Some(postgres) = postgres {
            let url = bootstrap::own_database(postgres).await?;
            folder.note_own_database(&url)?;
            self.server.database.database_url = Some(url);
        }
        let master_key =
            self.server.key.master_key.take().map_or_else(|| folder.master_key(), Ok)?;
        self.server.key.master_key = Some(master_key.clone());
        let Some(access) = stop.run_until_cancelled(roles::open(&self.server)).await.transpose()?
        else {
            return Ok(ExitCode::SUCCESS);
        };
        let database_url = self.server.database.options().url;
        let token = bootstrap::first_start(&access, folder, &database_url, postgres).await?;

        let shows_console = self.roles.contains(&Role::Api) && !self.once;
        let code = if shows_console { Some(access.offer_link(&token).await?) } else { None };

        let running = Running::start(&self.roles, &self.server, access, stop.clone()).await?;
        let url = running.url(&self.server);
        folder.publish_env([&url, &token, &database_url, &master_key])?;

        let mut succeeded = true;
        if let Some(file) = &self.apply {
            let client = Client::new(&url, &token).context("cannot reach the API")?;
            let applied = stop
                .run_until_cancelled(keelson_cli::apply_file(&client, file, &self.variables))
                .await;
            if applied.is_none() {
                eprintln!("\nStopping. An apply under way goes on when `keelson dev` next starts.");
            }
            succeeded = applied == Some(true);
        }
        if self.once {
            stop.cancel();
        } else if !stop.is_cancelled() {
            folder.say_ready(running.api.map(|_| url.as_str()));
            if let Some(sites) = running.sites.url("*") {
                eprintln!("Sites are served at {sites}.");
            }
            if let Some(code) = code {
                let link = keelson_console::sign_in_link(&url, &code);
                eprintln!("\nThis link signs in to the console, once and within an hour:\n{link}");
            }
        }
        running.finish().await?;
        Ok(if succeeded || !self.once { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
