//! Lets a subject above this crate add a kind that callers may submit.

use async_trait::async_trait;
use keelson_access::Caller;
use keelson_engine::NewOperation;
use keelson_model::{Fault, id::AccountId, submission::Submission};
use keelson_store::Result;
use serde_json::Value;
use sqlx::PgConnection;

/// A step with no effect outside, so it is never held for review. Its subject registers its
/// handler, and has scopes of its own for it.
#[async_trait]
pub trait AddedKind: Sync {
    /// The kind.
    fn name(&self) -> &'static str;

    /// Checks the input, and sets on the operation what follows from it. Pointers are into the input.
    fn prepare(
        &self,
        given: &Submission,
        account: AccountId,
        operation: &mut NewOperation,
    ) -> Result<(), Vec<Fault>>;

    /// Refuses unless `caller` may start all of one submission's operations of this kind. Each has
    /// passed [`prepare`](Self::prepare). It writes nothing.
    async fn admit(
        &self,
        conn: &mut PgConnection,
        caller: &Caller,
        account: AccountId,
        inputs: &[Placed<'_>],
    ) -> Result<()>;
}

/// An operation's input, and where the submission has it.
pub struct Placed<'a> {
    /// Its JSON pointer.
    pub pointer: String,
    /// The input.
    pub input: &'a Value,
}

/// The kinds that callers may submit beside the built-in ones.
#[derive(Clone, Copy, Default)]
pub struct AddedKinds(pub &'static [&'static dyn AddedKind]);

impl AddedKinds {
    pub(crate) fn named(self, name: &str) -> Option<&'static dyn AddedKind> {
        self.0.iter().copied().find(|kind| kind.name() == name)
    }
}
