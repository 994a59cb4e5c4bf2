//! The review packets that a run waits at.

use keelson_model::{operation::Status, record::Blocker, workflow_run::Run};
use keelson_store::{JsonText, Result};
use sqlx::PgConnection;

use crate::thread::{Job, Pending};

/// `run` with a blocker for each of the first few packets that its tasks wait at.
pub(super) async fn noted(conn: &mut PgConnection, mut run: Run) -> Result<Run> {
    if run.status != Status::Running {
        return Ok(run);
    }
    // Searched as text, because PostgreSQL cannot look into JSON that holds `\u0000`.
    let waiting = sqlx::query_scalar(
        r#"SELECT pending
           FROM workflow_threads
           WHERE run_id = $1 AND status = 'running' AND pending::text LIKE '%"job":{"packet":%'
           LIMIT 10"#,
    );
    let waiting: Vec<JsonText<Pending>> = waiting.bind(run.id).fetch_all(&mut *conn).await?;
    for JsonText(pending) in waiting {
        let Pending::Task(attempt) = pending else { continue };
        let Some(Job::Packet(id)) = attempt.job else { continue };
        let packet = keelson_reviews::read::outline(conn, run.record.account_id, id).await?;
        if packet.status.is_open() {
            let message = format!("a task is held for review: `keelson review {id}`");
            run.blockers.push(Blocker::new("review", message));
        }
    }
    Ok(run)
}
