//! Reads resources, managed or not, and their kinds.

use keelson_access::Request;
use keelson_model::{
    Problem,
    id::{BlueprintId, ConnectionId, ResourceId},
    page::Page,
    record::Record,
    resource::{KindInfo, Resource},
    scope::Right,
};
use keelson_store::{Db, JsonText, Result, paging::Paging};
use serde_json::Value;

macro_rules! select_resources {
    ($rest:literal) => {
        concat!(
            "SELECT id, account_id, blueprint_id, logical_name, kind, connection_id, external_id,
                 protect, shown_attributes, revision, created_at, updated_at
             FROM resources
             WHERE ",
            $rest
        )
    };
}

#[derive(sqlx::FromRow)]
struct Row {
    id: ResourceId,
    blueprint_id: Option<BlueprintId>,
    logical_name: Option<String>,
    kind: String,
    connection_id: Option<ConnectionId>,
    external_id: String,
    protect: bool,
    shown_attributes: JsonText<Value>,
    #[sqlx(flatten)]
    record: Record,
}

impl From<Row> for Resource {
    fn from(row: Row) -> Self {
        Self {
            id: row.id,
            kind: row.kind,
            external_id: row.external_id,
            blueprint_id: row.blueprint_id,
            logical_name: row.logical_name,
            connection_id: row.connection_id,
            protect: row.protect,
            attributes: row.shown_attributes.0,
            record: row.record.at(format!("/v1/resources/{}", row.id)),
        }
    }
}

/// One resource.
pub async fn get(db: &Db, request: &Request, id: ResourceId) -> Result<Resource> {
    let row: Option<Row> = sqlx::query_as(select_resources!(
        "id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))"
    ))
    .bind(id)
    .bind(request.reach().accounts())
    .fetch_optional(&mut *db.read().await?)
    .await?;
    let row = row.ok_or_else(|| Problem::not_found(id))?;
    request.caller.require_in(row.record.account_id, Right::ResourcesRead, &row.kind)?;
    Ok(row.into())
}

/// Which resources a list holds.
#[derive(Default)]
pub struct Filter {
    /// Of this kind.
    pub kind: Option<String>,
    /// Managed by this blueprint.
    pub blueprint: Option<BlueprintId>,
    /// Managed by none.
    pub unmanaged: bool,
}

/// The resources of the kinds that the caller may read, oldest first.
pub async fn list(
    db: &Db,
    request: &Request,
    filter: &Filter,
    paging: &Paging,
) -> Result<Page<Resource>> {
    let patterns = request.caller.patterns(Right::ResourcesRead)?;
    let rows = sqlx::query_as(select_resources!(
        "account_id = $1 AND id > $2 AND kind LIKE ANY($3)
           AND ($4::text IS NULL OR kind = $4)
           AND ($5::uuid IS NULL OR blueprint_id = $5)
           AND (NOT $6 OR blueprint_id IS NULL)
         ORDER BY id
         LIMIT $7"
    ))
    .bind(request.account()?)
    .bind(paging.after::<ResourceId>()?)
    .bind(patterns)
    .bind(&filter.kind)
    .bind(filter.blueprint)
    .bind(filter.unmanaged)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(Resource::from))
}

/// The built-in kinds of resource and those of the account's plugins, by name.
pub async fn kinds(db: &Db, request: &Request, paging: &Paging) -> Result<Page<KindInfo>> {
    let after = paging.cursor.as_deref().unwrap_or_default();
    let catalog = keelson_providers::catalog();
    let mut kinds: Vec<_> =
        catalog.kinds().filter(|kind| kind.name.as_str() > after).cloned().collect();
    if let Ok(account) = request.account() {
        kinds.extend(keelson_connections::read::plugin_kinds(db, account, paging).await?);
        kinds.sort_by(|one, other| one.name.cmp(&other.name));
    }
    Ok(paging.page(kinds, |kind| kind.name.clone()))
}
