//! Removes old plans and states, and the old revisions that nothing needs.
//!
//! Rows are picked without a lock and checked again under their blueprint's, which whoever makes or
//! applies a plan also holds. A blueprint that is in use is left for the next round.

use keelson_engine::retention::Horizon;
use keelson_model::id::{BlueprintId, PlanId, RevisionId};
use keelson_store::{Db, Result, Tx};

/// Plans and definitions can be megabytes each.
const ROWS_PER_COMMIT: i64 = 100;
/// A state has a row for each resource that its apply changed.
const STATES_PER_COMMIT: i64 = 10;

/// One step of a walk from the horizon back in time.
pub struct Batch<I> {
    /// How many rows it removed.
    pub removed: u64,
    /// Where the next step starts, unless this was the last.
    pub next: Option<I>,
}

/// Removes a batch of the plans below `before` that have not changed since `horizon`, and whose
/// operations are gone.
pub async fn expire_plans(db: &Db, horizon: Horizon, before: PlanId) -> Result<Batch<PlanId>> {
    let mut tx = db.begin().await?;
    let candidates: Vec<(PlanId, BlueprintId)> = sqlx::query_as(
        "SELECT id, blueprint_id
         FROM plans
         WHERE id < $1 AND updated_at < $2
         ORDER BY id DESC
         LIMIT $3",
    )
    .bind(before)
    .bind(horizon.time)
    .bind(ROWS_PER_COMMIT)
    .fetch_all(&mut *tx)
    .await?;
    let plans = of_idle_blueprints(&mut tx, &candidates).await?;
    let removed = sqlx::query(
        "DELETE FROM plans
         WHERE id = ANY($1)
             AND NOT EXISTS (SELECT FROM operations WHERE id = plans.planning_operation_id)
             AND NOT EXISTS (SELECT FROM operations WHERE id = plans.apply_operation_id)",
    )
    .bind(plans)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(Batch { removed: removed.rows_affected(), next: candidates.last().map(|(id, _)| *id) })
}

/// Removes a batch of the revisions below `before` that were replaced before `horizon`, and that no
/// plan or state was made from. Counting from the replacement leaves time to go back to one.
pub async fn expire_revisions(
    db: &Db,
    horizon: Horizon,
    before: RevisionId,
) -> Result<Batch<RevisionId>> {
    let mut tx = db.begin().await?;
    let candidates: Vec<(RevisionId, BlueprintId)> = sqlx::query_as(
        "SELECT id, blueprint_id
         FROM blueprint_revisions AS old
         WHERE id < $1
             AND $2 > (SELECT created_at
                       FROM blueprint_revisions
                       WHERE blueprint_id = old.blueprint_id AND revision > old.revision
                       ORDER BY revision
                       LIMIT 1)
         ORDER BY id DESC
         LIMIT $3",
    )
    .bind(before)
    .bind(horizon.time)
    .bind(ROWS_PER_COMMIT)
    .fetch_all(&mut *tx)
    .await?;
    let revisions = of_idle_blueprints(&mut tx, &candidates).await?;
    // A plan names its definition in the form that callers see.
    let shown: Vec<_> = revisions.iter().map(RevisionId::to_string).collect();
    let removed = sqlx::query(
        "DELETE FROM blueprint_revisions AS revision
         USING unnest($1::uuid[], $2::text[]) AS candidate (id, shown)
         WHERE revision.id = candidate.id
             AND NOT EXISTS (SELECT
                             FROM blueprints
                             WHERE id = revision.blueprint_id AND live_revision_id = revision.id)
             AND NOT EXISTS (SELECT
                             FROM state_versions
                             WHERE blueprint_id = revision.blueprint_id
                                 AND definition_revision_id = revision.id)
             AND NOT EXISTS (SELECT
                             FROM plans
                             WHERE blueprint_id = revision.blueprint_id
                                 AND source_revisions ->> 'definition' = candidate.shown)",
    )
    .bind(revisions)
    .bind(shown)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(Batch { removed: removed.rows_affected(), next: candidates.last().map(|(id, _)| *id) })
}

/// Removes a batch of the states that were superseded before `horizon`, and says how many. The
/// oldest go first, since reading a state takes all those after it.
pub async fn expire_states(db: &Db, horizon: Horizon) -> Result<u64> {
    let mut tx = db.begin().await?;
    let candidates: Vec<(PlanId, BlueprintId)> = sqlx::query_as(
        "SELECT plan_id, blueprint_id
         FROM state_versions
         WHERE superseded_at < $1
         ORDER BY superseded_at
         LIMIT $2",
    )
    .bind(horizon.time)
    .bind(STATES_PER_COMMIT)
    .fetch_all(&mut *tx)
    .await?;
    let plans = of_idle_blueprints(&mut tx, &candidates).await?;
    let removed = sqlx::query(
        "DELETE FROM state_versions WHERE blueprint_id = ANY($1) AND plan_id = ANY($2)",
    )
    .bind(Vec::from_iter(candidates.iter().map(|(_, blueprint)| *blueprint)))
    .bind(plans)
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(removed.rows_affected())
}

/// Locks the blueprints that nobody holds, and returns the candidates that belong to those.
async fn of_idle_blueprints<I: Copy>(
    tx: &mut Tx,
    candidates: &[(I, BlueprintId)],
) -> Result<Vec<I>> {
    let wanted: Vec<_> = candidates.iter().map(|(_, blueprint)| *blueprint).collect();
    let locked: Vec<BlueprintId> =
        sqlx::query_scalar("SELECT id FROM blueprints WHERE id = ANY($1) FOR UPDATE SKIP LOCKED")
            .bind(wanted)
            .fetch_all(&mut **tx)
            .await?;
    let idle = candidates.iter().filter(|(_, blueprint)| locked.contains(blueprint));
    Ok(idle.map(|(id, _)| *id).collect())
}
