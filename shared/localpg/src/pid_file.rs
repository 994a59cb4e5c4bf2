//! Reads `postmaster.pid`, where PostgreSQL reports on itself.

use std::fs;
use std::path::Path;

use rustix::process::Pid;

pub(crate) const NAME: &str = "postmaster.pid";

pub(crate) struct PidFile {
    pub pid: Pid,
    pub ready: bool,
}

impl PidFile {
    /// The file of a server that this crate started. One started by hand has a Unix socket, or a
    /// negative PID in single-user mode, and is none of our business.
    pub fn read_ours(cluster: &Path) -> Option<Self> {
        let text = fs::read_to_string(cluster.join(NAME)).ok()?;
        let line = |index| text.lines().nth(index).unwrap_or_default().trim();
        let (pid, socket_dir, status) = (line(0), line(4), line(7));
        let pid = Pid::from_raw(pid.parse().ok().filter(|pid| *pid > 1)?)?;
        socket_dir.is_empty().then_some(Self { pid, ready: status == "ready" })
    }
}
