//! `live stage`, `live staged`, `live unstage` and `live git`.

use std::path::PathBuf;

use keelson_model::id::{GitSourceId, StagedId};
use keelson_model::source::{GIT_SOURCES, GitSource, NewGitSource, STAGED, Staged, Upload};

use crate::commands::remote::{Ended, Most, Remote};
use crate::definition_file::{DefinitionFile, Naming};
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Action {
    /// Upload a blueprint file without running it
    Stage {
        /// The blueprint file, or - for stdin
        file: PathBuf,
        #[command(flatten)]
        naming: Naming,
        /// Any label, to show in the inventory
        #[arg(long)]
        owner: Option<String>,
    },
    /// List what uploads, the folder and git sources offer
    Staged(Most),
    /// Delete an upload
    Unstage {
        /// Its ID, from `keelson live staged`
        id: StagedId,
    },
    /// Poll git repositories for blueprints
    #[command(subcommand)]
    Git(Git),
}

#[derive(clap::Subcommand)]
pub(super) enum Git {
    /// Add a repository, whose blueprints run with this token's permissions
    Add(Repository),
    /// Define a source afresh, and have it polled at once
    Update {
        /// The source's ID
        id: GitSourceId,
        #[command(flatten)]
        repository: Repository,
    },
    /// List the sources, with the outcome of each one's last poll
    #[command(alias = "ls")]
    List(Most),
    /// Delete a source that nothing runs from
    #[command(alias = "rm")]
    Delete {
        /// The source's ID
        id: GitSourceId,
    },
}

#[derive(clap::Args)]
pub(super) struct Repository {
    /// An https URL; an operator may also use http and file
    #[arg(id = "repository", value_name = "URL")]
    url: String,
    /// The branch, tag or commit to follow [default: the default branch]
    #[arg(long = "ref", value_name = "REF")]
    git_ref: Option<String>,
    /// The folder or file to read [default: the top of the repository]
    #[arg(long)]
    path: Option<String>,
    /// The namespace of its blueprints [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
    /// The names to run, separated by commas, or * for all; the others are only staged
    #[arg(long, value_delimiter = ',')]
    names: Vec<String>,
    /// The secret that holds the password or access token
    #[arg(long)]
    secret: Option<String>,
    /// The user name that goes with it [default: git]
    #[arg(long, requires = "secret")]
    username: Option<String>,
    /// The seconds between polls [default: 60]
    #[arg(long, value_name = "S")]
    poll_seconds: Option<i32>,
}

impl From<Repository> for NewGitSource {
    fn from(flags: Repository) -> Self {
        let Repository { url, git_ref, path, namespace, names, secret, username, poll_seconds } =
            flags;
        Self { url, git_ref, path, namespace, names, username, secret, poll_seconds }
    }
}

impl Action {
    pub async fn run(self, remote: &Remote) -> Ended {
        let client = &remote.client;
        match self {
            Self::Stage { file, naming, owner } => {
                let DefinitionFile { source, address } = naming.read(file)?;
                let (name, namespace) = (address.name, Some(address.namespace));
                let upload = Upload { name, namespace, owner, definition: (*source.text).into() };
                let staged = client.post(STAGED).json(&upload).send::<Staged>().await;
                let in_file = |error| Failure::from(error).in_file(&source, "/definition");
                remote.print(&staged.map_err(in_file)?)
            }
            Self::Staged(most) => {
                let fields = [
                    "id",
                    "namespace",
                    "name",
                    "source",
                    "running",
                    "removed",
                    "problem",
                    "skipped",
                ];
                remote.list(STAGED.into(), most, &fields).await
            }
            Self::Unstage { id } => remote.delete(format!("{STAGED}/{id}"), id).await,
            Self::Git(Git::Add(repository)) => {
                remote.show(client.post(GIT_SOURCES).json(&NewGitSource::from(repository))).await
            }
            Self::Git(Git::Update { id, repository }) => {
                let path = format!("{GIT_SOURCES}/{id}");
                let old: GitSource = client.get(&path).send().await?;
                let request = client.put(path).if_match(old.record.revision);
                remote.show(request.json(&NewGitSource::from(repository))).await
            }
            Self::Git(Git::List(most)) => {
                let fields = ["id", "url", "ref", "namespace", "commit", "error"];
                remote.list(GIT_SOURCES.into(), most, &fields).await
            }
            Self::Git(Git::Delete { id }) => remote.delete(format!("{GIT_SOURCES}/{id}"), id).await,
        }
    }
}
