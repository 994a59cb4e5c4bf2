//! What retrying or recovering an apply means for its blueprint.

use async_trait::async_trait;
use keelson_access::{Steward, Write};
use keelson_engine::{Handler, read};
use keelson_model::{
    operation::Operation,
    scope::Right,
    submission::{Recovery, RecoveryAction},
};
use keelson_store::Result;
use serde::Deserialize;

use super::{ChangeTask, Changer, Finisher, TASK, check_beside_lanes, require_permissions};
use crate::{
    claims,
    plans::{Detail, PlanRow, stale},
    row::{Hold, Row},
    state::Owner,
};

/// The steward of applies and their children.
pub struct ApplySteward;

/// What the parent's task and a child's have in common.
#[derive(Deserialize)]
struct AnyTask {
    owner: Owner,
}

/// Locks the operation's blueprint, and checks that the caller could have applied its plan.
async fn take(write: &mut Write<'_>, operation: &Operation) -> Result<(Row, PlanRow, Vec<u8>)> {
    let (account, sealed) =
        (operation.record.account_id, read::sealed(&mut write.tx, operation).await?);
    let AnyTask { owner } = write.vault.unseal(TASK, account, &sealed)?;
    let wanted = (owner.blueprint, Right::BlueprintsWrite);
    let blueprint = Row::authorized(&mut write.tx, write.request, wanted, Hold::Exclusive).await?;
    let plan = PlanRow::find(&mut write.tx, &account.into(), owner.plan, Detail::Outline).await?;
    require_permissions(write.caller, &plan)?;
    Ok((blueprint, plan, sealed))
}

#[async_trait]
impl Steward for ApplySteward {
    fn owns(&self, kind: &str) -> bool {
        kind == Finisher::KIND || kind == Changer::KIND
    }

    async fn before_retry(&self, write: &mut Write<'_>, operation: &Operation) -> Result<()> {
        let (blueprint, plan, _) = take(write, operation).await?;
        blueprint.require_unlocked(&mut write.tx).await?;
        check_beside_lanes(&blueprint, &plan)?;
        if blueprint.state_revision != plan.state_revision
            && blueprint.state_changed_by != Some(plan.id)
        {
            return Err(stale("another apply has changed the state since this one ended".into()));
        }
        // An apply that changed nothing may still have settled on another definition.
        let superseded = sqlx::query(
            "SELECT FROM plans
             WHERE blueprint_id = $1 AND apply_operation_id > $2 AND blueprint_revision <> $3",
        );
        let superseded =
            superseded.bind(blueprint.id).bind(operation.id).bind(plan.blueprint_revision);
        if superseded.fetch_optional(&mut *write.tx).await?.is_some() {
            return Err(stale("another definition has been applied since this apply ended".into()));
        }
        Ok(())
    }

    async fn before_recovery(
        &self,
        write: &mut Write<'_>,
        operation: &Operation,
        recovery: &Recovery,
        in_doubt: bool,
    ) -> Result<()> {
        let (blueprint, _, sealed) = take(write, operation).await?;
        if !in_doubt {
            return Ok(());
        }
        let ChangeTask { located, .. } = write.vault.unseal(TASK, blueprint.account(), &sealed)?;
        let name = located.step.logical_name.as_str();
        if recovery.action != RecoveryAction::Adopt {
            claims::follow_state(&mut write.tx, blueprint.id, &[name]).await?;
        }
        let query = match recovery.action {
            RecoveryAction::Abandon => sqlx::query(
                "INSERT INTO possible_orphans (kind, logical_name, account_id, blueprint_id, operation_id)
                 VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT DO NOTHING",
            )
            .bind(&located.kind)
            .bind(name)
            .bind(blueprint.account()),
            // It may have been abandoned before, and retried since.
            _ => sqlx::query("DELETE FROM possible_orphans WHERE blueprint_id = $1 AND operation_id = $2"),
        };
        query.bind(blueprint.id).bind(operation.id).execute(&mut *write.tx).await?;
        Ok(())
    }
}
