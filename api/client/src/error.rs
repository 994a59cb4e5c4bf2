//! Why a request failed.

use keelson_model::{Code, Problem};

/// Why a request failed. [`Error::remediation`] says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The server refused the request.
    #[error(transparent)]
    Problem(Box<Problem>),
    /// The URL, the token or the request cannot be used.
    #[error("{0}")]
    Settings(String),
    /// No connection could be made, so nothing was sent.
    #[error("cannot reach Keelson at {url}: {cause}")]
    Unreachable {
        /// The server's URL.
        url: String,
        /// What the system said.
        cause: String,
    },
    /// The request was sent and no whole answer came, so it may have taken effect.
    #[error("no answer from Keelson at {url}: {cause}")]
    NoAnswer {
        /// The server's URL.
        url: String,
        /// What the system said.
        cause: String,
    },
    /// The answer is not one that Keelson gives.
    #[error("unexpected answer from {url} (HTTP {status}): {detail}")]
    Unexpected {
        /// The server's URL.
        url: String,
        /// The HTTP status.
        status: u16,
        /// What is wrong with the answer.
        detail: String,
    },
}

impl Error {
    /// The server's refusal, if that is what this is.
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Problem(problem) => Some(problem),
            _ => None,
        }
    }

    /// Whether the server refused with `code`.
    pub fn is(&self, code: Code) -> bool {
        self.problem().is_some_and(|problem| problem.is(code))
    }

    /// A stable word for programs to match: the server's, or one for why it gave none.
    pub fn code(&self) -> &str {
        match self {
            Self::Problem(problem) => &problem.code,
            Self::Settings(_) => "usage",
            Self::Unreachable { .. } => "unreachable",
            Self::NoAnswer { .. } => "no_answer",
            Self::Unexpected { .. } => "unexpected_answer",
        }
    }

    /// What to do next.
    pub fn remediation(&self) -> &str {
        match self {
            Self::Problem(problem) => &problem.remediation,
            Self::Settings(_) => "Check KEELSON_URL and KEELSON_TOKEN.",
            Self::Unreachable { cause, .. } if cause.contains("certificate") => {
                "Check the server's certificate. SSL_CERT_FILE names a private authority to trust."
            }
            Self::Unreachable { .. } => {
                "Start a server with `keelson dev`, or set KEELSON_URL to one that is running."
            }
            Self::NoAnswer { .. } => {
                "The request may have taken effect. Check the server, and look before repeating it."
            }
            Self::Unexpected { .. } => {
                "Check that KEELSON_URL names a Keelson API of the same version as this client."
            }
        }
    }

    /// Whether the same request may succeed later.
    pub(crate) fn is_transient(&self) -> bool {
        let busy = |status| matches!(status, 429 | 502..=504);
        match self {
            Self::Problem(problem) => busy(problem.status),
            Self::Unexpected { status, .. } => busy(*status),
            Self::Unreachable { .. } | Self::NoAnswer { .. } => true,
            Self::Settings(_) => false,
        }
    }
}

/// The innermost cause; reqwest's own message is only "error sending request".
pub(crate) fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}
