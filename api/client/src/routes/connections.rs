//! Connections.

use keelson_model::audit::Audited;
use keelson_model::connection::{Connection, ConnectionUpdate, NewConnection};
use keelson_model::id::ConnectionId;

use crate::{Client, Error};

const CONNECTIONS: &str = "/v1/connections";

impl Client {
    /// Stores a connection.
    pub async fn create_connection(
        &self,
        connection: &NewConnection,
    ) -> Result<Audited<Connection>, Error> {
        self.post(CONNECTIONS).json(connection).send_audited().await
    }

    /// Every connection, with its credentials hidden.
    pub async fn connections(&self) -> Result<Vec<Connection>, Error> {
        self.get(CONNECTIONS).all().await
    }

    /// One connection.
    pub async fn connection(&self, id: ConnectionId) -> Result<Connection, Error> {
        self.get(format!("{CONNECTIONS}/{id}")).send().await
    }

    /// The connection called `name`, if there is one.
    pub async fn find_connection(&self, name: &str) -> Result<Option<Connection>, Error> {
        self.get(CONNECTIONS).query("name", name).first().await
    }

    /// Replaces the config of `connection`, unless it has changed since it was read.
    pub async fn update_connection(
        &self,
        connection: &Connection,
        update: &ConnectionUpdate,
    ) -> Result<Audited<Connection>, Error> {
        let request = self.put(format!("{CONNECTIONS}/{}", connection.id));
        request.if_match(connection.record.revision).json(update).send_audited().await
    }

    /// Deletes a connection.
    pub async fn delete_connection(&self, id: ConnectionId) -> Result<(), Error> {
        self.delete(format!("{CONNECTIONS}/{id}")).send_empty().await
    }
}
