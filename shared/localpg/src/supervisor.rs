//! Ties child processes and throwaway files to the life of this process.
//!
//! No code of ours runs after `kill -9`, but the kernel still closes our pipes. So a small shell
//! script waits for the end of a pipe and tidies up. Each script has its own process group, which
//! keeps the terminal's Ctrl-C from reaching PostgreSQL while Keelson still needs it.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};

use crate::user::User;

pub(crate) const POLL: Duration = Duration::from_millis(10);

/// Runs a program, and signals it when a signal's name or the end of input arrives. The signal is
/// repeated because a program that has only just started still ignores it.
const SUPERVISE: &str = r#"
exec 3<&0 4>&1 >&2
at_end=$1
shift
"$@" </dev/null 3<&- &
child=$!
(
    exec 4>&- >/dev/null 2>&1
    read -r signal <&3
    for _ in 1 2 3 4 5; do
        kill -s "${signal:-$at_end}" "$child" || exit
        sleep 1
    done
) &
watcher=$!
wait "$child"
status=$?
kill "$watcher" 2>/dev/null
exit "$status"
"#;

const REMOVE_AT_END: &str = r#"cat >/dev/null; rm -rf -- "$@""#;

/// How PostgreSQL is asked to stop.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Shutdown {
    /// Ends sessions and writes a checkpoint.
    Fast,
    /// Just exits; the next start recovers from the write-ahead log.
    Immediate,
}

impl Shutdown {
    fn signal(self) -> &'static str {
        match self {
            Self::Fast => "INT",
            Self::Immediate => "QUIT",
        }
    }
}

/// How to run a program under supervision.
pub(crate) struct Launch {
    pub user: Option<User>,
    /// What happens to the program when this process ends.
    pub at_end: Shutdown,
    /// Stays open until the program and all its children have ended.
    pub tether: OwnedFd,
    pub log: File,
}

/// A running program. Dropping it stops the program.
pub(crate) struct Supervised {
    shell: Option<Child>,
}

impl Supervised {
    pub fn spawn(program: &Command, launch: Launch) -> io::Result<Self> {
        let mut shell = shell(SUPERVISE);
        shell.arg(launch.at_end.signal()).arg(program.get_program()).args(program.get_args());
        shell.stdin(Stdio::piped()).stdout(launch.tether).stderr(launch.log);
        if let Some(user) = launch.user {
            shell.uid(user.uid).gid(user.gid);
        }
        Ok(Self { shell: Some(shell.spawn()?) })
    }

    pub fn request(&mut self, shutdown: Shutdown) {
        if let Some(mut pipe) = self.shell.as_mut().and_then(|shell| shell.stdin.take()) {
            // A write fails only if the program has ended already.
            let _ = writeln!(pipe, "{}", shutdown.signal());
        }
    }

    /// How the program ended, if it has.
    pub fn ended(&mut self) -> Option<ExitStatus> {
        self.shell.as_mut()?.try_wait().ok().flatten()
    }

    /// Polls, so that the program belongs to no one async runtime.
    pub async fn wait(&mut self) -> ExitStatus {
        loop {
            if let Some(status) = self.ended() {
                return status;
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        if let Some(shell) = self.shell.take() {
            reap(shell);
        }
    }
}

/// Removes `folder` once every copy of the returned descriptor is closed.
pub(crate) fn remove_when_released(folder: &Path) -> io::Result<OwnedFd> {
    let (reader, writer) = io::pipe()?;
    let mut shell = shell(REMOVE_AT_END);
    reap(shell.arg(folder).stdin(reader).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    Ok(writer.into())
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script, "keelson-postgres"]).current_dir("/").process_group(0);
    // PostgreSQL must see neither our secrets nor the user's PG* settings.
    shell.env_clear().env("LC_ALL", "C");
    for name in ["PATH", "LD_LIBRARY_PATH"] {
        shell.envs(env::var_os(name).map(|value| (name, value)));
    }
    shell
}

/// Closes the shell's input and collects its exit status, so that it leaves no zombie.
fn reap(mut shell: Child) {
    drop(shell.stdin.take());
    thread::spawn(move || shell.wait());
}
