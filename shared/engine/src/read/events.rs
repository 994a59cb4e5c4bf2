//! Reads a graph's event feed.

use std::{fmt, str::FromStr};

use futures_util::TryStreamExt;
use keelson_model::{
    Timestamp,
    id::OperationId,
    operation::{Event, Operation},
    page::Page,
};
use keelson_store::{Db, JsonText, Result, feed::Feed, paging::Paging};
use sqlx::{PgConnection, QueryBuilder};

use super::find::{SUBTREE_FROM, SUBTREE_REST};
use crate::graph::Entry;

const FEED: Feed = Feed { table: "operation_events", key_column: "root_id" };
/// Rows fetched at a time; each holds up to some hundreds of entries.
const ROWS: i64 = 16;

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

/// The events of `operation` and its descendants, oldest first.
pub async fn events(db: &Db, operation: &Operation, paging: &Paging) -> Result<Page<Event>> {
    let after: Cursor = paging.key()?.unwrap_or_default();
    FEED.number(db, operation.root_id.into()).await?;
    let mut conn = db.read().await?;
    let only = subtree(&mut conn, operation).await?;

    let mut events = Vec::new();
    let mut next_row = after.0.max(1);
    loop {
        let mut rows = sqlx::query_as::<_, Row>(
            "SELECT position, created_at, operation_ids, entries
             FROM operation_events
             WHERE root_id = $1 AND position >= $2
               AND ($3::uuid[] IS NULL OR EXISTS (SELECT unnest(operation_ids) INTERSECT SELECT unnest($3)))
             ORDER BY position
             LIMIT $4",
        )
        .bind(operation.root_id)
        .bind(next_row)
        .bind(&only)
        .bind(ROWS)
        .fetch(&mut *conn);
        let mut fetched = 0;
        while let Some(row) = rows.try_next().await? {
            fetched += 1;
            next_row = row.position + 1;
            let entries = row.operation_ids.into_iter().zip(row.entries.0).enumerate();
            for (index, (operation_id, entry)) in entries {
                let cursor = Cursor(row.position, index);
                let wanted =
                    only.as_ref().is_none_or(|ids| ids.binary_search(&operation_id).is_ok());
                if wanted && cursor > after {
                    events.push(event(cursor, operation_id, entry, row.created_at));
                }
            }
        }
        if fetched < ROWS || events.len() as i64 >= paging.fetch() {
            return Ok(paging.page(events, |event| event.cursor.clone()));
        }
    }
}

/// The sorted IDs whose events belong to `operation`; `None` if that is its whole graph.
async fn subtree(
    conn: &mut PgConnection,
    operation: &Operation,
) -> Result<Option<Vec<OperationId>>> {
    if operation.parent_id.is_none() {
        return Ok(None);
    }
    let mut query = QueryBuilder::new(SUBTREE_FROM);
    query.push_bind(operation.id).push(SUBTREE_REST).push(" ORDER BY id");
    Ok(Some(query.build_query_scalar().fetch_all(conn).await?))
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
