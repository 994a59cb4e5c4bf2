//! The public redirect. Visitors who arrive together share one transaction, which resolves their
//! slugs, stores their scans and meters them. None is answered before it commits.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use keelson_model::id::{AccountServiceId, QrCodeId, QrScanId, QrWorkspaceId};
use keelson_store::{Batcher, Db, Result, Tx, new_id, within};
use keelson_tenancy::usage;

use crate::{link, plan, scans};

/// Anybody can send these requests, so they get connections of their own and cannot take the API's.
const CONNECTIONS: u32 = 2;
/// A batch that takes longer is on a connection that has gone silent.
const SILENT: Duration = Duration::from_secs(10);

/// One visit to a link.
pub struct Scan {
    /// The slug or alias, as it was asked for.
    pub slug: String,
    /// The only workspace to look in, for a domain that is routed to one.
    pub workspace: Option<QrWorkspaceId>,
    /// Whether to record and meter it.
    pub counts: bool,
    /// The visitor's `User-Agent`.
    pub user_agent: Option<String>,
    /// The visitor's `Referer`.
    pub referrer: Option<String>,
}

/// Follows links. Cheap to clone, and clones share their batches.
#[derive(Clone)]
pub struct Redirects(Arc<Batcher<Scan, Result<Option<String>>>>);

impl Redirects {
    /// It opens no connection until the first visit.
    pub fn new(db: Db) -> Self {
        let db = db.reserve(CONNECTIONS);
        Self(Arc::new(Batcher::new(move |visits: Vec<Scan>| {
            let db = db.clone();
            Box::pin(async move {
                match within(SILENT, serve(&db, &visits)).await {
                    Ok(destinations) => destinations.into_iter().map(Ok).collect(),
                    Err(error) => visits.iter().map(|_| Err(error.for_another())).collect(),
                }
            })
        })))
    }

    /// The destination of a live link, as ASCII that is fit for `Location`.
    pub async fn follow(&self, scan: Scan) -> Result<Option<String>> {
        // What is no slug never joins a batch, which its bytes could fail for everybody.
        if link::check_slug(&scan.slug).is_err() {
            return Ok(None);
        }
        let scan = Scan {
            slug: link::key(&scan.slug),
            user_agent: scan.user_agent.as_deref().map(scans::user_agent),
            referrer: scan.referrer.as_deref().and_then(scans::referrer),
            ..scan
        };
        self.0.call(scan).await?
    }
}

#[derive(sqlx::FromRow)]
struct Route {
    key: String,
    workspace_id: QrWorkspaceId,
    code_id: QrCodeId,
    destination: String,
    account_service_id: AccountServiceId,
}

async fn serve(db: &Db, visits: &[Scan]) -> Result<Vec<Option<String>>> {
    // Short of the commit nothing has happened, so a connection that has died is worth a second try.
    let (tx, destinations) = match prepare(db, visits).await {
        Err(error) if error.is_passing() && !error.is_timeout() => prepare(db, visits).await?,
        prepared => prepared?,
    };
    tx.commit().await?;
    Ok(destinations)
}

async fn prepare(db: &Db, visits: &[Scan]) -> Result<(Tx, Vec<Option<String>>)> {
    let mut tx = db.begin().await?;
    let mut live: Vec<Route> =
        sqlx::query_as("SELECT * FROM qr_routes WHERE key = ANY($1) AND live")
            .bind(Vec::from_iter(visits.iter().map(|visit| visit.slug.as_str())))
            .fetch_all(&mut *tx)
            .await?;
    for route in &mut live {
        route.destination = link::location(&route.destination);
    }
    let live: HashMap<_, _> = live.iter().map(|route| (route.key.as_str(), route)).collect();

    let (mut destinations, mut counted) = (Vec::new(), Vec::new());
    for visit in visits {
        let route = live.get(visit.slug.as_str()).copied();
        let route = route.filter(|route| visit.workspace.is_none_or(|id| id == route.workspace_id));
        destinations.push(route.map(|route| route.destination.clone()));
        counted.extend(route.filter(|_| visit.counts).map(|route| (visit, route)));
    }
    if !counted.is_empty() {
        record(&mut tx, &counted).await?;
    }
    Ok((tx, destinations))
}

/// Locks totals and then usage, each in order of ID, so that batches cannot deadlock.
async fn record(tx: &mut Tx, counted: &[(&Scan, &Route)]) -> Result<()> {
    sqlx::query(
        "WITH stored AS (
             INSERT INTO qr_scans (id, workspace_id, code_id, slug, user_agent, referrer)
             SELECT * FROM unnest($1, $2, $3, $4, $5, $6)
         )
         INSERT INTO qr_scan_totals AS old (code_id, scans, last_scanned_at)
         SELECT code_id, count(*), now() FROM unnest($3) AS code_id GROUP BY code_id ORDER BY code_id
         ON CONFLICT (code_id) DO UPDATE
         SET scans = old.scans + excluded.scans,
             last_scanned_at = greatest(old.last_scanned_at, now())",
    )
    .bind(Vec::from_iter(counted.iter().map(|_| new_id::<QrScanId>())))
    .bind(Vec::from_iter(counted.iter().map(|(_, route)| route.workspace_id)))
    .bind(Vec::from_iter(counted.iter().map(|(_, route)| route.code_id)))
    .bind(Vec::from_iter(counted.iter().map(|(visit, _)| visit.slug.as_str())))
    .bind(Vec::from_iter(counted.iter().map(|(visit, _)| visit.user_agent.as_deref())))
    .bind(Vec::from_iter(counted.iter().map(|(visit, _)| visit.referrer.as_deref())))
    .execute(&mut **tx)
    .await?;
    let mut used = BTreeMap::<_, i64>::new();
    for (_, route) in counted {
        *used.entry(route.account_service_id).or_default() += 1;
    }
    for (subscription, quantity) in used {
        usage::tally(tx, subscription, plan::SCANS, quantity).await?;
    }
    Ok(())
}
