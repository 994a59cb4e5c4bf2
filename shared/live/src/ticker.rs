//! A worker's part in live blueprints: it ticks lanes, pushes series and polls git sources.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
    time::Duration,
};

use keelson_access::Access;
use keelson_engine::fleet::idle_limit;
use keelson_providers::{Clients, lane::TICK_LIMIT};
use keelson_schedules::Targets;
use keelson_store::{Db, Error, Result, within};
use tokio::{task::JoinSet, time::Instant};
use tokio_util::sync::CancellationToken;

use crate::{
    push,
    sources::git,
    tick::{
        claim,
        record::{self, Ended},
        work::{self, Outcome},
    },
};

/// The lanes that one commit takes, of those whose ticks wait on nothing.
const BATCH: usize = 500;
/// The ticks that may wait on the outside at once in one process.
const MOST_WAITING: usize = 512;
/// The pushes, and the polls, that may be under way at once in one process.
const MOST_ERRANDS: usize = 16;
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// What a worker needs for that.
pub struct Ticker {
    /// The database and the keys.
    pub access: Access,
    /// The way to outside systems.
    pub clients: Clients,
    /// What starts the targets of schedules.
    pub targets: Targets,
    /// The time between a lane's ticks, unless it has its own, and between pushes.
    pub tick: Duration,
    /// How long a silent process keeps what it has taken, beyond the time that the work may take.
    pub lease: Duration,
}

/// The ticks that this process holds.
#[derive(Default)]
struct Round {
    waiting: JoinSet<Ended>,
    ended: Vec<Ended>,
}

/// How one of its loops goes round.
struct Pace<'a> {
    what: &'static str,
    stop: &'a CancellationToken,
    pause: Duration,
    limit: Duration,
    failing: bool,
}

impl Pace<'_> {
    /// Awaits `work`, and a pause unless it says that there is more. Returns whether to go on.
    async fn after(&mut self, work: impl Future<Output = Result<bool>>) -> bool {
        let result = within(self.limit, work).await;
        if let (Err(error), false) = (&result, self.failing) {
            tracing::warn!(what = self.what, %error, "live work is failing");
        }
        self.failing = result.is_err();
        if !result.unwrap_or(false) {
            self.stop.run_until_cancelled(tokio::time::sleep(self.pause)).await;
        }
        !self.stop.is_cancelled()
    }
}

impl Ticker {
    /// Works until `stop`, and then lets the ticks in flight end.
    pub async fn run(self, stop: CancellationToken) {
        // Busy steps must not be able to hold up ticks.
        let (db, this) = (self.access.db.reserve(1), Arc::new(self));
        let (mut round, mut pushes, mut polls) = (Round::default(), JoinSet::new(), JoinSet::new());
        let ticking = async {
            let mut pace = this.pace("ticks", &stop);
            while pace.after(this.tick_due(&db, &mut round)).await {}
        };
        let pushing = async {
            let mut pace = this.pace("pushes", &stop);
            while pace.after(this.push_due(&mut pushes)).await {}
        };
        let polling = async {
            let mut pace = this.pace("git polls", &stop);
            while pace.after(this.poll_due(&mut polls)).await {}
        };
        tokio::join!(ticking, pushing, polling);
        let last = async {
            while let Some(ended) = round.waiting.join_next().await {
                round.ended.extend(ended);
            }
            pushes.join_all().await;
        };
        // What is not recorded now goes to another process when its lease ends.
        let _ = tokio::time::timeout(this.lease / 2, last).await;
        let _ = within(this.lease / 2, this.record(&db, &mut round)).await;
    }

    fn pace<'a>(&self, what: &'static str, stop: &'a CancellationToken) -> Pace<'a> {
        let pause = (self.tick / 4).min(LONGEST_PAUSE);
        Pace { what, stop, pause, limit: self.lease, failing: false }
    }

    async fn push_due(self: &Arc<Self>, pushes: &mut JoinSet<()>) -> Result<bool> {
        for due in push::claim(self, room(pushes)).await? {
            pushes.spawn(due.send(self.clone()));
        }
        Ok(false)
    }

    async fn poll_due(self: &Arc<Self>, polls: &mut JoinSet<()>) -> Result<bool> {
        for due in git::claim(self, room(polls)).await? {
            polls.spawn(due.poll(self.clone()));
        }
        Ok(false)
    }

    async fn tick_due(self: &Arc<Self>, db: &Db, round: &mut Round) -> Result<bool> {
        // Counted from before the claim, so that no call outlives its lease.
        let deadline = Instant::now() + TICK_LIMIT + self.lease / 2;
        let mut tx = db.begin_within(idle_limit(self.lease)).await?;
        let mut lanes = claim::due(&mut tx, false, BATCH, self.lease).await?;
        let is_full = lanes.len() == BATCH;
        let room = MOST_WAITING - round.waiting.len();
        lanes.extend(claim::due(&mut tx, true, room, TICK_LIMIT + self.lease).await?);
        tx.commit().await?;

        let mut actors = HashMap::new();
        for lane in lanes {
            if let Entry::Vacant(unknown) = actors.entry(lane.actor_id) {
                unknown.insert(self.access.actor(lane.actor_id).await);
            }
            let actor = actors[&lane.actor_id].as_ref().cloned().map_err(Error::for_another);
            let (this, waits) = (self.clone(), lane.waits);
            let tick = async move {
                let work = || work::tick((&this.access, &this.clients), actor, &lane);
                let outcome = match Instant::now() < deadline {
                    true => tokio::time::timeout_at(deadline, work()).await.ok(),
                    false => None,
                };
                Ended(lane, outcome.unwrap_or(Outcome::Missed))
            };
            if waits {
                round.waiting.spawn(tick);
            } else {
                round.ended.push(tick.await);
            }
        }
        self.record(db, round).await?;
        Ok(is_full)
    }

    async fn record(&self, db: &Db, round: &mut Round) -> Result<()> {
        round.ended.extend(std::iter::from_fn(|| round.waiting.try_join_next()).flatten());
        if round.ended.is_empty() {
            return Ok(());
        }
        let tx = db.begin_within(idle_limit(self.lease)).await?;
        record::record(&self.access, tx, &mut round.ended, self.tick).await
    }
}

fn room(errands: &mut JoinSet<()>) -> i64 {
    while errands.try_join_next().is_some() {}
    (MOST_ERRANDS - errands.len()) as i64
}

/// For how long the lane that has waited longest for a worker has done so.
pub async fn overdue_seconds(db: &Db) -> Result<f64> {
    let overdue = sqlx::query_scalar(
        "SELECT greatest(0, extract(epoch FROM now() - least(
             (SELECT min(look_at) FROM lanes WHERE enabled AND waits),
             (SELECT min(look_at) FROM lanes WHERE enabled AND NOT waits)
         )))::float8",
    );
    Ok(overdue.fetch_one(&mut *db.read().await?).await?)
}
