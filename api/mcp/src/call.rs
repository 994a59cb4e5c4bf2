//! One call of a tool: who makes it, and the conventions that it asked for.

use std::time::Duration;

use keelson_client::{Client, Request};
use keelson_model::audit::Audited;
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::views::present;

const USUAL_WAIT_SECONDS: u64 = 20;

/// The arguments that every tool which writes takes beside its own.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(crate) struct Conventions {
    /// Run the checks and store nothing.
    pub dry_run: bool,
    /// Any unique text. Repeat it when you retry, and the work is done once.
    #[schema(min_length = 1, max_length = 200)]
    pub idempotency_key: Option<String>,
    /// How long to wait for the work to end; 20 if left out.
    #[schema(maximum = 50)]
    pub wait_seconds: Option<u64>,
}

/// What a tool works with.
pub(crate) struct Call {
    pub client: Client,
    pub conventions: Conventions,
}

impl Call {
    pub fn is_dry_run(&self) -> bool {
        self.conventions.dry_run
    }

    /// How long to wait for what the call starts.
    pub fn wait(&self) -> Duration {
        Duration::from_secs(self.conventions.wait_seconds.unwrap_or(USUAL_WAIT_SECONDS))
    }

    /// `request` as one of this call's writes. A key guards one request, so each `step` has its own.
    pub fn write<'a>(&self, step: &str, request: Request<'a>) -> Request<'a> {
        let request = request.query_if("dry_run", self.is_dry_run().then_some(true));
        match &self.conventions.idempotency_key {
            // A header holds only ASCII.
            Some(key) => request.idempotency_key(format_args!("{step}:{}", key.escape_default())),
            None => request,
        }
    }
}

/// The result of a write, from the view of its reply.
pub(crate) fn written<T>(reply: &Audited<T>, mut view: Value) -> Value {
    view["audit_event_id"] = json!(reply.audit_event_id);
    if reply.dry_run {
        // These would name nothing.
        for field in ["id", "operation_id", "status", "blockers", "next"] {
            view[field] = Value::Null;
        }
        view["dry_run"] = true.into();
    }
    present(view)
}

/// The result of a dry run that cannot go past `deed`, since its later steps build on that.
pub(crate) fn would(deed: &str) -> Value {
    json!({"dry_run": true, "would": deed})
}
