//! Reads a graph's event feed.

use std::{fmt, str::FromStr};

use keelson_model::{
    Timestamp,
    id::OperationId,
    operation::{Event, Operation},
    page::Page,
};
use keelson_store::{Db, JsonText, Result, feed::Feed, paging::Paging};
use sqlx::QueryBuilder;

use super::find::{SUBTREE_FROM, SUBTREE_REST};
use crate::graph::Entry;

const FEED: Feed = Feed { table: "operation_events", key_column: "root_id" };
/// Rows fetched at a time; each holds up to some hundreds of entries.
const ROWS: usize = 16;

/// A row of the feed, and an entry in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cursor(i64, usize);

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (position, index) = text.split_once('-').ok_or(())?;
        Ok(Self(position.parse().map_err(drop)?, index.parse().map_err(drop)?))
    }
}

#[derive(sqlx::FromRow)]
struct Row {
    position: i64,
    created_at: Timestamp,
    operation_ids: Vec<OperationId>,
    entries: JsonText<Vec<Entry>>,
}

/// Reads the events of one operation and its descendants, oldest first.
pub struct EventReader {
    root: OperationId,
    /// The sorted IDs whose events are wanted; `None` for the whole graph.
    only: Option<Vec<OperationId>>,
    /// The last entry that was looked at, wanted or not.
    seen: Cursor,
    limit: usize,
}

impl EventReader {
    /// A reader that starts after the cursor in `paging`.
    pub async fn new(db: &Db, operation: &Operation, paging: &Paging) -> Result<Self> {
        let (seen, limit) = (paging.key()?.unwrap_or_default(), paging.limit as usize);
        Ok(Self { root: operation.root_id, only: subtree(db, operation).await?, seen, limit })
    }

    /// The next page. One without a `next_cursor` holds all that has happened so far.
    pub async fn next(&mut self, db: &Db) -> Result<Page<Event>> {
        FEED.number(db, self.root.into()).await?;
        let mut items: Vec<Event> = Vec::new();
        loop {
            let rows = self.fetch(db).await?;
            let is_last = rows.len() < ROWS;
            for row in rows {
                let entries = row.operation_ids.into_iter().zip(row.entries.0).enumerate();
                for (index, (id, entry)) in entries {
                    let cursor = Cursor(row.position, index);
                    let wanted =
                        self.only.as_ref().is_none_or(|ids| ids.binary_search(&id).is_ok());
                    if wanted && cursor > self.seen {
                        if items.len() == self.limit {
                            return Ok(Page { next_cursor: Some(self.seen.to_string()), items });
                        }
                        items.push(event(cursor, id, entry, row.created_at));
                    }
                    self.seen = self.seen.max(cursor);
                }
            }
            if is_last {
                return Ok(Page { items, next_cursor: None });
            }
        }
    }

    async fn fetch(&self, db: &Db) -> Result<Vec<Row>> {
        let rows = sqlx::query_as(
            "SELECT position, created_at, operation_ids, entries
             FROM operation_events
             WHERE root_id = $1 AND position >= $2
               AND ($3::uuid IS NULL OR $3 = ANY(operation_ids))
             ORDER BY position
             LIMIT $4",
        );
        let only_one = self.only.as_deref().filter(|ids| ids.len() == 1).map(|ids| ids[0]);
        let rows = rows.bind(self.root).bind(self.seen.0.max(1)).bind(only_one).bind(ROWS as i64);
        Ok(rows.fetch_all(&mut *db.read().await?).await?)
    }
}

/// The sorted IDs whose events belong to `operation`; `None` if that is its whole graph.
async fn subtree(db: &Db, operation: &Operation) -> Result<Option<Vec<OperationId>>> {
    if operation.parent_id.is_none() {
        return Ok(None);
    }
    let mut query = QueryBuilder::new(SUBTREE_FROM);
    query.push_bind(operation.id).push(SUBTREE_REST).push(" ORDER BY id");
    Ok(Some(query.build_query_scalar().fetch_all(&mut *db.read().await?).await?))
}

fn event(cursor: Cursor, operation_id: OperationId, entry: Entry, created_at: Timestamp) -> Event {
    Event {
        cursor: cursor.to_string(),
        event_type: entry.event_type,
        operation_id,
        name: entry.name,
        status: entry.status,
        attempt: entry.attempt,
        error: entry.error,
        worker_id: entry.worker,
        created_at,
    }
}
