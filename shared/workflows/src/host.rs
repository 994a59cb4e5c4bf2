//! Lets a subject above this crate be what the Lambda functions in definitions stand for.

use async_trait::async_trait;
pub use keelson_asl::Failure;
use keelson_model::{id::AccountId, operation::Operation, submission::Submission};
use keelson_store::Result;
use serde_json::Value;
use sqlx::PgConnection;

/// A function as a task names it, whatever the region and the account in its ARN.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    /// Its name.
    pub name: &'a str,
    /// A version or an alias.
    pub qualifier: Option<&'a str>,
}

impl<'a> Named<'a> {
    /// Reads a function's ARN, a part of one, or a name. `None` for any other ARN.
    pub(crate) fn read(arn: &'a str) -> Option<Self> {
        let function = match arn.split_once(":function:") {
            Some((_, function)) => function,
            None if arn.starts_with("arn:") => return None,
            None => arn,
        };
        let mut parts = function.split(':');
        Some(Self { name: parts.next()?, qualifier: parts.next() })
    }
}

/// What a function returned.
pub struct Answer {
    /// Its result.
    pub payload: Value,
    /// The version that ran.
    pub version: String,
}

/// Runs functions, each call as one operation. An account's own mapping of a name comes first.
#[async_trait]
pub trait FunctionHost: Sync {
    /// The kind of those operations.
    fn kind(&self) -> &'static str;

    /// What to submit to call `function`, if `account` has it.
    async fn call(
        &self,
        conn: &mut PgConnection,
        account: AccountId,
        function: Named<'_>,
        payload: &Value,
    ) -> Result<Option<Submission>>;

    /// The name that a task fails with when a submission is refused with `code`.
    fn error_name(&self, code: &str) -> &'static str;

    /// Reads an operation that has ended.
    async fn answer(
        &self,
        conn: &mut PgConnection,
        operation: Operation,
    ) -> Result<Result<Answer, Failure>>;
}

/// The installation's host.
pub type Host = &'static dyn FunctionHost;
