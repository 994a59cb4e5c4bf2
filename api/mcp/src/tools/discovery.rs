//! `whoami` and `describe_kinds`.

use keelson_model::{account, name, resource::KindInfo, token::TokenPolicy};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    call::Call,
    failure::{Failure, Outcome},
    tool::{Effect, Tool},
    views::{present, some},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Whoami {}

impl Tool for Whoami {
    const NAME: &str = "whoami";
    const TITLE: &str = "Show my permissions";
    const DESCRIPTION: &str = "Shows the token's name, account and scopes, and whether its outside \
        effects are held for review or happen at once.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, Call { client, .. }: Call) -> Outcome {
        let (token, account) = (client.diagnostics().await?, client.account_id().await?);
        let policy = client.get(format!("{}/auth/token-policy", account::path(account)));
        let policy: TokenPolicy = policy.send().await?;
        let is_held = token.prepare_only || policy.account_requires_review == Some(true);
        Ok(present(json!({
            "token": token.actor.name,
            "account_id": account,
            "scopes": token.scopes,
            "prepare_only": token.prepare_only,
            "outside_effects": if is_held { "held for review" } else { "happen at once" },
            "expires_at": token.expires_at,
        })))
    }
}

/// All that a model needs to write a blueprint, beside each kind's fields.
const LANGUAGE: &str = include_str!("language.yaml");

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DescribeKinds {
    /// The kinds to describe in full, such as `postgres.role`.
    #[serde(default)]
    kinds: Vec<String>,
}

impl Tool for DescribeKinds {
    const NAME: &str = "describe_kinds";
    const TITLE: &str = "Describe resource kinds";
    const DESCRIPTION: &str = "With no arguments, lists the kinds of resource that a blueprint can \
        declare, and shows the blueprint language by example. With `kinds`, gives the JSON Schema \
        of each one's `spec`, and the attributes that other resources can refer to.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, call: Call) -> Outcome {
        let all = call.client.resource_kinds().await?;
        if self.kinds.is_empty() {
            let kinds: Vec<_> = all.iter().map(outline).collect();
            return Ok(json!({"kinds": kinds, "example_blueprint": LANGUAGE}));
        }
        let names = || all.iter().map(|kind| kind.name.as_str());
        if let Some(unknown) = self.kinds.iter().find(|wanted| !names().any(|name| name == *wanted))
        {
            let fault =
                keelson_model::Fault::new("/kinds", name::unknown("kind", unknown, names()));
            return Err(Failure::from(vec![fault]));
        }
        let wanted = all.iter().filter(|kind| self.kinds.contains(&kind.name));
        Ok(json!({"kinds": Vec::from_iter(wanted.map(in_full))}))
    }
}

fn outline(kind: &KindInfo) -> Value {
    let KindInfo { name, description, connection_type, .. } = kind;
    present(json!({"name": name, "description": description, "connection_type": connection_type}))
}

fn in_full(kind: &KindInfo) -> Value {
    let attributes = kind.attributes.iter().map(|one| (one.name.clone(), json!(one.description)));
    let mut view = outline(kind);
    view["spec"] = kind.schema.clone();
    view["replaced_on_change_of"] = json!(some(&kind.replace_on));
    view["secret_fields"] = json!(some(&kind.secret_fields));
    view["attributes"] = attributes.collect();
    present(view)
}
