//! `domains`.

use std::time::Duration;

use keelson_model::domain::{self, Domain, DomainStatus, DomainUpdate, NewDomain};
use keelson_model::id::{DeploymentId, QrWorkspaceId};
use serde_json::Value;

use super::remote::{Ended, Most, Remote};
use super::{Context, Run, sites};
use crate::failure::{Failure, Outcome};
use crate::terminal::note;

const LOOK: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Domains {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Claim a name, and print the TXT record that verifies it
    Add {
        /// A host name, such as www.example.com
        name: String,
        #[command(flatten)]
        target: Target,
        /// Keep looking for the record, for about a day
        #[arg(long)]
        verify: bool,
    },
    /// List the domains
    #[command(alias = "ls")]
    List(Most),
    /// Show one domain
    Show(Named),
    /// Look for its TXT record now
    Verify(Named),
    /// Choose what it serves
    #[command(mut_group("Target", |group| group.required(true)))]
    Route {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        target: Target,
    },
    /// Have it serve nothing, and keep the claim
    Unroute(Named),
    /// Give the name up
    #[command(alias = "rm")]
    Delete(Named),
}

#[derive(clap::Args)]
struct Named {
    /// The domain's name or ID
    domain: String,
}

#[derive(clap::Args, Default)]
#[group(multiple = false)]
struct Target {
    /// Serve whatever this site has in production
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Serve this one deployment
    #[arg(long, value_name = "ID")]
    deployment: Option<DeploymentId>,
    /// Serve the QR links of this workspace
    #[arg(long, value_name = "NAME")]
    qr_workspace: Option<String>,
}

impl Run for Domains {
    async fn run(self, context: &Context<'_>) -> Ended {
        let remote = Remote::new(context).await?;
        let client = &remote.client;
        let route = async |named: Named, target: Target| -> Ended {
            let update = target.resolve(&remote).await?;
            remote.show(client.put(named.path(&remote).await?).json(&update)).await
        };
        match self.action {
            Action::Add { name, target, verify } => {
                let DomainUpdate { site_id, deployment_id, qr_workspace_id, .. } =
                    target.resolve(&remote).await?;
                let new = NewDomain { name, site_id, deployment_id, qr_workspace_id, verify };
                let made: Domain = client.post("/v1/domains").json(&new).send().await?;
                remote.print(&made)?;
                note(&format!("\nAdd to DNS:\n{}. TXT \"{}\"", made.txt_name, made.txt_value));
                Ok(Outcome::Done)
            }
            Action::List(most) => {
                let fields = ["name", "status", "site_id", "deployment_id", "qr_workspace_id"];
                remote.list("/v1/domains".into(), most, &fields).await
            }
            Action::Show(named) => remote.show(client.get(named.path(&remote).await?)).await,
            Action::Verify(named) => {
                let verification = format!("{}/verification", named.path(&remote).await?);
                let now: Domain = client.post(verification).wait(LOOK).send().await?;
                remote.print(&now)?;
                Ok(Outcome::done_if(now.status != DomainStatus::Unverified))
            }
            Action::Route { named, target } => route(named, target).await,
            Action::Unroute(named) => route(named, Target::default()).await,
            Action::Delete(named) => remote.delete(named.path(&remote).await?, named.domain).await,
        }
    }
}

impl Named {
    async fn path(&self, remote: &Remote) -> Result<String, Failure> {
        if let Ok(id) = self.domain.parse() {
            return Ok(domain::path(id));
        }
        let found = remote.client.get("/v1/domains").query("name", &self.domain);
        found.first::<Domain>().await?.map(|found| domain::path(found.id)).ok_or_else(|| {
            let message = format!("this account has no domain `{}`", self.domain);
            Failure::not_found(message, "`keelson domains list` shows those that it has.")
        })
    }
}

impl Target {
    async fn resolve(self, remote: &Remote) -> Result<DomainUpdate, Failure> {
        let site_id = match &self.site {
            Some(site) => Some(sites::find(remote, site).await?),
            None => None,
        };
        let qr_workspace_id = match &self.qr_workspace {
            Some(name) => Some(workspace(remote, name).await?),
            None => None,
        };
        Ok(DomainUpdate { site_id, deployment_id: self.deployment, qr_workspace_id, verify: None })
    }
}

async fn workspace(remote: &Remote, reference: &str) -> Result<QrWorkspaceId, Failure> {
    if let Ok(id) = reference.parse() {
        return Ok(id);
    }
    let found = remote.client.get("/v1/qr/workspaces").query("name", reference);
    let id = found.first::<Value>().await?.and_then(|found| found["id"].as_str()?.parse().ok());
    id.ok_or_else(|| {
        let message = format!("this account has no QR workspace `{reference}`");
        Failure::not_found(message, "Give the name or the ID of one that it has.")
    })
}
