//! The child's side: read a job, give up all else, run it and exit.

use std::{
    io::{self, Read, Write},
    process::{self, ExitCode},
    thread,
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::{
    script,
    wire::{Failure, Job, Message, SUBCOMMAND},
};

/// Room for the program's own data, the stack, and the job and its answer as text.
const OVERHEAD_BYTES: usize = 64 << 20;

/// Whether this process was started as a child. Ask before anything else is set up.
pub fn is_child() -> bool {
    std::env::args_os().nth(1).is_some_and(|first| first == SUBCOMMAND)
}

/// Runs the job that arrives on stdin.
pub fn serve() -> ExitCode {
    if let Err(error) = start() {
        end(Err(Failure::Unavailable(error.to_string())));
    }
    // The parent sends no more, so this returns only when it has gone.
    let _ = io::stdin().read(&mut [0]);
    ExitCode::FAILURE
}

fn start() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line)?;
    // Twice the stack that QuickJS may use, so that it is the one to notice deep recursion.
    thread::Builder::new().stack_size(2 * script::STACK_BYTES).spawn(move || {
        if let Err(error) = confine(&job) {
            end(Err(Failure::Unavailable(format!("its limits could not be set: {error}"))));
        }
        send(&Message::Began);
        // A panic must end the process, or the parent would wait until the deadline.
        let result = std::panic::catch_unwind(|| script::run(&job));
        end(result.unwrap_or_else(|_| Err(Failure::Crashed("a panic".into()))))
    })?;
    Ok(())
}

/// What holds even if QuickJS fails to keep the code within its limits.
fn confine(job: &Job) -> io::Result<()> {
    // The allocator may hold twice what is in use.
    let data = 2 * job.memory_bytes + OVERHEAD_BYTES;
    let limits = [
        (Resource::Core, 0),
        (Resource::Cpu, u64::from(job.seconds) + 2),
        (Resource::Fsize, 0),
        (Resource::Nofile, 0),
        (Resource::Nproc, 0),
    ];
    // Elsewhere this limit does not cover what the allocator maps.
    let heap = cfg!(target_os = "linux").then_some((Resource::Data, data as u64));
    for (resource, wanted) in limits.into_iter().chain(heap) {
        let most = Some(getrlimit(resource).maximum.map_or(wanted, |hard| hard.min(wanted)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

pub(crate) fn send(message: &Message) {
    let sent = serde_json::to_string(message).map_err(io::Error::from).and_then(|line| {
        let mut pipe = io::stdout().lock();
        writeln!(pipe, "{line}")?;
        pipe.flush()
    });
    if sent.is_err() {
        process::exit(1);
    }
}

fn end(result: Result<String, Failure>) -> ! {
    send(&Message::Ended(result));
    process::exit(0)
}
