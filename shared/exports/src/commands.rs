//! Creates and deletes exports.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_engine::{Origin, control::Locked};
use keelson_model::{
    Problem,
    export::{Export, NewExport},
    id::ExportId,
    name,
    scope::Right,
};
use keelson_store::Result;

use crate::{
    Dataset, Datasets, Order, SERVICE, delivery, prepare, read, retention, row::Row, scopes,
};

/// Asks for an export of what the caller may read.
pub struct CreateExport(pub NewExport, pub Datasets);

impl CreateExport {
    fn dataset(&self) -> Result<&'static dyn Dataset> {
        let Self(NewExport { dataset: asked, .. }, datasets) = self;
        let message = match datasets.get(asked) {
            Some(dataset) if !dataset.has_subject() => return Ok(dataset),
            Some(_) => format!(
                "`{asked}` is exported by the request that its rows belong to, not through this route"
            ),
            None => {
                let open = datasets.0.iter().filter(|dataset| !dataset.has_subject());
                name::unknown("dataset", asked, open.map(|dataset| dataset.name()))
            }
        };
        Err(Problem::fault("/dataset", message).into())
    }
}

#[async_trait]
impl Command for CreateExport {
    type Output = Export;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "export.create";
    const RIGHT: Option<Right> = Some(Right::ExportsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Export>> {
        let NewExport { format, since, until, .. } = self.0;
        let (account, dataset) = (write.request.account()?, self.dataset()?);
        write.caller.require(Right::ExportsWrite, dataset.name())?;
        let globs = scopes::globs(write.caller, dataset.right())?;

        let order = Order {
            account,
            dataset,
            format,
            since,
            until,
            subject: None,
            globs,
            protected: false,
        };
        let (id, mut operation) = prepare(&mut write.tx, order).await?;
        let mut note = format!("{} as {format}", dataset.name());
        if let Some(to) = &self.0.destination {
            let delivery = delivery::arrange(write, (account, id, format), to).await?;
            note += &format!(" to {} through {}", delivery.uri(), to.connection);
        }
        operation.follower = write.request.follower;
        let origin = Origin { account, actor: write.caller.id, request: write.request.id };
        keelson_engine::submit(&mut write.tx, origin, operation).await?;
        let export = read::find(&mut write.tx, &account.into(), id).await?;
        Ok(Change::new(account, id, export).noting(note))
    }
}

/// Deletes an export and its file, and cancels its operation if that has not ended.
pub struct DeleteExport(pub ExportId);

#[async_trait]
impl Command for DeleteExport {
    type Output = Export;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "export.delete";
    const RIGHT: Option<Right> = Some(Right::ExportsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Export>> {
        let (id, reach) = (self.0, write.request.reach());
        let row = Row::find(&mut write.tx, &reach, id).await?;
        let account = row.record.account_id;
        write.caller.require_in(account, Right::ExportsWrite, &row.dataset)?;
        if row.protected {
            let deed = "delete an export that a reviewed request made";
            write.caller.require_operator(deed).map_err(|refusal| refusal.within(account))?;
        }

        let operation = row.operation(&mut write.tx).await?;
        let locked = Locked::new(&mut write.tx, &operation).await?;
        // Only now can it not change any more.
        let export = read::find(&mut write.tx, &reach, id).await?;
        write.honour_if_match(export.record.revision)?;
        if !export.status.has_ended() {
            locked.cancel(&mut write.tx).await?;
        }
        retention::discard(&mut write.tx, id).await?;
        Ok(Change::new(account, id, export))
    }
}
