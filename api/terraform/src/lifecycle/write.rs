//! The request for a create or an update, which a plan sends as a dry run and an apply in earnest.

use keelson_client::Error;
use keelson_model::id::RequestId;
use keelson_tfplugin::Value;
use serde_json::{Map, Value as Json, json};

use super::{Lifecycle, path};
use crate::{api::Api, resource::Update};

/// A change to one resource.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// Null for a create.
    pub prior: &'a Value,
    pub planned: &'a Value,
    /// The only place that has write-only arguments.
    pub config: &'a Value,
}

impl Change<'_> {
    pub fn verb(&self) -> &'static str {
        if self.prior.is_null() { "create" } else { "update" }
    }
}

impl Lifecycle {
    /// Sends the change. The reply also has the `request_id`.
    pub(super) async fn write(
        &self,
        api: &Api,
        change: Change<'_>,
        dry_run: bool,
    ) -> Result<Json, Error> {
        let Change { prior, planned, .. } = change;
        let client = api.client(planned);
        let update = if prior.is_null() { Update::Repeat } else { self.resource.update };
        let mut request = match update {
            Update::Repeat => client.post(api.path(self.resource.collection, planned).await?),
            Update::Put => client.put(path(prior)?),
            Update::Post(below) => client.post(format!("{}/{below}", path(prior)?)),
        };
        // The host plans again as it applies, from the state that the plan was made with.
        if let Value::Number(revision) = prior.get("revision") {
            request = request.header("if-match", format!("\"{revision}\""));
        }
        let body = self.body(change, matches!(update, Update::Repeat))?;
        // One key for all the client's retries. A key made from the request would replay the
        // first create when a resource is destroyed and made again.
        let request = request.idempotency_key(uuid::Uuid::now_v7()).json(&body);
        request.query_if("dry_run", dry_run.then_some(true)).send_traced().await.map(object)
    }

    fn body(&self, change: Change<'_>, with_fixed: bool) -> Result<Json, Error> {
        let mut body = json!({});
        let sent = self.schema.arguments().filter(|field| self.resource.sends(field));
        for field in sent.filter(|field| with_fixed || !field.fixed) {
            let source = if field.write_only { change.config } else { change.planned };
            let was_set = !change.prior.get(field.name).is_null();
            let json = match (source.get(field.name), field.cleared_by) {
                (Value::Null, Some(empty)) if was_set => {
                    serde_json::from_str(empty).map_err(|error| error.to_string())
                }
                (Value::Null | Value::Unknown, _) => continue,
                (value, _) => field.kind.write(value),
            };
            let json = json.map_err(|why| Error::Settings(format!("{}: {why}", field.name)))?;
            *field.pointer().split('/').skip(1).fold(&mut body, |part, key| &mut part[key]) = json;
        }
        Ok(body)
    }
}

/// A reply, with its request's ID among its fields.
pub fn object((mut reply, request): (Map<String, Json>, Option<RequestId>)) -> Json {
    reply.insert("request_id".into(), json!(request));
    reply.into()
}
