//! The commands of `qr` that act on codes.

use std::fs;
use std::path::PathBuf;

use keelson_model::qr::{NewQrCode, QrCodeUpdate, QrErrorCorrection, QrStyle};
use serde_json::{Value, json};

use super::{Listing, OneCode, Place, without_blanks};
use crate::commands::remote::{Ended, Remote};
use crate::failure::{Failure, Outcome};
use crate::terminal::note;

#[derive(clap::Subcommand)]
pub(super) enum Action {
    /// Prepare a code, whose link redirects after review
    Create {
        /// The workspace's name or ID
        workspace: String,
        /// Where it leads: an http or https URL
        destination: String,
        /// The last part of its link [default: a random one]
        #[arg(long)]
        slug: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    /// List a workspace's codes, newest first
    #[command(alias = "ls")]
    List {
        #[command(flatten)]
        listing: Listing,
        /// Only those of the campaign with this name or ID
        #[arg(long)]
        campaign: Option<String>,
    },
    /// Show one code
    Show(OneCode),
    /// Change a code; what is left out stays as it is
    Update {
        #[command(flatten)]
        which: OneCode,
        /// Where it leads, unless it has been published
        #[arg(long, value_name = "URL")]
        destination: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    /// Save a code as SVG or PNG
    Image(Image),
    /// Stop a published code from redirecting
    Pause(OneCode),
    /// Have a paused code redirect again
    Resume(OneCode),
    /// Delete a code; whatever it is printed on stops working
    #[command(alias = "rm")]
    Delete(OneCode),
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Details {
    /// More slugs that lead to the same place; '' for none
    #[arg(long = "alias", value_name = "SLUG", value_delimiter = ',')]
    aliases: Option<Vec<String>>,
    /// What people call it
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Its campaign's name or ID; '' for none
    #[arg(long)]
    campaign: Option<String>,
    /// The dark colour, such as '#1a2b3c'
    #[arg(long, value_name = "COLOUR")]
    foreground: Option<String>,
    /// The light colour
    #[arg(long, value_name = "COLOUR")]
    background: Option<String>,
    /// low, medium, quartile or high
    #[arg(long, value_name = "LEVEL")]
    error_correction: Option<QrErrorCorrection>,
    /// The blank border, in modules
    #[arg(long, value_name = "N")]
    margin: Option<u8>,
}

impl Details {
    fn over(&self, old: QrStyle) -> QrStyle {
        QrStyle {
            foreground: self.foreground.clone().unwrap_or(old.foreground),
            background: self.background.clone().unwrap_or(old.background),
            error_correction: self.error_correction.unwrap_or(old.error_correction),
            margin: self.margin.unwrap_or(old.margin),
        }
    }
}

impl Action {
    pub async fn run(self, remote: &Remote) -> Ended {
        let switch = async |which: OneCode, action: &str| {
            let code = which.find(remote).await?.1;
            remote.show(remote.client.post(format!("{}/{action}", code.record.import_path))).await
        };
        match self {
            Self::Create { workspace, destination, slug, details } => {
                let place = Place::of(remote, &workspace).await?;
                let new = NewQrCode {
                    destination,
                    slug,
                    style: details.over(QrStyle::default()),
                    campaign_id: place.campaign_id(details.campaign.as_deref()).await?,
                    aliases: details.aliases.map(without_blanks).unwrap_or_default(),
                    label: details.label.unwrap_or_default(),
                };
                remote.show(remote.client.post(place.path("codes")).json(&new)).await
            }
            Self::List { listing, campaign } => {
                let place = Place::of(remote, &listing.workspace).await?;
                let campaign = place.campaign_id(campaign.as_deref()).await?;
                let request =
                    remote.client.get(place.path("codes")).query_if("campaign_id", campaign);
                let page = request.list::<Value>(listing.most.limit).await?;
                remote
                    .print_rows(&json!(page), &["slug", "status", "scans", "destination", "label"])
            }
            Self::Show(which) => remote.print(&which.find(remote).await?.1),
            Self::Update { which, destination, details } => {
                let (place, old) = which.find(remote).await?;
                let named = place.campaign_id(details.campaign.as_deref()).await?;
                let new = QrCodeUpdate {
                    destination: destination.unwrap_or(old.destination),
                    style: details.over(old.style),
                    campaign_id: details.campaign.map_or(old.campaign_id, |_| named),
                    aliases: details.aliases.map_or(old.aliases, without_blanks),
                    label: details.label.unwrap_or(old.label),
                };
                let put = remote.client.put(old.record.import_path).if_match(old.record.revision);
                remote.show(put.json(&new)).await
            }
            Self::Image(image) => image.run(remote).await,
            Self::Pause(which) => switch(which, "pause").await,
            Self::Resume(which) => switch(which, "resume").await,
            Self::Delete(which) => {
                let code = which.find(remote).await?.1;
                remote.delete(code.record.import_path, code.id).await
            }
        }
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Image {
    #[command(flatten)]
    which: OneCode,
    /// The file to write, which ends in .svg or .png
    file: PathBuf,
    /// Pixels for each module [default: 10]
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
}

impl Image {
    async fn run(self, remote: &Remote) -> Ended {
        let name = self.file.display().to_string();
        let format = self.file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !["png", "svg"].contains(&format.as_str()) {
            let message = format!("cannot tell a format from the name {name}");
            return Err(Failure::usage(message, "End it with .svg or .png."));
        }
        let code = self.which.find(remote).await?.1;
        let alias = code.aliases.iter().find(|alias| alias.eq_ignore_ascii_case(&self.which.code));
        let request = remote.client.get(format!("{}/image.{format}", code.record.import_path));
        let bytes =
            request.query_if("slug", alias).query_if("scale", self.scale).send_bytes().await?;
        fs::write(&self.file, bytes).map_err(|error| {
            Failure::new("unwritable_output", format!("cannot write {name}: {error}"), "")
        })?;
        let (base, slug) = (code.short_url.strip_suffix(&code.slug), alias.unwrap_or(&code.slug));
        let link = format!("{}{slug}", base.unwrap_or_default());
        let result = json!({"file": name, "short_url": link});
        remote.terminal.result(&result, || format!("Wrote {name}, which holds {link}"))?;
        if code.published_at.is_none() {
            let packet = code.review.review_packet_id;
            note(&format!("The link does not redirect yet. See `keelson review {packet}`."));
        }
        Ok(Outcome::Done)
    }
}
