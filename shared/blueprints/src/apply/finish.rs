//! The parent's own step, which runs once its children have ended: it works out the outputs.

use async_trait::async_trait;
use keelson_access::Access;
use keelson_engine::{Failure, Handler, OnCancel, Output, Step};
use keelson_model::plan::PlanMode;
use keelson_planner::outputs::Outputs;
use keelson_store::{Result, Tx};
use serde::{Deserialize, Serialize};
use serde_json::{json, value::to_raw_value};

use super::TASK;
use crate::state::{self, Owner, SealedOutputs};

/// What the parent operation is given.
#[derive(Serialize, Deserialize)]
pub(super) struct FinishTask {
    pub owner: Owner,
    pub mode: PlanMode,
    /// `None` if the plan leaves the outputs alone.
    pub outputs: Option<Outputs>,
}

pub(crate) struct Finisher(Access);

impl Finisher {
    pub fn new(access: &Access) -> Self {
        Self(access.clone())
    }
}

#[async_trait]
impl Handler for Finisher {
    type Record = SealedOutputs;
    const KIND: &'static str = "blueprint.apply";
    const ON_CANCEL: OnCancel = OnCancel::Finish;

    async fn run(&self, step: &Step, records: &mut Vec<SealedOutputs>) -> Result<Output, Failure> {
        let Access { db, vault, .. } = &self.0;
        let FinishTask { owner, mode, outputs } = vault.unseal(TASK, step.account, &step.sealed)?;
        let mut conn = db.read().await?;
        // What a failed destroy leaves may still be in use, and an output the only way in to it.
        let keeps_outputs =
            mode == PlanMode::Destroy && state::is_mapped(&mut conn, owner.blueprint, None).await?;
        if let Some(outputs) = outputs.filter(|_| !keeps_outputs) {
            let needs = Vec::from_iter(outputs.needs());
            let resources =
                state::records(&mut conn, vault, (owner.account, owner.blueprint), Some(&needs))
                    .await?;
            let values = outputs.evaluate(|name| Some(&resources.get(name)?.mapped.attributes));
            if values != state::outputs(&mut conn, vault, owner.account, owner.blueprint).await? {
                records.push(SealedOutputs::new(vault, owner, &values)?);
            }
        }
        Ok(to_raw_value(&json!({"outputs_changed": !records.is_empty()}))?)
    }

    async fn commit(&self, tx: &mut Tx, outputs: &[&SealedOutputs]) -> Result<()> {
        state::write_outputs(tx, outputs).await
    }
}
