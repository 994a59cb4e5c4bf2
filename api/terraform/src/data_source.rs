//! How a data source is described, and read.

use keelson_client::Error;
use keelson_model::{Problem, id::AccountId};
use keelson_tfplugin::Value;
use serde_json::{Value as Json, json};

use crate::{
    api::Api,
    diagnostics::{self, Result},
    field::{Field, computed, optional},
    kind::{
        Kind::{Number, Reference, Text},
        id,
    },
    schema::Schema,
};

const USUAL_ITEMS: usize = 1_000;
/// The host holds them all in memory, and in its state file.
const MOST_ITEMS: usize = 10_000;

const ACCOUNT: Field =
    optional("account_id", Reference(id::<AccountId>), "The account; the provider's if left out.");

const PAGING: &[Field] = &[
    optional("limit", Number, "The most items to read: 1,000 if left out, and up to 10,000.")
        .local(),
    optional("cursor", Text, "Where to start: an earlier `next_cursor`."),
    computed("next_cursor", Text, "Where the items that were not read start."),
];

/// A data source.
pub struct DataSource {
    pub name: &'static str,
    pub about: &'static str,
    /// What to get. `{name}` stands for an argument, and the other arguments are the query.
    pub path: &'static str,
    /// One called `items` makes it a list, which is read page by page.
    pub fields: &'static [Field],
}

impl DataSource {
    fn is_list(&self) -> bool {
        self.fields.iter().any(|field| field.name == "items")
    }

    /// All its attributes.
    pub fn schema(&self) -> Schema {
        Schema([self.fields, &[ACCOUNT], if self.is_list() { PAGING } else { &[] }].concat())
    }

    /// Its arguments as configured, and its results.
    pub async fn read(&self, api: &Api, config: &Value) -> Result<Value> {
        let schema = self.schema();
        let failed = |error| diagnostics::failed(&format!("read {}", self.name), &schema, &error);
        let reply = self.get(api, config).await.map_err(failed)?;
        Ok(schema.build(|field| match field.is_argument() {
            true => config.get(field.name).clone(),
            false => field.read(&reply),
        }))
    }

    async fn get(&self, api: &Api, config: &Value) -> std::result::Result<Json, Error> {
        let client = api.client(config);
        let filters = self.fields.iter().filter(|field| field.is_argument());
        let request = filters
            .filter(|field| !self.path.contains(&format!("{{{}}}", field.name)))
            .fold(client.get(api.path(self.path, config).await?), |request, field| {
                request.query_if(field.name, config.get(field.name).as_str())
            });
        if !self.is_list() {
            return request.send().await;
        }
        let most = match config.get("limit") {
            Value::Number(digits) => digits.parse().unwrap_or(0),
            _ => USUAL_ITEMS,
        };
        if !(1..=MOST_ITEMS).contains(&most) {
            let message = format!("must be a whole number from 1 to {MOST_ITEMS}");
            let problem = Problem::fault("/limit", message).remedy("Go on with `cursor` for more.");
            return Err(Error::Problem(problem.into()));
        }
        let cursor = config.get("cursor").as_str().map(str::to_owned);
        Ok(json!(request.list_from::<Json>(cursor, most).await?))
    }
}
