//! Blueprints, with their revisions, plans and state.

use std::time::Duration;

use keelson_model::audit::Audited;
use keelson_model::blueprint::{
    Blueprint, NewBlueprint, NewRevision, Revealed, Revision, State, path,
};
use keelson_model::history::{self, StateVersion};
use keelson_model::id::{BlueprintId, PlanId, RevisionId};
use keelson_model::operation::Operation;
use keelson_model::plan::{self, NewPlan, Plan};
use keelson_model::review::Gated;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{Client, Error};

const BLUEPRINTS: &str = "/v1/blueprints";

impl Client {
    /// Stores a blueprint. Nothing is provisioned.
    pub async fn create_blueprint(&self, new: &NewBlueprint) -> Result<Audited<Blueprint>, Error> {
        self.post(BLUEPRINTS).json(new).send_audited().await
    }

    /// Every blueprint, or those of one namespace, without state.
    pub async fn blueprints(&self, namespace: Option<&str>) -> Result<Vec<Blueprint>, Error> {
        self.get(BLUEPRINTS).query_if("namespace", namespace).all().await
    }

    /// The blueprint with this name, without its state, if there is one.
    pub async fn find_blueprint(
        &self,
        namespace: &str,
        name: &str,
    ) -> Result<Option<Blueprint>, Error> {
        self.get(BLUEPRINTS).query("namespace", namespace).query("name", name).first().await
    }

    /// One blueprint, with its state.
    pub async fn blueprint(&self, id: BlueprintId) -> Result<Blueprint, Error> {
        self.get(path(id)).send().await
    }

    /// Deletes a blueprint that manages nothing.
    pub async fn delete_blueprint(&self, id: BlueprintId) -> Result<(), Error> {
        self.delete(path(id)).send_empty().await
    }

    /// One revision, with its definition as it was sent.
    pub async fn revision(&self, of: BlueprintId, id: RevisionId) -> Result<Revision, Error> {
        self.get(format!("{}/revisions/{id}", path(of))).send().await
    }

    /// A blueprint's revisions, newest first, without their definitions.
    pub async fn revisions(&self, of: BlueprintId) -> Result<Vec<Revision>, Error> {
        self.get(format!("{}/revisions", path(of))).all().await
    }

    /// Stores the next definition of `blueprint`, unless it has changed since it was read.
    pub async fn create_revision(
        &self,
        blueprint: &Blueprint,
        new: &NewRevision,
    ) -> Result<Audited<Revision>, Error> {
        let request = self.post(format!("{}/revisions", path(blueprint.id)));
        request.if_match(blueprint.record.revision).json(new).send_audited().await
    }

    /// Plans `blueprint`, unless it has changed since it was read. After `wait`, the plan is
    /// returned even if it is still being made.
    pub async fn create_plan(
        &self,
        blueprint: &Blueprint,
        new: &NewPlan,
        wait: Duration,
    ) -> Result<Audited<Plan>, Error> {
        let request = self.post(format!("{}/plans", path(blueprint.id))).wait(wait);
        request.if_match(blueprint.record.revision).json(new).send_audited().await
    }

    /// One plan, after waiting up to `wait` for planning to end.
    pub async fn plan(&self, id: PlanId, wait: Duration) -> Result<Plan, Error> {
        self.get(format!("/v1/plans/{id}")).wait(wait).send().await
    }

    /// Starts to apply `plan`, and returns the parent operation; or has it held for review.
    pub async fn apply(&self, plan: &Plan) -> Result<Audited<Gated<Operation>>, Error> {
        let request = self.post(format!("{}/apply", plan::path(plan.blueprint_id, plan.id)));
        request.if_match(plan.record.revision).send_gated().await
    }

    /// What a blueprint manages.
    pub async fn state(&self, id: BlueprintId) -> Result<State, Error> {
        self.get(format!("{}/state", path(id))).send().await
    }

    /// The states that applies have left, newest first, without their contents.
    pub async fn state_history(&self, id: BlueprintId) -> Result<Vec<StateVersion>, Error> {
        self.get(history::path(id)).all().await
    }

    /// The state as one apply left it.
    pub async fn state_version(
        &self,
        id: BlueprintId,
        revision: i64,
    ) -> Result<StateVersion, Error> {
        self.get(format!("{}/{revision}", history::path(id))).send().await
    }

    /// An output in clear. The server audits this.
    pub async fn reveal_output(&self, id: BlueprintId, key: &str) -> Result<Revealed, Error> {
        let key = utf8_percent_encode(key, NON_ALPHANUMERIC);
        let request = self.post(format!("{}/outputs/{key}/reveal", path(id)));
        request.without_idempotency_key().send().await
    }
}
