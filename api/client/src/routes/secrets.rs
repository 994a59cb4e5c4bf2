//! Secrets.

use keelson_model::audit::Audited;
use keelson_model::id::SecretId;
use keelson_model::secret::{NewSecret, Secret, SecretRotation};

use crate::{Client, Error};

const SECRETS: &str = "/v1/secrets";

impl Client {
    /// Stores a secret.
    pub async fn create_secret(&self, secret: &NewSecret) -> Result<Audited<Secret>, Error> {
        self.post(SECRETS).json(secret).send_audited().await
    }

    /// Every secret, without its value.
    pub async fn secrets(&self) -> Result<Vec<Secret>, Error> {
        self.get(SECRETS).all().await
    }

    /// One secret, without its value.
    pub async fn secret(&self, id: SecretId) -> Result<Secret, Error> {
        self.get(format!("{SECRETS}/{id}")).send().await
    }

    /// The secret called `name`, if there is one.
    pub async fn find_secret(&self, name: &str) -> Result<Option<Secret>, Error> {
        self.get(SECRETS).query("name", name).first().await
    }

    /// Gives a secret a new value.
    pub async fn rotate_secret(
        &self,
        id: SecretId,
        rotation: &SecretRotation,
    ) -> Result<Audited<Secret>, Error> {
        self.post(format!("{SECRETS}/{id}/rotate")).json(rotation).send_audited().await
    }

    /// Deletes a secret.
    pub async fn delete_secret(&self, id: SecretId) -> Result<(), Error> {
        self.delete(format!("{SECRETS}/{id}")).send_empty().await
    }
}
