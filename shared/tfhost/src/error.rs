//! The ways in which a call fails.

use keelson_model::{Fault, json};
use keelson_tfplugin::messages::{AttributePath, Diagnostic, Selector, Severity};

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program cannot be run, or is no provider.
    #[error("the plugin did not start: {0}")]
    Start(String),
    /// No answer came, so the call may have had any effect.
    #[error("the plugin gave no answer: {0}")]
    Lost(String),
    /// The schema or the provider found faults. They point into the configuration.
    #[error("{}", listed(.0))]
    Refused(Vec<Fault>),
    /// A value does not fit the provider's own schema.
    #[error("the plugin broke the protocol: {0}")]
    Protocol(String),
}

fn listed(faults: &[Fault]) -> String {
    let line = |fault: &Fault| match fault.pointer.as_str() {
        "" => fault.message.clone(),
        pointer => format!("{pointer}: {}", fault.message),
    };
    faults.iter().map(line).collect::<Vec<_>>().join("; ")
}

impl From<keelson_tfplugin::Error> for Error {
    fn from(error: keelson_tfplugin::Error) -> Self {
        Self::Protocol(error.to_string())
    }
}

/// Fails if any diagnostic is more than a warning.
pub(crate) fn heed(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    let errors = diagnostics.iter().filter(|one| one.severity() != Severity::Warning);
    let faults: Vec<_> = errors.map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(Error::Refused(faults)) }
}

fn fault(diagnostic: &Diagnostic) -> Fault {
    let keys = diagnostic.attribute.iter().flat_map(keys);
    let pointer = keys.fold(String::new(), |parent, key| json::pointer(&parent, &key));
    let said = match diagnostic.detail.trim() {
        "" => diagnostic.summary.clone(),
        detail => format!("{}: {detail}", diagnostic.summary),
    };
    Fault::new(pointer, said.trim().replace('\0', ""))
}

/// Each step of `path` as text.
pub(crate) fn keys(path: &AttributePath) -> impl Iterator<Item = String> {
    path.steps.iter().map_while(|step| match step.selector.as_ref()? {
        Selector::Attribute(key) | Selector::Key(key) => Some(key.clone()),
        Selector::Index(index) => Some(index.to_string()),
    })
}
