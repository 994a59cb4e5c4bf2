//! A blueprint's own row, and its lock.

use keelson_access::{Request, token_name};
use keelson_engine::{
    RESERVED_LOCK_PREFIX,
    read::{Holder, lock_holder},
};
use keelson_model::{
    Code, Problem,
    blueprint::{self, Blueprint, State},
    id::{AccountId, BlueprintId, PlanId, RevisionId},
    record::Record,
    scope::Right,
};
use keelson_store::{Reach, Result};
use sqlx::PgConnection;

/// Selects [`Row`]s, with `$rest` after `WHERE`.
macro_rules! select_blueprints {
    ($($rest:literal),+) => {
        concat!(
            "SELECT id, account_id, namespace, name, owner, definition_revision_id, state_revision,
                 state_changed_by, live_revision_id, revision, created_at, updated_at
             FROM blueprints
             WHERE ",
            $($rest),+
        )
    };
}
pub(crate) use select_blueprints;

/// How firmly a finder holds the row until its transaction ends.
#[derive(Clone, Copy)]
pub(crate) enum Hold {
    /// Not at all.
    None,
    /// It cannot be deleted.
    Existence,
    /// Nobody else can change it.
    Exclusive,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: BlueprintId,
    pub namespace: String,
    pub name: String,
    pub owner: Option<String>,
    pub definition_revision_id: RevisionId,
    pub state_revision: i64,
    pub state_changed_by: Option<PlanId>,
    /// The definition that runs, while it is live.
    pub live_revision_id: Option<RevisionId>,
    #[sqlx(flatten)]
    pub record: Record,
}

impl Row {
    pub async fn find(
        conn: &mut PgConnection,
        reach: &Reach,
        id: BlueprintId,
        hold: Hold,
    ) -> Result<Self> {
        macro_rules! by_id {
            ($lock:literal) => {
                select_blueprints!(
                    "id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2)) ",
                    $lock
                )
            };
        }
        let query = match hold {
            Hold::None => by_id!(""),
            Hold::Existence => by_id!("FOR KEY SHARE"),
            Hold::Exclusive => by_id!("FOR NO KEY UPDATE"),
        };
        let row =
            sqlx::query_as(query).bind(id).bind(reach.accounts()).fetch_optional(conn).await?;
        Ok(row.ok_or_else(|| Problem::not_found(id))?)
    }

    /// Finds a blueprint on which the caller has `right`.
    pub async fn authorized(
        conn: &mut PgConnection,
        request: &Request,
        (id, right): (BlueprintId, Right),
        hold: Hold,
    ) -> Result<Self> {
        let row = Self::find(conn, &request.reach(), id, hold).await?;
        request.caller.require_in(row.account(), right, &row.label())?;
        Ok(row)
    }

    pub fn account(&self) -> AccountId {
        self.record.account_id
    }

    /// `namespace/name`, which scopes match and messages show.
    pub fn label(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }

    pub fn lock_name(&self) -> String {
        format!("{RESERVED_LOCK_PREFIX}{}", self.id)
    }

    /// The apply that holds this blueprint's lock.
    pub async fn holder(&self, conn: &mut PgConnection) -> Result<Option<Holder>> {
        lock_holder(conn, self.account(), &self.lock_name()).await
    }

    /// Refuses if an apply holds the lock, and says which, whose and since when.
    pub async fn require_unlocked(&self, conn: &mut PgConnection) -> Result<()> {
        let Some(Holder { id, actor_id, since }) = self.holder(conn).await? else { return Ok(()) };
        let actor = token_name(conn, actor_id).await?;
        let message = format!(
            "{} is locked by the apply {id}, started by {actor} at {since:.0}",
            self.label()
        );
        let remedy = format!(
            "Wait for it to end, then plan again. `keelson ops why {id}` says what it is doing."
        );
        let problem = (Problem::new(Code::BlueprintLocked, message).remedy(remedy))
            .detail("operation_id", id)
            .detail("actor_id", actor_id)
            .detail("actor", actor)
            .detail("started_at", since);
        Err(problem.into())
    }

    /// Refuses if it is live; `deed` completes "so it cannot".
    pub fn require_not_live(&self, deed: &str) -> Result<()> {
        if self.live_revision_id.is_none() {
            return Ok(());
        }
        let message = format!("{} is live, so it cannot {deed}", self.label());
        let remedy = "Change it with `keelson live apply --replace`, or `keelson live remove`.";
        Err(Problem::new(Code::InvalidState, message).remedy(remedy).into())
    }

    pub fn into_blueprint(self, state: Option<State>) -> Blueprint {
        Blueprint {
            id: self.id,
            name: self.name,
            namespace: self.namespace,
            owner: self.owner,
            definition_revision_id: self.definition_revision_id,
            state,
            record: self.record.at(blueprint::path(self.id)),
        }
    }
}
