//! The lane that each resource contributes.

use std::collections::HashMap;

use keelson_access::{Caller, secrets};
use keelson_blueprints::live::{Foreseen, Preview, substrate};
use keelson_model::{
    Fault, Problem,
    id::SecretId,
    live::{LaneClass, LaneScope},
    scope::Right,
    secret,
};
use keelson_planner::{Value, drift::Tolerance};
use keelson_providers::lane::LaneRules;
use keelson_store::{Error, Result};
use serde::{Deserialize, Serialize};

const MOST_IN_A_BLUEPRINT: usize = 10_000;

/// What a lane does at each tick. A spec may be sensitive, so it is stored sealed.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Work {
    /// What its kind says. `secrets` has the ID and name of those that the spec may hold.
    Own { spec: Value, scheduled: bool, secrets: Vec<(SecretId, String)> },
    /// Reads the resource, and compares it with state.
    Watch(Tolerance),
    /// Says that the resource is there: it lives in state, where nothing can drift.
    Affirm,
}

impl Work {
    /// Refuses unless `actor` may have this done with a resource of `kind`.
    pub fn permit(&self, actor: &Caller, kind: &str) -> Result<()> {
        match self {
            Self::Own { secrets: used, .. } => {
                for (id, name) in used {
                    secrets::require(actor, Right::SecretsUse, *id, name)?;
                }
                actor.require(Right::ResourcesWrite, kind)
            }
            Self::Watch(_) | Self::Affirm => actor.require(Right::ResourcesRead, kind),
        }
    }
}

pub(super) struct Declared<'a> {
    pub logical_name: &'a str,
    pub kind: &'a str,
    pub rules: LaneRules,
    pub work: Work,
}

impl<'a> Declared<'a> {
    /// `None` if that can be told only after the apply.
    fn of(resource: Foreseen<'a>, secrets: &[(SecretId, String)]) -> Result<Option<Self>> {
        let Foreseen { logical_name, kind, is_outside, spec, tolerance } = resource;
        let known = keelson_providers::kind(kind).and_then(|kind| Some((kind, kind.lane()?)));
        let (rules, work) = match known {
            Some(_) if spec.has_unknown() => return Ok(None),
            Some((kind, own)) => {
                // With `ignore_changes`, this is a blend of two specs that were each checked alone.
                let (fields, hidden) = (spec.known_fields(), spec.sensitive_strings());
                if let Some(Fault { pointer, message, .. }) = kind.check(&fields).pop() {
                    return Err(Problem::fault(pointer, secret::scrub(&message, &hidden)).into());
                }
                let secrets = if spec.has_sensitive() { secrets.to_vec() } else { Vec::new() };
                let rules = own.rules(&fields);
                let rules = rules.map_err(|error| Problem::fault("", error.message))?;
                let scheduled = rules.schedule.is_some();
                (rules, Work::Own { spec: spec.clone(), scheduled, secrets })
            }
            None => (
                LaneRules { calls_out: is_outside, ..LaneRules::new(LaneClass::Construct) },
                if is_outside { Work::Watch(tolerance) } else { Work::Affirm },
            ),
        };
        Ok(Some(Self { logical_name, kind, rules, work }))
    }

    /// What it claims in its account.
    pub fn claims(&self) -> Vec<String> {
        let shared =
            self.rules.identities.iter().filter(|_| self.rules.scope == LaneScope::Substrate);
        shared.map(|identity| substrate::key(identity)).collect()
    }
}

/// The lanes that can be foreseen, and how many there will be in all. Refuses those that `actor`
/// could not run, and two that would emit one series.
pub(super) fn lanes<'a>(
    preview: &'a Preview,
    actor: &Caller,
) -> Result<(Vec<Declared<'a>>, usize)> {
    let resources = preview.resources()?;
    let count = resources.len();
    if count > MOST_IN_A_BLUEPRINT {
        let message = format!(
            "has {count} resources, and a live blueprint may have {MOST_IN_A_BLUEPRINT}; split it"
        );
        return Err(Problem::fault("/definition/resources", message).into());
    }
    let (mut lanes, mut emitters, secrets) = (Vec::new(), HashMap::new(), preview.secrets());
    for resource in resources {
        let name = resource.logical_name;
        let located = |error: Error| preview.locate(name, error);
        let Some(lane) = Declared::of(resource, &secrets).map_err(located)? else { continue };
        lane.work.permit(actor, lane.kind)?;
        for identity in &lane.rules.identities {
            if let Some(other) = emitters.insert((lane.rules.scope, identity.clone()), name) {
                let message = format!(
                    "`{name}` and `{other}` both emit {identity}; give one another name or label"
                );
                return Err(located(Problem::fault("", message).into()));
            }
        }
        lanes.push(lane);
    }
    Ok((lanes, count))
}
