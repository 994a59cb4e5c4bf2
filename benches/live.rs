//! Measures what 10,000 lanes cost, and times applies and removes among them, on the real binary
//! and a PostgreSQL with its durability on. `docs/performance.md` has the method. It needs Linux.

mod dev;

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use keelson_client::Client;
use keelson_model::live::{LiveApply, LiveStatus};
use keelson_testkit::{RecordingServer, Reply, unique};
use serde_json::{Value, json};
use sqlx::PgConnection;
use tokio::time::sleep;

const BLUEPRINTS: usize = 1_000;
const LANES_EACH: usize = 10;
const TICK: Duration = Duration::from_secs(15);
const TICKS: u32 = 3;
const CHANGES: usize = 100;

/// Eight series, a stored value, and `last`.
fn blueprint(name: &str, last: Value) -> Result<LiveApply> {
    let series = |spec| json!({"kind": "signal.series", "spec": spec});
    let sine = json!({"shape": "sine", "min": 1, "max": 9});
    let each = |metric_type: &str| {
        let name = format!("{metric_type}_${{each.key}}");
        let mut resource = series(json!({"name": name, "type": metric_type, "value": sine}));
        resource["for_each"] = json!(["a", "b", "c"]);
        resource
    };
    let shared = json!({
        "name": "nodes", "type": "gauge", "value": 3, "scope": "substrate", "labels": {"cluster": name},
    });
    let resources = json!({
        "gauges": each("gauge"),
        "counters": each("counter"),
        "latency": series(json!({"name": "latency_seconds", "type": "histogram", "value": sine})),
        "nodes": series(shared),
        "value": {"kind": "core.value", "spec": {"input": name}},
        "last": last,
    });
    Ok(serde_json::from_value(json!({"definition": {"resources": resources}}))?)
}

/// The fields of `/proc/PID/stat` that follow the command's name.
fn stat(pid: &str) -> Option<Vec<String>> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    Some(stat.rsplit_once(')')?.1.split_whitespace().map(Into::into).collect())
}

/// The CPU time of a process and of its children, living and dead.
fn cpu_seconds(root: &str) -> Result<f64> {
    let mut hundredths = 0.0;
    for entry in fs::read_dir("/proc")? {
        let pid = entry?.file_name().to_string_lossy().into_owned();
        let Some(fields) = stat(&pid).filter(|fields| pid == root || fields[1] == root) else {
            continue;
        };
        for time in &fields[11..15] {
            hundredths += time.parse::<f64>()?;
        }
    }
    Ok(hundredths / 100.0)
}

async fn postmaster(conn: &mut PgConnection) -> Result<String> {
    let backend: i32 = sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(conn).await?;
    Ok(stat(&backend.to_string()).context("PostgreSQL is not on this machine")?.swap_remove(1))
}

/// Checks that every lane is up, and returns the age of the oldest lane's last tick.
async fn oldest_tick(client: &Client) -> Result<f64> {
    let now = jiff::Timestamp::now();
    let lanes = Vec::from_iter(client.inventory().await?.items.into_iter().flat_map(|it| it.lanes));
    ensure!(lanes.len() == BLUEPRINTS * LANES_EACH, "there are {} lanes", lanes.len());
    let down = lanes.iter().find(|lane| lane.up != Some(true));
    ensure!(down.is_none(), "a lane is not up: {down:?}");
    let oldest = lanes.iter().filter_map(|lane| Some(lane.last_tick_at?.0)).min();
    Ok(now.duration_since(oldest.context("nothing has ticked")?).as_secs_f64())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let milliseconds = |index: usize| times[index].as_secs_f64() * 1e3;
    format!("{:.0} ms; {:.0} ms", milliseconds(times.len() / 2), milliseconds(times.len() - 1))
}

async fn measure(title: &str, last: impl Fn(&str) -> Value) -> Result<()> {
    let installation = dev::Installation::new().await?;
    let dev::Server { process, client } = installation.start().await?;
    let outside = RecordingServer::start().await;
    for method in ["GET", "POST"] {
        outside.on(method, "/").times(usize::MAX).reply(Reply::status(204));
    }
    let receiver =
        json!({"name": "metrics", "type": "remote_write", "config": {"url": outside.url()}});
    client.create_connection(&serde_json::from_value(receiver)?).await?;
    let apply = async |name: &str| {
        let (apply, began) = (blueprint(name, last(&outside.url()))?, Instant::now());
        client.apply_live(("bench", name), &apply, None, false).await?;
        anyhow::Ok(began.elapsed())
    };
    for index in 0..BLUEPRINTS {
        apply(&format!("b{index}")).await?;
    }
    let settle = async || {
        while client.inventory().await?.items.iter().any(|it| it.status == LiveStatus::Applying) {
            sleep(Duration::from_secs(1)).await;
        }
        anyhow::Ok(())
    };
    settle().await?;
    sleep(TICK).await;

    let keelson = process.id().context("the server has exited")?.to_string();
    let database =
        postmaster(&mut installation.postgres.connect(&installation.database).await).await?;
    let before = (cpu_seconds(&keelson)?, cpu_seconds(&database)?);
    sleep(TICK * TICKS).await;
    let share =
        |pid, before| anyhow::Ok((cpu_seconds(pid)? - before) / (TICK * TICKS).as_secs_f64());
    let (ours, theirs) = (share(&keelson, before.0)?, share(&database, before.1)?);
    let oldest = oldest_tick(&client).await?;
    let pushes = client.inventory().await?.pushes;
    ensure!(pushes[0].last_success_at.is_some() && pushes[0].error.is_none(), "{pushes:?}");

    // They are spread over a whole tick, so that some meet its busiest moment.
    let (mut applies, mut removes) = (Vec::new(), Vec::new());
    let pause = TICK / CHANGES as u32 / 2;
    for index in 0..CHANGES {
        applies.push(apply(&format!("extra{index}")).await?);
        sleep(pause).await;
        let began = Instant::now();
        client.remove_live(("bench", &format!("b{index}")), false).await?;
        removes.push(began.elapsed());
        sleep(pause).await;
    }
    println!(
        "| {title} | {:.3} ({ours:.3} + {theirs:.3}) | {oldest:.1} s | {} | {} |",
        ours + theirs,
        spread(applies),
        spread(removes),
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    println!("| The tenth lane | Cores (Keelson + PostgreSQL) | Oldest tick | Apply | Remove |");
    println!("|---|---|---|---|---|");
    measure("Calls a URL", |url| json!({"kind": "probe.http", "spec": {"url": url}})).await?;
    measure(
        "Reads a role",
        |_| json!({"kind": "postgres.role", "connection": "local", "spec": {"name": unique("r")}}),
    )
    .await
}
