//! Disables, enables and deletes endpoints.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::limits::set_gate;
use keelson_model::{
    id::WebhookEndpointId,
    scope::Right,
    webhook::{WebhookEndpoint, WebhookStatus},
};
use keelson_store::{Result, Tx};

use super::row::{changed, take};
use crate::{
    fan_out::Endpoints,
    filter::Filter,
    outboxes::{listen, stop_listening},
};

/// Stops an endpoint's deliveries, and its hearing of events.
pub struct DisableEndpoint(pub WebhookEndpointId);

#[async_trait]
impl Command for DisableEndpoint {
    type Output = WebhookEndpoint;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "webhook_endpoint.disable";
    const RIGHT: Option<Right> = Some(Right::WebhooksWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WebhookEndpoint>> {
        let endpoint = take(write, self.0).await?;
        write.honour_if_match(endpoint.record.revision)?;
        if endpoint.status == WebhookStatus::Disabled {
            return Ok(Change::nothing(endpoint));
        }
        disable(&mut write.tx, self.0, &endpoint.url, "caller").await?;
        changed(write, (endpoint.record.account_id, self.0)).await
    }
}

/// Disables an endpoint because `url` answered 410, unless it has been given another URL since.
pub(crate) async fn disable_gone(tx: &mut Tx, id: WebhookEndpointId, url: &str) -> Result<()> {
    disable(tx, id, url, "receiver").await
}

async fn disable(tx: &mut Tx, id: WebhookEndpointId, url: &str, by: &str) -> Result<()> {
    let disabled = sqlx::query(
        "UPDATE webhook_endpoints
         SET disabled_by = $3, revision = revision + 1, updated_at = now()
         WHERE id = $1 AND url = $2 AND disabled_by IS NULL",
    );
    if disabled.bind(id).bind(url).bind(by).execute(&mut **tx).await?.rows_affected() == 1 {
        stop_listening::<Endpoints>(tx, id.into()).await?;
    }
    Ok(())
}

/// Has a disabled endpoint hear of events from now on.
pub struct EnableEndpoint(pub WebhookEndpointId);

#[async_trait]
impl Command for EnableEndpoint {
    type Output = WebhookEndpoint;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "webhook_endpoint.enable";
    const RIGHT: Option<Right> = Some(Right::WebhooksWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WebhookEndpoint>> {
        let endpoint = take(write, self.0).await?;
        write.honour_if_match(endpoint.record.revision)?;
        if endpoint.status != WebhookStatus::Disabled {
            return Ok(Change::nothing(endpoint));
        }
        sqlx::query(
            "UPDATE webhook_endpoints
             SET disabled_by = NULL, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(self.0)
        .execute(&mut *write.tx)
        .await?;
        let key = (endpoint.record.account_id, self.0);
        listen::<Endpoints>(&mut write.tx, (key.0, self.0.into()), Filter(&endpoint.event_types))
            .await?;
        changed(write, key).await
    }
}

/// Deletes an endpoint, with its secrets and its log.
pub struct DeleteEndpoint(pub WebhookEndpointId);

#[async_trait]
impl Command for DeleteEndpoint {
    type Output = WebhookEndpoint;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "webhook_endpoint.delete";
    const RIGHT: Option<Right> = Some(Right::WebhooksWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WebhookEndpoint>> {
        let endpoint = take(write, self.0).await?;
        write.honour_if_match(endpoint.record.revision)?;
        stop_listening::<Endpoints>(&mut write.tx, self.0.into()).await?;
        let delete = sqlx::query("DELETE FROM webhook_endpoints WHERE id = $1");
        delete.bind(self.0).execute(&mut *write.tx).await?;
        set_gate(&mut write.tx, self.0.into(), None).await?;
        Ok(Change::new(endpoint.record.account_id, self.0, endpoint))
    }
}
