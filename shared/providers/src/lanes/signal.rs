//! `signal.series`.

use async_trait::async_trait;
use keelson_model::{
    Fault, json,
    live::{LaneClass, LaneScope},
    name::excerpt,
    resource::KindInfo,
};
use keelson_planner::kind::Fields;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::shape::{self, Shape};
use crate::{
    ProviderError,
    builtin::Builtin,
    lane::{Emission, LaneKind, LaneRules, Tick},
    series::{BLUEPRINT_LABEL, BOUND_LABEL, DEFAULT_BOUNDS, Labels, Measure, selector},
    spec,
};

const LONGEST_LABEL: usize = 200;

/// A metric series that a live blueprint emits at each tick, to exercise dashboards and alerts.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// The metric's name.
    #[schemars(length(max = 200))]
    name: String,
    /// The metric's type.
    #[serde(rename = "type")]
    metric_type: MetricType,
    /// Its labels, 30 at most.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 30))]
    labels: Labels,
    /// A gauge's value, a counter's increase or a histogram's observation at each tick: a number,
    /// or `{shape, min, max}`.
    value: Value,
    /// A histogram's upper bounds, ascending. The default suits latencies in seconds.
    #[schemars(length(min = 1, max = 50))]
    buckets: Option<Vec<f64>>,
    /// `substrate` leaves out the label `blueprint`, and claims the series in the account.
    #[serde(default)]
    #[schemars(extend("default" = "blueprint"))]
    scope: Scope,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum MetricType {
    Gauge,
    Counter,
    Histogram,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Scope {
    #[default]
    Blueprint,
    Substrate,
}

pub(crate) fn kind() -> Builtin {
    let info = KindInfo {
        identity_fields: spec::names(&["name", "labels", "value", "buckets"]),
        attributes: vec![spec::repeated("name", "The metric's name.")],
        ..spec::declare::<Spec>("signal.series")
    };
    Builtin::with_lane(info, check, &Signal)
}

fn is_identifier(text: &str, also: &[char]) -> bool {
    let fits = |c: char| c.is_ascii_alphanumeric() || c == '_' || also.contains(&c);
    text.chars().all(fits) && text.starts_with(|c: char| !c.is_ascii_digit())
}

fn label_fault(label: &str, value: &str) -> Option<&'static str> {
    Some(match label {
        BLUEPRINT_LABEL | BOUND_LABEL => "Keelson sets this label itself; choose another name",
        _ if !is_identifier(label, &[])
            || label.starts_with("__")
            || label.len() > LONGEST_LABEL =>
        {
            "a label's name is up to 200 letters, digits and `_`, and starts with neither a digit \
             nor `__`"
        }
        _ if value.is_empty() => "an empty label is the same as none; remove it",
        _ if value.len() > LONGEST_LABEL || value.contains('\0') => {
            "a label's value is up to 200 bytes, without U+0000"
        }
        _ => return None,
    })
}

fn check(fields: &Fields) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut fault = |pointer: &str, message: &str| faults.push(Fault::new(pointer, message));
    match spec::text(fields, "name") {
        Some(name) if !is_identifier(name, &[':']) => {
            fault("/name", "a metric's name is letters, digits, `_` and `:`, not led by a digit");
        }
        Some(name) if name.starts_with("keelson_") => {
            fault("/name", "names that start with `keelson_` are Keelson's own; choose another");
        }
        _ => {}
    }
    for (label, value) in fields.get("labels").and_then(Value::as_object).into_iter().flatten() {
        if let Some(message) = label_fault(label, value.as_str().unwrap_or_default()) {
            fault(&json::pointer("/labels", &excerpt(label)), message);
        }
    }
    let metric_type = spec::text(fields, "type");
    if let Some(bounds) = fields.get("buckets").and_then(Value::as_array) {
        let bounds: Option<Vec<f64>> = bounds.iter().map(Value::as_f64).collect();
        if metric_type.is_some_and(|name| name != "histogram") {
            fault("/buckets", "only a histogram has buckets; remove them");
        } else if !bounds.is_some_and(|bounds| bounds.is_sorted_by(|low, high| low < high)) {
            fault("/buckets", "each bound must be finite, and above the one before it");
        }
    }
    if let Some(value) = fields.get("value") {
        let wrong = shape::check(value);
        if wrong.is_empty() && metric_type == Some("counter") && Shape(value).range().0 < 0.0 {
            fault("/value", "a counter cannot fall; keep this at 0 or above, or use a gauge");
        }
        faults.extend(wrong.into_iter().map(|fault| fault.under("/value")));
    }
    faults
}

struct Signal;

#[async_trait]
impl LaneKind for Signal {
    fn rules(&self, fields: &Fields) -> Result<LaneRules, ProviderError> {
        let Spec { name, metric_type, labels, scope, .. } = spec::parse(fields)?;
        let suffixes = match metric_type {
            MetricType::Histogram => &["", "_bucket", "_count", "_sum"][..],
            _ => &[""],
        };
        let identity = |suffix| selector(&format!("{name}{suffix}"), &labels);
        Ok(LaneRules {
            scope: match scope {
                Scope::Blueprint => LaneScope::Blueprint,
                Scope::Substrate => LaneScope::Substrate,
            },
            identities: suffixes.iter().map(identity).collect(),
            ..LaneRules::new(LaneClass::Construct)
        })
    }

    async fn tick(&self, tick: Tick<'_>, fields: &Fields) -> Result<Emission, ProviderError> {
        let Spec { name, metric_type, labels, value, buckets, .. } = spec::parse(fields)?;
        let number = Shape(&value).at(tick.at, tick.last.memory);
        let series = tick.advance(&name, labels, |last| match metric_type {
            MetricType::Gauge => Measure::Gauge(number),
            MetricType::Counter => Measure::counted(last, number),
            MetricType::Histogram => {
                Measure::observed(last, buckets.as_deref().unwrap_or(DEFAULT_BOUNDS), number)
            }
        });
        Ok(Emission { series: vec![series], memory: Some(number), trouble: None })
    }
}
