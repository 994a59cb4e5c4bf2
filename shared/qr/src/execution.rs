//! What the three types of packet share. Each changes only rows, so each is one step, whose one
//! transaction commits under the step's lease.

use async_trait::async_trait;
use keelson_access::Write;
use keelson_engine::{
    Failure, Handler, Intent, NewOperation, OnCancel, Origin, Output, Step, Work,
};
use keelson_model::{
    Code, Problem,
    id::{Id, OperationId},
    review::PacketType,
};
use keelson_reviews::{Link, Reviewable, Subject};
use keelson_store::{Result, Tx, to_json};
use serde_json::{Value, value::to_raw_value};
use sqlx::PgConnection;

/// Work that is reviewed, and then changes what the public is served.
#[async_trait]
pub trait Effect: Send + Sync + 'static {
    /// The ID of its resource.
    type Id: Id + Send;
    const PACKET: PacketType;
    /// The kind of its operation.
    const KIND: &'static str;

    /// The resource as a reviewer sees it, unless it is gone.
    async fn inspect(conn: &mut PgConnection, id: Self::Id) -> Result<Option<Subject>>;

    /// Does the work, unless it has been done, and gives the operation's output. The caller has
    /// the resource's turn.
    async fn apply(tx: &mut Tx, id: Self::Id) -> Result<Value>;
}

/// An effect as a type of packet, and as the handler that executes it.
pub struct Reviewed<E>(pub E);

#[async_trait]
impl<E: Effect> Reviewable for Reviewed<E> {
    fn packet_type(&self) -> PacketType {
        E::PACKET
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        E::inspect(conn, link.resource.into()).await
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let input = Some(to_json(&E::Id::from(link.resource).to_string())?);
        let operation = NewOperation { input, ..NewOperation::new(E::KIND, Work::Step) };
        let origin =
            Origin { account: link.account, actor: write.caller.id, request: write.request.id };
        keelson_engine::submit(&mut write.tx, origin, operation).await
    }
}

#[async_trait]
impl<E: Effect> Handler for Reviewed<E> {
    type Record = ();
    const KIND: &'static str = E::KIND;
    // Dropped during its commit, it would be called cancelled with its work done.
    const ON_CANCEL: OnCancel = OnCancel::Finish;

    async fn run(&self, step: &Step, _: &mut Vec<()>) -> Result<Output, Failure> {
        let id = step.parse_input::<String>()?.parse::<E::Id>();
        let id = id.map_err(|why| Failure::fatal("invalid_input", why))?;
        let mut tx = step.intend(Intent::Repeatable).await?;
        keelson_reviews::turn(&mut tx, id).await?;
        let output = E::apply(&mut tx, id).await?;
        tx.commit().await?;
        Ok(to_raw_value(&output)?)
    }
}

/// The refusal to apply what has been deleted.
pub fn gone<I: Id>(id: I) -> Problem {
    Problem::new(Code::NotFound, format!("the {} {id} was deleted, so nothing changed", I::NOUN))
}
