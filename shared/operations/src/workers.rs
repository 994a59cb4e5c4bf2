//! Lists and drains Keelson's own workers, which serve every account and so are an operator's.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_engine::fleet;
use keelson_model::{id::WorkerId, page::Page, scope::Right, worker::Worker};
use keelson_store::{Db, Result, paging::Paging};

/// The live workers, oldest first.
pub async fn list(db: &Db, request: &Request, paging: &Paging) -> Result<Page<Worker>> {
    request.caller.require_operator("list the workers")?;
    request.caller.require(Right::WorkersRead, "*")?;
    fleet::workers(&mut *db.read().await?, paging).await
}

/// Stops, or resumes, giving work to one worker.
pub struct SetDraining(pub WorkerId, pub bool);

#[async_trait]
impl Command for SetDraining {
    type Output = Worker;
    const SERVICE: &'static str = "workers";
    const ACTION: &'static str = "worker.set";
    const RIGHT: Option<Right> = Some(Right::WorkersWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Worker>> {
        write.caller.require_operator("drain a worker")?;
        write.caller.require(Right::WorkersWrite, "*")?;
        let worker = fleet::set_draining(&mut write.tx, self.0, self.1).await?;
        Ok(Change::new(None, self.0, worker).noting(if self.1 { "draining" } else { "resumed" }))
    }
}
