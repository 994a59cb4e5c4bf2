//! Moves sealed data to a new data key, while other processes go on using it.
//!
//! It writes only the sealed column, so no revision moves. It never waits for a row, so it cannot
//! deadlock; what is locked is found again by the next pass.

use std::{collections::BTreeSet, time::Duration};

use keelson_model::id::AccountId;
use keelson_store::{Error, Result};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::{Access, Purpose, data_keys, vault::header};

/// How many rows one query looks at.
const WINDOW: i64 = 500;
/// A commit takes no further row once it has this much.
const BYTES_PER_COMMIT: i32 = 4 << 20;
const BETWEEN_PASSES: Duration = Duration::from_millis(250);

/// A column of sealed values, in a table that has `id` and `account_id`.
#[derive(Clone, Copy)]
pub struct SealedColumn {
    /// The table.
    pub table: &'static str,
    /// The column.
    pub column: &'static str,
    /// Each purpose that a value in it may be sealed for.
    pub purposes: &'static [Purpose],
}

impl Access {
    /// Seals everything in `columns` under the data key `version`, and returns how many values
    /// that changed. `report` hears of each column as it is done.
    pub async fn reseal(
        &self,
        version: i16,
        columns: &[SealedColumn],
        mut report: impl FnMut(&SealedColumn, u64),
    ) -> Result<u64> {
        while self.vault.sealing_version()? < version {
            tokio::time::sleep(BETWEEN_PASSES).await;
            self.vault.refresh(&self.db).await?;
        }
        // Other processes switch at their next refresh.
        tokio::time::sleep(2 * data_keys::REFRESH).await;

        let (mut total, mut unreadable) = (0, Vec::new());
        for (index, column) in columns.iter().enumerate() {
            // Several subjects may seal in one column.
            let same = |other: &&SealedColumn| {
                (other.table, other.column) == (column.table, column.column)
            };
            if columns[..index].iter().any(|earlier| same(&earlier)) {
                continue;
            }
            let purposes =
                columns.iter().filter(same).flat_map(|one| one.purposes).copied().collect();
            let mut sweep = Sweep {
                access: self,
                column,
                purposes,
                version,
                resealed: 0,
                unreadable: BTreeSet::new(),
            };
            while sweep.pass().await? {
                tokio::time::sleep(BETWEEN_PASSES).await;
            }
            report(column, sweep.resealed);
            total += sweep.resealed;
            unreadable.extend(sweep.unreadable.into_iter().map(|id| (column, id)));
        }
        if let Some((SealedColumn { table, column, .. }, id)) = unreadable.first() {
            return Err(Error::Internal(format!(
                "{} values cannot be decrypted and were left as they are, such as {table}.{column} \
                 of the row {id}; restore or delete them, and run this again",
                unreadable.len()
            )));
        }
        data_keys::finish_rotation(&self.db, version).await?;
        Ok(total)
    }
}

struct Sweep<'a> {
    access: &'a Access,
    column: &'a SealedColumn,
    purposes: Vec<Purpose>,
    version: i16,
    resealed: u64,
    /// Damaged rows, which must not keep the others under an old key.
    unreadable: BTreeSet<Uuid>,
}

impl Sweep<'_> {
    /// Walks the table once, and returns whether it met anything under an earlier key.
    async fn pass(&mut self) -> Result<bool> {
        let SealedColumn { table, column, .. } = self.column;
        let look = format!(
            "SELECT id,
                 CASE WHEN substring({column} FOR 3) < $2 THEN octet_length({column}) END
             FROM {table}
             WHERE id > $1
             ORDER BY id
             LIMIT {WINDOW}"
        );
        let (mut after, mut met_any) = (Uuid::nil(), false);
        loop {
            let window: Vec<(Uuid, Option<i32>)> = sqlx::query_as(AssertSqlSafe(look.as_str()))
                .bind(after)
                .bind(header(self.version))
                .fetch_all(&mut *self.access.db.read().await?)
                .await?;
            if window.is_empty() {
                return Ok(met_any);
            }
            let (mut batch, mut bytes) = (Vec::new(), 0);
            for (id, old_bytes) in window {
                after = id;
                if let Some(old_bytes) = old_bytes.filter(|_| !self.unreadable.contains(&id)) {
                    batch.push(id);
                    bytes += old_bytes;
                }
                if bytes >= BYTES_PER_COMMIT {
                    break;
                }
            }
            if !batch.is_empty() {
                met_any = true;
                self.rewrite(&batch).await?;
            }
        }
    }

    async fn rewrite(&mut self, batch: &[Uuid]) -> Result<()> {
        let SealedColumn { table, column, .. } = self.column;
        let mut tx = self.access.db.begin().await?;
        let rows: Vec<(Uuid, AccountId, Vec<u8>)> = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, account_id, {column}
             FROM {table}
             WHERE id = ANY($1) AND substring({column} FOR 3) < $2
             FOR NO KEY UPDATE SKIP LOCKED"
        )))
        .bind(batch)
        .bind(header(self.version))
        .fetch_all(&mut *tx)
        .await?;
        let (mut ids, mut values) = (Vec::new(), Vec::new());
        for (id, account, sealed) in rows {
            match self.access.vault.reseal(&self.purposes, account, &sealed)? {
                Some(value) => {
                    ids.push(id);
                    values.push(value);
                }
                None => {
                    self.unreadable.insert(id);
                }
            }
        }
        sqlx::query(AssertSqlSafe(format!(
            "UPDATE {table}
             SET {column} = fresh.value
             FROM unnest($1::uuid[], $2::bytea[]) AS fresh (id, value)
             WHERE {table}.id = fresh.id AND {table}.id = ANY($1)"
        )))
        .bind(&ids)
        .bind(values)
        .execute(&mut *tx)
        .await?;
        tx.commit().await?;
        self.resealed += ids.len() as u64;
        Ok(())
    }
}
