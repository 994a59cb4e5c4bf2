//! An account's file contents, each stored once.

use std::collections::BTreeMap;

use keelson_access::quota::{self, Quota};
use keelson_model::id::{AccountId, DeploymentId};
use keelson_store::{Result, Turn, Tx};

use crate::bundle::Bundle;

pub(crate) const QUOTA: Quota = Quota {
    name: "site_bytes",
    count: "SELECT coalesce(sum(bytes), 0)::bigint FROM site_blobs WHERE account_id = $1",
};

/// The right to add to and remove from one account's contents, until the transaction ends. Without
/// it, a removal could take a content that an upload has just found and not sent again.
pub(crate) struct Store(AccountId);

impl Store {
    pub async fn take(tx: &mut Tx, account: AccountId) -> Result<Self> {
        tx.take_turn(Turn::Quota, &[account.into()]).await?;
        Ok(Self(account))
    }

    /// Stores the files of `deployment`, if the plan has room for those that are new.
    pub async fn put(&self, tx: &mut Tx, deployment: DeploymentId, bundle: &Bundle) -> Result<()> {
        let files = || bundle.files.values();
        let hashes = Vec::from_iter(files().map(|file| &file.sha256[..]));
        let mut new =
            BTreeMap::from_iter(files().map(|file| (&file.sha256[..], &file.content[..])));
        let known: Vec<Vec<u8>> = sqlx::query_scalar(
            "SELECT sha256 FROM site_blobs WHERE account_id = $1 AND sha256 = ANY($2)",
        )
        .bind(self.0)
        .bind(&hashes)
        .fetch_all(&mut **tx)
        .await?;
        for hash in &known {
            new.remove(&hash[..]);
        }
        self.reserve(tx, new.values().map(|content| content.len() as i64).sum()).await?;

        let (new_hashes, contents): (Vec<_>, Vec<_>) = new.into_iter().unzip();
        sqlx::query(
            "INSERT INTO site_blobs (account_id, sha256, bytes, content)
             SELECT $1, sha256, length(content), content
             FROM unnest($2::bytea[], $3::bytea[]) AS new (sha256, content)",
        )
        .bind(self.0)
        .bind(new_hashes)
        .bind(contents)
        .execute(&mut **tx)
        .await?;
        sqlx::query(
            "INSERT INTO deployment_files (deployment_id, account_id, path, sha256, content_type)
             SELECT $1, $2, * FROM unnest($3::text[], $4::bytea[], $5::text[])",
        )
        .bind(deployment)
        .bind(self.0)
        .bind(Vec::from_iter(bundle.files.keys().map(String::as_str)))
        .bind(&hashes)
        .bind(Vec::from_iter(files().map(|file| file.content_type.as_str())))
        .execute(&mut **tx)
        .await?;
        Ok(())
    }

    async fn reserve(&self, tx: &mut Tx, bytes: i64) -> Result<()> {
        let Some(limit) = QUOTA.limit(tx, self.0).await?.filter(|_| bytes > 0) else {
            return Ok(());
        };
        let used = QUOTA.used(tx, self.0).await?;
        if used + bytes <= limit {
            return Ok(());
        }
        let refusal = quota::exceeded(QUOTA.name, limit, used).detail("needed", bytes);
        Err(refusal.remedy("Delete old deployments, or activate a larger plan.").into())
    }

    /// Removes the files of `deployments`, and the contents that no other deployment has.
    pub async fn remove(&self, tx: &mut Tx, deployments: &[DeploymentId]) -> Result<()> {
        sqlx::query(
            "WITH removed AS (
                 DELETE FROM deployment_files WHERE deployment_id = ANY($2) RETURNING sha256
             )
             DELETE FROM site_blobs AS blob
             WHERE account_id = $1 AND sha256 IN (SELECT sha256 FROM removed)
               AND NOT EXISTS (
                   SELECT
                   FROM deployment_files
                   WHERE account_id = $1 AND sha256 = blob.sha256 AND deployment_id <> ALL($2)
               )",
        )
        .bind(self.0)
        .bind(deployments)
        .execute(&mut **tx)
        .await?;
        Ok(())
    }
}
