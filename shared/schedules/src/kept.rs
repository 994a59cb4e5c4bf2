//! Schedules that the lanes of live blueprints keep. Each goes when its lane's row does.

use keelson_access::Write;
use keelson_model::{
    Timestamp,
    id::LaneId,
    operation::OperationError,
    schedule::{FiringOutcome, NewSchedule},
};
use keelson_store::{JsonText, Result, Tx, new_id};
use sqlx::PgConnection;

use crate::{
    Targets, define,
    row::{self, Row, select_schedules},
    timing::When,
};

/// Refuses a schedule that has a fault, or whose target the caller could not start now.
pub async fn check(write: &mut Write<'_>, targets: &Targets, new: &NewSchedule) -> Result<()> {
    define::read(&When::of(new), &new.target, Vec::new())?;
    targets.rehearse(write, new_id(), &new.target).await
}

/// Makes `new`, which has passed [`check`], the schedule of `lane`. It runs as the caller.
pub async fn put(write: &mut Write<'_>, lane: LaneId, new: NewSchedule, runs: bool) -> Result<()> {
    let kept = sqlx::query("SELECT FROM schedules WHERE lane_id = $1").bind(lane);
    if kept.fetch_optional(&mut *write.tx).await?.is_none() {
        define::check_room(&mut write.tx, write.request.account()?).await?;
    }
    let timing = define::read(&When::of(&new), &new.target, Vec::new())?;
    let next = timing.next(write.tx.now().await?).filter(|_| runs);
    let named = NewSchedule { name: lane.to_string(), ..new };
    define::store(write, (new_id(), Some(lane)), &named, next).await
}

/// Pauses the schedules of `lanes`, or has them fire at their due times from now on.
pub async fn switch(tx: &mut Tx, lanes: &[LaneId], runs: bool) -> Result<()> {
    let kept = sqlx::query_as(select_schedules!("lane_id = ANY($1) FOR UPDATE")).bind(lanes);
    let (kept, now): (Vec<Row>, _) = (kept.fetch_all(&mut **tx).await?, tx.now().await?);
    for schedule in kept {
        row::move_to(tx, schedule.id, schedule.timing()?.next(now).filter(|_| runs)).await?;
    }
    Ok(())
}

/// When the schedule of `lane` is next due, and why its last due time was refused, if it was.
pub async fn standing(
    conn: &mut PgConnection,
    lane: LaneId,
) -> Result<(Option<Timestamp>, Option<String>)> {
    let found = sqlx::query_as(
        "SELECT next_due_at,
             (SELECT reason
              FROM schedule_firings
              WHERE schedule_id = schedules.id AND last_outcome = $2
              ORDER BY id DESC
              LIMIT 1)
         FROM schedules
         WHERE lane_id = $1",
    );
    let found = found.bind(lane).bind(FiringOutcome::Refused).fetch_optional(conn).await?;
    let (due, refusal): (_, Option<JsonText<OperationError>>) = found.unwrap_or_default();
    Ok((due, refusal.map(|reason| reason.0.message)))
}
