//! Starts one invocation.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{NewOperation, Origin};
use keelson_model::{
    Problem,
    function::{Invocation, NewInvocation},
    id::{FunctionId, OperationId},
    limits,
    scope::Right,
};
use keelson_operations::Backlog;
use keelson_store::{Result, Tx};
use serde_json::Value;

use super::{kind, read};
use crate::definitions::Row;

/// Invokes a function.
pub struct Invoke(pub FunctionId, pub NewInvocation, pub Arc<Backlog>);

#[async_trait]
impl Command for Invoke {
    type Output = Invocation;
    const SERVICE: &'static str = crate::NAME;
    const ACTION: &'static str = "function.invoke";
    const RIGHT: Option<Right> = Some(Right::FunctionsInvoke);
    /// The code can reach nothing outside.
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Invocation>> {
        let Self(id, NewInvocation { event, version }, backlog) = self;
        let tx = &mut write.tx;
        let function = Row::authorized(tx, write.request, (*id, Right::FunctionsInvoke)).await?;
        if let Some(message) = version.and_then(|version| function.lacks(version)) {
            return Err(Problem::fault("/version", message).into());
        }
        let account = function.account();
        super::admit(tx, account).await?;
        backlog.admit(tx, account).await?;
        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        let started = start(tx, origin, &function, event, *version).await?;
        let invocation = read::find(tx, *id, started).await?;
        Ok(Change::new(account, started, invocation).noting(function.name))
    }
}

/// Submits an invocation, and lists it under its function from the start.
pub(crate) async fn start(
    tx: &mut Tx,
    origin: Origin,
    function: &Row,
    event: &Value,
    version: Option<i32>,
) -> Result<OperationId> {
    let input = kind::input(function.id, event, version).to_string();
    if input.len() > limits::PAYLOAD_BYTES {
        let message = format!("comes to {} bytes; the limit is 1 MiB", input.len());
        return Err(Problem::fault("/event", message).into());
    }
    let operation = NewOperation {
        name: Some(function.name.clone()),
        input: Some(input),
        ..kind::operation(origin.account)
    };
    let id = keelson_engine::submit(tx, origin, operation).await?;
    enrol(tx, function.id, id).await?;
    Ok(id)
}

/// Gives an invocation its row, unless it has one. Refuses if the function has just been deleted.
pub(super) async fn enrol(tx: &mut Tx, function: FunctionId, id: OperationId) -> Result<()> {
    let exists: bool = sqlx::query_scalar(
        "WITH function AS (
             SELECT id FROM functions WHERE id = $2 FOR KEY SHARE
         ), enrolled AS (
             INSERT INTO function_invocations (id, function_id)
             SELECT $1, id FROM function
             ON CONFLICT (id) DO NOTHING
         )
         SELECT EXISTS (SELECT FROM function)",
    )
    .bind(id)
    .bind(function)
    .fetch_one(&mut **tx)
    .await?;
    if exists { Ok(()) } else { Err(Problem::not_found(function).into()) }
}
