//! `list`.

use keelson_model::{id::OperationId, page::Page};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    call::Call,
    failure::Outcome,
    tool::{Effect, Tool},
    views::{Window, present},
};

const PAGE: usize = 25;

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Collection {
    Blueprints,
    Connections,
    Secrets,
    Workflows,
    WorkflowRuns,
    Operations,
    ReviewPackets,
    Services,
    Subscriptions,
}

impl Collection {
    /// Its route, and the fields that tell its items apart.
    async fn source(self, call: &Call) -> Outcome<(String, &'static [&'static str])> {
        let (path, fields): (_, &[_]) = match self {
            Self::Blueprints => ("/v1/blueprints", &["id", "namespace", "name", "owner"]),
            Self::Connections => ("/v1/connections", &["name", "type"]),
            Self::Secrets => ("/v1/secrets", &["name"]),
            Self::Workflows => ("/v1/workflows", &["id", "name", "version"]),
            Self::WorkflowRuns => {
                ("/v1/workflows/runs", &["id", "workflow_name", "status", "created_at"])
            }
            Self::Operations => ("/v1/operations", &["id", "kind", "name", "status", "created_at"]),
            Self::ReviewPackets => ("/v1/review-packets", &["id", "status", "summary"]),
            Self::Services => ("/v1/services", &["name", "description", "lifecycle", "plans"]),
            Self::Subscriptions => {
                let path = format!("{}/services", call.client.account_path().await?);
                return Ok((path, &["id", "name", "service", "plan", "status"]));
            }
        };
        Ok((path.into(), fields))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct List {
    /// What to list. `services` is the catalog, and `subscriptions` the account's use of it.
    what: Collection,
    /// Only operations or runs that are, say, `running`, `failed` or `needs_attention`; or only
    /// packets that are `pending_review`.
    status: Option<String>,
    /// For `operations`: list the children of this one.
    parent_id: Option<OperationId>,
    /// The `next_cursor` of the page before.
    #[schema(max_length = 1024)]
    cursor: Option<String>,
}

impl Tool for List {
    const NAME: &str = "list";
    const TITLE: &str = "List things";
    const DESCRIPTION: &str = "Lists one kind of thing in the account, 25 at a time and one line \
        each. Pass an item's `id` to `inspect` for more. Of secrets it shows only the names.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, call: Call) -> Outcome {
        let (path, fields) = self.what.source(&call).await?;
        let is_top = self.what == Collection::Operations && self.parent_id.is_none();
        let request = (call.client.get(path).query("limit", PAGE))
            .query_if("top_level", is_top.then_some(true))
            .query_if("parent_id", self.parent_id)
            .query_if("status", self.status)
            .query_if("cursor", self.cursor);
        let line = |mut item: Value| {
            let field = |name: &&'static str| (*name, Window::default().cut(item[name].take()));
            present(fields.iter().map(field).collect())
        };
        Ok(present(json!(request.send::<Page<Value>>().await?.map(line))))
    }
}
