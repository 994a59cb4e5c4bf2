//! Submissions that are held for review.

use async_trait::async_trait;
use keelson_access::{Change, Write, accounts, find_caller};
use keelson_engine::{NewOperation, Origin, read};
use keelson_model::{
    Code, Problem,
    id::OperationId,
    operation::{Operation, Status},
    review::{Gated, PacketType},
    scope::Right,
    submission::Submission,
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_store::{Error, JsonText, Result, paging::Paging, to_json};
use serde_json::json;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{
    AddedKinds,
    kinds::{self, Reach},
    submit::{self, Checked},
    translate::Survey,
};

/// Stores a submission that has passed its checks, and opens its packet.
pub(crate) async fn prepare(
    write: &mut Write<'_>,
    submission: &Submission,
) -> Result<Change<Gated<Operation>>> {
    let (account, id) = (write.request.account()?, Uuid::now_v7());
    sqlx::query(
        "INSERT INTO held_submissions (id, account_id, submission) VALUES ($1, $2, $3::json)",
    )
    .bind(id)
    .bind(account)
    .bind(to_json(submission)?)
    .execute(&mut *write.tx)
    .await?;
    let name =
        submission.name.as_deref().map(|name| format!(" `{}`", keelson_model::name::excerpt(name)));
    let survey = Survey::of(submission).map_err(|fault| Problem::invalid(vec![fault]))?;
    let reaches = |reach| kinds::reaching(reach).any(|kind| survey.kinds.contains(kind));
    let (deed, blocked_actions): (_, &[_]) =
        match (reaches(Reach::Outside), reaches(Reach::Workers)) {
            (true, true) => ("calls outside", &["send_http_requests", "hand_tasks_to_workers"]),
            (true, false) => ("calls outside", &["send_http_requests"]),
            (false, _) => ("hands work to your workers", &["hand_tasks_to_workers"]),
        };
    let proposal = Proposal {
        packet_type: PacketType::Operation,
        account,
        resource: id,
        resource_path: "/v1/operations".into(),
        summary: format!("Run the {}{}, which {deed}", submission.kind, name.unwrap_or_default()),
        blocked_actions,
    };
    let packet = keelson_reviews::open(write, proposal).await?;
    let packet = keelson_reviews::read::outline(&mut write.tx, account, packet).await?;
    Ok(Change::new(account, packet.id, Gated::Held(packet.into())).noting("held for review"))
}

/// Refuses to rerun outside work that no review has seen, once the account requires review.
/// `is_a_subjects` says whether a subject owns the operation, as one does an apply.
pub(crate) async fn check_rerun(
    write: &mut Write<'_>,
    top: &Operation,
    is_a_subjects: bool,
) -> Result<()> {
    let (conn, account) = (&mut *write.tx, top.record.account_id);
    if keelson_reviews::read::is_execution(conn, top.id).await? {
        // Whoever cancelled it may have been taking the approval back.
        let may_execute = write.caller.patterns(Right::ReviewsExecute).map(drop);
        let was_cancelled = top.status == Status::Cancelled || top.progress.cancelled > 0;
        return if was_cancelled {
            may_execute.map_err(|refusal| refusal.within(account))
        } else {
            Ok(())
        };
    }
    if !accounts::requires_review(conn, account).await? {
        return Ok(());
    }
    let kinds_like = Some(kinds::reaching(Reach::Outside).map(Into::into).collect());
    let filter = read::Filter { root_id: Some(top.id), kinds_like, ..read::Filter::default() };
    let first = Paging { cursor: None, limit: 1 };
    if !is_a_subjects && read::list(conn, account, &filter, &first).await?.items.is_empty() {
        return Ok(());
    }
    let message = format!("{} calls outside, and began before the account required review", top.id);
    Err(Problem::new(Code::ReviewRequired, message).into())
}

/// The packet type `operation`. The work runs with the permissions of whoever submitted it.
pub struct SubmissionReview(pub AddedKinds);

async fn find(conn: &mut PgConnection, link: Link) -> Result<Option<Submission>> {
    let query = sqlx::query_scalar("SELECT submission FROM held_submissions WHERE id = $1");
    let found: Option<JsonText<_>> = query.bind(link.resource).fetch_optional(conn).await?;
    Ok(found.map(|json| json.0))
}

async fn translate(
    conn: &mut PgConnection,
    link: Link,
    held: &Submission,
    added: AddedKinds,
) -> Result<NewOperation> {
    let gone = || Problem::new(Code::InvalidState, "the token that submitted it has ended");
    let actor = find_caller(conn, link.preparer).await?.ok_or_else(gone)?;
    Ok(submit::translate(conn, &actor, link.account, held, added).await?.0)
}

#[async_trait]
impl Reviewable for SubmissionReview {
    fn packet_type(&self) -> PacketType {
        PacketType::Operation
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let Some(held) = find(conn, link).await? else { return Ok(None) };
        let blockers =
            Vec::from_iter(keelson_reviews::obstacle(translate(conn, link, &held, self.0).await)?);
        Ok(Some(Subject { revision: 1, content: json!({"submission": held}), blockers }))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let lost = || Error::Internal("a held submission went missing".into());
        let held = find(&mut write.tx, link).await?.ok_or_else(lost)?;
        let operation = translate(&mut write.tx, link, &held, self.0).await?;
        let origin =
            Origin { account: link.account, actor: link.preparer, request: write.request.id };
        let started = submit::store(&mut write.tx, vec![Checked::new(origin, operation)?]).await?;
        Ok(started.first().ok_or_else(lost)?.id)
    }
}
