//! The outside world: two REST servers, and the items that blueprints keep on them.

use std::time::Duration;

use keelson_testkit::RecordingServer;
use serde_json::{Map, Value, json};
use tokio::time::sleep;

use crate::harness::{Api, text};

/// Where `http` steps post.
pub const STEPS: &str = "/steps";
/// An item that goes from one collection to the other is replaced.
pub const FIRST_HOME: &str = "/items";
pub const SECOND_HOME: &str = "/moved";

/// One `http.resource`. Its name is unique across blueprints, and is in its body too.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    pub idempotent: bool,
    pub collection: &'static str,
    pub size: u64,
}

/// A blueprint's definition.
pub fn definition(items: &[Item]) -> Value {
    let resource = |item: &Item| {
        let resource = json!({
            "kind": "http.resource",
            "connection": if item.idempotent { "keyed" } else { "plain" },
            "spec": {
                "path": item.collection,
                "body": {"name": item.name, "size": item.size},
                "idempotent": item.idempotent,
            },
        });
        (item.name.clone(), resource)
    };
    json!({"resources": items.iter().map(resource).collect::<Map<_, _>>()})
}

pub struct World {
    /// Honours `Idempotency-Key`.
    pub keyed: RecordingServer,
    /// Makes a new object for every `POST`.
    plain: RecordingServer,
}

impl World {
    /// Starts the servers, and stores a connection to each.
    pub async fn start(api: &Api) -> Self {
        let (keyed, plain) = (RecordingServer::start().await, RecordingServer::start().await);
        keyed.honour_idempotency_keys();
        api.connection("keyed", "http", json!({"base_url": keyed.url()})).await;
        api.connection("plain", "http", json!({"base_url": plain.url()})).await;
        Self { keyed, plain }
    }

    /// Every item that exists, with its server's ID for it.
    pub fn items(&self) -> Vec<(Item, String)> {
        let mut items = Vec::new();
        for (server, idempotent) in [(&self.keyed, true), (&self.plain, false)] {
            for collection in [FIRST_HOME, SECOND_HOME] {
                for object in server.objects(collection) {
                    let name = text(&object["name"]).into();
                    let size = object["size"].as_u64().unwrap();
                    let id = text(&object["id"]).into();
                    items.push((Item { name, idempotent, collection, size }, id));
                }
            }
        }
        items
    }

    /// Performs writes but delays their answers, for ever, so that faults often strike a worker
    /// between an effect and its record.
    pub async fn answer_slowly(&self) {
        let servers = [&self.keyed, &self.plain];
        loop {
            let gates = servers.map(|server| {
                ["POST", "PUT", "DELETE"]
                    .map(|method| server.on(method, "/").times(usize::MAX).hold_after())
            });
            sleep(Duration::from_millis(400)).await;
            servers.into_iter().for_each(RecordingServer::clear_faults);
            drop(gates);
        }
    }
}
