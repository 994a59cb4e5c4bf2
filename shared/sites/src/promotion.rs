//! The packet type `site_promotion`.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{Handler, NewOperation, Origin, Work};
use keelson_model::{
    Code, Problem,
    id::{DeploymentId, OperationId, PacketId, SiteId},
    review::PacketType,
    scope::Right,
    site::{Deployment, deployment_path},
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_store::{Error, Result, Tx, to_json};
use keelson_tenancy::License;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sqlx::PgConnection;

use crate::{
    NAME, Origins,
    deployments::{Row, changed},
    release::{Release, Releaser},
    sites,
};

/// How many paths of each kind of change a packet names.
const PATHS_SHOWN: i32 = 50;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    Forward,
    Rollback,
}

/// What is reviewed. It is fixed when it is asked for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Promotion {
    site: String,
    site_id: SiteId,
    url: Option<String>,
    deployment_id: DeploymentId,
    preview_url: Option<String>,
    digest: String,
    single_page: bool,
    direction: Direction,
    replaces: Option<DeploymentId>,
    pub after_release: i64,
    changes: Vec<Difference>,
}

/// The files that are added, changed or removed.
#[derive(Serialize, Deserialize, sqlx::FromRow)]
struct Difference {
    change: String,
    files: i64,
    first_paths: Vec<String>,
}

async fn differences(
    tx: &mut Tx,
    old: Option<DeploymentId>,
    new: DeploymentId,
) -> Result<Vec<Difference>> {
    let query = sqlx::query_as(
        "SELECT CASE WHEN was.path IS NULL THEN 'added'
                     WHEN will.path IS NULL THEN 'removed'
                     ELSE 'changed'
                END AS change,
             count(*) AS files, (array_agg(path ORDER BY path))[1:$3] AS first_paths
         FROM (SELECT path, sha256 FROM deployment_files WHERE deployment_id = $1) AS was
         FULL JOIN (SELECT path, sha256 FROM deployment_files WHERE deployment_id = $2) AS will
             USING (path)
         WHERE was.sha256 IS DISTINCT FROM will.sha256
         GROUP BY change
         ORDER BY change",
    );
    Ok(query.bind(old).bind(new).bind(PATHS_SHOWN).fetch_all(&mut **tx).await?)
}

/// Voids the deployment's open packet. Refuses while one is being executed.
pub(crate) async fn withdraw(write: &mut Write<'_>, deployment: &Row) -> Result<()> {
    let tx = &mut write.tx;
    keelson_reviews::turn(tx, deployment.id).await?;
    let execution = deployment.progress(tx).await?.and_then(|progress| progress.execution_status);
    if execution.is_some_and(|status| !status.has_ended()) {
        let problem = Problem::new(Code::InvalidState, "its promotion is being executed");
        return Err(problem.remedy("Wait for that, or cancel its operation.").into());
    }
    keelson_reviews::supersede(write, deployment.id.into()).await
}

/// Opens the packet for a deployment of a locked site, in place of any that it has.
pub(crate) async fn ask(
    write: &mut Write<'_>,
    (site, deployment): (&sites::Row, &Row),
    direction: Direction,
    origins: &Origins,
) -> Result<PacketId> {
    let (account, id) = (site.account(), deployment.id);
    License::to(&mut write.tx, account, NAME).await?;
    withdraw(write, deployment).await?;
    let promotion = Promotion {
        site: site.name.clone(),
        site_id: site.id,
        url: origins.url(&site.label),
        deployment_id: id,
        preview_url: origins.url(&deployment.label),
        digest: deployment.digest.clone(),
        single_page: deployment.single_page,
        direction,
        replaces: site.production_id,
        after_release: site.releases,
        changes: differences(&mut write.tx, site.production_id, id).await?,
    };
    let called = deployment.name.clone().unwrap_or_else(|| id.to_string());
    let proposal = Proposal {
        packet_type: PacketType::SitePromotion,
        account,
        resource: id.into(),
        resource_path: deployment_path(id),
        summary: match direction {
            Direction::Forward => format!("Put {called} into production on the site {}", site.name),
            Direction::Rollback => format!("Roll the site {} back to {called}", site.name),
        },
        blocked_actions: &["publish_deployment"],
    };
    let packet = keelson_reviews::open(write, proposal).await?;
    keelson_reviews::credit(&mut write.tx, packet, &[deployment.uploaded_by]).await?;
    sqlx::query(
        "UPDATE deployments
         SET promote = true, promotion = $2::json, review_packet_id = $3, revision = revision + 1,
             updated_at = now()
         WHERE id = $1",
    )
    .bind(id)
    .bind(to_json(&promotion)?)
    .bind(packet)
    .execute(&mut *write.tx)
    .await?;
    Ok(packet)
}

/// Refuses a deployment that its site serves already.
pub(crate) fn require_other_than_production(deployment: &Row) -> Result<()> {
    if !deployment.is_production {
        return Ok(());
    }
    let problem = Problem::new(Code::InvalidState, format!("{} is in production", deployment.id));
    Err(problem.remedy("There is nothing to do.").into())
}

/// Asks for a deployment to be put into production.
pub struct Promote<'a>(pub DeploymentId, pub &'a Origins);

#[async_trait]
impl Command for Promote<'_> {
    type Output = Deployment;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "deployment.promote";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Deployment>> {
        let Self(id, origins) = *self;
        let (site, deployment) = Row::take(write, id).await?;
        require_other_than_production(&deployment)?;
        let packet = ask(write, (&site, &deployment), Direction::Forward, origins).await?;
        Ok(changed(write, (site.account(), id), origins).await?.noting(packet))
    }
}

/// The packet type `site_promotion`.
pub struct PromotionReview;

#[async_trait]
impl Reviewable for PromotionReview {
    fn packet_type(&self) -> PacketType {
        PacketType::SitePromotion
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let found = Row::look_up(conn, &link.account.into(), link.resource.into()).await?;
        let Some(deployment) = found else { return Ok(None) };
        let unlicensed = keelson_reviews::obstacle(License::to(conn, link.account, NAME).await)?;
        let blockers = unlicensed.into_iter().chain(deployment.staleness()).collect();
        // A deployment never changes, and each request for its promotion has a packet of its own.
        let subject = |promotion| Subject { revision: 1, content: json!(promotion), blockers };
        Ok(deployment.promotion.map(|stored| stored.0).map(subject))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let row = Row::find(&mut write.tx, &link.account.into(), link.resource.into()).await?;
        let lost = || Error::Internal("a promotion went missing".into());
        let Promotion { site_id, deployment_id, direction, after_release, .. } =
            row.promotion.ok_or_else(lost)?.0;
        let packet_id = row.review_packet_id;
        let release = Release { site_id, deployment_id, direction, after_release, packet_id };
        let operation = NewOperation {
            input: Some(to_json(&release)?),
            timeout_seconds: Some(60.0),
            ..NewOperation::new(Releaser::KIND, Work::Step)
        };
        let origin =
            Origin { account: link.account, actor: write.caller.id, request: write.request.id };
        keelson_engine::submit(&mut write.tx, origin, operation).await
    }
}
