//! The claims of substrate lanes: series that no label ties to one blueprint.

use keelson_model::id::{AccountId, BlueprintId};
use keelson_store::{Error, Result, Tx};

use crate::claims;

/// An identity in the form in which it is claimed.
pub fn key(identity: &str) -> String {
    claims::key(identity)
}

/// Claims each [`key`] for the logical name beside it. Refuses if another blueprint has one.
pub async fn stake(
    tx: &mut Tx,
    (account, blueprint): (AccountId, BlueprintId),
    mut wanted: Vec<(&str, &str)>,
) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    // Series are served and pushed by account, so that is where they must be unique.
    let realm = format!("series of {account}");
    // Taken in order, so that two applies cannot deadlock.
    wanted.sort_unstable();
    let (keys, names): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
    // This locks a row that it does not take, so the holder is still there to be named.
    let staked = sqlx::query(
        "INSERT INTO claims (realm, identity, logical_name, account_id, blueprint_id)
         SELECT $1, unnest($2), unnest($3), $4, $5
         ON CONFLICT (realm, identity) DO UPDATE SET logical_name = excluded.logical_name
         WHERE claims.blueprint_id = $5",
    );
    let staked = staked.bind(&realm).bind(&keys).bind(&names).bind(account).bind(blueprint);
    if staked.execute(&mut **tx).await?.rows_affected() == keys.len() as u64 {
        return Ok(());
    }
    let places = keys.iter().map(|key| (realm.clone(), (*key).to_owned()));
    let held = claims::find(tx, places.collect()).await?;
    let others = held.values().filter(|claim| claim.blueprint_id != blueprint);
    let claim = (others.min_by_key(|claim| &claim.identity))
        .ok_or_else(|| Error::Internal("a claim was neither taken nor held".into()))?;
    let message = format!(
        "the substrate series {} is claimed by `{}` in the blueprint {}",
        claim.identity, claim.logical_name, claim.label
    );
    let remedy = "Give yours another name or label, or remove it from that blueprint.";
    Err(claim.refusal(message).remedy(remedy).into())
}

/// Gives up the blueprint's substrate claims, but for those in `kept`.
pub async fn release(tx: &mut Tx, blueprint: BlueprintId, kept: &[String]) -> Result<()> {
    let release = sqlx::query(
        "DELETE FROM claims
         WHERE blueprint_id = $1 AND connection_id IS NULL
             AND identity NOT IN (SELECT unnest($2))",
    );
    release.bind(blueprint).bind(kept).execute(&mut **tx).await?;
    Ok(())
}
