//! The running set, as callers see it.

use std::collections::{BTreeMap, HashMap};

use keelson_access::Request;
use keelson_model::{
    Problem,
    id::{AccountId, BlueprintId, TokenId},
    live::{Inventory, Lane, LiveBlueprint, LiveStatus, Source},
    record::{Blocker, NextAction, Record},
    scope::Right,
};
use keelson_store::{Db, Result, paging::Paging};
use sqlx::PgConnection;

use crate::{
    Place,
    rollout::Action,
    running::{Running, select_running},
};

#[derive(sqlx::FromRow)]
struct OwnedLane {
    blueprint_id: BlueprintId,
    #[sqlx(flatten)]
    lane: Lane,
}

/// A staged blueprint that was selected, and that does not run as it stands.
#[derive(sqlx::FromRow)]
struct Skipped {
    #[sqlx(flatten)]
    place: Place,
    owner: Option<String>,
    source: Source,
    actor_id: TokenId,
    skipped: String,
    #[sqlx(flatten)]
    record: Record,
}

impl From<Skipped> for LiveBlueprint {
    fn from(Skipped { place, owner, source, actor_id, record, .. }: Skipped) -> Self {
        Self {
            next_allowed_actions: vec![NextAction::new("apply", "PUT", place.path())],
            record: record.at(place.path()),
            namespace: place.namespace,
            name: place.name,
            owner,
            source,
            enabled: false,
            status: LiveStatus::Skipped,
            repair_drift: false,
            blueprint_id: None,
            actor_id,
            operation_id: None,
            lanes: Vec::new(),
            changes: Vec::new(),
            blockers: Vec::new(),
        }
    }
}

fn shown(running: Running, lanes: Vec<Lane>) -> LiveBlueprint {
    let path = running.place.path();
    let status = match (running.applying(), running.started, running.enabled) {
        (Some(_), ..) => LiveStatus::Applying,
        (None, false, _) => LiveStatus::Failed,
        (None, true, true) => LiveStatus::Running,
        (None, true, false) => LiveStatus::Disabled,
    };
    let is_repair = running.action == Some(Action::Repair);
    let deed = if is_repair { "repair" } else { "apply" };
    let matters = !running.is_rolling_out && (!is_repair || lanes.iter().any(|lane| lane.drifted));
    let failure = running.error_code.zip(running.error_message).filter(|_| matters);
    let failure = failure.map(|(code, message)| Blocker {
        operation_id: running.operation_id,
        ..Blocker::new(&code, format!("its last {deed} ended: {message}"))
    });
    let switch = if running.enabled { "disable" } else { "enable" };
    LiveBlueprint {
        namespace: running.place.namespace,
        name: running.place.name,
        owner: running.owner,
        source: running.source,
        enabled: running.enabled,
        status,
        repair_drift: running.repair_drift,
        blueprint_id: Some(running.blueprint_id),
        actor_id: running.actor_id,
        operation_id: running.operation_id,
        lanes,
        changes: Vec::new(),
        blockers: Vec::from_iter(failure),
        next_allowed_actions: vec![
            NextAction::post(switch, format!("{path}/{switch}")),
            NextAction::new("replace", "PUT", path.clone()),
            NextAction::new("remove", "DELETE", path.clone()),
        ],
        record: running.record.at(path),
    }
}

/// Those of the account's `(namespace, name)`s that run or were skipped, in order.
async fn named(
    conn: &mut PgConnection,
    account: AccountId,
    names: Vec<(String, String)>,
) -> Result<Vec<LiveBlueprint>> {
    let (namespaces, names): (Vec<_>, Vec<_>) = names.into_iter().unzip();
    let running = sqlx::query_as(select_running!(
        "blueprints.account_id = $1 AND (namespace, blueprints.name) IN (SELECT unnest($2), unnest($3))"
    ));
    let running: Vec<Running> =
        running.bind(account).bind(&namespaces).bind(&names).fetch_all(&mut *conn).await?;
    let owned = sqlx::query_as(
        "SELECT blueprint_id, id, logical_name, kind, class, scope, every_seconds, last_tick_at, up,
             drifted, detail
         FROM lanes
         WHERE blueprint_id = ANY($1)
         ORDER BY blueprint_id, logical_name",
    );
    let owned = owned.bind(Vec::from_iter(running.iter().map(|one| one.blueprint_id)));
    let mut lanes = HashMap::<_, Vec<_>>::new();
    for OwnedLane { blueprint_id, lane } in owned.fetch_all(&mut *conn).await? {
        lanes.entry(blueprint_id).or_default().push(lane);
    }
    let key = |place: &Place| (place.namespace.clone(), place.name.clone());
    let mut items = BTreeMap::new();
    for one in running {
        let own = lanes.remove(&one.blueprint_id).unwrap_or_default();
        items.insert(key(&one.place), shown(one, own));
    }
    let skipped = sqlx::query_as(
        "SELECT account_id, namespace, name, owner, source, actor_id, skipped, revision, created_at,
             updated_at
         FROM staged_blueprints
         WHERE account_id = $1 AND (namespace, name) IN (SELECT unnest($2), unnest($3))
             AND skipped IS NOT NULL
         ORDER BY id",
    );
    let skipped: Vec<Skipped> =
        skipped.bind(account).bind(namespaces).bind(names).fetch_all(conn).await?;
    for one in skipped {
        let why = format!("its {} entry was skipped: {}", one.source, one.skipped);
        let item = items.entry(key(&one.place)).or_insert_with(|| one.into());
        item.blockers.push(Blocker::new("source_skipped", why));
    }
    Ok(items.into_values().collect())
}

pub(crate) async fn one(conn: &mut PgConnection, place: &Place) -> Result<LiveBlueprint> {
    let name = (place.namespace.clone(), place.name.clone());
    let found = named(conn, place.account, vec![name]).await?.pop();
    found.filter(|live| live.blueprint_id.is_some()).ok_or_else(|| place.not_live())
}

/// One live blueprint.
pub async fn find(db: &Db, request: &Request, place: &Place) -> Result<LiveBlueprint> {
    request.caller.require_in(place.account, Right::BlueprintsRead, &place.label())?;
    one(&mut *db.snapshot().await?, place).await
}

/// A page of the account's running set, by namespace and name, as of one moment. With
/// `troubled`, only those that could not start, or that have a lane that is down or has drifted.
pub async fn list(
    db: &Db,
    request: &Request,
    troubled: bool,
    paging: &Paging,
) -> Result<Inventory> {
    let (patterns, account) = (request.caller.patterns(Right::BlueprintsRead)?, request.account()?);
    let wrong =
        || Problem::fault("/cursor", "not a cursor of this list; pass `next_cursor` unchanged");
    let after = paging.cursor.as_deref().unwrap_or("/").split_once('/').ok_or_else(wrong)?;
    let mut tx = db.snapshot().await?;
    let names = sqlx::query_as(
        "SELECT *
         FROM (SELECT namespace COLLATE \"C\", name COLLATE \"C\"
               FROM live_blueprints AS live
               JOIN blueprints USING (id, account_id)
               WHERE account_id = $1 AND (NOT $6 OR enabled AND CASE
                   WHEN started THEN live.id IN (
                       SELECT blueprint_id FROM lanes WHERE account_id = $1 AND (drifted OR NOT up)
                   )
                   ELSE NOT EXISTS (SELECT
                                    FROM rollouts
                                    JOIN operations ON operations.id = operation_id
                                    WHERE blueprint_id = live.id AND finished_at IS NULL)
               END)
               UNION
               SELECT namespace, name
               FROM staged_blueprints
               WHERE account_id = $1 AND skipped IS NOT NULL
                   AND NOT ($6 AND (namespace, name) IN (
                       SELECT namespace, name
                       FROM blueprints
                       WHERE account_id = $1 AND live_revision_id IS NOT NULL
                   ))) AS listed
         WHERE (namespace, name) > ($2, $3) AND namespace || '/' || name LIKE ANY($4)
         ORDER BY namespace, name
         LIMIT $5",
    );
    let names = names.bind(account).bind(after.0).bind(after.1).bind(patterns).bind(paging.fetch());
    let names: Vec<(String, String)> = names.bind(troubled).fetch_all(&mut *tx).await?;
    let page = paging.page(names, |(namespace, name)| format!("{namespace}/{name}"));
    let pushes = sqlx::query_as(
        "SELECT name AS connection, last_success_at, error
         FROM connections
         JOIN pushes ON connection_id = id
         WHERE account_id = $1 AND name LIKE ANY($2)
         ORDER BY name",
    );
    let readable = request.caller.patterns(Right::ConnectionsRead).unwrap_or_default();
    let pushes = pushes.bind(account).bind(readable).fetch_all(&mut *tx).await?;
    let items = named(&mut tx, account, page.items).await?;
    tx.commit().await?;
    Ok(Inventory { items, next_cursor: page.next_cursor, pushes })
}
