//! Creates and updates schedules. Either makes the caller the one that the target runs as.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Fault, Problem, Timestamp,
    id::{AccountId, LaneId, ScheduleId},
    name,
    schedule::{CatchUp, NewSchedule, Overlap, Schedule, ScheduleTarget, ScheduleUpdate},
    scope::Right,
};
use keelson_store::{Error, Result, Turn, Tx, new_id, to_json};

use crate::{
    Targets, VARIABLES,
    row::{self, Row, changed},
    target,
    timing::{Timing, When},
};

/// Schedulers serve due schedules in turn, so this bounds how long one account can delay another.
const MOST_SCHEDULES: i64 = 1000;

/// The timing of a schedule whose form has no fault, beside those in `faults`.
pub(crate) fn read(when: &When, target: &ScheduleTarget, mut faults: Vec<Fault>) -> Result<Timing> {
    let timing = when.read().map_err(|more| faults.extend(more));
    faults.extend(target::faults(target));
    timing.ok().filter(|_| faults.is_empty()).ok_or_else(|| Problem::invalid(faults).into())
}

/// Checks that the caller may have such a schedule, and could start its target itself.
async fn check(
    write: &mut Write<'_>,
    targets: &Targets,
    (id, name): (ScheduleId, &str),
    when: &When,
    target: &ScheduleTarget,
) -> Result<Timing> {
    // A lane's schedule goes by the lane's ID.
    let named = name::check_beside::<ScheduleId>(name).and(name::check_beside::<LaneId>(name));
    let timing =
        read(when, target, Vec::from_iter(named.err().map(|why| Fault::new("/name", why))))?;
    write.caller.require_in(write.request.account()?, Right::SchedulesWrite, name)?;
    targets.rehearse(write, id, target).await?;
    Ok(timing)
}

pub(crate) async fn check_room(tx: &mut Tx, account: AccountId) -> Result<()> {
    tx.take_turn(Turn::Quota, &[account.into()]).await?;
    let count = sqlx::query_scalar("SELECT count(*) FROM schedules WHERE account_id = $1");
    let count: i64 = count.bind(account).fetch_one(&mut **tx).await?;
    if count < MOST_SCHEDULES {
        return Ok(());
    }
    let message = format!("this account has {count} schedules, which is the limit");
    Err(Problem::fault("", message).remedy("Delete one, or have one start a group.").into())
}

fn or_name_taken(error: sqlx::Error, name: &str) -> Error {
    Error::from(error).when_violating("schedules_by_name", || {
        Problem::new(Code::AlreadyExists, format!("there is already a schedule called `{name}`"))
    })
}

/// A target as its columns hold it.
struct Stored {
    shown: String,
    variable_names: Vec<String>,
    sealed_variables: Option<Vec<u8>>,
}

impl Stored {
    fn new(write: &Write<'_>, account: AccountId, mut target: ScheduleTarget) -> Result<Self> {
        let variables = std::mem::take(&mut target.variables);
        let seal = || write.vault.seal(VARIABLES, account, &variables);
        Ok(Self {
            shown: to_json(&target)?,
            variable_names: variables.keys().cloned().collect(),
            sealed_variables: (!variables.is_empty()).then(seal).transpose()?,
        })
    }
}

/// Creates a schedule.
pub struct CreateSchedule<'a>(pub NewSchedule, pub &'a Targets);

#[async_trait]
impl Command for CreateSchedule<'_> {
    type Output = Schedule;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "schedule.create";
    const RIGHT: Option<Right> = Some(Right::SchedulesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Schedule>> {
        let (new, id) = (&self.0, new_id());
        let timing = check(write, self.1, (id, &new.name), &When::of(new), &new.target).await?;
        check_room(&mut write.tx, write.request.account()?).await?;
        let next = timing.next(write.tx.now().await?);
        store(write, (id, None), new, next).await?;
        changed(write, id).await
    }
}

/// Stores a schedule that runs as the caller, in place of the one that `lane` keeps. That one
/// stays due at the same time unless its timing changes.
pub(crate) async fn store(
    write: &mut Write<'_>,
    (id, lane): (ScheduleId, Option<LaneId>),
    new: &NewSchedule,
    next: Option<Timestamp>,
) -> Result<()> {
    let (account, when) = (write.request.account()?, When::of(new));
    let catch_up = new.catch_up.unwrap_or(CatchUp::Latest);
    // Under `skip`, the first time that `all` catches up would shut out the rest.
    let usual = if catch_up == CatchUp::All { Overlap::Queue } else { Overlap::Skip };
    let target = Stored::new(write, account, new.target.clone())?;
    sqlx::query(
        "INSERT INTO schedules AS old (
             id, account_id, name, actor_id, author_id, cron, time_zone, interval_seconds,
             overlap, catch_up, target, variable_names, sealed_variables, next_due_at, look_at,
             lane_id
         )
         VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8, $9, $10::json, $11, $12, $13, $13, $14)
         ON CONFLICT (lane_id) DO UPDATE
         SET actor_id = $4, author_id = $4, cron = $5, time_zone = $6, interval_seconds = $7,
             overlap = $8, catch_up = $9, target = $10::json, variable_names = $11,
             sealed_variables = $12, revision = old.revision + 1, updated_at = now(),
             (next_due_at, look_at) = (
                 SELECT due, due
                 FROM (SELECT CASE
                     WHEN (old.cron, old.time_zone, old.interval_seconds)
                         IS NOT DISTINCT FROM ($5, $6, $7)
                     THEN old.next_due_at
                     ELSE $13
                 END) AS next (due)
             )",
    )
    .bind(id)
    .bind(account)
    .bind(&new.name)
    .bind(write.caller.id)
    .bind(when.cron)
    .bind(when.time_zone)
    .bind(when.interval_seconds)
    .bind(new.overlap.unwrap_or(usual))
    .bind(catch_up)
    .bind(target.shown)
    .bind(target.variable_names)
    .bind(target.sealed_variables)
    .bind(next)
    .bind(lane)
    .execute(&mut *write.tx)
    .await
    .map_err(|error| or_name_taken(error, &new.name))?;
    Ok(())
}

/// Changes a schedule, and takes it over: choosing when another's target runs would borrow that
/// token as surely as choosing what it runs. The request must be
/// [in its account](crate::read::in_its_account).
pub struct UpdateSchedule<'a>(pub ScheduleId, pub ScheduleUpdate, pub &'a Targets);

#[async_trait]
impl Command for UpdateSchedule<'_> {
    type Output = Schedule;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "schedule.update";
    const RIGHT: Option<Right> = Some(Right::SchedulesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Schedule>> {
        let ScheduleUpdate { name, cron, time_zone, interval_seconds, overlap, catch_up, target } =
            self.1.clone();
        let old = Row::take(write, self.0).await?;
        write.require_if_match(old.record.revision)?;
        let name = name.unwrap_or_else(|| old.name.clone());
        let when = When { cron, time_zone, interval_seconds }.over(&old.when);
        let (author, target) = match target {
            Some(target) => (write.caller.id, target),
            None => (old.author_id, old.target(write.vault)?),
        };
        let timing = check(write, self.2, (old.id, &name), &when, &target).await?;

        let target = Stored::new(write, old.account(), target)?;
        sqlx::query(
            "UPDATE schedules
             SET name = $2, actor_id = $3, author_id = $4, cron = $5, time_zone = $6,
                 interval_seconds = $7, overlap = $8, catch_up = $9, target = $10::json,
                 variable_names = $11, sealed_variables = $12, revision = revision + 1,
                 updated_at = now()
             WHERE id = $1",
        )
        .bind(old.id)
        .bind(&name)
        .bind(write.caller.id)
        .bind(author)
        .bind(&when.cron)
        .bind(&when.time_zone)
        .bind(when.interval_seconds)
        .bind(overlap.unwrap_or(old.overlap))
        .bind(catch_up.unwrap_or(old.catch_up))
        .bind(target.shown)
        .bind(target.variable_names)
        .bind(target.sealed_variables)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| or_name_taken(error, &name))?;
        if when != old.when && !old.is_paused() {
            let next = timing.next(write.tx.now().await?);
            row::move_to(&mut write.tx, old.id, next).await?;
        }
        changed(write, old.id).await
    }
}
