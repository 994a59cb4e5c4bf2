//! Applies, pauses and resumes live blueprints.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, accounts, issue};
use keelson_model::{
    Code, Problem,
    live::{LiveApply, LiveBlueprint, Source},
    record::etag,
    review::Gated,
    scope::Right,
};
use keelson_schedules::Targets;
use keelson_store::Result;

use crate::{
    Place, SERVICE, admit, inventory, lanes,
    order::{Order, Terms},
    review,
    rollout::{self, Task},
    running::Running,
    sources,
};

const APPLY: &str = "live.apply";

/// Starts a live blueprint or, with `If-Match`, replaces one. In an account that requires review
/// it prepares a packet for that.
pub struct Apply<'a>(pub Place, pub LiveApply, pub &'a Targets);

#[async_trait]
impl Command for Apply<'_> {
    type Output = Gated<LiveBlueprint>;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = APPLY;
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Self::Output>> {
        let Self(place, sent, targets) = self;
        let running = place.take(write).await?;
        check_precondition(write, place, running.as_ref())?;
        let LiveApply { definition, owner, variables } = sent.clone();
        let terms = Terms { variables, owner, source: Source::Api, chosen: true, staged: None };
        let mut order = Order { place: place.clone(), definition, terms };
        if order.definition.is_null() {
            sources::fill_in(&mut write.tx, &mut order).await?;
        }
        carry_out(write, targets, &order, running.as_ref()).await
    }
}

fn check_precondition(write: &Write<'_>, place: &Place, running: Option<&Running>) -> Result<()> {
    let label = place.label();
    match (running, write.options.if_match.is_some()) {
        (Some(running), true) => write.require_if_match(running.record.revision),
        (Some(running), false) if running.started || running.is_rolling_out => {
            let remedy = format!(
                "Choose another name. To replace it, send `If-Match: {}`, as `keelson live apply \
                 --replace` does.",
                etag(running.record.revision)
            );
            let problem = Problem::new(Code::AlreadyExists, format!("{label} is running already"));
            Err(problem.remedy(remedy).into())
        }
        (None, true) => {
            let problem = Problem::new(Code::PreconditionFailed, format!("{label} is not live"));
            Err(problem.remedy("Leave out `If-Match` to start it.").into())
        }
        (_, false) => Ok(()),
    }
}

/// A source's order, from one who has the name's turn.
pub(crate) struct Follow<'a>(pub &'a Order, pub Option<&'a Running>, pub &'a Targets);

#[async_trait]
impl Command for Follow<'_> {
    type Output = Gated<LiveBlueprint>;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = APPLY;
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Self::Output>> {
        let Self(order, running, targets) = self;
        write.caller.require(Right::BlueprintsWrite, &order.place.label())?;
        carry_out(write, targets, order, *running).await
    }
}

async fn carry_out(
    write: &mut Write<'_>,
    targets: &Targets,
    order: &Order,
    running: Option<&Running>,
) -> Result<Change<Gated<LiveBlueprint>>> {
    let Order { place, terms, .. } = order;
    // The folder is the installation's own configuration.
    if write.caller.id != issue::boot_list()
        && accounts::requires_review(&mut write.tx, place.account).await?
    {
        let packet = review::prepare(write, targets, order, running).await?;
        let note = format!("{} held for review", place.label());
        return Ok(Change::new(place.account, packet.id, Gated::Held(packet.into())).noting(note));
    }
    let mut admitted = admit::admit(write, targets, order, running).await?;
    let changes = if write.options.dry_run { admitted.preview.changes().into() } else { vec![] };
    if admitted.preview.reaches_outside() {
        let task = Task::Apply(place.clone(), terms.clone());
        rollout::begin(write, &task, (admitted.blueprint, admitted.revision)).await?;
    } else {
        rollout::forget(&mut write.tx, admitted.blueprint).await?;
        admitted.preview.apply_in_place(write).await?;
        admit::start(write, targets, &admitted, terms).await?;
    }
    let live = LiveBlueprint { changes, ..inventory::one(&mut write.tx, place).await? };
    let note = format!("{} from {}", place.label(), terms.source);
    Ok(Change::new(place.account, admitted.blueprint, Gated::Started(live)).noting(note))
}

async fn switch(write: &mut Write<'_>, place: &Place, on: bool) -> Result<Change<LiveBlueprint>> {
    let running = place.take(write).await?.ok_or_else(|| place.not_live())?;
    write.honour_if_match(running.record.revision)?;
    if running.enabled == on {
        return Ok(Change::nothing(inventory::one(&mut write.tx, place).await?));
    }
    running.raise_revision(&mut write.tx).await?;
    lanes::switch(&mut write.tx, running.blueprint_id, on).await?;
    let live = inventory::one(&mut write.tx, place).await?;
    Ok(Change::new(place.account, running.blueprint_id, live).noting(place.label()))
}

/// Pauses a live blueprint's lanes. It keeps its claims and its cumulative state.
pub struct Disable(pub Place);

#[async_trait]
impl Command for Disable {
    type Output = LiveBlueprint;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "live.disable";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<LiveBlueprint>> {
        switch(write, &self.0, false).await
    }
}

/// Has a live blueprint's lanes tick again.
pub struct Enable(pub Place);

#[async_trait]
impl Command for Enable {
    type Output = LiveBlueprint;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "live.enable";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<LiveBlueprint>> {
        switch(write, &self.0, true).await
    }
}
