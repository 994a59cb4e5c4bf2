//! Raises a state's revision, and keeps what the history needs to undo each apply.

use keelson_model::id::BlueprintId;
use keelson_store::{Result, Tx};

use super::Owner;

/// Keeps what the names in `$2` stand for, under the plan that `$source` yields, unless an earlier
/// commit of that plan has done so.
macro_rules! keep_priors {
    ($source:literal, amended = $amended:literal) => {
        concat!(
            "INSERT INTO state_priors (
                 blueprint_id, plan_id, logical_name, id, kind, external_id, revision, protect,
                 shown_attributes, amended
             )
             SELECT $1, version.plan_id, touched.name, old.*, ",
            $amended,
            " FROM ",
            $source,
            " AS version
             CROSS JOIN unnest($2::text[]) AS touched (name)
             LEFT JOIN LATERAL (SELECT id, kind, external_id, revision, protect, shown_attributes
                                FROM resources
                                WHERE blueprint_id = $1 AND logical_name = touched.name
                                OFFSET 0) AS old ON true
             ON CONFLICT DO NOTHING"
        )
    };
}

/// Raises the revision. It comes before the changes to `names` that it is for.
pub(super) async fn raise_revision(tx: &mut Tx, owner: Owner, names: &[&str]) -> Result<()> {
    // One statement, since this is on the path of every step. Its subqueries see the old row.
    sqlx::query(concat!(
        "WITH raised AS (
             UPDATE blueprints
             SET state_revision = state_revision + 1, state_changed_by = $3
             WHERE id = $1
             RETURNING account_id, state_revision, shown_outputs, sensitive_outputs
         ), superseded AS (
             UPDATE state_versions
             SET superseded_at = now()
             WHERE blueprint_id = $1
                 AND plan_id = (SELECT state_changed_by FROM blueprints WHERE id = $1)
                 AND plan_id <> $3
                 AND EXISTS (SELECT FROM raised)
         ), noted AS (
             INSERT INTO state_versions (
                 account_id, blueprint_id, plan_id, revision, operation_id, actor_id, mode, summary,
                 definition_revision_id, variables, shown_outputs, sensitive_outputs
             )
             SELECT raised.account_id, $1, $3, raised.state_revision, plan.apply_operation_id,
                 (SELECT actor_id FROM operations WHERE id = plan.apply_operation_id), plan.mode,
                 plan.summary, plan.applies_revision_id, coalesce(plan.variables, '{}'),
                 raised.shown_outputs, raised.sensitive_outputs
             FROM raised
             LEFT JOIN plans AS plan ON plan.id = $3
             ON CONFLICT (blueprint_id, plan_id) DO UPDATE SET revision = excluded.revision
             RETURNING plan_id
         ) ",
        keep_priors!("noted", amended = false)
    ))
    .bind(owner.blueprint)
    .bind(names)
    .bind(owner.plan)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Comes before `names` are rewritten with no new revision. The history must not show that.
pub(crate) async fn amend(tx: &mut Tx, blueprint: BlueprintId, names: &[&str]) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    let query = keep_priors!(
        "(SELECT plan_id
          FROM state_versions
          WHERE blueprint_id = $1 AND superseded_at IS NULL)",
        amended = true
    );
    sqlx::query(query).bind(blueprint).bind(names).execute(&mut **tx).await?;
    Ok(())
}
