//! Why a call failed, as a model reads it.

use keelson_client::Error;
use keelson_model::{Code, Fault, Problem};
use serde_json::{Value, json};

use crate::views::{Window, present, some};

/// What a tool returns.
pub(crate) type Outcome<T = Value> = Result<T, Failure>;

const MOST_FAULTS: usize = 25;

/// A refusal, or a server that did not answer.
#[derive(Debug)]
pub(crate) struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(Error::Problem(problem.into()))
    }
}

impl From<Vec<Fault>> for Failure {
    fn from(faults: Vec<Fault>) -> Self {
        Problem::invalid(faults).into()
    }
}

impl Failure {
    /// There is no `noun` called `name`.
    pub fn missing(noun: &str, name: &str, remedy: &str) -> Self {
        let message = format!("there is no {noun} `{}`", keelson_model::name::excerpt(name));
        Problem::new(Code::NotFound, message).remedy(remedy).into()
    }

    /// The result that the model gets.
    pub fn view(&self) -> Value {
        let (problem, window) = (self.0.problem(), Window::default());
        let faults = problem.map_or(&[][..], |problem| &problem.errors);
        let details = problem.map(|problem| &problem.details).filter(|facts| !facts.is_empty());
        present(json!({
            "code": self.0.code(),
            "message": self.0.to_string(),
            "remediation": self.0.remediation(),
            "errors": some(&faults[..faults.len().min(MOST_FAULTS)]),
            "details": details.map(|facts| window.cut(json!(facts))),
            "request_id": problem.and_then(|problem| problem.request_id),
        }))
    }
}
