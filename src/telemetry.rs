//! Logs, and the Prometheus recorder.

use std::{io::IsTerminal, time::Duration};

use anyhow::Result;
use clap::{Args, ValueEnum};
use metrics::{describe_counter, describe_gauge, describe_histogram};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tracing_subscriber::{EnvFilter, Layer, layer::SubscriberExt, util::SubscriberInitExt};

use crate::{traces::Traces, wrong_usage};

const SECONDS: &[f64] = &[
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0, 300.0,
    1800.0,
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Telemetry")]
pub struct LogArgs {
    /// What to log, such as `debug` or `info,keelson_worker=debug` [default: info, or warn in dev]
    #[arg(long, env = "KEELSON_LOG", value_name = "FILTER")]
    pub log: Option<String>,
    /// The form of log lines [default: text on a terminal and in dev, else json]
    #[arg(long, env = "KEELSON_LOG_FORMAT", value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
    /// An OpenTelemetry collector to send traces to over OTLP/HTTP, such as http://127.0.0.1:4318
    #[arg(long, env = "KEELSON_OTLP_ENDPOINT", value_name = "URL")]
    otlp_endpoint: Option<url::Url>,
}

/// Sends logs to stderr, and traces to a collector if one is set. Keep the result until exit.
pub fn start_logging(args: &LogArgs) -> Result<Option<Traces>> {
    // Libraries log addresses and server notices, so they are heard only when asked for by name.
    let level = args.log.as_deref().unwrap_or("info");
    let filter =
        format!("apalis_core=warn,sqlx=error,hyper_util=warn,reqwest=warn,rmcp=off,{level}");
    let filter =
        EnvFilter::try_new(filter).unwrap_or_else(|why| wrong_usage(format!("KEELSON_LOG: {why}")));
    let on_terminal = std::io::stderr().is_terminal();
    let logs =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    let logs = match args.log_format.unwrap_or(if on_terminal {
        LogFormat::Text
    } else {
        LogFormat::Json
    }) {
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).boxed(),
        LogFormat::Text => {
            let colour =
                on_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
            logs.with_ansi(colour).with_target(false).boxed()
        }
    };
    let traces = args.otlp_endpoint.as_ref().map(Traces::start).transpose()?;
    tracing_subscriber::registry()
        .with(logs.with_filter(filter))
        .with(traces.as_ref().map(Traces::layer))
        .init();
    Ok(traces)
}

/// Starts collecting metrics.
pub fn start_metrics() -> Result<PrometheusHandle> {
    let handle = PrometheusBuilder::new().set_buckets(SECONDS)?.install_recorder()?;
    describe();
    metrics::gauge!("keelson_build_info", "version" => env!("CARGO_PKG_VERSION")).set(1.0);
    // Samples pile up until they are folded into buckets, whether or not anybody scrapes.
    let upkeep = handle.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(5)).await;
            upkeep.run_upkeep();
        }
    });
    Ok(handle)
}

fn describe() {
    describe_gauge!("keelson_build_info", "Always 1; the label is the version.");
    describe_counter!("keelson_http_requests_total", "Requests answered.");
    describe_histogram!("keelson_http_request_duration_seconds", "Time to answer a request.");
    describe_counter!(
        "keelson_operations_submitted_total",
        "Graphs accepted, by the kind of their top."
    );
    describe_counter!("keelson_operations_ended_total", "Operations that ended.");
    describe_histogram!(
        "keelson_operation_duration_seconds",
        "Time from an operation's start to its end."
    );
    describe_counter!(
        "keelson_operation_retries_total",
        "Failed attempts that another will follow."
    );
    describe_counter!("keelson_operation_requeues_total", "Attempts given back uncounted.");
    describe_counter!("keelson_operation_recoveries_total", "Operations taken from dead workers.");
    describe_counter!(
        "keelson_operation_attentions_total",
        "Times that an operation came to need a person."
    );
    describe_counter!("keelson_workers_lost_total", "Workers that stopped heartbeating.");
    describe_counter!("keelson_scheduler_errors_total", "Failed runs of a scheduler's chores.");
    describe_counter!("keelson_retention_deleted_total", "Rows of old history removed.");
    describe_counter!("keelson_schedule_firings_total", "Firings of schedules, by outcome.");
    describe_counter!("keelson_lane_ticks_total", "Ticks of lanes, by outcome.");
    describe_counter!("keelson_series_pushes_total", "Pushes of live series, by outcome.");
    describe_counter!("keelson_git_polls_total", "Polls of git sources, by outcome.");
    describe_gauge!("keelson_lanes_overdue_seconds", "The longest that a lane has waited to tick.");
    describe_gauge!(
        "keelson_database_oldest_snapshot_seconds",
        "Age of the oldest transaction that holds back vacuum."
    );
    describe_gauge!("keelson_worker_slots_busy", "Operations running on this worker.");
    describe_gauge!("keelson_queue_depth", "Operations that a worker could run now.");
    describe_gauge!("keelson_queue_oldest_age_seconds", "How long the oldest of them has waited.");
    describe_gauge!("keelson_tasks_queued", "Tasks that a caller's own worker could claim now.");
    describe_gauge!("keelson_workers", "Live workers.");
    describe_gauge!("keelson_operations_running", "Operations on a worker.");
    describe_gauge!("keelson_operations_needing_attention", "Operations that wait for a person.");
    describe_gauge!("keelson_timers", "Timers that are set.");
    describe_gauge!("keelson_locks_held", "Locks that have a holder.");
    describe_gauge!("keelson_lock_waiters", "Requests for locks behind a holder.");
    describe_gauge!("keelson_paused", "1 while dispatch is paused.");
}
