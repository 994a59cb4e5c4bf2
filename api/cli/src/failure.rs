//! How a command ends.

use std::io;
use std::process::ExitCode;

use keelson_client::Error;
use keelson_model::review::Gated;
use keelson_model::{Code, Fault, Problem};
use serde::Serialize;

use crate::source::Source;

const USAGE: &str = "usage";

/// The end of a command that printed its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    /// The result is bad news, such as a blocked plan.
    Failed,
}

impl Outcome {
    pub fn done_if(success: bool) -> Self {
        if success { Self::Done } else { Self::Failed }
    }

    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(u8::from(self == Self::Failed))
    }
}

/// The end of a command that has no result. Local failures take the server's form, with status 0.
#[derive(Debug)]
pub(crate) struct Failure {
    pub problem: Box<Problem>,
    /// The file that the problem's faults are in, and the pointer at which it was sent.
    pub file: Option<(Source, &'static str)>,
}

impl Failure {
    pub fn new(code: &str, message: impl Into<String>, remediation: impl Into<String>) -> Self {
        Self::from(Problem {
            type_uri: format!("urn:keelson:problem:{code}"),
            title: "The command failed".into(),
            status: 0,
            code: code.into(),
            ..Problem::new(Code::Internal, message).remedy(remediation)
        })
    }

    pub fn usage(message: impl Into<String>, remediation: impl Into<String>) -> Self {
        Self::new(USAGE, message, remediation)
    }

    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        Self::new("unreadable_file", format!("cannot read {name}: {error}"), "")
    }

    pub fn not_found(message: String, remediation: impl Into<String>) -> Self {
        Problem::new(Code::NotFound, message).remedy(remediation).into()
    }

    /// The work that was started, or else the news that it waits for review.
    pub fn unless_held<T>(work: Gated<T>) -> Result<T, Self> {
        let id = match work {
            Gated::Started(started) => return Ok(started),
            Gated::Held(packet) => packet.id,
        };
        let message = format!("nothing has run yet: the account requires review, and this is {id}");
        let remedy = format!("Ask a reviewer to run `keelson review {id}`.");
        Err(Self::new("held_for_review", message, remedy).detail("review_packet_id", id))
    }

    /// Faults found in `source` without asking a server.
    pub fn faults(source: &Source, faults: Vec<Fault>) -> Self {
        Self::from(Problem::invalid(faults)).in_file(source, "")
    }

    pub fn in_file(self, source: &Source, pointer: &'static str) -> Self {
        Self { file: Some((source.clone(), pointer)), ..self }
    }

    pub fn remedy(self, remediation: impl Into<String>) -> Self {
        Self { problem: Box::new(self.problem.remedy(remediation)), ..self }
    }

    pub fn detail(self, key: &str, value: impl Serialize) -> Self {
        Self { problem: Box::new(self.problem.detail(key, value)), ..self }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if self.problem.code == USAGE { 2 } else { 1 })
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem: Box::new(problem), file: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Problem(problem) => Self { problem, file: None },
            _ => Self::new(error.code(), error.to_string(), error.remediation()),
        }
    }
}
