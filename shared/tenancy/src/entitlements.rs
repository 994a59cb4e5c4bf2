//! What a subscription allows, and how much of that is used.

use std::collections::BTreeMap;

use keelson_access::{Request, quota::Quota};
use keelson_model::{
    id::AccountServiceId,
    scope::Right,
    service::{AccountServiceStatus as Status, Allowance, Entitlements},
};
use keelson_store::{Db, Result, Tx};

use crate::{
    catalog::{Catalog, Terms},
    memberships,
    subscriptions::Subscription,
    support, tokens, usage,
};

/// What any plan can limit, beside what the hosted services add and its service's own meters.
pub(crate) const QUOTAS: [Quota; 4] =
    [keelson_blueprints::QUOTA, memberships::QUOTA, support::QUOTA, tokens::QUOTA];

/// Puts the account-wide limits of `terms` in place of the subscription's earlier ones.
pub(crate) async fn enforce(tx: &mut Tx, subscription: &Subscription, terms: &Terms) -> Result<()> {
    let lift = sqlx::query("DELETE FROM quotas WHERE account_service_id = $1");
    lift.bind(subscription.id).execute(&mut **tx).await?;
    let limits = terms.limits.iter().filter(|(name, _)| !terms.meters.contains(name));
    let (names, limits): (Vec<_>, Vec<_>) =
        limits.map(|(name, most)| (name.as_str(), *most)).unzip();
    sqlx::query(
        "INSERT INTO quotas (account_id, account_service_id, name, most)
         SELECT $1, $2, unnest($3), unnest($4)",
    )
    .bind(subscription.account())
    .bind(subscription.id)
    .bind(names)
    .bind(limits)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// One subscription's entitlements.
pub async fn get(
    db: &Db,
    catalog: &Catalog,
    request: &Request,
    id: AccountServiceId,
) -> Result<Entitlements> {
    let mut conn = db.read().await?;
    let found = Subscription::authorized(&mut conn, request, (id, Right::ServicesRead)).await?;
    let terms = found.terms().cloned().map_or_else(|| found.offer(catalog), Ok)?;
    let mut usage_this_month: BTreeMap<_, _> =
        terms.meters.into_iter().map(|meter| (meter, 0)).collect();
    usage_this_month.extend(usage::month_totals(&mut conn, id, None).await?);

    let mut limits = BTreeMap::new();
    for (name, limit) in terms.limits {
        let allowance = match catalog.quota(&name) {
            // Another subscription's plan may allow the account more.
            Some(quota) => Allowance {
                limit: limit.max(quota.limit(&mut conn, found.account()).await?.unwrap_or(0)),
                used: quota.used(&mut conn, found.account()).await?,
            },
            None => Allowance { limit, used: usage_this_month.get(&name).copied().unwrap_or(0) },
        };
        limits.insert(name, allowance);
    }
    Ok(Entitlements {
        account_service_id: id,
        plan: terms.plan,
        effective: matches!(found.status, Status::Activated | Status::Active),
        features: terms.features,
        limits,
        usage_this_month,
    })
}
