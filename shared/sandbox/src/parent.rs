//! Starts a child, listens to it, and sees to its end.

use std::{
    io,
    process::Stdio,
    time::{Duration, Instant},
};

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines, Take},
    process::{Child, ChildStdin, ChildStdout, Command},
    time::timeout,
};

use crate::wire::{Failure, Job, Line, Message, SUBCOMMAND};

/// How long a child may take to start. This does not count against the code.
const STARTUP: Duration = Duration::from_secs(30);
/// More than the log and an error come to, however they are escaped.
const CHATTER_BYTES: usize = 1 << 20;

/// What a run has left so far. It is complete even if the run is dropped half way.
#[derive(Default)]
pub struct Transcript {
    /// Its log.
    pub lines: Vec<Line>,
    /// How long the code ran.
    pub elapsed: Duration,
}

/// Runs `job`, and returns its handler's result as JSON text. Dropping the future kills the child.
pub async fn run(job: &Job, transcript: &mut Transcript) -> Result<String, Failure> {
    let started = timeout(STARTUP, Running::start(job)).await;
    let started = started.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()));
    let mut running = started.map_err(|error| Failure::Unavailable(error.to_string()))?;

    let stopwatch = Stopwatch { began: Instant::now(), elapsed: &mut transcript.elapsed };
    let limit = Duration::from_secs(job.seconds.into());
    let heard = timeout(limit, running.listen(&mut transcript.lines)).await;
    drop(stopwatch);
    // The kill fails only if the child has gone already.
    let _ = running.child.start_kill();
    let status = running.child.wait().await;
    heard.map_err(|_| Failure::TimedOut)?.unwrap_or_else(|| {
        let how = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        Err(Failure::Crashed(how))
    })
}

struct Stopwatch<'a> {
    began: Instant,
    elapsed: &'a mut Duration,
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        *self.elapsed = self.began.elapsed();
    }
}

struct Running {
    child: Child,
    messages: Lines<BufReader<Take<ChildStdout>>>,
    /// The child exits when this closes, as it does however this process ends.
    _lifeline: ChildStdin,
}

impl Running {
    async fn start(job: &Job) -> io::Result<Self> {
        let mut child = command()?.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all((serde_json::to_string(job)? + "\n").as_bytes()).await?;
        // The result is JSON inside a JSON string, which at worst doubles it.
        let most = 2 * job.output_bytes + CHATTER_BYTES;
        let messages = BufReader::new(output.take(most as u64)).lines();
        let mut running = Self { child, messages, _lifeline: input };
        match running.next().await {
            Some(Message::Began) => Ok(running),
            Some(Message::Ended(Err(Failure::Unavailable(why)))) => Err(io::Error::other(why)),
            _ => Err(io::Error::other("the child ended as it started")),
        }
    }

    async fn next(&mut self) -> Option<Message> {
        serde_json::from_str(&self.messages.next_line().await.ok()??).ok()
    }

    /// The child's answer, unless it ends or talks nonsense first.
    async fn listen(&mut self, lines: &mut Vec<Line>) -> Option<Result<String, Failure>> {
        loop {
            match self.next().await? {
                Message::Logged(line) => lines.push(line),
                Message::Ended(result) => return Some(result),
                Message::Began => return None,
            }
        }
    }
}

fn command() -> io::Result<Command> {
    // The link leads to the very file that is running, even once an upgrade has replaced it.
    let program =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(program);
    command.arg0("keelson").arg(SUBCOMMAND).env_clear().current_dir("/");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // In a group of its own it is spared the Ctrl-C that only drains its parent.
    command.process_group(0).kill_on_drop(true);
    Ok(command)
}
