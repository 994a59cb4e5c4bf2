//! The listener on which the public reaches sites and custom domains, and its settings.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use keelson_domains::Dns;
use keelson_http::Public;
use keelson_qr::Redirects;
use keelson_sites::{Origins, serving::Files};
use keelson_store::Db;
use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::sync::CancellationToken;

use crate::roles;

/// A pool of its own, so that a busy site cannot keep the API from the database.
const CONNECTIONS: u32 = 4;
/// How long a stopping process waits for downloads under way.
const LAST_REQUESTS: Duration = Duration::from_secs(10);

#[derive(Args, Clone)]
#[command(next_help_heading = "Sites and domains")]
pub struct PublicArgs {
    /// Where the API role serves sites and custom domains [default: nowhere, or a free port in dev]
    #[arg(long, env = "KEELSON_SITES_LISTEN", value_name = "ADDR")]
    sites_listen: Option<String>,
    /// The URL whose subdomains the sites are [default: http://localhost, on that port]
    #[arg(long, env = "KEELSON_SITES_URL", value_name = "URL")]
    sites_url: Option<Origins>,
    /// The resolvers that verify domains, separated by commas [default: the system's]
    #[arg(long, env = "KEELSON_DNS_SERVERS", value_name = "ADDRS")]
    dns_servers: Option<Dns>,
}

impl PublicArgs {
    pub fn dns(&self) -> Dns {
        self.dns_servers.clone().unwrap_or_default()
    }

    /// Where sites are, as far as a process that does not serve them can tell.
    pub fn origins(&self) -> Origins {
        let port = self.sites_listen.as_ref().and_then(|at| at.rsplit_once(':')?.1.parse().ok());
        let local = port.filter(|&port| port != 0).map(Origins::local);
        self.sites_url.clone().or(local).unwrap_or_default()
    }

    /// Beside an API on its usual port, the next port keeps addresses the same from run to run.
    pub fn listen_on_loopback(&mut self, api: &str) {
        const USUAL: &str = "127.0.0.1:7071";
        self.sites_listen.get_or_insert_with(|| {
            let is_free = api == "127.0.0.1:7070" && std::net::TcpListener::bind(USUAL).is_ok();
            if is_free { USUAL } else { "127.0.0.1:0" }.into()
        });
    }
}

/// Starts serving among `running`, if the settings ask for that. Returns where sites are.
pub async fn start(
    args: &PublicArgs,
    db: &Db,
    running: &mut JoinSet<Result<()>>,
    stop: &CancellationToken,
) -> Result<Origins> {
    let Some(address) = &args.sites_listen else { return Ok(args.origins()) };
    let listener = roles::bind(address, "--sites-listen").await?;
    let address = listener.local_addr()?;
    let origins = args.sites_url.clone().unwrap_or_else(|| Origins::local(address.port()));
    tracing::info!(%address, "serving sites");
    running.spawn(serve(listener, db.reserve(CONNECTIONS), origins.clone(), stop.clone()));
    Ok(origins)
}

async fn serve(
    listener: TcpListener,
    db: Db,
    origins: Origins,
    stop: CancellationToken,
) -> Result<()> {
    let (files, redirects) = (Files::new(db.clone()), Redirects::new(db.clone()));
    let router = Public { db, origins, files: files.clone(), redirects }.router();
    // Metering outlasts the last request.
    let ended = CancellationToken::new();
    let serving = async {
        let _ended = ended.clone().drop_guard();
        tokio::select! {
            served = keelson_http::serve(listener, router, stop.clone()) => served,
            () = async { stop.cancelled().await; tokio::time::sleep(LAST_REQUESTS).await } => Ok(()),
        }
    };
    let (served, ()) = tokio::join!(serving, files.meter(ended.clone()));
    Ok(served?)
}
