//! Does a lane's work, with its creator's permissions as they are now.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use keelson_access::{Access, Caller};
use keelson_blueprints::live::watch::{self, Sight};
use keelson_model::{Code, Problem, scope::Right, secret, storable};
use keelson_planner::Value;
use keelson_providers::{
    Clients,
    lane::{Emission, ScheduleState, Tick, resource_labels},
    series::Series,
};
use keelson_schedules::kept;
use keelson_store::{Error, Result};

use super::claim::Claimed;
use crate::{WORK, lanes::Work};

/// What a tick came to.
pub(crate) enum Outcome {
    /// It did its work.
    Ticked(Finding),
    /// It was not allowed to, or could not, for this reason. The lane emits nothing meanwhile.
    Refused(String),
    /// Keelson got in the way, so the lane stays as it was until its next tick.
    Missed,
}

pub(crate) struct Finding {
    /// Who it ran as.
    pub actor: Arc<Caller>,
    pub emission: Emission,
    pub up: bool,
    pub drifted: bool,
    pub detail: Option<String>,
}

pub(crate) async fn tick(
    means: (&Access, &Clients),
    actor: Result<Arc<Caller>>,
    lane: &Claimed,
) -> Outcome {
    // One lane's bug must not take the worker down, and then each worker that inherits it.
    let found = AssertUnwindSafe(async { find(means, actor?, lane).await }).catch_unwind().await;
    let bug = |_| Err(Error::Internal("its tick panicked; the worker's log says where".into()));
    match found.unwrap_or_else(bug) {
        Ok(Some(mut finding)) => {
            finding.detail = finding.detail.as_deref().map(storable::message);
            Outcome::Ticked(finding)
        }
        Ok(None) => Outcome::Missed,
        Err(error) if error.is_passing() => Outcome::Missed,
        Err(error) => Outcome::Refused(storable::message(&error.to_string())),
    }
}

async fn find(
    (access, clients): (&Access, &Clients),
    actor: Arc<Caller>,
    lane: &Claimed,
) -> Result<Option<Finding>> {
    if !actor.reach.includes(lane.account_id) {
        let message = format!("the token {} no longer belongs to this account", actor.name);
        return Err(Problem::new(Code::Forbidden, message).into());
    }
    actor.require(Right::BlueprintsWrite, &lane.label)?;
    let work: Work = access.vault.unseal(WORK, lane.account_id, &lane.sealed_work)?;
    work.permit(&actor, &lane.kind)?;
    let sight = match &work {
        Work::Own { spec, scheduled, .. } => {
            let mut emission = own((access, clients), lane, spec, *scheduled).await?;
            let detail = emission.trouble.take();
            let detail = detail.map(|text| secret::scrub(&text, &spec.sensitive_strings()));
            let up = detail.is_none();
            return Ok(Some(Finding { actor, emission, up, drifted: false, detail }));
        }
        Work::Affirm => Sight::Intact,
        Work::Watch(tolerance) => {
            let (whose, what) = ((lane.account_id, lane.blueprint_id), &*lane.logical_name);
            watch::look((access, clients), &actor, whose, (what, tolerance)).await?
        }
    };
    let (up, drifted, detail) = match (sight, lane.up) {
        (Sight::Intact, _) => (true, false, None),
        (Sight::Changed(how), _) => (true, true, Some(how)),
        (Sight::Gone(how), _) => (false, true, Some(how)),
        (Sight::Unreadable(why), _) => (false, lane.drifted, Some(why)),
        (Sight::Unsettled, Some(up)) => (up, lane.drifted, lane.detail.clone()),
        (Sight::Unsettled, None) => return Ok(None),
    };
    let mut labels = resource_labels(&lane.logical_name);
    labels.insert("kind".into(), lane.kind.clone());
    let series = vec![
        Series::gauge("keelson_resource_up", &labels, up),
        Series::gauge("keelson_resource_drifted", &labels, drifted),
    ];
    let emission = Emission { series, ..Emission::default() };
    Ok(Some(Finding { actor, emission, up, drifted, detail }))
}

async fn own(
    (access, clients): (&Access, &Clients),
    lane: &Claimed,
    spec: &Value,
    scheduled: bool,
) -> Result<Emission> {
    let unknown =
        || Error::Internal(format!("this worker has no `{}` lanes; upgrade it", lane.kind));
    let kind =
        keelson_providers::kind(&lane.kind).and_then(|kind| kind.lane()).ok_or_else(unknown)?;
    let mut tick = Tick {
        clients,
        logical_name: &lane.logical_name,
        at: lane.began_at,
        last: &lane.emission.0,
        schedule: None,
    };
    if scheduled {
        let (next_due_at, refusal) = kept::standing(&mut *access.db.read().await?, lane.id).await?;
        tick.schedule = Some(ScheduleState { next_due_at, refusal });
    }
    kind.tick(tick, &spec.known_fields()).await.map_err(|error| Error::Internal(error.message))
}
