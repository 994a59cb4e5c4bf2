//! Looks for a claim's TXT record, as an operation.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{Failure, Handler, NewOperation, Origin, Output, Step, Work};
use keelson_model::{
    domain::Domain,
    id::{AccountId, DomainId, OperationId},
    scope::Right,
    submission::RetryPolicy,
};
use keelson_store::{Db, Error, Result, to_json};
use keelson_tenancy::License;
use serde::{Deserialize, Serialize};
use serde_json::{json, value::to_raw_value};

use crate::{
    Dns, Hosts, NAME,
    names::txt_name,
    row::{Row, taken},
};

const METER: &str = "verified_domains";
/// For a resolver that does not answer.
const BRIEFLY: RetryPolicy =
    RetryPolicy { max_attempts: 3, initial_seconds: 1.0, max_seconds: 5.0 };
/// About a day, for a record that is still on its way.
const PATIENTLY: RetryPolicy =
    RetryPolicy { max_attempts: 300, initial_seconds: 1.0, max_seconds: 300.0 };

/// The operation's input.
#[derive(Serialize, Deserialize)]
struct Look {
    domain_id: DomainId,
    keeps_looking: bool,
}

async fn submit(write: &mut Write<'_>, domain: &Row, keeps_looking: bool) -> Result<OperationId> {
    let account = domain.account();
    License::to(&mut write.tx, account, NAME).await?;
    let operation = NewOperation {
        name: Some(domain.name.clone()),
        input: Some(to_json(&Look { domain_id: domain.id, keeps_looking })?),
        retry: if keeps_looking { PATIENTLY } else { BRIEFLY },
        timeout_seconds: Some(60.0),
        ..NewOperation::new(Verifier::KIND, Work::Step)
    };
    let origin = Origin { account, actor: write.caller.id, request: write.request.id };
    keelson_engine::submit(&mut write.tx, origin, operation).await
}

/// Starts or stops the operation that keeps looking for a domain's record.
pub(crate) async fn watch(write: &mut Write<'_>, domain: &Row, wanted: bool) -> Result<()> {
    if wanted == domain.watch_id.is_some() {
        return Ok(());
    }
    // A query reaches the name's own servers, so it could carry a message out.
    write.caller.require_more_than_preparing("start or stop a verification")?;
    let watch = if wanted { Some(submit(write, domain, true).await?) } else { None };
    sqlx::query(
        "UPDATE domains SET watch_id = $2, verification_id = coalesce($2, verification_id)
         WHERE id = $1",
    )
    .bind(domain.id)
    .bind(watch)
    .execute(&mut *write.tx)
    .await?;
    Ok(())
}

/// Looks for a domain's record now.
pub struct Verify<'a>(pub DomainId, pub &'a Hosts);

#[async_trait]
impl Command for Verify<'_> {
    type Output = Domain;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "domain.verify";
    const RIGHT: Option<Right> = Some(Right::DomainsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Domain>> {
        let domain = Row::take(write, self.0).await?;
        let look = submit(write, &domain, false).await?;
        sqlx::query(
            "UPDATE domains SET verification_id = $2, revision = revision + 1, updated_at = now()
             WHERE id = $1",
        )
        .bind(domain.id)
        .bind(look)
        .execute(&mut *write.tx)
        .await?;
        domain.changed(write, self.1).await
    }
}

pub(crate) struct Verifier {
    pub db: Db,
    pub dns: Dns,
}

impl Verifier {
    async fn look(&self, domain: &Row, keeps_looking: bool) -> Result<(), Failure> {
        let (name, wanted) = (txt_name(&domain.name), &domain.txt_value);
        let texts = self.dns.texts(&name).await.map_err(|error| {
            // The tenant reads this operation, and need not learn where the resolvers are.
            tracing::warn!(%error, "a DNS lookup failed");
            let message = format!("DNS gave no answer for {name}; check its name servers");
            Failure::retryable("dns_unavailable", message, None)
        })?;
        // Some DNS consoles keep the quotes that were pasted into them.
        if texts.iter().any(|text| text.trim().trim_matches('"') == wanted) {
            return Ok(());
        }
        // What the records do hold is not shown: the resolver may see a private zone.
        let message = match texts.len() {
            0 => format!("{name} has no TXT record; add one that holds {wanted}"),
            _ => format!("no TXT record of {name} holds {wanted}; add one that does"),
        };
        Err(match keeps_looking {
            true => Failure::retryable("record_not_found", message, None),
            false => Failure::fatal("record_not_found", message),
        })
    }

    /// The index on verified names decides between two accounts that get this far.
    async fn mark(&self, account: AccountId, domain: &Row) -> Result<()> {
        let mut tx = self.db.begin().await?;
        let license = License::to(&mut tx, account, NAME).await?;
        let marked = sqlx::query(
            "UPDATE domains SET verified_at = now(), revision = revision + 1, updated_at = now()
             WHERE id = $1 AND verified_at IS NULL",
        )
        .bind(domain.id)
        .execute(&mut *tx)
        .await
        .map_err(|error| {
            Error::from(error).when_violating("domains_one_owner", || taken(&domain.name))
        })?;
        if marked.rows_affected() > 0 {
            license.spend(&mut tx, METER, 1).await?;
        }
        tx.commit().await
    }
}

#[async_trait]
impl Handler for Verifier {
    type Record = ();
    const KIND: &'static str = "domain.verify";

    async fn run(&self, step: &Step, _: &mut Vec<()>) -> Result<Output, Failure> {
        let Look { domain_id, keeps_looking } = step.parse_input()?;
        let domain =
            Row::find(&mut *self.db.read().await?, &step.account.into(), domain_id).await?;
        if domain.verified_at.is_none() {
            if keeps_looking && domain.watch_id != Some(step.lease.id) {
                return Err(Failure::fatal(
                    "stopped",
                    "it is unverified, and `verify` was turned off",
                ));
            }
            self.look(&domain, keeps_looking).await?;
            self.mark(step.account, &domain).await?;
        }
        Ok(to_raw_value(&json!({"domain_id": domain_id, "verified": true}))?)
    }
}
