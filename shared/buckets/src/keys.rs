//! The temporary credentials that a bucket's URLs are signed with.
//!
//! MinIO obeys an unsigned `x-amz-copy-source` on a presigned upload, with all the rights of the
//! key that signed it. So the key that signs uploads may write to one bucket and read nothing. A
//! worker fetches the keys when a request finds them too old, and an idle bucket costs nothing.

use async_trait::async_trait;
use keelson_access::{Change, Command, Purpose, Vault, Write};
use keelson_engine::{Failure, Handler, NewOperation, Origin, Output, Step, Work};
use keelson_model::{
    Timestamp,
    id::{BucketId, OperationId},
    scope::Right,
    submission::RetryPolicy,
};
use keelson_s3::{NewSession, Store};
use keelson_store::{Result, Tx, to_json};
use serde::{Deserialize, Serialize};
use serde_json::{json, value::to_raw_value};

use crate::{
    NAME,
    row::Row,
    store::{Reached, Way},
};

pub(crate) const PURPOSE: Purpose = Purpose("bucket keys");

const READING: [&str; 4] =
    ["s3:GetObject", "s3:GetObjectVersion", "s3:ListBucket", "s3:ListBucketVersions"];
const WRITING: [&str; 3] = ["s3:PutObject", "s3:DeleteObject", "s3:DeleteObjectVersion"];
/// What every Amazon role allows.
const SHORTEST_SESSION_SECONDS: u32 = 3600;
/// A request is waiting, so a store that is down is soon reported.
const RETRY: RetryPolicy = RetryPolicy { max_attempts: 3, initial_seconds: 0.2, max_seconds: 1.0 };
const TIMEOUT_SECONDS: f64 = 5.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Keys {
    pub reading: Store,
    pub writing: Store,
    expires_at: Timestamp,
    connection_revision: i64,
}

impl Keys {
    /// The bucket's keys, if they last `until` then and its connection has not been edited since.
    pub fn of(vault: &Vault, row: &Row, until: Timestamp) -> Result<Option<Self>> {
        let Some(sealed) = &row.sealed_keys else { return Ok(None) };
        let keys: Self = vault.unseal(PURPOSE, row.account(), sealed)?;
        let fit = keys.expires_at >= until && keys.connection_revision == row.connection_revision;
        Ok(fit.then_some(keys))
    }
}

/// A bucket's new keys, ready to store.
pub(crate) struct Fetched {
    pub bucket: BucketId,
    pub sealed: Vec<u8>,
}

/// Asks the store for keys that will serve for a good while for URLs that last `url_seconds`.
pub(crate) async fn fetch(
    vault: &Vault,
    store: &Reached,
    row: &Row,
    url_seconds: u32,
) -> Result<Fetched, Failure> {
    let role_arn = store.connection.endpoint.config["role_arn"].as_str();
    let partition = role_arn.and_then(|arn| arn.split(':').nth(1)).unwrap_or("aws");
    let bucket = format!("arn:{partition}:s3:::{}", store.bucket.name());
    let (name, seconds) = (row.id.to_string(), SHORTEST_SESSION_SECONDS.max(2 * url_seconds));
    let policy = |actions: &[&str]| {
        let resources = [bucket.clone(), format!("{bucket}/*")];
        let allow = json!({"Effect": "Allow", "Action": actions, "Resource": resources});
        json!({"Version": "2012-10-17", "Statement": [allow]}).to_string()
    };
    let (reading, writing) = (policy(&READING), policy(&WRITING));
    let reading = NewSession { role_arn, name: &name, policy: &reading, seconds };
    let writing = NewSession { policy: &writing, ..reading };
    let sessions =
        tokio::try_join!(store.bucket.assume_role(&reading), store.bucket.assume_role(&writing));
    let (reading, writing) = sessions.map_err(|error| store.failure(error))?;
    let keys = Keys {
        expires_at: Timestamp(reading.expires_at.min(writing.expires_at)),
        reading: reading.store,
        writing: writing.store,
        connection_revision: store.connection.revision,
    };
    Ok(Fetched { bucket: row.id, sealed: vault.seal(PURPOSE, row.account(), &keys)? })
}

/// Has a bucket's keys renewed, unless that is under way, and replies with the operation.
#[derive(Serialize, Deserialize)]
pub(crate) struct Renew {
    pub bucket_id: BucketId,
    pub url_seconds: u32,
}

#[async_trait]
impl Command for Renew {
    type Output = OperationId;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "bucket.renew_keys";
    const RIGHT: Option<Right> = Some(Right::BucketsUse);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<OperationId>> {
        let row = Row::take(write, (self.bucket_id, Right::BucketsUse)).await?;
        let query = "SELECT id FROM operations WHERE id = $1 AND status IN ('waiting', 'queued', 'running')";
        let under_way = sqlx::query_scalar(query).bind(row.renewal_id);
        if let Some(operation) = under_way.fetch_optional(&mut *write.tx).await? {
            return Ok(Change::nothing(operation));
        }
        let operation = NewOperation {
            name: Some(row.name.clone()),
            input: Some(to_json(self)?),
            retry: RETRY,
            timeout_seconds: Some(TIMEOUT_SECONDS),
            ..NewOperation::new(Renewer::KIND, Work::Step)
        };
        let origin =
            Origin { account: row.account(), actor: write.caller.id, request: write.request.id };
        let id = keelson_engine::submit(&mut write.tx, origin, operation).await?;
        let note = sqlx::query("UPDATE buckets SET renewal_id = $2 WHERE id = $1");
        note.bind(row.id).bind(id).execute(&mut *write.tx).await?;
        Ok(Change::new(row.account(), row.id, id))
    }
}

pub(crate) struct Renewer(pub Way);

#[async_trait]
impl Handler for Renewer {
    type Record = Fetched;
    const KIND: &'static str = "bucket.renew_keys";

    async fn run(&self, step: &Step, records: &mut Vec<Fetched>) -> Result<Output, Failure> {
        let (access, Renew { bucket_id, url_seconds }) = (&self.0.access, step.parse_input()?);
        let row = Row::find(&mut *access.db.read().await?, step.account, bucket_id).await?;
        records.push(fetch(&access.vault, &self.0.reach(&row).await?, &row, url_seconds).await?);
        Ok(to_raw_value(&json!({"bucket_id": bucket_id}))?)
    }

    async fn commit(&self, tx: &mut Tx, records: &[&Fetched]) -> Result<()> {
        // The revision stays: nothing that a caller sees, or a reviewer has approved, is changed.
        for keys in records {
            let store = sqlx::query("UPDATE buckets SET sealed_keys = $2 WHERE id = $1");
            store.bind(keys.bucket).bind(&keys.sealed).execute(&mut **tx).await?;
        }
        Ok(())
    }
}
