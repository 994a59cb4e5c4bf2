//! Resources and their kinds.

use keelson_model::id::ResourceId;
use keelson_model::resource::{KindInfo, Resource};

use crate::{Client, Error};

impl Client {
    /// Every resource, managed or not.
    pub async fn resources(&self) -> Result<Vec<Resource>, Error> {
        self.get("/v1/resources").all().await
    }

    /// One resource.
    pub async fn resource(&self, id: ResourceId) -> Result<Resource, Error> {
        self.get(format!("/v1/resources/{id}")).send().await
    }

    /// The kinds that the server offers.
    pub async fn resource_kinds(&self) -> Result<Vec<KindInfo>, Error> {
        self.get("/v1/resource-kinds").all().await
    }
}
