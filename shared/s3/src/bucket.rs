//! A bucket itself, and its settings.

use std::collections::BTreeMap;

use keelson_outbound::{Dialer, Method};

use crate::{
    Error, LifecycleRule, Store,
    error::unless,
    names,
    request::Request,
    xml::{document, field, group},
};

/// The one region that must not be named when a bucket is made.
const FIRST_REGION: &str = "us-east-1";

/// The way to one bucket, which need not exist.
pub struct Bucket {
    pub(crate) dialer: Dialer,
    pub(crate) store: Store,
    pub(crate) name: String,
}

impl Bucket {
    /// Fails if no bucket can be called `name`.
    pub fn new(dialer: &Dialer, store: Store, name: &str) -> Result<Self, Error> {
        names::check_bucket(name).map_err(Error::Invalid)?;
        Ok(Self { dialer: dialer.clone(), store, name: name.into() })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes it. In `us-east-1`, Amazon also answers yes if the same owner has it already.
    pub async fn create(&self) -> Result<(), Error> {
        let mut request = Request::new("CreateBucket", Method::PUT);
        if self.store.region != FIRST_REGION {
            let location = field("LocationConstraint", &self.store.region);
            request = request.body(document("CreateBucketConfiguration", &location));
        }
        self.send(request).await.map(drop)
    }

    /// Deletes it, if it is there. The store refuses unless it is empty.
    pub async fn delete(&self) -> Result<(), Error> {
        let deleted = self.send(Request::new("DeleteBucket", Method::DELETE)).await;
        unless("NoSuchBucket", deleted).map(drop)
    }

    /// Whether it keeps old versions now, or `None` if there is no such bucket. Unlike a `HEAD`,
    /// this says why it fails, and cannot take any web server's 404 for a missing bucket.
    pub async fn versioning(&self) -> Result<Option<bool>, Error> {
        let request = Request::new("GetBucketVersioning", Method::GET).on("versioning");
        let found = unless("NoSuchBucket", self.ask(request, "VersioningConfiguration").await)?;
        Ok(found.map(|found| found.get("Status") == "Enabled"))
    }

    /// Enables or suspends versioning.
    pub async fn set_versioning(&self, enabled: bool) -> Result<(), Error> {
        let status = field("Status", if enabled { "Enabled" } else { "Suspended" });
        let request = Request::new("PutBucketVersioning", Method::PUT).on("versioning");
        self.send(request.body(document("VersioningConfiguration", &status))).await.map(drop)
    }

    /// Its tags.
    pub async fn tags(&self) -> Result<BTreeMap<String, String>, Error> {
        let request = Request::new("GetBucketTagging", Method::GET).on("tagging");
        let found = unless("NoSuchTagSet", self.ask(request, "Tagging").await)?.unwrap_or_default();
        let tags = found.all("TagSet").flat_map(|set| set.all("Tag"));
        Ok(tags.map(|tag| (tag.get("Key").into(), tag.get("Value").into())).collect())
    }

    /// Replaces all its tags.
    pub async fn set_tags(&self, tags: &[(&str, &str)]) -> Result<(), Error> {
        let tag =
            |(key, value): &(_, _)| group("Tag", &(field("Key", key) + &field("Value", value)));
        let body = document("Tagging", &group("TagSet", &tags.iter().map(tag).collect::<String>()));
        let request = Request::new("PutBucketTagging", Method::PUT).on("tagging");
        self.send(request.body(body)).await.map(drop)
    }

    /// Its lifecycle rules.
    pub async fn lifecycle(&self) -> Result<Vec<LifecycleRule>, Error> {
        let request = Request::new("GetBucketLifecycleConfiguration", Method::GET).on("lifecycle");
        let found = self.ask(request, "LifecycleConfiguration").await;
        let found = unless("NoSuchLifecycleConfiguration", found)?.unwrap_or_default();
        Ok(found.all("Rule").map(LifecycleRule::read).collect())
    }

    /// Replaces all its lifecycle rules.
    pub async fn set_lifecycle(&self, rules: &[LifecycleRule]) -> Result<(), Error> {
        let request = if rules.is_empty() {
            Request::new("DeleteBucketLifecycle", Method::DELETE)
        } else {
            let rules: String = rules.iter().map(LifecycleRule::write).collect();
            Request::new("PutBucketLifecycleConfiguration", Method::PUT)
                .body(document("LifecycleConfiguration", &rules))
        };
        self.send(request.on("lifecycle")).await.map(drop)
    }

    /// Its policy, which is JSON, if it has one.
    pub async fn policy(&self) -> Result<Option<Vec<u8>>, Error> {
        let found = self.send(Request::new("GetBucketPolicy", Method::GET).on("policy")).await;
        Ok(unless("NoSuchBucketPolicy", found)?.map(|found| found.body))
    }

    /// Replaces or removes its policy.
    pub async fn set_policy(&self, policy: Option<Vec<u8>>) -> Result<(), Error> {
        let request = match policy {
            Some(policy) => Request::new("PutBucketPolicy", Method::PUT).body(policy),
            None => Request::new("DeleteBucketPolicy", Method::DELETE),
        };
        self.send(request.on("policy")).await.map(drop)
    }
}
