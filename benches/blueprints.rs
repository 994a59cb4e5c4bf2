//! Times plans and applies through the HTTP API, on the real binary and a PostgreSQL with its
//! durability on. `docs/performance.md` has the method.

mod applies;
mod dev;

use anyhow::Result;
use keelson_testkit::unique;
use serde_json::{Value, json};

struct Workload {
    name: &'static str,
    count: usize,
    resource: fn() -> Value,
}

fn value() -> Value {
    json!({"kind": "core.value", "spec": {"input": "${each.key}"}})
}

fn role() -> Value {
    json!({"kind": "postgres.role", "connection": "local", "spec": {"name": unique("r") + "_${each.key}"}})
}

const WORKLOADS: [Workload; 3] = [
    Workload { name: "core.value", count: 1_000, resource: value },
    Workload { name: "core.value", count: 10_000, resource: value },
    Workload { name: "postgres.role", count: 200, resource: role },
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let installation = dev::Installation::new().await?;
    let server = installation.start().await?;

    println!(
        "| Resources | Store, plan and apply | Runs | Plan with no changes |\n|---|---|---|---|"
    );
    let mut medians = Vec::new();
    for Workload { name, count, resource } in WORKLOADS {
        let mut runs = Vec::new();
        for _ in 0..applies::RUNS {
            let mut resource = resource();
            resource["for_each"] = (0..count).collect();
            runs.push(applies::time(&server.client, resource, count).await?);
        }
        print!("| {count} `{name}` | ");
        medians.push(applies::report(runs));
    }
    println!("\n10,000 values take {:.1} times as long as 1,000.", medians[1] / medians[0]);
    Ok(())
}
