//! Drafts, changes and discards subscriptions, and reveals what they provisioned.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_blueprints::driven;
use keelson_model::{
    Code, Problem,
    id::{AccountId, AccountServiceId},
    name,
    scope::Right,
    service::{
        AccountService, AccountServiceStatus as Status, AccountServiceUpdate, Credentials,
        Lifecycle, NewAccountService,
    },
};
use keelson_store::{Error, Result, Turn, Tx, new_id};

use super::{SERVICE, Subscription};
use crate::{activations, catalog::Catalog, provisioning};

/// A draft costs its tenant nothing, and each may hold a blueprint in the hosting account.
const MOST_SUBSCRIPTIONS: i64 = 100;

async fn changed(
    tx: &mut Tx,
    account: AccountId,
    id: AccountServiceId,
) -> Result<Change<AccountService>> {
    let now = Subscription::find(tx, &account.into(), id).await?.shown(tx).await?;
    let note = format!("{}/{}", now.service, now.plan);
    Ok(Change::new(account, id, now).noting(note))
}

async fn check_room(tx: &mut Tx, account: AccountId) -> Result<()> {
    const COUNT: &str =
        "SELECT count(*) FROM account_services WHERE account_id = $1 AND status <> 'removed'";
    tx.take_turn(Turn::Quota, &[account.into()]).await?;
    let count: i64 = sqlx::query_scalar(COUNT).bind(account).fetch_one(&mut **tx).await?;
    if count < MOST_SUBSCRIPTIONS {
        return Ok(());
    }
    let message = format!("this account has {count} subscriptions, which is the limit");
    Err(Problem::fault("", message).remedy("Delete a draft, or have one removed.").into())
}

/// Drafts a subscription.
pub struct Subscribe<'a>(pub NewAccountService, pub &'a Catalog);

#[async_trait]
impl Command for Subscribe<'_> {
    type Output = AccountService;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "account_service.create";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<AccountService>> {
        let (Self(new, catalog), account) = (self, write.request.account()?);
        let plan = catalog.terms(&new.service, new.plan.as_deref())?.plan;
        write.caller.require(Right::ServicesWrite, &new.service)?;
        let lifecycle = catalog.lifecycle(&new.service);
        if lifecycle > Lifecycle::Available {
            let message = format!("`{}` is {lifecycle}, and takes no new subscribers", new.service);
            return Err(Problem::fault("/service", message).into());
        }
        let name = new.name.as_ref().unwrap_or(&new.service);
        name::check_beside::<AccountServiceId>(name).map_err(|why| Problem::fault("/name", why))?;
        check_room(&mut write.tx, account).await?;

        let id = new_id();
        let taken = || Problem::new(Code::AlreadyExists, format!("the subscription {name} exists"));
        sqlx::query(
            "INSERT INTO account_services (id, account_id, service, name, plan, status)
             VALUES ($1, $2, $3, $4, $5, 'draft')",
        )
        .bind(id)
        .bind(account)
        .bind(&new.service)
        .bind(name)
        .bind(plan)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| {
            Error::from(error).when_violating("account_services_name_unique", taken)
        })?;
        changed(&mut write.tx, account, id).await
    }
}

/// Chooses the plan of the next activation. One that is under review is withdrawn.
pub struct ChangePlan<'a>(pub AccountServiceId, pub AccountServiceUpdate, pub &'a Catalog);

#[async_trait]
impl Command for ChangePlan<'_> {
    type Output = AccountService;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "account_service.update";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<AccountService>> {
        let Self(id, update, catalog) = self;
        let old = Subscription::take(write, (*id, Right::ServicesWrite)).await?;
        write.honour_if_match(old.record.revision)?;
        old.require(&[Status::Draft, Status::Activated, Status::Active], "changed")?;
        catalog.terms(&old.service, Some(&update.plan))?;
        sqlx::query(
            "UPDATE account_services SET plan = $2, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(&update.plan)
        .execute(&mut *write.tx)
        .await?;
        activations::withdraw_all(&mut write.tx, *id).await?;
        changed(&mut write.tx, old.account(), *id).await
    }
}

/// Removes a subscription that was never activated.
pub struct DiscardDraft(pub AccountServiceId);

#[async_trait]
impl Command for DiscardDraft {
    type Output = AccountService;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "account_service.delete";
    const RIGHT: Option<Right> = Some(Right::ServicesWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<AccountService>> {
        let draft = Subscription::take(write, (self.0, Right::ServicesWrite)).await?;
        write.honour_if_match(draft.record.revision)?;
        if draft.status != Status::Draft {
            let message =
                format!("the subscription {} is {}, not a draft", draft.name, draft.status);
            let remedy = "An operator removes it with a provisioning run whose action is `remove`.";
            return Err(Problem::new(Code::InvalidState, message).remedy(remedy).into());
        }
        if provisioning::unfinished(&mut write.tx, draft.id).await? > 0 {
            let problem = Problem::new(Code::InUse, "a rehearsal of it is under way");
            return Err(problem.remedy("Wait for that to end, then try again.").into());
        }
        draft.end(&mut write.tx).await?;
        changed(&mut write.tx, draft.account(), draft.id).await
    }
}

impl Subscription {
    /// Marks as removed one that is locked, and has no resources left.
    pub(crate) async fn end(&self, tx: &mut Tx) -> Result<()> {
        sqlx::query(
            "WITH lifted AS (DELETE FROM quotas WHERE account_service_id = $1)
             UPDATE account_services
             SET status = 'removed', resource_count = 0, metered_until = NULL,
                 revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(self.id)
        .execute(&mut **tx)
        .await?;
        if let Some(blueprint) = self.blueprint_id {
            driven::discard(tx, blueprint).await?;
        }
        activations::withdraw_all(tx, self.id).await
    }
}

/// Shows a subscription's outputs in clear.
pub struct RevealCredentials(pub AccountServiceId);

#[async_trait]
impl Command for RevealCredentials {
    type Output = Credentials;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "credentials.reveal";
    const RIGHT: Option<Right> = Some(Right::CredentialsReveal);
    const REPLY_IS_SECRET: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Credentials>> {
        let wanted = (self.0, Right::CredentialsReveal);
        let found = Subscription::authorized(&mut write.tx, write.request, wanted).await?;
        found.require(&[Status::Active], "used")?;
        // A dry run leaves no audit event, so it must not show the values.
        let outputs = match found.blueprint().filter(|_| !write.options.dry_run) {
            Some((host, id)) => driven::reveal(&mut write.tx, write.vault, host, id).await?,
            None => Default::default(),
        };
        let credentials = Credentials { outputs: outputs.into_iter().collect() };
        Ok(Change::new(found.account(), found.id, credentials))
    }
}
