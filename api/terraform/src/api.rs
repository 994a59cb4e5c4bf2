//! The server that the provider was configured with.

use std::{collections::BTreeSet, env, sync::Mutex};

use keelson_client::{Client, Error};
use keelson_model::id::AccountId;
use keelson_tfplugin::Value;
use tokio::sync::OnceCell;

use crate::{
    diagnostics::{self, Result},
    field::optional,
    kind::Kind::{Flag, Text},
    schema::Schema,
};

/// The attributes of the `provider` block.
pub fn schema() -> Schema {
    Schema(vec![
        optional("url", Text, "The API's URL; else KEELSON_URL, or that of `keelson dev`."),
        optional("token", Text, "The token to send; else KEELSON_TOKEN.").sensitive(),
        optional("account", Text, "The name or ID of the account to act in; else KEELSON_ACCOUNT."),
        optional("dry_run", Flag, "False plans without dry runs, as a read-only token must."),
    ])
}

/// A client, and what one run of the host has learnt through it.
pub struct Api {
    client: Client,
    home: OnceCell<AccountId>,
    /// Whether a plan tries each write.
    pub dry_run: bool,
    /// The names that this plan will bring into being, and that documents may cite.
    promised: Mutex<BTreeSet<String>>,
}

impl Api {
    /// Finds the server as the command line does.
    pub async fn connect(config: &Value) -> Result<Self> {
        let setting = |name, variable| {
            config.get(name).as_str().map(str::to_owned).or_else(|| env::var(variable).ok())
        };
        let (url, token) = (setting("url", "KEELSON_URL"), setting("token", "KEELSON_TOKEN"));
        let client = keelson_cli::connect(url, token, setting("account", "KEELSON_ACCOUNT")).await;
        let unusable = |problem: Box<_>| {
            diagnostics::error("Cannot configure the provider", diagnostics::explain(&problem))
        };
        Ok(Self {
            client: client.map_err(unusable)?,
            home: OnceCell::new(),
            dry_run: config.get("dry_run") != &Value::Bool(false),
            promised: Mutex::default(),
        })
    }

    /// A client in the `account_id` of `block`, or else as the provider was configured.
    pub fn client(&self, block: &Value) -> Client {
        match named_account(block) {
            Some(account) => self.client.clone().in_account(account),
            None => self.client.clone(),
        }
    }

    /// `template` with each `{name}` replaced by that attribute of `block`.
    pub async fn path(&self, template: &str, block: &Value) -> std::result::Result<String, Error> {
        let mut segments = Vec::new();
        for segment in template.split('/') {
            segments.push(match (parameter(segment), named_account(block)) {
                (None, _) => segment.to_owned(),
                (Some("account_id"), None) => {
                    self.home.get_or_try_init(|| self.client.account_id()).await?.to_string()
                }
                (Some(name), _) => {
                    let is_id =
                        |id: &&str| id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                    let id = block.get(name).as_str().filter(is_id);
                    id.ok_or_else(|| Error::Settings(format!("`{name}` is not an ID")))?.to_owned()
                }
            });
        }
        Ok(segments.join("/"))
    }

    /// Notes that this plan creates something called `name`.
    pub fn promise(&self, name: &str) {
        if let Ok(mut promised) = self.promised.lock() {
            promised.insert(name.into());
        }
    }

    /// Whether `document` may cite something that does not exist until this plan is applied.
    pub fn is_ahead(&self, document: &str) -> bool {
        self.promised.lock().is_ok_and(|names| names.iter().any(|name| document.contains(name)))
    }
}

/// The name in a path's segment of the form `{name}`.
pub fn parameter(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

fn named_account(block: &Value) -> Option<AccountId> {
    block.get("account_id").as_str()?.parse().ok()
}
