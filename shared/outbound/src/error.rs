//! Why a call got no answer.

use std::{error::Error, iter};

use url::Url;

/// Why a call got no usable answer. The text names an origin at most, never a whole URL.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct SendError {
    cause: Cause,
    message: String,
    after_redirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    InvalidRequest,
    EgressRefused,
    DnsFailed,
    ConnectFailed,
    TlsUnavailable,
    ConnectionLost,
    ResponseTooLarge,
    RedirectRefused,
}

impl SendError {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), after_redirect: false }
    }

    /// Notes that an earlier hop may have acted on the request.
    pub(crate) fn after_redirect(self, after_redirect: bool) -> Self {
        Self { after_redirect, ..self }
    }

    pub(crate) fn from_client(error: reqwest::Error, url: &Url) -> Self {
        let error = error.without_url();
        if let Some(from_resolver) = causes(&error).find_map(|cause| cause.downcast_ref::<Self>()) {
            return from_resolver.clone();
        }
        let origin = url.origin().ascii_serialization();
        let root = root_cause(&error);
        if error.is_builder() {
            Self::new(Cause::InvalidRequest, format!("cannot build a request to {origin}: {root}"))
        } else if error.is_connect() {
            Self::new(Cause::ConnectFailed, format!("cannot connect to {origin}: {root}"))
        } else {
            Self::new(Cause::ConnectionLost, format!("no complete answer from {origin}: {root}"))
        }
    }

    /// A stable word for programs to match.
    pub fn code(&self) -> &'static str {
        match self.cause {
            Cause::InvalidRequest => "invalid_request",
            Cause::EgressRefused => "egress_refused",
            Cause::DnsFailed => "dns_failed",
            Cause::ConnectFailed => "connect_failed",
            Cause::TlsUnavailable => "tls_unavailable",
            Cause::ConnectionLost => "connection_lost",
            Cause::ResponseTooLarge => "response_too_large",
            Cause::RedirectRefused => "redirect_refused",
        }
    }

    /// Whether the same call may succeed later.
    pub fn is_retryable(&self) -> bool {
        matches!(self.cause, Cause::DnsFailed | Cause::ConnectFailed | Cause::ConnectionLost)
    }

    /// Whether a server may have acted on the request.
    pub fn may_have_arrived(&self) -> bool {
        self.after_redirect || matches!(self.cause, Cause::ConnectionLost | Cause::ResponseTooLarge)
    }
}

fn causes<'a>(
    error: &'a (dyn Error + 'static),
) -> impl Iterator<Item = &'a (dyn Error + 'static)> + use<'a> {
    iter::successors(Some(error), |&error| error.source())
}

pub(crate) fn root_cause(error: &(dyn Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}
