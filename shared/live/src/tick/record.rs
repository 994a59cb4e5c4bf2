//! Stores what a batch of ticks came to, and gives their lanes back.

use std::{collections::HashSet, time::Duration};

use async_trait::async_trait;
use keelson_access::{Access, Change, Command, Request, Write, WriteOptions};
use keelson_model::{id::LaneId, scope::Right};
use keelson_store::{Result, Tx, new_id, to_json};

use super::{
    claim::Claimed,
    work::{Finding, Outcome},
};

/// A tick that has ended.
pub(crate) struct Ended(pub Claimed, pub Outcome);

impl Ended {
    fn finding(&self) -> Option<&Finding> {
        if let Outcome::Ticked(finding) = &self.1 { Some(finding) } else { None }
    }

    fn word(&self) -> &'static str {
        match &self.1 {
            Outcome::Ticked(finding) if finding.up => "up",
            Outcome::Ticked(_) => "down",
            Outcome::Refused(_) => "refused",
            Outcome::Missed => "missed",
        }
    }
}

/// Commits `ended`, and leaves in it the ticks whose lanes a caller has locked just now. Waiting
/// for one caller would hold up every other lane.
pub(crate) async fn record(
    access: &Access,
    mut tx: Tx,
    ended: &mut Vec<Ended>,
    tick: Duration,
) -> Result<()> {
    let stored = store(&mut tx, ended, tick).await?;
    let (stored, others): (Vec<_>, Vec<_>) =
        ended.iter().partition(|one| stored.contains(&(one.0.id, one.0.epoch)));
    for one in &stored {
        if let Some(finding) = one.finding().filter(|finding| finding.drifted != one.0.drifted) {
            tx = announce(access, tx, &one.0, finding).await?;
        }
    }
    let locked = release_void(&mut tx, &others).await?;
    tx.commit().await?;
    for one in stored {
        metrics::counter!("keelson_lane_ticks_total", "outcome" => one.word()).increment(1);
    }
    ended.retain(|one| locked.contains(&(one.0.id, one.0.epoch)));
    Ok(())
}

/// A lane keeps its phase, and skips the times that it has missed.
async fn store(tx: &mut Tx, ended: &[Ended], tick: Duration) -> Result<HashSet<(LaneId, i64)>> {
    fn column<'a, T>(ended: &'a [Ended], value: impl Fn(&'a Ended) -> T) -> Vec<T> {
        ended.iter().map(value).collect()
    }
    let emission = |one: &Ended| one.finding().map(|found| to_json(&found.emission)).transpose();
    let stored = sqlx::query_as(
        "UPDATE lanes
         SET (due_at, look_at) = (
                 SELECT next, next
                 FROM (SELECT coalesce(make_interval(secs => every_seconds), make_interval(secs => $9)))
                         AS period (every),
                     LATERAL (SELECT date_bin(every, greatest(now(), due_at), due_at) + every)
                         AS time (next)
             ),
             emission = coalesce(ended.emission::json, lanes.emission),
             emitting = CASE WHEN ended.up IS NULL THEN emitting ELSE ended.emission IS NOT NULL END,
             last_tick_at = coalesce(ended.began_at, last_tick_at),
             up = coalesce(ended.up, lanes.up),
             drifted = coalesce(ended.drifted, lanes.drifted),
             detail = CASE WHEN ended.up IS NULL THEN lanes.detail ELSE ended.detail END
         FROM unnest($1, $2, $3, $4, $5, $6, $7, $8)
             AS ended (id, epoch, revision, emission, began_at, up, drifted, detail)
         WHERE (lanes.id, lanes.epoch, lanes.revision) = (ended.id, ended.epoch, ended.revision)
             AND look_at > due_at
             AND lanes.id = ANY(ARRAY(
                 SELECT id FROM lanes WHERE id = ANY($1) FOR NO KEY UPDATE SKIP LOCKED
             ))
         RETURNING lanes.id, lanes.epoch",
    )
    .bind(column(ended, |one| one.0.id))
    .bind(column(ended, |one| one.0.epoch))
    .bind(column(ended, |one| one.0.revision))
    .bind(ended.iter().map(emission).collect::<Result<Vec<_>>>()?)
    .bind(column(ended, |one| one.finding().map(|_| one.0.began_at)))
    .bind(column(ended, |one| match &one.1 {
        Outcome::Ticked(finding) => Some(finding.up),
        Outcome::Refused(_) => Some(false),
        Outcome::Missed => None,
    }))
    .bind(column(ended, |one| one.finding().map(|finding| finding.drifted)))
    .bind(column(ended, |one| match &one.1 {
        Outcome::Ticked(finding) => finding.detail.as_deref(),
        Outcome::Refused(why) => Some(why.as_str()),
        Outcome::Missed => None,
    }))
    .bind(tick.as_secs_f64());
    Ok(stored.fetch_all(&mut **tx).await?.into_iter().collect())
}

/// Ends the leases of ticks that a caller's change has voided, so that those lanes tick again at
/// once. Returns the ticks that still hold their leases.
async fn release_void(tx: &mut Tx, unstored: &[&Ended]) -> Result<HashSet<(LaneId, i64)>> {
    if unstored.is_empty() {
        return Ok(HashSet::new());
    }
    let held = sqlx::query_as(
        "WITH held AS (
             SELECT id, epoch, lanes.revision <> ended.revision AS is_void
             FROM unnest($1, $2, $3) AS ended (id, epoch, revision)
             JOIN lanes USING (id, epoch)
             WHERE look_at > due_at
         ), released AS (
             UPDATE lanes SET due_at = now(), look_at = now()
             WHERE id = ANY(ARRAY(
                 SELECT id FROM held JOIN lanes USING (id, epoch) WHERE is_void
                 FOR NO KEY UPDATE OF lanes SKIP LOCKED
             ))
             RETURNING id
         )
         SELECT id, epoch FROM held WHERE id NOT IN (SELECT id FROM released)",
    )
    .bind(Vec::from_iter(unstored.iter().map(|one| one.0.id)))
    .bind(Vec::from_iter(unstored.iter().map(|one| one.0.epoch)))
    .bind(Vec::from_iter(unstored.iter().map(|one| one.0.revision)));
    Ok(held.fetch_all(&mut **tx).await?.into_iter().collect())
}

/// Audits that a resource has drifted, or is right again. Webhooks take their events from there.
async fn announce(access: &Access, tx: Tx, lane: &Claimed, finding: &Finding) -> Result<Tx> {
    let request = Request::new(new_id(), finding.actor.clone(), lane.id.to_string());
    let (caller, vault, options) = (&*finding.actor, &access.vault, &WriteOptions::default());
    let mut write = Write { tx, request: &request, caller, vault, options };
    let how = finding.detail.as_deref().unwrap_or("it is as it was applied");
    if finding.drifted {
        write.nest(&Drift::<true>(lane, how)).await?;
    } else {
        write.nest(&Drift::<false>(lane, how)).await?;
    }
    Ok(write.tx)
}

struct Drift<'a, const BEGAN: bool>(&'a Claimed, &'a str);

#[async_trait]
impl<const BEGAN: bool> Command for Drift<'_, BEGAN> {
    type Output = ();
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = if BEGAN { "resource.drifted" } else { "resource.restored" };
    const RIGHT: Option<Right> = None;

    async fn run(&self, _: &mut Write<'_>) -> Result<Change<()>> {
        let Self(Claimed { account_id, blueprint_id, label, logical_name, .. }, how) = self;
        let note = format!("`{logical_name}` in {label}: {how}");
        Ok(Change::new(*account_id, blueprint_id, ()).noting(note))
    }
}
