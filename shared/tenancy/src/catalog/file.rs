//! One service, as its file gives it.

use std::collections::BTreeMap;

use keelson_access::quota::Quota;
use keelson_blueprints::driven;
use keelson_model::{
    Fault, json, name,
    service::{Lifecycle, Service, ServicePlan},
    typed,
};
use keelson_planner::{Document, document};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Instance, Terms};
use crate::usage::BUILT_IN_METERS;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ServiceFile {
    pub name: String,
    #[serde(default)]
    description: String,
    #[serde(default = "available")]
    pub lifecycle: Lifecycle,
    /// Beside those that every service has.
    #[serde(default)]
    meters: Vec<String>,
    #[schema(min_items = 1)]
    pub plans: Vec<PlanFile>,
    #[schema(value_type = Object)]
    blueprint: Value,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlanFile {
    pub name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    features: Vec<String>,
    #[serde(default)]
    limits: BTreeMap<String, u64>,
    #[serde(default)]
    #[schema(value_type = Object)]
    variables: Map<String, Value>,
}

fn available() -> Lifecycle {
    Lifecycle::Available
}

impl ServiceFile {
    pub fn read(bytes: &[u8], quotas: &[Quota]) -> Result<Self, Vec<Fault>> {
        let document = Document::parse(&document::decode(bytes).map_err(|fault| vec![fault])?)?;
        let checked = typed::read(document.to_json()).and_then(|file: Self| {
            let faults = file.faults(quotas);
            if faults.is_empty() { Ok(file) } else { Err(faults) }
        });
        checked.map_err(|faults| faults.into_iter().map(|fault| document.locate(fault)).collect())
    }

    fn faults(&self, quotas: &[Quota]) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut check_name = |pointer: String, text: &str, is_taken: bool| {
            let taken = is_taken.then(|| format!("`{text}` is defined already; rename this one"));
            faults.extend(name::check(text).err().or(taken).map(|why| Fault::new(pointer, why)));
        };
        check_name("/name".into(), &self.name, false);
        let quotas = quotas.iter().map(|quota| quota.name);
        for (index, meter) in self.meters.iter().enumerate() {
            let earlier = self.meters[..index].iter().map(String::as_str);
            let mut taken = quotas.clone().chain(BUILT_IN_METERS).chain(earlier);
            check_name(format!("/meters/{index}"), meter, taken.any(|name| name == meter));
        }
        for (index, plan) in self.plans.iter().enumerate() {
            let is_taken = self.plans[..index].iter().any(|earlier| earlier.name == plan.name);
            check_name(format!("/plans/{index}/name"), &plan.name, is_taken);
        }

        let limitable = quotas.chain(self.meters.iter().map(String::as_str));
        for (index, plan) in self.plans.iter().enumerate() {
            let place = format!("/plans/{index}");
            for limit in
                plan.limits.keys().filter(|key| !limitable.clone().any(|name| name == *key))
            {
                let pointer = json::pointer(&format!("{place}/limits"), limit);
                faults.push(Fault::new(pointer, name::unknown("limit", limit, limitable.clone())));
            }
            for fault in self.blueprint_faults(plan, &place) {
                // A fault in the blueprint itself is the same for every plan.
                if !faults.contains(&fault) {
                    faults.push(fault);
                }
            }
        }
        faults
    }

    fn blueprint_faults(&self, plan: &PlanFile, place: &str) -> Vec<Fault> {
        let variables = self.terms(plan).variables(&Instance::sample());
        let faults = driven::check(&self.blueprint, &variables).err().unwrap_or_default();
        let placed = |fault: Fault| {
            let variable = fault.pointer.strip_prefix("/variables/");
            let is_the_plans = variable.is_some_and(|name| !name.contains('/'));
            fault.under(if is_the_plans { place } else { "/blueprint" })
        };
        faults.into_iter().map(placed).collect()
    }

    pub fn terms(&self, plan: &PlanFile) -> Terms {
        Terms {
            plan: plan.name.clone(),
            features: plan.features.clone(),
            limits: plan.limits(),
            meters: self.meters(),
            variables: plan.variables.clone(),
            blueprint: self.blueprint.clone(),
        }
    }

    fn meters(&self) -> Vec<String> {
        BUILT_IN_METERS.map(Into::into).into_iter().chain(self.meters.iter().cloned()).collect()
    }

    pub fn shown(&self) -> Service {
        let shown = |plan: &PlanFile| ServicePlan {
            name: plan.name.clone(),
            description: plan.description.clone(),
            features: plan.features.clone(),
            limits: plan.limits(),
        };
        Service {
            name: self.name.clone(),
            description: self.description.clone(),
            lifecycle: self.lifecycle,
            plans: self.plans.iter().map(shown).collect(),
            meters: self.meters(),
            import_path: format!("/v1/services/{}", self.name),
        }
    }
}

impl PlanFile {
    fn limits(&self) -> BTreeMap<String, i64> {
        let storable = |most: u64| i64::try_from(most).unwrap_or(i64::MAX);
        self.limits.iter().map(|(name, most)| (name.clone(), storable(*most))).collect()
    }
}
