//! The kind `function`, as graphs, schedules and workflows submit it.

use std::collections::HashSet;

use async_trait::async_trait;
use keelson_access::Caller;
use keelson_engine::{NewOperation, Work, limits::set_gate};
use keelson_model::{
    Fault, Problem,
    function::no_event,
    id::{AccountId, FunctionId},
    name,
    scope::Right,
    submission::{RetryPolicy, Submission},
    typed,
};
use keelson_operations::{AddedKind, Placed};
use keelson_store::{Result, Tx};
use serde::Deserialize;
use serde_json::{Value, json};
use sqlx::PgConnection;
use utoipa::ToSchema;

use crate::definitions::Row;

pub(crate) const KIND: &str = "function";
/// One account's invocations on workers at once. Each holds a worker's slot while it waits for a
/// process, and a backlog of them must leave room for other work.
const CONCURRENCY: i32 = 32;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FunctionInput {
    /// Its name or its ID.
    pub function: String,
    #[serde(default = "no_event")]
    pub event: Value,
    #[schema(minimum = 1)]
    pub version: Option<i32>,
}

/// The input of an operation that invokes `function`.
pub(crate) fn input(function: FunctionId, event: &Value, version: Option<i32>) -> Value {
    let mut input = json!({"function": function, "event": event});
    if let Some(version) = version {
        input["version"] = json!(version);
    }
    input
}

/// An invocation with no input yet. Code that calls nothing tends to fail the same way again, so it
/// gets one attempt unless its submitter asks for more.
pub(super) fn operation(account: AccountId) -> NewOperation {
    NewOperation {
        gate: Some(account.into()),
        retry: RetryPolicy { max_attempts: 1, ..RetryPolicy::default() },
        ..NewOperation::new(KIND, Work::Step)
    }
}

pub(crate) async fn limit_concurrency(tx: &mut Tx, account: AccountId) -> Result<()> {
    set_gate(tx, account.into(), Some(CONCURRENCY)).await
}

pub(super) fn unknown(function: &str) -> String {
    format!("this account has no function `{}`", name::excerpt(function))
}

/// Lets callers submit invocations as they do any operation.
pub struct FunctionKind;

#[async_trait]
impl AddedKind for FunctionKind {
    fn name(&self) -> &'static str {
        KIND
    }

    fn prepare(
        &self,
        given: &Submission,
        account: AccountId,
        operation: &mut NewOperation,
    ) -> Result<(), Vec<Fault>> {
        typed::read::<FunctionInput>(given.input.clone())?;
        let usual = self::operation(account);
        (operation.gate, operation.retry) = (usual.gate, given.retry.unwrap_or(usual.retry));
        Ok(())
    }

    async fn admit(
        &self,
        conn: &mut PgConnection,
        caller: &Caller,
        account: AccountId,
        inputs: &[Placed<'_>],
    ) -> Result<()> {
        caller.patterns(Right::FunctionsInvoke).map_err(|refusal| refusal.within(account))?;
        let mut seen = HashSet::new();
        for Placed { pointer, input } in inputs {
            let reference = input["function"].as_str().unwrap_or_default();
            let version = input["version"].as_i64().and_then(|version| version.try_into().ok());
            if !seen.insert((reference, version)) {
                continue;
            }
            let missing = || Problem::fault(format!("{pointer}/function"), unknown(reference));
            let function = Row::called(conn, account, reference).await?.ok_or_else(missing)?;
            caller.require_in(account, Right::FunctionsInvoke, &function.name)?;
            if let Some(message) = version.and_then(|version| function.lacks(version)) {
                return Err(Problem::fault(format!("{pointer}/version"), message).into());
            }
        }
        super::admit(conn, account).await
    }
}
