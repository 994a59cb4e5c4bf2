//! What a tool is, and how its arguments reach it.

use futures_util::{FutureExt, future::BoxFuture};
use keelson_client::Client;
use keelson_model::{shape, typed};
use rmcp::model::ToolAnnotations;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{
    call::{Call, Conventions},
    failure::Outcome,
    schema,
};

/// The most that a tool does. It gives the tool's hints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// It changes nothing.
    Reads,
    /// It adds to what Keelson stores, and may read outside systems.
    Prepares,
    /// It may change or delete things outside, unless that is held for review.
    Acts,
}

/// A tool's arguments, whose doc comments the model reads, and its steps.
pub(crate) trait Tool: ToSchema + DeserializeOwned + Send + 'static {
    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    const EFFECT: Effect;

    fn run(self, call: Call) -> impl Future<Output = Outcome> + Send;
}

/// A [`Tool`] with its type erased.
pub(crate) struct Entry {
    pub listing: rmcp::model::Tool,
    schema: Value,
    /// The arguments that are [`Conventions`].
    shared: Vec<String>,
    run: fn(Value, Call) -> BoxFuture<'static, Outcome>,
}

impl Entry {
    pub fn of<T: Tool>() -> Self {
        let reads = T::EFFECT == Effect::Reads;
        let mut shared = Map::new();
        if !reads {
            shared.extend(schema::properties(&mut schema::of::<Conventions>()).clone());
        }
        let mut schema = schema::of::<T>();
        schema::properties(&mut schema).extend(shared.clone());

        let hints = ToolAnnotations::new()
            .read_only(reads)
            .destructive(T::EFFECT == Effect::Acts)
            .idempotent(reads)
            .open_world(!reads);
        let input = schema.as_object().cloned().unwrap_or_default();
        let listing = rmcp::model::Tool::new(T::NAME, T::DESCRIPTION, input);
        Self {
            listing: listing.with_title(T::TITLE).with_annotations(hints),
            schema,
            shared: shared.into_iter().map(|(name, _)| name).collect(),
            run: |own, call| async { typed::read::<T>(own)?.run(call).await }.boxed(),
        }
    }

    /// Checks `arguments` against the listed schema, and runs the tool.
    pub async fn call(&self, client: Client, mut arguments: Map<String, Value>) -> Outcome {
        // Some models send null for what they leave out.
        arguments.retain(|_, value| !value.is_null());
        let mut own = Value::Object(arguments);
        let faults = shape::check(&self.schema, &own);
        if !faults.is_empty() {
            return Err(faults.into());
        }
        let take = |name: &String| own.as_object_mut()?.shift_remove_entry(name);
        let conventions =
            typed::read(Value::Object(self.shared.iter().filter_map(take).collect()))?;
        (self.run)(own, Call { client, conventions }).await
    }
}
