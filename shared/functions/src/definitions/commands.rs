//! Deploys, rolls back and deletes functions.
//!
//! None is open to a prepare-only token. Tasks and schedules find a function by its name, so even a
//! new one changes what other tokens' work acts on.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Problem,
    function::{Function, FunctionRollback, FunctionUpdate, NewFunction},
    id::{AccountId, FunctionId},
    name,
    scope::Right,
};
use keelson_store::{Error, Result, new_id};
use keelson_tenancy::License;

use super::{
    Row, Vetted,
    versions::{self, Content},
};
use crate::{NAME, QUOTA, invocations::kind, triggers};

const DEFAULT_TIMEOUT_SECONDS: i32 = 5;
const DEFAULT_MEMORY_MB: i32 = 64;

async fn changed(
    write: &mut Write<'_>,
    account: AccountId,
    id: FunctionId,
) -> Result<Change<Function>> {
    let function =
        Row::find(&mut write.tx, &account.into(), id).await?.whole(&mut write.tx).await?;
    let detail = format!("{} at version {}", function.name, function.version);
    Ok(Change::new(account, id, function).noting(detail))
}

async fn point(
    write: &mut Write<'_>,
    id: FunctionId,
    version: i32,
    description: Option<&String>,
) -> Result<()> {
    sqlx::query(
        "UPDATE functions
         SET version = $2, latest_version = greatest(latest_version, $2),
             description = coalesce($3, description), revision = revision + 1, updated_at = now()
         WHERE id = $1",
    )
    .bind(id)
    .bind(version)
    .bind(description)
    .execute(&mut *write.tx)
    .await?;
    Ok(())
}

/// Deploys a new function as its version 1.
pub struct CreateFunction(pub Vetted<NewFunction>);

#[async_trait]
impl Command for CreateFunction {
    type Output = Function;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "function.create";
    const RIGHT: Option<Right> = Some(Right::FunctionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Function>> {
        let (new, account, id) = (self.0.request(), write.request.account()?, new_id());
        name::check_beside::<FunctionId>(&new.name).map_err(|why| Problem::fault("/name", why))?;
        write.caller.require_in(account, Right::FunctionsWrite, &new.name)?;
        self.0.verdict()?;
        License::to(&mut write.tx, account, NAME).await?;
        QUOTA.reserve(&mut write.tx, account).await?;
        let taken = || {
            Problem::new(Code::AlreadyExists, format!("the function {} exists", new.name))
                .remedy("Choose another name, or PUT a new version of that function.")
        };
        sqlx::query(
            "INSERT INTO functions (id, account_id, name, description, version, latest_version)
             VALUES ($1, $2, $3, $4, 1, 1)",
        )
        .bind(id)
        .bind(account)
        .bind(&new.name)
        .bind(&new.description)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("functions_name_unique", taken))?;
        let content = Content {
            source: &new.source,
            timeout_seconds: new.timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS),
            memory_mb: new.memory_mb.unwrap_or(DEFAULT_MEMORY_MB),
        };
        versions::insert(write, (id, 1), content).await?;
        triggers::set(write, (account, id, &new.name), &new.event_types).await?;
        kind::limit_concurrency(&mut write.tx, account).await?;
        changed(write, account, id).await
    }
}

/// Changes a function, and deploys a version if its source or a limit is new.
pub struct UpdateFunction(pub FunctionId, pub Vetted<FunctionUpdate>);

#[async_trait]
impl Command for UpdateFunction {
    type Output = Function;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "function.update";
    const RIGHT: Option<Right> = Some(Right::FunctionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Function>> {
        let (id, update) = (self.0, self.1.request());
        let old = Row::take(write, id).await?;
        self.1.verdict()?;
        License::to(&mut write.tx, old.account(), NAME).await?;
        let live = versions::find(&mut write.tx, &old, old.version).await?;
        let live = Content::from(&live);
        let wanted = Content {
            source: update.source.as_deref().unwrap_or(live.source),
            timeout_seconds: update.timeout_seconds.unwrap_or(live.timeout_seconds),
            memory_mb: update.memory_mb.unwrap_or(live.memory_mb),
        };
        let mut version = old.version;
        if wanted != live {
            version = old.latest_version + 1;
            versions::insert(write, (id, version), wanted).await?;
        }
        point(write, id, version, update.description.as_ref()).await?;
        if let Some(event_types) = &update.event_types {
            triggers::set(write, (old.account(), id, &old.name), event_types).await?;
        }
        changed(write, old.account(), id).await
    }
}

/// Makes another of a function's versions the live one.
pub struct RollBack(pub FunctionId, pub FunctionRollback);

#[async_trait]
impl Command for RollBack {
    type Output = Function;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "function.rollback";
    const RIGHT: Option<Right> = Some(Right::FunctionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Function>> {
        let old = Row::take(write, self.0).await?;
        License::to(&mut write.tx, old.account(), NAME).await?;
        let version = self.1.version.unwrap_or(old.version - 1);
        if let Some(mut message) = old.lacks(version) {
            if self.1.version.is_none() {
                message = format!("version {} is live, and none is before it", old.version);
            }
            return Err(Problem::fault("/version", message).into());
        }
        if version == old.version {
            return Ok(Change::nothing(old.whole(&mut write.tx).await?));
        }
        point(write, old.id, version, None).await?;
        changed(write, old.account(), old.id).await
    }
}

/// Deletes a function with its versions. Invocations that have not begun fail.
pub struct DeleteFunction(pub FunctionId);

#[async_trait]
impl Command for DeleteFunction {
    type Output = Function;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "function.delete";
    const RIGHT: Option<Right> = Some(Right::FunctionsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Function>> {
        let old = Row::take(write, self.0).await?;
        triggers::clear(&mut write.tx, old.id).await?;
        let delete = sqlx::query("DELETE FROM functions WHERE id = $1");
        delete.bind(old.id).execute(&mut *write.tx).await?;
        let (account, name) = (old.account(), old.name.clone());
        Ok(Change::new(account, self.0, old.outline(None)).noting(name))
    }
}
