//! `qr mutations`.

use keelson_model::id::QrMutationId;
use keelson_model::qr::{NewQrMutation, NewQrRehearsal, QrRehearsalRequirements};
use keelson_model::{Code, Problem};

use super::{Listing, OneCode, Place, list_by_code, without_blanks};
use crate::commands::remote::{Ended, Remote};
use crate::failure::Failure;
use crate::terminal::note;

#[derive(clap::Subcommand)]
pub(super) enum Action {
    /// Prepare a change to a published code
    Request {
        #[command(flatten)]
        which: OneCode,
        /// Where it is to lead [default: where it does]
        #[arg(required_unless_present = "aliases")]
        destination: Option<String>,
        /// All the aliases that it is to have; '' for none [default: those that it has]
        #[arg(long = "alias", value_name = "SLUG", value_delimiter = ',')]
        aliases: Option<Vec<String>>,
        /// Why, for the reviewer
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// List a workspace's requests, newest first
    #[command(alias = "ls")]
    List {
        #[command(flatten)]
        listing: Listing,
        /// Only those for the code with this slug or ID
        #[arg(long)]
        code: Option<String>,
    },
    /// Show one request
    Show(One),
    /// Try an approved request and undo it, to see what each slug would do
    Rehearse {
        #[command(flatten)]
        one: One,
        /// A note to keep with the evidence
        #[arg(long, value_name = "TEXT")]
        notes: Option<String>,
    },
    /// Withdraw a request that has not been applied
    #[command(alias = "rm")]
    Delete(One),
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct One {
    /// The workspace's name or ID
    workspace: String,
    /// The request's ID
    id: QrMutationId,
}

impl One {
    async fn path(&self, remote: &Remote) -> Result<String, Failure> {
        Ok(Place::of(remote, &self.workspace)
            .await?
            .path(&format!("mutation-requests/{}", self.id)))
    }
}

impl Action {
    pub async fn run(self, remote: &Remote) -> Ended {
        match self {
            Self::Request { which, destination, aliases, reason } => {
                let (place, code) = which.find(remote).await?;
                let new = NewQrMutation {
                    code_id: code.id,
                    destination: destination.unwrap_or(code.destination),
                    aliases: aliases.map(without_blanks),
                    reason: reason.unwrap_or_default(),
                };
                remote.show(remote.client.post(place.path("mutation-requests")).json(&new)).await
            }
            Self::List { listing, code } => {
                let fields = ["id", "status", "slug", "destination", "reason"];
                list_by_code(remote, ("mutation-requests", listing, code), &fields).await
            }
            Self::Show(one) => remote.show(remote.client.get(one.path(remote).await?)).await,
            Self::Rehearse { one, notes } => {
                rehearse(remote, &one.path(remote).await?, notes).await
            }
            Self::Delete(one) => remote.delete(one.path(remote).await?, one.id).await,
        }
    }
}

async fn rehearse(remote: &Remote, path: &str, operator_notes: Option<String>) -> Ended {
    let path = format!("{path}/execution-rehearsal");
    let needs: QrRehearsalRequirements =
        remote.client.get(format!("{path}-requirements")).send().await?;
    let packet = needs.review_packet_id;
    let Some(template) = needs.rehearsal_template else {
        let why = Vec::from_iter(needs.blockers.into_iter().map(|blocker| blocker.message));
        let problem = Problem::new(Code::ReviewNotReady, why.join("; "));
        return Err(problem.remedy(format!("See `keelson review {packet}`.")).into());
    };
    let new = NewQrRehearsal { operator_notes, ..template };
    let done = remote.show(remote.client.post(path).json(&new)).await?;
    note(&format!("Nothing has changed. `keelson review {packet} --execute` makes it happen."));
    Ok(done)
}
