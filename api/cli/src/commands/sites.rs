//! `sites`.

use std::path::PathBuf;

use keelson_model::id::{DeploymentId, SiteId};
use keelson_model::site::{self, Deployment, NewDeployment, NewSite, Site, SiteRollback};

use super::remote::{Ended, Most, Remote};
use super::{Context, Run};
use crate::failure::{Failure, Outcome};
use crate::render::text::clean;
use crate::site_upload::Upload;
use crate::terminal::note;

#[derive(clap::Args)]
pub struct Sites {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a site, which serves nothing until a deployment is promoted
    Create {
        /// Its name
        name: String,
        /// What it is for
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
    /// List the sites
    #[command(alias = "ls")]
    List(Most),
    /// Show a site, or a deployment
    Show {
        /// A site's name or ID, or a deployment's ID
        what: String,
    },
    /// Upload a folder or an archive, and print its preview address
    Deploy(Deploy),
    /// List a site's deployments, newest first
    Deployments {
        /// The site's name or ID
        site: String,
        #[command(flatten)]
        most: Most,
    },
    /// List a deployment's files
    Files {
        /// The deployment's ID
        deployment: DeploymentId,
        #[command(flatten)]
        most: Most,
    },
    /// Ask for a deployment to be put into production, after review
    Promote {
        /// The deployment's ID
        deployment: DeploymentId,
    },
    /// Return a site to a deployment that has been in production
    Rollback {
        /// The site's name or ID
        site: String,
        /// The deployment [default: the previous one]
        #[arg(long, value_name = "ID")]
        to: Option<DeploymentId>,
    },
    /// Delete a deployment, or a site with all its deployments
    #[command(alias = "rm")]
    Delete {
        /// A site's name or ID, or a deployment's ID
        what: String,
    },
}

#[derive(clap::Args)]
struct Deploy {
    /// The site's name or ID
    site: String,
    /// A folder, or a zip, tar or tar.gz file
    path: PathBuf,
    /// A name for the deployment, which also keeps it from expiring
    #[arg(long)]
    name: Option<String>,
    /// Answer with index.html for pages that it lacks
    #[arg(long)]
    single_page: bool,
    /// Ask for its promotion at once
    #[arg(long)]
    promote: bool,
}

impl Run for Sites {
    async fn run(self, context: &Context<'_>) -> Ended {
        let remote = Remote::new(context).await?;
        let client = &remote.client;
        match self.action {
            Action::Create { name, description } => {
                let new = NewSite { name, description: description.unwrap_or_default() };
                remote.show(client.post("/v1/sites").json(&new)).await?;
                note(&format!("To upload to it: keelson sites deploy {} FOLDER", new.name));
                Ok(Outcome::Done)
            }
            Action::List(most) => {
                let fields = ["name", "url", "production_deployment_id"];
                remote.list("/v1/sites".into(), most, &fields).await
            }
            Action::Show { what } => remote.show(client.get(path_of(&remote, &what).await?)).await,
            Action::Deploy(deploy) => deploy.send(&remote).await,
            Action::Deployments { site, most } => {
                let of =
                    client.get("/v1/deployments").query("site_id", find(&remote, &site).await?);
                let page = serde_json::json!(of.list::<Deployment>(most.limit).await?);
                let fields = ["id", "status", "promotion_status", "name", "preview_url"];
                remote.print_rows(&page, &fields)
            }
            Action::Files { deployment, most } => {
                let files = format!("{}/files", site::deployment_path(deployment));
                remote.list(files, most, &["path", "bytes", "content_type"]).await
            }
            Action::Promote { deployment } => {
                let promotion = format!("{}/promotion", site::deployment_path(deployment));
                remote.show(client.post(promotion)).await
            }
            Action::Rollback { site, to } => {
                let rollback = format!("{}/rollback", site::path(find(&remote, &site).await?));
                let request = client.post(rollback).json(&SiteRollback { deployment_id: to });
                remote.print(&Failure::unless_held(request.send_gated::<Site>().await?.result)?)
            }
            Action::Delete { what } => remote.delete(path_of(&remote, &what).await?, what).await,
        }
    }
}

impl Deploy {
    async fn send(self, remote: &Remote) -> Ended {
        let Self { site, path, name, single_page, promote } = self;
        let site_id = find(remote, &site).await?;
        let Upload { archive, skipped } = Upload::of(&path)?;
        if !skipped.is_empty() {
            note(&format!("Left out, as hidden: {}", clean(&skipped.join(", "))));
        }
        let archive = Some(archive);
        let new = NewDeployment { site_id, name, archive, files: None, single_page, promote };
        let made: Deployment = remote.client.post("/v1/deployments").json(&new).send().await?;
        remote.print(&made)?;
        if !promote {
            note(&format!("To put it into production: keelson sites promote {}", made.id));
        }
        Ok(Outcome::Done)
    }
}

/// The site with this name or ID.
pub(super) async fn find(remote: &Remote, reference: &str) -> Result<SiteId, Failure> {
    if let Ok(id) = reference.parse() {
        return Ok(id);
    }
    let found = remote.client.get("/v1/sites").query("name", reference).first::<Site>().await?;
    found.map(|site| site.id).ok_or_else(|| {
        let remedy = "`keelson sites list` shows those that it has, and `create` makes one.";
        Failure::not_found(format!("this account has no site `{reference}`"), remedy)
    })
}

/// The URL path of a deployment or a site.
async fn path_of(remote: &Remote, reference: &str) -> Result<String, Failure> {
    match reference.parse() {
        Ok(deployment) => Ok(site::deployment_path(deployment)),
        Err(_) => find(remote, reference).await.map(site::path),
    }
}
