//! A blueprint that never stops changing.

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{
    caller::Caller,
    world::{FIRST_HOME, Item, SECOND_HOME, definition},
};
use crate::harness::text;

/// The rounds from an item's create to its delete. No run has fewer.
const LIFETIME: usize = 3;

/// Each item is created in one round, updated in the next, then replaced, then deleted.
///
/// One update is all that it gets: a `PUT` that a frozen worker had already sent cannot be called
/// back, and would undo a second.
fn items(blueprint: &str, round: usize) -> Vec<Item> {
    let mut items = Vec::new();
    for born in round.saturating_sub(LIFETIME - 1)..=round {
        let age = round - born;
        for (index, idempotent) in [true, false, false].into_iter().enumerate() {
            items.push(Item {
                name: format!("{blueprint}_{born}_{index}"),
                idempotent,
                collection: if age < 2 { FIRST_HOME } else { SECOND_HOME },
                size: if age < 1 { 1 } else { 2 },
            });
        }
    }
    items
}

/// Revises, plans and applies until `calm`, or until an apply fails, which the checker reports.
/// Returns the items that should then exist.
pub async fn churn(caller: &Caller, name: &str, calm: &CancellationToken) -> Vec<Item> {
    let first = json!({"name": name, "definition": definition(&items(name, 0))});
    let created = caller.post("/v1/blueprints", None, &first).await;
    let path = text(&created["import_path"]);
    let mut round = 0;
    loop {
        let blueprint = caller.get(path).await;
        let plan = caller.post(&format!("{path}/plans?wait=1"), Some(&blueprint), &json!({})).await;
        let plan = caller.outlast(&plan, &["planning"]).await;
        let route = format!("{}/apply", text(&plan["import_path"]));
        let apply = caller.post(&route, Some(&plan), &json!({})).await;
        let failed = caller.ended(&apply).await["status"] != "succeeded";
        if failed || (calm.is_cancelled() && round >= LIFETIME) {
            return items(name, round);
        }
        round += 1;
        let revision = json!({"definition": definition(&items(name, round))});
        caller.post(&format!("{path}/revisions"), Some(&blueprint), &revision).await;
    }
}
