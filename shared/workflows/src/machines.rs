//! Reads definitions, and keeps those of stored versions ready to run.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use keelson_asl::Machine;
use keelson_model::{Fault, Problem, id::WorkflowId, workflow::WorkflowType};
use keelson_planner::Document;
use keelson_store::{Error, JsonText, Result, off_thread};
use serde_json::Value;
use sqlx::PgConnection;

/// The name of a state that is tried out on its own.
pub(crate) const TRIAL_STATE: &str = "TestState";
/// Past this many versions the cache starts afresh.
const CACHED: usize = 1_000;

/// What a definition is read as.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Whole(WorkflowType),
    OneState,
}

/// A definition that the language accepts.
pub(crate) struct Parsed {
    pub machine: Machine,
    /// For the positions of faults, if it came as text.
    text: Option<Document>,
}

impl Parsed {
    /// Reads an object, or a string of YAML or JSON.
    pub async fn new(sent: Value, form: Form) -> Result<Self> {
        off_thread(usize::MAX, move || {
            let text = match &sent {
                Value::String(text) => {
                    Some(Document::parse(text).map_err(|faults| refusal(None, faults))?)
                }
                _ => None,
            };
            let json = text.as_ref().map_or(sent, Document::to_json);
            let machine = match form {
                Form::Whole(WorkflowType::Standard) => {
                    Machine::new(&json, keelson_asl::WorkflowType::Standard)
                }
                Form::Whole(WorkflowType::Express) => {
                    Machine::new(&json, keelson_asl::WorkflowType::Express)
                }
                Form::OneState => Machine::of_state(TRIAL_STATE, &json),
            };
            Ok(Self { machine: machine.map_err(|faults| refusal(text.as_ref(), faults))?, text })
        })
        .await
    }

    /// The refusal of this definition for faults that the language cannot see.
    pub fn refusal(&self, faults: Vec<Fault>) -> Error {
        refusal(self.text.as_ref(), faults)
    }
}

/// A definition as an object, whichever way it was sent.
pub(crate) async fn document(sent: Value) -> Result<Value> {
    let Value::String(text) = sent else { return Ok(sent) };
    off_thread(text.len(), move || {
        Ok(Document::parse(&text).map_err(|faults| refusal(None, faults))?.to_json())
    })
    .await
}

fn refusal(text: Option<&Document>, faults: Vec<Fault>) -> Error {
    let place = |fault| match text {
        Some(text) => text.locate(fault).under("/definition"),
        None => Fault::under(fault, "/definition"),
    };
    Problem::invalid(faults.into_iter().map(place).collect()).into()
}

type Cache = HashMap<(WorkflowId, i32), Arc<Machine>>;

/// The versions that this process has used. A version never changes. Cheap to clone.
#[derive(Clone, Default)]
pub struct Machines(Arc<Mutex<Cache>>);

impl Machines {
    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn cached(&self, workflow: WorkflowId, version: i32) -> Option<Arc<Machine>> {
        self.cache().get(&(workflow, version)).cloned()
    }

    pub(crate) async fn get(
        &self,
        conn: &mut PgConnection,
        workflow: WorkflowId,
        version: i32,
    ) -> Result<Arc<Machine>> {
        if let Some(machine) = self.cached(workflow, version) {
            return Ok(machine);
        }
        let stored: Option<(JsonText<Value>, WorkflowType, bool)> = sqlx::query_as(
            "SELECT definition, type, trial
             FROM workflow_versions AS stored
             JOIN workflows ON id = workflow_id
             WHERE workflow_id = $1 AND stored.version = $2",
        )
        .bind(workflow)
        .bind(version)
        .fetch_optional(conn)
        .await?;
        let unknown =
            || Problem::fault("/version", format!("the workflow has no version {version}"));
        let (definition, workflow_type, is_trial) = stored.ok_or_else(unknown)?;
        let form = if is_trial { Form::OneState } else { Form::Whole(workflow_type) };
        let machine = Arc::new(Parsed::new(definition.0, form).await?.machine);
        let mut cache = self.cache();
        if cache.len() >= CACHED {
            cache.clear();
        }
        cache.insert((workflow, version), machine.clone());
        Ok(machine)
    }
}
