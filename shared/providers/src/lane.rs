//! The interface of a kind whose resources are recurring work.

use async_trait::async_trait;
use keelson_model::{
    Timestamp,
    live::{LaneClass, LaneScope},
    schedule::NewSchedule,
};
use keelson_planner::kind::Fields;
use serde::{Deserialize, Serialize};

use crate::{
    Clients, ProviderError,
    series::{Labels, Measure, Series},
};

/// What a resource's lane is like.
pub struct LaneRules {
    /// What sort of work it is.
    pub class: LaneClass,
    /// What its series belong to.
    pub scope: LaneScope,
    /// The seconds between its ticks, unless it takes every one.
    pub every_seconds: Option<i32>,
    /// Whether its tick calls outside.
    pub calls_out: bool,
    /// The series whose names its spec chooses, each as a [selector](crate::series::selector).
    pub identities: Vec<String>,
    /// Work that is to start at set times while the lane runs. Its name is ignored.
    pub schedule: Option<NewSchedule>,
}

impl LaneRules {
    /// A lane of its blueprint that takes every tick, and waits on nothing.
    pub fn new(class: LaneClass) -> Self {
        Self {
            class,
            scope: LaneScope::Blueprint,
            every_seconds: None,
            calls_out: false,
            identities: Vec::new(),
            schedule: None,
        }
    }
}

/// What one tick works with.
pub struct Tick<'a> {
    /// Pooled clients, and the guards that they obey.
    pub clients: &'a Clients,
    /// The resource's name in its blueprint.
    pub logical_name: &'a str,
    /// When the tick began.
    pub at: Timestamp,
    /// What the last tick left, perhaps under an earlier spec.
    pub last: &'a Emission,
    /// How the lane's [schedule](LaneRules::schedule) stands.
    pub schedule: Option<ScheduleState>,
}

/// How a lane's schedule stands.
pub struct ScheduleState {
    /// When it is next due.
    pub next_due_at: Option<Timestamp>,
    /// Why its last due time started nothing, if that was refused.
    pub refusal: Option<String>,
}

impl Tick<'_> {
    /// The labels of a series about this resource.
    pub fn labels(&self) -> Labels {
        resource_labels(self.logical_name)
    }

    /// The series of this name and labels, with the value that follows from its last one.
    pub(crate) fn advance(
        &self,
        name: &str,
        labels: Labels,
        next: impl FnOnce(Option<&Measure>) -> Measure,
    ) -> Series {
        let last = self.last.series.iter().find(|last| last.name == name && last.labels == labels);
        Series { value: next(last.map(|last| &last.value)), name: name.into(), labels }
    }
}

/// The labels of a series about the resource called `logical_name`.
pub fn resource_labels(logical_name: &str) -> Labels {
    Labels::from([("resource".into(), logical_name.into())])
}

/// What a tick leaves. It is stored, and is all that the next tick knows of the past.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Emission {
    /// Its series.
    pub series: Vec<Series>,
    /// A number that the next tick needs and no series shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<f64>,
    /// What it found wrong. The caller scrubs secrets from it, and stores it apart.
    #[serde(skip)]
    pub trouble: Option<String>,
}

/// A kind that declares a lane of its own. The resources of any other kind are watched for drift.
#[async_trait]
pub trait LaneKind: Send + Sync {
    /// The lane of the resource that has this spec.
    fn rules(&self, spec: &Fields) -> Result<LaneRules, ProviderError>;

    /// Does one tick's work, in [`TICK_LIMIT`] at most.
    async fn tick(&self, tick: Tick<'_>, spec: &Fields) -> Result<Emission, ProviderError>;
}

/// The longest that one tick may wait on the outside.
pub const TICK_LIMIT: std::time::Duration = std::time::Duration::from_secs(10);
