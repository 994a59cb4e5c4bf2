//! Stores an upload as a deployment.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_model::{
    Code, Problem,
    id::DeploymentId,
    name,
    scope::Right,
    site::{Deployment, NewDeployment},
};
use keelson_store::{Error, Result, new_id};
use keelson_tenancy::License;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{Row, changed};
use crate::{
    NAME, Origins,
    blobs::Store,
    bundle::Bundle,
    origins::preview_label,
    promotion::{self, Direction},
    sites,
};

const METER: &str = "deployments";

/// An unpacked upload stays in memory until it is stored, so a process holds few at once.
static ROOM: Semaphore = Semaphore::const_new(2);

/// Makes a deployment.
pub struct Upload<'a> {
    new: NewDeployment,
    /// A fault waits here, so that a replay or a lack of permission is answered first.
    unpacked: Result<(Bundle, SemaphorePermit<'static>)>,
    origins: &'a Origins,
}

impl<'a> Upload<'a> {
    /// Unpacks `new` on a thread of its own, so that no transaction waits for that.
    pub async fn unpack(request: &Request, mut new: NewDeployment, origins: &'a Origins) -> Self {
        let (archive, files) = (new.archive.take(), new.files.take());
        let unpacked = async {
            request.caller.patterns(Right::SitesWrite)?;
            let room = ROOM.acquire().await.map_err(|error| Error::Internal(error.to_string()))?;
            // The thread holds the permit, since it goes on if the caller hangs up.
            let read = move || Bundle::read(archive, files).map(|bundle| (bundle, room));
            let read = tokio::task::spawn_blocking(read).await;
            read.map_err(|error| Error::Internal(error.to_string()))?
        };
        Self { unpacked: unpacked.await, new, origins }
    }
}

#[async_trait]
impl Command for Upload<'_> {
    type Output = Deployment;
    const SERVICE: &'static str = NAME;
    const ACTION: &'static str = "deployment.create";
    const RIGHT: Option<Right> = Some(Right::SitesWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Deployment>> {
        let (new, id) = (&self.new, new_id::<DeploymentId>());
        let wanted = (new.site_id, Right::SitesWrite);
        let account = sites::Row::authorized(&mut write.tx, write.request, wanted).await?.account();
        let license = License::to(&mut write.tx, account, NAME).await?;
        if let Some(name) = &new.name {
            name::check_beside::<DeploymentId>(name).map_err(|why| Problem::fault("/name", why))?;
        }
        let (bundle, _) = self.unpacked.as_ref().map_err(Error::for_another)?;

        let store = Store::take(&mut write.tx, account).await?;
        let site = sites::Row::lock(&mut write.tx, account, new.site_id).await?;
        license.spend(&mut write.tx, METER, 1).await?;
        let taken = || {
            let name = new.name.as_deref().unwrap_or_default();
            Problem::new(
                Code::AlreadyExists,
                format!("{} has a deployment named {name}", site.name),
            )
        };
        let digest = bundle.digest();
        sqlx::query(
            "INSERT INTO deployments (
                 id, account_id, site_id, name, label, uploaded_by, digest, file_count, bytes,
                 skipped, single_page
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        )
        .bind(id)
        .bind(account)
        .bind(site.id)
        .bind(&new.name)
        .bind(preview_label())
        .bind(write.caller.id)
        .bind(&digest)
        .bind(bundle.files.len() as i32)
        .bind(bundle.bytes as i64)
        .bind(Vec::from_iter(bundle.skipped.iter().map(String::as_str)))
        .bind(new.single_page)
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("deployments_name_unique", taken))?;
        store.put(&mut write.tx, id, bundle).await?;
        if new.promote {
            let row = Row::find(&mut write.tx, &account.into(), id).await?;
            promotion::ask(write, (&site, &row), Direction::Forward, self.origins).await?;
        }
        Ok(changed(write, (account, id), self.origins).await?.noting(digest))
    }
}
