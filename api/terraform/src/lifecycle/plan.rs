//! Works out what an apply would do, and asks the server whether it would be allowed.

use keelson_model::Code;
use keelson_tfplugin::{Value, messages::Diagnostic};

use super::{Lifecycle, Stored, write::Change};
use crate::{
    api::Api,
    diagnostics::{self, Result},
    field::{Field, Role},
    kind::Kind,
};

/// The statuses of reviewed work whose packet has not been executed.
const EDITABLE: &[&str] = &["draft", "ready_for_review", "open_local_only", "rejected"];

/// What is planned for one resource.
pub struct Plan {
    pub state: Value,
    /// The arguments whose change needs a new resource.
    pub replacing: Vec<&'static str>,
    pub warning: Option<Diagnostic>,
}

impl Lifecycle {
    /// Plans a create or an update. There is no `api` while the provider's settings are unknown.
    pub async fn plan(&self, api: Option<&Api>, stored: &Stored, config: &Value) -> Result<Plan> {
        let prior = &stored.state;
        let differs = |field: &Field| match (field.role, config.get(field.name)) {
            (Role::Defaulted, Value::Null) => false,
            (_, wanted) => !field.write_only && !field.kind.same(wanted, prior.get(field.name)),
        };
        let changed: Vec<_> = self.schema.arguments().filter(|field| differs(field)).collect();
        if changed.is_empty() && !prior.is_null() {
            return Ok(Plan { state: prior.clone(), replacing: Vec::new(), warning: None });
        }

        let state = self.schema.build(|field| match config.get(field.name) {
            _ if field.write_only => Value::Null,
            Value::Null if matches!(field.role, Role::Defaulted | Role::Computed) => {
                let kept = !prior.is_null() && !field.varies;
                if kept { prior.get(field.name).clone() } else { Value::Unknown }
            }
            wanted if differs(field) => wanted.clone(),
            _ => prior.get(field.name).clone(),
        });
        let status = prior.get("status").as_str().filter(|_| self.resource.reviewed);
        let executed = status.is_some_and(|status| !EDITABLE.contains(&status));
        let replacing =
            changed.iter().filter(|field| !prior.is_null() && (field.fixed || executed));
        let replacing: Vec<_> = replacing.map(|field| field.name).collect();

        // A replacement is planned again as a create, and tried then.
        let mut warning = None;
        if let Some(api) = api.filter(|api| api.dry_run && replacing.is_empty()) {
            let replaces = prior.is_null() && !stored.private.is_empty();
            warning =
                self.rehearse(api, Change { prior, planned: &state, config }, replaces).await?;
        }
        Ok(Plan { state, replacing, warning })
    }

    /// Sends the change as a dry run, if all that it needs is there already.
    async fn rehearse(
        &self,
        api: &Api,
        change: Change<'_>,
        replaces: bool,
    ) -> Result<Option<Diagnostic>> {
        let config = change.config;
        if let Some(name) = config.get("name").as_str()
            && self.resource.cited_by_name
            && change.prior.is_null()
        {
            api.promise(name);
        }
        let is_ahead = |field: &Field| {
            matches!(field.kind, Kind::Encoded | Kind::Document)
                && config.get(field.name).as_str().is_some_and(|text| api.is_ahead(text))
        };
        if !config.is_known() || self.schema.arguments().any(is_ahead) {
            return Ok(None);
        }
        let Err(failure) = self.write(api, change, true).await else { return Ok(None) };
        match failure.problem() {
            Some(problem) if replaces && problem.is(Code::AlreadyExists) => Ok(None),
            // Another change in the plan may free the name, or make room under the quota.
            Some(problem) if problem.status == 409 => {
                let (verb, name) = (change.verb(), self.resource.name);
                let summary = format!("Cannot {verb} {name} as things stand: {}", problem.code);
                Ok(Some(diagnostics::warning(summary, diagnostics::explain(problem))))
            }
            _ => Err(self.failed(change.verb(), &failure)),
        }
    }
}
