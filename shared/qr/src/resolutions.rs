//! What each slug resolves to, and why. It reads the view that the redirect reads.

use std::collections::HashMap;

use keelson_access::Request;
use keelson_model::{
    Code, Problem,
    id::{QrCodeId, QrWorkspaceId},
    name::excerpt,
    page::Page,
    qr::QrRouteResolution,
};
use keelson_reviews::obstacle;
use keelson_store::{Db, Result, paging::Paging};

use crate::{PublicUrl, codes, link, plan, workspaces};

#[derive(sqlx::FromRow)]
struct Route {
    key: String,
    code_id: QrCodeId,
    live: bool,
}

/// A workspace's slugs and aliases in alphabetical order, perhaps only `slug`.
pub async fn list(
    db: &Db,
    public: &PublicUrl,
    request: &Request,
    (workspace, slug): (QrWorkspaceId, Option<&str>),
    paging: &Paging,
) -> Result<Page<QrRouteResolution>> {
    let mut tx = db.snapshot().await?;
    let home = workspaces::readable(&mut tx, request, workspace).await?;
    // What is no slug matches nothing, and may not be fit to send to the database.
    let wanted =
        slug.map(|slug| link::check_slug(slug).map(|()| link::key(slug)).unwrap_or_default());
    let routes = sqlx::query_as(
        "SELECT key, code_id, live
         FROM qr_routes
         WHERE workspace_id = $1 AND key > $2 AND ($3::text IS NULL OR key = $3)
         ORDER BY key
         LIMIT $4",
    )
    .bind(workspace)
    .bind(paging.cursor.as_deref().unwrap_or_default())
    .bind(wanted)
    .bind(paging.fetch())
    .persistent(false)
    .fetch_all(&mut *tx)
    .await?;
    let page = paging.page(routes, |route: &Route| route.key.clone());
    let ids = Vec::from_iter(page.items.iter().map(|route| route.code_id));
    let codes = codes::Row::among(&mut tx, home, &ids).await?;
    let codes: HashMap<_, _> = codes.into_iter().map(|code| (code.id, code)).collect();
    let unserved = obstacle(plan::require_service(&mut tx, home.account).await)?;
    tx.commit().await?;

    let resolve = |route: &Route| {
        let code = codes.get(&route.code_id)?;
        let alias = code.aliases.iter().find(|alias| link::key(alias) == route.key);
        let (slug, review) = (alias.unwrap_or(&code.slug), code.review());
        let reason = match &unserved {
            _ if route.live => "published",
            Some(blocker) => &blocker.code,
            None => review.status.as_str(),
        };
        Some(QrRouteResolution {
            slug: slug.clone(),
            is_alias: alias.is_some(),
            short_url: public.of(slug),
            code_id: code.id,
            destination: link::location(&code.destination),
            live: route.live,
            reason: reason.into(),
            blockers: unserved.iter().cloned().chain(review.blockers).collect(),
        })
    };
    let items = page.items.iter().filter_map(resolve).collect();
    Ok(Page { items, next_cursor: page.next_cursor })
}

/// One slug or alias of a workspace.
pub async fn get(
    db: &Db,
    public: &PublicUrl,
    request: &Request,
    (workspace, slug): (QrWorkspaceId, &str),
) -> Result<QrRouteResolution> {
    let mut found = list(db, public, request, (workspace, Some(slug)), &Paging::default()).await?;
    let missing = format!("the workspace has no slug or alias `{}`", excerpt(slug));
    Ok(found.items.pop().ok_or_else(|| Problem::new(Code::NotFound, missing))?)
}
