//! `functions deploy`.

use std::path::PathBuf;

use keelson_model::function::{self, FUNCTIONS, Function, FunctionUpdate, NewFunction};

use crate::commands::remote::{Ended, Remote};
use crate::failure::{Failure, Outcome};
use crate::render::functions as render;
use crate::source::{Source, is_stdin};
use crate::terminal::note;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Deploy {
    /// The JavaScript, or - for stdin
    file: PathBuf,
    /// The function's name [default: the file's, up to its first dot]
    #[arg(long)]
    name: Option<String>,
    /// How long one run may take; 5 at first
    #[arg(long, value_name = "S")]
    timeout_seconds: Option<i32>,
    /// The size of its heap, in MiB; 64 at first
    #[arg(long, value_name = "N")]
    memory_mb: Option<i32>,
    /// The events that invoke it, such as operation.failed or 'blueprint.*'; '' for none
    #[arg(long = "on", value_name = "TYPE", value_delimiter = ',')]
    event_types: Option<Vec<String>>,
    /// What it is for
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

impl Deploy {
    pub async fn run(self, remote: &Remote) -> Ended {
        let Self { file, name, timeout_seconds, memory_mb, mut event_types, description } = self;
        let (client, code) = (&remote.client, Source::read(&file)?);
        let own = file.file_name().filter(|_| !is_stdin(&file)).map(|own| own.to_string_lossy());
        let own = own.and_then(|own| own.split('.').next().map(str::to_lowercase));
        let nameless = || Failure::usage("the function has no name", "Give it one with --name.");
        let name = name.or(own).ok_or_else(nameless)?;
        event_types.iter_mut().for_each(|types| types.retain(|one| !one.is_empty()));

        let source = code.text.to_string();
        let request = match client.find_function(&name).await? {
            Some(old) => client.put(function::path(old.id)).json(&FunctionUpdate {
                source: Some(source),
                timeout_seconds,
                memory_mb,
                event_types,
                description,
            }),
            None => client.post(FUNCTIONS).json(&NewFunction {
                name,
                source,
                timeout_seconds,
                memory_mb,
                event_types: event_types.unwrap_or_default(),
                description: description.unwrap_or_default(),
            }),
        };
        let deployed = request.send_audited::<Function>().await;
        let deployed = deployed.map_err(|error| Failure::from(error).in_file(&code, "/source"))?;
        remote.terminal.result(&deployed, || render::live(&deployed.result))?;
        note(&format!(
            "To try it: keelson functions invoke {} --event '{{}}'",
            deployed.result.name
        ));
        Ok(Outcome::Done)
    }
}
