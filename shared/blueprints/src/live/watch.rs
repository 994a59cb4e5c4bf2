//! Reads one managed resource, and says whether it has drifted.

use keelson_access::{Access, Caller};
use keelson_model::{
    id::{AccountId, BlueprintId},
    scope::Right,
};
use keelson_planner::{
    drift::Tolerance,
    state::{Mapped, Observation},
};
use keelson_providers::{Clients, lane::TICK_LIMIT};
use keelson_store::Result;

use crate::{
    outside::Outside,
    row::{Hold, Row},
    state,
};

/// What a look at a resource found. No text shows a value.
pub enum Sight {
    /// It is as it was last applied.
    Intact,
    /// It has changed in this way.
    Changed(String),
    /// It no longer exists, which these words say.
    Gone(String),
    /// It could not be read, for this reason.
    Unreadable(String),
    /// An apply is at work, so a difference means nothing yet.
    Unsettled,
}

/// Reads the resource with the permissions of `actor`.
pub async fn look(
    (access, clients): (&Access, &Clients),
    actor: &Caller,
    (account, blueprint): (AccountId, BlueprintId),
    (logical_name, tolerance): (&str, &Tolerance),
) -> Result<Sight> {
    let (whose, only) = ((account, blueprint), [logical_name]);
    let mut conn = access.db.read().await?;
    let mut found = state::records(&mut conn, &access.vault, whose, Some(&only)).await?;
    let stored = found.remove(logical_name).and_then(|one| Some((one.connection_id?, one)));
    let (sight, version) = match stored {
        Some((connection, stored)) => {
            let opened =
                keelson_connections::open(&mut conn, &access.vault, account, connection).await?;
            actor.require(Right::ConnectionsUse, &opened.name)?;
            drop(conn);
            let opened = opened.used_by(account, actor.id);
            let version = (stored.mapped.resource_id, stored.revision);
            let timeout_seconds = stored.mapped.timeout_seconds.min(TICK_LIMIT.as_secs() as u32);
            let mapped = Mapped { timeout_seconds, ..stored.mapped };
            let seen = match Outside::of(clients, &mapped, Some(&opened)) {
                Ok(outside) => outside.observe(&mapped).await.map_err(|error| error.message),
                Err(failure) => Err(failure.error.message),
            };
            (judge(&mapped, tolerance, seen), Some(version))
        }
        None => {
            drop(conn);
            (Sight::Unreadable("an apply that failed has taken it out of state".into()), None)
        }
    };
    if matches!(sight, Sight::Intact) {
        return Ok(sight);
    }
    // In this order, an apply that overlapped the read shows as the lock or as a newer record.
    let mut conn = access.db.read().await?;
    let row = Row::find(&mut conn, &account.into(), blueprint, Hold::None).await?;
    let locked = row.holder(&mut conn).await?.is_some();
    let found = state::records(&mut conn, &access.vault, whose, Some(&only)).await?;
    let now = found.get(logical_name).filter(|stored| stored.connection_id.is_some());
    let moved = now.map(|stored| (stored.mapped.resource_id, stored.revision)) != version;
    Ok(if locked || moved { Sight::Unsettled } else { sight })
}

fn judge(mapped: &Mapped, tolerance: &Tolerance, seen: Result<Observation, String>) -> Sight {
    let seen = match seen {
        Ok(seen) => seen,
        Err(why) => return Sight::Unreadable(why),
    };
    match (tolerance.drift(&keelson_providers::catalog(), mapped, &seen), seen) {
        (None, _) => Sight::Intact,
        (Some(how), Observation::Gone) => Sight::Gone(how),
        (Some(how), Observation::Found { .. }) => Sight::Changed(how),
    }
}
