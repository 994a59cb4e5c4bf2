//! Times the same resources, through the same provider binary, in Keelson and in OpenTofu.
//! `docs/plugins.md` has the method. Numbers among the arguments replace the sizes.

mod applies;
mod dev;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use keelson_client::Client;
use keelson_model::connection::NewConnection;
use keelson_testkit::unique;
use serde_json::{Map, Value, json};
use tokio::process::Command;

use crate::applies::{RUNS, Times};

const SIZES: [usize; 2] = [1_000, 5_000];
const SOURCE: &str = "registry.terraform.io/hashicorp/random";
/// OpenTofu's default, which Keelson's connection is given too.
const AT_ONCE: i32 = 10;

/// A map, since OpenTofu walks the keys again for each instance and is far slower with a set.
fn keys(count: usize) -> Map<String, Value> {
    (0..count).map(|n| (n.to_string(), n.into())).collect()
}

/// Each run has a connection of its own, so it also pays for finding and starting the plugin.
async fn keelson(client: &Client, count: usize) -> Result<Times> {
    let name = unique("b");
    let pets = json!({
        "kind": "terraform.random_pet",
        "connection": name,
        "for_each": keys(count),
        "spec": {"prefix": "${each.key}"},
    });
    let connection = NewConnection {
        name,
        type_name: "terraform".into(),
        config: json!({"source": SOURCE}),
        concurrency: Some(AT_ONCE),
        sharing: None,
    };

    let began = Instant::now();
    client.create_connection(&connection).await?;
    let connected = began.elapsed().as_secs_f64();
    let (applied, replanned) = applies::time(client, pets, count).await?;
    Ok((connected + applied, replanned))
}

/// `tofu init` is not timed.
async fn opentofu(mirror: &Path, count: usize) -> Result<Times> {
    let folder = tempfile::tempdir()?;
    let module = json!({
        "terraform": {"required_providers": {"random": {"source": SOURCE}}},
        "locals": {"keys": keys(count)},
        "resource": {"random_pet": {"r": {"for_each": "${local.keys}", "prefix": "${each.key}"}}},
    });
    fs::write(folder.path().join("main.tf.json"), module.to_string())?;
    let settings = folder.path().join("tofurc");
    let only_source = format!("filesystem_mirror {{\npath = {}\n}}", json!(mirror));
    fs::write(&settings, format!("provider_installation {{\n{only_source}\n}}\n"))?;
    let timed = async |arguments: &[&str]| -> Result<f64> {
        let mut tofu = Command::new("tofu");
        tofu.args(arguments).current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null());
        // The provider logs as little as it does under Keelson.
        tofu.env("TF_CLI_CONFIG_FILE", &settings).env("TF_LOG_SDK", "off");
        tofu.envs([("TF_LOG_SDK_PROTO", "off"), ("TF_LOG_SDK_FRAMEWORK", "off")]);
        let began = Instant::now();
        ensure!(tofu.status().await?.success(), "tofu {arguments:?} failed");
        Ok(began.elapsed().as_secs_f64())
    };
    timed(&["init"]).await?;
    let applied = timed(&["apply", "-auto-approve"]).await?;
    let replanned = timed(&["plan", "-detailed-exitcode"]).await?;
    let state: Value = serde_json::from_slice(&fs::read(folder.path().join("terraform.tfstate"))?)?;
    let instances = state["resources"][0]["instances"].as_array();
    ensure!(instances.is_some_and(|all| all.len() == count), "state is incomplete");
    Ok((applied, replanned))
}

/// `KEELSON_PLUGIN_DIR`, or else the folder that conda fills beside `tofu`.
fn mirror() -> Result<PathBuf> {
    let beside_tofu = || {
        let bin = env::split_paths(&env::var_os("PATH")?).find(|bin| bin.join("tofu").exists())?;
        Some(bin.with_file_name("plugins"))
    };
    let mirror = env::var_os("KEELSON_PLUGIN_DIR").map(PathBuf::from).or_else(beside_tofu);
    let mirror = mirror.filter(|mirror| mirror.join(SOURCE).exists());
    mirror.context("put `tofu` on the PATH, and the random provider in KEELSON_PLUGIN_DIR")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let asked: Vec<usize> = env::args().filter_map(|word| word.parse().ok()).collect();
    let sizes = if asked.is_empty() { SIZES.to_vec() } else { asked };
    let (mirror, mut installation) = (mirror()?, dev::Installation::new().await?);
    installation.settings.push(("KEELSON_PLUGIN_DIR", mirror.clone()));
    let server = installation.start().await?;

    println!("| `random_pet` | System | Plan and apply | Runs | Plan with no changes |");
    println!("|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for count in sizes {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(keelson(&server.client, count).await?);
            theirs.push(opentofu(&mirror, count).await?);
        }
        let [ours, theirs] = [("Keelson", ours), ("OpenTofu", theirs)].map(|(system, runs)| {
            print!("| {count} | {system} | ");
            applies::report(runs)
        });
        ratios.push((count, theirs / ours));
    }
    println!();
    for (count, ratio) in ratios {
        println!("With {count} resources, OpenTofu takes {ratio:.1} times as long as Keelson.");
    }
    Ok(())
}
