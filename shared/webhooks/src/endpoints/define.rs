//! Creates and updates endpoints. No other command chooses a URL.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, accounts};
use keelson_engine::limits::set_gate;
use keelson_model::{
    Fault, Problem,
    id::{AccountId, WebhookEndpointId},
    scope::Right,
    webhook::{NewWebhookEndpoint, WebhookEndpoint, WebhookEndpointUpdate, WebhookStatus},
};
use keelson_outbound::check_url;
use keelson_store::{Result, Tx, new_id};

use super::row::{changed, take};
use crate::{NewSecret, fan_out::Endpoints, filter::Filter, outboxes::listen, secrets::Secrets};

/// Each endpoint multiplies the work that one of the account's events makes.
const MOST_ENDPOINTS: i64 = 50;
/// Attempts at once for each endpoint, so that a receiver that hangs cannot fill the workers.
const CONCURRENCY: i32 = 16;

fn host_of(url: &str) -> Result<String, String> {
    let url = check_url(url)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("the URL is shown to whoever reads the endpoint, so it cannot hold a user or \
                    password; remove them, and have the receiver check the signature"
            .into());
    }
    Ok(url.host_str().unwrap_or_default().into())
}

/// Checks that the caller may send events to `url`, and returns its host.
fn check(write: &Write<'_>, account: AccountId, url: &str, filter: Filter<'_>) -> Result<String> {
    let mut faults = filter.faults();
    let host = host_of(url).map_err(|why| faults.insert(0, Fault::new("/url", why)));
    let Some(host) = host.ok().filter(|_| faults.is_empty()) else {
        return Err(Problem::invalid(faults).into());
    };
    write.caller.require_in(account, Right::WebhooksWrite, &host)?;
    Ok(host)
}

/// Sending events somewhere new is an outside effect that no packet covers.
async fn check_review(write: &mut Write<'_>, account: AccountId) -> Result<()> {
    if !accounts::requires_review(&mut write.tx, account).await? {
        return Ok(());
    }
    let deed = "choose a webhook's URL in an account that requires review";
    write.caller.require_operator(deed).map_err(|refusal| refusal.within(account))
}

/// Refuses a token whose endpoint would silently get none of what a glob asks for.
fn check_actor(write: &Write<'_>, account: AccountId, filter: Filter<'_>) -> Result<()> {
    if filter.needs_audit() {
        write.caller.patterns(Right::AuditRead).map_err(|refusal| refusal.within(account))?;
    }
    Ok(())
}

async fn check_room(tx: &mut Tx, account: AccountId) -> Result<()> {
    // Creates take turns, and count only once they have theirs.
    let turn = sqlx::query("SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE");
    turn.bind(account).execute(&mut **tx).await?;
    let count = sqlx::query_scalar("SELECT count(*) FROM webhook_endpoints WHERE account_id = $1");
    let count: i64 = count.bind(account).fetch_one(&mut **tx).await?;
    if count < MOST_ENDPOINTS {
        return Ok(());
    }
    let message = format!("this account has {count} webhook endpoints, which is the limit");
    Err(Problem::fault("", message).remedy("Delete one, or give one more event types.").into())
}

/// Creates an endpoint that signs with the secret.
pub struct CreateEndpoint<'a>(pub NewWebhookEndpoint, pub &'a NewSecret);

#[async_trait]
impl Command for CreateEndpoint<'_> {
    type Output = WebhookEndpoint;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "webhook_endpoint.create";
    const RIGHT: Option<Right> = Some(Right::WebhooksWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WebhookEndpoint>> {
        let Self(NewWebhookEndpoint { url, event_types, description }, secret) = self;
        let (account, id) = (write.request.account()?, new_id::<WebhookEndpointId>());
        let filter = Filter(event_types);
        let host = check(write, account, url, filter)?;
        check_actor(write, account, filter)?;
        check_review(write, account).await?;
        check_room(&mut write.tx, account).await?;
        sqlx::query(
            "INSERT INTO webhook_endpoints
                 (id, account_id, actor_id, url, host, event_types, description, sealed_secrets)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        )
        .bind(id)
        .bind(account)
        .bind(write.caller.id)
        .bind(url)
        .bind(&host)
        .bind(event_types)
        .bind(description)
        .bind(Secrets::new(secret).seal(write.vault, account)?)
        .execute(&mut *write.tx)
        .await?;
        listen::<Endpoints>(&mut write.tx, (account, id.into()), filter).await?;
        set_gate(&mut write.tx, id.into(), Some(CONCURRENCY)).await?;
        Ok(changed(write, (account, id)).await?.noting(host))
    }
}

/// Changes an endpoint. Whoever changes its URL takes it over, so that nobody can have events
/// that they may not read sent to a server of their choice.
pub struct UpdateEndpoint(pub WebhookEndpointId, pub WebhookEndpointUpdate);

#[async_trait]
impl Command for UpdateEndpoint {
    type Output = WebhookEndpoint;
    const SERVICE: &'static str = crate::SERVICE;
    const ACTION: &'static str = "webhook_endpoint.update";
    const RIGHT: Option<Right> = Some(Right::WebhooksWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WebhookEndpoint>> {
        let Self(id, update) = self;
        let old = take(write, *id).await?;
        write.require_if_match(old.record.revision)?;
        let account = old.record.account_id;
        let url = update.url.as_ref().unwrap_or(&old.url);
        let filter = Filter(update.event_types.as_ref().unwrap_or(&old.event_types));
        let host = check(write, account, url, filter)?;
        if *url != old.url {
            check_review(write, account).await?;
        }
        let takes_over = update.take_over || *url != old.url;
        let actor = if takes_over { write.caller.id } else { old.actor_id };
        if actor == write.caller.id {
            check_actor(write, account, filter)?;
        }
        sqlx::query(
            "UPDATE webhook_endpoints
             SET actor_id = $2, url = $3, host = $4, event_types = $5, description = $6,
                 revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(actor)
        .bind(url)
        .bind(&host)
        .bind(filter.0)
        .bind(update.description.as_ref().unwrap_or(&old.description))
        .execute(&mut *write.tx)
        .await?;
        if old.status != WebhookStatus::Disabled {
            listen::<Endpoints>(&mut write.tx, (account, (*id).into()), filter).await?;
        }
        Ok(changed(write, (account, *id)).await?.noting(host))
    }
}
