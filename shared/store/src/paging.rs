//! Keyset paging. A cursor is the key of the last item served.

use std::str::FromStr;

use keelson_model::{Problem, id::Id, limits, page::Page};
use uuid::Uuid;

use crate::Result;

/// Which page a caller wants.
#[derive(Clone, Debug)]
pub struct Paging {
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
    /// How many items at most.
    pub limit: u32,
}

impl Default for Paging {
    fn default() -> Self {
        Self { cursor: None, limit: limits::DEFAULT_PAGE }
    }
}

impl Paging {
    /// The cursor, read as a key.
    pub fn key<K: FromStr>(&self) -> Result<Option<K>> {
        let refusal =
            || Problem::fault("/cursor", "not a cursor of this list; pass `next_cursor` unchanged");
        Ok(self.cursor.as_deref().map(str::parse).transpose().map_err(|_| refusal())?)
    }

    /// The bound for `id > $n`, in a list that runs from old to new.
    pub fn after<I: Id>(&self) -> Result<I> {
        Ok(self.key()?.unwrap_or_else(|| Uuid::nil().into()))
    }

    /// The bound for `id < $n`, in a list that runs from new to old.
    pub fn before<I: Id>(&self) -> Result<I> {
        Ok(self.key()?.unwrap_or_else(|| Uuid::max().into()))
    }

    /// The SQL `LIMIT`: one more than the page holds, to tell whether another follows.
    pub fn fetch(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    /// The page made from rows fetched with [`fetch`](Self::fetch).
    pub fn page<T, K: ToString>(&self, mut items: Vec<T>, key: impl Fn(&T) -> K) -> Page<T> {
        let more = items.len() > self.limit as usize;
        items.truncate(self.limit as usize);
        let next_cursor = items.last().filter(|_| more).map(|last| key(last).to_string());
        Page { items, next_cursor }
    }
}
