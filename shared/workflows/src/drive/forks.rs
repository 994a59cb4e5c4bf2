//! Keeps count of forks: stores their children, starts as many as may run, and wakes the parent.

use std::collections::BTreeMap;

use keelson_asl::Failure;
use keelson_engine::{Director, Origin};
use keelson_model::{
    id::{OperationId, RunId, ThreadId},
    storable,
};
use keelson_store::{Result, Tx, new_id, to_json};
use uuid::Uuid;

use super::{
    commit::{self, Update},
    turn::{Header, Page, Record},
};
use crate::thread::{Pending, same};

/// The most children of one fork that run at once, whatever its `MaxConcurrency`.
const WIDEST: usize = 1_000;

/// What a batch has done to one fork.
struct News {
    run: RunId,
    origin: Origin,
    ended: i32,
    failed: i32,
    /// The last child's failure, or why one could not be made.
    failure: Option<Pending>,
}

/// The forks that a batch touches, parents before their children.
#[derive(Default)]
pub(super) struct Forks<'a> {
    pages: Vec<(&'a Record, &'a Page)>,
    news: BTreeMap<Uuid, News>,
}

#[derive(sqlx::FromRow)]
struct Counts {
    id: Uuid,
    thread_id: ThreadId,
    state: String,
    children: i32,
    width: i32,
    tolerated: i32,
    joins: bool,
    made: i32,
    next: i32,
    running: i32,
    ended: i32,
    failed: i32,
}

fn clamped(count: usize) -> i32 {
    i32::try_from(count).unwrap_or(i32::MAX)
}

impl<'a> Forks<'a> {
    fn news(&mut self, header: &Header, fork: Uuid) -> &mut News {
        let none =
            News { run: header.run, origin: header.origin, ended: 0, failed: 0, failure: None };
        self.news.entry(fork).or_insert(none)
    }

    pub fn add_page(&mut self, record: &'a Record, page: &'a Page) {
        self.pages.push((record, page));
        let news = self.news(&record.header, page.id);
        news.failure = page.failure.clone().map(Pending::ChildNotMade).or(news.failure.take());
    }

    pub fn count_end(
        &mut self,
        child: &Header,
        fork: Uuid,
        failure: Option<&Failure>,
        items: usize,
    ) {
        let news = self.news(child, fork);
        news.ended += 1;
        if let Some(failure) = failure {
            news.failed += clamped(items);
            news.failure.get_or_insert_with(|| Pending::ChildFailed(failure.clone()));
        }
    }

    pub async fn settle(mut self, tx: &mut Tx, director: &mut Director<'_>) -> Result<()> {
        if self.news.is_empty() {
            return Ok(());
        }
        for (record, page) in &self.pages {
            store_page(tx, record, page).await?;
        }
        let all = || self.news.iter();
        let mut counts: Vec<Counts> = sqlx::query_as(
            "UPDATE workflow_forks AS fork
             SET running = running - news.ended, ended = fork.ended + news.ended,
                 failed = fork.failed + news.failed
             FROM unnest($1, $2, $3, $4) AS news (run, id, ended, failed)
             WHERE (fork.run_id, fork.id) = (news.run, news.id) AND fork.run_id = ANY($1)
                 AND fork.id = ANY($2)
             RETURNING fork.*",
        )
        .bind(Vec::from_iter(all().map(|(_, news)| news.run)))
        .bind(Vec::from_iter(all().map(|(id, _)| *id)))
        .bind(Vec::from_iter(all().map(|(_, news)| news.ended)))
        .bind(Vec::from_iter(all().map(|(_, news)| news.failed)))
        .fetch_all(&mut **tx)
        .await?;
        // An outer fork that fails stops the threads of those inside it, so it must come first.
        counts.sort_unstable_by_key(|fork| fork.id);

        let (mut updates, mut stopped) = (Vec::new(), Vec::new());
        for fork in counts {
            let Some(news) = self.news.remove(&fork.id) else { continue };
            if stopped.contains(&fork.thread_id) {
                continue;
            }
            let is_fatal = |why: &Pending| {
                matches!(why, Pending::ChildNotMade(_)) || fork.failed > fork.tolerated
            };
            let pending = match news.failure.filter(is_fatal) {
                Some(failure) => {
                    // Those started earlier in this batch must be stored, to be found and stopped.
                    commit::update(tx, &std::mem::take(&mut updates)).await?;
                    stopped.extend(stop_children(tx, director, news.run, &fork).await?);
                    failure
                }
                None if fork.ended == fork.children => Pending::Join { needs_results: fork.joins },
                None => {
                    for child in next_children(tx, news.run, &fork).await? {
                        let mut update = Update::running(news.run, child, &Pending::Redrive)?;
                        director.spawn(
                            same(news.run),
                            news.origin,
                            update.next_step(&fork.state).1,
                        )?;
                        updates.push(update);
                    }
                    continue;
                }
            };
            let mut parent = Update::running(news.run, fork.thread_id, &pending)?;
            director.spawn(same(news.run), news.origin, parent.next_step(&fork.state).1)?;
            updates.push(parent);
        }
        commit::update(tx, &updates).await
    }
}

async fn store_page(tx: &mut Tx, record: &Record, page: &Page) -> Result<()> {
    let (header, fork) = (&record.header, &page.spread.fork);
    let ids: Vec<ThreadId> = page.children.iter().map(|_| new_id()).collect();
    // A fork that begins again keeps the children that succeeded, and looks at all from the first.
    sqlx::query(
        "WITH children AS (
             INSERT INTO workflow_threads
                 (run_id, id, fork_id, position, history_id, status, state, pending)
             SELECT $1, id, $2, $9 - cardinality($10::uuid[]) + place - 1, coalesce($12, id), 'waiting',
                 state::json, $13::json
             FROM unnest($10, $11) WITH ORDINALITY AS child (id, state, place)
         )
         INSERT INTO workflow_forks AS old
             (run_id, id, thread_id, state, children, width, tolerated, joins, made)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (run_id, id) DO UPDATE
         SET made = $9,
             next = CASE WHEN $14 THEN 0 ELSE old.next END,
             running = CASE WHEN $14 THEN 0 ELSE old.running END,
             failed = CASE WHEN $14 THEN 0 ELSE old.failed END,
             ended = CASE
                 WHEN $14 THEN (SELECT count(*) FROM workflow_threads
                                WHERE fork_id = $2 AND status = 'succeeded')
                 ELSE old.ended
             END",
    )
    .bind(header.run)
    .bind(page.id)
    .bind(header.thread)
    .bind(storable::text(&record.at))
    .bind(clamped(fork.children))
    .bind(clamped(fork.max_concurrency.map_or(WIDEST, |most| most.min(WIDEST))))
    .bind(clamped(fork.tolerated_failures))
    .bind(fork.needs_results)
    .bind(clamped(page.spread.made))
    .bind(ids)
    .bind(&page.children)
    .bind(Some(header.history).filter(|_| !fork.distributed))
    .bind(to_json(&Pending::Redrive)?)
    .bind(page.is_first)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Counts as running the next children that there is room for, and returns them.
async fn next_children(tx: &mut Tx, run: RunId, fork: &Counts) -> Result<Vec<ThreadId>> {
    if fork.running >= fork.width || fork.next >= fork.made {
        return Ok(Vec::new());
    }
    let children = sqlx::query_scalar(
        "WITH chosen AS MATERIALIZED (
             SELECT id, position
             FROM workflow_threads
             WHERE fork_id = $2 AND position >= $3 AND status <> 'succeeded'
             ORDER BY position
             LIMIT $4
         ), counted AS (
             UPDATE workflow_forks
             SET running = running + (SELECT count(*) FROM chosen),
                 next = coalesce((SELECT max(position) + 1 FROM chosen), made)
             WHERE (run_id, id) = ($1, $2)
         )
         SELECT id FROM chosen ORDER BY position",
    );
    let children =
        children.bind(run).bind(fork.id).bind(fork.next).bind(i64::from(fork.width - fork.running));
    Ok(children.fetch_all(&mut **tx).await?)
}

/// Stops the threads that run under a fork, at any depth, and returns them.
async fn stop_children(
    tx: &mut Tx,
    director: &mut Director<'_>,
    run: RunId,
    fork: &Counts,
) -> Result<Vec<ThreadId>> {
    let stopped: Vec<(ThreadId, Vec<OperationId>)> = sqlx::query_as(
        "WITH RECURSIVE below AS (
             SELECT id, forked_id, ARRAY[operation_id, awaited_id, callback_id] AS operations
             FROM workflow_threads
             WHERE fork_id = $2 AND status = 'running'
             UNION ALL
             SELECT child.id, child.forked_id,
                 ARRAY[child.operation_id, child.awaited_id, child.callback_id]
             FROM below
             JOIN workflow_threads AS child ON child.fork_id = below.forked_id
             WHERE child.status = 'running'
         ), stopped AS (
             UPDATE workflow_threads
             SET status = 'cancelled', operation_id = NULL, awaited_id = NULL, callback_id = NULL
             WHERE run_id = $1 AND id = ANY(ARRAY(SELECT id FROM below))
         )
         SELECT id, array_remove(operations, NULL) FROM below",
    )
    .bind(run)
    .bind(fork.id)
    .fetch_all(&mut **tx)
    .await?;
    let (threads, operations): (Vec<_>, Vec<_>) = stopped.into_iter().unzip();
    director.cancel(tx, &operations.concat()).await?;
    Ok(threads)
}
