//! A function's row, and how it becomes what callers see.

use keelson_access::{Request, Write};
use keelson_model::{
    Problem,
    function::{self, Function, FunctionStatus},
    id::{AccountId, FunctionId, TokenId},
    record::{Blocker, NextAction, Record},
    scope::Right,
    workflow,
};
use keelson_store::{Error, Reach, Result};
use keelson_tenancy::License;
use sqlx::PgConnection;

use super::versions;

/// Selects the [`Row`]s of the accounts in `$1`.
macro_rules! select_functions {
    ($rest:literal) => {
        concat!(
            "SELECT function.*, timeout_seconds, memory_mb, actor_id,
                 coalesce(event_types, '{}') AS event_types,
                 EXISTS (SELECT
                         FROM tokens
                         WHERE id = actor_id AND (revoked_at IS NOT NULL OR expires_at <= now()))
                     AS actor_has_ended
             FROM functions AS function
             JOIN function_versions AS live
                 ON (live.function_id, live.version) = (function.id, function.version)
             LEFT JOIN function_triggers AS trigger ON trigger.id = function.id
             WHERE ($1::uuid[] IS NULL OR function.account_id = ANY($1)) AND ",
            $rest
        )
    };
}
pub(super) use select_functions;

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: FunctionId,
    pub name: String,
    pub version: i32,
    pub latest_version: i32,
    description: String,
    timeout_seconds: i32,
    memory_mb: i32,
    event_types: Vec<String>,
    actor_id: Option<TokenId>,
    actor_has_ended: bool,
    #[sqlx(flatten)]
    pub record: Record,
}

pub(crate) fn arn(account: AccountId, name: &str) -> String {
    workflow::arn(account, &format!("function:{name}")).replacen(":states:", ":lambda:", 1)
}

/// Why none of the account's functions can be invoked.
pub(super) async fn lapse(conn: &mut PgConnection, account: AccountId) -> Result<Option<Blocker>> {
    match License::to(conn, account, crate::NAME).await {
        Err(Error::Refused(problem)) => Ok(Some(Blocker::new(&problem.code, problem.message))),
        license => license.map(|_| None),
    }
}

impl Row {
    pub fn account(&self) -> AccountId {
        self.record.account_id
    }

    pub async fn find(conn: &mut PgConnection, reach: &Reach, id: FunctionId) -> Result<Self> {
        let query = sqlx::query_as(select_functions!("function.id = $2"));
        let row = query.bind(reach.accounts()).bind(id).fetch_optional(conn).await?;
        Ok(row.ok_or_else(|| Problem::not_found(id))?)
    }

    /// The account's function with this ID or name.
    pub async fn called(
        conn: &mut PgConnection,
        account: AccountId,
        reference: &str,
    ) -> Result<Option<Self>> {
        let query = sqlx::query_as(select_functions!(
            "(function.id = $2 OR (function.account_id, name) = ($3, $4))"
        ));
        let id = reference.parse::<FunctionId>().ok();
        let query = query.bind([account]).bind(id).bind(account).bind(reference);
        Ok(query.fetch_optional(conn).await?)
    }

    /// Finds one on which the caller has `right`.
    pub async fn authorized(
        conn: &mut PgConnection,
        request: &Request,
        (id, right): (FunctionId, Right),
    ) -> Result<Self> {
        let row = Self::find(conn, &request.reach(), id).await?;
        request.caller.require_in(row.account(), right, &row.name)?;
        Ok(row)
    }

    /// Locks the function that a command is about to change, and checks that it may.
    pub(super) async fn take(write: &mut Write<'_>, id: FunctionId) -> Result<Self> {
        // Apart from the read, whose join would lose a row whose version moved during the wait.
        let lock = sqlx::query(
            "SELECT FROM functions
             WHERE id = $2 AND ($1::uuid[] IS NULL OR account_id = ANY($1))
             FOR NO KEY UPDATE",
        );
        lock.bind(write.request.reach().accounts()).bind(id).execute(&mut *write.tx).await?;
        let row =
            Self::authorized(&mut write.tx, write.request, (id, Right::FunctionsWrite)).await?;
        write.honour_if_match(row.record.revision)?;
        Ok(row)
    }

    /// With its source.
    pub(super) async fn whole(self, conn: &mut PgConnection) -> Result<Function> {
        let source = versions::find(conn, &self, self.version).await?.source;
        let lapse = lapse(conn, self.account()).await?;
        Ok(Function { source, ..self.outline(lapse) })
    }

    pub(super) fn outline(self, lapse: Option<Blocker>) -> Function {
        let path = function::path(self.id);
        let mut actions = Vec::new();
        if lapse.is_none() {
            actions.push(NextAction::post("invoke", format!("{path}/invocations")));
            actions.push(NextAction::new("update", "PUT", path.clone()));
            let rollback = NextAction::post("rollback", format!("{path}/rollback"));
            actions.extend((self.latest_version > 1).then_some(rollback));
        }
        actions.push(NextAction::new("delete", "DELETE", path.clone()));
        let orphaned = self.actor_id.filter(|_| self.actor_has_ended).map(|actor| {
            let message = format!(
                "its events wait, since the token {actor} has ended; send `event_types` again"
            );
            Blocker::new("token_revoked", message)
        });
        let blockers = Vec::from_iter(lapse.into_iter().chain(orphaned));
        Function {
            id: self.id,
            arn: arn(self.account(), &self.name),
            name: self.name,
            description: self.description,
            status: if blockers.is_empty() {
                FunctionStatus::Active
            } else {
                FunctionStatus::Blocked
            },
            version: self.version,
            latest_version: self.latest_version,
            source: None,
            timeout_seconds: self.timeout_seconds,
            memory_mb: self.memory_mb,
            event_types: self.event_types,
            actor_id: self.actor_id,
            blockers,
            next_allowed_actions: actions,
            record: self.record.at(path),
        }
    }
}
