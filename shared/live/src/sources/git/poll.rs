//! Polls a git source, stages a good commit whole, and reconciles what runs with it.

use std::{sync::Arc, time::Duration};

use keelson_access::secrets;
use keelson_engine::fleet::idle_limit;
use keelson_model::{
    Code, Problem, live::Source, scope::Right, secret, source::GitSource, storable,
};
use keelson_store::{Error, Result, off_thread};

use super::{all_of, fetch::Repository, vet};
use crate::{
    Ticker,
    errands::Room,
    sources::{
        files::{self, Entry, Origin},
        reconcile::{self, Occasion},
    },
};

const FETCH_LIMIT: Duration = Duration::from_secs(60);

/// A source that this process alone may poll, until its lease ends.
#[derive(sqlx::FromRow)]
pub(crate) struct Due {
    #[sqlx(flatten)]
    pub source: GitSource,
    epoch: i64,
    refs_seen: Option<String>,
}

struct Commit {
    id: String,
    refs: String,
    entries: Vec<Entry>,
}

/// Takes those of the sources that are due that there is room for.
pub(crate) async fn claim(ticker: &Ticker, room: &Room) -> Result<Vec<Due>> {
    let mut tx = ticker.access.db.begin_within(idle_limit(ticker.lease)).await?;
    let claim = sqlx::query_as(
        "UPDATE git_sources
         SET look_at = now() + make_interval(secs => $2), epoch = epoch + 1
         WHERE id = ANY(ARRAY(
             SELECT id
             FROM git_sources
             WHERE look_at <= now() AND account_id <> ALL($3) AND NOT (SELECT paused FROM fleet)
             ORDER BY look_at
             LIMIT $1
             FOR NO KEY UPDATE SKIP LOCKED
         ))
         RETURNING *",
    );
    let claim = claim.bind(room.most as i64).bind((FETCH_LIMIT + ticker.lease).as_secs_f64());
    let due = claim.bind(&room.busy).fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(due)
}

fn failed(why: String) -> Error {
    Problem::new(Code::InvalidState, why).into()
}

impl Due {
    pub async fn poll(self, ticker: Arc<Ticker>) {
        let late = |_| Err(failed(format!("git was not done after {} s", FETCH_LIMIT.as_secs())));
        let found =
            tokio::time::timeout(FETCH_LIMIT, self.look(&ticker)).await.unwrap_or_else(late);
        let word = if found.is_ok() { "good" } else { "failed" };
        metrics::counter!("keelson_git_polls_total", "outcome" => word).increment(1);
        if let Err(error) = self.settle(&ticker, found).await {
            tracing::warn!(source = %self.source.id, %error, "a poll was cut short");
        }
    }

    /// The commit that the ref names now, unless that is staged already.
    async fn look(&self, ticker: &Ticker) -> Result<Option<Commit>> {
        let Ticker { access, clients, .. } = ticker;
        let (source, account) = (&self.source, self.source.record.account_id);
        let actor = access.actor(source.actor_id).await?;
        actor.require(Right::BlueprintsWrite, &all_of(&source.namespace))?;
        let ids = Vec::from_iter(source.secret_id);
        let opened =
            secrets::open(&mut *access.db.read().await?, &access.vault, account, &ids).await?;
        let mut password = None;
        for (id, secret) in opened {
            secrets::require(&actor, Right::SecretsUse, id, &secret.name)?;
            password = Some(secret.value.0.trim().to_owned());
        }

        let fetch = async {
            let repository = Repository::new(clients.dialer(), source, password.as_deref()).await?;
            let refs = repository.refs().await?;
            if self.refs_seen.as_ref() == Some(&refs) {
                return Ok(None);
            }
            Ok(Some((refs, repository.files().await?)))
        };
        let scrubbed = |why: String| failed(secret::scrub(&why, password.as_slice()));
        let Some((refs, (id, found))) = fetch.await.map_err(scrubbed)? else { return Ok(None) };
        let namespace = source.namespace.clone();
        let entries = off_thread(usize::MAX, move || {
            let read = |(file, bytes): &(String, Vec<u8>)| Entry {
                namespace: namespace.clone(),
                ..Entry::read(file, bytes)
            };
            Ok(files::without_twins(found.iter().map(read).collect()))
        })
        .await?;
        let problem = match entries.iter().find_map(|entry| entry.problem.clone()) {
            None => vet::first_fault(ticker, (source, actor), &entries).await?,
            problem => problem,
        };
        match problem {
            Some(problem) => Err(failed(format!("the commit {id} is broken: {problem}"))),
            None => Ok(Some(Commit { id, refs, entries })),
        }
    }

    async fn settle(&self, ticker: &Ticker, found: Result<Option<Commit>>) -> Result<()> {
        let (GitSource { id, actor_id, record, .. }, access) = (&self.source, &ticker.access);
        let error = found.as_ref().err().map(|error| storable::message(&error.to_string()));
        let commit = found.unwrap_or_default();
        let mut tx = access.db.begin_within(idle_limit(ticker.lease)).await?;
        let recorded = sqlx::query(
            "UPDATE git_sources
             SET look_at = now() + make_interval(secs => poll_seconds), polled_at = now(), error = $3,
                 commit = coalesce($4, commit), refs_seen = coalesce($5, refs_seen)
             WHERE id = $1 AND epoch = $2",
        )
        .bind(id)
        .bind(self.epoch)
        .bind(error)
        .bind(commit.as_ref().map(|commit| &commit.id))
        .bind(commit.as_ref().map(|commit| &commit.refs));
        if recorded.execute(&mut *tx).await?.rows_affected() == 0 {
            return Ok(());
        }
        let account = record.account_id;
        if let Some(commit) = &commit {
            let origin = Origin { account, actor: *actor_id, source: Source::Git, git: Some(*id) };
            files::replace(&mut tx, origin, &commit.entries).await?;
        }
        tx.commit().await?;
        // Even with no new commit: what was skipped may be free now, or a crash came in between.
        reconcile::all(access, &ticker.targets, account, Occasion::Poll(*id)).await.map(drop)
    }
}
