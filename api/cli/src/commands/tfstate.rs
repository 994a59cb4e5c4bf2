//! `import tfstate`.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use keelson_client::Client;
use keelson_model::Code;
use keelson_model::connection::Connection;
use keelson_model::name::{self, DEFAULT_NAMESPACE};
use keelson_model::plan::{NewPlan, Plan, PlanMode};
use keelson_model::secret::NewSecret;
use keelson_planner::document;
use keelson_tfstate::{Conversion, Provider, StateFile, Target, convert};
use serde::Serialize;
use serde_json::json;

use super::{Context, Run};
use crate::definition_file::{Address, Naming};
use crate::failure::{Failure, Outcome};
use crate::planning::PlanSource;
use crate::render::{self, text::clean, text::counted};
use crate::rollout::{Applied, Consent, Rollout};
use crate::source::{Source, read_bytes};
use crate::terminal::note;
use crate::variables::pair;

#[derive(clap::Args)]
pub struct Tfstate {
    /// The state file, or - for stdin
    file: PathBuf,
    /// The blueprint's name [default: that of --output, or else of the state file]
    #[arg(long)]
    name: Option<String>,
    /// The blueprint's namespace [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Where to write the blueprint [default: NAME.yaml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The connection for a provider, such as aws.west=oregon. Repeatable
    #[arg(long, value_name = "PROVIDER=NAME")]
    connection: Vec<String>,
    /// Use the blueprint that an earlier run wrote, with your edits
    #[arg(long)]
    edited: bool,
    /// Print the blueprint, and neither write nor store anything
    #[arg(long, conflicts_with = "edited")]
    dry_run: bool,
    #[command(flatten)]
    consent: Consent,
}

/// The `--json` result.
#[derive(Serialize)]
struct Moved<'a> {
    #[serde(flatten)]
    applied: &'a Applied,
    file: &'a Path,
    secrets: Vec<&'a String>,
    notes: &'a [String],
    /// What applying the file would do now.
    first_plan: Option<&'a Plan>,
}

impl Run for Tfstate {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let (state, address, terminal) = (self.read()?, self.address()?, context.terminal);
        let client = context.settings.client().await?;
        let target = Target {
            namespace: &address.namespace,
            name: &address.name,
            connections: &self.connections(&state, &client.connections().await?)?,
            kinds: &client.resource_kinds().await?,
        };
        let mut conversion = convert(&state, &target).map_err(|why| self.unusable(&why))?;
        conversion.notes.iter().for_each(|text| note(&clean(text)));
        if self.dry_run {
            let (secrets, notes) = (Vec::from_iter(conversion.secrets.keys()), &conversion.notes);
            let result =
                json!({"blueprint": conversion.blueprint, "secrets": secrets, "notes": notes});
            terminal.result(&result, || conversion.blueprint.trim_end().into())?;
            return Ok(Outcome::Done);
        }

        require_unused(&client, &address, &conversion).await?;
        let path = self.output.clone().unwrap_or_else(|| format!("{}.yaml", address.name).into());
        if !self.edited {
            write(&path, &conversion.blueprint)?;
        }
        let mut file = Naming::default().read(path.clone())?;
        file.address = address.clone();
        if self.edited {
            keep_what_is_declared(&mut conversion, &file.source)?;
        }
        store_secrets(&client, &conversion).await?;
        let (secrets, notes) = (Vec::from_iter(conversion.secrets.keys()), &conversion.notes);
        let shown = clean(&path.display().to_string());
        note(&format!(
            "{shown} is the blueprint, with {} stored.",
            counted(secrets.len(), "secret")
        ));

        let request = NewPlan {
            mode: Some(PlanMode::Import),
            terraform_instances: conversion.instances.clone(),
            ..NewPlan::default()
        };
        let rollout = Rollout::new(&client, terminal, self.consent);
        let applied = rollout.apply(&PlanSource::File(file, request)).await?;
        terminal.show(&applied.report)?;
        let mut first = None;
        if applied.outcome() == Outcome::Done {
            let plan =
                PlanSource::Stored(address.clone(), NewPlan::default()).plan(&client).await?;
            terminal.show(&format!("\nWhat `keelson apply {shown}` would do now:"))?;
            terminal.show(&render::plan::plan(&plan.plan, &address.to_string()))?;
            first = Some(plan.plan);
        }
        let first_plan = first.as_ref();
        let moved = Moved { applied: &applied, file: &path, secrets, notes, first_plan };
        terminal.result(&moved, String::new)?;
        Ok(applied.outcome())
    }
}

impl Tfstate {
    fn read(&self) -> Result<StateFile, Failure> {
        let bytes = read_bytes(&self.file)?;
        let text = document::decode(&bytes).map_err(|fault| self.unusable(&fault.message))?;
        StateFile::parse(&text).map_err(|why| self.unusable(&why))
    }

    fn unusable(&self, why: &str) -> Failure {
        Failure::new(
            "invalid_state_file",
            format!("cannot import {}: {why}", self.file.display()),
            "",
        )
    }

    fn address(&self) -> Result<Address, Failure> {
        let stem = self.output.as_ref().unwrap_or(&self.file).file_stem();
        let stem = stem.and_then(|stem| stem.to_str()).filter(|stem| name::check(stem).is_ok());
        let name = (self.name.as_deref().or(stem))
            .ok_or_else(|| Failure::usage("the blueprint needs a name", "Pass --name."))?;
        Address::parse(name, self.namespace.as_deref(), DEFAULT_NAMESPACE)
    }

    /// The connection for each of the state's providers.
    fn connections(
        &self,
        state: &StateFile,
        stored: &[Connection],
    ) -> Result<BTreeMap<Provider, String>, Failure> {
        let providers = state.providers();
        let mut given = BTreeMap::new();
        for flag in &self.connection {
            let (label, connection) = pair("--connection", flag)?;
            let labels = providers.iter().map(|provider| provider.label.as_str());
            if !labels.clone().any(|known| known == label) {
                return Err(Failure::usage(name::unknown("provider", label, labels), ""));
            }
            given.insert(label, connection);
        }

        let (mut chosen, mut lacking, mut advice) = (BTreeMap::new(), Vec::new(), Vec::new());
        for provider in providers {
            let Provider { source, label } = provider;
            let fits = |connection: &&Connection| {
                connection.type_name == "terraform"
                    && connection.config["source"].as_str().is_some_and(|it| provider.is(it))
            };
            let fitting: Vec<_> = stored.iter().filter(fits).map(|it| it.name.as_str()).collect();
            // An alias stands for another region or account, where the wrong guess finds nothing.
            let only = fitting.first().filter(|_| fitting.len() == 1 && provider.is_main());
            match given.get(label.as_str()).or(only) {
                Some(&name) => _ = chosen.insert(provider.clone(), name.to_owned()),
                None if fitting.is_empty() => advice.push(format!(
                    "For {label}, have an operator run: keelson connections create NAME --type \
                     terraform --config '{{source: {source}}}'"
                )),
                None => advice.push(format!(
                    "Pass --connection '{label}=NAME', where NAME is {}.",
                    fitting.join(" or ")
                )),
            }
            lacking.extend((!chosen.contains_key(provider)).then_some(label.as_str()));
        }
        if lacking.is_empty() {
            return Ok(chosen);
        }
        let message = format!("no connection is chosen for {}", lacking.join(", "));
        Err(Failure::usage(message, advice.join("\n")))
    }
}

/// Refuses a blueprint that manages something else, which its next apply would then delete.
async fn require_unused(
    client: &Client,
    address: &Address,
    conversion: &Conversion,
) -> Result<(), Failure> {
    let Some(blueprint) = address.find(client).await? else { return Ok(()) };
    let mapped = client.state(blueprint.id).await?.resources;
    match mapped.keys().find(|name| !conversion.instances.contains_key(*name)) {
        Some(name) => Err(Failure::usage(
            format!("the blueprint {address} exists, and manages `{name}`"),
            "Pass another --name.",
        )),
        None => Ok(()),
    }
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    let name = path.display();
    match fs::read(path) {
        Ok(found) if found == text.as_bytes() => Ok(()),
        Ok(_) => Err(Failure::usage(
            format!("{name} exists, and is not what this state file gives"),
            "Pass --edited to use it as it is, or write another file with --output.",
        )),
        Err(_) => (OpenOptions::new().write(true).create_new(true).open(path))
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Failure::usage(format!("cannot write {name}: {error}"), "")),
    }
}

/// Leaves behind the objects that were taken out of the file, and their secrets.
fn keep_what_is_declared(conversion: &mut Conversion, file: &Source) -> Result<(), Failure> {
    let declared = file.json()?;
    conversion.secrets.retain(|name, _| file.text.contains(name.as_str()));
    conversion.instances.retain(|name, _| {
        let stays = declared["resources"].get(name).is_some();
        if !stays {
            note(&format!("`{name}` is not in the file, so it is not taken over."));
        }
        stays
    });
    if conversion.instances.is_empty() {
        let message = format!("{} declares nothing that is in the state file", file.name);
        return Err(Failure::usage(message, "Keep the logical names until the move is over."));
    }
    Ok(())
}

async fn store_secrets(client: &Client, conversion: &Conversion) -> Result<(), Failure> {
    for (name, value) in &conversion.secrets {
        match client.create_secret(&NewSecret { name: name.clone(), value: value.clone() }).await {
            // An earlier run stored it: the name comes from this edition of this state.
            Err(error) if error.is(Code::AlreadyExists) => {}
            stored => drop(stored?),
        }
    }
    Ok(())
}
