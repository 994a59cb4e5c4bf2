//! The person who sees to operations that need attention.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::{caller::Caller, world::World};
use crate::harness::text;

/// Looks in the outside world and reports what is there, for ever.
///
/// `requests_landed` returns once no request that was sent before it was called can still arrive.
pub async fn attend(caller: &Caller, world: &World, requests_landed: impl AsyncFn()) {
    loop {
        let page = caller.get("/v1/operations?status=needs_attention&limit=500").await;
        let mut stuck = page["items"].as_array().unwrap().clone();
        stuck.retain(|operation| offers(operation, "confirm_absent"));
        if stuck.iter().any(|operation| made_by(world, operation).is_none()) {
            requests_landed().await;
        }
        for operation in &stuck {
            let finding = match made_by(world, operation) {
                Some(id) => json!({"action": "adopt", "external_id": id}),
                None => json!({"action": "confirm_absent"}),
            };
            let route = format!("{}/recover", text(&operation["import_path"]));
            caller.post(&route, Some(operation), &finding).await;
        }
        sleep(Duration::from_millis(100)).await;
    }
}

fn offers(operation: &Value, action: &str) -> bool {
    let offered = operation["next_allowed_actions"].as_array().unwrap();
    offered.iter().any(|next| next["action"] == action)
}

/// The ID of the item that a create in doubt turns out to have made.
fn made_by(world: &World, operation: &Value) -> Option<String> {
    let found = world.items().into_iter().find(|(item, _)| operation["name"] == item.name);
    found.filter(|_| offers(operation, "adopt")).map(|(_, id)| id)
}
