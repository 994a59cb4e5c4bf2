//! `schedule`.

use async_trait::async_trait;
use keelson_model::{Fault, live::LaneClass, resource::KindInfo, schedule::NewSchedule, typed};
use keelson_planner::kind::Fields;
use schemars::JsonSchema;
use serde_json::Value;

use crate::{
    ProviderError,
    builtin::Builtin,
    lane::{Emission, LaneKind, LaneRules, Tick},
    series::Series,
    spec,
};

/// Work that a live blueprint starts at set times. It needs `cron` or `interval_seconds`.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
struct Spec {
    /// Five crontab fields, or a word such as `@daily`.
    cron: Option<String>,
    /// The IANA time zone that `cron` is read in; `UTC` if left out.
    time_zone: Option<String>,
    /// It is due whenever the Unix time is a multiple of this.
    interval_seconds: Option<i32>,
    /// What a due time does while the run before it has not ended: `skip`, `queue`, `cancel` or
    /// `allow`.
    overlap: Option<String>,
    /// Which due times fire after they have passed: `none`, `latest` or `all`.
    catch_up: Option<String>,
    /// What it starts: `{operation}` or `{workflow_id, input}`.
    target: Fields,
}

pub(crate) fn kind() -> Builtin {
    let info = KindInfo {
        identity_fields: spec::names(&["cron", "time_zone", "target"]),
        ..spec::declare::<Spec>("schedule")
    };
    Builtin::with_lane(info, check, &Schedule)
}

fn read(fields: &Fields) -> Result<NewSchedule, Vec<Fault>> {
    let mut fields = fields.clone();
    fields.insert("name".into(), "".into());
    typed::read(Value::Object(fields))
}

fn check(fields: &Fields) -> Vec<Fault> {
    // The target may be known only after apply.
    let mut fields = fields.clone();
    fields.entry("target").or_insert_with(|| Fields::new().into());
    read(&fields).err().unwrap_or_default()
}

struct Schedule;

#[async_trait]
impl LaneKind for Schedule {
    fn rules(&self, fields: &Fields) -> Result<LaneRules, ProviderError> {
        let schedule = read(fields).map_err(|_| spec::misfit())?;
        Ok(LaneRules { schedule: Some(schedule), ..LaneRules::new(LaneClass::Workload) })
    }

    async fn tick(&self, tick: Tick<'_>, _: &Fields) -> Result<Emission, ProviderError> {
        let labels = tick.labels();
        let (due, trouble) =
            tick.schedule.map_or((None, None), |state| (state.next_due_at, state.refusal));
        let mut series = vec![Series::gauge("keelson_schedule_up", &labels, trouble.is_none())];
        series.extend(due.map(|due| {
            let seconds = due.0.as_second() as f64;
            Series::gauge("keelson_schedule_next_due_timestamp_seconds", &labels, seconds)
        }));
        Ok(Emission { series, memory: None, trouble })
    }
}
