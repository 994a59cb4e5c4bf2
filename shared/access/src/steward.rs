//! Lets a subject have its say when a caller steers one of its operations.

use async_trait::async_trait;
use keelson_model::{operation::Operation, submission::Recovery};
use keelson_store::Result;

use crate::Write;

/// The subject behind some kinds of operation. Each method runs in the caller's transaction, with
/// the operation's graph locked, and may refuse or write the subject's own rows.
#[async_trait]
pub trait Steward: Send + Sync {
    /// Whether operations of `kind` are this subject's.
    fn owns(&self, kind: &str) -> bool;

    /// An operation is about to be cancelled.
    async fn before_cancel(&self, _write: &mut Write<'_>, _operation: &Operation) -> Result<()> {
        Ok(())
    }

    /// An ended operation is about to be retried.
    async fn before_retry(&self, write: &mut Write<'_>, operation: &Operation) -> Result<()>;

    /// An operation that needs attention is about to be recovered. `in_doubt` says whether it may
    /// have left something outside.
    async fn before_recovery(
        &self,
        _write: &mut Write<'_>,
        _operation: &Operation,
        _recovery: &Recovery,
        _in_doubt: bool,
    ) -> Result<()> {
        Ok(())
    }
}
