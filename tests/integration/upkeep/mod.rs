//! Running for years.

mod doctor;
mod retention;
mod rotation;

use keelson_testkit::eventually;
use sqlx::Connection;

use crate::harness::{Api, Stack};

/// The value of one series at `/metrics`.
async fn metric(api: &Api, series: &str) -> Option<f64> {
    let metrics = api.get("/metrics").await.text;
    metrics.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok())
}

#[tokio::test]
async fn the_age_of_a_snapshot_is_published_until_its_transaction_ends() {
    let stack = Stack::start().await;
    let age = async || metric(&stack.api, "keelson_database_oldest_snapshot_seconds").await;
    let mut holder = stack.connect().await;
    let begin = sqlx::raw_sql("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM fleet");
    begin.execute(&mut holder).await.unwrap();
    let held =
        eventually("the snapshot to age", async || age().await.filter(|age| *age > 2.0)).await;
    holder.close().await.unwrap();
    eventually("the age to fall", async || age().await.filter(|age| *age < held)).await;
}
