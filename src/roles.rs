//! Starts and stops the roles of one process.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use keelson_access::Access;
use keelson_http::probes;
use keelson_live::{Ticker, sources};
use keelson_tenancy::catalog::Catalog;
use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::sync::CancellationToken;

use crate::{
    database, hosted, own_api::InProcess, parts::Parts, public, settings::ServerArgs, signals,
    telemetry,
};

/// How long a stopping API waits for requests under way.
const LAST_REQUESTS: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    Api,
    Worker,
    Scheduler,
}

impl Role {
    pub const ALL: &[Self] = &[Self::Api, Self::Worker, Self::Scheduler];
}

/// `keelson api`, `worker`, `scheduler` and `serve`.
pub async fn run(roles: &[Role], args: ServerArgs) -> Result<()> {
    args.tenancy.check();
    let _traces = telemetry::start_logging(&args.log)?;
    let stop = signals::stop_token()?;
    match stop.run_until_cancelled(open(&args)).await {
        Some(access) => Running::start(roles, &args, access?, stop).await?.finish().await,
        None => Ok(()),
    }
}

/// Connects, migrates and checks the master key.
pub async fn open(args: &ServerArgs) -> Result<Access> {
    let (options, keyring) = (args.database.options(), args.key.keyring());
    let db = database::wait_for(&options).await?;
    database::patiently(|| async { Ok(Access::open(db.clone(), &keyring).await?) }).await
}

/// The roles of this process, at work.
pub struct Running {
    /// Where the API listens, if it is among them.
    pub api: Option<SocketAddr>,
    /// Where its sites are.
    pub sites: keelson_sites::Origins,
    roles: JoinSet<Result<()>>,
    stop: CancellationToken,
    /// The probes and the hints outlive a drain.
    stopped: CancellationToken,
}

impl Running {
    pub async fn start(
        roles: &[Role],
        args: &ServerArgs,
        access: Access,
        stop: CancellationToken,
    ) -> Result<Self> {
        let (db, stopped) = (access.db.clone(), CancellationToken::new());
        let mut running = Self {
            api: None,
            sites: args.public.origins(),
            roles: JoinSet::new(),
            stop: stop.clone(),
            stopped: stopped.clone(),
        };
        let recorder = telemetry::start_metrics()?;
        let health = probes::health(db.clone(), stop.clone());
        let with_metrics = health.clone().merge(probes::metrics(move || recorder.render()));
        let parts = Parts::new(args, access, stop.clone());
        let Parts { access, targets, .. } = &parts;

        // Without an API or a setting, any free port will do: `--listen` is the API's to take.
        let any_port = Some("127.0.0.1:0").filter(|_| !roles.contains(&Role::Api));
        let apart = args.metrics_listen.as_deref().or(any_port);
        if let Some(address) = apart {
            let listener = bind(address, "--metrics-listen").await?;
            tracing::info!(address = %listener.local_addr()?, "serving metrics and probes");
            tokio::spawn(keelson_http::serve(listener, with_metrics.clone(), stopped.clone()));
        }
        if roles.contains(&Role::Scheduler) {
            // Before the API listens, so that the first answer shows the whole running set.
            let (folder, list) = (args.live.folder(), args.live.blueprint_names.clone());
            let list = list.unwrap_or_default();
            let boot = || async { Ok(sources::boot(access, targets, &folder, &list).await?) };
            stop.run_until_cancelled(database::patiently(boot)).await.transpose()?;
        }
        if roles.contains(&Role::Api) {
            running.sites = public::start(&args.public, &db, &mut running.roles, &stop).await?;
            let listener = bind(&args.listen, "--listen").await?;
            running.api = Some(listener.local_addr()?);
            tracing::info!(address = %listener.local_addr()?, "serving the API");
            let api = parts.api(args.tenancy.catalog(), running.sites.clone(), &running.url(args));
            let router = keelson_http::router(api);
            let router = router.clone().merge(keelson_mcp::router(router, &args.mcp_origins)?);
            let router = router.merge(keelson_console::router());
            let router = router.merge(if apart.is_some() { health } else { with_metrics });
            let (serving, stop) =
                (keelson_http::serve(listener, router, stop.clone()), stop.clone());
            running.roles.spawn(async move {
                tokio::select! {
                    served = serving => Ok(served?),
                    () = async { stop.cancelled().await; tokio::time::sleep(LAST_REQUESTS).await } => Ok(()),
                }
            });
        }
        if roles.contains(&Role::Worker) {
            let (settings, own_url) = (args.worker.settings(), running.url(args));
            // No hosted service's route reads the catalog, so a worker needs no operator's files.
            let shipped = Catalog::load(hosted::SHIPPED, None).map_err(anyhow::Error::msg)?;
            let own_api = InProcess::new(parts.api(shipped, running.sites.clone(), &own_url));
            let clients = parts.clients().await?.with_own_api(own_api);
            let handlers = parts.handlers(&clients, &own_url);
            let ticker = Ticker {
                access: access.clone(),
                clients,
                targets: targets.clone(),
                tick: args.live.tick_seconds,
                lease: settings.lease,
            };
            running.spawn(keelson_worker::run(db.clone(), handlers, settings, stop.clone()));
            running.spawn(ticker.run(stop.clone()));
        }
        if roles.contains(&Role::Scheduler) {
            let (lease, keep) = (args.worker.lease_seconds, args.retention());
            running.spawn(keelson_scheduler::run(parts.access, parts.targets, lease, keep, stop));
        }
        tokio::spawn(db.relay_hints(stopped));
        Ok(running)
    }

    /// Where this machine reaches the API, or would if it were among the roles.
    pub fn url(&self, args: &ServerArgs) -> String {
        let Some(mut address) = self.api else { return format!("http://{}", args.listen) };
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}")
    }

    fn spawn(&mut self, role: impl Future<Output = ()> + Send + 'static) {
        self.roles.spawn(async {
            role.await;
            Ok(())
        });
    }

    /// Waits until every role has stopped. One that fails stops the others, so that a supervisor
    /// restarts a whole process rather than leave half of one.
    pub async fn finish(mut self) -> Result<()> {
        let _stopped = self.stopped.drop_guard();
        let mut outcome = Ok(());
        while let Some(ended) = self.roles.join_next().await {
            self.stop.cancel();
            outcome = outcome.and(ended.context("a role failed").and_then(|result| result));
        }
        outcome
    }
}

pub async fn bind(address: &str, flag: &str) -> Result<TcpListener> {
    let advice = || {
        format!("cannot listen on {address}; stop what is using it, or choose another with {flag}")
    };
    TcpListener::bind(address).await.with_context(advice)
}
