//! Reads files from a repository with the `git` program, which is given no settings but ours.
//!
//! Nothing is checked out, so no link, hook or filter in the repository has any effect.

use std::{fs, path::Path, process::Stdio, time::Duration};

use base64::prelude::{BASE64_STANDARD, Engine};
use keelson_model::{limits, source::GitSource};
use keelson_outbound::{Dialer, Url};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::Command,
};

use crate::sources::files::{MOST_FILES, is_blueprint};

const LARGEST_DOWNLOAD: u64 = 256 << 20;
/// The first that can be held to the address that was checked.
const OLDEST_GIT: (u32, u32) = (2, 37);

/// An empty repository on disk, and the way to the remote one.
pub(super) struct Repository<'a> {
    source: &'a GitSource,
    scratch: TempDir,
    scheme: String,
    /// They go through the environment, which other users cannot read.
    settings: Vec<(&'static str, String)>,
}

/// Ends git and its helpers when a poll is dropped.
struct Group(Option<Pid>);

impl Drop for Group {
    fn drop(&mut self) {
        self.0.map(|group| kill_process_group(group, Signal::KILL));
    }
}

impl<'a> Repository<'a> {
    pub async fn new(
        dialer: &Dialer,
        source: &'a GitSource,
        password: Option<&str>,
    ) -> Result<Self, String> {
        let url = Url::parse(&source.url).map_err(|error| error.to_string())?;
        // A redirect could lead to an address that was not checked.
        let mut settings = vec![("http.followRedirects", "false".to_owned())];
        if let Some((host, port)) = url.host_str().zip(url.port_or_known_default()) {
            let allowed = dialer.resolve(host, port).await.map_err(|error| error.to_string())?;
            let bare = |address: String| address.trim_end_matches(&format!(":{port}")).to_owned();
            let addresses: Vec<_> = allowed.iter().map(ToString::to_string).map(bare).collect();
            let pin = format!("{host}:{port}:{}", addresses.join(","));
            settings.extend(url.domain().map(|_| ("http.curloptResolve", pin)));
        }
        if let Some(password) = password {
            let login = format!("{}:{password}", source.username.as_deref().unwrap_or("git"));
            let header = format!("Authorization: Basic {}", BASE64_STANDARD.encode(login));
            settings.push(("http.extraHeader", header));
        }
        let scratch = TempDir::new().map_err(|error| format!("no temporary folder: {error}"))?;
        let repository = Self { source, scratch, scheme: url.scheme().into(), settings };

        let version = repository.text(&["version"]).await?;
        let mut numbers = version.split([' ', '.']).filter_map(|part| part.parse().ok());
        if numbers.next().zip(numbers.next()).is_none_or(|found| found < OLDEST_GIT) {
            return Err(format!("the worker has {version}; install git 2.37 or newer"));
        }
        repository.git(&["init", "--quiet", "--bare", "--template="]).await?;
        Ok(repository)
    }

    /// A text that changes whenever the ref moves.
    pub async fn refs(&self) -> Result<String, String> {
        let refs = self.text(&["ls-remote", "--", &self.source.url, &self.source.git_ref]).await?;
        Ok(keelson_access::fingerprint(&refs.into()))
    }

    /// The commit that the ref names, and each blueprint file at the source's path in it.
    pub async fn files(&self) -> Result<(String, Vec<(String, Vec<u8>)>), String> {
        let GitSource { url, git_ref, path, .. } = self.source;
        let fetch =
            ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--", url, git_ref];
        tokio::select! {
            fetched = self.git(&fetch) => drop(fetched?),
            () = self.overflow() => {
                return Err(format!("its commit is over {} MiB", LARGEST_DOWNLOAD >> 20));
            }
        }
        let commit = self.text(&["rev-parse", "FETCH_HEAD^{commit}"]).await?;
        let inside = if path.is_empty() { ".".into() } else { format!("{path}/") };
        let mut listing = self.text(&["ls-tree", "-z", &commit, "--", &inside]).await?;
        if listing.is_empty() && !path.is_empty() {
            listing = self.text(&["ls-tree", "-z", &commit, "--", path]).await?;
        }
        // A mistyped path must not read as a wish to stop everything.
        if listing.is_empty() {
            return Err(format!("the commit {commit} has nothing at `{path}`"));
        }
        let (mut files, mut bytes) = (Vec::new(), 0);
        for (about, file) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
            let blob = about.strip_prefix("100").and_then(|about| about.rsplit(' ').next());
            let name = file.rsplit('/').next().unwrap_or(file);
            let Some(blob) = blob.filter(|_| is_blueprint(name)) else { continue };
            let content = self.git(&["cat-file", "blob", blob]).await?;
            bytes += content.len();
            if bytes > limits::BODY_BYTES || files.len() == MOST_FILES {
                return Err(format!("it has over {MOST_FILES} blueprints, or over 16 MiB of them"));
            }
            files.push((file.to_owned(), content));
        }
        Ok((commit, files))
    }

    /// Returns once too much has been downloaded.
    async fn overflow(&self) {
        fn size(path: &Path) -> u64 {
            match fs::read_dir(path) {
                Ok(entries) => entries.flatten().map(|entry| size(&entry.path())).sum(),
                Err(_) => fs::metadata(path).map_or(0, |file| file.len()),
            }
        }
        while size(self.scratch.path()) <= LARGEST_DOWNLOAD {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }

    async fn text(&self, arguments: &[&str]) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&self.git(arguments).await?).trim().into())
    }

    async fn git(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(self.scratch.path()).env_clear().process_group(0);
        git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for (ours, theirs) in [("PATH", "PATH"), ("SSL_CERT_FILE", "GIT_SSL_CAINFO")] {
            git.envs(std::env::var_os(ours).map(|value| (theirs, value)));
        }
        git.env("HOME", self.scratch.path()).env("GIT_DIR", self.scratch.path());
        git.env("GIT_ALLOW_PROTOCOL", &self.scheme).env("GIT_TERMINAL_PROMPT", "0");
        git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_LITERAL_PATHSPECS", "1");
        git.env("GIT_CONFIG_COUNT", self.settings.len().to_string());
        for (index, (key, value)) in self.settings.iter().enumerate() {
            git.env(format!("GIT_CONFIG_KEY_{index}"), key);
            git.env(format!("GIT_CONFIG_VALUE_{index}"), value);
        }
        let broken = |error| format!("cannot run git ({error}); install it where workers run");
        let mut child = git.spawn().map_err(broken)?;
        let mut group = Group(child.id().and_then(|id| Pid::from_raw(id as i32)));
        let (output, said) =
            tokio::try_join!(read(child.stdout.take()), read(child.stderr.take()))?;
        let status = child.wait().await.map_err(broken)?;
        group.0 = None;
        if status.success() {
            return Ok(output);
        }
        let said = String::from_utf8_lossy(&said);
        Err(match said.lines().find(|line| line.starts_with("fatal:")).unwrap_or(said.trim()) {
            line if line.contains("could not read Username") => {
                "the server refused the login; check `username` and `secret`".into()
            }
            line => format!("git {} said: {line}", arguments[0]),
        })
    }
}

async fn read(pipe: Option<impl AsyncRead + Unpin>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        let mut pipe = pipe.take(limits::BODY_BYTES as u64 + 1);
        pipe.read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
    }
    match bytes.len() > limits::BODY_BYTES {
        true => Err("a file, or what git printed, is over 16 MiB".into()),
        false => Ok(bytes),
    }
}
