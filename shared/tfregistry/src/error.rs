//! Why a plugin could not be had.

use std::{fmt::Display, io, path::Path};

use keelson_outbound::SendError;

/// Why a plugin could not be had. The text names the cause and the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct FindError {
    cause: Cause,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    NotFound,
    Mismatch,
    BadPackage,
    BadRegistry,
    EgressRefused,
    Unavailable,
    Disk,
}

impl FindError {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::new(Cause::Disk, format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::new(Cause::Disk, format!("cannot write {}: {cause}", path.display()))
    }

    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// A stable word for programs to match.
    pub fn code(&self) -> &'static str {
        match self.cause {
            Cause::NotFound => "plugin_not_found",
            Cause::Mismatch => "checksum_mismatch",
            Cause::BadPackage => "plugin_package_invalid",
            Cause::BadRegistry => "registry_invalid",
            Cause::EgressRefused => "egress_refused",
            Cause::Unavailable => "registry_unavailable",
            Cause::Disk => "plugin_folder_unusable",
        }
    }

    /// Whether the same call may succeed later, with nothing changed.
    pub fn is_retryable(&self) -> bool {
        self.cause == Cause::Unavailable
    }
}

impl From<SendError> for FindError {
    fn from(error: SendError) -> Self {
        let cause = match error.code() {
            "egress_refused" => Cause::EgressRefused,
            _ if error.is_retryable() => Cause::Unavailable,
            _ => Cause::BadRegistry,
        };
        Self::new(cause, error.to_string())
    }
}
