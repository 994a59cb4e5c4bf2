//! Compiles code before it is deployed, in the sandbox and outside any transaction.

use std::sync::LazyLock;

use keelson_access::Caller;
use keelson_model::{Code, Fault, Problem, limits, scope::Right};
use keelson_sandbox::{Failure, Job, Transcript};
use keelson_store::Result;

use crate::slots::Slots;

const POINTER: &str = "/source";
const COMPILE_SECONDS: u32 = 20;
const COMPILE_BYTES: usize = 128 << 20;
/// The children that one API process has at once. No account gets both.
static COMPILERS: LazyLock<Slots> = LazyLock::new(|| Slots::new(2, 1));

/// A request whose source has been looked at. Its command gives the verdict, once it has
/// authorized the caller and found that this is no replay.
pub struct Vetted<T> {
    request: T,
    refusal: Option<Problem>,
}

impl<T> Vetted<T> {
    /// Compiles the `source` of `request`, if it has one. None of the code runs.
    pub async fn new(caller: &Caller, request: T, source: fn(&T) -> Option<&String>) -> Self {
        // The write path will refuse anybody else, who is not worth a process.
        let may_deploy = !caller.prepare_only && caller.patterns(Right::FunctionsWrite).is_ok();
        let refusal = match source(&request).filter(|_| may_deploy) {
            Some(source) => compile(caller, source).await.err(),
            None => None,
        };
        Self { request, refusal }
    }

    pub(super) fn request(&self) -> &T {
        &self.request
    }

    pub(super) fn verdict(&self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), |problem| Err(problem.into()))
    }
}

async fn compile(caller: &Caller, source: &str) -> Result<(), Problem> {
    if source.len() > limits::PAYLOAD_BYTES {
        let message = format!("is {} bytes; the limit is 1 MiB, so minify it", source.len());
        return Err(Problem::fault(POINTER, message));
    }
    let job = Job {
        source: source.into(),
        call: None,
        seconds: COMPILE_SECONDS,
        memory_bytes: COMPILE_BYTES,
        output_bytes: 0,
    };
    let _turn = COMPILERS.take(caller.home).await;
    let fault = match keelson_sandbox::run(&job, &mut Transcript::default()).await {
        Ok(_) if source.contains("export") => return Ok(()),
        Ok(_) => Fault::new(
            POINTER,
            "it exports nothing; write `export default` or `exports.handler =` before the handler",
        ),
        Err(Failure::Syntax { message, place }) => {
            let (line, column) = place.unzip();
            Fault { line, column, ..Fault::new(POINTER, message) }
        }
        Err(Failure::Unavailable(error)) => {
            tracing::error!(%error, "no process could be started to compile a function");
            let problem =
                Problem::new(Code::Unavailable, "the source could not be checked just now");
            return Err(Problem { title: "The sandbox is unavailable".into(), ..problem });
        }
        Err(_) => Fault::new(POINTER, "it takes too much time or memory to compile; simplify it"),
    };
    Err(Problem::invalid(vec![fault]))
}
