//! Creates, updates and destroys.

use std::io::Write;

use keelson_model::Code;
use keelson_tfplugin::{Value, messages::Diagnostic};
use serde_json::{Value as Json, json};

use super::{
    Lifecycle, Stored, has_status, path,
    write::{Change, object},
};
use crate::{
    api::Api,
    diagnostics::{self, Result, warning},
    resource::Removal,
};

impl Lifecycle {
    /// Makes a planned change, and returns the resource and what there is to say of it.
    pub async fn apply(
        &self,
        api: &Api,
        prior: &Value,
        planned: &Value,
        config: &Value,
    ) -> Result<(Stored, Vec<Diagnostic>)> {
        if planned.is_null() {
            return Ok((Stored::default(), Vec::from_iter(self.destroy(api, prior).await?)));
        }
        let change = Change { prior, planned, config };
        let failed = |error| self.failed(change.verb(), &error);
        let mut reply = self.write(api, change, false).await.map_err(failed)?;
        self.log(change.verb(), &reply);
        // It exists even if its operation fails, so the error goes with a state.
        let mut unsettled = None;
        if self.resource.settles {
            unsettled = self.settle(&api.client(planned), change.verb(), &mut reply).await;
        }
        match self.resource.detail {
            Some((name, _)) if prior.is_null() => reply[name] = json!(planned.get(name).as_str()),
            // The reply is the new detail, and not the resource.
            Some(_) => {
                let path = path(prior).map_err(failed)?;
                let mut whole = self.fetch(api, prior, path).await.map_err(failed)?;
                for id in ["request_id", "audit_event_id"] {
                    whole[id] = reply[id].take();
                }
                reply = whole;
            }
            None => {}
        }
        let state = self.schema.build(|field| match planned.get(field.name) {
            Value::Unknown => field.read(&reply),
            known => known.clone(),
        });
        let mut diagnostics = self.warnings(change, &reply);
        diagnostics.extend(unsettled);
        Ok((self.store(state, &reply), diagnostics))
    }

    fn warnings(&self, change: Change<'_>, reply: &Json) -> Vec<Diagnostic> {
        let (name, ids) = (self.resource.name, diagnostics::trace_of(reply));
        let mut blockers = reply["blockers"].as_array().into_iter().flatten();
        let waits = has_status(reply, &["draft"]) || blockers.any(|one| one["code"] == "review");
        let packet = reply["review_packet_id"].as_str().filter(|_| waits);
        let held = packet.map(|packet| {
            let advice = format!(
                "Nothing happens outside until a reviewer approves and executes it:\n\n  \
                 keelson review {packet}\n\n{ids}"
            );
            warning(format!("This {name} waits for review"), advice)
        });
        let shown_once =
            self.schema.0.iter().filter(|field| field.sensitive && !field.is_argument());
        let lost = shown_once.filter(|field| change.prior.is_null() && field.find(reply).is_null());
        let lost = lost.map(|field| {
            let advice = format!(
                "Only the first reply has it, and that did not arrive. Replace the resource to \
                 get a new one.\n\n{ids}"
            );
            warning(format!("The {} of this {name} was lost", field.name), advice)
        });
        held.into_iter().chain(lost).collect()
    }

    async fn destroy(&self, api: &Api, prior: &Value) -> Result<Option<Diagnostic>> {
        let Some(found) = self.find(api, prior).await? else { return Ok(None) };
        let (name, id) = (self.resource.name, found["id"].as_str().unwrap_or_default());
        let kept = |why: &str| {
            let summary = format!("The {name} {id} has left the state, but not Keelson");
            Ok(Some(warning(summary, why)))
        };
        if has_status(&found, self.resource.history) {
            let status = found["status"].as_str().unwrap_or_default();
            return kept(&format!("It is {status}, which cannot be undone."));
        }
        let failed = |error| self.failed("destroy", &error);
        let (client, path) = (api.client(prior), path(prior).map_err(failed)?);
        let request = match self.resource.removal {
            Removal::Never(why) => return kept(why),
            Removal::Delete => client.delete(path),
            Removal::Post(below) => client.post(format!("{path}/{below}")),
        };
        if self.resource.settles {
            let request = request.idempotency_key(uuid::Uuid::now_v7());
            let mut reply = request.send_traced().await.map(object).map_err(failed)?;
            return match self.settle(&client, "destroy", &mut reply).await {
                Some(error) => Err(error),
                None if has_status(&reply, &["deleted"]) => Ok(None),
                None => Err(self.unfinished("destroy", &reply, "It is still there.")),
            };
        }
        match request.send_empty().await {
            Err(error) if !error.is(Code::NotFound) => Err(failed(error)),
            _ => Ok(None),
        }
    }

    /// The host copies this to its own log, under `TF_LOG`.
    fn log(&self, verb: &str, reply: &Json) {
        let (name, id) = (self.resource.name, reply["id"].as_str().unwrap_or_default());
        let ids = diagnostics::trace_of(reply).replace('\n', ", ");
        let _ = writeln!(std::io::stderr(), "[INFO] {verb} {name} {id}: {ids}");
    }
}
