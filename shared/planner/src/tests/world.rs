//! A pretend outside system, and an apply that runs a plan against it as a worker would.

use std::collections::BTreeMap;

use keelson_model::{Fault, id::ResourceId, secret::SecretText};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};

use super::kinds::catalog;
use crate::{
    Definition, Document, Expansion, Plan, State, Value,
    kind::Fields,
    marks,
    plan::{self, Secrets},
    state::{Mapped, Observation, Observations},
    step::{Progress, Step, Work},
};

pub const SHOP: &str = "
variables:
  env: {type: string, default: dev}
  teams: {type: list, default: [billing, search]}
resources:
  pw: {kind: password}
  owner:
    kind: role
    connection: local
    spec:
      name: shop_${var.env}
      password: ${pw.value}
  db:
    kind: database
    connection: local
    spec:
      name: shop_${var.env}
      owner: ${owner.name}
  schemas:
    kind: schema
    connection: local
    for_each: ${var.teams}
    spec:
      database: ${db.name}
      name: ${each.key}
outputs:
  database: ${db.name}
  url: postgres://${owner.name}:${pw.value}@host/${db.name}
";

pub fn fields(json: Json) -> Fields {
    json.as_object().unwrap().clone()
}

pub fn define(text: &str) -> Result<Definition, Vec<Fault>> {
    Definition::new(&Document::parse(text)?, &catalog())
}

pub fn expand(text: &str, variables: Json) -> Result<Expansion, Vec<Fault>> {
    define(text)?.expand(&fields(variables))
}

/// Faults on one line each, as `LINE:COLUMN POINTER MESSAGE`.
pub fn lines(faults: &[Fault]) -> String {
    let line = |fault: &Fault| {
        let (line, column) = (fault.line.unwrap_or(0), fault.column.unwrap_or(0));
        format!("{line}:{column} {} {}", fault.pointer, fault.message)
    };
    faults.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_one_fault(faults: &[Fault], expected: &str) {
    let found = lines(faults);
    assert!(faults.len() == 1 && found.contains(expected), "wanted {expected}\nfound {found}");
}

/// A plan's changes, as `ACTION NAME`.
pub fn changes(plan: &Plan) -> Vec<String> {
    plan.changes.iter().map(|c| format!("{} {}", c.action.as_str(), c.logical_name)).collect()
}

pub fn blockers(plan: &Plan) -> Vec<&str> {
    plan.blockers.iter().map(|blocker| blocker.code.as_str()).collect()
}

pub fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}

pub fn resource_id(number: usize) -> ResourceId {
    format!("res_{number:026}").parse().unwrap()
}

#[derive(Clone, Default)]
pub struct World {
    pub state: State,
    pub secrets: Secrets,
    pub variables: Fields,
    /// The spec of each resource outside, by external ID.
    pub outside: BTreeMap<String, Fields>,
    made: usize,
}

impl World {
    pub fn after(text: &str) -> Self {
        let mut world = Self::default();
        world.converge(text);
        world
    }

    pub fn set_secret(&mut self, name: &str, value: &str) {
        self.secrets.insert(name.into(), SecretText(value.into()));
    }

    pub fn change_by_hand(&mut self, name: &str, field: &str, value: Json) {
        let id = &self.state.resources[name].external_id;
        self.outside.get_mut(id).unwrap().insert(field.into(), value);
    }

    pub fn delete_by_hand(&mut self, name: &str) {
        self.outside.remove(&self.state.resources[name].external_id);
    }

    pub fn observe(&self) -> Observations {
        let observe = |mapped: &Mapped| match self.outside.get(&mapped.external_id) {
            None => Observation::Gone,
            Some(spec) => {
                let attributes = attributes(&mapped.kind, &mapped.external_id, spec);
                Observation::Found { spec: spec.clone(), attributes, memo: None }
            }
        };
        self.state.resources.iter().map(|(name, mapped)| (name.clone(), observe(mapped))).collect()
    }

    pub fn try_plan(&self, text: &str) -> Result<Plan, Vec<Fault>> {
        let expansion = define(text)?.expand(&self.variables)?;
        plan::normal("shop", &expansion, &self.secrets, &self.state, &self.observe())
    }

    pub fn plan(&self, text: &str) -> Plan {
        self.try_plan(text).unwrap()
    }

    /// Plans and applies, and checks that nothing is left to do.
    pub fn converge(&mut self, text: &str) -> Plan {
        let plan = self.plan(text);
        self.apply(&plan);
        let again = self.plan(text);
        assert_eq!((&again.changes, &again.output_changes), (&vec![], &vec![]), "{text}");
        assert_eq!(again.refreshes, [], "{text}");
        plan
    }

    pub fn apply(&mut self, plan: &Plan) {
        assert_eq!(plan.blockers, []);
        self.state.resources.extend(plan.refreshes.iter().cloned());
        for step in &plan.steps {
            self.run(&stored(step));
        }
        if let Some(outputs) = &plan.outputs {
            self.state.outputs = stored(outputs).evaluate(|name| self.attributes_of(name));
        }
    }

    pub fn attributes_of(&self, name: &str) -> Option<&Value> {
        self.state.resources.get(name).map(|mapped| &mapped.attributes)
    }

    /// The spec of the step's resource as it is now.
    pub fn read(&self, step: &Step) -> Option<Value> {
        let before = step.before()?;
        let (catalog, spec) = (catalog(), self.outside.get(&before.external_id)?);
        Some(
            marks::mark(catalog.get(&before.kind)?.info(), &before.spec, spec, &Fields::new()).spec,
        )
    }

    pub fn final_spec(&self, step: &Step) -> Option<Result<Value, Vec<Fault>>> {
        let (catalog, desired, needs) = (catalog(), step.desired()?, step.needs());
        let attributes = |name: &str| self.attributes_of(name).filter(|_| needs.contains(name));
        Some(desired.spec(catalog.get(&desired.kind)?, attributes))
    }

    pub fn run(&mut self, step: &Step) {
        let name = &step.logical_name;
        let (current, spec) = (self.read(step), self.final_spec(step).map(Result::unwrap));
        let progress = step.progress(current.as_ref(), spec.as_ref());
        assert!(!matches!(progress, Progress::Changed(_)), "{progress:?}");
        match &step.work {
            Work::Create { .. } => self.create(step, &spec.unwrap()),
            Work::Update { before, .. } => {
                let spec = step.keep_ignored(&spec.unwrap(), &current.unwrap());
                self.write(step, before.resource_id, &before.external_id, &spec);
            }
            Work::Replace { before, .. } => {
                self.outside.remove(&before.external_id);
                self.create(step, &spec.unwrap());
            }
            Work::Delete { before, .. } => {
                self.outside.remove(&before.external_id);
                self.state.resources.remove(name).unwrap();
            }
            Work::Record(record) => drop(self.state.resources.insert(name.clone(), record.clone())),
            Work::Rename { from } => {
                let record = self.state.resources.remove(from).unwrap();
                self.state.resources.insert(name.clone(), record);
            }
            Work::Detach => drop(self.state.resources.remove(name).unwrap()),
        }
    }

    fn create(&mut self, step: &Step, spec: &Value) {
        self.made += 1;
        let id = resource_id(self.made);
        self.write(step, id, &format!("x{}", self.made), spec);
    }

    fn write(&mut self, step: &Step, id: ResourceId, external_id: &str, sent: &Value) {
        let (catalog, desired) = (catalog(), step.desired().unwrap());
        let spec = sent.known_fields();
        let attributes = attributes(&desired.kind, external_id, &spec);
        let rules = catalog.get(&desired.kind).unwrap();
        let record = desired.record(rules, id, sent, external_id, &spec, &attributes);
        self.state.resources.insert(step.logical_name.clone(), stored(&record));
        self.outside.insert(external_id.into(), spec);
    }
}

pub fn attributes(kind: &str, external_id: &str, spec: &Fields) -> Fields {
    fields(match kind {
        "value" => json!({"output": spec.get("input")}),
        "password" => json!({"value": format!("hush-{external_id}")}),
        "item" => json!({"id": external_id, "reply": {"echo": spec.get("body")}}),
        _ => json!({"name": spec["name"], "id": external_id}),
    })
}
