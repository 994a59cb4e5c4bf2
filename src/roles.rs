//! Starts and stops the roles of one process.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use keelson_access::Access;
use keelson_blueprints::{ApplyReview, ApplySteward};
use keelson_engine::Handlers;
use keelson_exports::{Datasets, datasets};
use keelson_http::probes;
use keelson_live::{LiveReview, RolloutSteward, Ticker, sources};
use keelson_operations::{Backlog, Stewards, SubmissionReview};
use keelson_outbound::Dialer;
use keelson_providers::{Clients, OwnDatabase};
use keelson_reviews::Reviews;
use keelson_schedules::Targets;
use keelson_tenancy::{billing::BillingUsage, catalog::Catalog, provisioning::RunSteward};
use keelson_workflows::{ApprovalReview, Machines, results::WorkflowResults, runs};
use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::sync::CancellationToken;

use crate::{database, hosted, settings::ServerArgs, signals, telemetry};

/// Everything that can be exported.
const DATASETS: Datasets = Datasets(&[
    &datasets::AuditEvents,
    &BillingUsage,
    &datasets::Operations,
    &datasets::State,
    &WorkflowResults,
]);
const DEFAULT_RATE_LIMIT: u32 = 2_000;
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
            sites: Default::default(),
            roles: JoinSet::new(),
            stop: stop.clone(),
            stopped: stopped.clone(),
        };
        let recorder = telemetry::start_metrics()?;
        let health = probes::health(db.clone(), stop.clone());
        let with_metrics = health.clone().merge(probes::metrics(move || recorder.render()));
        let worker_settings = args.worker.settings();
        let stewards = Stewards(vec![
            Arc::new(ApplySteward),
            Arc::new(keelson_buckets::ChangeSteward),
            Arc::new(RolloutSteward),
            Arc::new(RunSteward),
            Arc::new(runs::RunSteward),
        ]);
        let targets = Targets {
            backlog: Arc::new(Backlog::new(args.max_queued)),
            kinds: hosted::KINDS,
            stewards: stewards.clone(),
            machines: Machines::default(),
        };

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
            let boot = || async { Ok(sources::boot(&access, &targets, &folder, &list).await?) };
            stop.run_until_cancelled(database::patiently(boot)).await.transpose()?;
        }
        if roles.contains(&Role::Api) {
            let hosts = crate::public::start(args, &db, &mut running.roles, &stop).await?;
            running.sites = hosts.origins.clone();
            let listener = bind(&args.listen, "--listen").await?;
            running.api = Some(listener.local_addr()?);
            tracing::info!(address = %listener.local_addr()?, "serving the API");
            let catalog = Arc::new(args.tenancy.catalog());
            let router = keelson_http::router(keelson_http::Settings {
                access: access.clone(),
                stewards,
                targets: targets.clone(),
                host: hosted::FUNCTION_HOST,
                reviews: reviews(&catalog),
                catalog,
                hosts,
                datasets: DATASETS,
                public_url: args.tenancy.public_url(&running.url(args)).into(),
                rate_limit: args.rate_limit.unwrap_or(DEFAULT_RATE_LIMIT),
                max_queued: args.max_queued,
                stop: stop.clone(),
            });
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
            let ticker = Ticker {
                access: access.clone(),
                clients: clients(args, &access).await?,
                targets: targets.clone(),
                tick: args.live.tick_seconds,
                lease: worker_settings.lease,
            };
            let handlers = handlers(args, &ticker, &running.url(args));
            running.spawn(keelson_worker::run(db.clone(), handlers, worker_settings, stop.clone()));
            running.spawn(ticker.run(stop.clone()));
        }
        if roles.contains(&Role::Scheduler) {
            let (lease, keep) = (args.worker.lease_seconds, args.retention());
            running.spawn(keelson_scheduler::run(access, targets, lease, keep, stop));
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

/// Every type of review packet.
fn reviews(catalog: &Arc<Catalog>) -> Reviews {
    let mut types = keelson_tenancy::reviewables(catalog);
    types.push(Arc::new(ApplyReview));
    types.push(Arc::new(keelson_buckets::BucketReview));
    types.push(Arc::new(LiveReview));
    types.push(Arc::new(SubmissionReview(hosted::KINDS)));
    types.push(Arc::new(ApprovalReview));
    types.extend(hosted::reviewables());
    Reviews(types)
}

/// A worker's way to outside systems.
async fn clients(args: &ServerArgs, access: &Access) -> Result<Clients> {
    let dialer = Dialer::new(args.worker.egress_allow.clone().unwrap_or_default())?;
    let detect = || async {
        let own = OwnDatabase::detect(&mut *access.db.read().await?).await;
        Ok(own.map_err(keelson_store::Error::from)?)
    };
    let finder = args.worker.plugin_finder(&dialer);
    Ok(Clients::new(dialer, database::patiently(detect).await?, finder))
}

/// Every kind of operation that a worker runs.
fn handlers(args: &ServerArgs, ticker: &Ticker, own_url: &str) -> Handlers {
    let Ticker { access, clients, targets, .. } = ticker;
    let mut handlers = Handlers::default();
    keelson_operations::register(&mut handlers, access, clients.dialer());
    keelson_webhooks::register(&mut handlers, access, clients.dialer());
    keelson_connections::register(&mut handlers, access, clients);
    keelson_blueprints::register(&mut handlers, access, clients);
    keelson_buckets::register(&mut handlers, access, clients.dialer());
    keelson_live::register(&mut handlers, access, targets);
    keelson_exports::register(&mut handlers, access, clients.dialer(), DATASETS);
    keelson_workflows::register(&mut handlers, access, hosted::KINDS, hosted::FUNCTION_HOST);
    keelson_functions::register(&mut handlers, access, args.worker.function_slots.into());
    let tenancy = &args.tenancy;
    keelson_tenancy::register(&mut handlers, access, tenancy.mailer(own_url), tenancy.desk());
    hosted::register(&mut handlers, args, &access.db);
    handlers
}
