//! What a hosted service asks before it acts for an account, and how it meters what it did.

use keelson_access::quota;
use keelson_model::{
    Code, Problem,
    id::{AccountId, AccountServiceId},
    service::AccountServiceStatus as Status,
};
use keelson_store::{Reach, Result, Tx};
use sqlx::PgConnection;

use crate::{catalog::Terms, subscriptions::Subscription, usage};

/// An active subscription, and the terms that its activation fixed.
pub struct License {
    /// The subscription.
    pub id: AccountServiceId,
    service: String,
    terms: Terms,
}

impl License {
    /// The oldest active subscription that `account` has to `service`. Refuses if there is none.
    pub async fn to(conn: &mut PgConnection, account: AccountId, service: &str) -> Result<Self> {
        let oldest = sqlx::query_scalar(
            "SELECT id
             FROM account_services
             WHERE account_id = $1 AND service = $2 AND status <> 'removed'
             ORDER BY status <> 'active', id
             LIMIT 1",
        );
        match oldest.bind(account).bind(service).fetch_optional(&mut *conn).await? {
            Some(id) => Self::of(conn, id).await,
            None => Err(inactive(service, "the account has no subscription to it").into()),
        }
    }

    /// The subscription that something was made under. Refuses unless it is active.
    pub async fn of(conn: &mut PgConnection, id: AccountServiceId) -> Result<Self> {
        let found = Subscription::find(conn, &Reach::All, id).await?;
        match found.terms().filter(|_| found.status == Status::Active).cloned() {
            Some(terms) => Ok(Self { id, service: found.service, terms }),
            None => {
                let why = format!("the subscription {} is {}", found.name, found.status);
                Err(inactive(&found.service, &why).into())
            }
        }
    }

    /// Refuses unless the plan includes `feature`.
    pub fn require(&self, feature: &str) -> Result<()> {
        if self.terms.features.iter().any(|included| included == feature) {
            return Ok(());
        }
        let message = format!("the plan {}/{} lacks `{feature}`", self.service, self.terms.plan);
        let refusal = Problem::new(Code::NotEntitled, message).detail("feature", feature);
        let remedy = "Move this subscription to a plan that has it, with `keelson services \
                      set-plan`, and activate it again; `keelson catalog` lists the plans.";
        Err(refusal.remedy(remedy).into())
    }

    /// One of the plan's variables.
    pub fn variable(&self, name: &str) -> Option<&serde_json::Value> {
        self.terms.variables.get(name)
    }

    /// How much more of `meter` this month allows. `None` if the plan sets no limit.
    pub async fn left(&self, conn: &mut PgConnection, meter: &str) -> Result<Option<i64>> {
        let Some(limit) = self.terms.limits.get(meter) else { return Ok(None) };
        Ok(Some((limit - usage::month_total(conn, self.id, meter, None).await?).max(0)))
    }

    /// Refuses if the month's limit on `meter` has been reached.
    pub async fn require_left(&self, conn: &mut PgConnection, meter: &str) -> Result<()> {
        let Some(&limit) = self.terms.limits.get(meter) else { return Ok(()) };
        let used = usage::month_total(conn, self.id, meter, None).await?;
        if used < limit { Ok(()) } else { Err(quota::exceeded(meter, limit, used).into()) }
    }

    /// Meters a `quantity` above zero, or refuses if that would pass the month's limit. Others who
    /// spend wait until `tx` ends.
    pub async fn spend(&self, tx: &mut Tx, meter: &str, quantity: i64) -> Result<()> {
        if let Some(&limit) = self.terms.limits.get(meter) {
            Subscription::lock(tx, &Reach::All, self.id).await?;
            let used = usage::month_total(tx, self.id, meter, None).await?;
            if used + quantity > limit {
                return Err(quota::exceeded(meter, limit, used).into());
            }
        }
        usage::tally(tx, self.id, meter, quantity).await
    }
}

fn inactive(service: &str, why: &str) -> Problem {
    let message = format!("this needs the service `{service}`, and {why}");
    Problem::new(Code::NotEntitled, message).detail("service", service)
}
