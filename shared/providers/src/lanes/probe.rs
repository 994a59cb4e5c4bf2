//! `probe.http`.

use std::time::Instant;

use async_trait::async_trait;
use keelson_model::{Fault, live::LaneClass};
use keelson_outbound::{HeaderMap, HttpRequest, Method, check_url};
use keelson_planner::kind::Fields;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Clients, ProviderError,
    builtin::Builtin,
    lane::{Emission, LaneKind, LaneRules, TICK_LIMIT, Tick},
    series::{DEFAULT_BOUNDS, Measure, Series},
    spec,
};

/// A URL that a live blueprint calls with `GET`, to emit whether it answers and how fast.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// The URL. A redirect is an answer like any other, and is not followed.
    #[schemars(length(max = 8000))]
    url: String,
    /// The status that counts as success; any 2xx if left out.
    #[schemars(range(min = 200, max = 599))]
    expect_status: Option<u16>,
    /// The seconds between calls; one tick if left out.
    #[schemars(range(min = 1, max = 86400))]
    every_seconds: Option<i32>,
}

pub(crate) fn kind() -> Builtin {
    Builtin::with_lane(spec::declare::<Spec>("probe.http"), check, &Probe)
}

fn check(fields: &Fields) -> Vec<Fault> {
    let wrong = spec::text(fields, "url").and_then(|url| check_url(url).err());
    Vec::from_iter(wrong.map(|why| Fault::new("/url", why)))
}

async fn call(clients: &Clients, Spec { url, expect_status, .. }: Spec) -> Result<(), String> {
    let request = HttpRequest {
        method: Method::GET,
        url: check_url(&url)?,
        headers: HeaderMap::new(),
        body: None,
        max_response_bytes: 0,
    };
    let answer = tokio::time::timeout(TICK_LIMIT, clients.dialer.send_for_status(request)).await;
    let answer = answer.map_err(|_| format!("no answer after {} s", TICK_LIMIT.as_secs()))?;
    let answer = answer.map_err(|error| error.to_string())?;
    match expect_status {
        Some(status) if status != answer.status => {
            Err(format!("it answered {}, not {status}", answer.status))
        }
        None if !answer.is_success() => Err(format!("it answered {}", answer.status)),
        _ => Ok(()),
    }
}

struct Probe;

#[async_trait]
impl LaneKind for Probe {
    fn rules(&self, fields: &Fields) -> Result<LaneRules, ProviderError> {
        let Spec { every_seconds, .. } = spec::parse(fields)?;
        Ok(LaneRules { every_seconds, calls_out: true, ..LaneRules::new(LaneClass::Workload) })
    }

    async fn tick(&self, tick: Tick<'_>, fields: &Fields) -> Result<Emission, ProviderError> {
        let began = Instant::now();
        let trouble = call(tick.clients, spec::parse(fields)?).await.err();
        let (seconds, failed) = (began.elapsed().as_secs_f64(), trouble.is_some());
        let calls = |result: &str, counts: bool| {
            let mut labels = tick.labels();
            labels.insert("result".into(), result.into());
            tick.advance("keelson_probe_requests_total", labels, |last| {
                Measure::counted(last, counts.into())
            })
        };
        let series = vec![
            Series::gauge("keelson_probe_success", &tick.labels(), !failed),
            calls("success", !failed),
            calls("failure", failed),
            tick.advance("keelson_probe_duration_seconds", tick.labels(), |last| {
                Measure::observed(last, DEFAULT_BOUNDS, seconds)
            }),
        ];
        Ok(Emission { series, memory: None, trouble })
    }
}
