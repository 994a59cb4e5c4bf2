//! Times exports of a large audit log, and measures the memory that they add, on the real binary
//! and a PostgreSQL with its durability on. `docs/exports.md` has the method. It needs Linux.

mod dev;

use std::{
    env, fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use keelson_model::{
    export::{Export, ExportFormat, NewExport},
    operation::Status,
};
use sha2::{Digest, Sha256};

use crate::dev::{Installation, Server};

const TARGET_MIB: f64 = 100.0;
const MIB: f64 = (1 << 20) as f64;
/// The seeded events are older than this, and those that the benchmark causes are newer.
const UNTIL: &str = "2021-01-01T00:00:00Z";

const SEED: &str = "
    INSERT INTO audit_events (
        account_id, position, id, actor_id, actor, service, action, target, outcome, detail,
        request_id, created_at
    )
    SELECT accounts.id, n, gen_random_uuid(), md5((n % 50)::text)::uuid, 'token-' || n % 50,
        'blueprints', 'plan.create', 'plan_' || left(md5(n::text), 26), 'allowed',
        'normal plan of previews/pr-' || n % 5000, gen_random_uuid(),
        timestamptz '2020-01-01Z' + n * interval '1 millisecond'
    FROM accounts, generate_series(1, $1) AS n";

impl Server {
    /// `VmRSS` is the memory in use, and `VmHWM` the most that ever was.
    fn mebibytes(&self, field: &str) -> Result<f64> {
        let pid = self.process.id().context("the server has exited")?;
        let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
        let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
        let kibibytes = line.and_then(|line| line.split_whitespace().next());
        Ok(kibibytes.with_context(|| format!("no {field}"))?.parse::<f64>()? / 1024.0)
    }

    async fn begin(&self, format: ExportFormat) -> Result<Export> {
        let until = Some(UNTIL.parse().map_err(anyhow::Error::msg)?);
        let new = NewExport {
            dataset: "audit_events".into(),
            format,
            since: None,
            until,
            destination: None,
        };
        Ok(self.client.create_export(&new, None).await?.result)
    }

    async fn finish(&self, mut export: Export, rows: i64) -> Result<Export> {
        while !export.status.is_settled() {
            export = self.client.wait_for_export(export.id, Duration::from_secs(60)).await?;
        }
        ensure!(export.status == Status::Succeeded, "the export failed: {:?}", export.error);
        ensure!(export.row_count == rows, "the export has {} rows", export.row_count);
        Ok(export)
    }

    async fn verify(&self, export: &Export) -> Result<()> {
        let mut download = self.client.download_export(export.id).await?;
        let mut checksum = Sha256::new();
        while let Some(chunk) = download.next().await? {
            checksum.update(chunk);
        }
        ensure!(export.sha256 == Some(hex::encode(checksum.finalize())), "the checksum is wrong");
        Ok(())
    }
}

/// Prints one format's row of the table, and returns the memory that it added.
async fn measure(installation: &Installation, format: ExportFormat, rows: i64) -> Result<f64> {
    let mut server = installation.start().await?;
    let idle = server.mebibytes("VmRSS")?;
    let began = Instant::now();
    let unbroken = server.finish(server.begin(format).await?, rows).await?;
    let written = began.elapsed().as_secs_f64();
    server.verify(&unbroken).await?;
    let downloaded = began.elapsed().as_secs_f64() - written;
    let added = server.mebibytes("VmHWM")? - idle;

    let mut killed = server.begin(format).await?;
    while killed.row_count < rows / 3 && !killed.status.is_settled() {
        tokio::time::sleep(Duration::from_millis(10)).await;
        killed = server.client.export(killed.id).await?;
    }
    server.process.kill().await?;
    let mut server = installation.start().await?;
    let killed = server.client.export(killed.id).await?;
    let killed_at = killed.row_count;
    ensure!(killed_at < rows, "the export ended before the kill; raise KEELSON_BENCH_ROWS");
    let resumed = server.finish(killed, rows).await?;
    server.verify(&resumed).await?;
    ensure!(resumed.sha256 == unbroken.sha256, "the resumed {format} file differs");
    server.process.kill().await?;

    let size = unbroken.byte_size as f64 / MIB;
    println!(
        "| {format} | {size:.0} MiB | {written:.2} s | {downloaded:.2} s | {added:.0} MiB \
         | the same file, killed at row {killed_at} |"
    );
    Ok(added)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let rows = env::var("KEELSON_BENCH_ROWS").map_or(Ok(1_000_000), |rows| rows.parse::<i64>());
    let rows = rows.context("KEELSON_BENCH_ROWS must be a whole number")?;
    let installation = Installation::new().await?;
    // The first start migrates, and makes the account.
    installation.start().await?.process.kill().await?;
    let mut conn = installation.postgres.connect(&installation.database).await;
    sqlx::query(SEED).bind(rows).execute(&mut conn).await?;
    sqlx::raw_sql("VACUUM ANALYZE audit_events").execute(&mut conn).await?;
    sqlx::raw_sql("CHECKPOINT").execute(&mut conn).await?;

    println!("{rows} audit events\n");
    println!("| Format | Size | Export | Download | Added peak memory | After `kill -9` |");
    println!("|---|---|---|---|---|---|");
    let mut most: f64 = 0.0;
    for &format in ExportFormat::ALL {
        most = most.max(measure(&installation, format, rows).await?);
    }
    ensure!(most < TARGET_MIB, "an export added {most:.0} MiB; the target is under {TARGET_MIB}");
    Ok(())
}
