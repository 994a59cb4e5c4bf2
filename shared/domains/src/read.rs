//! Reads domains, for their accounts and for the public.

use std::time::Duration;

use keelson_access::Request;
use keelson_model::{
    domain::{Domain, DomainTarget},
    id::{DeploymentId, DomainId},
    page::Page,
    scope::Right,
};
use keelson_store::{Db, Result, paging::Paging};

use crate::{
    Hosts, names,
    row::{Row, select_domains},
};

/// One domain.
pub async fn get(db: &Db, request: &Request, hosts: &Hosts, id: DomainId) -> Result<Domain> {
    let mut conn = db.read().await?;
    let row = Row::authorized(&mut conn, request, (id, Right::DomainsRead)).await?;
    row.shown(&mut conn, hosts).await
}

/// `domain` once its latest verification has ended, or as it is when `longest` has passed or
/// `give_up` completes.
pub async fn settled(
    db: &Db,
    hosts: &Hosts,
    domain: Domain,
    longest: Duration,
    give_up: impl Future<Output = ()>,
) -> Result<Domain> {
    let Some(look) = domain.verification_operation_id.filter(|_| !longest.is_zero()) else {
        return Ok(domain);
    };
    let now = async {
        keelson_engine::read::wait_for_root(db, look, longest, give_up).await?;
        let mut conn = db.read().await?;
        let row = Row::find(&mut conn, &domain.record.account_id.into(), domain.id).await?;
        row.shown(&mut conn, hosts).await
    };
    match now.await {
        // The write was accepted, and an outage since then must not read as a refusal.
        Err(error) if error.is_outage() => Ok(domain),
        now => now,
    }
}

/// The account's domains, oldest first, perhaps only the one with `name` in any spelling.
pub async fn list(
    db: &Db,
    request: &Request,
    hosts: &Hosts,
    name: Option<&str>,
    paging: &Paging,
) -> Result<Page<Domain>> {
    let patterns = request.caller.patterns(Right::DomainsRead)?;
    let mut conn = db.read().await?;
    let rows = sqlx::query_as(select_domains!(
        "id > $2 AND name LIKE ANY($3) AND ($4::text IS NULL OR name = $4) ORDER BY id LIMIT $5"
    ))
    .bind([request.account()?])
    .bind(paging.after::<DomainId>()?)
    .bind(patterns)
    .bind(name.map(|name| names::spell(name).unwrap_or_default()))
    .bind(paging.fetch())
    .fetch_all(&mut *conn)
    .await?;
    let Page { items: rows, next_cursor } = paging.page(rows, |row: &Row| row.id);
    let mut items = Vec::new();
    for row in rows {
        items.push(row.shown(&mut conn, hosts).await?);
    }
    Ok(Page { items, next_cursor })
}

/// What the public gets at `host`, which is in lower case and has no port.
pub async fn target_of(db: &Db, host: &str) -> Result<DomainTarget> {
    let mut conn = db.read().await?;
    let target: Option<DomainTarget> = sqlx::query_as(
        "SELECT routed_site_id AS site_id, routed_deployment_id AS deployment_id,
             routed_qr_workspace_id AS qr_workspace_id
         FROM domains AS own
         WHERE name = $1 AND verified_at IS NOT NULL
           AND EXISTS (SELECT
                       FROM account_services
                       WHERE account_id = own.account_id AND service = 'domains'
                         AND status = 'active')",
    )
    .bind(host)
    .fetch_optional(&mut *conn)
    .await?;
    conn.finish();
    Ok(target.unwrap_or_default())
}

/// The deployments that domains are routed to or wait for, which retention must keep.
pub async fn deployments_in_use(db: &Db) -> Result<Vec<DeploymentId>> {
    let query = sqlx::query_scalar(
        "SELECT DISTINCT used
         FROM domains, unnest(ARRAY[deployment_id, routed_deployment_id]) AS used
         WHERE used IS NOT NULL",
    );
    Ok(query.fetch_all(&mut *db.read().await?).await?)
}
