//! Getting a finished plan, whatever other clients are doing meanwhile.

use std::time::{Duration, Instant};

use keelson_client::{Client, Error};
use keelson_model::blueprint::Blueprint;
use keelson_model::id::{OperationId, PlanId};
use keelson_model::operation::Status;
use keelson_model::plan::{NewPlan, Plan, PlanStatus};

use crate::definition_file::{Address, DefinitionFile, lost_a_race};
use crate::failure::Failure;
use crate::progress::Activity;
use crate::terminal::note;

/// How long planning may take before the user is told where to look.
const QUIET_WAIT: Duration = Duration::from_secs(5);
const LONG_WAIT: Duration = Duration::from_secs(30);
const RACE_ATTEMPTS: u32 = 20;
pub(crate) const RACE_PAUSE: Duration = Duration::from_millis(100);

/// Where a plan comes from.
pub(crate) enum PlanSource {
    /// A file, which is stored first.
    File(DefinitionFile, NewPlan),
    /// The definition that is stored already.
    Stored(Address, NewPlan),
    /// An earlier `keelson plan`.
    Saved(PlanId),
}

/// A plan that is no longer being made.
pub(crate) struct Planned {
    pub address: Address,
    pub plan: Plan,
}

impl PlanSource {
    pub async fn plan(&self, client: &Client) -> Result<Planned, Failure> {
        let activity = Activity::spinner("Planning");
        let (address, mut plan) = match self {
            Self::File(file, request) => {
                let plan = despite_races(|| async {
                    create(client, &file.store(client).await?, request).await
                });
                let in_file = |error| Failure::from(error).in_file(&file.source, "/definition");
                (file.address.clone(), plan.await.map_err(in_file)?)
            }
            Self::Stored(address, request) => {
                let id = address.require(client).await?.id;
                let plan = despite_races(|| async {
                    create(client, &client.blueprint(id).await?, request).await
                });
                (address.clone(), plan.await?)
            }
            Self::Saved(id) => {
                let plan = client.plan(*id, QUIET_WAIT).await?;
                (Address::of(&client.blueprint(plan.blueprint_id).await?), plan)
            }
        };
        if plan.status == PlanStatus::Planning {
            let operation = plan.planning_operation_id;
            activity.say(&format!("Still planning. To see why: keelson ops why {operation}"));
        }
        while plan.status == PlanStatus::Planning {
            tokio::time::sleep(RACE_PAUSE).await;
            plan = client.plan(plan.id, LONG_WAIT).await?;
        }
        Ok(Planned { address, plan })
    }
}

async fn create(client: &Client, blueprint: &Blueprint, request: &NewPlan) -> Result<Plan, Error> {
    let latest = request.rollback_to.is_none().then_some(blueprint.definition_revision_id);
    let definition_revision_id = request.definition_revision_id.or(latest);
    let request = NewPlan { definition_revision_id, ..request.clone() };
    Ok(client.create_plan(blueprint, &request, QUIET_WAIT).await?.result)
}

async fn despite_races<F>(attempt: impl Fn() -> F) -> Result<Plan, Error>
where
    F: Future<Output = Result<Plan, Error>>,
{
    for _ in 1..RACE_ATTEMPTS {
        match attempt().await {
            Err(error) if lost_a_race(&error) => tokio::time::sleep(RACE_PAUSE).await,
            outcome => return outcome,
        }
    }
    attempt().await
}

/// What is left of `--lock-timeout`.
pub(crate) struct LockWait {
    started: Instant,
    timeout: Duration,
}

impl LockWait {
    pub fn start(timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout }
    }

    fn remaining(&self) -> Duration {
        self.timeout.saturating_sub(self.started.elapsed())
    }

    pub fn has_time(&self) -> bool {
        !self.remaining().is_zero()
    }

    /// Waits for `holder` to end, and says whether it did so in time.
    pub async fn outlast(&self, client: &Client, holder: OperationId) -> Result<bool, Failure> {
        if !self.has_time() {
            return Ok(false);
        }
        note(&format!(
            "Waiting for {holder}, which holds the blueprint. To see why: keelson ops why {holder}"
        ));
        let _activity = Activity::spinner("Waiting");
        while self.has_time() {
            let status = client.wait_for(holder, self.remaining()).await?.status;
            if status.has_ended() {
                return Ok(true);
            }
            // `?wait=` answers at once for an operation that needs attention.
            let pause =
                if status == Status::NeedsAttention { Duration::from_secs(1) } else { RACE_PAUSE };
            tokio::time::sleep(pause.min(self.remaining())).await;
        }
        note("Gave up waiting: --lock-timeout has passed.");
        Ok(false)
    }
}

/// Reads `90`, `90s`, `5m` or `1h30m`.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            text.parse::<jiff::SignedDuration>().ok().and_then(|signed| signed.try_into().ok())
        }
    };
    duration.ok_or_else(|| "expected seconds, or a length of time such as 30s, 5m or 1h".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_seconds_or_have_units() {
        let millis = |text| parse_duration(text).ok().map(|duration| duration.as_millis());
        assert_eq!(
            ["0", "1.5", "90s", "1h30m"].map(millis),
            [0, 1500, 90_000, 5_400_000].map(Some)
        );
        assert_eq!(["", "-1", "-5s", "inf", "NaN", "soon"].map(millis), [None; 6]);
    }
}
