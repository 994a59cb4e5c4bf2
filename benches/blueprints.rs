//! Times plans and applies through the HTTP API, on the real binary and a PostgreSQL with its
//! durability on. `docs/performance.md` has the method.

mod dev;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use keelson_client::Client;
use keelson_model::{
    blueprint::NewBlueprint,
    operation::Status,
    plan::{NewPlan, Plan},
    review::Gated,
};
use keelson_testkit::unique;
use serde_json::{Value, json};

const RUNS: usize = 3;
const WAIT: Duration = Duration::from_secs(60);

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

/// The seconds to store, plan and apply a new blueprint, and then to plan it again.
async fn measure(client: &Client, workload: &Workload) -> Result<(f64, f64)> {
    let mut resource = (workload.resource)();
    resource["for_each"] = (0..workload.count).collect();
    let definition = json!({"resources": {"r": resource}}).to_string().into();
    let new = NewBlueprint { name: unique("b"), namespace: None, owner: None, definition };

    let began = Instant::now();
    let blueprint = client.create_blueprint(&new).await?.result;
    let plan = async || -> Result<Plan> {
        Ok(client.create_plan(&blueprint, &NewPlan::default(), WAIT).await?.result)
    };
    let Gated::Started(apply) = client.apply(&plan().await?).await?.result else {
        bail!("the apply was held for review");
    };
    let apply = client.wait_for(apply.id, WAIT).await?;
    let applied = began.elapsed().as_secs_f64();

    let began = Instant::now();
    let again = plan().await?;
    let replanned = began.elapsed().as_secs_f64();
    ensure!(apply.status == Status::Succeeded, "the apply is {}", apply.status);
    ensure!(
        client.state(blueprint.id).await?.resources.len() == workload.count,
        "state is incomplete"
    );
    ensure!(
        again.changes.is_empty() && again.summary.unchanged as usize == workload.count,
        "work is left"
    );
    Ok((applied, replanned))
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let installation = dev::Installation::new().await?;
    let server = installation.start().await?;

    println!(
        "| Resources | Store, plan and apply | Runs | Plan with no changes |\n|---|---|---|---|"
    );
    let mut medians = Vec::new();
    for workload in &WORKLOADS {
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            runs.push(measure(&server.client, workload).await?);
        }
        let (applies, plans): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        let (Workload { name, count, .. }, apply) = (workload, median(applies.clone()));
        println!("| {count} `{name}` | {apply:.3} s | {applies:.2?} | {:.3} s |", median(plans));
        medians.push(apply);
    }
    println!("\n10,000 values take {:.1} times as long as 1,000.", medians[1] / medians[0]);
    Ok(())
}
