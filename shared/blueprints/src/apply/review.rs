//! An apply that needs review: the packet shows the plan.

use async_trait::async_trait;
use keelson_access::{Caller, Write, accounts, find_caller, prepare_only};
use keelson_model::{
    Code, Problem,
    id::{OperationId, TokenId},
    plan::{self, PlanMode, PlanStatus},
    review::{Packet, PacketType},
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_store::{Error, Result};
use serde_json::json;
use sqlx::PgConnection;

use super::{check, check_beside_lanes, is_of_what_runs, start_reviewed};
use crate::{
    plans::{self, Detail, PlanRow},
    row::Row,
};

/// The author of a plan's definition, and the maker of the plan.
pub(super) async fn authors(conn: &mut PgConnection, plan: &PlanRow) -> Result<Vec<TokenId>> {
    let query = sqlx::query_scalar(
        "SELECT author_id FROM blueprint_revisions WHERE id = $1 AND author_id IS NOT NULL
         UNION
         SELECT actor_id FROM operations WHERE id = $2",
    );
    let query = query.bind(plan.source_revisions.0.definition).bind(plan.planning_operation_id);
    Ok(query.fetch_all(conn).await?)
}

/// Opens the packet for a plan that could be applied now, unless it needs no review.
///
/// What a prepare-only token wrote or planned is held whoever applies it. Otherwise a nightly job
/// that applies the latest definition would carry that token's edits outside.
pub(super) async fn hold_if_required(
    write: &mut Write<'_>,
    blueprint: &Row,
    plan: &PlanRow,
) -> Result<Option<Packet>> {
    let authors = authors(&mut write.tx, plan).await?;
    let is_required = write.caller.prepare_only
        || accounts::requires_review(&mut write.tx, blueprint.account()).await?
        || prepare_only::any(&mut write.tx, &authors).await?;
    if !is_required {
        return Ok(None);
    }
    prepare(write, blueprint, plan, &authors).await.map(Some)
}

async fn prepare(
    write: &mut Write<'_>,
    blueprint: &Row,
    plan: &PlanRow,
    authors: &[TokenId],
) -> Result<Packet> {
    let account = blueprint.account();
    let open = keelson_reviews::open_packet_of(&mut write.tx, plan.id.into()).await?;
    if let Some(id) = open {
        let problem = Problem::new(Code::InvalidState, format!("the plan is under review as {id}"));
        let remedy = format!("Have it approved and executed: `keelson review {id}`.");
        return Err(problem.remedy(remedy).detail("review_packet_id", id).into());
    }
    let summary = plan.summary.0;
    let proposal = Proposal {
        packet_type: PacketType::BlueprintApply,
        account,
        resource: plan.id.into(),
        resource_path: plan::path(blueprint.id, plan.id),
        summary: format!(
            "Apply a {} plan of {}: {} to create, {} to update, {} to replace, {} to delete",
            plan.mode,
            blueprint.label(),
            summary.create,
            summary.update,
            summary.replace,
            summary.delete
        ),
        blocked_actions: &["apply_plan"],
    };
    let id = keelson_reviews::open(write, proposal).await?;
    keelson_reviews::credit(&mut write.tx, id, authors).await?;
    keelson_reviews::read::outline(&mut write.tx, account, id).await
}

/// The packet type `blueprint_apply`. The apply runs with the permissions of whoever asked for it.
pub struct ApplyReview;

async fn applier(conn: &mut PgConnection, link: Link) -> Result<Caller> {
    let gone = || Problem::new(Code::InvalidState, "the token that asked for the apply has ended");
    Ok(find_caller(conn, link.preparer).await?.ok_or_else(gone)?)
}

#[async_trait]
impl Reviewable for ApplyReview {
    fn packet_type(&self) -> PacketType {
        PacketType::BlueprintApply
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let (reach, id) = (link.account.into(), link.resource.into());
        let (blueprint, plan) = match plans::find(conn, &reach, id).await {
            Err(Error::Refused(_)) => return Ok(None),
            found => found?,
        };
        let checked = async {
            let row = PlanRow::find(conn, &reach, id, Detail::Outline).await?;
            let actor = applier(conn, link).await?;
            check(conn, &actor, &blueprint, &row, true).await?;
            // Of a live blueprint, only a repair gets such a plan held.
            if row.mode == PlanMode::Normal && is_of_what_runs(&blueprint, &row) {
                return Ok(());
            }
            check_beside_lanes(&blueprint, &row)
        };
        let blockers = Vec::from_iter(keelson_reviews::obstacle(checked.await)?);
        let connections = Vec::from_iter(plan.source_revisions.connections.into_keys());
        let connections = keelson_connections::read::addresses(conn, &connections).await?;
        let content = json!({
            "blueprint": blueprint.label(),
            "blueprint_id": blueprint.id,
            "plan_id": plan.id,
            "mode": plan.mode,
            "connections": connections,
            "stale": plan.status == PlanStatus::Stale,
            "summary": plan.summary,
            "changes": plan.changes,
            "output_changes": plan.output_changes,
        });
        Ok(Some(Subject { revision: plan.record.revision, content, blockers }))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let actor = applier(&mut write.tx, link).await?;
        start_reviewed(write, &actor, link.account, link.resource.into()).await
    }
}
