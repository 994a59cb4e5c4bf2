//! A schedule's row, and how it becomes what callers see.

use keelson_access::{Change, Vault, Write};
use keelson_model::{
    Code, Problem, Timestamp,
    id::{AccountId, LaneId, OperationId, PacketId, ScheduleId, TokenId},
    record::{Blocker, NextAction, Record},
    schedule::{CatchUp, FiringOutcome, Overlap, Schedule, ScheduleStatus, ScheduleTarget, path},
    scope::Right,
};
use keelson_store::{Error, JsonText, Reach, Result};
use sqlx::PgConnection;

use crate::{
    VARIABLES,
    timing::{Timing, When},
};

/// Selects the [`Row`]s that a condition holds for.
macro_rules! select_schedules {
    ($rest:literal) => {
        concat!(
            "SELECT id, account_id, name, actor_id, author_id, cron, time_zone, interval_seconds,
                 overlap, catch_up, target, variable_names, sealed_variables, next_due_at, queued,
                 last_operation_id, last_packet_id, last_outcome, lane_id, revision, created_at,
                 updated_at,
                 (SELECT revoked_at IS NOT NULL OR removed_at IS NOT NULL
                      OR coalesce(expires_at <= now(), false)
                  FROM tokens
                  LEFT JOIN memberships ON memberships.id = membership_id
                  WHERE tokens.id = schedules.actor_id) AS actor_has_ended
             FROM schedules
             WHERE ",
            $rest
        )
    };
}
pub(crate) use select_schedules;

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: ScheduleId,
    pub name: String,
    pub actor_id: TokenId,
    actor_has_ended: bool,
    pub author_id: TokenId,
    #[sqlx(flatten)]
    pub when: When,
    pub overlap: Overlap,
    pub catch_up: CatchUp,
    target: JsonText<ScheduleTarget>,
    variable_names: Vec<String>,
    sealed_variables: Option<Vec<u8>>,
    pub next_due_at: Option<Timestamp>,
    pub queued: bool,
    pub last_operation_id: Option<OperationId>,
    pub last_packet_id: Option<PacketId>,
    last_outcome: Option<FiringOutcome>,
    lane_id: Option<LaneId>,
    #[sqlx(flatten)]
    pub record: Record,
}

impl Row {
    pub async fn find(conn: &mut PgConnection, reach: &Reach, id: ScheduleId) -> Result<Self> {
        let query = select_schedules!("id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))");
        let row = sqlx::query_as(query).bind(id).bind(reach.accounts()).fetch_optional(conn);
        Ok(row.await?.ok_or_else(|| Problem::not_found(id))?)
    }

    /// Locks the schedule that a command is about to use, and checks that it may.
    pub async fn take(write: &mut Write<'_>, id: ScheduleId) -> Result<Self> {
        let reach = write.request.reach();
        let query = sqlx::query_as(select_schedules!(
            "id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2)) FOR UPDATE"
        ));
        let row = query.bind(id).bind(reach.accounts()).fetch_optional(&mut *write.tx).await?;
        let row: Self = row.ok_or_else(|| Problem::not_found(id))?;
        write.caller.require_in(row.account(), Right::SchedulesWrite, &row.name)?;
        write.honour_if_match(row.record.revision)?;
        if let Some(lane) = row.lane_id {
            let message = format!("this schedule belongs to {lane} of a live blueprint");
            let remedy = "Replace, disable or remove that blueprint; `keelson inventory` lists it.";
            return Err(Problem::new(Code::InvalidState, message).remedy(remedy).into());
        }
        Ok(row)
    }

    pub fn account(&self) -> AccountId {
        self.record.account_id
    }

    pub fn is_paused(&self) -> bool {
        self.next_due_at.is_none()
    }

    pub fn timing(&self) -> Result<Timing> {
        self.when.read().map_err(|faults| {
            Error::Internal(format!("{} cannot be read: {}", self.id, Problem::invalid(faults)))
        })
    }

    /// Its target, with the variables.
    pub fn target(&self, vault: &Vault) -> Result<ScheduleTarget> {
        let mut target = self.target.0.clone();
        if let Some(sealed) = &self.sealed_variables {
            target.variables = vault.unseal(VARIABLES, self.account(), sealed)?;
        }
        Ok(target)
    }

    fn blockers(&self) -> Vec<Blocker> {
        let mut blockers = Vec::new();
        if self.is_paused() {
            blockers.push(Blocker::new("schedule_paused", "a caller paused it; resume it"));
        }
        if self.actor_has_ended {
            blockers.push(Blocker::new("token_revoked", self.lost_actor()));
        }
        if self.queued {
            let waiting = Blocker::new("earlier_run", "a due time waits for the run before it");
            blockers.push(Blocker { operation_id: self.last_operation_id, ..waiting });
        }
        blockers
    }

    /// What to say once its actor is no longer valid.
    pub fn lost_actor(&self) -> String {
        format!(
            "the token {}, which it runs as, was revoked or has expired; update the schedule with \
             the token that is to take it over",
            self.actor_id
        )
    }

    pub fn into_schedule(self) -> Schedule {
        let path = path(self.id);
        let (status, switch) = match (self.is_paused(), self.actor_has_ended) {
            (true, _) => (ScheduleStatus::Paused, "resume"),
            (false, true) => (ScheduleStatus::Blocked, "pause"),
            (false, false) => (ScheduleStatus::Active, "pause"),
        };
        let actions = vec![
            NextAction::post(switch, format!("{path}/{switch}")),
            NextAction::post("run", format!("{path}/run")),
            NextAction::new("update", "PUT", path.clone()),
            NextAction::new("delete", "DELETE", path.clone()),
        ];
        Schedule {
            blockers: self.blockers(),
            next_allowed_actions: if self.lane_id.is_none() { actions } else { Vec::new() },
            id: self.id,
            name: self.name,
            status,
            cron: self.when.cron,
            time_zone: self.when.time_zone,
            interval_seconds: self.when.interval_seconds,
            overlap: self.overlap,
            catch_up: self.catch_up,
            target: self.target.0,
            variable_names: self.variable_names,
            next_due_at: self.next_due_at,
            last_outcome: self.last_outcome,
            actor_id: self.actor_id,
            record: self.record.at(path),
        }
    }
}

/// Makes `next` the first due time that has not been dealt with; none pauses the schedule. One
/// that is still behind goes to the back of the line, so that it holds up no other.
pub(crate) async fn move_to(
    conn: &mut PgConnection,
    id: ScheduleId,
    next: Option<Timestamp>,
) -> Result<()> {
    let moved = sqlx::query(
        "UPDATE schedules
         SET next_due_at = $2, queued = false,
             look_at = CASE WHEN $2 < now() THEN now() ELSE $2 END
         WHERE id = $1",
    );
    moved.bind(id).bind(next).execute(conn).await?;
    Ok(())
}

/// The reply to a command that has changed the schedule.
pub(crate) async fn changed(write: &mut Write<'_>, id: ScheduleId) -> Result<Change<Schedule>> {
    let row = Row::find(&mut write.tx, &write.request.reach(), id).await?;
    let (account, name) = (row.account(), row.name.clone());
    Ok(Change::new(account, id, row.into_schedule()).noting(name))
}
