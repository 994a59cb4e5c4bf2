//! Refreshes a resource.

use keelson_client::Error;
use keelson_model::Code;
use keelson_tfplugin::Value;
use serde_json::Value as Json;

use super::{Lifecycle, Stored, has_status, path};
use crate::{
    api::Api,
    diagnostics::{self, Result},
};

impl Lifecycle {
    /// The resource as it is now.
    pub async fn read(&self, api: &Api, stored: &Stored) -> Result<Stored> {
        let found = self.find(api, &stored.state).await?;
        Ok(found.map(|reply| self.refreshed(stored, &reply)).unwrap_or_default())
    }

    /// The server's view of a stored resource, unless that has been deleted.
    pub(super) async fn find(&self, api: &Api, state: &Value) -> Result<Option<Json>> {
        let path = path(state).map_err(|error| self.failed("read", &error))?;
        match self.fetch(api, state, path).await {
            Ok(reply) => Ok(Some(reply).filter(|reply| !has_status(reply, self.resource.gone))),
            Err(error) if error.is(Code::NotFound) => self.confirm_account(api, state).await,
            Err(error) => Err(self.failed("read", &error)),
        }
    }

    /// Another account's resource looks like a missing one, so the wrong token or server would
    /// otherwise empty the state.
    async fn confirm_account(&self, api: &Api, state: &Value) -> Result<Option<Json>> {
        match api.client(state).diagnostics().await {
            Ok(_) => Ok(None),
            Err(Error::Problem(problem)) if problem.is(Code::NotFound) => {
                let problem = problem.remedy(
                    "Use the server and a token of the account that the resource was made in. To \
                     forget the resource, remove it from the state.",
                );
                let summary = format!("Cannot reach the account of this {}", self.resource.name);
                Err(diagnostics::error(summary, diagnostics::explain(&problem)))
            }
            Err(error) => Err(self.failed("read", &error)),
        }
    }

    /// Gets the resource at `path`, in the account of `block`.
    pub(super) async fn fetch(
        &self,
        api: &Api,
        block: &Value,
        path: &str,
    ) -> std::result::Result<Json, Error> {
        let client = api.client(block);
        let mut reply: Json = client.get(path).send_traced().await.map(super::write::object)?;
        if let Some((name, below)) = self.resource.detail {
            let below = api.path(below, &self.schema.build(|field| field.read(&reply))).await?;
            let detail: Json = client.get(format!("{path}/{below}")).send().await?;
            reply[name] = detail[name].clone();
        }
        Ok(reply)
    }

    pub(super) fn refreshed(&self, stored: &Stored, reply: &Json) -> Stored {
        let last_shown: Json = serde_json::from_slice(&stored.private).unwrap_or_default();
        let revision = reply["revision"].to_string();
        let untouched = stored.state.get("revision") == &Value::Number(revision);
        let state = self.schema.build(|field| {
            let held = stored.state.get(field.name).clone();
            match (field.is_argument(), field.unread) {
                (false, true) => held,
                (true, true) if untouched || field.fixed => held,
                // Somebody else may have changed it, so the next apply sends it again.
                (true, true) => Value::Null,
                (true, false) if last_shown.get(field.name) == Some(field.find(reply)) => held,
                (_, false) => field.read(reply),
            }
        });
        self.store(state, reply)
    }
}
