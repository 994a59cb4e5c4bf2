//! What parent and child say to each other: one line of JSON in, and a few out.

use serde::{Deserialize, Serialize};

/// The subcommand that makes this program a child.
pub(crate) const SUBCOMMAND: &str = "__sandbox";

/// Code, and the limits that it runs under.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// An ES module or a CommonJS script.
    pub source: String,
    /// What its handler is given. Without one the code is only compiled.
    pub call: Option<Call>,
    /// The time on the clock that it may take.
    pub seconds: u32,
    /// The size of its heap.
    pub memory_bytes: usize,
    /// The size of its result, as JSON.
    pub output_bytes: usize,
}

/// A handler's two arguments, as JSON text.
#[derive(Serialize, Deserialize)]
pub struct Call {
    /// The first.
    pub event: String,
    /// The second, an object. It gets the method `getRemainingTimeInMillis` too.
    pub context: String,
}

/// One call of a method of `console`.
#[derive(Serialize, Deserialize)]
pub struct Line {
    /// `debug`, `info`, `warn` or `error`.
    pub level: String,
    /// The text.
    pub message: String,
    /// Milliseconds since the code began.
    pub elapsed_ms: u32,
}

/// What the code threw, or rejected its promise with.
#[derive(Serialize, Deserialize)]
pub struct Thrown {
    /// The error's `name`; for any other value, its type.
    pub name: String,
    /// Its `message`.
    pub message: String,
    /// The innermost calls.
    pub trace: Vec<String>,
}

/// Why there is no result.
#[derive(Serialize, Deserialize)]
pub enum Failure {
    /// The code does not compile.
    Syntax {
        /// What is wrong.
        message: String,
        /// The line and the column, from 1.
        place: Option<(u32, u32)>,
    },
    /// It threw.
    Threw(Thrown),
    /// It was killed at its deadline.
    TimedOut,
    /// It needed a larger heap.
    OutOfMemory,
    /// Its result is too large.
    OutputTooLarge,
    /// The child ended without an answer, in this way.
    Crashed(String),
    /// No child could be started, for this reason. The code is not to blame.
    Unavailable(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    /// The child is confined, and the code's time starts.
    Began,
    Logged(Line),
    Ended(Result<String, Failure>),
}
