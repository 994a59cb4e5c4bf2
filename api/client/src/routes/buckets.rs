//! Hosted buckets.

use std::time::Duration;

use keelson_model::audit::Audited;
use keelson_model::bucket::{
    self, Bucket, BucketSettings, NewBucket, NewPresignedUrl, PresignedUrl,
};
use keelson_model::id::BucketId;

use crate::{Client, Error};

impl Client {
    /// Asks for a bucket.
    pub async fn create_bucket(&self, new: &NewBucket) -> Result<Audited<Bucket>, Error> {
        self.post(bucket::COLLECTION).json(new).send_audited().await
    }

    /// The bucket with this name or ID.
    pub async fn find_bucket(&self, reference: &str) -> Result<Option<Bucket>, Error> {
        match reference.parse() {
            Ok(id) => self.get(bucket::path(id)).send().await.map(Some),
            Err(_) => self.get(bucket::COLLECTION).query("name", reference).first().await,
        }
    }

    /// A bucket once its change has settled, or as it is after `wait`.
    pub async fn wait_for_bucket(&self, id: BucketId, wait: Duration) -> Result<Bucket, Error> {
        self.get(bucket::path(id)).wait(wait).send().await
    }

    /// Asks for a bucket's settings to be changed.
    pub async fn update_bucket(
        &self,
        id: BucketId,
        settings: &BucketSettings,
    ) -> Result<Audited<Bucket>, Error> {
        let request = self.put(bucket::path(id)).idempotency_key(uuid::Uuid::now_v7());
        request.json(settings).send_audited().await
    }

    /// Asks for a bucket to be deleted; with its objects if `force` is its name.
    pub async fn delete_bucket(
        &self,
        id: BucketId,
        force: Option<&str>,
    ) -> Result<Audited<Bucket>, Error> {
        let request = self.delete(bucket::path(id)).idempotency_key(uuid::Uuid::now_v7());
        request.query_if("force", force).send_audited().await
    }

    /// Has a URL signed.
    pub async fn presign(
        &self,
        id: BucketId,
        new: &NewPresignedUrl,
    ) -> Result<Audited<PresignedUrl>, Error> {
        self.post(bucket::presign_path(id)).without_idempotency_key().json(new).send_audited().await
    }
}
