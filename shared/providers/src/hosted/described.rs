//! A resource kind that is a description of some routes.

use async_trait::async_trait;
use keelson_model::{name::excerpt, operation::Status, resource::KindInfo};
use keelson_outbound::Method;
use keelson_planner::kind::{Fields, KindRules};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{api::send, connection};
use crate::{Call, Lookup, ProviderError, Remote, ResourceKind, spec};

/// The one spec field that is not sent. It makes a delete name its target, as forcing one must.
const FORCE: &str = "force_destroy";
const WAIT: &[(&str, &str)] = &[("wait", "60")];

pub(crate) struct Described {
    pub info: KindInfo,
    /// Where to create one. `{name}` stands for a spec field.
    pub collection: &'static str,
    /// Whether a write starts an operation, which the step waits for.
    pub is_queued: bool,
    /// The status in which a delete only takes it out of state.
    pub kept_in: Option<&'static str>,
    /// Gives a spec the spelling that is compared.
    pub normalize: fn(&mut Fields),
}

impl Described {
    /// The kind whose spec is `S`. Its `attributes`, beside `id`, never change.
    pub fn new<S: JsonSchema>(
        (name, collection): (&str, &'static str),
        replace_on: &[&str],
        attributes: &[(&str, &str)],
    ) -> Self {
        let info = spec::declare::<S>(name);
        let required = |field: &str| {
            info.schema["required"].as_array().is_some_and(|all| all.contains(&field.into()))
        };
        let attribute = |&(name, about): &(&str, &str)| match required(name) {
            true => spec::repeated(name, about),
            false => spec::computed(name, about, &[]),
        };
        let info = KindInfo {
            connection_type: Some(connection::TYPE.into()),
            replace_on: spec::names(replace_on),
            attributes: [("id", "Its ID.")].iter().chain(attributes).map(attribute).collect(),
            ..info.clone()
        };
        Self { info, collection, is_queued: false, kept_in: None, normalize: |_| () }
    }

    fn is_fixed(&self, field: &str) -> bool {
        self.info.replace_on.iter().any(|fixed| fixed == field)
    }

    fn fields(&self) -> impl Iterator<Item = &String> {
        self.info.schema["properties"].as_object().into_iter().flat_map(Fields::keys)
    }

    fn collection(&self, spec: &Fields) -> Result<String, ProviderError> {
        let fill = |part: &'static str| match part.strip_prefix('{') {
            Some(slot) => segment(spec::text(spec, slot.trim_end_matches('}')).unwrap_or_default()),
            None => Ok(part),
        };
        Ok(self.collection.split('/').map(fill).collect::<Result<Vec<_>, _>>()?.join("/"))
    }

    fn path(&self, id: &str, spec: &Fields) -> Result<String, ProviderError> {
        Ok(format!("{}/{}", self.collection(spec)?, segment(id)?))
    }

    fn body(&self, spec: &Fields, is_sent: impl Fn(&str) -> bool) -> Value {
        let in_path = |field: &str| self.collection.contains(&format!("{{{field}}}"));
        let mut body = spec.clone();
        body.retain(|field, _| is_sent(field) && field != FORCE && !in_path(field));
        body.into()
    }

    fn remote(&self, reply: &Value, spec: Fields) -> Remote {
        let attributes = self.info.attributes.iter().map(|attribute| {
            let repeated = attribute.same_as.as_ref().and_then(|field| spec.get(field));
            (attribute.name.clone(), repeated.unwrap_or(&reply[&attribute.name]).clone())
        });
        let (external_id, attributes) =
            (reply["id"].as_str().unwrap_or_default().into(), attributes.collect());
        Remote { external_id, spec, attributes, memo: None }
    }

    /// The resource, with `spec` corrected in the fields that `is_read` picks.
    async fn observe(
        &self,
        call: Call<'_>,
        (id, mut spec): (&str, Fields),
        is_read: impl Fn(&str) -> bool + Send,
    ) -> Result<Option<Remote>, ProviderError> {
        let path = self.path(id, &spec)?;
        let Some(reply) = send(call, (Method::GET, &path), &[], Value::Null).await? else {
            return Ok(None);
        };
        // One that could not be made has no settings, so a plan updates it, which makes it.
        let is_unmade = self.is_queued && reply["status"] == "failed";
        for field in self.fields().filter(|field| is_read(field)) {
            match reply.get(field) {
                Some(value) if value.is_null() || (is_unmade && !self.is_fixed(field)) => {
                    spec.shift_remove(field)
                }
                Some(value) => spec.insert(field.clone(), value.clone()),
                None => None,
            };
        }
        self.normalize(&mut spec);
        Ok(Some(self.remote(&reply, spec)))
    }

    /// Sends a write and waits for its operation. Gives the resource as it is then, if it is left.
    async fn write(
        &self,
        call: Call<'_>,
        route: (Method, &str),
        query: &[(&str, &str)],
        body: Value,
    ) -> Result<Option<Value>, ProviderError> {
        let mut reply = send(call, route, query, body).await?.filter(Value::is_object);
        while let Some(busy) = &reply
            && self.is_queued
            && operation_status(busy).is_some_and(|status| !status.is_settled())
        {
            let path = busy["import_path"].as_str().unwrap_or_default();
            let later = send(call, (Method::GET, path), WAIT, Value::Null).await;
            reply = later.map_err(ProviderError::doubtful)?;
        }
        Ok(reply)
    }

    /// What a create or an update came to.
    fn outcome(&self, reply: Option<Value>, spec: &Fields) -> Result<Remote, ProviderError> {
        let gone = || ProviderError::fatal("resource_changed", "it was deleted meanwhile");
        let reply = reply.ok_or_else(gone)?;
        let remote = self.remote(&reply, spec.clone());
        match operation_status(&reply) {
            None | Some(Status::Succeeded) => Ok(remote),
            Some(_) if reply["review_packet_id"].is_string() => Ok(remote),
            Some(_) => Err(ProviderError { partial: Some(remote.into()), ..blocked(&reply) }),
        }
    }
}

/// Keeps a caller's text from naming some other route.
fn segment(id: &str) -> Result<&str, ProviderError> {
    if (1..=64).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Ok(id);
    }
    Err(ProviderError::fatal("invalid_external_id", format!("`{}` is not an ID", excerpt(id))))
}

fn operation_status(reply: &Value) -> Option<Status> {
    Status::deserialize(&reply["operation_status"]).ok()
}

fn blocked(reply: &Value) -> ProviderError {
    let blockers = reply["blockers"].as_array().into_iter().flatten();
    let reasons = Vec::from_iter(blockers.filter_map(|blocker| blocker["message"].as_str()));
    ProviderError::fatal("blocked", reasons.join("; "))
}

impl KindRules for Described {
    fn info(&self) -> &KindInfo {
        &self.info
    }

    fn normalize(&self, spec: &mut Fields) {
        (self.normalize)(spec);
    }

    /// Names are each account's own, and claims span accounts, so it is the ID that is claimed.
    fn identity(&self, _: &Fields, external_id: Option<&str>) -> Option<String> {
        external_id.map(Into::into)
    }
}

#[async_trait]
impl ResourceKind for Described {
    async fn read(&self, call: Call<'_>, known: &Remote) -> Result<Option<Remote>, ProviderError> {
        let known = (&*known.external_id, known.spec.clone());
        self.observe(call, known, |field| !self.is_fixed(field)).await
    }

    async fn fetch(
        &self,
        call: Call<'_>,
        external_id: &str,
        wanted: &Fields,
    ) -> Result<Option<Remote>, ProviderError> {
        let mut spec = wanted.clone();
        // Under another name the next plan replaces it, and must not take its contents along.
        spec.entry(FORCE).and_modify(|force| *force = false.into());
        let is_read = |field: &str| !self.is_fixed(field) || wanted.contains_key(field);
        self.observe(call, (external_id, spec), is_read).await
    }

    /// A create carries its resource's ID as the `Idempotency-Key`, so it can be sent again.
    async fn look_up(&self, _: Call<'_>, _: &Fields) -> Result<Lookup, ProviderError> {
        Ok(Lookup::Free)
    }

    async fn create(&self, call: Call<'_>, spec: &Fields) -> Result<Remote, ProviderError> {
        let (path, body) = (self.collection(spec)?, self.body(spec, |_| true));
        self.outcome(self.write(call, (Method::POST, &path), &[], body).await?, spec)
    }

    async fn update(
        &self,
        call: Call<'_>,
        current: &Remote,
        spec: &Fields,
    ) -> Result<Remote, ProviderError> {
        let path = self.path(&current.external_id, spec)?;
        let body = self.body(spec, |field| !self.is_fixed(field));
        self.outcome(self.write(call, (Method::PUT, &path), &[], body).await?, spec)
    }

    async fn delete(&self, call: Call<'_>, current: &Remote) -> Result<(), ProviderError> {
        let path = self.path(&current.external_id, &current.spec)?;
        if let Some(status) = self.kept_in {
            let now = send(call, (Method::GET, &path), &[], Value::Null).await?;
            if now.is_some_and(|now| now["status"] == status) {
                return Ok(());
            }
        }
        let name = spec::text(&current.spec, "name").filter(|_| spec::flag(&current.spec, FORCE));
        let force = name.map(|name| ("force", name));
        match self.write(call, (Method::DELETE, &path), force.as_slice(), Value::Null).await? {
            Some(left) if self.is_queued && left["status"] != "deleted" => Err(blocked(&left)),
            _ => Ok(()),
        }
    }
}
