//! `qr workspaces` and `qr campaigns`.

use keelson_model::qr::{NewQrCampaign, NewQrWorkspace, WORKSPACES};

use super::{Listing, Place};
use crate::commands::remote::{Ended, Most, Remote};
use crate::terminal::note;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct New {
    /// Its name
    name: String,
    /// What it is for
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    description: String,
}

#[derive(clap::Args)]
#[group(required = true)]
#[command(about = None, long_about = None)]
pub(super) struct Changes {
    /// Its new name
    #[arg(long)]
    name: Option<String>,
    /// What it is for
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

#[derive(clap::Subcommand)]
pub(super) enum Workspaces {
    /// Create a workspace
    Create(New),
    /// List the workspaces
    #[command(alias = "ls")]
    List(Most),
    /// Show one workspace
    Show {
        /// Its name or ID
        workspace: String,
    },
    /// Rename or describe a workspace
    Update {
        /// Its name or ID
        workspace: String,
        #[command(flatten)]
        changes: Changes,
    },
    /// Delete a workspace that has no codes
    #[command(alias = "rm")]
    Delete {
        /// Its name or ID
        workspace: String,
    },
}

impl Workspaces {
    pub async fn run(self, remote: &Remote) -> Ended {
        match self {
            Self::Create(New { name, description }) => {
                let new = NewQrWorkspace { name, description };
                let done = remote.show(remote.client.post(WORKSPACES).json(&new)).await?;
                note(&format!("Add a code with `keelson qr create {} URL`.", new.name));
                Ok(done)
            }
            Self::List(most) => {
                remote.list(WORKSPACES.into(), most, &["name", "id", "description"]).await
            }
            Self::Show { workspace } => {
                remote.print(&Place::of(remote, &workspace).await?.workspace)
            }
            Self::Update { workspace, changes } => {
                let old = Place::of(remote, &workspace).await?.workspace;
                let new = NewQrWorkspace {
                    name: changes.name.unwrap_or(old.name),
                    description: changes.description.unwrap_or(old.description),
                };
                let put = remote.client.put(old.record.import_path).if_match(old.record.revision);
                remote.show(put.json(&new)).await
            }
            Self::Delete { workspace } => {
                let old = Place::of(remote, &workspace).await?.workspace;
                remote.delete(old.record.import_path, old.id).await
            }
        }
    }
}

#[derive(clap::Subcommand)]
pub(super) enum Campaigns {
    /// Create a campaign
    Create {
        /// The workspace's name or ID
        workspace: String,
        #[command(flatten)]
        new: New,
    },
    /// List a workspace's campaigns, with their scans
    #[command(alias = "ls")]
    List(Listing),
    /// Rename or describe a campaign
    Update {
        /// The workspace's name or ID
        workspace: String,
        /// The campaign's name or ID
        campaign: String,
        #[command(flatten)]
        changes: Changes,
    },
    /// Delete a campaign that has no codes
    #[command(alias = "rm")]
    Delete {
        /// The workspace's name or ID
        workspace: String,
        /// The campaign's name or ID
        campaign: String,
    },
}

impl Campaigns {
    pub async fn run(self, remote: &Remote) -> Ended {
        match self {
            Self::Create { workspace, new: New { name, description } } => {
                let all = Place::of(remote, &workspace).await?.path("campaigns");
                remote
                    .show(remote.client.post(all).json(&NewQrCampaign { name, description }))
                    .await
            }
            Self::List(Listing { workspace, most }) => {
                let all = Place::of(remote, &workspace).await?.path("campaigns");
                remote.list(all, most, &["name", "codes", "scans", "description"]).await
            }
            Self::Update { workspace, campaign, changes } => {
                let old = Place::of(remote, &workspace).await?.campaign(&campaign).await?;
                let new = NewQrCampaign {
                    name: changes.name.unwrap_or(old.name),
                    description: changes.description.unwrap_or(old.description),
                };
                let put = remote.client.put(old.record.import_path).if_match(old.record.revision);
                remote.show(put.json(&new)).await
            }
            Self::Delete { workspace, campaign } => {
                let old = Place::of(remote, &workspace).await?.campaign(&campaign).await?;
                remote.delete(old.record.import_path, old.id).await
            }
        }
    }
}
