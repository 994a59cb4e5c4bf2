//! Times the same resources, through the same provider binary, in Keelson and in OpenTofu.
//! `docs/plugins.md` has the method. Numbers among the arguments replace the sizes.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use keelson_client::Client;
use keelson_model::{
    blueprint::NewBlueprint,
    connection::NewConnection,
    operation::Status,
    plan::{NewPlan, Plan},
    review::Gated,
};
use keelson_testkit::{eventually, unique};
use serde_json::{Map, Value, json};
use tokio::process::Command;

const SIZES: [usize; 2] = [1_000, 5_000];
const RUNS: usize = 3;
const WAIT: Duration = Duration::from_secs(60);
const SOURCE: &str = "registry.terraform.io/hashicorp/random";
/// OpenTofu's default, which Keelson's connection is given too.
const AT_ONCE: i32 = 10;

/// The seconds to plan and apply new resources, and then to plan them again.
type Times = (f64, f64);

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
    let definition = json!({"resources": {"r": pets}}).to_string().into();
    let connection = NewConnection {
        name: name.clone(),
        type_name: "terraform".into(),
        config: json!({"source": SOURCE}),
        concurrency: Some(AT_ONCE),
        sharing: None,
    };

    let began = Instant::now();
    client.create_connection(&connection).await?;
    let new = NewBlueprint { name, namespace: None, owner: None, definition };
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
    ensure!(client.state(blueprint.id).await?.resources.len() == count, "state is incomplete");
    ensure!(again.changes.is_empty() && again.summary.unchanged as usize == count, "work is left");
    Ok((applied, replanned))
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

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Prints a row, and gives its median time to plan and apply.
fn report(count: usize, system: &str, runs: Vec<Times>) -> f64 {
    let (applies, plans): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
    let apply = median(applies.clone());
    println!("| {count} | {system} | {apply:.2} s | {applies:.2?} | {:.2} s |", median(plans));
    apply
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let asked: Vec<usize> = env::args().filter_map(|word| word.parse().ok()).collect();
    let sizes = if asked.is_empty() { SIZES.to_vec() } else { asked };
    let (mirror, postgres, folder) = (mirror()?, keelson_testkit::postgres(), tempfile::tempdir()?);
    let database = postgres.url(&postgres.create_database(None).await);
    let _server = Command::new(env!("CARGO_BIN_EXE_keelson"))
        .args(["dev", "--listen", "127.0.0.1:0", "--database-url", &database])
        .env("KEELSON_DATA_DIR", folder.path())
        .env("KEELSON_PLUGIN_DIR", &mirror)
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let env = eventually("keelson dev", async || {
        keelson_cli::read_env_file(folder.path()).ok().filter(|env| !env.is_empty())
    })
    .await;
    let setting = |name: &str| env.get(name).context("the env file is incomplete");
    let client = Client::new(setting("KEELSON_URL")?, setting("KEELSON_TOKEN")?)?;

    println!("| `random_pet` | System | Plan and apply | Runs | Plan with no changes |");
    println!("|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for count in sizes {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(keelson(&client, count).await?);
            theirs.push(opentofu(&mirror, count).await?);
        }
        let ours = report(count, "Keelson", ours);
        ratios.push((count, report(count, "OpenTofu", theirs) / ours));
    }
    println!();
    for (count, ratio) in ratios {
        println!("With {count} resources, OpenTofu takes {ratio:.1} times as long as Keelson.");
    }
    Ok(())
}
