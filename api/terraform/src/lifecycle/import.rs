//! Adopts a resource by its ID. A name is never enough: it can pass to another resource.

use std::collections::BTreeMap;

use keelson_client::Error;
use keelson_model::{Code, Problem, id::AccountId};
use keelson_tfplugin::Value;
use serde_json::Value as Json;

use super::{Lifecycle, Stored, has_status};
use crate::{
    api::Api,
    diagnostics::{self, Result},
    kind::id,
};

impl Lifecycle {
    /// Finds the resource that `given` names: its parents' IDs and its own, with slashes between.
    pub async fn import(&self, api: &Api, given: &str) -> Result<Stored> {
        let (place, id) = self.locate(given).map_err(|why| {
            let below = self.resource.parents().into_iter().skip(1);
            let form: String = below.map(|parent| parent.to_uppercase() + "/").collect();
            let detail = format!(
                "{why}.\n\nImport takes IDs and never names. Give {form}ID, or for another \
                 account than the provider's, ACCOUNT_ID/{form}ID."
            );
            diagnostics::error(format!("Cannot import {}", self.resource.name), detail)
        })?;
        let reply = self.look_up(api, &place, id).await;
        Ok(self
            .refreshed(&Stored::default(), &reply.map_err(|error| self.failed("import", &error))?))
    }

    /// The arguments that say where the resource lives, and its own ID.
    fn locate<'a>(&self, given: &'a str) -> std::result::Result<(Value, &'a str), String> {
        let mut ids = given.rsplit('/');
        let own = ids.next().unwrap_or_default();
        (self.resource.id)(own).map_err(|why| format!("This is {why}"))?;
        let mut place = BTreeMap::new();
        for parent in self.resource.parents().into_iter().rev() {
            // An account lives in itself.
            let implied = Some(own).filter(|own| id::<AccountId>(own).is_ok());
            let value = match ids.next().or(implied) {
                Some(id) => Value::String(id.into()),
                None if parent == "account_id" => continue,
                None => return Err(format!("The {parent} is missing")),
            };
            for field in self.schema.0.iter().filter(|field| field.name == parent) {
                field.kind.write(&value).map_err(|why| format!("The {parent} is {why}"))?;
            }
            place.insert(parent.to_owned(), value);
        }
        match ids.next() {
            Some(_) => Err("This has too many parts".into()),
            None => Ok((Value::Mapping(place), own)),
        }
    }

    async fn look_up(
        &self,
        api: &Api,
        place: &Value,
        id: &str,
    ) -> std::result::Result<Json, Error> {
        let collection = api.path(self.resource.collection, place).await?;
        let found = if self.resource.addressed_by_name {
            let all: Vec<Json> = api.client(place).get(collection).all().await?;
            all.into_iter().find(|one| one["id"] == id)
        } else {
            Some(self.fetch(api, place, &format!("{collection}/{id}")).await?)
        };
        let missing = || Problem::new(Code::NotFound, format!("{id} does not exist, or has ended"));
        let live = found.filter(|found| !has_status(found, self.resource.gone));
        live.ok_or_else(|| Error::Problem(missing().into()))
    }
}
