//! The kinds that callers may submit. A new one is a file and a line in [`KINDS`].

pub(crate) mod added;
pub(crate) mod approval;
mod echo;
mod group;
mod http;
mod sleep;
pub(crate) mod task;

use keelson_access::Access;
use keelson_engine::{Handlers, NewOperation, Work};
use keelson_model::Fault;
use keelson_outbound::Dialer;
use serde_json::Value;

pub(crate) const KINDS: &[Kind] =
    &[approval::KIND, echo::KIND, group::KIND, http::KIND, sleep::KIND, task::KIND];

/// One kind of operation.
pub(crate) struct Kind {
    pub name: &'static str,
    pub work: Work,
    /// Whether Keelson calls anything outside for it, so that it may need review.
    pub reach: Reach,
    /// Checks the input, and sets on the operation what follows from it. Pointers are into the input.
    pub prepare: fn(&Value, &mut NewOperation) -> Result<(), Vec<Fault>>,
    /// The field of the input under which `{"secret": …}` means a secret.
    pub secrets_in: Option<&'static str>,
    /// Adds its handler, if a worker runs it.
    pub register: fn(&mut Handlers, &Access, &Dialer),
}

/// How far a kind's effects go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Inside,
    /// Keelson calls nothing, but the account's own workers may.
    Workers,
    Outside,
}

impl Kind {
    /// A kind that takes any input and has no handler.
    const fn plain(name: &'static str, work: Work, reach: Reach) -> Self {
        Self { name, work, reach, prepare: |_, _| Ok(()), secrets_in: None, register: |_, _, _| {} }
    }
}

/// Adds the handlers of the built-in kinds.
pub fn register(handlers: &mut Handlers, access: &Access, dialer: &Dialer) {
    for kind in KINDS {
        (kind.register)(handlers, access, dialer);
    }
}

/// The names of the kinds whose effects go just so far.
pub(crate) fn reaching(reach: Reach) -> impl Iterator<Item = &'static str> {
    KINDS.iter().filter(move |kind| kind.reach == reach).map(|kind| kind.name)
}
