//! `functions invoke`.

use std::path::PathBuf;
use std::time::Duration;

use keelson_model::function::{NewInvocation, no_event};
use keelson_model::operation::Status;

use super::Named;
use crate::commands::remote::{Ended, Remote};
use crate::failure::{Failure, Outcome};
use crate::progress::Interrupt;
use crate::render::{functions as render, text};
use crate::source::Source;
use crate::terminal::note;

/// How long each request waits.
const LOOK: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Invoke {
    #[command(flatten)]
    of: Named,
    /// The handler's first argument, as JSON or YAML [default: {}]
    #[arg(long, value_name = "TEXT", conflicts_with = "event_file")]
    event: Option<String>,
    /// A file that holds it, or - for stdin
    #[arg(long, value_name = "FILE")]
    event_file: Option<PathBuf>,
    /// The version to run [default: the live one]
    #[arg(long, value_name = "N")]
    at: Option<i32>,
    /// Print the invocation's ID, and do not wait
    #[arg(long)]
    no_wait: bool,
}

impl Invoke {
    pub async fn run(self, remote: &Remote) -> Ended {
        let (client, terminal) = (&remote.client, remote.terminal);
        let source = self.event_file.map(|file| Source::read(&file)).transpose()?;
        let source = source.or(self.event.map(|text| Source::from_flag("--event", &text)));
        let event = source.map_or(Ok(no_event()), |source| source.json())?;
        let function = self.of.find(remote).await?;
        let started =
            client.invoke(function.id, &NewInvocation { event, version: self.at }).await?;
        let id = started.result.id;
        if self.no_wait {
            terminal.result(&started, || id.to_string())?;
            return Ok(Outcome::Done);
        }

        let waiting = async {
            let mut now = client.invocation(function.id, id, LOOK).await?;
            if now.status == Status::Queued {
                note(&format!("Still waiting. `keelson ops why {id}` says why."));
            }
            while !now.status.is_settled() {
                now = client.invocation(function.id, id, LOOK).await?;
            }
            Ok::<_, Failure>(now)
        };
        let interrupted = || {
            let remedy = format!("`keelson functions logs {} {id}` shows its end.", function.name);
            Failure::new("interrupted", "stopped waiting; the invocation goes on", remedy)
        };
        let ended = Interrupt::catch().unless_pressed(waiting).await.ok_or_else(interrupted)??;
        let succeeded = ended.status == Status::Succeeded;
        if !terminal.json {
            note(&render::log(&ended));
        }
        let output = || if succeeded { text::value(&ended.output, "") } else { String::new() };
        terminal.result(&ended, output)?;
        Ok(Outcome::done_if(succeeded))
    }
}
