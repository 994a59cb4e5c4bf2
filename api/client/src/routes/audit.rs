//! The audit log.

use keelson_model::audit::AuditEvent;
use keelson_model::page::Page;

use crate::{Client, Error};

impl Client {
    /// Up to `most` audit events.
    pub async fn audit_events(&self, most: usize) -> Result<Page<AuditEvent>, Error> {
        self.get("/v1/audit-events").list(most).await
    }
}
