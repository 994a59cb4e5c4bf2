//! The flags and `KEELSON_*` variables of the server commands. `docs/settings.md` is the reference.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use keelson_access::Keyring;
use keelson_live::sources::{BootList, Folder};
use keelson_outbound::{Dialer, EgressPolicy};
use keelson_providers::{Finder, PluginOrigin};
use keelson_store::{DbOptions, Pooler};
use keelson_tenancy::{
    catalog::Catalog,
    mail::{Mailer, Outlet},
    support::Desk,
};

use crate::{public::PublicArgs, telemetry::LogArgs, wrong_usage};

// The URL and the key are plain strings, because clap quotes a value that it cannot parse.
#[derive(Args, Clone)]
#[command(next_help_heading = "Database")]
pub struct DatabaseArgs {
    /// Keelson's own PostgreSQL database
    #[arg(
        long,
        global = true,
        env = "KEELSON_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL"
    )]
    pub database_url: Option<String>,
    /// The size of this process's shared pool
    #[arg(long, global = true, env = "KEELSON_DATABASE_CONNECTIONS", default_value_t = 16, value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=1000))]
    database_connections: u32,
    /// Whether a transaction-mode pooler stands in between: auto, transaction or none
    #[arg(
        long,
        global = true,
        env = "KEELSON_DATABASE_POOLER",
        default_value = "auto",
        value_name = "MODE"
    )]
    database_pooler: Pooler,
}

impl DatabaseArgs {
    pub fn options(&self) -> DbOptions {
        let Some(url) = self.database_url.clone() else {
            wrong_usage("set KEELSON_DATABASE_URL or --database-url; `keelson dev` needs neither");
        };
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            wrong_usage(
                "KEELSON_DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE",
            );
        }
        DbOptions { url, connections: self.database_connections, pooler: self.database_pooler }
    }
}

#[derive(Args, Clone)]
pub struct KeyArgs {
    /// The keys that encrypt secrets, newest first, separated by commas
    #[arg(long, env = "KEELSON_MASTER_KEY", hide_env_values = true, value_name = "KEYS")]
    pub master_key: Option<String>,
}

impl KeyArgs {
    pub fn keyring(&self) -> Keyring {
        let Some(keys) = &self.master_key else {
            wrong_usage("set KEELSON_MASTER_KEY; `openssl rand -base64 32` makes a key");
        };
        keys.parse().unwrap_or_else(|why| wrong_usage(format!("KEELSON_MASTER_KEY: {why}")))
    }
}

#[derive(Args, Clone)]
pub struct ServerArgs {
    #[command(flatten)]
    pub database: DatabaseArgs,
    #[command(flatten)]
    pub key: KeyArgs,

    /// Where the API listens
    #[arg(
        long,
        env = "KEELSON_LISTEN",
        default_value = "127.0.0.1:7070",
        value_name = "ADDR",
        help_heading = "API"
    )]
    pub listen: String,
    /// Requests a second for each account, on each API process; 0 for no limit [default: 2000, or 0 in dev]
    #[arg(long, env = "KEELSON_RATE_LIMIT", value_name = "N", help_heading = "API")]
    pub rate_limit: Option<u32>,
    /// Queued operations at which an account's submissions are refused; 0 for no limit
    #[arg(
        long,
        env = "KEELSON_MAX_QUEUED",
        default_value_t = 500_000,
        value_name = "N",
        help_heading = "API"
    )]
    pub max_queued: u32,
    /// The values of `Origin` that /mcp accepts, separated by commas [default: none]
    #[arg(
        long,
        env = "KEELSON_MCP_ORIGINS",
        value_delimiter = ',',
        value_name = "ORIGINS",
        help_heading = "API"
    )]
    pub mcp_origins: Vec<keelson_mcp::Origin>,

    /// Days for which ended operations and plans are kept; 0 keeps them for good
    #[arg(long, env = "KEELSON_RETENTION_DAYS", default_value = "30", value_parser = days, value_name = "DAYS",
        help_heading = "Scheduler")]
    retention_days: Duration,

    #[command(flatten)]
    pub worker: WorkerArgs,
    #[command(flatten)]
    pub tenancy: TenancyArgs,
    #[command(flatten)]
    pub public: PublicArgs,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    pub log: LogArgs,
    /// Where /metrics, /healthz and /readyz are served, apart from the API
    #[arg(long, env = "KEELSON_METRICS_LISTEN", value_name = "ADDR", help_heading = "Telemetry")]
    pub metrics_listen: Option<String>,
}

impl ServerArgs {
    /// How long history is kept, unless for good.
    pub fn retention(&self) -> Option<Duration> {
        Some(self.retention_days).filter(|keep| !keep.is_zero())
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Worker")]
pub struct WorkerArgs {
    /// Addresses that steps may call although they are not public: CIDRs, hosts, `loopback`, `private`
    #[arg(long, env = "KEELSON_EGRESS_ALLOW", value_name = "LIST")]
    pub egress_allow: Option<EgressPolicy>,
    /// A mirror of Terraform providers, to use in place of their registries
    #[arg(long, env = "KEELSON_PLUGIN_DIR", value_name = "DIR")]
    plugin_dir: Option<PathBuf>,
    /// Where downloaded and zipped providers are unpacked [default: `plugins` in the data folder]
    #[arg(long, env = "KEELSON_PLUGIN_CACHE_DIR", value_name = "DIR")]
    plugin_cache_dir: Option<PathBuf>,
    /// The queues to serve, separated by commas [default: all]
    #[arg(long, env = "KEELSON_QUEUES", value_delimiter = ',', value_parser = queue, value_name = "NAMES")]
    queues: Option<Vec<String>>,
    /// How many operations to run at once
    #[arg(long, env = "KEELSON_WORKER_SLOTS", default_value_t = 256, value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=10_000))]
    worker_slots: u16,
    /// How many functions to run at once, each in a process; 0 leaves them to other workers
    #[arg(long, env = "KEELSON_FUNCTION_SLOTS", default_value_t = 4, value_name = "N",
        value_parser = clap::value_parser!(u16).range(0..=1_000))]
    pub function_slots: u16,
    /// How often a worker heartbeats
    #[arg(long, env = "KEELSON_HEARTBEAT_SECONDS", default_value = "2", value_parser = seconds, value_name = "S")]
    heartbeat_seconds: Duration,
    /// How long a silent worker keeps its operations
    #[arg(long, env = "KEELSON_LEASE_SECONDS", default_value = "10", value_parser = seconds, value_name = "S")]
    pub lease_seconds: Duration,
    /// How long steps may go on after SIGTERM before they are handed back
    #[arg(long, env = "KEELSON_DRAIN_SECONDS", default_value = "20", value_parser = seconds, value_name = "S")]
    drain_seconds: Duration,
}

impl WorkerArgs {
    pub fn plugin_finder(&self, dialer: &Dialer) -> Finder {
        let origin = match &self.plugin_dir {
            Some(mirror) => PluginOrigin::Mirror(mirror.clone()),
            None => PluginOrigin::Registries(dialer.clone()),
        };
        let cache = self.plugin_cache_dir.clone();
        Finder::new(
            origin,
            cache.unwrap_or_else(|| keelson_cli::default_data_dir().join("plugins")),
        )
    }

    pub fn settings(&self) -> keelson_worker::Settings {
        let (heartbeat, lease) = (self.heartbeat_seconds, self.lease_seconds);
        if heartbeat.is_zero() || lease < heartbeat * 2 || lease < Duration::from_secs(1) {
            wrong_usage(
                "the lease must be at least 1 s and twice the heartbeat, which must be above 0",
            );
        }
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        keelson_worker::Settings {
            name: format!("{host}:{}", std::process::id()),
            queues: self.queues.clone(),
            slots: self.worker_slots.into(),
            heartbeat,
            lease,
            drain: self.drain_seconds,
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Tenants")]
pub struct TenancyArgs {
    /// A folder of service files to offer beside the shipped ones
    #[arg(long, env = "KEELSON_CATALOG_DIR", value_name = "DIR")]
    catalog_dir: Option<PathBuf>,
    /// The mail server for invites: smtps://USER:PASSWORD@HOST, or smtp://HOST:PORT?tls=required
    #[arg(long, env = "KEELSON_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,
    /// The sender of invites
    #[arg(
        long,
        env = "KEELSON_MAIL_FROM",
        default_value = "Keelson <keelson@localhost>",
        value_name = "MAILBOX"
    )]
    mail_from: String,
    /// Where the readers of invites and QR codes reach the API [default: this process's own address]
    #[arg(long, env = "KEELSON_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// Where support cases are posted
    #[arg(long, env = "KEELSON_SUPPORT_URL", hide_env_values = true, value_name = "URL")]
    support_url: Option<String>,
    /// What to do with mail when there is no server for it.
    #[arg(skip)]
    pub show_mail: Option<fn(&str)>,
}

impl TenancyArgs {
    pub fn catalog(&self) -> Catalog {
        Catalog::load(crate::hosted::SHIPPED, self.catalog_dir.as_deref())
            .unwrap_or_else(|faults| wrong_usage(format!("KEELSON_CATALOG_DIR:\n{faults}")))
    }

    pub fn public_url<'a>(&'a self, own_url: &'a str) -> &'a str {
        self.public_url.as_deref().unwrap_or(own_url)
    }

    pub fn mailer(&self, own_url: &str) -> Mailer {
        let outlet = match (&self.smtp_url, self.show_mail) {
            (Some(url), _) => Outlet::Smtp(url),
            (None, Some(show)) => Outlet::Shown(show),
            (None, None) => Outlet::None,
        };
        Mailer::new(outlet, &self.mail_from, self.public_url(own_url))
            .unwrap_or_else(|why| wrong_usage(why))
    }

    pub fn desk(&self) -> Option<Desk> {
        self.support_url.as_ref().map(|url| Desk::new(url).unwrap_or_else(|why| wrong_usage(why)))
    }

    /// Exits if a setting is wrong, before anything has been started.
    pub fn check(&self) {
        drop((self.catalog(), self.mailer(""), self.desk()));
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Live blueprints")]
pub struct LiveArgs {
    /// The time between a lane's ticks, and between pushes of series
    #[arg(long, env = "KEELSON_TICK_SECONDS", default_value = "15", value_parser = tick, value_name = "S")]
    pub tick_seconds: Duration,
    /// A folder of blueprints that a scheduler stages as it starts
    #[arg(long, env = "KEELSON_BLUEPRINT_DIR", value_name = "DIR")]
    blueprint_dir: Option<PathBuf>,
    /// The staged blueprints to run, separated by commas: NAME, NAMESPACE/NAME, or * for all
    #[arg(long, env = "KEELSON_BLUEPRINT_NAMES", value_name = "NAMES")]
    pub blueprint_names: Option<BootList>,
}

impl LiveArgs {
    pub fn folder(&self) -> Folder {
        let folder = self.blueprint_dir.as_deref().map_or(Ok(Folder::default()), Folder::read);
        folder.unwrap_or_else(|why| wrong_usage(format!("KEELSON_BLUEPRINT_DIR: {why}")))
    }
}

fn tick(text: &str) -> Result<Duration, String> {
    let tick = seconds(text).ok().filter(|tick| *tick >= Duration::from_millis(100));
    tick.ok_or_else(|| "expected seconds from 0.1 to 86400".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected seconds from 0 to 86400".into())
}

fn days(text: &str) -> Result<Duration, String> {
    let days = text.parse::<f64>().ok().filter(|days| (0.0..=36_500.0).contains(days));
    days.map(|days| Duration::from_secs_f64(days * 86_400.0))
        .ok_or_else(|| "expected days from 0 to 36500".into())
}

fn queue(text: &str) -> Result<String, String> {
    keelson_model::name::check(text.trim()).map(|()| text.trim().into())
}
