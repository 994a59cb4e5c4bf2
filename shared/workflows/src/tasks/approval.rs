//! `keelson:approval`: the run waits at a review packet until somebody else executes it.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_asl::{Failure, Task};
use keelson_engine::{NewOperation, Origin, Step, Work};
use keelson_model::{
    id::{OperationId, PacketId, RunId, ThreadId},
    name,
    review::{Packet, PacketType},
    scope::Right,
    workflow_run,
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_store::{JsonText, Result, to_json};
use serde_json::json;
use sqlx::PgConnection;

use crate::{
    SERVICE,
    thread::{Pending, same},
};

/// Opens the packet of one attempt at an approval. Its resource is the step.
pub(super) struct AskApproval<'a>(pub &'a Step, pub &'a Task);

#[async_trait]
impl Command for AskApproval<'_> {
    type Output = PacketId;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_approval.create";
    const RIGHT: Option<Right> = None;
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<PacketId>> {
        let Self(step, task) = self;
        let run: RunId = same(step.lease.root_id);
        let proposal = Proposal {
            packet_type: PacketType::WorkflowApproval,
            account: step.account,
            resource: step.lease.id.into(),
            resource_path: workflow_run::path(run),
            summary: name::excerpt(task.parameters["Summary"].as_str().unwrap_or(&task.state)),
            blocked_actions: &["continue_workflow"],
        };
        let packet = keelson_reviews::open(write, proposal).await?;
        Ok(Change::new(step.account, run, packet).noting(packet))
    }
}

/// How a task fails whose packet will not be executed.
pub(super) fn rejection(packet: &Packet) -> Failure {
    let evidence = packet.operator_evidence.as_ref();
    let cause = json!({
        "PacketId": packet.id,
        "Status": packet.status,
        "DecidedBy": evidence.map(|evidence| &evidence.reviewer.name),
        "Notes": evidence.map(|evidence| &evidence.operator_notes),
    });
    Failure::new("Keelson.Rejected", cause.to_string())
}

/// The packet type `workflow_approval`.
pub struct ApprovalReview;

#[async_trait]
impl Reviewable for ApprovalReview {
    fn packet_type(&self) -> PacketType {
        PacketType::WorkflowApproval
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let step: Option<(RunId, JsonText<ThreadId>)> =
            sqlx::query_as("SELECT root_id, input FROM operations WHERE id = $1")
                .bind(link.resource)
                .fetch_optional(&mut *conn)
                .await?;
        let Some((run, JsonText(thread))) = step else { return Ok(None) };
        let waiting: Option<(JsonText<Pending>, String)> = sqlx::query_as(
            "SELECT pending, workflows.name
             FROM workflow_threads AS thread
             JOIN workflow_runs AS run ON run.id = run_id
             JOIN workflows ON workflows.id = workflow_id
             WHERE (run_id, thread.id) = ($1, $2) AND operation_id = $3",
        )
        .bind(run)
        .bind(thread)
        .bind(link.resource)
        .fetch_optional(conn)
        .await?;
        let Some((JsonText(Pending::Task(attempt)), workflow)) = waiting else { return Ok(None) };
        let Task { state, parameters, .. } = attempt.task;
        let content =
            json!({"workflow": workflow, "run_id": run, "state": state, "parameters": parameters});
        Ok(Some(Subject { revision: 1, content, blockers: Vec::new() }))
    }

    /// The task's result is this operation's output.
    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let open = keelson_reviews::open_packet_of(&mut write.tx, link.resource).await?;
        let evidence = match open {
            Some(id) => {
                keelson_reviews::read::outline(&mut write.tx, link.account, id)
                    .await?
                    .operator_evidence
            }
            None => None,
        };
        let result = json!({
            "PacketId": open,
            "DecidedBy": evidence.as_ref().map(|evidence| &evidence.reviewer.name),
            "Notes": evidence.as_ref().map(|evidence| &evidence.operator_notes),
        });
        let operation = NewOperation {
            input: Some(to_json(&result)?),
            ..NewOperation::new("echo", Work::Step)
        };
        let origin =
            Origin { account: link.account, actor: write.caller.id, request: write.request.id };
        keelson_engine::submit(&mut write.tx, origin, operation).await
    }
}
