//! A live apply in an account that requires review: the packet shows the definition and its changes.

use async_trait::async_trait;
use keelson_access::{Write, find_caller};
use keelson_blueprints::live as blueprint;
use keelson_model::{
    Code, Problem,
    id::{ConnectionId, OperationId},
    review::{Packet, PacketType},
};
use keelson_reviews::{Link, Proposal, Reviewable, Subject};
use keelson_schedules::Targets;
use keelson_store::{JsonText, Result, to_json};
use serde_json::{Value, json};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{
    ORDER, Place, admit,
    order::Order,
    rollout::{self, Task},
    running::Running,
};

/// Changes whenever the changes that reviewers were shown may have.
async fn footing(conn: &mut PgConnection, place: &Place) -> Result<String> {
    let stored = blueprint::named(conn, place.account, (&place.namespace, &place.name)).await?;
    let running = Running::find(conn, place).await?;
    to_json(&(stored, running.map(|running| running.live_revision_id)))
}

/// Opens the packet for an order that could be carried out now.
pub(crate) async fn prepare(
    write: &mut Write<'_>,
    targets: &Targets,
    order: &Order,
    running: Option<&Running>,
) -> Result<Packet> {
    let (Order { place, definition, terms }, id) = (order, Uuid::now_v7());
    let before = write.tx.savepoint().await?;
    let preview = admit::admit(write, targets, order, running).await?.preview;
    write.tx.roll_back_to(before).await?;

    let shown = json!({
        "namespace": place.namespace,
        "name": place.name,
        "source": terms.source,
        "repair_drift": preview.repairs_drift()?,
        "may_delete_or_replace": preview.possible_losses(),
        "changes": preview.changes(),
        "definition": definition,
    });
    let footing = footing(&mut write.tx, place).await?;
    sqlx::query(
        "INSERT INTO held_live_applies (id, account_id, sealed_order, shown, connection_ids, footing)
         VALUES ($1, $2, $3, $4::json, $5, $6)",
    )
    .bind(id)
    .bind(place.account)
    .bind(write.vault.seal(ORDER, place.account, order)?)
    .bind(to_json(&shown)?)
    .bind(preview.connections())
    .bind(footing)
    .execute(&mut *write.tx)
    .await?;
    let (verb, changes) = (running.map_or("Start", |_| "Replace"), preview.changes().len());
    let proposal = Proposal {
        packet_type: PacketType::LiveApply,
        account: place.account,
        resource: id,
        resource_path: place.path(),
        summary: format!("{verb} the live blueprint {}: {changes} to change", place.label()),
        blocked_actions: &["apply_plan", "run_lanes"],
    };
    let packet = keelson_reviews::open(write, proposal).await?;
    keelson_reviews::read::outline(&mut write.tx, place.account, packet).await
}

#[derive(sqlx::FromRow)]
pub(crate) struct Held {
    sealed_order: Vec<u8>,
    shown: JsonText<Value>,
    connection_ids: Vec<ConnectionId>,
    footing: String,
    pub admitted: bool,
}

impl Held {
    pub async fn find(conn: &mut PgConnection, id: Uuid) -> Result<Self> {
        let found = sqlx::query_as("SELECT * FROM held_live_applies WHERE id = $1");
        Ok(found.bind(id).fetch_one(conn).await?)
    }

    pub fn order(&self, write: &Write<'_>) -> Result<Order> {
        write.vault.unseal(ORDER, write.request.account()?, &self.sealed_order)
    }

    /// Refuses if the blueprint is no longer what the order was reviewed against.
    pub async fn check_footing(&self, conn: &mut PgConnection, place: &Place) -> Result<()> {
        if self.admitted || footing(conn, place).await? == self.footing {
            return Ok(());
        }
        let message = format!("{} has changed since this was prepared; apply again", place.label());
        Err(Problem::new(Code::PlanStale, message).into())
    }

    /// The resources that reviewers were shown as deleted or replaced.
    pub fn losses(&self) -> Vec<String> {
        let names = self.shown.0["may_delete_or_replace"].as_array().into_iter().flatten();
        names.filter_map(Value::as_str).map(Into::into).collect()
    }

    pub async fn note_admitted(conn: &mut PgConnection, id: Uuid) -> Result<()> {
        let note = sqlx::query("UPDATE held_live_applies SET admitted = true WHERE id = $1");
        note.bind(id).execute(conn).await?;
        Ok(())
    }

    fn place(&self, link: Link) -> Place {
        let part = |field: &str| self.shown.0[field].as_str().unwrap_or_default().to_owned();
        Place { account: link.account, namespace: part("namespace"), name: part("name") }
    }
}

/// The packet type `live_apply`. The blueprint runs with the permissions of whoever asked for it.
pub struct LiveReview;

#[async_trait]
impl Reviewable for LiveReview {
    fn packet_type(&self) -> PacketType {
        PacketType::LiveApply
    }

    async fn inspect(&self, conn: &mut PgConnection, link: Link) -> Result<Option<Subject>> {
        let held = Held::find(conn, link.resource).await?;
        let checked = async {
            let gone = || Problem::new(Code::InvalidState, "the token that asked for it has ended");
            find_caller(conn, link.preparer).await?.ok_or_else(gone)?;
            held.check_footing(conn, &held.place(link)).await
        };
        let blockers = Vec::from_iter(keelson_reviews::obstacle(checked.await)?);
        let mut content = held.shown.0;
        content["connections"] =
            json!(keelson_connections::read::addresses(conn, &held.connection_ids).await?);
        Ok(Some(Subject { revision: 1, content, blockers }))
    }

    async fn execute(&self, write: &mut Write<'_>, link: Link) -> Result<OperationId> {
        let place = Held::find(&mut write.tx, link.resource).await?.place(link);
        rollout::submit(write, link.preparer, &Task::Reviewed(place, link.resource)).await
    }
}
