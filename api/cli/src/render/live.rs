//! Live blueprints and their lanes.

use keelson_model::Timestamp;
use keelson_model::live::{Inventory, Lane, LiveBlueprint, LiveStatus, Push, Removal};

use super::plan;
use super::table::{columns, table};
use super::text::{ago, clean, counted, dim, green, red, yellow};

fn label(live: &LiveBlueprint) -> String {
    clean(&format!("{}/{}", live.namespace, live.name))
}

fn word(status: LiveStatus) -> String {
    match status {
        LiveStatus::Running => green(status),
        LiveStatus::Disabled | LiveStatus::Applying => yellow(status),
        LiveStatus::Failed | LiveStatus::Skipped => red(status),
    }
}

fn health(lane: &Lane) -> String {
    match (lane.drifted, lane.up) {
        (true, _) => yellow("drifted"),
        (false, Some(true)) => green("up"),
        (false, Some(false)) => red("down"),
        (false, None) => dim("new"),
    }
}

fn or_never(time: Option<Timestamp>, now: Timestamp) -> String {
    time.map_or_else(|| "-".into(), |time| ago(time, now))
}

/// One line on how it stands.
pub(crate) fn status(live: &LiveBlueprint) -> String {
    format!("{} is {}, with {}.", label(live), word(live.status), counted(live.lanes.len(), "lane"))
}

/// What a dry run foretells.
pub(crate) fn rehearsal(live: &LiveBlueprint) -> String {
    let mut blocks = plan::diff(&live.changes, &[], &[]);
    let changes = counted(live.changes.len(), "change");
    blocks.push(format!("{} would be applied, with {changes}. Nothing was stored.", label(live)));
    blocks.join("\n\n")
}

pub(crate) fn removal(removal: &Removal) -> String {
    let Removal { namespace, name, lanes, detached, .. } = removal;
    let mut text = format!("Removed {namespace}/{name}, with {}.", counted(lanes.len(), "lane"));
    if !detached.is_empty() {
        let rows = detached.iter().map(|one| {
            [format!("  {}", clean(&one.logical_name)), clean(&one.kind), clean(&one.external_id)]
        });
        text += &format!(" These stay, unmanaged until it is applied again:\n{}", columns(rows));
    }
    text
}

fn blockers(live: &LiveBlueprint) -> impl Iterator<Item = String> {
    live.blockers.iter().map(|why| format!("{} {}: {}", red("!"), label(live), clean(&why.message)))
}

pub(crate) fn lanes(live: &LiveBlueprint, now: Timestamp) -> String {
    let row = |lane: &Lane| {
        [
            clean(&lane.logical_name),
            clean(&lane.kind),
            lane.class.to_string(),
            lane.scope.to_string(),
            health(lane),
            or_never(lane.last_tick_at, now),
            clean(lane.detail.as_deref().unwrap_or_default()),
        ]
    };
    let header = ["LANE", "KIND", "CLASS", "SCOPE", "HEALTH", "LAST TICK", "DETAIL"];
    let blocks = [status(live), table(header, live.lanes.iter().map(row))];
    Vec::from_iter(blocks.into_iter().chain(blockers(live))).join("\n\n")
}

pub(crate) fn inventory(all: &Inventory, now: Timestamp) -> String {
    let row = |live: &LiveBlueprint| {
        let count = |is: fn(&&Lane) -> bool| live.lanes.iter().filter(is).count().to_string();
        [
            label(live),
            word(live.status),
            clean(live.owner.as_deref().unwrap_or("-")),
            live.source.to_string(),
            count(|_| true),
            count(|lane| lane.up == Some(false)),
            count(|lane| lane.drifted),
            or_never(live.lanes.iter().filter_map(|lane| lane.last_tick_at).max(), now),
        ]
    };
    let header =
        ["BLUEPRINT", "STATUS", "OWNER", "SOURCE", "LANES", "DOWN", "DRIFTED", "LAST TICK"];
    let listed = match all.items.is_empty() {
        true => "Nothing is live. `keelson live apply FILE` starts a blueprint.".into(),
        false => table(header, all.items.iter().map(row)),
    };
    let push = |Push { connection, last_success_at, error }: &Push| match error {
        Some(error) => format!("{} pushing to {connection}: {}", red("!"), clean(error)),
        None => dim(format!("Last push to {connection}: {}", or_never(*last_success_at, now))),
    };
    let notes =
        Vec::from_iter(all.items.iter().flat_map(blockers).chain(all.pushes.iter().map(push)));
    [listed, notes.join("\n")].join("\n\n").trim_end().into()
}
