//! Leases the lanes that are due.

use std::time::Duration;

use keelson_model::{
    Timestamp,
    id::{AccountId, BlueprintId, LaneId, TokenId},
};
use keelson_providers::lane::Emission;
use keelson_store::{JsonText, Result, Tx};

use crate::errands::Room;

/// A lane that this process alone may tick, until its lease ends.
#[derive(sqlx::FromRow)]
pub(crate) struct Claimed {
    pub id: LaneId,
    pub epoch: i64,
    pub revision: i64,
    pub account_id: AccountId,
    pub blueprint_id: BlueprintId,
    /// Its blueprint's `namespace/name`.
    pub label: String,
    pub actor_id: TokenId,
    pub logical_name: String,
    pub kind: String,
    pub waits: bool,
    pub sealed_work: Vec<u8>,
    pub emission: JsonText<Emission>,
    pub up: Option<bool>,
    pub drifted: bool,
    pub detail: Option<String>,
    pub began_at: Timestamp,
}

/// Takes lanes whose ticks do or do not wait, those that are most overdue first.
/// There are none while all dispatch is paused.
pub(crate) async fn due(
    tx: &mut Tx,
    waits: bool,
    room: &Room,
    lease: Duration,
) -> Result<Vec<Claimed>> {
    let claim = sqlx::query_as(
        "UPDATE lanes
         SET look_at = now() + make_interval(secs => $3), epoch = epoch + 1
         WHERE id = ANY(ARRAY(
             SELECT id
             FROM lanes
             WHERE enabled AND waits = $1 AND look_at <= now() AND account_id <> ALL($4)
                 AND NOT (SELECT paused FROM fleet)
             ORDER BY look_at
             LIMIT $2
             FOR NO KEY UPDATE SKIP LOCKED
         ))
         RETURNING id, epoch, revision, account_id, blueprint_id, logical_name, kind, waits,
             sealed_work, emission, up, drifted, detail, now() AS began_at,
             (SELECT namespace || '/' || name FROM blueprints WHERE id = blueprint_id) AS label,
             (SELECT actor_id FROM live_blueprints WHERE id = blueprint_id) AS actor_id",
    );
    let claim = claim.bind(waits).bind(room.most as i64).bind(lease.as_secs_f64());
    Ok(claim.bind(&room.busy).fetch_all(&mut **tx).await?)
}
