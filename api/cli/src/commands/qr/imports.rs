//! `qr import` and `qr imports`.

use std::path::PathBuf;

use base64::{Engine, engine::general_purpose::STANDARD};
use keelson_model::id::QrImportId;
use keelson_model::qr::{NewQrImport, QrImport, QrImportSource};

use super::{Listing, Place};
use crate::commands::remote::{Ended, Remote};
use crate::failure::{Failure, Outcome};
use crate::render::qr as render;
use crate::source::{Source, read_bytes};
use crate::terminal::note;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Import {
    /// The workspace's name or ID
    workspace: String,
    /// The file, or - for stdin
    file: PathBuf,
    /// open_qr_links_json or csv [default: by the file's name, or else its start]
    #[arg(long)]
    source: Option<QrImportSource>,
    /// The name or ID of a campaign for its codes to join
    #[arg(long)]
    campaign: Option<String>,
    /// Show the plan, and prepare nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub async fn run(self, remote: &Remote) -> Ended {
        let content_base64 = Some(STANDARD.encode(read_bytes(&self.file)?));
        let place = Place::of(remote, &self.workspace).await?;
        let campaign_id = place.campaign_id(self.campaign.as_deref()).await?;
        let by_name = match self.file.extension().and_then(|extension| extension.to_str()) {
            Some("csv" | "tsv") => Some(QrImportSource::Csv),
            Some("json") => Some(QrImportSource::LinksJson),
            _ => None,
        };
        let source = self.source.or(by_name);
        let new = NewQrImport { source, content: None, content_base64, campaign_id };
        let request = remote.client.post(place.path("import-jobs")).json(&new);
        let request = request.query_if("dry_run", self.dry_run.then_some(true));
        let written = request.send_audited::<QrImport>().await.map_err(|error| {
            let file = Source::from_flag(&self.file.display().to_string(), "");
            Failure::from(error).in_file(&file, "/content_base64")
        })?;
        let job = &written.result;
        remote.terminal.result(&written, || render::import(job))?;
        if self.dry_run {
            note("This was a dry run, so nothing was prepared.");
        } else if job.records_planned > 0 {
            let packet = job.review.review_packet_id;
            note(&format!("Nothing is imported until review: `keelson review {packet}`."));
        }
        Ok(Outcome::done_if(job.records_rejected < job.records_examined))
    }
}

#[derive(clap::Subcommand)]
pub(super) enum Action {
    /// List a workspace's imports, newest first
    #[command(alias = "ls")]
    List(Listing),
    /// Show what an import does with each record
    Show(One),
    /// Withdraw or forget an import; codes that it made stay
    #[command(alias = "rm")]
    Delete(One),
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct One {
    /// The workspace's name or ID
    workspace: String,
    /// The import's ID
    id: QrImportId,
}

impl One {
    async fn path(&self, remote: &Remote) -> Result<String, Failure> {
        Ok(Place::of(remote, &self.workspace).await?.path(&format!("import-jobs/{}", self.id)))
    }
}

impl Action {
    pub async fn run(self, remote: &Remote) -> Ended {
        match self {
            Self::List(Listing { workspace, most }) => {
                let all = Place::of(remote, &workspace).await?.path("import-jobs");
                let fields = ["id", "status", "source", "records_planned", "records_rejected"];
                remote.list(all, most, &fields).await
            }
            Self::Show(one) => {
                let job: QrImport = remote.client.get(one.path(remote).await?).send().await?;
                let text =
                    || format!("{} is {}.\n\n{}", job.id, job.review.status, render::import(&job));
                remote.terminal.result(&job, text)?;
                Ok(Outcome::Done)
            }
            Self::Delete(one) => remote.delete(one.path(remote).await?, one.id).await,
        }
    }
}
