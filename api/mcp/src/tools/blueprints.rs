//! `plan_blueprint` and `apply_plan`.

use std::time::Duration;

use keelson_model::{
    blueprint::{self, Blueprint, NewBlueprint, NewRevision, Revision},
    id::PlanId,
    name::DEFAULT_NAMESPACE,
    plan::{self, NewPlan, PlanMode},
};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::operations::started_or_held;
use crate::{
    call::{Call, would, written},
    failure::{Failure, Outcome},
    tool::{Effect, Tool},
    views::{self, Window},
};

/// The blueprint `label` with `definition` as its latest, or `None` if a dry run would have stored
/// that. The same text is not stored again, which would make earlier plans stale.
pub(super) async fn store(
    call: &Call,
    label: &str,
    definition: Option<String>,
) -> Outcome<Option<Blueprint>> {
    let client = &call.client;
    let (namespace, name) = label.split_once('/').unwrap_or((DEFAULT_NAMESPACE, label));
    let stored = match (client.find_blueprint(namespace, name).await?, definition) {
        (None, None) => return Err(Failure::missing("blueprint", label, "Give its `definition`.")),
        (Some(found), None) => return Ok(Some(found)),
        (None, Some(text)) => {
            let (name, namespace) = (name.into(), Some(namespace.into()));
            let new = NewBlueprint { name, namespace, owner: None, definition: text.into() };
            call.write("store", client.post("/v1/blueprints").json(&new)).send().await?
        }
        (Some(mut found), Some(text)) => {
            let new = NewRevision { definition: text.into() };
            let latest = client.revision(found.id, found.definition_revision_id).await?;
            if latest.definition.as_ref() == Some(&new.definition) {
                return Ok(Some(found));
            }
            let request = client.post(format!("{}/revisions", blueprint::path(found.id)));
            let request = request.if_match(found.record.revision).json(&new);
            let revision: Revision = call.write("store", request).send().await?;
            found.definition_revision_id = revision.id;
            found.record.revision = revision.record.revision;
            found
        }
    };
    Ok(Some(stored).filter(|_| !call.is_dry_run()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlanBlueprint {
    /// The blueprint, as `name` or `namespace/name`.
    name: String,
    /// Its whole text in YAML or JSON, to store first. Leave it out to plan what is stored.
    definition: Option<String>,
    /// Values for the definition's variables.
    #[serde(default)]
    #[schema(value_type = Object)]
    variables: Map<String, Value>,
    /// Plan to delete every resource that the blueprint manages.
    #[serde(default)]
    destroy: bool,
    /// Resources to replace even if nothing about them differs, by logical name.
    #[serde(default)]
    replace: Vec<String>,
    /// An earlier revision of the state, whose definition and variables to plan instead.
    rollback_to: Option<i64>,
}

impl Tool for PlanBlueprint {
    const NAME: &str = "plan_blueprint";
    const TITLE: &str = "Plan a blueprint";
    const DESCRIPTION: &str = "Stores a blueprint's definition, compares it with the real resources \
        and returns a plan of what would be created, updated, replaced or deleted. It changes \
        nothing outside Keelson. To edit a stored blueprint, `inspect` it first: a resource that \
        the new text leaves out is planned for deletion.";
    const EFFECT: Effect = Effect::Prepares;

    async fn run(self, call: Call) -> Outcome {
        let Some(stored) = store(&call, &self.name, self.definition).await? else {
            return Ok(would("store this definition, which is valid, and then plan it"));
        };
        let new = NewPlan {
            definition_revision_id: self
                .rollback_to
                .is_none()
                .then_some(stored.definition_revision_id),
            replace: self.replace,
            rollback_to: self.rollback_to,
            mode: self.destroy.then_some(PlanMode::Destroy),
            variables: self.variables,
            ..NewPlan::default()
        };
        let request = call.client.post(format!("{}/plans", blueprint::path(stored.id)));
        let request = request.if_match(stored.record.revision).wait(call.wait()).json(&new);
        let reply = call.write("plan", request).send_audited().await?;
        if reply.dry_run {
            return Ok(would(
                "plan the stored definition; a real plan changes nothing outside either",
            ));
        }
        Ok(written(&reply, views::blueprints::plan(&reply.result, Window::default())))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ApplyPlan {
    /// The `id` that `plan_blueprint` returned.
    plan_id: PlanId,
}

impl Tool for ApplyPlan {
    const NAME: &str = "apply_plan";
    const TITLE: &str = "Apply a plan";
    const DESCRIPTION: &str = "Makes exactly the changes of a plan that is `ready`, which can delete \
        real resources and their data. Returns the operation that does so or, where review is \
        required, a review packet. Afterwards, `inspect` the blueprint for its outputs.";
    const EFFECT: Effect = Effect::Acts;

    async fn run(self, call: Call) -> Outcome {
        let found = call.client.plan(self.plan_id, Duration::ZERO).await?;
        let request =
            call.client.post(format!("{}/apply", plan::path(found.blueprint_id, found.id)));
        started_or_held(&call, call.write("apply", request.if_match(found.record.revision))).await
    }
}
