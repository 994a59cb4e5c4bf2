//! Measures `GET /r/{slug}` on the real binary and a PostgreSQL with its durability on, and checks
//! that every redirect was recorded and metered. `docs/performance.md` has the method.

mod dev;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use keelson_client::Client;
use keelson_model::{id::PacketId, operation::Status};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

const CODES: usize = 10_000;
const WARM_UP: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(10);
const PHONE: &str = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 \
    (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1";

/// Makes something in the collection `below` of `parent`.
async fn create(client: &Client, parent: &Value, below: &str, body: Value) -> Result<Value> {
    let parent = parent["import_path"].as_str().context("it has no path")?;
    Ok(client.post(format!("{parent}/{below}")).json(&body).send().await?)
}

/// Approves and executes work, as the token of `keelson dev` may with its own.
async fn pass(client: &Client, work: &Value) -> Result<()> {
    let id: PacketId = serde_json::from_value(work["review_packet_id"].clone())?;
    let approval = client.requirements(id).await?.decision_templates.approve_local_only;
    client.decide_packet(id, &approval.context("it cannot be approved")?).await?;
    client.execute_packet(id).await?;
    let ended = client.packet(id, Duration::from_secs(60)).await?;
    ensure!(ended.execution_status == Some(Status::Succeeded), "{:?}", ended.blockers);
    Ok(())
}

async fn publish_codes(client: &Client) -> Result<()> {
    let account = json!({"import_path": client.account_path().await?});
    let plan = json!({"service": "qr", "plan": "business"});
    let subscription = create(client, &account, "services", plan).await?;
    pass(client, &create(client, &subscription, "activation-packets", json!({})).await?).await?;
    let new = json!({"name": "bench"});
    let workspace: Value = client.post("/v1/qr/workspaces").json(&new).send().await?;
    let link =
        |n| json!({"slug": format!("c{n}"), "destination": format!("https://example.com/{n}")});
    let file = json!({"content": Vec::from_iter((0..CODES).map(link))});
    pass(client, &create(client, &workspace, "import-jobs", file).await?).await
}

/// Follows random links on one connection until `end`, and returns how long each took. It speaks
/// HTTP by hand, because an HTTP client would take more of the shared cores than the server does.
async fn visit(address: &str, codes: usize, end: Instant) -> Result<Vec<Duration>> {
    let mut stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let (mut times, mut reply) = (Vec::new(), Vec::with_capacity(1024));
    while Instant::now() < end {
        let (code, began) = (rand::random_range(0..codes), Instant::now());
        let request =
            format!("GET /r/c{code} HTTP/1.1\r\nhost: {address}\r\nuser-agent: {PHONE}\r\n\r\n");
        stream.write_all(request.as_bytes()).await?;
        reply.clear();
        while !reply.windows(4).any(|bytes| bytes == b"\r\n\r\n") {
            ensure!(stream.read_buf(&mut reply).await? > 0, "the server hung up");
        }
        times.push(began.elapsed());
        let reply = str::from_utf8(&reply)?;
        let location = format!("location: https://example.com/{code}\r\n");
        ensure!(reply.starts_with("HTTP/1.1 302") && reply.contains(&location), "{reply}");
    }
    Ok(times)
}

async fn load(
    address: &str,
    (connections, codes): (usize, usize),
    length: Duration,
) -> Result<Vec<Duration>> {
    let end = Instant::now() + length;
    Ok(try_join_all((0..connections).map(|_| visit(address, codes, end))).await?.concat())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let installation = dev::Installation::new().await?;
    let server = installation.start().await?;
    publish_codes(&server.client).await?;
    let address = server.client.url().trim_start_matches("http://");
    let mut database = installation.postgres.connect(&installation.database).await;

    println!("| Connections | Codes | Redirects a second | p50 | p99 |");
    println!("|---|---|---|---|---|");
    let mut served = 0;
    for shape @ (connections, codes) in [(1, CODES), (64, CODES), (256, CODES), (256, 1)] {
        served += load(address, shape, WARM_UP).await?.len() as i64;
        let began = Instant::now();
        let mut times = load(address, shape, MEASURED).await?;
        let rate = times.len() as f64 / began.elapsed().as_secs_f64();
        served += times.len() as i64;
        times.sort();
        let [p50, p99] = [50, 99].map(|rank| times[times.len() * rank / 100].as_secs_f64() * 1e3);
        println!("| {connections} | {codes} | {rate:.0} | {p50:.1} ms | {p99:.1} ms |");
    }

    let counts: (i64, i64, i64) = sqlx::query_as(
        "SELECT (SELECT count(*) FROM qr_scans),
             (SELECT sum(scans)::bigint FROM qr_scan_totals),
             (SELECT sum(quantity)::bigint FROM usage_records WHERE meter = 'scans')",
    )
    .fetch_one(&mut database)
    .await?;
    ensure!(counts == (served, served, served), "{served} were served, but not kept: {counts:?}");
    println!("\nAll {served} redirects were recorded, counted and metered.");
    Ok(())
}
