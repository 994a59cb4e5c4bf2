//! `validate`.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{blueprints, workflows};
use crate::{
    call::Call,
    failure::Outcome,
    tool::{Effect, Tool},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Language {
    Blueprint,
    Workflow,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Validate {
    /// What the definition is of.
    what: Language,
    /// The name that it would be stored under.
    name: String,
    /// Its text, in YAML or JSON.
    definition: String,
}

impl Tool for Validate {
    const NAME: &str = "validate";
    const TITLE: &str = "Validate a definition";
    const DESCRIPTION: &str = "Checks that a blueprint or a workflow could be stored, and lists its \
        faults with their lines. It stores nothing, and reads nothing outside Keelson.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, mut call: Call) -> Outcome {
        call.conventions.dry_run = true;
        let definition = Some(self.definition);
        match self.what {
            Language::Blueprint => drop(blueprints::store(&call, &self.name, definition).await?),
            Language::Workflow => drop(workflows::store(&call, &self.name, definition).await?),
        }
        Ok(json!({"valid": true}))
    }
}
