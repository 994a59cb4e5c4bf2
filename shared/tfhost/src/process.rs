//! A plugin's process, and the guard that ends it.
//!
//! A killed host runs no destructor, and a provider does not watch its parent. So a shell leads
//! the plugin's process group and reads a pipe that only the host holds open. When that closes,
//! for whatever reason, the shell kills the group, with all that the plugin has started.

use std::{
    fs::Permissions,
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use keelson_tfplugin::handshake::{self, Greeting};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader},
    process::{Child, ChildStderr, Command},
    sync::watch,
    time::timeout,
};

use crate::Error;

const GUARD: &str = r#"read -r _; rm -rf -- "$1"; kill -s KILL 0"#;
const PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// The largest providers take many seconds to load on a busy machine.
const START_LIMIT: Duration = Duration::from_secs(60);
/// How long after a broken call the process may take to be seen dead.
const EXIT_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_LINE: u64 = 2_000;
/// Unless told otherwise, the SDKs write a trace of each call, which nobody here reads.
const QUIET: [&str; 4] =
    ["TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_SDK_FRAMEWORK", "TF_LOG_SDK_HELPER_SCHEMA"];

/// A running plugin. Dropping it kills it.
pub(crate) struct Process {
    pub id: u32,
    pub protocol: u32,
    pub socket: PathBuf,
    /// How it ended, once it has.
    end: watch::Receiver<Option<String>>,
    _guard: Child,
}

impl Process {
    /// Starts `program`, and reads its greeting.
    pub async fn start(program: &Path) -> Result<Self, Error> {
        let cannot = |error| Error::Start(format!("cannot run {}: {error}", program.display()));
        let (guard, folder) = guard().map_err(|error| {
            Error::Start(format!("it needs /bin/sh and a temporary folder: {error}"))
        })?;
        let mut command = Command::new(program);
        command.env_clear().env("PATH", PATH).envs(QUIET.map(|name| (name, "off")));
        command.envs([handshake::MAGIC_COOKIE, (handshake::PROTOCOL_VERSIONS, "5,6")]);
        command.envs(["HOME", "TMPDIR", handshake::SOCKET_FOLDER].map(|name| (name, &folder)));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.process_group(guard.id().unwrap_or_default().cast_signed());
        let mut child = command.spawn().map_err(cannot)?;
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
            return Err(cannot(io::ErrorKind::BrokenPipe.into()));
        };
        let (ended, end) = watch::channel(None);
        let id = child.id().unwrap_or_default();
        tokio::spawn(async move { ended.send(Some(obituary(child, stderr).await)) });

        let mut process = Self { id, protocol: 0, socket: PathBuf::new(), end, _guard: guard };
        let mut stdout = BufReader::new(stdout);
        let late = |_| Error::Start(format!("it said nothing for {} s", START_LIMIT.as_secs()));
        let Some(line) = timeout(START_LIMIT, line(&mut stdout)).await.map_err(late)? else {
            return Err(Error::Start(process.end().await.unwrap_or("it said nothing".into())));
        };
        let greeting = Greeting::parse(&line).filter(|one| matches!(one.protocol, 5 | 6));
        let greeting = greeting.ok_or_else(|| {
            Error::Start(format!("expected protocol 5 or 6 on a Unix socket, but it said: {line}"))
        })?;
        (process.protocol, process.socket) = (greeting.protocol, greeting.socket.into());
        tokio::spawn(async move { tokio::io::copy(&mut stdout, &mut tokio::io::sink()).await });
        Ok(process)
    }

    pub fn is_running(&self) -> bool {
        self.end.borrow().is_none()
    }

    /// How it ended, if it has or is about to.
    pub async fn end(&self) -> Option<String> {
        let mut end = self.end.clone();
        timeout(EXIT_LIMIT, end.wait_for(Option::is_some)).await.ok()?.ok()?.clone()
    }
}

/// Starts the guard of a new private folder.
fn guard() -> io::Result<(Child, PathBuf)> {
    let private = Permissions::from_mode(0o700);
    let folder =
        tempfile::Builder::new().prefix("keelson-plugin").permissions(private).tempdir()?;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", GUARD, "keelson-plugin-guard"]).arg(folder.path());
    shell.env_clear().env("PATH", PATH).process_group(0);
    let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    Ok((guard, folder.keep()))
}

/// Waits for the plugin's end, and describes it. Of its log, only a panic's headline is kept.
async fn obituary(mut child: Child, stderr: ChildStderr) -> String {
    let log = tokio::spawn(async move {
        let (mut stderr, mut panic) = (BufReader::new(stderr), None);
        while let Some(line) = line(&mut stderr).await {
            if line.starts_with("panic: ") || line.starts_with("fatal error: ") {
                panic.get_or_insert(line);
            }
        }
        panic
    });
    let status = child.wait().await.map_or_else(|error| error.to_string(), |how| how.to_string());
    // A process that it started may still hold the stream open.
    match timeout(EXIT_LIMIT / 2, log).await {
        Ok(Ok(Some(panic))) => format!("it ended with {status}, after `{panic}`"),
        _ => format!("it ended with {status}"),
    }
}

/// The next line, or as much of a long one as is worth showing.
async fn line(stream: &mut BufReader<impl AsyncRead + Unpin>) -> Option<String> {
    let mut bytes = Vec::new();
    let count = stream.take(LONGEST_LINE).read_until(b'\n', &mut bytes).await.ok()?;
    (count > 0).then(|| String::from_utf8_lossy(&bytes).trim_end().replace('\0', ""))
}
