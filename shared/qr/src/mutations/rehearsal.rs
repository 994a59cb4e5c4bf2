//! Rehearses an approved request: runs the very code of its execution, reads the routes, and
//! undoes it all. Only the evidence is kept.

use std::collections::{BTreeMap, BTreeSet};

use async_trait::async_trait;
use keelson_access::{Caller, Change, Command, Request, Write, fingerprint};
use keelson_model::{
    Code, Problem,
    id::{QrCodeId, QrMutationId, QrWorkspaceId},
    qr::{NewQrRehearsal, QrRehearsal, QrRehearsalRequirements, QrRouteChange},
    record::Blocker,
    review::Actor,
    scope::Right,
};
use keelson_reviews::{check_acknowledgements, obstacle};
use keelson_store::{Db, Result, Tx, to_json};
use serde_json::json;
use sqlx::PgConnection;

use super::{BLOCKED_ACTIONS, Mutation, Row, commands::take};
use crate::{NAME, execution::Effect, link, workspaces};

const KEPT: usize = 10;

/// `scope` is the caller's lack of one, if it lacks one.
async fn assess(
    conn: &mut PgConnection,
    caller: &Caller,
    row: Row,
    scope: Option<Blocker>,
) -> Result<QrRehearsalRequirements> {
    let (subject, progress) = (row.subject(conn).await?, &row.progress);
    let unapproved = (!row.is_approved()).then(|| {
        let status = progress.packet_status;
        Blocker::new("not_approved", format!("its packet is {status}, not approved_local_only"))
    });
    let digest = subject.digest();
    let blockers = Vec::from_iter(unapproved.into_iter().chain(subject.blockers).chain(scope));
    let actions = Vec::from_iter(BLOCKED_ACTIONS.iter().map(|action| (*action).to_owned()));
    let fingerprint = fingerprint(&json!([
        "rehearsal",
        progress.review_packet_id,
        progress.packet_status,
        caller.binding_fingerprint(),
        Vec::from_iter(blockers.iter().map(|blocker| &blocker.code)),
        actions,
        digest,
    ]));
    Ok(QrRehearsalRequirements {
        mutation_request_id: row.id,
        review_packet_id: progress.review_packet_id,
        packet_status: progress.packet_status,
        approved_local_only: row.is_approved(),
        rehearsal_allowed: blockers.is_empty(),
        rehearsal_template: blockers.is_empty().then(|| NewQrRehearsal {
            rehearsal_requirements_fingerprint: fingerprint.clone(),
            external_effects_acknowledged: true,
            blocked_external_actions_acknowledged: actions.clone(),
            operator_notes: None,
        }),
        blockers,
        blocked_external_actions: actions,
        actor_binding_fingerprint: caller.binding_fingerprint(),
        rehearsal_requirements_fingerprint: fingerprint,
        earlier_rehearsals: row.rehearsals.0,
    })
}

/// What the caller must send to rehearse a request.
pub async fn requirements(
    db: &Db,
    request: &Request,
    (workspace, id): (QrWorkspaceId, QrMutationId),
) -> Result<QrRehearsalRequirements> {
    let workspace = workspaces::get(db, request, workspace).await?;
    let scope = obstacle(request.caller.require(Right::QrWrite, &workspace.name))?;
    let mut conn = db.read().await?;
    let row = Row::find(&mut conn, workspaces::home(workspace), id).await?;
    assess(&mut conn, &request.caller, row, scope).await
}

/// Where each of a code's slugs redirects, if it does.
async fn routes(tx: &mut Tx, code: QrCodeId) -> Result<BTreeMap<String, Option<String>>> {
    let query = sqlx::query_as("SELECT key, destination, live FROM qr_routes WHERE code_id = $1");
    let rows: Vec<(String, String, bool)> = query.bind(code).fetch_all(&mut **tx).await?;
    Ok(rows.into_iter().map(|(key, to, live)| (key, live.then(|| link::location(&to)))).collect())
}

async fn try_out(tx: &mut Tx, id: QrMutationId, code: QrCodeId) -> Result<Vec<QrRouteChange>> {
    let before = routes(tx, code).await?;
    let savepoint = tx.savepoint().await?;
    Mutation::apply(tx, id).await?;
    let after = routes(tx, code).await?;
    tx.roll_back_to(savepoint).await?;
    let change = |slug: &String| QrRouteChange {
        slug: slug.clone(),
        before: before.get(slug).cloned().flatten(),
        after: after.get(slug).cloned().flatten(),
    };
    Ok(BTreeSet::from_iter(before.keys().chain(after.keys())).into_iter().map(change).collect())
}

/// Rehearses a request.
pub struct Rehearse(pub QrWorkspaceId, pub QrMutationId, pub NewQrRehearsal);

#[async_trait]
impl Command for Rehearse {
    type Output = QrRehearsal;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "qr_mutation.rehearse";
    const RIGHT: Option<Right> = Some(Right::QrWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<QrRehearsal>> {
        let (Self(workspace, id, given), caller) = (self, write.caller);
        let home = workspaces::writable(write, *workspace).await?;
        let row = take(write, home, *id).await?;
        let code = row.code_id;
        keelson_reviews::turn(&mut write.tx, code).await?;
        let needs = assess(&mut write.tx, caller, row, None).await?;
        if let Some(first) = needs.blockers.first() {
            let problem = Problem::new(Code::ReviewNotReady, &first.message);
            let problem = problem.remedy("Have it approved, and resolve its blockers.");
            return Err(problem.detail("blockers", &needs.blockers).into());
        }
        if given.rehearsal_requirements_fingerprint != needs.rehearsal_requirements_fingerprint {
            let message = "the fingerprint is another token's, or the request has changed since";
            let remedy = "Read the rehearsal requirements again, and send their fingerprint.";
            return Err(Problem::new(Code::DecisionRequirementsStale, message)
                .remedy(remedy)
                .into());
        }
        check_acknowledgements(
            given.external_effects_acknowledged,
            &given.blocked_external_actions_acknowledged,
            &needs.blocked_external_actions,
        )?;

        let notes = given.operator_notes.as_deref().map(str::trim);
        let rehearsal = QrRehearsal {
            mutation_request_id: *id,
            review_packet_id: needs.review_packet_id,
            rehearsed_by: Actor { id: caller.id, name: caller.name.clone() },
            rehearsed_at: write.tx.now().await?,
            rehearsal_requirements_fingerprint: needs.rehearsal_requirements_fingerprint,
            operator_notes: notes.filter(|notes| !notes.is_empty()).map(Into::into),
            routes: try_out(&mut write.tx, *id, code).await?,
            skipped_external_actions: needs.blocked_external_actions,
        };
        let mut kept = needs.earlier_rehearsals;
        kept.insert(0, rehearsal.clone());
        kept.truncate(KEPT);
        let keep = sqlx::query("UPDATE qr_mutations SET rehearsals = $2::json WHERE id = $1");
        keep.bind(id).bind(to_json(&kept)?).execute(&mut *write.tx).await?;
        Ok(Change::new(home.account, id, rehearsal))
    }
}
